"""The Hand of the King: a boon each round, and a second text for its strongest card."""

from moothall.engine import FACES, NAMES, Event, RuleSet, Term
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.engine.scene import Face
from moothall.games.thrones.cards.ability import ABILITIES, Ability
from moothall.games.thrones.combat.fight import BEFORE_BLADE, CARDS_REVEALED
from moothall.games.thrones.combat.playing import AFTER_COMBAT, IMMEDIATE, REVEAL
from moothall.games.thrones.common.cards.dance_leaders import LEADERS, dance_leaders
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import update_control
from moothall.games.thrones.hands import HOUSE_CARDS, HouseCard
from moothall.games.thrones.modules.small_council.module import (
    HAND,
    PHASE,
    Options,
    grant_star,
    holder,
    holds,
    module,
    side_of,
)
from moothall.games.thrones.modules.small_council.settlers import room_for_a_footman, send_a_footman
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.state import Side

POWER, EDGE, STAR = "boon-of-power", "boon-of-strength", "boon-of-a-star"
STRONGEST = 4
_PAIRS = {"base": "dwd", "mod": "ffc", "mod-a": "mod-b"}
OTHER_DECK = _PAIRS | {other: one for one, other in _PAIRS.items()}

settler = Ability("the-hands-settler", module)
SETTLER_TEXT = (
    "After this combat, a free footman may be placed in a free land area beside one that you control."
)

module.include(dance_leaders)
module.register(NAMES, {POWER: "power", EDGE: "+1 in one combat", STAR: "one more special order"})
add_causes(module, {settler.card: ("the Hand's settler", "small-council.6")})


def boon_face(rules: RuleSet, boon: str) -> Face:
    power = f"{rules.options[Options].hand_power} power"
    title, art = {POWER: (power, "power-token"), EDGE: ("+1 in one combat", "sword")}.get(
        boon, ("One more special order", "star")
    )
    return Face(f"boon:{boon}", title, art=art)


module.register(FACES, {"boon": boon_face})


@module.event("{house}, as Hand of the King, takes {boon} for this round.", "small-council.8")
class BoonTaken(Event, frozen=True):
    house: str
    boon: str


@module.event("{house} throws the Hand's +1 into this combat.", "small-council.9")
class EdgeUsed(Event, frozen=True):
    house: str


@module.event("{house}, as Hand of the King, adds a text to {card}: {text:raw}", "small-council.5")
class TextBorrowed(Event, frozen=True):
    house: str
    card: str
    text: str


@module.question(
    "What does {house} take this round as Hand of the King?", "small-council.8", "sitting in council"
)
def boon(game: Thrones, house: str) -> Form[str]:
    return OneOf([POWER, EDGE, STAR], "boon", "Take")


@module.step(PHASE)
async def take_a_boon(game: Thrones) -> None:
    if not (house := holder(game, HAND)):
        return
    chosen = await boon(game, house)
    if chosen == POWER:
        gain_power(game, house, game.options(Options).hand_power, HAND)
        return
    game.announce(BoonTaken(house, chosen))
    if chosen == STAR:
        grant_star(game, house)
    else:
        module.state(game).sitting.edge = True


@module.question("Does {house} use the Hand's +1 in this combat?", "small-council.9", "weighing a title")
def use_the_edge(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


@module.at(BEFORE_BLADE, priority=-10)
async def offer_the_edge(game: Thrones) -> None:
    sitting = module.state(game).sitting
    if sitting.edge and (side := side_of(game, HAND)) and await use_the_edge(game, side.house):
        sitting.edge = False
        side.boosts.append(Term(1, HAND, part="title"))
        game.announce(EdgeUsed(side.house))


def counterpart(game: Thrones, card: str) -> tuple[str, str]:
    """The ability that a strength 4 card may borrow, and its text."""
    cards: dict[str, HouseCard] = LEADERS | dict(game.rules[HOUSE_CARDS])
    wanted = OTHER_DECK.get(cards[card].deck), cards[card].house, STRONGEST
    for name, other in cards.items():
        if (other.deck, other.house, other.strength) == wanted and name in game.rules[ABILITIES]:
            return name, other.text
    return settler.card, SETTLER_TEXT


@module.question(
    "Does {house}, as Hand of the King, add this text to {card}? “{text:raw}”",
    "small-council.5",
    "weighing a title",
)
def borrow_a_text(game: Thrones, house: str, card: str, text: str) -> Form[bool]:
    return yes_or_no()


async def _offer_a_text(game: Thrones, side: Side) -> str | None:
    if not side.cards or not holds(game, side.house, HAND):
        return None
    card = side.cards[0]
    printed, mark = game.rules[HOUSE_CARDS][card], f"{card} {HAND}"
    own = (printed.strength, printed.house) == (STRONGEST, side.house)
    if not own or mark in side.resolved or card not in side.abilities:
        return None
    side.resolved.append(mark)
    ability, text = counterpart(game, card)
    if not await borrow_a_text(game, side.house, card, text):
        return None
    side.abilities.append(ability)
    game.announce(TextBorrowed(side.house, card, text))
    return ability


@module.at(CARDS_REVEALED)
async def a_second_text(game: Thrones) -> None:
    for side in game.combat.sides:
        await _offer_a_text(game, side)


@module.at(REVEAL, priority=-100)
async def a_second_text_for_a_replacement(game: Thrones, side: Side) -> None:
    """A card that arrived late does not miss the window that has passed (T.timing.11)."""
    ability = await _offer_a_text(game, side)
    if ability and (waiting := game.rules[ABILITIES][ability].resolve(game, side, IMMEDIATE)):
        await waiting


def frontier(game: Thrones, house: str) -> list[str]:
    board = game.board
    free = (area for area in board.areas if area in board.lands and game.controller(area) is None)
    near = [area for area in free if any(game.controller(other) == house for other in board.neighbours[area])]
    return room_for_a_footman(game, house, near)


@module.question("Where, if anywhere, does the Hand's settler of {house} go?", "small-council.6")
def settle_in(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *frontier(game, house)], "area", "Place a footman in", "Nowhere")


@settler.at(AFTER_COMBAT)
async def win_or_lose(game: Thrones, side: Side) -> None:
    if area := await settle_in(game, side.house):
        send_a_footman(game, side.house, area, settler.card)
        await update_control(game)
