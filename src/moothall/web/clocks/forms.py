"""The pace of a table as a person chooses it."""

from datetime import timedelta
from typing import Any

import msgspec
from django import forms

from moothall.web.clocks.pace import WEEKDAYS, Pace, spoken, zones

MINUTE, HOUR, DAY = 60, 3600, 86400
LENGTHS = [
    *(count * MINUTE for count in (1, 2, 5, 10, 30)),
    *(count * HOUR for count in (1, 4, 12)),
    *(count * DAY for count in (1, 2, 3, 5, 7, 14)),
]
FIXED = "fixed"


def lengths(seconds: list[int]) -> list[tuple[int, str]]:
    return [(length, spoken(timedelta(seconds=length))) for length in seconds]


class PaceForm(forms.Form):
    """`pace` is the result. A field that is left out takes its default."""

    deadline = forms.ChoiceField(
        label="Time for each move",
        choices=[("", "No deadlines"), *lengths(LENGTHS), (FIXED, "At fixed times on chosen days")],
        required=False,
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="Days",
        choices=[(number, name[:3]) for number, name in enumerate(WEEKDAYS)],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    times = forms.CharField(help_text="Such as 20:00, or 08:00, 20:00.", required=False, max_length=200)
    zone = forms.CharField(
        label="Time zone", required=False, max_length=60, widget=forms.TextInput({"data-own-zone": True})
    )
    grace = forms.TypedChoiceField(
        label="Grace after the deadline",
        choices=[
            ("", "A tenth of the time"),
            (0, "None"),
            *lengths([MINUTE, 10 * MINUTE, HOUR, 6 * HOUR, DAY]),
        ],
        coerce=int,
        empty_value=None,
        required=False,
    )
    on_miss = forms.ChoiceField(
        label="When time is up",
        choices=[("default", "Give the default answer"), ("bot", "Let the bot answer")],
        required=False,
    )
    stand_in_after = forms.TypedChoiceField(
        label="A bot stands in",
        choices=[(1, "After one miss"), *((n, f"After {n} misses running") for n in (2, 3, 5)), (0, "Never")],
        coerce=int,
        empty_value=None,
        required=False,
    )
    stand_in_betrays = forms.TypedChoiceField(
        label="A bot answering for a player",
        choices=[("yes", "May break their treaties"), ("no", "Keeps their treaties")],
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
    )
    vacation_days = forms.IntegerField(
        label="Days of vacation each", min_value=0, max_value=90, required=False
    )

    def __init__(self, data: Any = None, pace: Pace | None = None) -> None:
        self.pace = pace = pace or Pace()
        fixed = pace.deadline_times
        initial = {
            "deadline": FIXED if fixed else round(pace.deadline_seconds or 0) or "",
            "weekdays": fixed.weekdays if fixed else list(range(7)),
            "times": ", ".join(fixed.times) if fixed else "20:00",
            "zone": fixed.zone if fixed else "",
            "grace": "" if pace.grace_seconds is None else round(pace.grace_seconds),
            "on_miss": pace.on_miss,
            "stand_in_after": pace.stand_in_after or 0,
            "stand_in_betrays": "yes" if pace.stand_in_betrays else "no",
            "vacation_days": pace.vacation_days,
        }
        super().__init__(data, initial=initial)

    def _fixed_times(self) -> dict[str, Any]:
        values = self.cleaned_data
        zone = values["zone"].replace(" ", "_").casefold() or "utc"
        found = {
            "zone": next((name for name in zones() if name.casefold() == zone), None),
            "weekdays": values["weekdays"],
        }
        if not found["weekdays"]:
            self.add_error("weekdays", "Choose at least one day.")
        if not found["zone"]:
            self.add_error("zone", "Give a time zone such as Europe/London or America/New_York.")
        hour = forms.TimeField(input_formats=["%H:%M", "%H.%M"])
        try:
            times = {
                f"{hour.clean(word):%H:%M}" for word in values["times"].replace(",", " ").split() or [""]
            }
        except forms.ValidationError:
            times = set()
        if not 0 < len(times) <= 24:
            self.add_error("times", "Give up to 24 times on the 24-hour clock, such as 08:00, 20:00.")
        return found | {"times": sorted(times)}

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        chosen = {"grace_seconds": values["grace"]}
        if values["stand_in_after"] is not None:
            chosen["stand_in_after"] = values["stand_in_after"] or None
        plain = ("on_miss", "stand_in_betrays", "vacation_days")
        chosen |= {name: values[name] for name in plain if values[name] not in ("", None)}
        if values["deadline"] == FIXED:
            chosen["deadline_times"] = self._fixed_times()
        elif values["deadline"]:
            chosen["deadline_seconds"] = int(values["deadline"])
        if not self.errors:
            self.pace = msgspec.convert(chosen, Pace)
