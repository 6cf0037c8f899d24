"""What a table may settle differently before play."""

from typing import Annotated

from msgspec import Meta

from moothall.engine import Data

MOST_SEEDS = 99_999


class Options(Data):
    npc_count: Annotated[
        Annotated[int, Meta(ge=0, le=7)] | None,
        Meta(title="Non-player nations", description="Left empty, they bring the Nations up to six."),
    ] = None
    npc_capitals: Annotated[
        str,
        Meta(
            max_length=400,
            title="Non-player Capitals",
            description="Provinces kept for them, such as 12, 40. Left empty, they lie far from the others.",
        ),
    ] = ""
    map_seed: Annotated[
        int, Meta(ge=0, le=MOST_SEEDS, description="The number of the world to play on. With 0 it is drawn.")
    ] = 0
    turn_limit: Annotated[
        int, Meta(ge=1, le=500, description="After this Turn the player with most Provinces wins.")
    ] = 50
    event_chance: Annotated[
        int, Meta(ge=0, le=6, description="The highest face of a die that brings an event.")
    ] = 3
    one_placement_per_province: Annotated[
        bool, Meta(description="A Province places one Army a Turn, however many sites it has.")
    ] = False
    draw_ends_battle: Annotated[bool, Meta(description="Equal totals send all the attackers home.")] = False
    free_upgrades: Annotated[bool, Meta(description="Upgrading a town takes no build.")] = False
    camp_takes_no_slot: Annotated[
        bool, Meta(description="The Rally Camp is not among a Province's three Improvements.")
    ] = False
    cumulative_towns: Annotated[
        bool, Meta(description="A City or Metropolis keeps the benefits of its lower levels.")
    ] = False
    crusades_stack: Annotated[bool, Meta(description="Each Crusade of a faith gives its bonuses again.")] = (
        False
    )
    plague_bonus_once: Annotated[
        bool, Meta(description="Only a Nation's best technology adds to its plague rolls.")
    ] = False
    plague_spreads_to_all: Annotated[
        bool, Meta(description="Plague spreads to every adjacent town, not to one.")
    ] = False
    plague_degrades_first: Annotated[
        bool, Meta(description="An infected town drops a level before the plague roll.")
    ] = False
    npc_can_win_on_time: Annotated[
        bool,
        Meta(title="Non-players can win on time", description="They too are compared after the last Turn."),
    ] = False
