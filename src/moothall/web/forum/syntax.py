"""The page that shows how to write orders, and the same as a post for players who never see it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from moothall.engine.words import capitalised
from moothall.post.decisions import decisions_of
from moothall.post.markup import Block
from moothall.post.names import Lexicon
from moothall.web.forum.desk import seated
from moothall.web.forum.pages import Choices
from moothall.web.forum.roll import players
from moothall.web.tables import store

IN_ANY_POST = (
    "Write one order to a line, in any order. What is shown in square brackets may be left out.",
    "Letter case, bullets, numbering, BBCode and Markdown make no difference.",
    "A name may be shortened or slightly misspelt. If it could mean two things, you are asked which.",
    "Quotations, struck-out text and talk are passed over. So is a line that begins with //.",
    "“Pass” gives no orders, where that is allowed. “Default” leaves the choice to the game.",
    "A later post replaces all of your earlier orders. If any line is refused, the earlier orders stand.",
)


class Way(NamedTuple):
    title: str
    patterns: list[str]
    example: list[str]


def _guide(ways: list[Way]) -> Iterator[Block]:
    """It leaves out the prompts and examples, which are one seat's and may show its secrets."""
    yield Block("title", "How to write orders")
    yield from (Block("item", advice) for advice in IN_ANY_POST)
    if patterns := dict.fromkeys(pattern for way in ways for pattern in way.patterns):
        yield Block("heading", "What you can write")
        yield from (Block("item", capitalised(pattern)) for pattern in patterns)


@never_cache
@require_safe
def syntax(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = seated(request, table_id)
    table, match = store.match_to_read(visit.table)
    with store.running_rules(table):
        own = sorted((each for each in players(visit, match) if each.mine), key=lambda each: not each.doing)
        named = [each for each in own if each.seat.key == request.GET.get("seat")]
        chosen = next(iter(named or own), None)
        decisions = decisions_of(Lexicon(match.view(chosen.seat.key))) if chosen else []
        ways = [Way(decision.title, decision.patterns(), decision.example()) for decision in decisions]
    context = {
        "table": table,
        "visit": visit,
        "own": own,
        "chosen": chosen,
        "ways": ways,
        "in_any_post": IN_ANY_POST,
        "parts": Choices.of(request).posts(list(_guide(ways))),
    }
    return render(request, "forum/syntax.html", context)
