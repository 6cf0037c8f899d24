"""A set-up as a link to the new-table page, worded like the options of the command line."""

import json
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from moothall.engine import BadSetup, FaultyModule, Offer, RuleSet, set_up
from moothall.web.numbers import whole_number
from moothall.web.tables.pages.options import changed_options


class Linked(NamedTuple):
    """What a link puts in the form, and why not all of it could be."""

    given: QueryDict
    options: dict[str, Any]
    problem: str = ""


def address(rules: RuleSet, ticked: list[str] | None = None) -> str:
    return f"{reverse('tables:new', args=[rules.setup.game])}?{query_of(rules, ticked)}"


def query_of(rules: RuleSet, ticked: list[str] | None = None) -> str:
    """Options that are left out take their defaults."""
    setup = rules.setup
    query = [("scenario", setup.scenario), ("players", str(setup.players))]
    if modules := setup.modules if ticked is None else ticked:
        query.append(("modules", ",".join(sorted(modules))))
    query += [("option", f"{key}={_written(setup.options[key])}") for key in changed_options(rules)]
    return urlencode(query, safe=",=")


def followed(offered: Offer, query: QueryDict) -> Linked:
    modules = [name for listed in query.getlist("modules") for name in listed.replace(",", " ").split()]
    options = {key: _read(text) for key, _, text in (pair.partition("=") for pair in query.getlist("option"))}
    scenario, count = query.get("scenario", ""), query.get("players", "")
    given = QueryDict(
        urlencode({"scenario": scenario, "players": count, "modules": modules}, doseq=True)
    ).copy()
    try:
        setup = set_up(offered, scenario or None, whole_number(count), modules, options).setup
    except (BadSetup, FaultyModule) as error:
        return Linked(given, {}, f"Not all of that link could be used. {error}")
    given["scenario"], given["players"] = setup.scenario, str(setup.players)
    return Linked(given, setup.options)


def _written(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)


def _read(text: str) -> Any:
    if text.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
