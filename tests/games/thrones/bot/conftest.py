import pytest

from moothall.bots import next_answer
from moothall.games.thrones.bot import StandardBot


@pytest.fixture(params=range(3))
def ask(request):
    """The bot's answer for a house, under several seeds."""
    return lambda table, house: next_answer(StandardBot(request.param), table.match, table.question(house))
