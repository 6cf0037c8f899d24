from collections.abc import Callable
from functools import cache

from django.http import HttpRequest, HttpResponseBase
from django.urls import path
from dmr.openapi import OpenAPIConfig, build_schema
from dmr.openapi.views import OpenAPIJsonView
from dmr.routing import Router, external_path

from moothall.web.api import controllers, forum, managing, revising, streaming

_router = Router(
    "api/v1/",
    [
        path("tables", controllers.Tables.as_view()),
        path("tables/<str:table_id>", controllers.OneTable.as_view()),
        path("tables/<str:table_id>/seats/<str:seat>", controllers.Seats.as_view()),
        path("tables/<str:table_id>/answers", controllers.Answers.as_view()),
        path("tables/<str:table_id>/acts", controllers.Acts.as_view()),
        path("tables/<str:table_id>/manage", managing.Manage.as_view()),
        path("tables/<str:table_id>/take-back", revising.TakeBack.as_view()),
        path("tables/<str:table_id>/steps", revising.StepList.as_view()),
        path("tables/<str:table_id>/steps/<int:step>/rewind", revising.Rewind.as_view()),
        path("tables/<str:table_id>/steps/<int:step>/tables", revising.Branches.as_view()),
        path("tables/<str:table_id>/corrections", revising.Corrections.as_view()),
        path("tables/<str:table_id>/corrections/trial", revising.Trials.as_view()),
        path("tables/<str:table_id>/events", controllers.Events.as_view()),
        path("tables/<str:table_id>/record", controllers.GameRecord.as_view()),
        external_path("tables/<str:table_id>/orders", forum.orders, openapi=forum.ORDERS),
        external_path("tables/<str:table_id>/report", forum.report, openapi=forum.REPORT),
        external_path("tables/<str:table_id>/stream", streaming.stream, openapi=streaming.STREAM),
    ],
)


@cache
def _describer() -> Callable[..., HttpResponseBase]:
    schema = build_schema(_router, config=OpenAPIConfig(title="Moothall", version="1"))
    return OpenAPIJsonView.as_view(schema, skip_validation=True)


def description(request: HttpRequest) -> HttpResponseBase:
    """It is made when first asked for, which spares every start the time."""
    return _describer()(request)


urlpatterns = [path("api/v1/openapi.json", description, name="openapi"), _router.to_urlpatterns()]
