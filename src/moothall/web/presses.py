"""What a page's buttons send, which is JSON in a form's field."""

from typing import TypeVar

import msgspec
from django.core.exceptions import BadRequest
from django.http import HttpRequest

T = TypeVar("T")
NO_SUCH_BUTTON = "That is not one of this page's buttons."


def posted(request: HttpRequest, name: str, shape: type[T]) -> T | None:
    if not (text := request.POST.get(name)):
        return None
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError):
        raise BadRequest(NO_SUCH_BUTTON) from None
