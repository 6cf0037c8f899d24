"""What a newcomer is told on first meeting each of the common questions."""

from typing import Any

from moothall.engine import Question
from moothall.engine.questions import HINTS, QuestionKind
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.cards.westeros import decree
from moothall.games.thrones.combat.playing import house_card
from moothall.games.thrones.combat.retreat import retreat
from moothall.games.thrones.combat.support import support
from moothall.games.thrones.muster import muster
from moothall.games.thrones.pieces import FIEFDOMS, IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import consolidate
from moothall.games.thrones.steps.march import march
from moothall.games.thrones.steps.planning import orders
from moothall.games.thrones.steps.raid import raid
from moothall.games.thrones.steps.raven import raven
from moothall.games.thrones.supply import disband
from moothall.games.thrones.victory import AIM, AT_TARGET, SCORES, SUSPENDED
from moothall.games.thrones.wildlings import WATCH

_WITH: dict[QuestionKind[Any, Any, Any], dict[str, str]] = {
    orders: {
        "Orders": "Tap a lit area, then a token. Everyone does this in secret, and all are turned over "
        "together. Raids are carried out first, then marches, then Consolidate Power.",
        "A good start": "March to empty land with a castle or a barrel, and Consolidate Power where you "
        "stay put. Defense and Support can wait until an enemy is near.",
    },
    raven: {
        "The Raven": "Now that you see everyone's orders, you may change one of yours, or peek at the next "
        "wildling card. Doing neither is fine.",
    },
    raid: {
        "Raids": "A Raid removes a neighbour's Support, Raid or Consolidate Power order. Raiding "
        "Consolidate Power also steals a power token.",
    },
    march: {
        "Marching": "Tap off any units that stay behind, then tap a lit area. Land units can cross seas "
        "where you have ships. Entering an enemy's area starts a combat.",
        "Holding land": "Land that you leave empty stays yours only if it is your home, or if you spend a "
        "power token on it.",
    },
    consolidate: {
        "Power": "This order gains 1 power on land, and 1 more for each crown there. You will need power "
        "for bids. In a castle, the starred order can muster instead.",
    },
    support: {
        "Support": "Your units lend their strength to a combat next door, at no risk to themselves. You may "
        "back another house, or stay out.",
    },
    house_card: {
        "Combat": "Each side secretly adds a card to its strength, and the loser retreats. The winner's "
        "swords kill, unless forts block them. You get cards back only once all are played.",
    },
    retreat: {
        "Retreat": "Beaten units fall back together and are routed: they cannot march or add strength until "
        "the round ends.",
    },
    decree: {
        "Westeros cards": "From the second round on, these cards open each round and affect everyone. This "
        "one lets you choose, so pick what helps you more than your neighbours.",
    },
    muster: {
        "Mustering": "A castle gives 1 point and a stronghold 2. A footman or a ship costs 1, and a knight "
        "or a siege engine 2. Tap a castle, then a recruit.",
    },
    disband: {
        "Supply": "Two or more units in one area are an army. The barrels in your lands decide how many "
        "armies you can feed, and how large.",
    },
}
_FOR_STAKE = {
    IRON_THRONE: {
        "Influence": "Bids are secret, and you pay win or lose. The Iron Throne sets turn order. Keep some "
        "power for Fiefdoms, which wins tied combats, and King's Court, which allows starred orders.",
    },
    WATCH: {
        "Wildlings": "All bids are added up against the threat. If they reach it, the highest bidder is "
        "rewarded. If not, everyone suffers, and the lowest bidder most.",
    },
}


def aim(game: Thrones, house: str) -> str:
    state, goal = game.state, game.state.score_to_win
    castles_score = SCORES.apply(game, dict.fromkeys(game.players, goal)).get(house) == goal
    usual = (
        f"Win by holding {goal} areas with a castle or stronghold, "
        f"or the most after round {state.last_round}."
    )
    if not castles_score or game.hooks[AT_TARGET] or game.hooks[SUSPENDED]:
        usual = "This table has its own ways to win: see its Rules."
    return AIM.apply(game, usual, house)


@base.changes(HINTS, "base")
def hints(game: Thrones, _: dict[str, str], question: Question[Any]) -> dict[str, str]:
    if question.kind is orders:
        house = question.actor
        return {"Your aim": f"You lead {game.rules.words.name(house)}. {aim(game, house)}"} | _WITH[orders]
    if question.kind is bid and FIEFDOMS in game.state.tracks:
        return dict(_FOR_STAKE.get(question.details["stake"], {}))
    return dict(_WITH.get(question.kind, {}))
