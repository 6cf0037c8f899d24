"""Which houses start as vassals, and how they are set up."""

from moothall.engine import SEATS, BadSetup
from moothall.engine.scene import Faction
from moothall.games.thrones.data import rows
from moothall.games.thrones.influence import TRACK_ORDER
from moothall.games.thrones.modules.vassals.module import MAY_BE_VASSALS, Options, as_printed, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, HOUSES, SETUPS, TABLE_SIZE, Fact, facts, set_up_board

VASSAL_SUPPLY = 4
TOP_PLACES = 3


@module.changes(TABLE_SIZE)
def every_house_is_on_the_board(game: Thrones, players: int) -> int:
    table = rows(game.rules[SETUPS][game.rules.setup.scenario])
    return max(int(size) for row in table for size in row["players"].split())


def first_vassals(game: Thrones, table: list[Fact]) -> list[str]:
    present = [
        house for house in game.rules[HOUSES] if any(f.kind == "house" and f.house == house for f in table)
    ]
    possible, count = MAY_BE_VASSALS.apply(game, present), len(present) - game.rules.setup.players
    named = list(dict.fromkeys(game.options(Options).houses.lower().replace(",", " ").split()))
    if not named:
        return possible[len(possible) - count :]
    details = {"possible": possible, "count": count, "named": len(named), "players": game.rules.setup.players}
    if stranger := next((house for house in named if house not in possible), None):
        reason = '"{stranger:raw}" cannot be a vassal here. Choose among {possible}.'
        raise BadSetup(game.rules.words.say(reason, {**details, "stranger": stranger[:60]}))
    if len(named) != count:
        raise BadSetup(game.rules.words.say("{players} players leave {count} vassals, not {named}.", details))
    return [house for house in possible if house in named]


@module.changes(FACTS, "limit")
def by_role(game: Thrones, table: list[Fact]) -> list[Fact]:
    vassals = first_vassals(game, table)
    kept = [fact for fact in table if fact.role in ("", "vassal" if fact.house in vassals else "player")]
    # Later facts overrule earlier ones, which makes a vassal of any scenario's player house.
    for house in vassals:
        kept += [Fact("vassal", house), Fact("house", house, value="vassal"), Fact("power", house, value="0")]
        if as_printed(game):
            kept.append(Fact("supply", house, value=str(VASSAL_SUPPLY)))
    return kept


def _vassals(game: Thrones) -> list[str]:
    return [fact.house for fact in facts(game) if fact.kind == "vassal"]


@module.changes(SEATS)
def no_seat_for_a_vassal(game: Thrones, seats: list[Faction]) -> list[Faction]:
    vassals = _vassals(game)
    return [seat for seat in seats if seat.id not in vassals]


@module.step("Set-up", after=set_up_board)
def seat_vassals(game: Thrones) -> None:
    vassals = module.state(game).commanders = dict.fromkeys(_vassals(game))
    for track, order in game.state.tracks.items():
        if as_printed(game) and any(house in vassals for house in order[:TOP_PLACES]):
            order[:] = TRACK_ORDER.apply(game, sorted(order, key=vassals.__contains__), track)
