"""Which houses have their bonus, and the numbers that a host can change."""

from pathlib import Path
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from moothall.engine import SCENE, Data, Frozen, Module, Public
from moothall.engine.scene import Cards, Face, Scene
from moothall.games.thrones.play import Thrones

Gifted = Literal["stark", "greyjoy", "lannister", "baratheon", "tyrell", "martell", "arryn", "targaryen"]


class Pledge(Frozen, frozen=True):
    """Power that Lannister has set aside, to pay for `house` if it breaks its pact with `partner`."""

    house: str
    partner: str
    power: int


class Favours(Data):
    pledges: Public[list[Pledge]] = []
    # The former partners whom Tyrell may yet invite to a tourney.
    guests: Public[list[str]] = []
    marriages: Public[int] = 0
    # The house whose support Targaryen has bought in this combat.
    hired: Public[str | None] = None


class Options(Data, rename="kebab"):
    houses: Annotated[list[Gifted], Meta(title="Houses that get their bonus")] = field(
        default_factory=lambda: list(get_args(Gifted))
    )
    stark_bonus: Annotated[int, Meta(ge=0, le=20, title="More power for Stark's only committed pact")] = 1
    rebel_power: Annotated[int, Meta(ge=0, le=20, title="Power for Baratheon's war on the throne")] = 3
    lannister_penalty: Annotated[int, Meta(ge=0, le=20, title="Lannister's price for a pact")] = 2
    lannister_committed_penalty: Annotated[int, Meta(ge=0, le=20, title="The same, for a committed pact")] = 4
    marriages: Annotated[int, Meta(ge=0, le=10, title="Marriages that Arryn may force")] = 1
    support_price: Annotated[int, Meta(ge=0, le=20, title="What Targaryen pays for support")] = 1


module = Module(
    "house-diplomacy",
    "House diplomacy",
    "Each house bends the rules of pacts: Greyjoy raids its friends, Arryn forces a marriage, and so on.",
    state=Favours,
    options=Options,
    requires=["pacts"],
    theme="Diplomacy",
    rulebook=Path(__file__).with_name("rulebook.md"),
)

# Each is filled in from the options.
BONUSES = {
    "stark": ("Honour", "Its only committed pact pays both partners {o.stark_bonus} more."),
    "greyjoy": ("The old way", "Its raids break no pact."),
    "lannister": (
        "Debts paid",
        "It breaks a pact for {o.lannister_penalty} power, or {o.lannister_committed_penalty} if committed, "
        "and may pledge as much to pay for another's betrayal.",
    ),
    "baratheon": (
        "Rebellion",
        "At war with the Iron Throne, it shares {o.rebel_power} power with its partners.",
    ),
    "tyrell": ("Tourneys", "When a pact of its own ends, both may discard a house card."),
    "martell": ("Vengeance", "It pays nothing to betray a house that has betrayed another."),
    "arryn": ("Marriage", "It may force an unbreakable committed pact on a neutral player."),
    "targaryen": (
        "Tribute",
        "In its combats it may pay a third player {o.support_price} power for its support.",
    ),
}


def has_bonus(game: Thrones, house: str) -> bool:
    return house in game.options(Options).houses and house in game.players


@module.on(SCENE)
def bonuses(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    numbers, name = game.options(Options), game.rules.words.name
    wed = module.state(game).marriages >= numbers.marriages
    cards = [
        Face(
            f"bonus:{house}",
            f"{name(house)}: {title}",
            text.format(o=numbers),
            owner=house,
            spent=house == "arryn" and wed,
        )
        for house, (title, text) in BONUSES.items()
        if has_bonus(game, house)
    ]
    if own := [card for card in cards if card.owner in seats]:
        scene.panels.append(Cards(own, id="own-diplomacy", title="Your way with pacts"))
    scene.panels.append(Cards(cards, id="house-diplomacy", title="House diplomacy", place="reference"))
