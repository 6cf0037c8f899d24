"""The walkers on the map, and the doors through which they rise, fall and are destroyed."""

from collections.abc import Iterator

from moothall.engine import INVARIANTS, Event, Term, Total
from moothall.games.thrones.common.cards.tides import CARDS, DECK
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import CONTROL
from moothall.games.thrones.modules.night_king.lands import GOALS, bearing
from moothall.games.thrones.modules.night_king.module import (
    CHILDREN_ROUND,
    DEAD,
    DEAD_DRAGON,
    KING,
    WALKER,
    WALL,
    Horde,
    Options,
    module,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Garrison
from moothall.games.thrones.transport import GUARDS
from moothall.games.thrones.units import LAID_WASTE

TIDES = "tides-of-battle"

add_causes(module, {"walkers-burnt": ("wildfire", 73), "front-rank": ("the front rank", 65)})


@module.event("The dead lose {walkers} ({cause}).")
class WalkersDestroyed(Event, frozen=True):
    walkers: tuple[str, ...]
    area: str
    cause: str


def lairs(game: Thrones) -> list[str]:
    """Wherever there is a horde, standing or fallen, even one that is down to the Night King."""
    state = module.state(game)
    return list(dict.fromkeys([*state.hordes, *filter(None, [state.king])]))


def horde_in(game: Thrones, area: str) -> Horde:
    return module.state(game).hordes.get(area) or Horde()


def king_stands_in(game: Thrones, area: str) -> bool:
    state = module.state(game)
    return state.king == area and not state.king_fallen


def stands_in(game: Thrones, area: str) -> bool:
    return horde_in(game, area).standing > 0 or king_stands_in(game, area)


def overrun(game: Thrones) -> list[str]:
    """The areas of the board in which the dead stand."""
    return [area for area in lairs(game) if area != WALL and stands_in(game, area)]


def change_horde(game: Thrones, area: str, standing: int = 0, fallen: int = 0) -> None:
    """The one door through which the number of walkers in an area changes."""
    hordes, old = module.state(game).hordes, horde_in(game, area)
    hordes[area] = Horde(old.standing + standing, old.fallen + fallen)
    if not hordes[area].size:
        del hordes[area]


def destroy_walkers(game: Thrones, area: str, count: int, cause: str) -> None:
    """Standing ones go first."""
    horde = horde_in(game, area)
    if count := min(count, horde.size):
        standing = min(count, horde.standing)
        change_horde(game, area, -standing, standing - count)
        game.announce(WalkersDestroyed((WALKER,) * count, area, cause))


def topple(game: Thrones, area: str) -> None:
    state, standing = module.state(game), horde_in(game, area).standing
    change_horde(game, area, -standing, standing)
    state.king_fallen |= state.king == area


def can_lie_in(game: Thrones, area: str) -> bool:
    return area not in GOALS and bearing(game, area) is not None


def join_the_king(game: Thrones, count: int) -> None:
    state = module.state(game)
    if state.king is None:
        state.swelled += count
    elif state.king_fallen:
        change_horde(game, state.king, fallen=count)
    else:
        change_horde(game, state.king, standing=count)


def host_size(game: Thrones) -> int:
    """The walkers that wait beyond the Wall in rounds 8 and 9."""
    options = game.options(Options)
    own = options.first_host if game.state.round < CHILDREN_ROUND else options.second_host
    return own + module.state(game).swelled


def draw_tide(game: Thrones, who: str) -> str:
    return game.dice.shuffled(DECK, "tides", who)[0]


def summed(terms: list[Term]) -> Total:
    return Total(sum(term.amount for term in terms), tuple(terms))


def _dragons_and_tide(game: Thrones, dragons: int, tide: str | None) -> Iterator[Term]:
    if dragons:
        yield Term(dragons * game.options(Options).dragon_strength, "units", (DEAD_DRAGON,) * dragons)
    if tide:
        yield Term(CARDS[tide].strength, TIDES)


def host_strength(game: Thrones, tide: str | None = None) -> Total:
    walkers = Term(size := host_size(game), "units", (WALKER,) * size)
    return summed([walkers, *_dragons_and_tide(game, module.state(game).dead_dragons, tide)])


def horde_strength(game: Thrones, walkers: int, king: bool, tide: str | None = None) -> Total:
    options = game.options(Options)
    label = "front-rank" if walkers > options.front_rank else "units"
    terms = [Term(rank := min(walkers, options.front_rank), label, (WALKER,) * rank)] if walkers else []
    terms += [Term(options.king_strength, KING)] * king
    return summed([*terms, *_dragons_and_tide(game, module.state(game).dead_dragons * king, tide)])


@module.changes(GUARDS, "limit")
def standing_walkers_must_be_fought(game: Thrones, guards: dict[str, Garrison]) -> None:
    for area in overrun(game):
        strength = horde_strength(game, horde_in(game, area).standing, king_stands_in(game, area))
        guards[area] = Garrison(DEAD, strength.value)


@module.changes(CONTROL, "limit")
def nobody_rules_the_dead(game: Thrones, control: dict[str, str]) -> None:
    for area in overrun(game):
        control.pop(area, None)


@module.on(LAID_WASTE)
def burn(game: Thrones, area: str) -> None:
    destroy_walkers(game, area, horde_in(game, area).size, "walkers-burnt")


@module.on(INVARIANTS)
def the_dead_share_only_when_fallen(game: Thrones, faults: list[str]) -> None:
    state, fight = game.state, module.state(game).fight
    for area in overrun(game):
        marchers = area in state.units and not (fight and fight.side.area == area)
        if marchers or area in state.garrisons or area in state.neutral_forces:
            faults.append(f"The dead stand in {area} beside the living.")
    for area, horde in module.state(game).hordes.items():
        if min(horde.standing, horde.fallen) < 0 or not (can_lie_in(game, area) or game.flow.ending):
            faults.append(f"No horde can be {horde} in {area}.")
