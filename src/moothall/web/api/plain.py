"""What the routes that are plain Django views share, since no controller guards or describes them."""

from django.http import JsonResponse
from dmr.openapi.objects import OpenAPIType, Operation, Parameter, Response, Schema

from moothall.web.api.base import NO_TOKEN

TEXT = Schema(type=OpenAPIType.STRING)


def only(method: str) -> JsonResponse:
    return JsonResponse({"detail": f"Only {method} is allowed here."}, status=405, headers={"Allow": method})


def no_token() -> JsonResponse:
    return JsonResponse({"detail": NO_TOKEN}, status=401, headers={"WWW-Authenticate": "Bearer"})


def operation(summary: str, queries: dict[str, str], responses: dict[str, Response]) -> Operation:
    return Operation(
        summary=summary,
        parameters=[
            Parameter(name="table_id", param_in="path", required=True, schema=TEXT),
            *(Parameter(name=n, param_in="query", description=d, schema=TEXT) for n, d in queries.items()),
        ],
        security=[{"token": []}],
        responses={**responses, "401": Response(description="The token is missing or unknown.")},
    )
