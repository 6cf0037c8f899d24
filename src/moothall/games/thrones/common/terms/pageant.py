"""The Tournament on the page: its bracket, its bets, and what each rider needs to see."""

from collections.abc import Iterator

from moothall.engine import SCENE
from moothall.engine.scene import Bracket, Cards, Entrant, Scene, Stage, Track, Wager
from moothall.games.thrones.common.cards import tides
from moothall.games.thrones.common.terms.last_stand import two_cards
from moothall.games.thrones.common.terms.rule import Joust, Lance, Tournament, annals, terms
from moothall.games.thrones.common.terms.tournament import PHASE, joust, total
from moothall.games.thrones.interface import faces
from moothall.games.thrones.map.drawing import GOLD, add_art, circle, lines, shape
from moothall.games.thrones.map.heraldry import DARK, LIGHT
from moothall.games.thrones.play import Thrones

_LANCES = "M14 92 84 10M86 92 16 10"
_PENNONS = "M84 10 98 34 72 26zM16 10 2 34 28 26z"
_CUP = "M26 10H74V38Q74 58 56 62V76H68V90H32V76H44V62Q26 58 26 38z"
_HANDLES = "M26 20H12Q10 44 30 48M74 20H88Q90 44 70 48"
add_art(
    terms,
    {
        "crossed-lances": lines(_LANCES, DARK, 11) + lines(_LANCES, LIGHT, 5) + shape(_PENNONS, "#a8322a"),
        "champions-cup": lines(_HANDLES, DARK, 10)
        + lines(_HANDLES, GOLD, 4)
        + shape(_CUP, GOLD)
        + lines(circle(9, 50, 33), DARK, 3),
    },
)

# By how many stages are still to come after it.
_STAGES = ("The final", "Semi-finals", "Opening jousts")


def _entrant(game: Thrones, bout: Joust, lance: Lance) -> Entrant:
    won = bout.winner == lance.house
    if not lance.tide:
        return Entrant(lance.house, won=won, note="has a bye" * won)
    cards = [faces.house_card(game.rules, lance.card)] if lance.card else []
    cards.append(tides.face(game.rules, lance.tide))
    tied = len({total(game, each) for each in bout.lances}) == 1
    fate = "knight slain" if lance.slain else "wins the tie" * tied if won else "unhorsed"
    return Entrant(lance.house, str(total(game, lance)), cards, won, not won, fate)


def _stages(game: Thrones, tournament: Tournament) -> Iterator[Stage]:
    drawn = [
        [[_entrant(game, bout, lance) for lance in bout.lances] for bout in stage]
        for stage in tournament.stages
    ]
    left = len(drawn[-1]) if drawn else 0
    # The stages to come are shown as empty places.
    while left > 1:
        left = (left + 1) // 2
        drawn.append([[] for _ in range(left)])
    for number, bouts in enumerate(drawn, 1):
        yield Stage(_STAGES[min(len(drawn) - number, len(_STAGES) - 1)], bouts)


def bracket(game: Thrones, tournament: Tournament) -> Bracket:
    name, champion = game.rules.words.name, tournament.champion
    field = [Entrant(house, note=f"of {name(tournament.knights[house])}") for house in tournament.knights]
    wagers = [Wager(bet.house, bet.on, bet.gold, bet.paid if champion else None) for bet in tournament.bets]
    return Bracket(
        stages=list(_stages(game, tournament)),
        field=[] if tournament.stages else field,
        wagers=wagers,
        champion=champion,
        prize=f"{tournament.prize} gold",
        trophy="champions-cup",
        versus="crossed-lances",
        coin="gold",
        id="tournament",
        title="The Tournament at Harrenhal",
    )


@terms.on(SCENE, priority=1)
def show_the_lists(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    record, state = annals(game), game.state
    if not (tournament := record.tournament):
        return
    panel, asked = bracket(game, tournament), game.asking.wave if game.asking else []
    # A rider needs the room beside its question for its Tides cards and its rival's hand.
    riding = any(question.kind is joust and question.seat in seats for question in asked)
    if scene.phase == PHASE:
        panel.place = "status" if riding else "now"
        scene.panels.insert(0, panel)
    else:
        panel.place = "status" if tournament.round == state.round and not state.orders else "reference"
        tracks = [place for place, its in enumerate(scene.panels, 1) if isinstance(its, Track)]
        scene.panels.insert(max(tracks, default=0), panel)
    for house, held in record.tides.items():
        if known := [card.value for card in held if card.value]:
            cards = [tides.face(game.rules, card) for card in known]
            title = "Tides cards for the Tournament"
            scene.panels.insert(0, Cards(cards, house, id=f"tides-{house}", title=title, place="now"))


@terms.on(SCENE, priority=1)
def the_rivals_hand(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    """Whoever is choosing cards wants to see what the other could play."""
    rivals = []
    for asked in (asked for asked in game.asking.wave if asked.seat in seats) if game.asking else ():
        if asked.kind is joust:
            rivals.append(asked.details["rival"])
        elif asked.kind is two_cards:
            rivals += [side.house for side in game.combat.sides if side.house != asked.actor]
    for panel in scene.panels:
        if isinstance(panel, Cards) and panel.id == f"hand-{panel.owner}" and panel.owner in rivals:
            panel.place = "now"
    if rivals and scene.phase == PHASE:
        # Ahead of whatever the Westeros phase has left on show.
        scene.panels.sort(key=lambda its: not (isinstance(its, Cards) and its.owner and its.place == "now"))
