"""The switches, and the numbers that a host can change."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import CAUSES, Data, Module, Public
from moothall.games.thrones.common.causes import add_causes


class Dragons(Data):
    # Who controlled King's Landing when the board last came to rest, if that is a player.
    ruler: Public[str | None] = None
    # Whose bid the ruler's is added to, in the auction being held.
    favourite: Public[str | None] = None
    # The players that fight this combat with vassal cards.
    cardless: Public[list[str]] = []


class Options(Data, rename="kebab"):
    vassal_setup: Annotated[bool, Meta(title="Every house starts with a vassal's larger army")] = True
    lannister_capital: Annotated[bool, Meta(title="Lannister starts in King's Landing")] = True
    weak_sea_support: Annotated[bool, Meta(title="Ships give less support on land")] = True
    garrisons_return: Annotated[bool, Meta(title="Home garrisons return")] = True
    capital_throne: Annotated[bool, Meta(title="King's Landing carries the Iron Throne")] = True
    deadly_skulls: Annotated[
        bool, Meta(title="Skulls kill house cards", description="Only with Tides of Battle.")
    ] = True
    sea_trade: Annotated[
        bool,
        Meta(
            title="The Iron Bank order trades for power",
            description="Only without Targaryen. It takes the place of loans.",
        ),
    ] = True
    capital_guard: Annotated[int, Meta(ge=1, le=12, title="Strength of the King's Landing token")] = 5
    support_penalty: Annotated[int, Meta(ge=1, le=6, title="Support lost from each sea")] = 1
    trade_power: Annotated[int, Meta(ge=1, le=6, title="Power for each trading ship")] = 1
    vassal_cards: Annotated[int, Meta(ge=1, le=3, title="Vassal cards drawn by a house with no cards")] = 2


module = Module(
    "dragon-house-rules",
    "Dragon house rules",
    "Larger armies, a King's Landing that carries the throne, weaker naval support and mortal house cards.",
    state=Dragons,
    options=Options,
    requires=["vassals", "sea-orders"],
    scenarios=["mother-of-dragons", "mother-of-dragons-essos"],
    conflicts={
        "darcy": "it does not use Mother of Dragons",
        **dict.fromkeys(("roberts-rebellion-roles", "court-characters"), "each sets the starting position"),
    },
    theme="Houses and armies",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
module.register(CAUSES, {"sea-trade": "dragon-house-rules.20"})
add_causes(module, {"deadly-skull": ("a skull", "dragon-house-rules.16")})
