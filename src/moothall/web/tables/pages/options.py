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

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(initial) != str(data)


class _Switch(_Choice):
    """The page draws a box, after a hidden "no" that its tick overrides."""

    is_switch = True

    def __init__(self, **more: Any) -> None:
        super().__init__({"Yes": True, "No": False}, **more)


class _Several(forms.MultipleChoiceField):
    """The page also sends a blank, so that none ticked can be told from a field that was not shown."""

    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[str]:
        return [item for item in super().to_python(value) or () if item]

    def clean(self, value: Any) -> Any:
        """Boxes have no order, so the default keeps its own."""
        return super().clean(value) if self.has_changed(self.initial, value) else self.initial

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial, self.to_python(data))


class _NoneIfBlank(forms.Field):
    """A blank would otherwise leave the option at its default."""

    def clean(self, value: Any) -> Any:
        cleaned = super().clean(value)
        return "null" if cleaned in self.empty_values else cleaned


class _TextOrNone(_NoneIfBlank, forms.CharField):
    pass


class _NumberOrNone(_NoneIfBlank, forms.IntegerField):
    pass


def count_changed(options: list[forms.BoundField]) -> int:
    return sum(option.field.has_changed(option.initial, option.data) for option in options)


def changed_options(rules: RuleSet) -> dict[str, forms.Field]:
    every = (pair for fields in option_fields(rules).values() for pair in fields.items())
    return {key: field for key, field in every if rules.setup.options[key] != field.initial}


def option_fields(rules: RuleSet) -> dict[str, dict[str, forms.Field]]:
    """Each module's fields, by their options' keys. They only read what was typed: `set_up` judges it."""
    return {m.name: fields_of(m, "" if m is rules.game.base else f"{m.name}.") for m in rules.modules}


def fields_of(module: Module[Any], prefix: str = "") -> dict[str, forms.Field]:
    declared = inspect.type_info(module.options_type) if module.options_type else None
    if not isinstance(declared, inspect.StructType):
        return {}
    usual = declared.cls()
    defaults = {
        field.encode_name: msgspec.json.decode(msgspec.json.encode(getattr(usual, field.name)))
        for field in declared.fields
    }
    return {
        prefix + field.encode_name: _field(field.encode_name, field.type, defaults[field.encode_name])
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
            return _NumberOrNone(min_value=number.ge, max_value=number.le, **shared)
        case inspect.BoolType():
            return _Switch(**shared)
        case inspect.LiteralType():
            return _Choice({_label(str(value)): value for value in kind.values}, **shared)
        case inspect.IntType():
            return forms.IntegerField(min_value=kind.ge, max_value=kind.le, **shared)
        case inspect.StrType():
            return forms.CharField(max_length=kind.max_length, **shared)
        case inspect.CollectionType(item_type=inspect.LiteralType(values=values)):
            return _Several(choices=[(value, _label(str(value))) for value in values], **shared)
        case inspect.UnionType():
            return (_TextOrNone if kind.includes_none else forms.CharField)(**shared)
        case _:
            return forms.JSONField(widget=forms.TextInput, **shared)
