"""Buttons for acts, each drawn only while its act is on offer with the fields that it gives."""

from typing import Any

import msgspec
from django import template
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from moothall.engine import Game
from moothall.engine.layouts import layouts
from moothall.web.layouts.dialog import Press, fields_of

register = template.Library()


def _button(
    context: Context, content: str, name: str, style: str, given: Any, version: int | None
) -> SafeString:
    name = f"{context['game_id']}.{name}"
    # A template's strings are of a subclass, which no form takes.
    given = {key: "".join(value) if isinstance(value, str) else value for key, value in given.items()}
    for act, seat, form in (offered for offered in context["offers"] if offered.act.name == name):
        fitting = {key: value for key, _, value in fields_of(form, given) if key in given} if given else {}
        if all(value == given[key] for key, value in fitting.items()):
            press = msgspec.json.encode(Press(name, seat, fitting, [*fitting], version=version)).decode()
            return format_html(
                '<button type="button" class="button small {}" data-press="{}" title="{}">{}</button>',
                style,
                press,
                act.title,
                content or act.title,
            )
    return SafeString()


@register.simple_block_tag(takes_context=True)
def ask(context: Context, content: str, act: str, style: str = "", **given: Any) -> SafeString:
    """Without content, it bears the act's title."""
    return _button(context, content, act, style, given, None)


@register.simple_block_tag(takes_context=True)
def do(context: Context, content: str, act: str, style: str = "", **given: Any) -> SafeString:
    return _button(context, content, act, style, given, context["page"].view.version)


@register.filter
def last_word(kind: str) -> str:
    return kind.rpartition(".")[2]


@register.filter
def is_campaign(game: Game) -> bool:
    return game.id in layouts()
