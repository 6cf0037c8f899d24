"""Marching over other players' ships, by the Master of Ships' title or by Law 3."""

from collections.abc import Sequence
from itertools import combinations

from moothall.engine import Event, sealed
from moothall.engine.forms import Form, OneOf, SomeOf, yes_or_no
from moothall.games.thrones.modules.small_council.gifts import give_power
from moothall.games.thrones.modules.small_council.laws import FERRIES, binding
from moothall.games.thrones.modules.small_council.module import (
    SHIPS,
    Passage,
    may_use,
    module,
    use,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import MARCH_TURN, MARCH_TURN_ENDED, MARCHING
from moothall.games.thrones.steps.marching import March, Marching
from moothall.games.thrones.transport import CARRIERS, seas_held_by

PRESS = "press"


@module.event("{owner} {answer:raw} its ships to {house} for this march.", "small-council.15")
class ShipsAskedFor(Event, frozen=True):
    house: str
    owner: str
    answer: str


@module.changes(CARRIERS)
def borrowed_ships(game: Thrones, seas: list[str], house: str) -> list[str] | None:
    passage = module.state(game).passage
    if passage is None or passage.house != house or game.state.combat:
        return None
    # Power that is given away while the march is being declared takes the consent with it.
    return seas + seas_held_by(game, passage.paid + passage.lent[: game.power(house)])


def routes(game: Thrones, house: str, owners: Sequence[str]) -> set[tuple[str, str, str]]:
    """Each origin, kind of unit and destination that the house's marches would have with these ships."""
    state = module.state(game)
    before, state.passage = state.passage, Passage(house, list(owners))
    form = Marching(game, house, {})
    found = {(at, kind, to) for at in form.origins for kind, areas in form.reach(at).items() for to in areas}
    state.passage = before
    return found


def worth_asking(game: Thrones, house: str, aboard: Sequence[str], together: bool) -> list[str]:
    """The players whose ships would take a march further, alone or `together` with the others'."""
    others = [other for other in game.other_players(house) if other not in aboard]
    usual = routes(game, house, aboard)
    alone = [other for other in others if routes(game, house, [*aboard, other]) != usual]
    if not (alone and together):
        return alone
    everywhere = routes(game, house, [*aboard, *others])

    def is_a_link(owner: str) -> bool:
        return routes(game, house, [*aboard, *(other for other in others if other != owner)]) != everywhere

    return [other for other in others if other in alone or is_a_link(other)]


@module.question(
    "Does {house}, as Master of Ships, give a player 1 power to use its ships for this march?",
    "small-council.33",
    "marching",
)
def press_ships(game: Thrones, house: str, owners: list[str]) -> Form[str | None]:
    return OneOf([None, *(owners if game.power(house) else ())], "house", "Use the ships of", "Nobody")


@module.question(
    "Whose ships, if any, does {house} ask to use for this march? Each that it uses costs 1 power.",
    "small-council.15",
    "marching",
)
def ask_for_ships(game: Thrones, house: str, owners: list[str]) -> Form[list[str]]:
    return SomeOf(owners, 0, game.power(house), "house", "Ask")


@module.question(
    "Does {house} let {marcher} use its ships for one march? It gets 1 power if they are used.",
    "small-council.15",
    "weighing a passage",
)
def lend_ships(game: Thrones, house: str, marcher: str) -> Form[bool]:
    return yes_or_no()


@module.at(MARCH_TURN, priority=-2)
async def find_a_passage(game: Thrones, house: str) -> None:
    state, passage = module.state(game), Passage(house)
    if may_use(game, house, SHIPS, PRESS) and game.power(house):
        owners = worth_asking(game, house, [], together=False)
        if owners and (owner := await press_ships(game, house, owners)):
            use(game, PRESS)
            give_power(game, house, owner, SHIPS)
            passage.paid.append(owner)
    if binding(game, FERRIES) and house in game.players and game.power(house):
        owners = worth_asking(game, house, passage.paid, together=True)
        asked = await ask_for_ships(game, house, owners) if owners else []
        for owner, agreed in (await sealed(game, (lend_ships(game, its, house) for its in asked))).items():
            game.announce(ShipsAskedFor(house, owner, "lends" if agreed else "refuses"))
            passage.lent += [owner] * agreed
    state.passage = passage if passage.paid or passage.lent else None


# After any rule that might cancel the march.
@module.at(MARCHING, priority=200)
def pay_the_ferrymen(game: Thrones, house: str, march: March) -> None:
    passage = module.state(game).passage
    if passage is None or not passage.lent:
        return
    needed = {(march.origin, kind, move.to) for move in march.moves for kind in move.units}
    choices = (owners for count in range(len(passage.lent)) for owners in combinations(passage.lent, count))
    used = next(
        (its for its in choices if needed <= routes(game, house, [*passage.paid, *its])), passage.lent
    )
    for owner in used:
        give_power(game, house, owner, FERRIES)
    passage.paid, passage.lent = [*passage.paid, *used], []


@module.on(MARCH_TURN_ENDED)
def the_ships_are_released(game: Thrones, house: str) -> None:
    module.state(game).passage = None
