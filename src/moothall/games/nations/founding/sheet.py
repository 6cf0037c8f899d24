"""The nation sheet, with its budget of trait points."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET, structs

from moothall.atlas.colours import OWN_COLOUR, checked_colour, free_colours
from moothall.engine import NAMES, Data, Refusal, Words
from moothall.engine.forms import (
    Choice,
    Depends,
    Filled,
    Form,
    Group,
    Guided,
    Json,
    OneOf,
    SomeOf,
    Text,
    read,
    shown,
)
from moothall.engine.scene import Piece, Scene
from moothall.engine.words import is_among
from moothall.games.nations.effects import PROVINCES
from moothall.games.nations.founding.claims import Claims
from moothall.games.nations.lore import DEITY, GOVERNMENT, MOST_FLAWS, POINTS, SIZE, TRAIT
from moothall.games.nations.play import Nations

LONGEST_NAME, LONGEST_HISTORY = 60, 2000
BY_LOT = "By lot"


class Sheet(Data):
    """What is left out is chosen as a non-player nation would. `provinces` are those beside the Capital."""

    government: str | None = None
    size: str | None = None
    deity: str | None = None
    traits: list[str] = []
    technologies: list[str] = []
    capital: str | None = None
    provinces: list[str] = []
    colour: str | None = None
    own_colour: str = ""
    name: str = ""
    history: str = ""


class SheetForm(Guided[Sheet]):
    def __init__(self, game: Nations, banner: str) -> None:
        self.game = game
        self.banner = banner
        self.lore = lore = game.lore
        self.claims = Claims(game, banner)
        self.colours = [nation.colour for nation in game.state.nations.values()]
        self.people = Group(
            {
                GOVERNMENT: OneOf([None, *lore.of[GOVERNMENT]], "lore", "Government", BY_LOT),
                SIZE: OneOf(lore.sizes, "lore", "Size"),
                DEITY: OneOf([None, *lore.of[DEITY]], "lore", "Deity", BY_LOT),
            }
        )
        self.style = Group(
            {
                "colour": OneOf([None, *free_colours(self.colours), OWN_COLOUR], "colour", "Colour", "Any"),
                "own_colour": Depends("colour", {OWN_COLOUR: Text(7, "Your colour, as #RRGGBB")}),
                "name": Text(LONGEST_NAME, "Name"),
                "history": Text(LONGEST_HISTORY, "History, if you wish"),
            }
        )

    def blank(self) -> Json:
        return {}

    def only(self) -> Json:
        return UNSET

    def default(self) -> Json:
        return self.complete({SIZE: self.lore.npc_size, "traits": list(self.lore.npc_traits)})

    def gifts(self, sheet: Sheet) -> list[str]:
        return [key for key in (sheet.government, sheet.size, sheet.deity, *sheet.traits) if key]

    def size_of(self, sheet: Sheet) -> int:
        return self.claims.largest(self.lore.powers(*self.gifts(sheet)).total(PROVINCES))

    def choices(self, draft: Json) -> Iterator[Choice]:
        if choice := next(self.people.choices(draft), None):
            yield choice
            return
        lore, claims, sheet = self.lore, self.claims, Sheet(**draft)
        traits, known = sheet.traits, sheet.technologies
        in_debt = lore.points_left(draft[SIZE], traits) < 0
        if further := [key for key in lore.further(draft[SIZE], traits) if not in_debt or key in lore.flaws]:
            label = "Take a flaw to pay for that" if in_debt else "Traits"
            yield Choice(("traits", len(traits)), further, "lore", label, in_debt, folds=True)
        if len(known) < lore.basics_due(*self.gifts(sheet)):
            basics = [key for key in lore.basics if key not in known]
            yield Choice(("technologies", len(known)), basics, "lore", "Basic technology", False, folds=True)
        size = self.size_of(sheet)
        if "capital" not in draft:
            capitals = [None, *claims.capitals_for(size)]
            yield Choice(("capital",), capitals, "area", "Capital", decline="Far from the others", folds=True)
            return
        if sheet.capital and len(sheet.provinces) < size - 1:
            free = claims.beside([sheet.capital, *sheet.provinces])
            if free:
                yield Choice(("provinces", len(sheet.provinces)), free, "area", "Add a Province", folds=True)
                return
        yield from self.style.choices(draft)

    def check(self, answer: Json) -> Sheet:
        sheet, lore = read(answer, Sheet), self.lore
        if sheet.size is None:
            sheet.size, sheet.traits = lore.npc_size, sheet.traits or list(lore.npc_traits)
        chosen = [(GOVERNMENT, sheet.government), (SIZE, sheet.size), (DEITY, sheet.deity)]
        for kind, key in (*chosen, *((TRAIT, trait) for trait in sheet.traits)):
            if key is not None and key not in lore.of[kind]:
                reason = "{key} is not a {kind:raw}. Choose {known:or}."
                raise Refusal(reason, "N.setup.2", key=shown(key), kind=kind, known=lore.of[kind])
        self._check_budget(sheet.size, sheet.traits)
        self._check_technologies(sheet)
        sheet.provinces = [key for key in sheet.provinces if key != sheet.capital]
        self._check_land(sheet)
        if len(sheet.history) > LONGEST_HISTORY:
            raise Refusal("A history is at most {most} characters.", "N.setup.3", most=LONGEST_HISTORY)
        given = sheet.own_colour if sheet.colour in (OWN_COLOUR, None) else sheet.colour
        colour = checked_colour(given or "", self.colours, "N.setup.4")
        return structs.replace(sheet, colour=colour, name=self._name(sheet.name))

    def _check_budget(self, size: str, traits: list[str]) -> None:
        if clash := self.lore.clash(traits):
            one, other = clash
            reason = "{one} can be taken only once." if one == other else "{one} is the opposite of {other}."
            raise Refusal(reason, "N.trait.1", one=one, other=other)
        if not self.lore.compatible(traits):
            raise Refusal("A Nation takes at most {most} flaws.", "N.trait.1", most=MOST_FLAWS)
        if (left := self.lore.points_left(size, traits)) < 0:
            reason = "The sheet spends {spent} trait points, and you have {points}."
            raise Refusal(reason, "N.setup.5", spent=POINTS - left, points=POINTS)

    def _check_technologies(self, sheet: Sheet) -> None:
        known, basics = sheet.technologies, self.lore.basics
        if not set(known) <= set(basics):
            raise Refusal("A Nation starts with {basics:or}.", "N.research.7", basics=basics)
        if len(set(known)) < len(known):
            raise Refusal("Your basic technologies must differ.", "N.trait.6")
        if len(known) > (due := self.lore.basics_due(*self.gifts(sheet))):
            raise Refusal(
                "Of the basic technologies, this Nation starts with {due}.", "N.research.7", due=due
            )

    def _check_land(self, sheet: Sheet) -> None:
        claims, size = self.claims, self.size_of(sheet)
        if sheet.capital is None:
            if sheet.provinces:
                raise Refusal("Name the Capital as well as the other Provinces.", "N.setup.2")
            return
        group = [sheet.capital, *sheet.provinces]
        for key in group:
            if key not in claims.free or group.count(key) > 1:
                problem = "is already taken" if key in claims.land.terrain else "is not on the map"
                raise Refusal("{key} {problem:raw}.", "N.setup.8", key=shown(key), problem=problem)
        if sheet.capital not in claims.capitals:
            raise Refusal("{key} is adjacent to another Capital.", "N.setup.7", key=sheet.capital)
        if claims.reach[sheet.capital] < size:
            raise Refusal(
                "There is no room for {size} Provinces at {key}.", "N.setup.8", size=size, key=group[0]
            )
        if len(group) > size:
            raise Refusal("Your Provinces, Capital included, number at most {size}.", "N.setup.8", size=size)
        if len(claims.land.steps_from(group[:1], group)) < len(group):
            raise Refusal("Your Provinces must be connected to your Capital.", "N.setup.8")

    def _name(self, given: str) -> str:
        name = " ".join(given.split())
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise Refusal("A name is 1 to {most} printable characters.", "N.setup.3", most=LONGEST_NAME)
        if is_among(name, self.game.state.nations):
            raise Refusal("There is already a Nation called {name:raw}.", "N.setup.3", name=name)
        if name in self.game.rules[NAMES]:
            raise Refusal('"{name:raw}" means something else in this game.', "N.setup.3", name=name)
        return name

    def shape(self) -> Form[Any]:
        lore, claims = self.lore, self.claims
        return Group(
            {
                **self.people.fields,
                "traits": SomeOf(lore.of[TRAIT], 0, len(lore.of[TRAIT]), "lore", "Traits"),
                "technologies": SomeOf(lore.basics, 0, len(lore.basics), "lore", "Technologies"),
                "capital": OneOf([None, *claims.capitals], "area", "Capital", "Far from the others"),
                "provinces": SomeOf(claims.free, 0, len(claims.free), "area", "Provinces"),
                **self.style.fields,
            }
        )

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        parts = [part for part in self.shape().filled(draft, words) if not part.text.endswith(": ")]
        if draft.get("own_colour"):
            parts = [part for part in parts if part.path != ("colour",)]
        for part in parts:
            field, *place = part.path
            if field == "traits":
                entry = self.lore[draft[field][place[0]]]
                part.text = f"{entry.name} ({entry.cost}): {entry.text}".replace("(-", "(−")
            elif field == "technologies":
                part.text = f"Knows {part.text}"
            elif field == "provinces":
                part.text = f"Holds {part.text}"
            elif field in ("own_colour", "history"):
                part.text = f"{field.removeprefix('own_').title()}: {draft[field]}"
        return parts

    def gist(self, draft: Json, words: Words) -> str:
        left = POINTS - sum(self.lore[key].cost for key in (draft.get(SIZE), *draft.get("traits", ())) if key)
        return (
            f"{left} of {POINTS} trait points left"
            if left >= 0
            else f"{-left} over your {POINTS} trait points"
        )

    def draw(self, draft: Json, scene: Scene) -> None:
        for key in filter(None, (draft.get("capital"), *draft.get("provinces", ()))):
            art, label = (
                ("capital", "Your Capital") if key == draft["capital"] else ("shield", "Your Province")
            )
            scene.pieces.append(Piece(key, art, label, self.banner, "order", subjects=("drafted",)))
