"""How often a game has to wait for somebody, with and without the usual standing instructions."""

import argparse
import statistics
from collections import Counter
from dataclasses import dataclass, field

from moothall import Match, set_up
from moothall.bots import Bot, bots, next_answer
from moothall.engine import MoothallError, RuleSet
from moothall.lab import luck_of


@dataclass
class Count:
    """Players who are asked at the same time are one wait, and so is a run of questions to one player."""

    questions: int = 0
    rounds: int = 0
    waits: Counter[str] = field(default_factory=Counter)


def set_usual(match: Match) -> None:
    for seat in match.rules.seat_ids:
        for instruction, _, form, _ in match.view(seat).instructions():
            if instruction.usual and form:
                match.act(seat, instruction.name, form.default())


def play(rules: RuleSet, bot: type[Bot], seed: int, instructed: bool) -> Count:
    match, count = Match.start(rules, luck_of(seed)), Count()
    players = {seat: bot(f"{seed} {seat}") for seat in rules.seat_ids}
    if instructed:
        set_usual(match)
    waited_for: set[str] = set()
    at_the_page = ""
    while True:
        for _ in match.follow_instructions():
            pass
        if not (questions := match.questions):
            count.rounds = match.driver.game.flow.dice.turn
            return count
        fresh = [each for each in questions if each.id not in waited_for]
        if others := [each for each in fresh if each.seat != at_the_page]:
            count.waits[others[0].kind.doing] += 1
        waited_for.update(each.id for each in fresh)
        question = next((each for each in questions if each.seat == at_the_page), questions[0])
        match.answer(question.id, next_answer(players[question.seat], match, question))
        count.questions += 1
        at_the_page = question.seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="thrones")
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--scenario")
    parser.add_argument("--modules", default="", metavar="A,B")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--bot", default="standard")
    parser.add_argument("--kinds", type=int, default=12, help="how many kinds of wait to list")
    given = parser.parse_args()
    modules = list(filter(None, given.modules.split(",")))
    options = {key: value for key, _, value in (each.partition("=") for each in given.option)}
    try:
        rules = set_up(given.game, given.scenario, given.players, modules, options)
        bot = bots(given.game)[given.bot]
    except MoothallError as error:
        parser.error(str(error))

    runs = [[play(rules, bot, seed, on) for seed in range(given.games)] for on in (False, True)]

    def row(title: str, columns: list[list[int]]) -> None:
        print(f"{title:<44}", *(f"{_mean(column):>14}" for column in columns))

    print(f"{'Per game, with a 95% interval':<44} {'without':>14} {'with':>14}")
    row("Rounds", [[count.rounds for count in run] for run in runs])
    row("Questions put to players", [[count.questions for count in run] for run in runs])
    row("Waits", [[count.waits.total() for count in run] for run in runs])
    for doing, _ in sum((count.waits for run in runs for count in run), Counter[str]()).most_common(
        given.kinds
    ):
        row(f"  {doing}", [[count.waits[doing] for count in run] for run in runs])


def _mean(values: list[int]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else 0
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


if __name__ == "__main__":
    main()
