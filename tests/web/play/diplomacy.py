"""A position at each question of the modules for pacts, hostages and alliances."""

from moothall.games.thrones.bidding import auction
from moothall.games.thrones.common.objectives.rule import cards_of
from moothall.games.thrones.common.objectives.scoring import deal_objectives
from moothall.games.thrones.modules.hostages.executions import declare_executions
from moothall.games.thrones.modules.hostages.phase import hostage_phase
from moothall.games.thrones.modules.pacts.talks import diplomacy_phase
from moothall.games.thrones.modules.vassals.command import choose_vassals
from moothall.games.thrones.testing import Table
from tests.games.thrones.battles import F
from tests.games.thrones.modules import test_hostages as hostages
from tests.games.thrones.modules import test_house_diplomacy as favours
from tests.games.thrones.modules.staging import ESSOS
from tests.games.thrones.modules.treaties import PACT, WAR, beat, bind, end_talks
from tests.games.thrones.shortcuts import play_defaults


def talks():
    table = Table(8, ["house-diplomacy"], scenario=ESSOS, bare=False)
    table.state.round = 2
    table.state.tracks["iron-throne"].sort(key=lambda house: house != "tyrell")
    bind(table, "greyjoy", "stark", committed=True, made=1)
    bind(table, "baratheon", "martell", committed=True, made=1)
    bind(table, "tyrell", "lannister", made=1)
    table.run(diplomacy_phase())
    yield table, "tyrell"
    table.answer("tyrell", True)
    yield table, "tyrell"
    play_defaults(table, until="stances")
    beat(table, baratheon={"tyrell": WAR}, greyjoy={"lannister": PACT})
    yield from ((table, house) for house in ("lannister", "arryn"))
    end_talks(table)
    yield table, "baratheon"
    table = favours.eight()
    favours.dragons_attack(table)
    yield table, "targaryen"


def prisons():
    def two_castles(table):
        table.state.power_tokens |= {"harrenhal": "lannister", "the-reach": "lannister"}

    table = hostages.gregor_wins("blackwater", defenders=[F], before=two_castles)
    yield table, "lannister"
    table.answer("lannister", True)
    play_defaults(table, until="choose-prison")
    yield table, "lannister"


def ransoms():
    table = Table(modules=["hostages", "gold"], bare=False)
    hostages.jail(table, hostages.ROBB, "riverrun", "lannister")
    hostages.jail(table, hostages.GREGOR, "dragonstone", "baratheon")
    table.run(hostage_phase())
    yield table, "baratheon"
    table.answer("baratheon", {"for": hostages.ROBB, "power": 2, "hostages": [hostages.GREGOR]})
    for kind in ("answer-ransom", "move-hostage"):
        play_defaults(table, until=kind)
        yield table, "lannister"
    table.run(declare_executions("lannister"))
    yield table, "lannister"
    table.answer("lannister", hostages.ROBB)
    yield table, "baratheon"
    table.answer("baratheon", {"power": 3, "gold": 1})
    play_defaults(table, until="pledge-to-kill")
    yield table, "stark"
    play_defaults(table, until="go-through")
    yield table, "lannister"
    table.answer("lannister", True)
    yield table, "lannister"


def alliances():
    table = Table(modules=["alliances"], bare=False)
    table.run(choose_vassals())
    table.answer("baratheon", "tyrell")
    yield table, "tyrell"
    table.answer("tyrell", True)
    yield table, "lannister"


def the_capital():
    table = Table(6, ["dragon-house-rules", "crows-round"], scenario=ESSOS, bare=False)
    table.run(auction("iron-throne"))
    yield table, "lannister"


def objectives():
    table = Table(modules=["crows-round", "short-game"])
    cards_of(table.game).deck = []
    table.run(deal_objectives())
    yield table, "martell"


STORIES = (talks, prisons, ransoms, alliances, the_capital, objectives)


def positions(story):
    """Each match, with the question that is open in it."""
    return ((table.match, table.question(house)) for table, house in story())
