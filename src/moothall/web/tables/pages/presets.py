"""The set-ups that a game and its modules recommend, each as a small form of its own."""

import logging
from typing import Any

from django import forms
from django.http import QueryDict

from moothall.engine import BadSetup, FaultyModule, Offer, Preset, RuleSet, set_up
from moothall.web.tables.pages.options import option_fields

log = logging.getLogger(__name__)


class PresetForm(forms.Form):
    """The few choices that a preset leaves to the host."""

    def __init__(self, offered: Offer, preset: Preset, given: QueryDict | None = None) -> None:
        super().__init__(given, auto_id=f"preset-{preset.id}-%s", use_required_attribute=False)
        self.offered, self.preset = offered, preset
        usual = self._rules({})
        self.contents = [offered.modules[name].title for name in preset.modules]
        if len(preset.scenarios) > 1:
            choices = [(name, offered.scenarios[name].name) for name in preset.scenarios]
            self.fields["scenario"] = forms.ChoiceField(choices=choices, required=False)
        for fields in option_fields(usual).values():
            for key in filter(preset.asks.__contains__, fields):
                self.fields[key] = fields[key]
                self.initial[key] = usual.setup.options[key]

    def rules(self) -> RuleSet:
        if not self.is_valid():
            raise BadSetup(" ".join(str(error) for errors in self.errors.values() for error in errors))
        return self._rules(
            {key: value for key, value in self.cleaned_data.items() if value not in (None, "")}
        )

    def _rules(self, chosen: dict[str, Any]) -> RuleSet:
        preset = self.preset
        scenario = chosen.pop("scenario", next(iter(preset.scenarios), None))
        return set_up(
            self.offered, scenario, preset.players, preset.modules, {**(preset.options or {}), **chosen}
        )


def preset_forms(offered: Offer) -> list[PresetForm]:
    usable = []
    for preset in offered.presets().values():
        try:
            usable.append(PresetForm(offered, preset))
        except (BadSetup, FaultyModule) as error:
            log.warning('The preset "%s" is left out. %s', preset.id, error)
    return usable
