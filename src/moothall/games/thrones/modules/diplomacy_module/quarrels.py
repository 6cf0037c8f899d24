"""The doors through which a relation changes, and what follows when a house starts a war."""

from moothall.engine import FACES, Event, RuleSet, Words, as_set, by_default
from moothall.engine.forms import Form, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.common.treaties.relations import ENEMIES
from moothall.games.thrones.influence import move_on_track, tracks_of
from moothall.games.thrones.modules.diplomacy_module.cards import discard_pair, pairs_of
from moothall.games.thrones.modules.diplomacy_module.module import (
    NEUTRAL,
    PHASE,
    TRUCE,
    UNION,
    WAR,
    Options,
    Quarrel,
    Relation,
    enemies_of,
    level_between,
    module,
)
from moothall.games.thrones.modules.diplomacy_module.treasury import borrow, boycott, loans_open
from moothall.games.thrones.pieces import BLADE, RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power

BOYCOTT, GOLD, LOAN = "boycott", "gold", "loan"
_AMENDS = {
    BOYCOTT: ("Take the boycott", "Your supply falls now, and again at the next recount."),
    GOLD: ("Pay the gold", ""),
    LOAN: ("Borrow, and pay the gold", "The debt grows each round until it is repaid."),
}

add_causes(
    module,
    {
        "war-on-the-blade": ("a war on the holder of the Blade", "diplomacy-module.31"),
        "breach": ("a breach", "diplomacy-module.42"),
        "breach-unpaid": ("a breach that power did not cover", "diplomacy-module.43"),
        "raven-grudge": ("a war on the holder of the Raven", "diplomacy-module.32"),
    },
)


def amends_face(rules: RuleSet, option: str) -> Face:
    return Face(f"amends:{option}", *_AMENDS[option])


module.register(FACES, {"amends": amends_face})


@module.event()
class Shifted(Event, frozen=True):
    house: str
    victim: str
    track: str
    places: int
    cause: str

    def sentence(self, words: Words) -> str:
        way = "down" if self.places > 0 else "up"
        return self.say(words, f"{{house}} moves {{victim}} {way} the {{track}} track ({{cause}}).")


def set_level(game: Thrones, one: str, other: str, level: int) -> None:
    """A coalition that ends loses its pairs, except those that a breach has left to the breaker."""
    state, feud = module.state(game), level_between(game, one, other) == UNION and level == WAR
    state.relations = [each for each in state.relations if set(each.houses) != {one, other}]
    if level != NEUTRAL:
        state.relations.append(Relation((one, other), level, feud))
    for pair in pairs_of(game, (one, other)) if level < TRUCE else ():
        if not pair.breaker:
            discard_pair(game, pair)


def start_war(game: Thrones, house: str, victim: str, breached: int = NEUTRAL, unpaid: int = 0) -> None:
    """The caller logs it. Whatever needs a decision waits for `reckon`, or else for the end of the step."""
    set_level(game, house, victim, WAR)
    if victim == game.holder(BLADE):
        gain_power(game, victim, game.options(Options).blade_reward, "war-on-the-blade")
    quarrels, raven = module.state(game).quarrels, victim if victim == game.holder(RAVEN) else None
    if not quarrels:
        game.next(reckoning())
    quarrels.append(Quarrel(house, victim, raven, breached, unpaid))


@module.changes(ENEMIES)
def at_war(game: Thrones, enemies: list[str], house: str) -> list[str]:
    return enemies + enemies_of(game, house)


def tracks_open(game: Thrones, house: str, places: int) -> list[str]:
    """Those on which a house can move so many places down."""
    tracks = game.state.tracks
    return [t for t in tracks_of(game, house) if 0 <= tracks[t].index(house) + places < len(tracks[t])]


def shift(game: Thrones, house: str, victim: str, track: str, places: int, cause: str) -> None:
    game.announce(Shifted(house, victim, track, places, cause))
    move_on_track(game, victim, track, game.state.tracks[track].index(victim) + places)


@module.question(
    "{victim} has started a war on the Raven's holder. On which track does {house} move it down?",
    "diplomacy-module.32",
    "answering a war",
)
def grudge(game: Thrones, house: str, victim: str) -> Form[str | None]:
    return OneOf([None, *tracks_open(game, victim, 1)], "track", "Down one place on", "No track")


def any_track(game: Thrones, seat: str) -> Form[str]:
    return OneOf(list(game.state.tracks), "track")


module.instruction(
    "raven-grudge",
    "With the Raven, move whoever starts a war on me down this track",
    {grudge: as_set},
    form=any_track,
    rule="diplomacy-module.32",
    usual=True,
)


def boycott_for(level: int) -> int:
    return max(level, 1)


@module.question(
    "{house} cannot pay its penalty in power. Does it take a boycott of {size}, or pay {gold} gold?",
    "diplomacy-module.43",
    "paying for a breach",
)
def amends(game: Thrones, house: str, size: int, gold: int) -> Form[str]:
    short = gold - gold_of(game, house)
    lent = loans_open(game, house) * game.options(Options).loan
    return OneOf([BOYCOTT, *([GOLD] if short <= 0 else [LOAN] if short <= lent else [])], "amends")


module.instruction(
    "take-boycotts",
    "Take the boycott for a breach that I cannot pay",
    {amends: by_default},
    rule="diplomacy-module.43",
)


async def _make_amends(game: Thrones, quarrel: Quarrel) -> None:
    house, size = quarrel.house, boycott_for(quarrel.breached)
    gold = quarrel.unpaid * game.options(Options).exchange
    if await amends(game, house, size, gold) == BOYCOTT:
        game.next(boycott(house, size))
        return
    while gold_of(game, house) < gold:
        borrow(game, house)
    pay_gold(game, house, gold, "breach-unpaid")


async def reckon(game: Thrones) -> None:
    state = module.state(game)
    quarrels, state.quarrels = state.quarrels, []
    for quarrel in quarrels:
        if quarrel.unpaid:
            await _make_amends(game, quarrel)
    for quarrel in quarrels:
        if quarrel.raven and (track := await grudge(game, quarrel.raven, quarrel.house)):
            shift(game, quarrel.raven, quarrel.house, track, 1, "raven-grudge")


@module.step(PHASE)
async def reckoning(game: Thrones) -> None:
    await reckon(game)
