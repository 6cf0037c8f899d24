"""Making a table: at one tap against bots, or from a form that follows the choices made so far."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from moothall.engine import BadSetup, FaultyModule, Offer, RuleSet, Upload, games, offer, set_up
from moothall.engine.layouts import layouts
from moothall.engine.scene import Faction
from moothall.engine.setups import CAUTIONS, seated_by
from moothall.web.accounts.forms import name_field
from moothall.web.accounts.guests import user_or_new_guest
from moothall.web.accounts.models import printable
from moothall.web.clocks.forms import PaceForm
from moothall.web.revisions.adopting import furnish
from moothall.web.tables import seating
from moothall.web.tables.models import TABLE_NAME_LENGTH
from moothall.web.tables.pages import links, uploads
from moothall.web.tables.pages.options import count_changed, option_fields
from moothall.web.tables.pages.picker import Picker, Theme
from moothall.web.tables.pages.presets import PresetForm, preset_forms

_PLANS = [("me", "Me"), ("open", "Open")]
_AUDIENCES = [("private", "Private"), ("public", "Public")]
# The most players in a game started at one tap. On a crowded map a newcomer can fall in the first turn.
_ROOMY_TABLE = 6


class NewTableForm(forms.Form):
    """Which fields there are depends on the set-up, so one that has just appeared takes its default."""

    name = forms.CharField(
        label="Table name (optional)", required=False, max_length=TABLE_NAME_LENGTH, validators=[printable]
    )
    audience = forms.ChoiceField(choices=_AUDIENCES, initial="private")

    def __init__(
        self,
        offered: Offer,
        given: QueryDict,
        nameless: bool,
        texts: dict[str, str],
        linked: Mapping[str, Any],
    ) -> None:
        self._given = given.copy()
        super().__init__(self._given)
        self.offered = offered
        self.scenarios = offered.scenarios.found
        self.problem = self.file_problem = ""
        self.texts = texts
        scenario = self.scenarios.get(given.get("scenario", "")) or next(iter(self.scenarios.values()))
        ticked = [
            module for name, module in offered.modules.found.items() if name in given.getlist("modules")
        ]
        players = next((n for n in seated_by(scenario, ticked) if str(n) == given.get("players")), None)
        self.picker = Picker(offered, scenario, players, given.getlist("modules"))
        self.rules = self._outline()
        if texts:
            self.rules = self._with_files(self.rules)
        # A template cannot reach into a RuleSet or a Shelf, which take any name for a key.
        self.setup = self.rules.setup
        self._options = option_fields(self.rules)
        for fields in self._options.values():
            self.fields |= {f"option-{key}": field for key, field in fields.items()}
        self.by_proxy = "by-proxy" in given
        plans = [("proxy", "Proxy"), *_PLANS[1:]] if self.by_proxy else _PLANS
        plans = [*plans, ("bot", "Later" if self.rules.game.id in layouts() else "Bot")]
        seated = any(given.get(f"seat-{seat}") for seat in self.rules.seat_ids)
        for place, seat in enumerate(self.rules.seat_ids):
            initial = "proxy" if self.by_proxy else "open" if place or seated else "me"
            self.fields[f"seat-{seat}"] = forms.ChoiceField(choices=plans, initial=initial)
        if nameless:
            self.fields["guest"] = name_field("Your name", "nickname")
        self._fill_in({f"option-{key}": value for key, value in linked.items()})

    def _fill_in(self, linked: Mapping[str, Any]) -> None:
        for name, field in self.fields.items():
            if name not in self._given and (value := linked.get(name, field.initial)) is not None:
                value = field.prepare_value(value)
                self._given.setlist(name, value if isinstance(value, list) else [value])

    def _outline(self) -> RuleSet:
        """The rules without their options, or the modules that do not fit. `problem` says why they do not."""
        picker = self.picker
        try:
            rules = set_up(self.offered, picker.scenario.id, picker.players, picker.fitting)
        except (BadSetup, FaultyModule) as error:
            self.problem = str(error)
            players = picker.players if picker.players in picker.scenario.players else None
            return set_up(self.offered, picker.scenario.id, players)
        picker.players = rules.setup.players
        self.problem = " ".join(picker.misfits())
        return rules

    def _with_files(self, rules: RuleSet) -> RuleSet:
        setup = rules.setup
        try:
            return set_up(self.offered, setup.scenario, setup.players, setup.modules, None, self.texts)
        except BadSetup as error:
            self.file_problem = str(error)
            return rules

    def upload_rows(self) -> list[tuple[Upload, str | None]]:
        return [(upload, self.texts.get(upload.id)) for upload in self.offered.game.uploads]

    def preview(self) -> str:
        return uploads.drawn(self.rules) if self.rules.setup.files else ""

    def player_counts(self) -> tuple[int, ...]:
        return seated_by(self.scenarios[self.setup.scenario], self.rules.modules)

    def themes(self) -> list[Theme]:
        return self.picker.themes(self._bound)

    def link(self) -> str:
        """Nothing, while the choices make no table."""
        return links.address(self.rules, self.picker.ticked) if not self.problem else ""

    def cautions(self) -> list[str]:
        return list(self.rules[CAUTIONS].values())

    def game_options(self) -> list[forms.BoundField]:
        """Those of the base game and the scenario."""
        own = (name for name in self._options if name not in self.offered.modules.found)
        return [field for name in own for field in self._bound(name)]

    def game_options_changed(self) -> int:
        return count_changed(self.game_options())

    def _bound(self, module: str) -> list[forms.BoundField]:
        return [self[f"option-{key}"] for key in self._options.get(module, ())]

    def seat_rows(self) -> list[tuple[Faction, forms.BoundField]]:
        return [(seat, self[f"seat-{seat.id}"]) for seat in self.rules.seats]

    def clean(self) -> None:
        values, setup = self.cleaned_data, self.setup
        keys = [key for fields in self._options.values() for key in fields]
        options = {key: value for key in keys if (value := values.get(f"option-{key}")) is not None}
        faulty = [self[f"option-{key}"] for key in keys if f"option-{key}" not in values]
        self.problem = self.problem or " ".join(f"{field.label}: {field.errors[0]}" for field in faulty)
        if not self.problem:
            try:
                modules = self.picker.ticked
                self.rules = set_up(self.offered, setup.scenario, setup.players, modules, options, self.texts)
            except (BadSetup, FaultyModule) as error:
                self.problem = str(error)
        if self.problem:
            raise forms.ValidationError(self.problem)


def _recast(given: QueryDict) -> QueryDict:
    """A host who is proxy for others cannot play, so turning to one part gives up the other."""
    given, by_proxy = given.copy(), "by-proxy" in given
    plans = {key: plan for key, plan in given.items() if key.startswith("seat-")}
    if by_proxy != ("proxy" in plans.values()):
        for key, plan in plans.items():
            if plan != "bot":
                given[key] = "proxy" if by_proxy else "open"
    return given


def _offered(game: str) -> Offer:
    try:
        return offer(game)
    except BadSetup as error:
        raise Http404(str(error)) from None


@never_cache
def new_table(request: HttpRequest, game: str) -> HttpResponse:
    offered = _offered(game)
    texts = uploads.brought(offered.game, request.POST, request.FILES)
    reshaping = "HX-Request" in request.headers
    linked = links.Linked(_recast(request.POST) if reshaping else request.POST, {})
    if request.method != "POST":
        linked = links.followed(offered, request.GET)
    form = NewTableForm(offered, linked.given, not request.user.is_authenticated, texts, linked.options)
    if reshaping:
        form.full_clean()
        # The address bar follows the form, so that a reload or a bookmark keeps the set-up.
        response = render(request, "tables/new_setup.html", {"form": form})
        return replace_url(response, form.link() or False)
    pace_form = PaceForm(request.POST or None)
    if request.method == "POST" and form.is_valid() and pace_form.is_valid():
        values = form.cleaned_data
        table = seating.create_table(
            user_or_new_guest(request, values.get("guest", "")),
            form.rules,
            [values[f"seat-{seat}"] for seat in form.rules.seat_ids],
            public=values["audience"] == "public",
            name=values["name"],
            furnish=partial(furnish, pace=pace_form.pace, adopt="adopt" in request.POST),
        )
        return redirect(table)
    if request.method != "POST":
        form.errors.clear()
    context = {
        "form": form,
        "pace_form": pace_form,
        "link_problem": linked.problem,
        "presets": preset_forms(offered),
        "game": form.offered.game,
        "games": games().found.values(),
    }
    return render(request, "tables/new.html", context)


@require_POST
def play_now(request: HttpRequest, game: str) -> HttpResponse:
    rules = set_up(offered := _offered(game))
    name = f"A campaign of {rules.game.name}"
    if game not in layouts():
        counts = [count for count in rules.game.scenarios[0].players if count <= _ROOMY_TABLE]
        rules, name = set_up(offered, players=max(counts, default=None)), "A game against bots"
    return redirect(seating.create_table(user_or_new_guest(request), rules, name=name))


@require_POST
def use_preset(request: HttpRequest, game: str, preset: str) -> HttpResponse:
    offered = _offered(game)
    if not (chosen := offered.presets().get(preset)):
        raise Http404("There is no such preset.")
    rules = PresetForm(offered, chosen, request.POST).rules()
    if "play" in request.POST:
        return redirect(seating.create_table(user_or_new_guest(request), rules, name=chosen.name))
    return redirect(links.address(rules, list(chosen.modules)) + "#setup")
