"""Drawings for the templates. Colours are SVG attributes, so that the pages need no inline style."""

from collections import Counter
from collections.abc import Iterable

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from moothall.atlas.overlay import NOBODY
from moothall.atlas.tree import tree
from moothall.engine import RuleSet
from moothall.engine.aids import AIDS
from moothall.engine.scene import Faction, Panel, Tree
from moothall.engine.words import signed
from moothall.web.play.citations import can_be_read
from moothall.web.play.rulebook import cited

register = template.Library()
register.filter(cited)
register.filter("is_in", can_be_read)
register.filter(signed)


def _faction(context: Context, owner: str | None) -> Faction:
    faction: Faction = context["factions"].get(owner, NOBODY)
    return faction


@register.simple_tag(takes_context=True)
def art(context: Context, name: str, owner: str | None = None) -> SafeString:
    if not name:
        return SafeString()
    faction = _faction(context, owner)
    if name == "shield" and faction.art:
        name = faction.art  # A colour alone does not tell one shield from another.
    return format_html(
        '<svg class="art" aria-hidden="true"><use href="#art-{}" fill="{}" color="{}"/></svg>',
        name,
        faction.colour,
        faction.ink,
    )


@register.simple_tag(takes_context=True)
def icons(context: Context, names: Iterable[str]) -> SafeString:
    """A row of symbols, read aloud as one phrase."""
    if not (counts := Counter(names)):
        return SafeString()
    drawn = format_html_join("", "{}", ((art(context, name),) for name in counts.elements()))
    said = context["page"].words.listing(counts.elements())
    return format_html('<span class="icons" role="img" aria-label="{0}" title="{0}">{1}</span>', said, drawn)


@register.simple_tag(takes_context=True)
def sigil(context: Context, owner: str) -> SafeString:
    faction = _faction(context, owner)
    if faction.art:
        return art(context, faction.art, owner)
    return format_html(
        '<svg class="art" viewBox="0 0 100 100" aria-hidden="true"><circle cx="50" cy="50" r="44" fill="{}"/>'
        '<text x="50" y="70" font-size="60" text-anchor="middle" fill="{}">{}</text></svg>',
        faction.colour,
        faction.ink,
        faction.name[:1],
    )


@register.simple_tag(takes_context=True)
def band(context: Context, owner: str | None) -> SafeString:
    """A strip of the owner's colour."""
    colour = _faction(context, owner).colour
    return format_html(
        '<svg class="band" aria-hidden="true"><rect width="100%" height="100%" fill="{}"/></svg>', colour
    )


@register.simple_tag(takes_context=True)
def name(context: Context, owner: str) -> str:
    return _faction(context, owner).name


@register.simple_tag(takes_context=True)
def drawn_tree(context: Context, panel: Tree) -> SafeString:
    """The atlas escapes all the text that it draws."""
    return mark_safe(tree(panel, _faction(context, panel.owner)))


@register.simple_tag(takes_context=True)
def cite(context: Context, rule: str) -> SafeString:
    if not can_be_read(rule, context["table"].rules):
        return SafeString()
    link = '<a class="cite" href="{}#{}" target="rules" aria-label="The rule" title="Read the rule">§</a>'
    return format_html("&nbsp;" + link, context["rules_url"], rule)


@register.filter
def drawn_by(panel: Panel) -> str:
    return f"play/panels/{type(panel).__name__.lower()}.html"


@register.filter
def has_aids(rules: RuleSet) -> bool:
    return bool(rules.hooks[AIDS])
