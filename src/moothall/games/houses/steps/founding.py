"""Set-up: each player in turn fills in a house sheet."""

import re
from collections.abc import Iterator
from typing import Any

from moothall.atlas.colours import OWN_COLOUR, checked_colour, free_colours
from moothall.atlas.heraldry import BANNERS
from moothall.engine import SEATS, Data, Event, Refusal, Words
from moothall.engine.forms import Choice, Depends, Filled, Form, Group, Guided, Json, OneOf, Text, read, shown
from moothall.engine.scene import Faction
from moothall.engine.words import is_among, unlike
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.state import House
from moothall.games.houses.tables import TRAITS
from moothall.games.houses.titles import bestow

STYLE = "House of "
LONGEST_NAME = 40
BY_LOT = "By lot"
_STYLED = re.compile(r"(?i)^house of( |$)")


class Sheet(Data):
    """What is left out is drawn by lot. `colour` is any #RRGGBB, or points to `own_colour` for one."""

    territory: str | None = None
    trait: str | None = None
    colour: str | None = None
    own_colour: str = ""
    name: str = ""


class SheetForm(Guided[Sheet]):
    def __init__(self, game: Houses) -> None:
        self.realm = game.realm
        self.names = list(game.state.houses)
        self.colours = [house.colour for house in game.state.houses.values()]
        self.free = [land for land in game.realm.territories if land not in game.state.holders]
        colours = [None, *free_colours(self.colours), OWN_COLOUR]
        self.outline = Group(
            {
                "territory": OneOf([None, *self.free], "area", "Territory", BY_LOT),
                "trait": OneOf([None, *TRAITS], "trait", "Trait", BY_LOT),
                "colour": OneOf(colours, "colour", "Colour", BY_LOT),
                "own_colour": Depends("colour", {OWN_COLOUR: Text(7, "Your colour, as #RRGGBB")}),
                "name": Text(LONGEST_NAME, "House of…"),
            }
        )

    def shape(self) -> Form[Any]:
        return self.outline

    def blank(self) -> Json:
        return {}

    def choices(self, draft: Json) -> Iterator[Choice]:
        return self.outline.choices(draft)

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        parts = {part.path: part for part in self.outline.filled(draft, words)}
        if own := parts.pop(("own_colour",), None):
            parts["colour",] = Filled(own.path, f"Colour: {draft['own_colour']}")
        if name := draft.get("name"):
            parts["name",] = Filled(("name",), f"Name: {STYLE}{_STYLED.sub('', name)}")
        return list(parts.values())

    def check(self, answer: Json) -> Sheet:
        sheet = read(answer, Sheet)
        if sheet.territory is not None and sheet.territory not in self.free:
            problem = "is already taken" if sheet.territory in self.realm.territories else "is not on the map"
            raise Refusal("{land} {problem:raw}.", "H.setup.4", land=shown(sheet.territory), problem=problem)
        if sheet.trait is not None and sheet.trait not in TRAITS:
            raise Refusal("The Trait must be {traits:or}.", "H.setup.2", traits=list(TRAITS))
        given = sheet.own_colour if sheet.colour in (OWN_COLOUR, None) else sheet.colour
        colour = checked_colour(given or "", self.colours, "H.setup.5")
        return Sheet(sheet.territory, sheet.trait, colour, name=self._name(sheet.name))

    def _name(self, given: str) -> str:
        if not (tidy := " ".join(given.split())):
            return ""
        own = _STYLED.sub("", tidy)
        if not 1 <= len(own) <= LONGEST_NAME or not own.isprintable():
            raise Refusal(
                'A name is "House of" and 1 to {most} printable characters.', "H.setup.3", most=LONGEST_NAME
            )
        if is_among(STYLE + own, self.names):
            raise Refusal("There is already a {name:raw}.", "H.setup.3", name=STYLE + own)
        return STYLE + own


@base.changes(SEATS, "base")
def banners(game: Houses, _: list[Faction]) -> list[Faction]:
    return list(BANNERS.values())[: game.rules.setup.players]


@base.event("The lot seats the players in this order: {seats}.", rule="H.setup.1")
class Seated(Event, frozen=True):
    seats: tuple[str, ...]


@base.event("{seat} founds the {trait} {house} in {territory}.", rule="H.setup.2", weight="major")
class Founded(Event, frozen=True):
    seat: str
    house: str
    territory: str
    trait: str


@base.question(
    "Found your House: choose its Territory, Trait, colour and name.", "H.setup.2", "founding a House"
)
def house_sheet(game: Houses, seat: str) -> SheetForm:
    return SheetForm(game)


@base.step("Set-up")
async def found_house(game: Houses, seat: str) -> None:
    state, form = game.state, SheetForm(game)
    sheet = await house_sheet(game, seat)
    land = sheet.territory or game.by_lot(form.free, "territory", seat)
    trait = sheet.trait or game.by_lot(list(TRAITS), "trait", seat)
    colour = sheet.colour or game.by_lot(free_colours(form.colours), "colour", seat)
    name = sheet.name or unlike(STYLE + game.realm.territories[land].name, form.names)
    state.houses[name] = House(seat, colour, trait)
    state.holders[land] = name
    game.announce(Founded(seat, name, land, trait))
    for title in game.realm.titles.values():
        if title.kind != "landgrave" and land in title.lands:
            bestow(game, title.id, name)


@base.step("Set-up")
def seat_players(game: Houses) -> None:
    seats = game.dice.shuffled(game.rules.seat_ids, "seating")
    game.announce(Seated(tuple(seats)))
    game.next(*map(found_house, seats))
