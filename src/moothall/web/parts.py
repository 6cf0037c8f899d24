"""Template tags for the parts that account and table pages share."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import RequestContext
from django.utils.safestring import SafeString, mark_safe

register = template.Library()
# No QR code holds more, and the link to a set-up can.
LONGEST_IN_A_CODE = 2953


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def origin(request: HttpRequest) -> str:
    """The best address that is known for this server, without a closing slash."""
    typed = request.build_absolute_uri("/").rstrip("/")
    return settings.PUBLIC_URL or (is_local(typed) and settings.LAN_URL) or typed


@register.simple_tag(takes_context=True)
def absolute(context: RequestContext, path: str) -> str:
    """A link that will work on someone else's device."""
    return origin(context.request) + path


@register.inclusion_tag("parts/copyable.html")
def copyable(text: str, label: str, shown: bool = False) -> dict[str, Any]:
    """A link that a phone can reach comes with its QR code, which is folded away unless `shown`."""
    return {"text": text, "label": label, "code": qr_code(text), "shown": shown and settings.LAN_URL}


@register.filter
@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString | None:
    if not link.startswith(("http://", "https://")) or is_local(link) or len(link) > LONGEST_IN_A_CODE:
        return None
    # The drawing holds only the code's squares, and none of the text.
    return mark_safe(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
