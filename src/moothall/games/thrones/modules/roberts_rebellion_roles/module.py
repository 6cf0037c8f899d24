"""The state, the options and the set-up."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, structs

from moothall.engine import Data, Dealt, Module, Preset, Public, RuleSet, Secret
from moothall.engine.corrections import correctable, uncorrectable
from moothall.games.thrones.common.cards.decks import FEMALE
from moothall.games.thrones.hands import HOUSE_CARDS, HouseCard, add_house_cards, read_house_cards
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.setup import FACTS, SETUPS, Fact

HERE = Path(__file__).parent
CARDS = HERE / "house-cards.csv"
NAME = "roberts-rebellion-roles"
KING = "targaryen"
DYNASTY, LOYALIST, REBEL, WAVERER = "dynasty", "loyalist", "rebel", "waverer"
# Stands for a last round and a winning score that are never reached.
NEVER = 999

Power = Annotated[int, Meta(ge=0, le=20)]


class Options(Data, rename="kebab"):
    points: Annotated[Literal[5, 7], Meta(title="Victory points at the start")] = 5
    last_round: Annotated[
        Annotated[int, Meta(ge=1, le=99)] | None,
        Meta(title="Last round", description="The rebellion fails after it. Leave it empty for no limit."),
    ] = 20
    barristan_price: Annotated[Power, Meta(title="Barristan Selmy: power to keep a point")] = 4
    olenna_price: Annotated[Power, Meta(title="Olenna: power to take a point from her")] = 2
    rhaegar_power: Annotated[Power, Meta(title="Rhaegar: power taken on a win")] = 2
    varys_power: Annotated[Power, Meta(title="Varys: power taken")] = 3
    tarly_power: Annotated[Power, Meta(title="Randyll Tarly: power gained on a win")] = 2
    elia_power: Annotated[Power, Meta(title="Elia: power gained on a loss")] = 3
    eddard_strength: Annotated[int, Meta(ge=1, le=7, title="Eddard: most strength added")] = 4


class Rebellion(Data):
    roles: Dealt[dict[str, Secret[str]]] = {}
    # The roles that were dealt, in no order.
    cast: Public[list[str]] = []
    points: Public[dict[str, int]] = {}
    # The points that each house has cost each other, which is all the evidence that a table has.
    blows: Public[dict[str, dict[str, int]]] = {}
    # The Westeros card that cannot be picked next, and who picks.
    resting: Public[str | None] = None
    picker: Public[str] = KING
    eddard_spent: Public[bool] = False


module = Module(
    NAME,
    "Robert's Rebellion",
    "Secret Rebels wear down the king's victory points, before he and his Loyalists wear down theirs.",
    state=Rebellion,
    options=Options,
    conflicts={
        **dict.fromkeys(
            ("alliances", "court-characters", "crows-round", "darcy"),
            "each decides the winner in its own way",
        ),
        **dict.fromkeys(("night-king", "short-game"), "the rebellion has no track of ten rounds"),
        **dict.fromkeys(("iron-bank", "new-ports"), "the rebellion has no Iron Bank"),
        "dragon-house-rules": "each sets the starting position",
        "sellswords": "sellswords need Westeros decks I to III",
        "vassals": "every house needs a player to hold its role",
    },
    scenarios=("base-game", "roberts-rebellion"),
    players=(6, 7, 8),
    theme="Rounds and victory",
    presets=[
        Preset(
            "secret-loyalties",
            "Secret loyalties",
            "Robert's Rebellion for six: one king, and five who may be for him or against him.",
            (NAME,),
        )
    ],
    rulebook=HERE / "rulebook.md",
)
module.register(SETUPS, {"base-game": HERE / "setups.csv"}, replace=True)
add_house_cards(module, CARDS)
module.register(FEMALE, dict.fromkeys(("cersei-rr", "elia-rr", "lyanna-rr", "olenna-rr"), True))
uncorrectable(module, "cast", "blows", "resting")
correctable(module, "points", "Victory points", keys="house")
correctable(module, "picker", "Who picks the next Westeros card", values="house")
correctable(module, "eddard_spent", "Eddard's text has been used")


def rule(number: int) -> str:
    return f"{NAME}.{number}"


def with_numbers(table: Path, options: type[Data], rules: RuleSet) -> dict[str, HouseCard]:
    """The cards whose text names an option in braces."""
    numbers = structs.asdict(rules.options[options])
    named = ((name, card) for name, card in read_house_cards(table).items() if "{" in card.text)
    return {name: structs.replace(card, text=card.text.format(**numbers)) for name, card in named}


module.register(HOUSE_CARDS, partial(with_numbers, CARDS, Options), replace=True)


@module.changes(FACTS)
def limits(game: Thrones, table: list[Fact]) -> list[Fact]:
    settings = {"last-round": game.options(Options).last_round or NEVER, "score-to-win": NEVER}
    return table + [Fact("setting", item=item, value=str(value)) for item, value in settings.items()]
