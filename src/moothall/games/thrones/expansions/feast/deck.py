"""The scenario's own Westeros deck I."""

from functools import partial

from moothall.engine import NAMES, Event, Secret, sealed
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.cards.westeros import add_westeros_cards, chosen_by
from moothall.games.thrones.common.objectives.rule import cards_of
from moothall.games.thrones.common.objectives.scoring import add_points, draw, give_up, hand_of, shuffle_in
from moothall.games.thrones.expansions.feast.rules import rules
from moothall.games.thrones.muster import answer_the_call, muster_all, mustering_points
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.westeros import WESTEROS_DECKS, WesterosCard
from moothall.games.thrones.supply import set_supply
from moothall.games.thrones.wildlings import set_threat


@rules.step("Mustering")
async def rally(game: Thrones, house: str) -> None:
    castles = [area for area in mustering_points(game, house) if game.board.areas[area].castle == 1]
    await answer_the_call(game, house, castles)


def rally_all(game: Thrones) -> None:
    game.next(*map(rally, game.turn_order))


async def famine(game: Thrones) -> None:
    for house in game.turn_order:
        await set_supply(game, house, game.state.houses[house].supply - 1)


@rules.event("{house} loses a point to the ironborn, and now has {total}.", rule="TX.feastdeck.6")
class PointLost(Event, frozen=True):
    house: str
    total: int


def ironborn_raid(game: Thrones) -> None:
    feast = cards_of(game)
    for house in game.players:
        if len(feast.scored[house]) >= 2 and feast.points[house]:
            game.announce(PointLost(house, add_points(game, house, -1)))


@rules.question(
    "{card}: which objective does {house} give up?", "TX.feastdeck.7", "choosing an objective", True
)
def give_objective(game: Thrones, house: str, card: str) -> Form[str]:
    return OneOf(hand_of(game, house), "objective")


@rules.question(
    "Shifting Ambitions: which objective does {house} take?", "TX.feastdeck.7", "choosing an objective"
)
def take_objective(game: Thrones, house: str) -> Form[str]:
    return OneOf(list(cards_of(game).pool), "objective")


@rules.event("The objectives given up are {cards}.", rule="TX.feastdeck.7")
class ObjectivesPooled(Event, frozen=True):
    cards: tuple[str, ...]


@rules.event("{house} takes the objective {card}.", rule="TX.feastdeck.7")
class ObjectiveTaken(Event, frozen=True):
    house: str
    card: str


async def each_gives_one(game: Thrones, cause: str) -> dict[str, str]:
    holders = [house for house in game.players if cards_of(game).hands[house]]
    given = await sealed(game, (give_objective(game, house, cause) for house in holders))
    for house, card in given.items():
        give_up(game, house, [card])
    return given


async def shifting_ambitions(game: Thrones) -> None:
    feast, given = cards_of(game), await each_gives_one(game, "shifting-ambitions")
    # Sorted, so that the order does not tell who gave which.
    feast.pool = sorted(given.values())
    game.announce(ObjectivesPooled(tuple(feast.pool)))
    for house in given:
        card = await take_objective(game, house)
        feast.pool.remove(card)
        feast.hands[house].append(Secret(card))
        game.announce(ObjectiveTaken(house, game.reveal(feast.hands[house][-1])))


async def new_information(game: Thrones) -> None:
    for house in game.players:
        draw(game, house)
    shuffle_in(game, (await each_gives_one(game, "new-information")).values())


CARDS = {
    "mustering-ffc": WesterosCard(
        "Mustering", "TX.feastdeck.2", "All houses muster in their castles.", muster_all, wildling=True
    ),
    "rally-the-men": WesterosCard(
        "Rally the Men", "TX.feastdeck.3", "Castles muster; strongholds do not.", rally_all, wildling=True
    ),
    "the-burden-of-power": WesterosCard(
        "The Burden of Power",
        "TX.feastdeck.4",
        "The Iron Throne's holder must pick Mustering, or a threat of 0.",
        chosen_by(
            THRONE,
            "the-burden-of-power",
            {"mustering": muster_all, "clear-threat": partial(set_threat, threat=0)},
            may_pass=False,
        ),
    ),
    "famine": WesterosCard(
        "Famine", "TX.feastdeck.5", "Every supply level drops by 1.", famine, wildling=True
    ),
    "ironborn-raid": WesterosCard(
        "Ironborn Raid",
        "TX.feastdeck.6",
        "Each house that has scored 2 or more objective cards loses a point.",
        ironborn_raid,
        wildling=True,
    ),
    "shifting-ambitions": WesterosCard(
        "Shifting Ambitions",
        "TX.feastdeck.7",
        "Each house gives up an objective, and then takes one of those.",
        shifting_ambitions,
        wildling=True,
    ),
    "new-information": WesterosCard(
        "New Information",
        "TX.feastdeck.8",
        "Each house draws an objective, and then returns one.",
        new_information,
        wildling=True,
    ),
}
TWO_OF = ("rally-the-men", "the-burden-of-power", "shifting-ambitions")

add_westeros_cards(rules, CARDS)
rules.register(WESTEROS_DECKS, {"westeros-1-ffc": {card: 2 if card in TWO_OF else 1 for card in CARDS}})
rules.register(NAMES, {"westeros-1-ffc": "deck I", "clear-threat": "a threat of 0"})
