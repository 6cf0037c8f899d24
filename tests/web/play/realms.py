"""A position at each big question of the diplomacy module and its conspiracy deck."""

from moothall.games.thrones.modules.conspiracy_deck.module import deck
from moothall.games.thrones.modules.conspiracy_deck.phase import conspiracy_phase
from moothall.games.thrones.modules.diplomacy_module.payouts import powerplays
from moothall.games.thrones.modules.diplomacy_module.phases import diplomacy_phase
from moothall.games.thrones.modules.diplomacy_module.treasury import increase_debts
from moothall.games.thrones.steps.march import marches
from tests.games.thrones.modules import test_conspiracy_deck as plots
from tests.games.thrones.modules import test_diplomacy_talks as talks
from tests.games.thrones.modules.realms import (
    ALLIANCE,
    ALLIES,
    MARRIAGE,
    MUSTER,
    POWERPLAY,
    TRADE,
    TRUCE,
    WAR,
    capture,
    deal,
    hold,
    lay,
    means,
    realm,
    realm_table,
    relate,
    stage,
    wed,
)


def _in_mid_game():
    table = realm_table("conspiracy-deck", bare=False)
    table.state.tracks["iron-throne"].sort(key=lambda house: house != "stark")
    del table.state.neutral_forces["kings-landing"]
    hold(table, "stark", "kings-landing")
    means(table, "stark", power=14)
    wed(table, "martell", "tyrell")
    relate(table, ALLIANCE, "stark", "greyjoy")
    relate(table, TRUCE, "stark", "lannister")
    relate(table, WAR, "stark", "baratheon")
    lay(table, "martell", "tyrell", TRADE)
    lay(table, "stark", "greyjoy", POWERPLAY)
    deal(table, "stark", MARRIAGE, ALLIES, MUSTER)
    deal(table, "lannister", TRADE)
    deal(table, "stark", plots.SCANDAL, plots.TWO, plots.STAB, of=deck)
    capture(table, "lannister", "stark", "eddard-stark")
    capture(table, "stark", "lannister", "ser-jaime-lannister")
    realm(table).debts["stark"] = [8]
    return table


def a_round_of_diplomacy():
    table = _in_mid_game()
    table.run(diplomacy_phase(), conspiracy_phase(), powerplays(), increase_debts())
    moves = {
        "offer-ransoms": {"lannister": {"ser-jaime-lannister": {"gold": 2}}},
        "judge-hostages": {"lannister": {"eddard-stark": "execute"}},
        "bid-on-life": {},
        "call-meeting": {"lannister": ["stark"]},
        "overtures": {"baratheon": {"stark": "peace"}, "greyjoy": {"stark": "union"}},
        "answer-proposals": {},
        "lead-cards": {"lannister": [{"card": TRADE, "to": "stark"}]},
    }
    for kind in (*moves, "answer-leads", "privilege", "buy-cards", "conspire", "powerplay", "accounts"):
        while ("stark", kind) not in table.asked:
            stage(table)
        yield table, "stark"
        stage(table, **moves.get(kind, {}))


def betrayal_and_ruin():
    table = plots.with_a_dagger()
    means(table, "stark", power=3)
    table.run(marches())
    yield table, "stark"
    table.answer("stark", plots.CHARGE)
    yield table, "stark"
    table.answer("stark", "gold")
    yield table, "stark"
    table = talks.bankrupt(5, coins=3)
    table.answer("stark", False)
    yield table, "stark"


STORIES = (a_round_of_diplomacy, betrayal_and_ruin)
