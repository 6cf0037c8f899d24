"""The same seeds played without and with a change to the rules, and what differs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from moothall.engine import BadSetup, Module, RuleSet, set_up
from moothall.engine.scene import Faction
from moothall.engine.words import joined
from moothall.lab.games import Played
from moothall.lab.intervals import FEWEST, Estimate, change_in_rate, mean, rate
from moothall.lab.studies import Study

T = TypeVar("T")

BOTS_ARE_NOT_PEOPLE = (
    "Bots are not people. They do not bargain, bluff or bear grudges as your table will, and may misjudge a "
    "new rule. Take these figures as a hint of where to look in a real game."
)
_RULE_ROW = re.compile(r"^\| *([A-Za-z][\w.-]*\.\d+) *\| *(.+?) *\|$", re.MULTILINE)
_NUMBER = re.compile(r"\d+")


class Both(NamedTuple, Generic[T]):
    """Something without the change, and with it."""

    before: T
    after: T


class SeatRates(NamedTuple):
    """A rate is None where the seat is not at the table."""

    seat: Faction
    rates: Both[Estimate | None]
    change: Estimate | None
    beyond_noise: bool


class Length(NamedTuple):
    unit: str
    means: Both[Estimate]
    change: Estimate
    beyond_noise: bool
    spread: Both[Counter[int]]


class RuleUse(NamedTuple):
    """`games` are those in which the log cited the rule, and `times` all its citations."""

    id: str
    text: str
    games: Both[int]
    times: Both[int]

    @property
    def was_used(self) -> bool:
        return any(self.times)


def both_rules(
    game: str,
    added: Sequence[str],
    changed: Mapping[str, Any] | None = None,
    scenario: str | None = None,
    players: int | None = None,
    modules: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
    files: Mapping[str, str] | None = None,
) -> Both[RuleSet]:
    """A set-up, and the same with modules `added` and options `changed`, at a table that suits both."""
    options = options or {}
    after = set_up(game, scenario, players, [*modules, *added], {**options, **(changed or {})}, files)
    before = set_up(game, after.setup.scenario, after.setup.players, modules, files=files)
    shared = {key: value for key, value in options.items() if key in before.setup.options}
    before = set_up(game, after.setup.scenario, after.setup.players, modules, shared, files)
    if before.setup == after.setup:
        raise BadSetup("There is nothing to compare: the set-up is the same with that change as without it.")
    return Both(before, after)


@dataclass
class Comparison:
    """`pairs` are the seeds that finished both ways, and `failed` the games that did not."""

    rules: Both[RuleSet]
    pairs: list[Both[Played]] = field(default_factory=list)
    failed: list[tuple[RuleSet, Played]] = field(default_factory=list)

    def add(self, before: Played, after: Played) -> None:
        if before.fault or after.fault:
            self.failed += [pair for pair in zip(self.rules, (before, after), strict=True) if pair[1].fault]
        else:
            self.pairs.append(Both(before, after))

    @property
    def failed_seeds(self) -> list[int]:
        return list(dict.fromkeys(played.seed for _, played in self.failed))

    @property
    def games(self) -> Both[list[Played]]:
        return Both([pair.before for pair in self.pairs], [pair.after for pair in self.pairs])

    @property
    def studies(self) -> Both[list[Study]]:
        return Both(*([played.study for played in games if played.study] for games in self.games))

    @property
    def added(self) -> list[Module[Any]]:
        return [module for module in self.rules.after.modules if module not in self.rules.before.modules]

    @property
    def changed(self) -> dict[str, Both[Any]]:
        before, after = (rules.setup.options for rules in self.rules)
        return {key: Both(old, after[key]) for key, old in before.items() if after.get(key, old) != old}

    @property
    def change(self) -> str:
        """Such as "Pacts and gold.income = 3"."""
        options = (f"{key} = {written(values.after)}" for key, values in self.changed.items())
        return joined([*(module.title for module in self.added), *options])

    @property
    def can_tell(self) -> bool:
        return len(self.pairs) >= FEWEST

    def _stands_out(self, change: Estimate | None) -> bool:
        return change is not None and change.excludes_zero and self.can_tell

    def seats(self) -> list[SeatRates]:
        seats = {seat.id: seat for rules in self.rules for seat in rules.seats}
        found = []
        for name, seat in seats.items():
            before, after = (
                [name in played.winners for played in games] if name in rules.seat_ids else []
                for rules, games in zip(self.rules, self.games, strict=True)
            )
            change = change_in_rate(before, after, len(seats)) if before and after else None
            rates = Both(rate(before) if before else None, rate(after) if after else None)
            found.append(SeatRates(seat, rates, change, self._stands_out(change)))
        return found

    def length(self) -> Length:
        """In the game's own turns, or in decisions if it counts none."""
        if unit := self.studies.after[0].turn_name.lower():
            before, after = ([study.turns for study in studies] for studies in self.studies)
        else:
            before, after = ([played.decisions for played in games] for games in self.games)
        change = mean([new - old for old, new in zip(before, after, strict=True)])
        means, spread = Both(mean(before), mean(after)), Both(Counter(before), Counter(after))
        return Length(unit or "decision", means, change, self._stands_out(change), spread)

    def endings(self) -> dict[str, Both[int]]:
        """Commonest first. Endings that differ only in their numbers are one, which gives the ranges."""
        alike: dict[str, Both[list[str]]] = defaultdict(lambda: Both([], []))
        for side, studies in enumerate(self.studies):
            for study in studies:
                alike[_NUMBER.sub("0", study.ending)][side].append(study.ending)
        ranked = sorted(alike.values(), key=lambda told: -len(told.before) - len(told.after))
        return {_ranged(before + after): Both(len(before), len(after)) for before, after in ranked}

    def rule_uses(self) -> dict[str, list[RuleUse]]:
        """For each module that is added or has an option changed, by title: every rule of its rulebook."""
        modules = self.rules.after.modules
        owners = {key.rpartition(".")[0] or modules[0].name for key in self.changed}
        return {
            module.title: list(self._uses(module))
            for module in modules
            if module in self.added or module.name in owners
        }

    def _uses(self, module: Module[Any]) -> Iterator[RuleUse]:
        book, studies = module.rulebook.read_text(encoding="utf-8") if module.rulebook else "", self.studies
        rows = dict(_RULE_ROW.findall(book))
        if not rows:
            # A module with no rulebook still cites rules: those that the game without it never does.
            before, after = ({rule for study in side for rule in study.cited} for side in studies)
            rows = {rule: "" for rule in sorted(after - before) if rule.startswith(f"{module.name}.")}
        if any(module.name in study.cited for study in studies.after):
            rows[module.name] = "Named in the log, as the cause of a gain or a loss, or in a total."
        for rule, text in rows.items():
            counts = [[study.cited.get(rule, 0) for study in side] for side in studies]
            games = Both(*(sum(map(bool, side)) for side in counts))
            yield RuleUse(rule, text.replace(" | ", " · "), games, Both(*map(sum, counts)))

    def findings(self) -> list[str]:
        """What a reader should take away, in sentences."""
        return [*self._untried(), *self._differences()]

    def _untried(self) -> Iterator[str]:
        """A rule that the bots always turn down changes nothing, however strong it is."""
        for module in self.added:
            counts = [study.defaults.get(module.name, 0) for study in self.studies.after]
            if None not in counts and (asked := sum(filter(None, counts))):
                yield (
                    f"The bots took the default in every question of {module.title} ({asked:,} in all), so "
                    "these games may not test it. Random bots (--bot random) try every answer."
                )

    def _differences(self) -> list[str]:
        if not self.can_tell:
            return [f"With fewer than {FEWEST} games each way, any difference counts as within noise."]
        seats = self.seats()
        said = [_shift(each) for each in seats if each.beyond_noise]
        if reaches := [(each.change.high - each.change.low) / 2 for each in seats if each.change]:
            hidden = f"a shift of {100 * max(reaches):.0f} points could go unseen in this many games"
            if len(said) < len(reaches):
                said.append(
                    f"Every {'other ' * bool(said)}change in win rate is within noise, though {hidden}."
                )
        length = self.length()
        if length.beyond_noise:
            way = "longer" if length.change.value > 0 else "shorter"
            return [*said, f"Games are {way}, by {abs(length.change.value):.1f} {length.unit}s on average."]
        return [*said, "The change in the length of a game is within noise."]


def holdings(studies: Iterable[Study]) -> dict[str, Counter[str]]:
    """For each area, in how many games each faction held it at the end."""
    held: dict[str, Counter[str]] = defaultdict(Counter)
    for study in studies:
        for area, holder in study.held.items():
            held[area][holder] += 1
    return dict(held)


def written(option: Any) -> str:
    """An option's value as it is typed."""
    if isinstance(option, list):
        return ",".join(map(str, option)) or "none"
    return str(option).lower() if isinstance(option, bool) else str(option)


def _shift(rates: SeatRates) -> str:
    before, after = (estimate.value if estimate else 0 for estimate in rates.rates)
    way = "more" if after > before else "less"
    return f"{rates.seat.name} wins {way} often: {after:.0%} of games against {before:.0%}, beyond noise."


def _ranged(sentences: list[str]) -> str:
    columns = zip(*(map(int, _NUMBER.findall(sentence)) for sentence in sentences), strict=True)
    ranges = (" to ".join(map(str, sorted({min(column), max(column)}))) for column in columns)
    return _NUMBER.sub(lambda _: next(ranges), sentences[0])
