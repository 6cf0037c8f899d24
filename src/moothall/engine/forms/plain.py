"""Whatever was sent as an answer, made safe to store and to quote."""

import math
import reprlib

from moothall.engine.errors import Refusal
from moothall.engine.forms.form import Json

DEEPEST = 32
# The largest whole number that every JSON reader holds exactly.
LARGEST = 2**53


def writable(text: str) -> bool:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return not any("\ud800" <= character <= "\udfff" for character in text)


def plain(answer: Json, room: int = DEEPEST) -> Json:
    """A copy that comes back the same from storage, or a Refusal."""
    kind = type(answer)
    if kind is str:
        if not (answer.isascii() or writable(answer)):
            raise Refusal("The answer holds a broken character.")
    elif kind is list or kind is dict or kind is tuple:
        return _plain_parts(answer, room)
    elif kind is int or kind is float:
        if abs(answer) > LARGEST or math.isnan(answer):
            raise Refusal("The answer holds a number that is out of range.")
    elif answer is not None and kind is not bool:
        raise Refusal("The answer must be JSON.")
    return answer


def _plain_parts(answer: Json, room: int) -> Json:
    if not room:
        raise Refusal("The answer is nested too deeply.")
    if type(answer) is not dict:
        return [plain(item, room - 1) for item in answer]
    for key in answer:
        if type(key) is not str or not (key.isascii() or writable(key)):
            raise Refusal("The names in an answer must be text.")
    return {key: plain(item, room - 1) for key, item in answer.items()}


def shown(answer: Json) -> Json:
    """Short, and safe to put in a sentence."""
    try:
        answer = plain(answer)
    except Refusal:
        return "that"
    if answer is None or type(answer) is bool:
        return answer
    return answer[:60] if type(answer) is str else reprlib.repr(answer)[:60]
