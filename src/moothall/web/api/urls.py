from django.urls import path
from dmr.openapi import OpenAPIConfig, build_schema
from dmr.openapi.objects import MediaType, OpenAPIType, Operation, Parameter, PathItem, Response, Schema
from dmr.openapi.views import OpenAPIJsonView
from dmr.routing import Router, external_path

from moothall.web.api import controllers, forum, managing, revising

_TEXT = Schema(type=OpenAPIType.STRING)
_STREAM = Operation(
    summary="Server-sent events: one on connecting, and one each time the caller's view changes.",
    parameters=[Parameter(name="table_id", param_in="path", required=True, schema=_TEXT)],
    security=[{"token": []}],
    responses={
        "200": Response(
            description='Each event\'s data is {"version": N}.',
            content={"text/event-stream": MediaType(schema=_TEXT)},
        ),
        "401": Response(description="The token is missing or unknown."),
        "404": Response(description="There is no such table, or the caller may not see it."),
    },
)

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
        external_path("tables/<str:table_id>/stream", controllers.stream, openapi=PathItem(get=_STREAM)),
    ],
)
_schema = build_schema(_router, config=OpenAPIConfig(title="Moothall", version="1"))

urlpatterns = [
    path("api/v1/openapi.json", OpenAPIJsonView.as_view(_schema, skip_validation=True), name="openapi"),
    _router.to_urlpatterns(),
]
