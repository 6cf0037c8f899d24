"""The standing instructions of the base game."""

from collections.abc import Sequence
from typing import Any

from moothall.engine import ASK, Question, as_set, by_default
from moothall.engine.forms import Amount, Form, Json, SomeOf
from moothall.engine.instructions import Switch
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.combat.casualties import casualties
from moothall.games.thrones.combat.fight import BEFORE_VICTOR, blade, tie_winner
from moothall.games.thrones.combat.strength import lead
from moothall.games.thrones.combat.support import refuse_support, support
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.consolidate import consolidate
from moothall.games.thrones.steps.raid import raid, raid_targets
from moothall.games.thrones.steps.raven import raven


def _backing(game: Thrones, question: Question[Any], _: Json) -> Json:
    """The three instructions about support are read together, and must settle every area between them."""
    seat = question.seat
    friends, foes = always_support.setting(game, seat) or (), never_support.setting(game, seat) or ()

    def side(sides: Sequence[str]) -> Json:
        if own := [house for house in sides if game.one_family(question.actor, house)]:
            return own[0] if len(own) == 1 and support_myself.setting(game, seat) else ASK
        left = [house for house in sides if house not in foes]
        if len(liked := [house for house in left if house in friends]) == 1:
            return liked[0]
        return ASK if left else None

    answer = {area: side(sides) for area, sides in question.details["offers"].items()}
    return ASK if ASK in answer.values() else answer


def rivals(game: Thrones, seat: str) -> Form[list[str]]:
    others = [house for house in game.state.houses if game.owner(house) != game.owner(seat)]
    return SomeOf(others, 1, len(others), "house")


support_myself = base.instruction(
    "support-myself", "Always support myself", {support: _backing}, rule="T.support.3", usual=True
)
always_support = base.instruction(
    "always-support",
    "Always support these houses",
    {support: _backing},
    form=rivals,
    note="Never against yourself. If two of them fight, you are asked.",
    rule="T.support.3",
)
never_support = base.instruction(
    "never-support",
    "Never support these houses",
    {support: _backing},
    form=rivals,
    note="You are still asked if you could support the other side.",
    rule="T.support.3",
)
base.instruction(
    "accept-support", "Accept all support", {refuse_support: by_default}, rule="T.support.10", usual=True
)


def spare_weapon(game: Thrones, question: Question[Any], _: Json) -> Json:
    """Declines a +1 unless it would turn the combat."""
    if game.hooks[BEFORE_VICTOR]:
        # Some rule may yet change the strengths.
        return ASK
    own = next(side for side in game.combat.sides if game.master(side.house) == question.actor)
    return ASK if lead(game, own) == (0 if tie_winner(game) is not own else -1) else False


base.instruction(
    "spare-blade",
    "Ask about the Blade only when it would turn the combat",
    {blade: spare_weapon},
    rule="T.combat.8",
    usual=True,
)
base.instruction(
    "footmen-first",
    "Lose footmen first as casualties",
    {casualties: by_default},
    rule="T.combat.11",
    usual=True,
)


def _idle_raid(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if any(raid_targets(game, question.actor).values()) else question.form.default()


base.instruction(
    "idle-raids",
    "Clear my Raids when none has a target",
    {raid: _idle_raid},
    rule="T.raid.1",
    usual=True,
)


def _plain_power(game: Thrones, question: Question[Any], _: Json) -> Json:
    """Takes the orders that offer no choice, leaving one that could muster for last."""
    form = consolidate.build(game, question.actor)
    for area in next(form.choices(form.blank())).options or ():
        if len(uses := next(form.choices({"area": area})).options or ()) == 1:
            return {"area": area, "action": uses[0]}
    return ASK


base.instruction(
    "collect-power",
    "Collect my Consolidate Power orders",
    {consolidate: _plain_power},
    note="You are still asked about one that could muster, after the others.",
    rule="T.consolidate.1",
    usual=True,
)


def while_a_house_has_the_raven(game: Thrones, house: str) -> Form[bool] | None:
    return Switch() if game.holder(RAVEN) in game.state.houses else None


base.instruction(
    "no-raven",
    "Don't ask me about the Raven",
    {raven: by_default},
    form=while_a_house_has_the_raven,
    rule="T.planning.7",
)


def coming_bid(game: Thrones, house: str) -> Form[int] | None:
    """One figure would not say which of a seat's houses is to bid it."""
    alone = house in game.state.houses and len(game.actors_of(game.owner(house))) == 1
    return Amount(0, game.power(house), "Power") if alone else None


base.instruction(
    "next-bid",
    "My next bid",
    {bid: as_set},
    form=coming_bid,
    note="For whichever track or wildling attack comes next. If you cannot pay it by then, you are asked.",
    rule="T.bidding.2",
    once=True,
)
