"""The court on the page: who steers which house, the boards, and who would win."""

from typing import Any

from msgspec import structs

from moothall.engine import SCENE, Question
from moothall.engine.questions import HINTS
from moothall.engine.scene import (
    Cards,
    Contest,
    Envelope,
    Face,
    Letters,
    Note,
    Piece,
    Place,
    Row,
    Scene,
    Standings,
)
from moothall.games.thrones.board import CAPITAL
from moothall.games.thrones.interface import faces
from moothall.games.thrones.map.drawing import EMBLEMS, add_art, circle, lines, placed, shape, solid
from moothall.games.thrones.map.glyphs import glyph
from moothall.games.thrones.map.heraldry import DARK, LIGHT
from moothall.games.thrones.modules.court_characters.combat import lent_to
from moothall.games.thrones.modules.court_characters.machinations import MACHINATIONS, machination_face
from moothall.games.thrones.modules.court_characters.module import (
    COIN,
    COURT,
    HAND,
    KINGS,
    ROYAL_HOUSE,
    THRONE,
    WHISPER,
    court,
    home_of,
    module,
    watching,
)
from moothall.games.thrones.modules.court_characters.planning import EVERYBODY, whisper
from moothall.games.thrones.modules.court_characters.victory import castles, in_tokens, prizes, verdict
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import orders

BOARDS = {
    THRONE: "Wins if its house leads and holds King's Landing, which earns it tokens each round. It chooses "
    "Mustering or a Clash of Kings, and may execute the Hand.",
    HAND: "Wins if its house leads and holds its home. It earns tokens while it or The Throne holds King's "
    "Landing, and chooses Supply or Game of Thrones.",
    KINGS: "Wins if the Crowned house leads, and holds King's Landing or the Iron Throne. Its houses earn "
    "tokens by taking the capital, or the home of The Throne's or the Hand's house.",
    COIN: "Wins if its house leads and has the most power. It earns tokens when others take its gold, or by "
    "taking King's Landing, where it may meddle in others' combats.",
    WHISPER: "Wins if nobody else does. It sees all orders but the Crowned house's. Once a round the Raven "
    "adds an activity, saves an executed Hand's card or plays that card.",
}
_CHARGES = {
    THRONE: glyph("stone-throne", 62),
    HAND: lines("M36 52V28M46 48V21M56 48V23M65 54V32M36 66 24 52", width=8)
    + solid("M32 48H69V62Q69 80 51 80 38 80 32 66z"),
    KINGS: placed(EMBLEMS["power"], 50, 44, 0.62),
    COIN: lines(circle(25), width=6) + solid("M50 34 62 50 50 66 38 50z"),
    WHISPER: glyph("raven", 64),
}


def _seal(colour: str, ink: str, charge: str) -> str:
    """Round, so that no seat is taken for a house."""
    disc = lines(circle(44), LIGHT, 10) + shape(circle(44), colour)
    return f'{disc}<g fill="{ink}" color="{ink}" stroke="none">{charge}</g>'


add_art(module, {seat: _seal(its.colour, its.ink, _CHARGES[seat]) for seat, its in COURT.items()})
add_art(module, {EVERYBODY: _seal(LIGHT, DARK, lines("M30 38H70M30 51H70M30 64H56", width=7))})


@module.changes(HINTS)
def the_aim(game: Thrones, hints: dict[str, str], question: Question[Any]) -> dict[str, str] | None:
    if question.kind not in (orders, whisper):
        return None
    return hints | {"Your aim": f"{COURT[question.seat].name} w{BOARDS[question.seat].removeprefix('W')}"}


def _steered_by(game: Thrones, house: str) -> str:
    marks = {court(game).crowned: ", Crowned", watching(game): ", on Watching"}
    return COURT[game.owner(house)].name + marks.get(house, "")


def _board(seat: str) -> Face:
    return Face(f"board:{seat}", COURT[seat].name, BOARDS[seat], seat, owner=seat)


@module.on(SCENE, priority=1)
def the_court(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, name = court(game), game.rules.words.name
    at, standings = next((at, panel) for at, panel in enumerate(scene.panels) if panel.id == "standings")
    assert isinstance(standings, Standings)
    standings.title = f"A round that ends on {in_tokens(game.state.score_to_win)} is the last"
    standings.columns[0] = "Tokens"
    rows = [Row(house, [_steered_by(game, house)]) for seat in COURT for house in game.actors_of(seat)]
    scene.panels.insert(at, Standings(["Steered by"], rows, id="court", title="The court"))
    if not game.flow.ending:
        seat, reason = verdict(game)
        outlook = Note(f"{name(seat)} would win. {reason}", id="outlook", title="If the game ended now")
        scene.panels.insert(at + 2, outlook)
    if state.crowned:
        label = f"{name(state.crowned)} is Crowned"
        scene.pieces.append(Piece(home_of(game, state.crowned), KINGS, label, state.crowned, "marker"))


@module.on(SCENE, priority=1)
def still_to_take(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    areas = [CAPITAL, *(home_of(game, house) for house in (ROYAL_HOUSE, court(game).hand))]
    rows = [
        Row(house, [str(offered[area][0]) if area in offered else "–" for area in areas])
        for house in game.state.houses
        if (offered := prizes(game, house))
    ]
    columns = ["Capital", *map(game.rules.words.name, areas[1:])]
    held = [Row(house, [str(count)]) for house, count in castles(game).items()]
    scene.panels += [
        Standings(["Castles"], held, id="castles", title="Castles held"),
        Standings(columns, rows, id="prizes", title="Tokens for taking", place="reference"),
    ]


@module.on(SCENE, priority=1)
def the_boards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = court(game), game.rules
    if len(own := [seat for seat in COURT if seat in seats]) == 1:
        scene.panels.append(Note(BOARDS[own[0]], id="own-board", title=f"Your board: {COURT[own[0]].name}"))
    for card, seat, whose in (
        (state.pledge, HAND, "the Hand's"),
        (state.saved, WHISPER, "Master of Whisper's"),
    ):
        if card:
            shown = [faces.house_card(rules, card)]
            scene.panels.append(Cards(shown, id=f"card-of-{seat}", title=f"On {whose} board"))
    schemes = [
        structs.replace(machination_face(rules, name), spent=name in state.spent_machinations)
        for name in MACHINATIONS
    ]
    scene.panels += [
        Cards(list(map(_board, COURT)), id="boards", title="The boards", place="reference"),
        Cards(schemes, id="machinations", title="Master of Coin's machinations", place="reference"),
    ]
    for panel in scene.panels:
        for side in panel.sides if isinstance(panel, Contest) and game.state.combat else ():
            side.cards += [faces.house_card(rules, card)] if (card := lent_to(game, side.faction)) else []


@module.on(SCENE)
def messages(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    letters = [
        Envelope(
            WHISPER, to, "About the orders", "Said openly." if to == EVERYBODY else "Private.", text.value
        )
        for to, text in court(game).messages.items()
    ]
    if letters:
        place: Place = "now" if game.state.planned else "reference"
        scene.panels.append(Letters(letters, id="court-messages", title="Whispers", place=place))
