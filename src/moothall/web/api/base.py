"""What every controller shares: bearer tokens, strict JSON and one shape of error."""

import logging
from http import HTTPStatus
from typing import Any, Self, cast

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse
from dmr import Controller, ResponseSpec
from dmr.endpoint import Endpoint
from dmr.errors import format_error
from dmr.exceptions import DataRenderingError, NotAuthenticatedError
from dmr.openapi.objects import Reference, SecurityRequirement, SecurityScheme
from dmr.plugins.msgspec import MsgspecJsonParser, MsgspecSerializer
from dmr.security import SyncAuth

from moothall.engine import MoothallError, Refusal
from moothall.web.accounts.models import Token, User
from moothall.web.api.shapes import Problem, TablePath
from moothall.web.problems import status_of
from moothall.web.tables.visits import Visit, visit_table

log = logging.getLogger(__name__)

NO_TOKEN = 'Send a valid API token, as "Authorization: Bearer TOKEN".'
NOT_SEEN = "There is no such table, or the caller may not see it."


def bearer(request: HttpRequest) -> User | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return Token.owner(token.strip()) if scheme.lower() == "bearer" else None


class BearerAuth(SyncAuth):
    def __call__(self, endpoint: Endpoint, controller: Controller[Any]) -> Self:
        if (user := bearer(controller.request)) is None:
            raise NotAuthenticatedError(NO_TOKEN)
        controller.request.user = user
        return self

    @property
    def www_authenticate_challenge(self) -> str:
        return "Bearer"

    def security_schemes(self, metadata: Any, controller_cls: Any) -> dict[str, SecurityScheme | Reference]:
        return {"token": SecurityScheme(type="http", scheme="bearer")}

    def security_requirements(self, metadata: Any, controller_cls: Any) -> list[SecurityRequirement]:
        return [{"token": []}]


class StrictJson(MsgspecJsonParser):
    """Otherwise "3" would pass for a number."""

    strict = True


def problems(**descriptions: str) -> list[ResponseSpec]:
    """Errors for the OpenAPI description, by the names of their statuses."""
    return [
        ResponseSpec(Problem, status_code=HTTPStatus[name.upper()], description=description)
        for name, description in descriptions.items()
    ]


class Base(Controller[MsgspecSerializer]):
    auth = (BearerAuth(),)
    parsers = (StrictJson(),)
    error_model = Problem
    validate_responses = False

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def visit(self, path: TablePath) -> Visit:
        return visit_table(self.user, path.table_id)

    def format_error(self, error: str | Exception, **where: Any) -> Problem:
        if isinstance(error, DataRenderingError):
            # The library answers 500 and keeps the cause to itself.
            log.error("A reply could not be written as JSON.", exc_info=error)
        return Problem(" ".join(str(part["msg"]) for part in format_error(error, **where)["detail"]))

    def handle_error(self, endpoint: Endpoint, controller: Controller[Any], exc: Exception) -> HttpResponse:
        match exc:
            case Refusal():
                problem, status = Problem(str(exc), exc.rule), status_of(exc)
            case MoothallError():
                problem, status = Problem(str(exc)), status_of(exc)
            case Http404():
                problem, status = Problem(str(exc)), HTTPStatus.NOT_FOUND
            case RequestDataTooBig():
                problem, status = Problem("The request is too large."), HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            case RecursionError():
                problem, status = Problem("The JSON is nested too deeply."), HTTPStatus.BAD_REQUEST
            case _:
                raise exc
        return self.to_error(problem, status_code=status)
