"""How strong the standard bot is, how quick, and how much like people a table of them plays."""

import time
from collections import Counter
from statistics import mean, median
from typing import Any

import typer

from moothall import Luck, Match, set_up
from moothall.bots import bots, next_answer
from moothall.games.thrones.victory import scores
from moothall.lab import Plan, simulate


def challenge(game: str, games: int, jobs: int) -> None:
    plan = Plan(challenger=bots(game)["standard"])
    summary = simulate(set_up(game, players=6), plan, range(games), jobs)
    print(f"{game}: wins {summary.challenger_wins} of {summary.games} against five random players")


def table_of_six(seed: int) -> dict[str, float]:
    match = Match.start(set_up("thrones", players=6), Luck(f"simulation {seed}"))
    players = {seat: bots("thrones")["standard"](f"{seed} {seat}") for seat in match.rules.seat_ids}
    events, longest, began = Counter[str](), 0.0, time.process_time()
    while not match.ending:
        question, asked = match.questions[0], time.process_time()
        answer = next_answer(players[question.seat], match, question)
        longest = max(longest, time.process_time() - asked)
        if outcome := match.answer(question.id, answer):
            events.update(told.event.kind for told in outcome.told)
    game: Any = match.driver.game
    return {
        "seconds": time.process_time() - began,
        "longest": longest,
        "combats": events["thrones.attacked"],
        "castles": scores(game)[match.ending.winners[0]],
    }


def main(games: int = 200, tables: int = 30, jobs: int = 1) -> None:
    played = [table_of_six(seed) for seed in range(tables)]
    if played:
        seconds = [each["seconds"] for each in played]
        print(f"Six standard bots: {mean(seconds):.2f} CPU s a game, {max(seconds):.2f} at most")
        print(f"Longest decision: {max(each['longest'] for each in played):.2f} s")
        print(f"Combats: {median(each['combats'] for each in played)} at the median")
        lively = sum(each["combats"] >= 20 and each["castles"] >= 5 for each in played)
        print(f"20 or more combats and a winner with five or more castles: {lively} of {tables}")
    for game in ("thrones", "houses", "nations") if games else ():
        challenge(game, games, jobs)


if __name__ == "__main__":
    typer.run(main)
