"""The Grand Maester: a look at a Westeros deck, and the three lores."""

from moothall.engine import FACES, Event, RuleSet
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.engine.scene import Face
from moothall.games.thrones.common import lore
from moothall.games.thrones.common.cards.foresight import decks_with_cards
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.lore import CHILDREN, DRAGONGLASS, THE_WALL
from moothall.games.thrones.modules.small_council.module import MAESTER, PHASE, Options, holder, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power

OLDTOWN = "oldtown"
WILDLINGS_SEEN = 3
LORES = {
    DRAGONGLASS: ("Dragonglass", "Gain a counter that destroys walkers. The others may then buy one."),
    CHILDREN: ("The Children", "Command the Children of the Forest when they appear."),
    THE_WALL: (
        "The Wall",
        "Read the campaign's hidden rounds or, if none are, the top three wildling cards.",
    ),
}


def lore_face(rules: RuleSet, name: str) -> Face:
    return Face(f"lore:{name}", *LORES[name])


add_causes(
    module,
    {
        DRAGONGLASS: ("the lore of dragonglass", "small-council.36"),
        CHILDREN: ("the lore of the Children", "small-council.38"),
        THE_WALL: ("the lore of the Wall", "small-council.39"),
    },
)
module.register(FACES, {"lore": lore_face})
module.changes(lore.TAUGHT)(lambda game, taught: True)
module.changes(lore.LEARNED)(lambda game, learned: learned | module.state(game).lores)
module.changes(lore.GLASS_HOLDERS)(lambda game, houses: houses + module.state(game).dragonglass)


@module.event("{house}, as Grand Maester, looks at the top card of {deck}.", "small-council.34")
class DeckStudied(Event, frozen=True):
    house: str
    deck: str


@module.event("The top card of {deck} is {card}.", "small-council.34")
class CardForeseen(Event, frozen=True):
    deck: str
    card: str


@module.event("{house} takes {cause}.", weight="major")
class LoreTaken(Event, frozen=True):
    house: str
    cause: str


@module.event("From the top, the wildling cards are {cards}.", "small-council.39")
class WildlingsForeseen(Event, frozen=True):
    cards: tuple[str, ...]


@module.event("{house} gains a dragonglass counter.", "small-council.36")
class Armed(Event, frozen=True):
    house: str


@module.question(
    "At the top card of which deck, if any, does {house} look?", "small-council.34", "sitting in council"
)
def foresee(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *decks_with_cards(game)], label="Look at")


def lores_left(game: Thrones) -> list[str]:
    useful = lore.LORES.apply(game, [THE_WALL] if game.state.wildling_deck else [])
    return [name for name in LORES if name in useful and name not in module.state(game).lores]


@module.question(
    "Which lore, if any, does {house} take? Each can be taken once in the game.",
    "small-council.35",
    "sitting in council",
)
def take_a_lore(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *lores_left(game)], "lore", "Lore", "None yet")


@module.step(PHASE)
async def study(game: Thrones) -> None:
    state, house = game.state, holder(game, MAESTER)
    if house is None:
        return
    if state.round > state.first_round and (deck := await foresee(game, house)):
        seat = game.seat_of(house)
        game.announce(DeckStudied(house, deck))
        game.confide(CardForeseen(deck, game.show(state.westeros_decks[deck][0], seat)), seat)
    if lores_left(game) and (chosen := await take_a_lore(game, house)):
        _learn(game, house, chosen)


def _learn(game: Thrones, house: str, chosen: str) -> None:
    module.state(game).lores[chosen] = house
    game.announce(LoreTaken(house, chosen))
    if chosen == DRAGONGLASS:
        _arm(game, house)
        game.next(sell_dragonglass())
    elif chosen == THE_WALL and not lore.VEILED.apply(game, False):
        seat, top = game.seat_of(house), game.state.wildling_deck[:WILDLINGS_SEEN]
        game.confide(WildlingsForeseen(tuple(game.show(card, seat) for card in top)), seat)


def _arm(game: Thrones, house: str) -> None:
    module.state(game).dragonglass.append(house)
    game.announce(Armed(house))


@module.question(
    "Does {house} pay {price} power for dragonglass? It lasts all game, and destroys walkers.",
    "small-council.36",
    "buying dragonglass",
)
def buy_dragonglass(game: Thrones, house: str, price: int) -> Form[bool]:
    return yes_or_no(able=game.power(house) >= price)


@module.step(PHASE)
async def sell_dragonglass(game: Thrones) -> None:
    state, price = module.state(game), game.options(Options).dragonglass_price
    buyers = game.players if DRAGONGLASS in state.lores else []
    for house in sorted(buyers, key=lambda house: house != game.state.control.get(OLDTOWN)):
        can = house not in state.dragonglass and game.power(house) >= price
        if can and await buy_dragonglass(game, house, price):
            lose_power(game, house, price, DRAGONGLASS)
            _arm(game, house)
