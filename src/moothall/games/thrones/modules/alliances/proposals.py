"""Making an alliance, during the choice of vassals."""

from typing import Any

from moothall.engine import ASK, Event, Question, Refusal, by_default
from moothall.engine.forms import Form, Json, OneOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.treaties.relations import ENEMIES
from moothall.games.thrones.modules.alliances.module import Options, ally_of, module
from moothall.games.thrones.modules.vassals import module as vassals
from moothall.games.thrones.modules.vassals.command import CHOOSERS, CHOOSING
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.victory import scores

WITHIN_SIGHT = 2

add_causes(module, {"alliance": ("an alliance", "alliances.8")})


@module.event(
    "{house} and {ally} are allied for the round, with marks of {marks:raw}.", "alliances.8", "major"
)
class Allied(Event, frozen=True):
    house: str
    ally: str
    marks: str


@module.event("{house} declines an alliance with {proposer}.", "alliances.2")
class AllianceDeclined(Event, frozen=True):
    house: str
    proposer: str


def obstacle(game: Thrones, house: str, other: str) -> Refusal | None:
    commanders, players = vassals.state(game).commanders.values(), game.players
    for each in (house, other):
        if ally_of(game, each) or each in commanders:
            return Refusal("{house} already has an ally or a vassal.", "alliances.4", house=each)
        if game.power(each) < game.options(Options).price:
            return Refusal("{house} cannot pay for an alliance.", "alliances.4", house=each)
    if other in ENEMIES.apply(game, [], house):
        return Refusal("{house} is at war with {other}.", "alliances.4", house=house, other=other)
    later = players[players.index(house) + 1 :]
    if None in commanders and all(each == other or ally_of(game, each) for each in later):
        return Refusal("Nobody would be left to command the remaining vassals.", "alliances.6")
    return None


def suitors(game: Thrones, house: str, asked: list[str]) -> list[str]:
    return [
        other for other in game.players if other not in (house, *asked) and not obstacle(game, house, other)
    ]


@module.question("To whom, if anyone, does {house} propose an alliance?", "alliances.2", "seeking an ally")
def propose(game: Thrones, house: str, asked: list[str]) -> Form[str | None]:
    def why_not(other: str) -> None:
        if other in asked:
            raise Refusal("{other} has already declined this round.", "alliances.3", other=other)
        if other in game.players and other != house and (refusal := obstacle(game, house, other)):
            raise refusal

    return OneOf([None, *suitors(game, house, asked)], "house", "Ally with", "Nobody", why_not)


@module.question("Does {house} ally with {proposer} for this round?", "alliances.2", "weighing an alliance")
def accept(game: Thrones, house: str, proposer: str) -> Form[bool]:
    return yes_or_no(able=not obstacle(game, proposer, house))


def _terms(game: Thrones, house: str, other: str | None) -> list[str]:
    numbers, points = game.options(Options), scores(game)
    if not other:
        return []
    text = (
        "You pay {price} power, command no vassal and cannot win alone this round. To win together you need "
        "both homes, {total} points between you, and at least {own} for you and {theirs} for {other}."
    )
    marks = {"own": points[house] + numbers.gain, "theirs": points[other] + numbers.gain}
    details = {"price": numbers.price, "total": numbers.joint_score, "other": other, **marks}
    return [game.rules.words.say(text, details)]


@module.warns(propose)
def terms_of_proposing(game: Thrones, house: str, draft: Json, asked: list[str]) -> list[str]:
    return _terms(game, house, draft)


@module.warns(accept)
def terms_of_accepting(game: Thrones, house: str, draft: Json, proposer: str) -> list[str]:
    return _terms(game, house, proposer if draft else None)


def ally(game: Thrones, house: str, other: str) -> None:
    state, numbers, points = module.state(game), game.options(Options), scores(game)
    state.pairs.append((house, other))
    state.marks |= {each: points[each] + numbers.gain for each in (house, other)}
    game.announce(Allied(house, other, f"{state.marks[house]} and {state.marks[other]}"))
    for each in (house, other):
        lose_power(game, each, numbers.price, "alliance")


@module.at(CHOOSING)
async def seek_an_ally(game: Thrones, house: str) -> None:
    asked: list[str] = []
    while suitors(game, house, asked) and (other := await propose(game, house, list(asked))):
        if await accept(game, other, house):
            ally(game, house, other)
            return
        game.announce(AllianceDeclined(other, house))
        asked.append(other)


@module.changes(CHOOSERS)
def allies_command_nobody(game: Thrones, houses: list[str]) -> list[str]:
    return [house for house in houses if not ally_of(game, house)]


def _while_out_of_reach(game: Thrones, question: Question[Any], _: Json) -> Json:
    points, numbers = scores(game), game.options(Options)
    others = suitors(game, question.actor, question.details["asked"])
    best = points[question.actor] + max(points[other] for other in others)
    return ASK if best + WITHIN_SIGHT >= numbers.joint_score else None


module.instruction(
    "late-alliances",
    "Ask me to propose an alliance only when one could soon win",
    {propose: _while_out_of_reach},
    note=f"That is when two of you are within {WITHIN_SIGHT} points of the joint score.",
    rule="alliances.2",
    usual=True,
)
module.instruction(
    "no-alliances",
    "Neither propose nor accept alliances",
    dict.fromkeys((propose, accept), by_default),
    rule="alliances.2",
)
