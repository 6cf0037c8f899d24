"""Where these vassals differ from those of Mother of Dragons."""

from moothall.engine import Event
from moothall.engine.forms import Form, SomeOf
from moothall.games.thrones.modules.darcy.module import module
from moothall.games.thrones.modules.vassals.command import choose_vassals, unclaimed
from moothall.games.thrones.modules.vassals.module import AS_PRINTED, is_vassal
from moothall.games.thrones.modules.vassals.module import module as vassals
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import ORDER_TOKENS

VASSAL_ORDERS = ("raid", "march", "support", "defense-plus-two")


@module.changes(AS_PRINTED)
def like_other_houses(game: Thrones, printed: bool) -> bool:
    return False


@module.changes(ORDER_TOKENS, "set", priority=1)
def four_orders(game: Thrones, tokens: dict[str, int], house: str) -> dict[str, int] | None:
    return dict.fromkeys(VASSAL_ORDERS, 1) if is_vassal(game, house) else None


@module.event("{house} takes command of {vassals}.", rule="darcy.49")
class CommandTaken(Event, frozen=True):
    house: str
    vassals: tuple[str, ...]


@module.question("Which vassal, if any, does {house} command this round?", "darcy.49", "choosing a vassal")
def take_vassal(game: Thrones, house: str) -> Form[list[str]]:
    return SomeOf(unclaimed(game), 0, 1, "house", "Command")


@module.step(
    "Choosing vassals",
    instead_of=choose_vassals,
    gist="In turn order, each player takes command of a vassal while any is left.",
)
async def one_each(game: Thrones) -> None:
    state, players = vassals.state(game), game.players
    state.commanders = dict.fromkeys(state.commanders)
    for house in players:
        left = unclaimed(game)
        if taken := await take_vassal(game, house) if left and house != players[-1] else left:
            state.commanders.update(dict.fromkeys(taken, house))
            game.announce(CommandTaken(house, tuple(taken)))
