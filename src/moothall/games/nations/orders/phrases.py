"""Orders, deployments and nation sheets as people write them on a forum."""

import re
from collections import Counter
from collections.abc import Iterator

from moothall.atlas.colours import OWN_COLOUR, PALETTE
from moothall.engine.forms import Json
from moothall.engine.words import joined
from moothall.games.nations.base import base
from moothall.games.nations.founding.deployment import DeploymentForm
from moothall.games.nations.founding.sheet import SheetForm
from moothall.games.nations.lore import DEITY, GOVERNMENT, SIZE, TECHNOLOGY, TRAIT
from moothall.games.nations.orders.form import OrdersForm
from moothall.games.nations.orders.wording import work_at
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import CAMP, IMPROVEMENTS, SETTLEMENT, TOWNS, counted, town_in
from moothall.post.names import Misread, quoted
from moothall.post.phrases import Phrasebook, Said
from moothall.post.text import folded

MOST_AT_ONCE = 200
_ARMIES = "[new] [army|armies|troops|unit|units]"
_FORCE = f"[{{#armies}}] [a|an|all] [my|our|the] {_ARMIES}"
_IN = "in|at|on|into|to"
_A = "[a|an|the|my|our] [new]"
_GO = "move|march|send"
_ATTACK = "attack|invade|conquer|take|claim"

orders = Phrasebook(base, OrdersForm, "Orders for a Turn are not being taken now.")
deployment = Phrasebook(base, DeploymentForm, "Armies are deployed only in Turn 0.")
sheet = Phrasebook(base, SheetForm, "A nation sheet is not asked of this player now.")


def _province(said: Said, slot: str = "province") -> str:
    """Any Province, so that the rules can say why it will not do."""
    scope = said.form.scope
    names = {"capital": scope.its.capital}
    for key, province in scope.owned.items():
        if CAMP in province.improvements:
            names |= {"camp": key, "rally camp": key}
    names |= {f"{whose} {name}": key for name, key in names.items() for whose in ("my", "our")}
    return str(said.one(slot, "area", said.game.state.provinces, names))


_PLACING = (
    "place [{#armies}] in {province}",
    f"place|deploy|recruit|raise|put {_FORCE} {_IN} {{province}}",
    f"{{#armies}} {_ARMIES} in|at {{province}}",
)


@orders.reads(*_PLACING)
@deployment.reads(*_PLACING)
def place(said: Said) -> None:
    key = _province(said)
    if not 1 <= (armies := said.number("armies") if "armies" in said else 1) <= MOST_AT_ONCE:
        raise Misread(f"{armies} Armies cannot be placed.")
    for _ in range(armies):
        said.add(key, "place")


@deployment.reads(
    "all in {province}", f"[place|deploy|put] all|everything [my|our] {_ARMIES} {_IN} {{province}}"
)
def deploy_all(said: Said) -> None:
    key = _province(said)
    for _ in range(said.form.room):
        said.add(key, "place")


@deployment.reads(
    "camp in {province}", f"[build|place|put|site|pitch] {_A} [rally] camp [{_IN}] {{province}}"
)
def pitch_camp(said: Said) -> None:
    said.put(_province(said), "camp")


@orders.reads("move the camp to {province}", f"move|relocate|place|put {_A} [rally] camp {_IN} {{province}}")
def move_camp(said: Said) -> None:
    said.add({"what": CAMP, "in": _province(said)}, "build")


@orders.reads(
    "move [{#armies}] from {origin} to {target}",
    f"{_GO} {_FORCE} [from|in] {{origin}} to|into|-> {{target}}",
    f"{_GO} {_FORCE} to|into {{target}} from {{origin}}",
    f"[{_GO}] [from] {{origin}} to|-> {{target}} with {_FORCE}",
    f"{{#armies}} {_ARMIES} [from] {{origin}} to|-> {{target}}",
    f"[{_GO}] [from] {{origin}} to|-> {{target}} {{#armies}} army|armies",
    "{origin} -> {target}",
)
def move(said: Said) -> None:
    """Without a number, every Army there goes."""
    armies, target = said.form.scope.armies, _province(said, "target")
    origin = _province(said, "origin") if "origin" in said else _sole_origin(said, target)
    count = said.number("armies") if "armies" in said else armies.get(origin, 1)
    said.add({"from": origin, "to": target, "armies": count}, "move")


@orders.reads(
    "attack {target} from {origin} [with {#armies}]",
    f"{_ATTACK} {{target}} from {{origin}} with {_FORCE}",
    f"{_ATTACK} {{target}} [with] {_FORCE} from {{origin}}",
    f"{_ATTACK} {{target}} [with {_FORCE}]",
    f"{{#armies}} {_ARMIES} from|in {{origin}} [will] attack|attacks|invade|invades {{target}}",
)
def attack(said: Said) -> None:
    move(said)


def _sole_origin(said: Said, target: str) -> str:
    land = said.game.land
    origins: list[str] = [key for key in land.borders[target] if key in said.form.scope.armies]
    if not origins:
        raise Misread(f"You have no Army beside {land.names[target]}.")
    if len(origins) > 1:
        raise Misread(f"Say where from: {joined([land.names[key] for key in origins], 'or')}.")
    return origins[0]


def _improvement(said: Said, town: str | None) -> str:
    what: str = said.one("improvement", "work", IMPROVEMENTS, {"camp": CAMP, "town": town or SETTLEMENT})
    return what


def _town(said: Said, key: str) -> str | None:
    return town_in(said.game.state.provinces[key].improvements)


@orders.reads(
    "build {improvement} in {province}",
    f"build|construct|found|erect {_A} {{improvement}} {_IN} {{province}}",
    f"build|construct|found|erect {_A} {{improvement}} {{#province}}",
    f"upgrade to {_A} {{improvement}} {_IN} {{province}}",
    f"upgrade [{_A} town|settlement|city {_IN}] {{province}} to|into {_A} {{improvement}}",
    f"{_A} {{improvement}} in|at {{province}}",
)
def build(said: Said) -> None:
    said.add({"what": _improvement(said, None), "in": _province(said)}, "build")


@orders.reads("upgrade {province}", f"upgrade {_A} town|settlement|city [{_IN}] {{province}}")
def upgrade(said: Said) -> None:
    key = _province(said)
    level = TOWNS.index(_town(said, key) or SETTLEMENT)
    said.add({"what": TOWNS[min(level + 1, len(TOWNS) - 1)], "in": key}, "build")


@orders.reads(
    "dismantle {improvement} in {province}",
    f"dismantle|demolish|destroy|remove {_A} {{improvement}} {_IN}|from {{province}}",
)
def dismantle(said: Said) -> None:
    key = _province(said)
    said.add({"what": f"dismantle-{_improvement(said, _town(said, key))}", "in": key}, "build")


@orders.reads(
    "research {technology}",
    "[start|begin|continue|keep] research|researching|study|learn [on|into] {technology}",
    "change|switch [my|our] research [to] {technology}",
)
def research(said: Said) -> None:
    said.put(said.one("technology", "lore", said.game.lore.of[TECHNOLOGY]), "research")


@orders.reads("crusade against {nation}", "[call|declare|launch] [for] [a] crusade [against|on] {nation}")
def crusade(said: Said) -> None:
    said.put(said.one("nation", "nation", said.game.living), "crusade")


def _placements(game: Nations, given: Json) -> Iterator[str]:
    placed = given.get("place", [])
    runs = Counter(placed).items() if placed == sorted(placed, key=placed.index) else [(k, 1) for k in placed]
    return (f"Place {counted(armies)} in {game.land.names[key]}" for key, armies in runs)


@orders.writes
def _orders(game: Nations, form: OrdersForm, given: Json) -> Iterator[str]:
    name = game.rules.words.name
    if target := given.get("crusade"):
        yield f"Call a Crusade against {target}"
    if project := given.get("research"):
        yield f"Research {name(project)}"
    yield from _placements(game, given)
    yield from (work_at(form.scope, each["what"], each["in"]) for each in given.get("build", ()))
    for each in given.get("move", ()):
        yield f"Move {counted(each['armies'])} from {name(each['from'])} to {name(each['to'])}"


@deployment.writes
def _deployment(game: Nations, form: DeploymentForm, given: Json) -> Iterator[str]:
    yield from _placements(game, given)
    if camp := given.get("camp"):
        yield f"Rally Camp in {game.land.names[camp]}"


@sheet.reads(
    "traits {list}", "[miscellaneous|misc|other] trait|traits|flaw|flaws|government|size|deity {list}"
)
def traits(said: Said) -> None:
    """The government, size and deity may stand among them, each with its cost, and a total at the end."""
    lore = said.game.lore
    typed = re.sub(r"(?i)(?:=|\(?total\b).*|\d+ (?:trait )?points? .*", "", said.slots["list"])
    typed = re.sub(r"[(\[][^)\]]*(?:[)\]]|$)", "", typed).replace("/", ",").strip(" ,;")
    said.slots = {"list": typed}
    for key in said.some("list", "lore", [key for key in lore.entries if lore[key].kind != TECHNOLOGY]):
        if lore[key].kind == TRAIT:
            said.add(key, "traits")
        else:
            said.put(key, lore[key].kind)


@sheet.reads("technology {list}", "[starting|basic] technology|technologies|tech|techs {list}")
def technologies(said: Said) -> None:
    for key in said.some("list", "lore", said.game.lore.of[TECHNOLOGY]):
        said.add(key, "technologies")


@sheet.reads("provinces {list}", "other|starting provinces|province {list}")
def provinces(said: Said) -> None:
    for key in said.some("list", "area", said.game.state.provinces):
        said.add(key, "provinces")


@sheet.reads("capital {province}", "capital province {province}")
def capital(said: Said) -> None:
    said.put(said.one("province", "area", said.game.state.provinces), "capital")


@sheet.reads("colour|color {colour}", "map|nation|national colour|color {colour}")
def colour(said: Said) -> None:
    if re.fullmatch("[0-9A-Fa-f]{6}", typed := said.slots["colour"]):
        said.put(OWN_COLOUR, "colour")
        said.put(f"#{typed}", "own_colour")
    else:
        said.put(said.one("colour", "colour", PALETTE), "colour")


@sheet.reads("name {name}", "nation [name] {name}", "name of [the] nation {name}")
def name(said: Said) -> None:
    if folded(said.slots["name"]) == ("sheet",):
        raise Misread("")
    said.put(said.slots["name"], "name")


@sheet.writes
def _sheet(game: Nations, form: SheetForm, given: Json) -> Iterator[str]:
    face = game.rules.words.face
    yield f"Name: {given.get('name', '')}".rstrip()
    subjects = dict.fromkeys((GOVERNMENT, SIZE, DEITY, "traits", "technologies"), "lore")
    for key, subject in (subjects | {"capital": "area", "provinces": "area", "colour": "colour"}).items():
        if chosen := given.get(key):
            listed = [face(subject, each).title for each in (chosen if type(chosen) is list else [chosen])]
            said = given["own_colour"] if chosen == OWN_COLOUR else ", ".join(listed)
            yield f"{key.title()}: {said}".rstrip()
    if history := given.get("history"):
        yield f"History: {history if history.isprintable() else quoted(history)}"
