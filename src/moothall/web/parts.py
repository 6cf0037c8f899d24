"""Template tags for the parts that account and table pages share."""

from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute(context: RequestContext, path: str) -> str:
    """A link that will work on someone else's device."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else context.request.build_absolute_uri(path)


@register.inclusion_tag("parts/copyable.html")
def copyable(text: str, label: str) -> dict[str, Any]:
    return {"text": text, "label": label}
