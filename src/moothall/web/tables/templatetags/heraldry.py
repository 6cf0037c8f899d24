from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from moothall.atlas.hooks import art_of
from moothall.engine import RuleSet
from moothall.engine.scene import Faction

register = template.Library()


@register.simple_tag
def shield(rules: RuleSet, faction: Faction) -> SafeString:
    """The game's own drawing for a seat, or else its initial on its colour."""
    drawing = mark_safe(art_of(rules).get(faction.art, "")) or format_html(
        '<path class="plain" d="M10 6h80v44q0 32-40 46Q10 82 10 50z"/>'
        '<text x="50" y="66" fill="currentColor">{}</text>',
        faction.name[:1],
    )
    return format_html(
        '<svg class="shield" viewBox="0 0 100 100" fill="{}" color="{}" aria-hidden="true">{}</svg>',
        faction.colour,
        faction.ink,
        drawing,
    )
