"""The three Westeros cards, of which the king picks one each round."""

from collections.abc import Awaitable, Callable

from moothall.engine import Event, as_set
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.cards.westeros import add_westeros_cards
from moothall.games.thrones.modules.roberts_rebellion_roles.module import KING, module, rule
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.westeros import WESTEROS_CARDS, WesterosCard, reveal_westeros_cards

BANNERS, SPRING, TOURNEY = "the-banners-rise", "year-of-the-false-spring", "tourney-at-harrenhal-rr"


def official(*names: str) -> Callable[[Thrones], Awaitable[None]]:
    async def resolve(game: Thrones) -> None:
        for name in names:
            card = game.rules[WESTEROS_CARDS][name]
            if card.resolve and (waiting := card.resolve(game)):
                await waiting

    return resolve


CARDS = {
    BANNERS: WesterosCard(
        "The Banners Rise", rule(11), "All houses muster in their castles.", official("mustering")
    ),
    SPRING: WesterosCard(
        "Year of the False Spring",
        rule(12),
        "Each house gains 1 power for each of its crowns and trading ports, and recounts its barrels.",
        official("game-of-thrones", "supply"),
    ),
    TOURNEY: WesterosCard(
        "Tourney at Harrenhal", rule(13), "The influence tracks are auctioned.", official("clash-of-kings")
    ),
}
add_westeros_cards(module, CARDS)


@module.event("{house} picks {card}.", rule(10), "major")
class CardPicked(Event, frozen=True):
    house: str
    card: str


@module.question("Which Westeros card does {house} pick for everyone?", rule(10), "picking the Westeros card")
def pick_card(game: Thrones, house: str) -> Form[str]:
    return OneOf([card for card in CARDS if card != module.state(game).resting], "westeros-card")


@module.step(
    "Westeros phase",
    instead_of=reveal_westeros_cards,
    gist="Except in the first round, a Westeros card is picked and resolved.",
)
async def turn_the_cards(game: Thrones) -> None:
    state = module.state(game)
    card = await pick_card(game, state.picker)
    game.announce(CardPicked(state.picker, card))
    state.resting, state.picker = card, KING
    game.state.westeros_cards = {"picked": card}


def coming_pick(game: Thrones, seat: str) -> Form[str] | None:
    return pick_card.build(game, seat) if seat == module.state(game).picker else None


module.instruction(
    "next-card", "My next Westeros card", {pick_card: as_set}, form=coming_pick, rule=rule(10), once=True
)
