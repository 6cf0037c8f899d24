import os
from hashlib import sha256
from itertools import count

import pytest
from django.contrib.auth.management import create_permissions
from django.contrib.contenttypes.management import create_contenttypes
from django.db.models.signals import post_migrate

from moothall import Luck
from moothall.engine import games, offer
from tests.web import postgres
from tests.web.auction import AUCTION, MODULES
from tests.web.callers import Caller
from tests.web.server import Server

# Moothall uses neither, and Django would make them again after each test, for longer than most tests take.
post_migrate.disconnect(create_permissions, dispatch_uid="django.contrib.auth.management.create_permissions")
post_migrate.disconnect(create_contenttypes)


@pytest.fixture(scope="session")
def django_db_keepdb():
    """PostgreSQL will not drop a database that the writer's thread still has open. Its whole folder goes."""
    return postgres.VARIABLE in os.environ


@pytest.fixture(scope="session")
def cluster():
    if url := os.environ.get(postgres.VARIABLE):
        yield url
        return
    if not postgres.programs():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("PostgreSQL is not installed.")
    with postgres.cluster() as url:
        yield url


@pytest.fixture
def auction(monkeypatch, transactional_db):
    monkeypatch.setitem(games().found, "auction", AUCTION)
    offer("auction").modules.found.update(MODULES)


@pytest.fixture
def host(auction):
    return Caller("Hester")


@pytest.fixture
def friend(auction):
    return Caller("Fergus")


@pytest.fixture
def stranger(auction):
    return Caller("Sybil")


@pytest.fixture
def duel(host, friend):
    """A public auction in which the host is Red and the friend Blue."""
    table = host.make(players=2, seats=["me", "open"], public=True)
    friend.join(table, "blue", host)
    return table


@pytest.fixture(scope="module")
def live(tmp_path_factory, with_auction):
    with Server(tmp_path_factory.mktemp("live"), with_auction) as server:
        yield server


@pytest.fixture(autouse=True)
def the_same_dice_every_run(request, monkeypatch):
    """Each table still gets a secret of its own."""
    secrets = (sha256(f"{request.node.name} {number}".encode()).hexdigest() for number in count())
    monkeypatch.setattr(Luck, "fresh", lambda: Luck(next(secrets)))
