"""From an empty table to Turn 0: the map, the seats, each Nation in turn, and the Populous draw."""

from moothall.atlas.colours import free_colours
from moothall.atlas.heraldry import BANNERS
from moothall.engine import Event, Words
from moothall.engine.words import unlike
from moothall.games.nations.base import base
from moothall.games.nations.effects import STARTS_WITH
from moothall.games.nations.founding.claims import is_generated, npc_banners
from moothall.games.nations.founding.sheet import Sheet, SheetForm
from moothall.games.nations.land import PROVINCE_COUNT
from moothall.games.nations.lore import DEITY, GOVERNMENT
from moothall.games.nations.map.generator import generate
from moothall.games.nations.options import MOST_SEEDS
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Nation, Province
from moothall.games.nations.tables import with_built

POPULOUS_COUNT = 8
_PEOPLES = (
    "Ardesh",
    "Corvane",
    "Ilmar",
    "Sethra",
    "Tolvik",
    "Lunmark",
    "Brenna",
    "Ondry",
    "Kethe",
    "Hessary",
)
PEOPLE = dict(zip(BANNERS, _PEOPLES, strict=True))


@base.event("The map is that of World {seed}.", rule="N.map.13")
class MapMade(Event, frozen=True):
    seed: int


@base.event(
    "No Province is left for a Capital, so the picking starts again on a new map.", "N.setup.8", "major"
)
class Crowded(Event, frozen=True):
    pass


@base.event("The lot seats the players in this order: {seats}.", rule="N.setup.1")
class SeatsDrawn(Event, frozen=True):
    seats: tuple[str, ...]


@base.event(rule="N.setup.2", weight="major")
class Founded(Event, frozen=True):
    """A non-player nation has no `seat`."""

    seat: str | None
    nation: str
    traits: tuple[str, ...]
    technologies: tuple[str, ...]
    capital: str
    provinces: tuple[str, ...]

    def sentence(self, words: Words) -> str:
        who = "{seat} founds {nation}" if self.seat else "The non-player nation {nation} arises"
        more = ", with {provinces}" * bool(self.provinces)
        return self.say(words, who + " at {capital}" + more + ": {traits}, knowing {technologies}.")


@base.event("These are Populous: {provinces}.", rule="N.map.15")
class Peopled(Event, frozen=True):
    provinces: tuple[str, ...]


@base.question("Found your Nation: its people, its land and its name.", "N.setup.2", "founding a Nation")
def nation_sheet(game: Nations, seat: str) -> SheetForm:
    return SheetForm(game, seat)


def make_map(game: Nations, seed: int = 0) -> None:
    if is_generated(game):
        game.state.layout = generate(seed or game.dice.roll(MOST_SEEDS, "map"))
        game.announce(MapMade(game.state.layout.seed))
    game.state.nations = {}
    game.state.provinces = {key: Province() for key in game.land.terrain}


@base.step("Set-up")
def lay_table(game: Nations) -> None:
    make_map(game, game.table.map_seed)
    seats = game.dice.shuffled(game.rules.seat_ids, "seating")
    game.announce(SeatsDrawn(tuple(seats)))
    game.next(*map(found_nation, (*seats, *npc_banners(game))))


@base.step("Set-up")
async def found_nation(game: Nations, banner: str) -> None:
    form = SheetForm(game, banner)
    if not form.claims.capitals:
        game.announce(Crowded())
        game.next(
            *(found_nation(nation.banner) for nation in game.state.nations.values()), found_nation(banner)
        )
        make_map(game)
    elif banner in game.rules.seat_ids:
        found(game, form, await nation_sheet(game, banner))
    else:
        found(game, form, form.check({}))


def found(game: Nations, form: SheetForm, sheet: Sheet) -> str:
    """Completes the sheet as a non-player nation would, and puts its Nation on the map."""
    state, lore, banner = game.state, game.lore, form.banner
    sheet.government = government = sheet.government or game.by_lot(lore.of[GOVERNMENT], GOVERNMENT, banner)
    sheet.deity = deity = sheet.deity or game.by_lot(lore.of[DEITY], DEITY, banner)
    gifts, known, size = form.gifts(sheet), list(sheet.technologies), form.size_of(sheet)
    while len(known) < lore.basics_due(*gifts):
        known.append(game.by_lot([key for key in lore.basics if key not in known], "technology", banner))
    capital = sheet.capital or form.claims.remotest(size)
    group = form.claims.filled_out([capital, *sheet.provinces], size)
    name = sheet.name or unlike(f"{lore[government].name} of {PEOPLE[banner]}", list(state.nations))
    colour, npc = sheet.colour or free_colours(form.colours)[0], banner not in game.rules.seat_ids
    traits = [key for key in lore.entries if key in sheet.traits]
    state.nations[name] = Nation(
        banner,
        colour,
        government,
        sheet.size or "",
        deity,
        traits,
        known,
        capital,
        sheet.history.strip(),
        npc,
    )
    for key in group:
        state.provinces[key].owner = name
    home = state.provinces[capital]
    for kind, effect in STARTS_WITH.items():
        if effect in game.powers(name):
            home.improvements = with_built(home.improvements, kind)
    game.announce(
        Founded(None if npc else banner, name, tuple(gifts), tuple(known), capital, tuple(group[1:]))
    )
    return name


@base.step("Set-up")
def draw_populous(game: Nations) -> None:
    provinces = game.state.provinces
    count = max(1, round(POPULOUS_COUNT * len(provinces) / PROVINCE_COUNT))
    drawn = game.land.in_order(game.dice.shuffled(list(provinces), "populous")[:count])
    for key in drawn:
        provinces[key].populous = True
    game.announce(Peopled(tuple(drawn)))
