"""Dealing objectives, and scoring them after each Action phase."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from moothall.engine import SCENE, Event, Secret, face_down, sealed
from moothall.engine.forms import Form, OneOf, SomeOf, yes_or_no
from moothall.engine.scene import Cards, Face, Place, Scene
from moothall.games.thrones.expansions.feast.objectives import (
    CONDITIONS,
    PRINTED,
    SPECIAL,
    face,
    special_card,
    worth,
)
from moothall.games.thrones.expansions.feast.rules import rules
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.supply import recount_all
from moothall.games.thrones.victory import (
    AT_TARGET,
    HIGHER_THRONE,
    MORE_LAND,
    SCORES,
    TIE_BREAKS,
    Measures,
    end_game,
    scores,
)

DEALT, HAND = 5, 3


@rules.event("{house} draws the objective {card}.", rule="TX.scoring.7")
class ObjectiveDrawn(Event, frozen=True):
    house: str
    card: str


@rules.event("{house} scores {card} for {points}, and now has {total}.", "TX.scoring.4", "major")
class Scored(Event, frozen=True):
    house: str
    card: str
    points: int
    total: int


def hand_of(game: Thrones, house: str) -> list[str]:
    return [card.face for card in rules.state(game).hands[house]]


def draw(game: Thrones, house: str) -> None:
    feast, seat = rules.state(game), game.seat_of(house)
    if feast.deck:
        feast.hands[house].append(feast.deck.pop(0))
        game.confide(ObjectiveDrawn(house, game.show(feast.hands[house][-1], seat)), seat)


def give_up(game: Thrones, house: str, cards: Sequence[str]) -> None:
    """The rest of the hand is turned face down again, since nobody else can tell which card left it."""
    seen_by = (game.seat_of(house),)
    rules.state(game).hands[house] = [
        Secret(card, seen_by) for card in hand_of(game, house) if card not in cards
    ]


def shuffle_in(game: Thrones, cards: Iterable[str]) -> None:
    feast = rules.state(game)
    everything = sorted([*(card.face for card in feast.deck), *cards])
    feast.deck = face_down(game.dice.shuffled(everything, "shuffle", "objectives"))


def add_points(game: Thrones, house: str, points: int) -> int:
    totals = rules.state(game).points
    totals[house] = max(0, min(totals[house] + points, game.state.score_to_win))
    return totals[house]


@rules.question(
    "Which three objectives does {house} keep?", "TX.feast.9", "choosing objectives", private=True
)
def keep_objectives(game: Thrones, house: str) -> Form[list[str]]:
    return SomeOf(hand_of(game, house), HAND, HAND, "objective", "Keep")


@rules.step("Objectives", after=shuffle_decks)
async def deal_objectives(game: Thrones) -> None:
    feast = rules.state(game)
    shuffle_in(game, CONDITIONS)
    for house in game.state.houses:
        feast.points[house], feast.scored[house], feast.hands[house] = 0, [], []
    for house in game.players:
        for _ in range(DEALT):
            draw(game, house)
    returned = []
    for house, kept in (await sealed(game, (keep_objectives(game, house) for house in game.players))).items():
        returned += [card for card in hand_of(game, house) if card not in kept]
        give_up(game, house, returned)
    shuffle_in(game, returned)


@rules.step("Supply", before=clean_up)
def update_supply(game: Thrones) -> None:
    recount_all(game)


@rules.question("{house} meets its special objective. Does it score the point?", "TX.scoring.3", "scoring")
def score_special(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(default=True)


@rules.question("Which objective, if any, does {house} score?", "TX.scoring.4", "scoring", private=True)
def score_objective(game: Thrones, house: str) -> Form[str | None]:
    met = [card for card in hand_of(game, house) if CONDITIONS[card](game, house)]
    return OneOf([*sorted(met, key=lambda card: -worth(game, card, house)), None], "objective")


@rules.step("Objectives", before=clean_up)
async def score_objectives(game: Thrones) -> None:
    feast = rules.state(game)
    for house in game.players:
        if SPECIAL[house](game, house) and await score_special(game, house):
            game.announce(Scored(house, special_card(house), 1, add_points(game, house, 1)))
    for house in game.players:
        if feast.hands[house] and (card := await score_objective(game, house)):
            secret = next(secret for secret in feast.hands[house] if secret.face == card)
            feast.hands[house].remove(secret)
            feast.scored[house].append(game.reveal(secret))
            points = worth(game, card, house)
            game.announce(Scored(house, card, points, add_points(game, house, points)))
    for house in game.players:
        if len(feast.hands[house]) < HAND:
            draw(game, house)
    if target_reached(game):
        end_game(game, "{winners} wins with {score} points")


def target_reached(game: Thrones) -> bool:
    return max(scores(game).values()) >= game.state.score_to_win


@rules.changes(SCORES, "set")
def only_objectives_score(game: Thrones, castles: dict[str, int]) -> dict[str, int]:
    return {house: rules.state(game).points.get(house, 0) for house in castles}


@rules.changes(AT_TARGET)
def nobody_wins_before_the_draw(game: Thrones, houses: list[str]) -> list[str]:
    return []


@rules.changes(TIE_BREAKS)
def land_then_throne(game: Thrones, measures: Measures) -> Measures:
    kept = (MORE_LAND, HIGHER_THRONE) if target_reached(game) else (HIGHER_THRONE,)
    return {phrase: measures[phrase] for phrase in kept}


@rules.on(SCENE)
def objectives(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    feast = rules.state(game)
    for house in filter(feast.hands.__contains__, game.players):
        cards = [face(game.rules, special_card(house))]
        for secret in feast.hands[house]:
            cards.append(
                _valued(game, secret.value, house) if secret.value else Face("objective:", "Face down")
            )
        cards += [structs.replace(_valued(game, card, house), spent=True) for card in feast.scored[house]]
        place: Place = "status" if game.seat_of(house) in seats else "reference"
        title = f"{game.rules.words.name(house)}: objectives, {len(feast.scored[house])} scored"
        scene.panels.append(Cards(cards, house, id=f"objectives-{house}", title=title, place=place))
    if feast.pool:
        cards = [face(game.rules, card) for card in feast.pool]
        scene.panels.append(Cards(cards, id="objective-pool", title="Objectives given up", place="now"))


def _valued(game: Thrones, card: str, house: str) -> Face:
    return Face(
        f"objective:{card}",
        PRINTED[card]["name"],
        PRINTED[card]["effect"],
        value=str(worth(game, card, house)),
    )
