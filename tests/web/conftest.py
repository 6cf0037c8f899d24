import os
import sys

import pytest

from moothall.engine import games, offer
from tests.web.auction import AUCTION, MODULES
from tests.web.callers import Caller
from tests.web.server import Server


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
def live(tmp_path_factory):
    """A real server, on which the auction is installed as any stranger's game would be."""
    folder = tmp_path_factory.mktemp("live")
    package = folder / "auction-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: auction\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[moothall.games]\nauction = tests.web.auction:AUCTION\n")
    paths = os.pathsep.join([str(folder), *sys.path])
    with Server(folder, {"PYTHONPATH": paths}) as server:
        yield server
