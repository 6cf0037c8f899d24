"""One whole game played by bots. Its seed alone decides it."""

import time
import traceback
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import msgspec

from moothall.bots import Bot, Lookout, RandomBot, next_answer
from moothall.engine import Entry, Luck, Match, Outcome, Refusal, RuleSet
from moothall.engine.asides import ASIDES, asides
from moothall.engine.checks import check_match
from moothall.engine.play import RANDOM_ACT
from moothall.engine.records import make_record
from moothall.lab.files import write_whole
from moothall.lab.studies import Study

# A prime above any player count, so that the deep checks reach every seat.
DEEP_EVERY = 11
MOST_DECISIONS = 50_000
MOST_REFUSALS = 1000


@dataclass(frozen=True)
class Plan:
    """How each game is played. `save` is a folder for the records, and `study` asks for a Study."""

    bot: type[Bot] = RandomBot
    challenger: type[Bot] | None = None
    check: bool = False
    save: Path | None = None
    study: bool = False


@dataclass
class Played:
    """`fault` says why the game did not finish. `challenger` is the seat that the challenger played."""

    seed: int
    challenger: str | None = None
    winners: tuple[str, ...] = ()
    decisions: int = 0
    cpu_seconds: float = 0.0
    digest: str = ""
    questions: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    fault: str = ""
    traceback: str = ""
    study: Study | None = None
    record: bytes = b""


class Stalled(Exception):
    """A game that can never reach an ending."""


def luck_of(seed: int) -> Luck:
    return Luck(f"simulation {seed}")


def play_game(rules: RuleSet, plan: Plan, seed: int) -> Played:
    return filed(rules, plan, play_unfiled(rules, plan, seed))


def play_unfiled(rules: RuleSet, plan: Plan, seed: int) -> Played:
    """The record comes back with the result, since a worker may be on another machine."""
    seats = rules.seat_ids
    played = Played(seed, seats[seed % len(seats)] if plan.challenger else None)
    played.study = Study() if plan.study else None
    entries: list[Entry] = []
    # A cluster's worker may play several games at once, in threads.
    started = time.thread_time()
    try:
        match = _play(rules, plan, played, entries)
        if played.study:
            played.study.conclude(match.view(), match.driver.game.flow.dice.turn)
    except Exception as error:
        played.fault, played.traceback = f"{type(error).__name__}: {error}", traceback.format_exc()
        return played
    finally:
        played.cpu_seconds = time.thread_time() - started
    if plan.save:
        played.record = msgspec.json.encode(make_record(match, entries, salt=match.luck.key))
    return played


def last_position(rules: RuleSet, plan: Plan, seed: int) -> Match:
    """The same game as `play_game` plays, for reading a module's own state at its end."""
    return _play(rules, plan, Played(seed), [])


def filed(rules: RuleSet, plan: Plan, played: Played) -> Played:
    if plan.save and played.record:
        write_whole(plan.save / f"{rules.game.id}-{played.seed}.json", played.record)
    return played


def _play(rules: RuleSet, plan: Plan, played: Played, entries: list[Entry]) -> Match:
    seats = rules.seat_ids
    bots = {seat: plan.bot(f"{played.seed} {seat}") for seat in seats}
    if plan.challenger and played.challenger:
        bots[played.challenger] = plan.challenger(f"{played.seed} {played.challenger}")

    def note(outcome: Outcome | None) -> None:
        if outcome and played.study:
            played.study.note(outcome, rules)
        if outcome and (plan.check or plan.save):
            entries.append(outcome.entry(rules.words))
            played.events.update(line.kind for line in entries[-1].lines)
        if plan.check:
            unmet = any(not played.questions[question.kind.name] for question in match.questions[:1])
            deep = unmet or played.decisions % DEEP_EVERY == 0
            check_match(match, seats[played.decisions % len(seats)], played.decisions, deep)

    match = Match.start(rules, luck_of(played.seed))
    note(match.opening)
    weighed: set[str] = set()
    while not match.ending:
        if played.decisions == MOST_DECISIONS:
            raise Stalled(f"The game has not ended after {MOST_DECISIONS:,} decisions.")
        aside = _next_aside(match, bots, weighed) if rules.hooks[ASIDES] else None
        outcome = aside or _next_move(match, bots, played)
        played.decisions += 1
        note(outcome)
    played.winners, played.digest = match.ending.winners, match.digest()
    return match


def _next_move(match: Match, bots: dict[str, Bot], played: Played) -> Outcome | None:
    question = next(iter(match.questions), None)
    if question is None:
        return random_act(match, bots[match.rules.seat_ids[0]].random)
    answer = next_answer(bots[question.seat], match, question)
    played.questions[question.kind.name] += 1
    if played.study:
        played.study.note_answer(question, answer)
    return match.answer(question.id, answer, "bot")


def _next_aside(match: Match, bots: dict[str, Bot], weighed: set[str]) -> Outcome | None:
    for aside in asides(match):
        if aside.default is not None or aside.key not in weighed:
            weighed.add(aside.key)
            if (answer := bots[aside.seat].aside(aside, Lookout(match, aside.seat))) is not None:
                return match.act(aside.seat, aside.act, answer, "bot")
    return None


def random_act(match: Match, random: Random) -> Outcome:
    """An act's form does not promise that every answer is legal, so those refused are passed over."""
    for _ in range(MOST_REFUSALS):
        if (given := RANDOM_ACT.apply(match.driver.game, None, random)) is None:
            break
        with suppress(Refusal):
            return match.act(given.seat, given.kind, given.answer, "bot")
    raise Stalled("Nobody is being asked anything, and the game has not ended.")
