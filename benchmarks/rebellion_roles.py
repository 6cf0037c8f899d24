"""How often each role of Robert's Rebellion wins, with the standard bot in every seat."""

import argparse
import statistics
from collections import Counter

from moothall import set_up
from moothall.bots import bots
from moothall.games.thrones.base import base
from moothall.games.thrones.modules.roberts_rebellion_roles import module
from moothall.lab.games import Plan, last_position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=6, choices=(6, 7, 8))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="The first game's; the next has one more.")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    options = dict(option.split("=", 1) for option in given.option)
    rules = set_up("thrones", None, given.players, [module.name], options)

    wins, endings, rounds = Counter[str](), Counter[str](), []
    for seed in range(given.seed, given.seed + given.games):
        match = last_position(rules, Plan(bots("thrones")["standard"]), seed)
        roles = module.state(match.driver.game).roles
        wins.update({roles[seat].face for seat in match.ending.winners})
        endings[match.ending.reason.partition(".")[0]] += 1
        rounds.append(base.state(match.driver.game).round)
    print(f"The median of {given.games} games ended in round {statistics.median(rounds):g}.")
    for what, count in (*((f"Won by a {role}", wins[role]) for role in sorted(wins)), *endings.most_common()):
        print(f"{count:>4} {count / given.games:>4.0%}  {what}")


if __name__ == "__main__":
    main()
