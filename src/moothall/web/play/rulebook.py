"""The rulebook of a game and some of its modules, with an anchor for each rule."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET
from markdown_it import MarkdownIt
from markdown_it.token import Token

from moothall.engine import BadSetup, Module, MoothallError, RuleSet, offer, set_up
from moothall.engine.play import WITHHELD
from moothall.web.numbers import whole_number
from moothall.web.tables.pages import links
from moothall.web.tables.pages.options import fields_of
from moothall.web.tables.visits import Visit, visit_table

RULE_ID = re.compile(r"\b[A-Za-z][A-Za-z-]*(?:\.[a-z][a-z-]*)?\.\d+\b")
_CITATION = re.compile(rf"\(({RULE_ID.pattern})\)$")
_LINK = re.compile(rf'<a href="#({RULE_ID.pattern})">\1</a>')
_MARK = re.compile(r"\[[A-Z][\w?&;]{1,12}\]")
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


class Chapter(NamedTuple):
    """One module's rules. `sections` pairs each anchor with its heading."""

    html: SafeString
    sections: list[tuple[str, str]]
    rules: list[str]


def address(rules: RuleSet, table_id: str = "") -> str:
    """It names the table only if that holds some of its rules back."""
    if table_id and _withheld_at_first(rules):
        # Under the table's own address, where a curtain holds.
        return reverse("play:table-rules", args=[table_id])
    setup = rules.setup
    query = {"modules": ",".join(setup.modules)} if setup.modules else {}
    if setup.scenario != rules.game.scenarios[0].id:
        query["scenario"] = setup.scenario
    return reverse("play:rules", args=[setup.game]) + (f"?{urlencode(query)}" if query else "")


def opening_address(rules: RuleSet) -> str:
    """For somebody who cannot see the table yet. It holds back all that the table does at first."""
    if _withheld_at_first(rules):
        return f"{reverse('play:rules', args=[rules.setup.game])}?{links.query_of(rules)}"
    return address(rules)


@gzip_page
@require_GET
def page(request: HttpRequest, game: str) -> HttpResponse:
    modules = filter(None, request.GET.get("modules", "").split(","))
    try:
        options = links.followed(offer(game), request.GET).options if "option" in request.GET else {}
        players = whole_number(request.GET.get("players"))
        rules = set_up(game, request.GET.get("scenario"), players, modules, options)
    except BadSetup as error:
        raise Http404(str(error)) from None
    return _shown(request, rules, _withheld_at_first(rules))


@gzip_page
@never_cache
@require_GET
def of_table(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    return _shown(request, visit.table.rules, _withheld(visit))


def _shown(request: HttpRequest, rules: RuleSet, withheld: tuple[str, ...]) -> HttpResponse:
    installed = (rules.game.base, *offer(rules.game.id).modules.found.values())
    context = {"game": rules.game, "chapters": chapters(tuple(rules.rulebooks.items()), withheld, installed)}
    return render(request, "play/rulebook.html", context)


def _withheld_at_first(rules: RuleSet) -> tuple[str, ...]:
    if not rules.hooks[WITHHELD]:
        return ()
    return tuple(WITHHELD.apply(rules.blank_game(), [], ()))


def _withheld(visit: Visit) -> tuple[str, ...]:
    try:
        view = visit.view()
    except MoothallError:
        return _withheld_at_first(visit.table.rules)
    return tuple(WITHHELD.apply(view.game, [], view.seats))


def _without(text: str, headings: tuple[str, ...]) -> str:
    for heading in map(re.escape, headings):
        section = re.compile(rf"^(## {heading}\n).*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)
        text = section.sub(r"\1\nThese rules are veiled at this table for now.\n\n", text)
    return text


def chapters(
    books: tuple[tuple[Path, str], ...],
    withheld: tuple[str, ...] = (),
    installed: tuple[Module[Any], ...] = (),
) -> list[Chapter]:
    """A rule's id is a link only if the rule is in one of them."""
    drawn = [_chapter(path, name, withheld, installed) for path, name in books]
    ids = {rule for chapter in drawn for rule in chapter.rules}

    def checked(link: re.Match[str]) -> str:
        return link[0] if link[1] in ids else link[1]

    return [chapter._replace(html=mark_safe(_LINK.sub(checked, chapter.html))) for chapter in drawn]


def _titles(chapter: str, installed: Sequence[Module[Any]]) -> dict[str, str]:
    """What the new-table page calls each module, option and value. The chapter's own options come first."""
    titles = {module.name: module.title for module in installed}
    for module in sorted(installed, key=lambda module: module.name != chapter):
        for key, field in fields_of(module).items():
            titles[f"{module.name}.{key}"] = f"“{field.label}”"
            for word, label in ((key, field.label), *getattr(field, "choices", ())):
                if module.name == chapter or word not in titles:
                    titles[word] = f"“{label}”"
    return titles


def _anchor_rows(tokens: list[Token]) -> list[str]:
    """A table's row is a rule if its first cell is an id."""
    ids = []
    for row, cell in zip(tokens, tokens[2:], strict=False):
        if row.type == "tr_open" and RULE_ID.fullmatch(cell.content):
            row.attrSet("id", cell.content)
            ids.append(cell.content)
    return ids


@cache
def _chapter(path: Path, name: str, withheld: tuple[str, ...], installed: tuple[Module[Any], ...]) -> Chapter:
    tokens = _markdown.parse(_without(path.read_text(encoding="utf-8"), withheld))
    rules, titles, sections = _anchor_rows(tokens), _titles(name, installed), []
    for token, inline in pairwise(tokens):
        # Alignment comes as an inline style, which the pages never use.
        token.attrs.pop("style", None)
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            title = "".join(child.content for child in inline.children or ())
            token.attrSet("id", anchor := slugify(f"{name} {title}"))
            sections.append((anchor, title))
        for child in token.children or ():
            if child.type == "code_inline" and child.content in titles:
                child.type, child.content = "html_inline", format_html("<i>{}</i>", titles[child.content])
            elif child.type == "text":
                child.type, child.content = "html_inline", _linked(child.content)
    # Raw HTML is off in the parser, so all that is unescaped here was written above.
    return Chapter(mark_safe(_markdown.renderer.render(tokens, _markdown.options, {})), sections, rules)


def cited(refusal: object, rules_url: str) -> SafeString:
    """A refusal's text, in which the rule's id in brackets becomes a link."""
    if not (found := _CITATION.search(text := str(refusal))):
        return escape(text)
    link = '{}<a href="{}#{}" target="rules">Read the rule</a>'
    return format_html(link, text[: found.start()], rules_url, found[1])


def _linked(text: str) -> str:
    linked = RULE_ID.sub(r'<a href="#\g<0>">\g<0></a>', escape(text))
    return _MARK.sub(r'<small class="mark">\g<0></small>', linked)
