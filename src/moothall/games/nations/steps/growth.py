"""What a Nation does at home: attrition, Crusades, Placement, Building and Research."""

from moothall.engine import Event, Words
from moothall.games.nations import strength
from moothall.games.nations.base import base
from moothall.games.nations.founding.deployment import spread
from moothall.games.nations.orders.legality import DISMANTLE, changes
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import ACADEMY, IMPROVEMENTS


@base.event("{nation} is over its Limit of {limit}, and loses an Army in {province}.", rule="N.army.8")
class Deserted(Event, frozen=True):
    nation: str
    province: str
    limit: int


@base.event("{nation} calls the faithful of {deity} to a Crusade against {target}.", "N.crusade.3", "major")
class CrusadeCalled(Event, frozen=True):
    nation: str
    deity: str
    target: str


@base.event(rule="N.army.4")
class Placed(Event, frozen=True):
    nation: str
    provinces: tuple[str, ...]

    def sentence(self, words: Words) -> str:
        return self.say(words, "{nation} places {armies:raw}.", armies=spread(self.provinces, words))


@base.event(rule="N.build.2")
class Built(Event, frozen=True):
    nation: str
    what: str
    province: str
    moved: bool = False

    def sentence(self, words: Words) -> str:
        if self.what in DISMANTLE:
            return self.say(words, "{nation} dismantles the {kind} in {province}.", kind=DISMANTLE[self.what])
        if self.moved:
            return self.say(words, "{nation} moves its {what} to {province}.")
        if IMPROVEMENTS[self.what].replaces:
            return self.say(words, "{nation} raises its town in {province} to a {what}.")
        return self.say(words, "{nation} builds a" + "n" * (self.what == ACADEMY) + " {what} in {province}.")


@base.event("{nation} gains {points} RP: {project} stands at {progress} of {cost}.", "N.research.4", "minor")
class Researched(Event, frozen=True):
    nation: str
    points: int
    project: str
    progress: int
    cost: int


@base.event("{nation} has no project, and banks {points} RP: {bank} in all.", "N.research.4", "minor")
class Banked(Event, frozen=True):
    nation: str
    points: int
    bank: int


@base.event("{nation} learns {technology}.", rule="N.research.4", weight="major")
class Learned(Event, frozen=True):
    nation: str
    technology: str


@base.step("Upkeep")
def attrition(game: Nations) -> None:
    provinces = game.state.provinces
    for nation in game.living:
        if game.armies_of(nation) > (limit := strength.limit(game, nation)):
            key = max(game.lands_of(nation), key=lambda key: provinces[key].armies)
            provinces[key].armies -= 1
            game.announce(Deserted(nation, key, limit))


@base.step("Crusades", gist="A Nation that knows Holy War may call one.")
def call_crusades(game: Nations) -> None:
    for nation, orders in game.state.orders.items():
        if orders.crusade:
            its = game.state.nations[nation]
            its.crusade = orders.crusade
            game.announce(CrusadeCalled(nation, its.deity, orders.crusade))


@base.step("Placement", gist="New Armies muster at your sites, while you are under your Limit.")
def placement(game: Nations) -> None:
    for nation, orders in game.state.orders.items():
        for key in orders.place:
            game.state.provinces[key].armies += 1
        if orders.place:
            game.announce(Placed(nation, tuple(orders.place)))


@base.step("Building", gist="Builds take effect in the order listed, and cannot be saved.")
def building(game: Nations) -> None:
    provinces = game.state.provinces
    for nation, orders in game.state.orders.items():
        for build in orders.build:
            standing = {key: its.improvements for key, its in provinces.items() if its.owner == nation}
            changed = changes(standing, build.what, build.province)
            for key, improvements in changed.items():
                provinces[key].improvements = improvements
            game.announce(Built(nation, build.what, build.province, moved=len(changed) > 1))


@base.step("Research", gist="The Turn’s RP go to your project.")
def research(game: Nations) -> None:
    for nation in game.living:
        its, points = game.state.nations[nation], strength.research_points(game, nation)
        its.bank += points
        its.project = project = game.state.orders[nation].research or its.project
        if not project:
            if points and game.lore.open_to(*its.technologies):
                game.announce(Banked(nation, points, its.bank))
            continue
        progress, cost = its.progress.pop(project, 0) + its.bank, game.lore[project].cost
        its.bank = max(0, progress - cost)
        if progress < cost:
            its.progress[project] = progress
            game.announce(Researched(nation, points, project, progress, cost))
        else:
            its.technologies.append(project)
            its.project = None
            game.announce(Learned(nation, project))
    game.state.orders = {}
