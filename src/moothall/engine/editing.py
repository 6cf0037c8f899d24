"""Forms for changing plain typed data, made from its type, so that any module can be corrected unaided."""

from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, inspect, structs

from moothall.engine.forms import Amount, Depends, Form, Group, ListOf, OneOf, Ranking, yes_or_no
from moothall.engine.words import Words, capitalised

LONGEST_LIST = 30
ADD, REMOVE, REORDER = "Add one", "Remove one", "Change the order"


class Edit(NamedTuple):
    """`apply` turns a checked answer into the new value, and says what was done."""

    form: Form[Any]
    apply: Callable[[Any], tuple[Any, str]]


class Maker(NamedTuple):
    form: Form[Any]
    make: Callable[[Any], Any] = lambda answer: answer


class Place(NamedTuple):
    """Where a value lies: its field's name, and the `peers` that lie at the same place in other entries."""

    name: str
    peers: list[Any]

    def field(self, name: str) -> "Place":
        return Place(name, [getattr(peer, name) for peer in self.peers if peer is not None])

    def inside(self, name: str = "") -> "Place":
        groups = (peer.values() if isinstance(peer, dict) else peer or () for peer in self.peers)
        return Place(name or self.name, [item for group in groups for item in group])


def label(name: str) -> str:
    return capitalised(name.replace("_", " "))


def _bare(info: Any) -> tuple[Any, bool]:
    """The type without its notes, and whether None is allowed too."""
    if isinstance(info, inspect.Metadata):
        return _bare(info.type)
    if isinstance(info, inspect.UnionType):
        others = [part for part in info.types if not isinstance(part, inspect.NoneType)]
        return (_bare(others[0])[0] if len(others) == 1 else None), info.includes_none
    return info, False


class Editor:
    """`kinds` lists the ids of each kind of thing. `keys` and `values` name the kinds that a field holds."""

    def __init__(
        self, words: Words, kinds: Mapping[str, Sequence[str]], keys: str = "", values: str = ""
    ) -> None:
        self.words = words
        self.kinds = kinds
        self.keys = keys
        self.values = values

    def show(self, value: Any) -> str:
        if isinstance(value, Struct):
            fields = structs.asdict(value).items()
            parts = (
                label(n).lower() if v is True else self.show(v) for n, v in fields if v or type(v) is int
            )
            return " ".join(parts)
        if isinstance(value, dict):
            return ", ".join(f"{self.show(k)} {self.show(v)}" for k, v in value.items()) or "nothing"
        if isinstance(value, list | tuple):
            return ", ".join(map(self.show, value)) or "nothing"
        return self.words.name(value)

    def ids(self, place: Place) -> list[str]:
        """What may stand at a place: the kind that it is named after, or else the one that is there now."""
        there = list(dict.fromkeys(peer for peer in place.peers if isinstance(peer, str)))
        if named := self.kinds.get(place.name) or self.kinds.get(place.name.removesuffix("s")):
            return list(dict.fromkeys([*named, *there]))
        if not there:
            return []
        return list(next((ids for ids in self.kinds.values() if set(there) <= set(ids)), there))

    def picker(
        self, place: Place, title: str, more: Sequence[None] = (), used: Container[str] = ()
    ) -> Maker | None:
        """Where nothing tells what kind of id belongs, the host says that first."""
        if ids := self.ids(place):
            options = [*(each for each in ids if each not in used), *more]
            return Maker(OneOf(options, label=title)) if options else None
        cases: dict[str, Form[Any]] = {
            label(kind): OneOf([*ids, *more], label=title) for kind, ids in self.kinds.items() if ids
        }
        form = Group({"kind": OneOf(list(cases), label="Kind"), "which": Depends("kind", cases)})
        return Maker(form, lambda given: given["which"])

    def edit(self, info: Any, value: Any, place: Place) -> Edit | None:
        """None if there is nothing that a form could change."""
        bare, optional = _bare(info)
        if isinstance(value, dict) and isinstance(bare, inspect.DictType):
            return self._entries(bare, value, place)
        if isinstance(value, list) and isinstance(bare, inspect.ListType):
            return self._items(bare, value, place)
        if isinstance(value, Struct) and isinstance(bare, inspect.StructType):
            edits = {label(field.name): self._field(field, value, place) for field in bare.fields}
            return _branch(edits | {"Remove it": _constant(None, "removed") if optional else None})
        if maker := self.maker(info, place, value):
            return Edit(maker.form, lambda given: self._became(value, maker.make(given)))
        return None

    def _became(self, old: Any, new: Any) -> tuple[Any, str]:
        return new, f"{self.show(new)} (was {self.show(old)})"

    def _field(self, field: Any, value: Struct, place: Place) -> Edit | None:
        inner = self.edit(field.type, getattr(value, field.name), place.field(field.name))
        return _within(
            inner, label(field.name).lower(), lambda new: structs.replace(value, **{field.name: new})
        )

    def _entries(self, info: Any, value: dict[Any, Any], place: Place) -> Edit | None:
        inner = place.inside(self.values)

        def entry(key: Any) -> Edit | None:
            edit = self.edit(info.value_type, value[key], inner)
            return _within(edit, self.show(key), lambda new: value | {key: new})

        def add(given: dict[str, Any]) -> tuple[Any, str]:
            assert maker
            assert unused
            key, new = unused.make(given["key"]), maker.make(given["value"])
            return value | {key: new}, f"{self.show(key)} {self.show(new)}"

        edits = {capitalised(self.show(key)): entry(key) for key in value}
        known = Place(self.keys, [key for peer in place.peers for key in peer or ()])
        unused = self.picker(known, "For", used=value)
        maker = self.maker(info.value_type, inner)
        if maker and unused and isinstance(_bare(info.key_type)[0], inspect.StrType):
            edits[ADD] = Edit(Group({"key": unused.form, "value": maker.form}), add)
        less = {self.show(key): {k: v for k, v in value.items() if k != key} for key in value}
        return _branch(edits | {REMOVE: _removal(less)})

    def _items(self, info: Any, value: list[Any], place: Place) -> Edit | None:
        inner = place.inside(self.values)

        def item(at: int) -> Edit | None:
            edit = self.edit(info.item_type, value[at], inner)
            return _within(edit, f"{self.show(value[at])},", lambda new: [*value[:at], new, *value[at + 1 :]])

        def add(given: Any) -> tuple[Any, str]:
            new = maker.make(given) if maker else None
            return [*value, new], f"{self.show(new)} added"

        edits = {f"{at + 1}. {capitalised(self.show(each))}": item(at) for at, each in enumerate(value)}
        if maker := self.maker(info.item_type, inner):
            edits[ADD] = Edit(maker.form, add)
        edits[REMOVE] = _removal(
            {self.show(each): value[:at] + value[at + 1 :] for at, each in enumerate(value)}
        )
        if all(isinstance(each, str) for each in value) and 1 < len(value) == len(set(value)):
            edits[REORDER] = Edit(Ranking([value]), lambda given: self._became(value, given))
        return _branch(edits)

    def maker(self, info: Any, place: Place, now: Any = None) -> Maker | None:
        """A form for a whole new value."""
        bare, optional = _bare(info)
        title, nothing = label(place.name), [None] * optional
        match bare:
            case inspect.BoolType():
                return Maker(yes_or_no(not now, title))
            case inspect.IntType():
                seen = [peer for peer in place.peers if type(peer) is int] or [0]
                least = min(0, 4 * min(seen)) if bare.ge is None else bare.ge
                most = max(30, 4 * max(seen)) if bare.le is None else bare.le
                return Maker(Amount(least, most, title, now or 0))
            case inspect.LiteralType():
                return Maker(OneOf([*bare.values, *nothing], label=title))
            case inspect.StrType():
                return self.picker(place, title, nothing)
            case inspect.ListType() | inspect.VarTupleType():
                whole = list if isinstance(bare, inspect.ListType) else tuple
                item = self.maker(bare.item_type, place.inside())
                if item is None:
                    return Maker(Group({}), lambda _: whole())
                return Maker(ListOf(item.form, LONGEST_LIST), lambda given: whole(map(item.make, given)))
            case inspect.DictType():
                return Maker(Group({}), lambda _: {})
            case inspect.TupleType():
                parts = {
                    f"part {at + 1}": self.maker(part, Place(place.name, [p[at] for p in place.peers if p]))
                    for at, part in enumerate(bare.item_types)
                }
                return _whole(parts, lambda made: tuple(made.values()))
            case inspect.StructType():
                # The rest start at their defaults, and a second change can set them.
                parts = {f.name: self.maker(f.type, place.field(f.name)) for f in bare.fields if f.required}
                return _whole(parts, lambda made: bare.cls(**made))
        return None


def _whole(parts: dict[str, Maker | None], build: Callable[[dict[str, Any]], Any]) -> Maker | None:
    makers = {name: maker for name, maker in parts.items() if maker}
    if len(makers) < len(parts):
        return None
    form = Group({name: maker.form for name, maker in makers.items()})
    return Maker(form, lambda given: build({name: each.make(given[name]) for name, each in makers.items()}))


def _constant(value: Any, said: str) -> Edit:
    return Edit(Group({}), lambda _: (value, said))


def _removal(without: dict[str, Any]) -> Edit | None:
    return Edit(OneOf(list(without)), lambda name: (without[name], f"{name} removed")) if without else None


def _within(inner: Edit | None, name: str, put: Callable[[Any], Any]) -> Edit | None:
    if inner is None:
        return None

    def apply(given: Any) -> tuple[Any, str]:
        new, said = inner.apply(given)
        return put(new), f"{name} {said}"

    return Edit(inner.form, apply)


def _branch(options: Mapping[str, Edit | None]) -> Edit | None:
    edits = {name: edit for name, edit in options.items() if edit}
    cases = {name: edit.form for name, edit in edits.items()}
    form = Group({"which": OneOf(list(edits)), "how": Depends("which", cases)})
    return Edit(form, lambda given: edits[given["which"]].apply(given["how"])) if edits else None
