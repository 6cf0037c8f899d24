"""Executions, and the open bids for a hostage's life."""

from collections.abc import Iterator, Mapping
from typing import Any

from moothall.engine import ASK, Event, Question, Refusal, Words, by_default
from moothall.engine.forms import Amount, Choice, Form, Group, Json, OneOf, yes_or_no
from moothall.games.thrones.common.cards.captives import EXECUTION, execute, owner_of
from moothall.games.thrones.common.money.purses import gold_of, pay_gold
from moothall.games.thrones.modules.hostages.module import PHASE, Options, Stake, Trial, kept_by, module
from moothall.games.thrones.modules.hostages.ransoms import move_hostage
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power


def in_words(stake: Stake) -> str:
    parts = [f"{amount} {what}" for what, amount in (("power", stake.power), ("gold", stake.gold)) if amount]
    return " and ".join(parts) or "nothing"


@module.event("{house} declares that {card} is to be executed.", "hostages.16", "major")
class ExecutionDeclared(Event, frozen=True):
    house: str
    card: str


@module.event(rule="hostages.17")
class Staked(Event, frozen=True):
    house: str
    card: str
    stake: Stake
    to_spare: bool

    def sentence(self, words: Words) -> str:
        what = "bids {sum:raw} to spare" if self.to_spare else "puts {sum:raw} toward the death of"
        return self.say(words, f"{{house}} {what} {{card}}.", sum=in_words(self.stake))


@module.event("{house} backs down, and {card} lives.", "hostages.22", "major")
class BackedDown(Event, frozen=True):
    house: str
    card: str


def trial_of(game: Thrones) -> Trial:
    trial = module.state(game).trial
    if trial is None:
        raise LookupError("No execution has been declared.")
    return trial


def means(game: Thrones, house: str) -> Stake:
    return Stake(game.power(house), gold_of(game, house))


def standing(game: Thrones, stakes: Mapping[str, Stake]) -> dict[str, Stake]:
    """Nothing is paid until the end, so what a house has given away since no longer counts."""
    return {
        house: Stake(min(stake.power, game.power(house)), min(stake.gold, gold_of(game, house)))
        for house, stake in stakes.items()
    }


def uncovered(game: Thrones) -> int:
    trial = trial_of(game)
    price, pledged = (
        sum(s.total for s in standing(game, side).values()) for side in (trial.bids, trial.pledges)
    )
    return max(0, price - pledged)


class Staking(Group):
    """Power, and gold if the house has any, to no more than `most` in all."""

    def __init__(self, has: Stake, most: int) -> None:
        gold = {"gold": Amount(0, min(has.gold, most), "Gold")} if has.gold else {}
        super().__init__({"power": Amount(0, min(has.power, most), "Power"), **gold})
        self.most = most

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.options = (choice.options or ())[: self.most - sum(draft.values()) + 1]
            yield choice

    def check(self, answer: Json) -> dict[str, Any]:
        amounts = super().check(answer)
        if sum(amounts.values()) > self.most:
            raise Refusal("Only {most} is still to be covered.", "hostages.18", most=self.most)
        return amounts


@module.question("Which hostage, if any, does {house} condemn?", "hostages.16", "weighing an execution")
def condemn(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *untried(game, house)], "card", "Execute")


@module.question("How much does {house} bid to spare {card}?", "hostages.17", "bidding for a life")
def bid_to_spare(game: Thrones, house: str, card: str) -> Form[dict[str, Any]]:
    return Staking(means(game, house), means(game, house).total)


@module.question("How much does {house} pledge toward the death of {card}?", "hostages.18", "pledging")
def pledge_to_kill(game: Thrones, house: str, card: str) -> Form[dict[str, Any]]:
    return Staking(means(game, house), uncovered(game))


@module.question(
    "Does {house} pay what is uncovered, and execute {card}?", "hostages.19", "weighing an execution"
)
def go_through(game: Thrones, house: str, card: str) -> Form[bool]:
    return yes_or_no(able=means(game, house).total >= uncovered(game))


@module.question("How much of the {due} does {house} pay in gold?", "hostages.20", "paying for an execution")
def in_gold(game: Thrones, house: str, due: int) -> Form[int]:
    most = min(due, gold_of(game, house))
    return Amount(min(most, max(0, due - game.power(house))), most, "Gold")


def untried(game: Thrones, house: str) -> list[str]:
    return [card for card in kept_by(game, house) if card not in module.state(game).tried]


@module.step(PHASE)
async def declare_executions(game: Thrones, house: str) -> None:
    if not (game.options(Options).executions and house in game.players and untried(game, house)):
        return
    if card := await condemn(game, house):
        state = module.state(game)
        state.tried.append(card)
        state.trial = Trial(card)
        game.announce(ExecutionDeclared(house, card))
        await take_stakes(game, house, state.trial)
        await decide_its_fate(game, house, state.trial)
        state.trial = None
        game.next(declare_executions(house))


async def take_stakes(game: Thrones, keeper: str, trial: Trial) -> None:
    others = game.other_players(keeper)
    for house in others:
        if (stake := Stake(**await bid_to_spare(game, house, trial.card))).total:
            trial.bids[house] = stake
            game.announce(Staked(house, trial.card, stake, to_spare=True))
    for house in others:
        if house in trial.bids or not uncovered(game):
            continue
        if (stake := Stake(**await pledge_to_kill(game, house, trial.card))).total:
            trial.pledges[house] = stake
            game.announce(Staked(house, trial.card, stake, to_spare=False))


async def decide_its_fate(game: Thrones, keeper: str, trial: Trial) -> None:
    agreed = not trial.bids or await go_through(game, keeper, trial.card)
    due = uncovered(game)
    gold = await in_gold(game, keeper, due) if agreed and due and gold_of(game, keeper) else 0
    own = Stake(due - gold, gold)
    # A gift made while the keeper was deciding may have left the price unmet.
    if not agreed or own.power > game.power(keeper) or uncovered(game) > due:
        game.announce(BackedDown(keeper, trial.card))
        return
    del module.state(game).prisons[trial.card]
    execute(game, keeper, trial.card)
    for house, stake in (trial.bids | trial.pledges | {keeper: own}).items():
        lose_power(game, house, stake.power, EXECUTION)
        pay_gold(game, house, stake.gold, EXECUTION)


def _unless_mine(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if owner_of(game, question.details["card"]) == question.actor else question.form.default()


module.instruction(
    "own-lives",
    "Stay out of executions, unless the card is mine",
    dict.fromkeys((bid_to_spare, pledge_to_kill), _unless_mine),
    rule="hostages.17",
    usual=True,
)
module.instruction(
    "leave-be",
    "Neither move nor execute my hostages",
    dict.fromkeys((move_hostage, condemn), by_default),
    rule="hostages.15",
)
