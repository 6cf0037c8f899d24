"""Each game's cover, as a picture that pages crop to a banner or an emblem."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from moothall.atlas.cover import draw_cover
from moothall.atlas.hooks import cover_of
from moothall.engine import BadSetup, set_up


@cache
def _drawn(game: str) -> str:
    return draw_cover(cover_of(set_up(game)))


@gzip_page
@cache_control(max_age=24 * 60 * 60)
@require_safe
def cover(request: HttpRequest, game: str) -> HttpResponse:
    try:
        return HttpResponse(_drawn(game), content_type="image/svg+xml")
    except BadSetup as error:
        raise Http404(str(error)) from None
