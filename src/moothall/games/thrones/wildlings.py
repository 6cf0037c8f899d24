"""The wildling threat and its attacks. The cards are in `cards/wildlings.py`."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from moothall.engine import NAMES, Event, Filter, Moment, Registry, Signal, Words
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import sealed_bids
from moothall.games.thrones.control import settle
from moothall.games.thrones.influence import arbiter
from moothall.games.thrones.play import Thrones

THREAT_SPACE = 2
MOST_THREAT = 12
WATCH = "nights-watch"

Fate = Callable[[Thrones, str], Awaitable[None] | None]


class WildlingCard(Struct, frozen=True):
    """What befalls the highest bidder of a win, and the lowest bidder and all the others of a loss.

    A reward that is `for_the_table` happens once, however many houses share it.
    """

    name: str
    rule: str
    text: str
    highest: Fate | None = None
    lowest: Fate | None = None
    others: Fate | None = None
    for_the_table: bool = False


WILDLINGS_COMING: Moment[Thrones, [int]] = Moment(
    "wildlings-coming",
    "The wildlings attack with this strength. Cancel to end the attack before any bid.",
)
THREAT_READING: Filter[Thrones, int | None, []] = Filter(
    "threat-reading", "The wildling threat as card text reads it. With None, such text does nothing."
)
OVERRUN: Signal[Thrones, [str, list[str]]] = Signal(
    "overrun", "The wildlings have won, and this house bid least. Take any that are spared out of the list."
)
WILDLING_CARDS: Registry[WildlingCard] = Registry("wildling-cards", "The wildling deck, one of each.")
REWARDED: Filter[Thrones, list[str], []] = Filter(
    "rewarded", "The houses that get the reward for holding the Wall, given the highest bidder."
)

base.register(NAMES, {WATCH: "Night's Watch"})


@base.event("The wildling threat is now {threat}.", rule="T.wildlings.1")
class ThreatChanged(Event, frozen=True):
    threat: int


@base.event("The wildlings attack with strength {strength}.", rule="T.wildlings.2", weight="major")
class WildlingsAttacked(Event, frozen=True):
    strength: int


@base.event(rule="T.wildlings.4", weight="major")
class WildlingsFought(Event, frozen=True):
    strength: int
    total: int
    house: str
    card: str

    def sentence(self, words: Words) -> str:
        if self.total >= self.strength:
            result = "The Night's Watch holds, {total} against {strength}, and {house} gave most."
        else:
            result = "The wildlings break through, {strength} against {total}, and {house} gave least."
        return self.say(words, result + " The card is {card}.")


@base.question(
    "{house} settles the tie: who counts as the {place:raw} bidder?", "T.wildlings.4", "breaking a tie"
)
def wildling_tie(game: Thrones, house: str, place: str, tied: list[str]) -> Form[str]:
    favoured_first = sorted(tied, key=lambda other: other == house, reverse=place == "highest")
    return OneOf(favoured_first, "house")


def set_threat(game: Thrones, threat: int) -> None:
    threat = max(0, min(threat, MOST_THREAT))
    if game.state.threat not in (None, threat):
        game.state.threat = threat
        game.announce(ThreatChanged(threat))


@base.step("Wildling attack")
async def wildling_attack(game: Thrones, strength: int, excused: str | None) -> None:
    state = game.state
    resting = REWARDED.apply(game, [excused]) if excused else []
    if all(house in resting for house in game.players):
        return
    state.wildling_strength, state.wildling_card = strength, None
    game.announce(WildlingsAttacked(strength))
    if not await WILDLINGS_COMING.fire(game, strength):
        state.wildling_strength = None
        return
    bids = await sealed_bids(game, WATCH, without=resting)
    held = sum(bids.values()) >= strength
    decisive = max(bids.values()) if held else min(bids.values())
    tied = [house for house in bids if bids[house] == decisive]
    place = "highest" if held else "lowest"
    house = await wildling_tie(game, arbiter(game), place, tied) if len(tied) > 1 else tied[0]

    affected = list(bids)
    if not held:
        OVERRUN.send(game, house, affected)

    state.wildling_strength = None
    state.wildling_deck.append(state.wildling_deck.pop(0))
    state.wildling_card = game.reveal(state.wildling_deck[-1])
    card = game.rules[WILDLING_CARDS][state.wildling_card]
    game.announce(WildlingsFought(strength, sum(bids.values()), house, state.wildling_card))
    set_threat(game, 0 if held else (state.threat or 0) - 2 * THREAT_SPACE)

    if held:
        await _reward(game, card, house, affected)
    else:
        await _punish(game, card, house, affected)


async def _reward(game: Thrones, card: WildlingCard, highest: str, bidders: list[str]) -> None:
    await _befall(game, card.highest, highest)
    for other in () if card.for_the_table else REWARDED.apply(game, [highest]):
        if other in bidders and other != highest:
            await _befall(game, card.highest, other)


async def _punish(game: Thrones, card: WildlingCard, lowest: str, overrun: list[str]) -> None:
    if lowest in overrun:
        await _befall(game, card.lowest, lowest)
    for other in game.turn_order:
        if other in overrun and other != lowest:
            await _befall(game, card.others, other)


async def _befall(game: Thrones, fate: Fate | None, house: str) -> None:
    if fate:
        if waiting := fate(game, house):
            await waiting
        await settle(game)
