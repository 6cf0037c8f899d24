"""What a host can correct, or enter from a game begun elsewhere."""

from collections.abc import Callable
from typing import Any

from moothall.engine import Refusal
from moothall.engine.corrections import KINDS, correction, uncorrectable
from moothall.engine.forms import Amount, Depends, Form, Group, OneOf, SomeOf, yes_or_no
from moothall.games.nations.base import base
from moothall.games.nations.founding.sheet import SheetForm
from moothall.games.nations.founding.steps import found, found_nation
from moothall.games.nations.lore import TECHNOLOGY
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Nation, Province
from moothall.games.nations.steps.turn import turn, upkeep
from moothall.games.nations.tables import IMPROVEMENTS, SLOTS, counted

Given = dict[str, Any]
MOST_ARMIES, MOST_RP = 200, 2000

base.register(KINDS, {"nation": lambda game: game.living})
uncorrectable(base, "layout", "orders", "nations", "provinces")


def _first(usual: Any, options: list[Any]) -> list[Any]:
    """The present value is the default."""
    return list(dict.fromkeys([usual, *options]))


def founding_form(game: Nations) -> Form[Given] | None:
    founded = [nation.banner for nation in game.state.nations.values()]
    forms = {seat: SheetForm(game, seat) for seat in game.rules.seat_ids if seat not in founded}
    sheets = {seat: form for seat, form in forms.items() if form.claims.capitals}
    return (
        Group({"seat": OneOf(list(sheets), label="Seat"), "sheet": Depends("seat", sheets)})
        if sheets
        else None
    )


@correction(base, "Add a Nation", founding_form)
def add_nation(game: Nations, given: Given) -> str:
    seat, sheet, form = given["seat"], given["sheet"], SheetForm(game, given["seat"])
    basics = game.lore.basics_due(*form.gifts(sheet))
    if not (sheet.government and sheet.deity) or len(sheet.technologies) < basics:
        raise Refusal(
            "A Nation that already exists draws nothing by lot. Give its government, deity and technology."
        )
    game.flow.agenda.remove(found_nation(seat))
    return game.rules.words.say("{seat} plays {name}", {"seat": seat, "name": found(game, form, sheet)})


def turn_form(game: Nations) -> Form[int]:
    return Amount(1, game.table.turn_limit, "Give orders for Turn", game.state.turn)


@correction(base, "Turn", turn_form, "turn")
def go_to_turn(game: Nations, number: int) -> str:
    """Nations still to be founded are founded first. Nobody deploys, and no Province is drawn as Populous."""
    agenda, steps = game.flow.agenda, game.rules.schedules[turn.name]
    founding = [step for step in agenda if step.name == found_nation.name]
    agenda[:] = founding + steps[steps.index(upkeep()) + 1 :]
    game.state.turn = number
    game.dice.begin_turn(number)
    return f"play goes on from the orders of Turn {number}"


def owners_form(game: Nations) -> Form[Given]:
    keys = list(game.state.provinces)
    return Group(
        {
            "owner": OneOf([None, *game.state.nations], label="Owner", decline="Unclaimed"),
            "provinces": SomeOf(keys, 1, len(keys), label="Provinces"),
        }
    )


@correction(base, "Who owns Provinces", owners_form)
def owners(game: Nations, given: Given) -> None:
    for key in given["provinces"]:
        province = game.state.provinces[key]
        province.owner = given["owner"]
        if not province.owner:
            province.armies, province.improvements = 0, []
    for name, nation in game.state.nations.items():
        nation.eliminated = not game.lands_of(name)
    for nation in game.state.nations.values():
        if nation.eliminated or nation.crusade not in game.living:
            nation.crusade = None


def _of_each(key: str, things: dict[str, Any], form: Callable[[Any], Form[Any]]) -> Form[Given] | None:
    cases = {name: form(thing) for name, thing in things.items()}
    return Group({key: OneOf(list(cases), label=key.title()), "has": Depends(key, cases)}) if cases else None


def _owned(game: Nations) -> dict[str, Province]:
    return {key: province for key, province in game.state.provinces.items() if province.owner}


def armies_form(game: Nations) -> Form[Given] | None:
    return _of_each("province", _owned(game), lambda its: Amount(0, MOST_ARMIES, "Armies", its.armies))


@correction(base, "Armies", armies_form)
def armies(game: Nations, given: Given) -> str:
    game.state.provinces[given["province"]].armies = given["has"]
    return f"{game.land.names[given['province']]} has {counted(given['has'])}"


def improvements_form(game: Nations) -> Form[Given] | None:
    return _of_each(
        "province", _owned(game), lambda _: SomeOf(list(IMPROVEMENTS), 0, SLOTS + 1, label="Improvements")
    )


@correction(base, "Improvements", improvements_form)
def improvements(game: Nations, given: Given) -> None:
    province = game.state.provinces[given["province"]]
    province.improvements = [kind for kind in IMPROVEMENTS if kind in given["has"]]


def people_form(game: Nations) -> Form[Given] | None:
    def people(its: Province) -> Form[Any]:
        return Group(
            {"populous": yes_or_no(its.populous, "Populous"), "infected": yes_or_no(its.infected, "Plague")}
        )

    return _of_each("province", game.state.provinces, people)


@correction(base, "Populous and plague", people_form)
def people(game: Nations, given: Given) -> None:
    province = game.state.provinces[given["province"]]
    province.populous, province.infected = given["has"]["populous"], given["has"]["infected"]


def _living(game: Nations) -> dict[str, Nation]:
    return {name: game.state.nations[name] for name in game.living}


def knowledge_form(game: Nations) -> Form[Given] | None:
    every = game.lore.of[TECHNOLOGY]
    change = Group(
        {
            "technologies": SomeOf(every, 1, len(every), label="Technologies"),
            "known": yes_or_no(True, "Known"),
        }
    )
    return _of_each("nation", _living(game), lambda _: change)


@correction(base, "Technologies", knowledge_form)
def knowledge(game: Nations, given: Given) -> None:
    its, changed = game.state.nations[given["nation"]], given["has"]["technologies"]
    others = [key for key in its.technologies if key not in changed]
    its.technologies = others + changed if given["has"]["known"] else others
    its.progress = {key: points for key, points in its.progress.items() if key not in its.technologies}
    if its.project not in game.lore.open_to(*its.technologies):
        its.project = None


def research_form(game: Nations) -> Form[Given] | None:
    def research(its: Nation) -> Form[Any]:
        projects = game.lore.open_to(*its.technologies)
        progress = {
            key: Amount(0, game.lore[key].cost, "Progress", its.progress.get(key, 0)) for key in projects
        }
        return Group(
            {
                "project": OneOf(_first(its.project, [None, *projects]), label="Project"),
                "progress": Depends("project", progress),
                "bank": Amount(0, max(MOST_RP, its.bank), "RP banked", its.bank),
            }
        )

    return _of_each("nation", _living(game), research)


@correction(base, "Research", research_form)
def research(game: Nations, given: Given) -> None:
    its, has = game.state.nations[given["nation"]], given["has"]
    its.project, its.bank = has["project"], has["bank"]
    if its.project:
        its.progress[its.project] = has["progress"]


def crusade_form(game: Nations) -> Form[Given] | None:
    return _of_each(
        "nation", _living(game), lambda its: OneOf(_first(its.crusade, [None, *game.living]), label="Against")
    )


@correction(base, "Crusade", crusade_form)
def crusade(game: Nations, given: Given) -> None:
    game.state.nations[given["nation"]].crusade = given["has"]
