"""A module's options as form fields, from their declared types."""

from typing import Any

import msgspec
from django import forms
from msgspec import inspect

from moothall.engine import Module, RuleSet
from moothall.engine.words import capitalised


class _Choice(forms.ChoiceField):
    """Gives back the value itself, not the text that stood for it."""

    def __init__(self, labelled: dict[str, Any], **more: Any) -> None:
        self._values = {str(value): value for value in labelled.values()}
        super().__init__(choices=[(str(value), label) for label, value in labelled.items()], **more)

    def clean(self, value: Any) -> Any:
        return self._values.get(super().clean(value))


def option_fields(rules: RuleSet) -> dict[str, dict[str, forms.Field]]:
    """Each module's fields, by their options' keys. They only read what was typed: `set_up` judges it."""
    return {m.name: _fields(m, "" if m is rules.game.base else f"{m.name}.") for m in rules.modules}


def _fields(module: Module[Any], prefix: str) -> dict[str, forms.Field]:
    declared = inspect.type_info(module.options_type) if module.options_type else None
    if not isinstance(declared, inspect.StructType):
        return {}
    defaults = msgspec.to_builtins(declared.cls())
    return {
        prefix + field.encode_name: _field(field.encode_name, field.type, defaults.get(field.encode_name))
        for field in declared.fields
    }


def _label(name: str) -> str:
    return capitalised(name.replace("_", " ").replace("-", " "))


def _field(name: str, kind: inspect.Type, default: Any) -> forms.Field:
    notes: dict[str, Any] = {}
    if isinstance(kind, inspect.Metadata):
        notes, kind = kind.extra_json_schema or {}, kind.type
    shared: dict[str, Any] = {
        "label": notes.get("title") or _label(name),
        "help_text": notes.get("description", ""),
        "initial": default,
        "required": False,
    }
    match kind:
        case inspect.UnionType(types=(inspect.IntType() as number, inspect.NoneType())):
            return forms.IntegerField(min_value=number.ge, max_value=number.le, **shared)
        case inspect.BoolType():
            return _Choice({"Yes": True, "No": False}, **shared)
        case inspect.LiteralType():
            return _Choice({_label(str(value)): value for value in kind.values}, **shared)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **shared)
        case inspect.StrType():
            return forms.CharField(max_length=kind.max_length, **shared)
        case _:
            return forms.JSONField(widget=forms.TextInput, **shared)
