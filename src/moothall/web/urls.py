from django.http import HttpRequest, JsonResponse
from django.urls import include, path

from moothall.web import problems
from moothall.web.tables.models import Table
from moothall.web.tables.pages.lobby import lobby


def health(request: HttpRequest) -> JsonResponse:
    Table.objects.exists()
    return JsonResponse({"status": "ok"})


urlpatterns = [
    path("healthz", health),
    path("", lobby, name="lobby"),
    path("", include("moothall.web.accounts.urls")),
    path("", include("moothall.web.tables.urls")),
    path("", include("moothall.web.play.urls")),
    path("", include("moothall.web.layouts.urls")),
    path("", include("moothall.web.clocks.urls")),
    path("", include("moothall.web.notices.urls")),
    path("", include("moothall.web.talk.urls")),
    path("", include("moothall.web.history.urls")),
    path("", include("moothall.web.revisions.urls")),
    path("", include("moothall.web.forum.urls")),
    path("", include("moothall.web.api.urls")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error
