import pytest

from moothall.engine import games, set_up
from moothall.web.accounts.models import User
from moothall.web.tables import seating
from tests.web.play.parlour import PARLOUR


@pytest.fixture
def ada(transactional_db):
    return User.objects.named("Ada")


@pytest.fixture
def ben(transactional_db):
    return User.objects.named("Ben")


@pytest.fixture
def parlour(monkeypatch, ada, ben):
    """A public table at which Ada is Ash and Ben is Elm."""
    monkeypatch.setitem(games().found, "parlour", PARLOUR)
    table = seating.create_table(ada, set_up("parlour"), ["me", "open"], public=True)
    seating.take_seat(ben, table.id, "elm")
    return table
