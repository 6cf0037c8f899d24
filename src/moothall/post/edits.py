"""What a line adds to an answer, and the answer that lines in any order add up to."""

from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

from msgspec import UNSET

from moothall.engine.forms import Json, Path

# As the key of a list, the place after all others.
NEXT = -1


class Edit(NamedTuple):
    """An empty list or object only makes sure that there is one."""

    path: Path
    value: Json


class Contradiction(Exception):
    """Two edits give one place different values."""


class _Numbered(dict[Any, Any]):
    """A list whose items may be given in any order."""


def built(blank: Json, edits: Iterable[Edit]) -> Json:
    root: dict[Any, Any] = {}
    later = count(10**9)
    for path, value in edits:
        node, key = root, _ROOT
        for step in path:
            node = _fill(node, key, _Numbered() if type(step) is int else {})
            key = next(later) if step == NEXT else step
        _fill(node, key, _Numbered() if value == [] else {} if value == {} else _Leaf(value))
    draft = _plain(root.get(_ROOT, UNSET))
    return blank if draft is UNSET else draft


_ROOT: str | int = ""


class _Leaf(NamedTuple):
    value: Json


def _fill(node: dict[Any, Any], key: str | int, new: Any) -> Any:
    old = node.setdefault(key, new)
    if type(old) is not type(new) or (type(new) is _Leaf and old != new):
        raise Contradiction
    return old


def _plain(node: Any) -> Json:
    if type(node) is _Numbered:
        return [_plain(node[key]) for key in sorted(node)]
    if type(node) is dict:
        return {key: _plain(inner) for key, inner in node.items()}
    return node.value if type(node) is _Leaf else node
