"""How the Night King campaign ends when standard bots play it."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from moothall import set_up
from moothall.bots import bots
from moothall.engine import MoothallError, Setup, rules_for
from moothall.games.thrones.modules.night_king import module
from moothall.lab.games import Plan, last_position

EARLY = "A house won before the Wall was breached"
WON, HELD, LOST = "All won: the Night King or his last walker fell", "The realm held", "The dead won"
ENDINGS = {None: EARLY, "slain": WON, "destroyed": WON, "held": HELD, "lost": LOST}


def ending(setup: Setup, seed: int) -> str:
    match = last_position(rules_for(setup), Plan(bots("thrones")["standard"]), seed)
    return ENDINGS[module.state(match.driver.game).outcome]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1, help="that of the first game")
    parser.add_argument("--scenario")
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--modules", default="", metavar="A,B", help="besides night-king")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    modules = ["night-king", *filter(None, given.modules.split(","))]
    options = {key: value for key, _, value in (each.partition("=") for each in given.option)}
    try:
        setup = set_up("thrones", given.scenario, given.players, modules, options).setup
    except MoothallError as error:
        parser.error(str(error))

    with ProcessPoolExecutor(given.jobs) as pool:
        ends = Counter(pool.map(partial(ending, setup), range(given.seed, given.seed + given.games)))
    for title in (EARLY, WON, HELD, LOST):
        print(f"{title:<50} {ends[title]:>4}")
    if battles := ends[WON] + ends[HELD] + ends[LOST]:
        for title, count in (("won outright", ends[WON]), ("won or held", ends[WON] + ends[HELD])):
            share = count / battles
            margin = 1.96 * (share * (1 - share) / battles) ** 0.5
            print(f"The living {title} in {share:.0%} ± {margin:.0%} of the {battles} last battles.")


if __name__ == "__main__":
    main()
