"""Working on a draft: taking a part out, keeping what still fits, and filling it at random."""

from collections.abc import Callable
from typing import Any

from msgspec import UNSET

from moothall.engine.forms.form import Choice, Form, Json, Path, put
from moothall.engine.forms.plain import writable
from moothall.engine.forms.simple import among

_TAKES_OPTIONAL = 0.75


def at(draft: Json, path: Path) -> Json:
    """What the draft holds at a path, or UNSET."""
    for key in path:
        in_list = type(draft) is list and type(key) is int and 0 <= key < len(draft)
        if not (in_list or (type(draft) is dict and key in draft)):
            return UNSET
        draft = draft[key]
    return draft


def _fits(value: Json, choice: Choice) -> bool:
    if choice.options is None:
        return type(value) is str and writable(value)
    return among(value, choice.options)


def _adds(draft: Json, source: Json, choice: Choice) -> bool:
    """An empty text leaves its choice open, so it must not be taken again and again."""
    value = at(source, choice.path)
    return _fits(value, choice) and value != at(draft, choice.path)


def mended(form: Form[Any], wanted: Json) -> Json:
    """As much of any value as the form's choices allow, so that it is safe to use as a draft."""
    draft = form.blank()
    while True:
        for choice in form.choices(draft):
            if _adds(draft, wanted, choice):
                draft = put(draft, choice.path, at(wanted, choice.path))
                break
        else:
            return draft


def completed(form: Form[Any], wanted: Json, advice: Json) -> Json:
    """A legal answer that keeps a draft, and takes what it still needs from `advice` where that fits."""
    draft = mended(form, wanted)
    if draft == form.blank():
        return advice
    while advised := next((c for c in form.choices(draft) if c.needed and _adds(draft, advice, c)), None):
        draft = put(draft, advised.path, at(advice, advised.path))
    return form.complete(draft)


def without(form: Form[Any], draft: Json, path: Path) -> Json:
    """A new draft lacking one part, and whatever rested on that part."""
    if not path:
        return form.blank()
    draft = mended(form, draft)
    if at(draft, path) is not UNSET:
        del at(draft, path[:-1])[path[-1]]
    return mended(form, draft)


def random_answer(form: Form[Any], uniform: Callable[[], float], draft: Json = UNSET) -> Json:
    """A legal answer to any form, given a source of numbers from 0 up to 1."""
    draft = form.blank() if draft is UNSET else draft
    while True:
        for choice in form.choices(draft):
            if choice.needed or uniform() < _TAKES_OPTIONAL:
                options = choice.options or ("",)
                draft = put(draft, choice.path, options[int(uniform() * len(options))])
                break
        else:
            return draft
