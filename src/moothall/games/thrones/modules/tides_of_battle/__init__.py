"""Tides of Battle: each side of a combat draws a card that adds luck."""

from pathlib import Path
from typing import Annotated

from moothall.engine import CAUSES, SCENE, Data, Event, Hidden, Module, Secret, Term, face_down
from moothall.engine.forms import Form, yes_or_no
from moothall.engine.scene import Contest, Scene
from moothall.games.thrones.combat.casualties import take_casualties
from moothall.games.thrones.combat.fight import AFTER_CASUALTIES, BEFORE_BLADE, COMBAT_BEGAN, blade_side
from moothall.games.thrones.combat.forecast import SWINGS, Swing
from moothall.games.thrones.combat.strength import FORTIFICATIONS, SWORDS
from moothall.games.thrones.common.cards.thin_hands import SKULLS
from moothall.games.thrones.common.cards.tides import CARDS, DECK, face, tide_cards
from moothall.games.thrones.pieces import BLADE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side


class Tides(Data):
    """`drawn` is by house, and stays on show until the next combat."""

    deck: Annotated[list[Secret[str]], Hidden(pool="tides")] = []
    drawn: Annotated[dict[str, Secret[str]], Hidden(pool="tides")] = {}


module = Module(
    "tides-of-battle",
    "Tides of Battle",
    "Each side of a combat draws a card worth +0 to +3, some with a sword, a fortification or a skull.",
    state=Tides,
    theme="From the expansions",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.include(tide_cards)
module.register(CAUSES, {"skull": "T.tides.7"})


@module.event("{house} draws {card} from the Tides of Battle.", rule="T.tides.3")
class Drawn(Event, frozen=True):
    house: str
    card: str


@module.event("{house} uses the Valyrian Steel Blade to draw another Tides of Battle card.", rule="T.tides.4")
class Redrawn(Event, frozen=True):
    house: str


@module.question(
    "Does {house} use the Blade to draw another Tides of Battle card?", "T.tides.4", "weighing the Blade"
)
def redraw(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


def draw(game: Thrones, house: str) -> None:
    tides = module.state(game)
    tides.drawn[house] = tides.deck.pop(0)
    game.show(tides.drawn[house], game.seat_of(house))


@module.at(COMBAT_BEGAN)
def clear_the_last_draw(game: Thrones) -> None:
    module.state(game).drawn = {}


@module.at(BEFORE_BLADE)
async def draw_cards(game: Thrones) -> None:
    tides = module.state(game)
    tides.deck = face_down(game.dice.shuffled(DECK, "tides"))
    for side in game.combat.sides:
        draw(game, side.house)
    if (wielder := blade_side(game)) and await redraw(game, game.master(wielder.house)):
        game.state.used_tokens.append(BLADE)
        game.announce(Redrawn(game.master(wielder.house)))
        draw(game, wielder.house)
    for side in game.combat.sides:
        card = game.reveal(tides.drawn[side.house])
        side.boosts.append(Term(CARDS[card].strength, module.name, part="tides"))
        game.announce(Drawn(side.house, card))
    tides.deck = []


def shows(game: Thrones, side: Side, icon: str) -> bool:
    card = module.state(game).drawn.get(side.house)
    return card is not None and card.known_to(()) and CARDS[card.face].icon == icon


@module.adds_to(SWORDS)
def sword(game: Thrones, side: Side) -> Term | None:
    return Term(1, module.name) if shows(game, side, "sword") else None


@module.adds_to(FORTIFICATIONS)
def fortification(game: Thrones, side: Side) -> Term | None:
    return Term(1, module.name) if shows(game, side, "fortification") else None


@module.changes(SWINGS)
def the_best_draw(game: Thrones, swings: list[Swing], side: Side) -> list[Swing]:
    best = max(card.strength for card in CARDS.values())
    return [*swings, Swing(f"the {module.title}, skulls aside", best, swords=1, fortifications=1)]


@module.changes(SKULLS)
def skulls_drawn(game: Thrones, houses: list[str]) -> list[str]:
    return houses + [side.house for side in game.combat.sides if shows(game, side, "skull")]


@module.at(AFTER_CASUALTIES)
async def skulls(game: Thrones) -> None:
    for side in game.combat.sides:
        if shows(game, game.opponent(side), "skull"):
            await take_casualties(game, side, 1, "skull")


@module.on(SCENE, priority=1)
def show_cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    drawn = module.state(game).drawn
    for panel in scene.panels:
        if isinstance(panel, Contest) and panel.id == "combat":
            for side in panel.sides:
                if (card := drawn.get(side.faction)) and card.value:
                    side.cards.append(face(game.rules, card.value))
