"""Dealing objectives, and scoring them after each Action phase."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from moothall.engine import SCENE, Event, Secret, face_down, sealed
from moothall.engine.forms import Form, OneOf, SomeOf, yes_or_no
from moothall.engine.scene import Cards, Face, Place, Scene
from moothall.games.thrones.common.objectives.cards import (
    CONDITIONS,
    PRINTED,
    face,
    meets_special,
    special_card,
    special_face,
    worth,
)
from moothall.games.thrones.common.objectives.rule import (
    DECK,
    HAND_SIZE,
    MOST_DRAWN,
    RECOUNTING,
    cards_of,
    objectives,
    taking_part,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import clean_up
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.supply import recount_all
from moothall.games.thrones.victory import (
    AIM,
    AT_TARGET,
    HIGHER_THRONE,
    MORE_LAND,
    SCORES,
    TIE_BREAKS,
    Measures,
    at_target,
    end_game,
    scores,
)

HAND = 3
# How many more are dealt than kept.
SPARE = 2


@objectives.event("{house} draws the objective {card}.", rule="TX.scoring.7")
class ObjectiveDrawn(Event, frozen=True):
    house: str
    card: str


@objectives.event("{house} scores {card} for {points}, and now has {total}.", "TX.scoring.4", "major")
class Scored(Event, frozen=True):
    house: str
    card: str
    points: int
    total: int


def hand_of(game: Thrones, house: str) -> list[str]:
    return [card.face for card in cards_of(game).hands[house]]


def draw(game: Thrones, house: str) -> None:
    state, seat = cards_of(game), game.seat_of(house)
    if state.deck:
        state.hands[house].append(state.deck.pop(0))
        game.confide(ObjectiveDrawn(house, game.show(state.hands[house][-1], seat)), seat)


def give_up(game: Thrones, house: str, cards: Sequence[str]) -> None:
    """The rest of the hand is turned face down again, since nobody else can tell which card left it."""
    seen_by = (game.seat_of(house),)
    cards_of(game).hands[house] = [
        Secret(card, seen_by) for card in hand_of(game, house) if card not in cards
    ]


def shuffle_in(game: Thrones, cards: Iterable[str]) -> None:
    state = cards_of(game)
    everything = sorted([*(card.face for card in state.deck), *cards])
    state.deck = face_down(game.dice.shuffled(everything, "shuffle", "objectives"))


def add_points(game: Thrones, house: str, points: int) -> int:
    totals = cards_of(game).points
    totals[house] = max(0, min(totals[house] + points, game.state.score_to_win))
    return scores(game)[house]


@objectives.question(
    "Which {count} objectives does {house} keep?", "TX.feast.9", "choosing objectives", private=True
)
def keep_objectives(game: Thrones, house: str, count: int) -> Form[list[str]]:
    return SomeOf(hand_of(game, house), count, count, "objective", "Keep")


@objectives.step("Objectives", after=shuffle_decks)
async def deal_objectives(game: Thrones) -> None:
    state = cards_of(game)
    players, size = taking_part(game, "deal"), HAND_SIZE.apply(game, HAND)
    shuffle_in(game, DECK.apply(game, list(CONDITIONS)))
    for house in game.state.houses:
        state.points[house], state.scored[house], state.hands[house] = 0, [], []
    dealt = min(size + SPARE, len(state.deck) // len(players))
    for house in players:
        for _ in range(dealt):
            draw(game, house)
    returned = []
    for house, kept in (
        await sealed(game, (keep_objectives(game, house, size) for house in players))
    ).items():
        returned += [card for card in hand_of(game, house) if card not in kept]
        give_up(game, house, returned)
    shuffle_in(game, returned)


@objectives.step("Supply", before=clean_up, gist="Every house recounts its barrels.")
def update_supply(game: Thrones) -> None:
    if RECOUNTING.apply(game, True):
        recount_all(game)


@objectives.question(
    "{house} meets its special objective. Does it score the point?", "TX.scoring.3", "scoring"
)
def score_special(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(default=True)


@objectives.question("Which objective, if any, does {house} score?", "TX.scoring.4", "scoring", private=True)
def score_objective(game: Thrones, house: str) -> Form[str | None]:
    met = [card for card in hand_of(game, house) if CONDITIONS[card](game, house)]
    return OneOf([*sorted(met, key=lambda card: -worth(game, card, house)), None], "objective")


@objectives.step(
    "Objectives", before=clean_up, gist="Score your special objective and one from your hand, then draw."
)
async def score_objectives(game: Thrones) -> None:
    state = cards_of(game)
    for house in taking_part(game, "score"):
        if meets_special(game, house) and await score_special(game, house):
            game.announce(Scored(house, special_card(house), 1, add_points(game, house, 1)))
    for house in taking_part(game, "score"):
        if state.hands[house] and (card := await score_objective(game, house)):
            secret = next(secret for secret in state.hands[house] if secret.face == card)
            state.hands[house].remove(secret)
            state.scored[house].append(game.reveal(secret))
            points = worth(game, card, house)
            game.announce(Scored(house, card, points, add_points(game, house, points)))
    size, most = HAND_SIZE.apply(game, HAND), MOST_DRAWN.apply(game, 1)
    for house in taking_part(game, "draw"):
        for _ in range(min(most, size - len(state.hands[house]))):
            draw(game, house)
    if houses := at_target(game):
        end_game(game, "{winners} wins with {score} points", houses)


@objectives.changes(SCORES, "set", priority=-1)
def only_objectives_score(game: Thrones, castles: dict[str, int]) -> dict[str, int]:
    return {house: cards_of(game).points.get(house, 0) for house in castles}


@objectives.changes(AIM, priority=-1)
def to_meet_objectives(game: Thrones, _: str, house: str) -> str:
    return f"Win by scoring {game.state.score_to_win} points from objectives. Castles score nothing."


@objectives.changes(AT_TARGET)
def nobody_wins_before_the_draw(game: Thrones, houses: list[str]) -> list[str]:
    return []


@objectives.changes(TIE_BREAKS)
def land_then_throne(game: Thrones, measures: Measures) -> Measures:
    kept = (MORE_LAND, HIGHER_THRONE) if at_target(game) else (HIGHER_THRONE,)
    return {phrase: measures[phrase] for phrase in kept}


@objectives.on(SCENE)
def hands(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = cards_of(game)
    for house in filter(state.hands.__contains__, game.players):
        cards = [special_face(game.rules, house)]
        for secret in state.hands[house]:
            cards.append(
                _valued(game, secret.value, house) if secret.value else Face("objective:", "Face down")
            )
        cards += [structs.replace(_valued(game, card, house), spent=True) for card in state.scored[house]]
        place: Place = "status" if game.seat_of(house) in seats else "reference"
        title = f"{game.rules.words.name(house)}: objectives, {len(state.scored[house])} scored"
        scene.panels.append(Cards(cards, house, id=f"objectives-{house}", title=title, place=place))
    if state.pool:
        cards = [face(game.rules, card) for card in state.pool]
        scene.panels.append(Cards(cards, id="objective-pool", title="Objectives given up", place="now"))


def _valued(game: Thrones, card: str, house: str) -> Face:
    return Face(
        f"objective:{card}",
        PRINTED[card]["name"],
        PRINTED[card]["effect"],
        value=str(worth(game, card, house)),
    )
