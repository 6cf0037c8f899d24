"""Conquest: every attack of the Turn, rolled against the map as it stood when they began."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from moothall.engine import Event, Frozen, Words
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import gain, lose, pay
from moothall.games.houses.strength import Strength, defence, strength
from moothall.games.houses.tables import RANKS
from moothall.games.houses.titles import lapse_titles

CONQUEST_GAIN = 2
DEFENCE_GAIN = 1
TERRITORY_LOSS = 1
BREACH = 4


class Attack(NamedTuple):
    house: str
    target: str
    aspect: str
    paid: int


class Side(Frozen, frozen=True):
    """One side's roll. A neutral Territory has no House. `extra` says what gave the dice beyond three."""

    house: str | None
    dice: tuple[int, ...]
    resources: int
    landgrave: int
    prestige: int
    extra: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + self.resources + self.landgrave + self.prestige


class Battle(NamedTuple):
    house: str
    target: str
    holder: str | None
    margin: int


@base.event("Your attack on {territory} is dropped: only a Count or Duke makes two.", rule="H.rank.6")
class AttackDropped(Event, frozen=True):
    territory: str


@base.event(
    "{house} attacks {where:raw} by {aspect} and {result:raw}: {attack:raw} against {defence:raw}.",
    rule="H.conquest.9",
)
class Attacked(Event, frozen=True):
    territory: str
    aspect: str
    attacker: Side
    defender: Side

    def sentence(self, words: Words) -> str:
        return self.say(
            words,
            self.template,
            house=self.attacker.house,
            where=f"{words.name(self.territory)} ({self.defender.house or 'neutral'})",
            result="prevails" if self.attacker.total > self.defender.total else "fails",
            attack=_reckoning(self.attacker, words),
            defence=_reckoning(self.defender, words),
        )


def _reckoning(side: Side, words: Words) -> str:
    bonuses = {"Resources": side.resources, "Landgrave": side.landgrave, "Prestige": side.prestige}
    added = [f"{name} +{bonus}" for name, bonus in bonuses.items() if bonus]
    dice = "+".join(map(str, side.dice))
    if side.extra:
        dice += f" with {'dice' if len(side.extra) > 1 else 'a die'} for {words.name(side.extra)}"
    return f"{side.total} ({', '.join([dice, *added])})"


@base.event(
    "{house} prevails in {territory} by {margin}, but the greatest margin takes it, and that is {greatest}.",
    rule="H.conquest.13",
)
class Outdone(Event, frozen=True):
    house: str
    territory: str
    margin: int
    greatest: int


@base.event("{houses} win {territory} by the same margin, so the lot decides.", rule="H.conquest.13")
class MarginsTied(Event, frozen=True):
    houses: tuple[str, ...]
    territory: str


@base.event("{house} takes {territory} and gains {gain} Prestige.", rule="H.prestige.4", weight="major")
class Taken(Event, frozen=True):
    house: str
    territory: str
    gain: int


@base.event("{house} keeps {territory} and gains {gain} Prestige.", rule="H.prestige.5")
class Kept(Event, frozen=True):
    house: str
    territory: str
    gain: int


@base.event("{house} loses {territory} and {loss} Prestige.", rule="H.prestige.7")
class Lost(Event, frozen=True):
    house: str
    territory: str
    loss: int


@base.event(
    "{house} has broken its Blood Peace with {other}, and loses {loss} Prestige.", "H.peace.8", "major"
)
class PeaceBroken(Event, frozen=True):
    house: str
    other: str
    loss: int


@base.event("{house} has lost its last Territory, and is no more.", rule="H.victory.1", weight="major")
class Eliminated(Event, frozen=True):
    house: str


@base.step(
    "Conquest", gist="Attacks are rolled in the attacker’s Aspect. Each point of Prestige paid adds 1."
)
def conquest(game: Houses) -> None:
    attacks = _pay_bids(game)
    pledges = _pay_pledges(game, {attack.target for attack in attacks})
    attacks.sort(key=lambda attack: game.realm.number[attack.target])
    battles = [_fight(game, attack, pledges.get(attack.target, 0)) for attack in attacks]
    _transfer(game, battles)
    _settle_peaces(game, battles)
    if not game.table.titles_lapse_at_court:
        lapse_titles(game)
    _eliminate(game)


def _pay_bids(game: Houses) -> list[Attack]:
    attacks = []
    for name, orders in game.orders.items():
        house = game.state.houses[name]
        allowed = RANKS[house.rank].attacks
        for target in orders.attack[allowed:]:
            game.confide(AttackDropped(target), house.seat)
        for target in orders.attack[:allowed]:
            paid = pay(game, name, orders.bids.get(target, 0))
            attacks.append(Attack(name, target, orders.aspects[target], paid))
    return attacks


def _pay_pledges(game: Houses, attacked: set[str]) -> dict[str, int]:
    return {
        land: pay(game, house, orders.pledges.get(land, 0))
        for house, orders in game.orders.items()
        for land in orders.defend
        if land in attacked
    }


def _fight(game: Houses, attack: Attack, pledge: int) -> Battle:
    house, target, aspect, bid = attack
    holders, subject = game.state.holders, f"{target}/{game.state.houses[house].seat}"

    def roll(kind: str, who: str | None, brought: Strength, paid: int) -> Side:
        dice = tuple([game.dice.roll(6, kind, subject) for _ in range(brought.dice)])
        return Side(who, dice, brought.resources, brought.landgrave, paid, brought.extra)

    attacker = roll("attack", house, strength(game, house, aspect, target), bid)
    defender = roll("defence", holders.get(target), defence(game, target, aspect), pledge)
    game.announce(Attacked(target, aspect, attacker, defender))
    return Battle(house, target, defender.house, attacker.total - defender.total)


def _transfer(game: Houses, battles: list[Battle]) -> None:
    holders, losers = game.state.holders, []
    for target, grouped in groupby(battles, attrgetter("target")):
        fought, holder = list(grouped), holders.get(target)
        if victory := _decisive(game, fought):
            house = holders[target] = victory.house
            game.announce(Taken(house, target, gain(game, house, CONQUEST_GAIN)))
            losers += [(holder, target)] if holder else []
        elif holder:
            game.announce(Kept(holder, target, gain(game, holder, DEFENCE_GAIN * len(fought))))
    # Losses follow all the gains, which matters at a table with a floor under Prestige.
    for house, target in losers:
        game.announce(Lost(house, target, lose(game, house, TERRITORY_LOSS)))


def _decisive(game: Houses, fought: list[Battle]) -> Battle | None:
    """The attack that takes the Territory, if any does."""
    greatest = max(battle.margin for battle in fought)
    if greatest <= 0:
        return None
    for battle in fought:
        if 0 < battle.margin < greatest:
            game.announce(Outdone(battle.house, battle.target, battle.margin, greatest))
    best = [battle for battle in fought if battle.margin == greatest]
    if len(best) > 1:
        game.announce(MarginsTied(tuple(battle.house for battle in best), best[0].target))
    return game.by_lot(best, "margin", best[0].target)


def _settle_peaces(game: Houses, battles: list[Battle]) -> None:
    struck = dict.fromkeys((battle.house, other) for battle in battles if (other := battle.holder))
    breaches = [
        (house, other, peace) for house, other in struck if (peace := game.peace_between(house, other))
    ]
    for house, other, peace in breaches:
        game.announce(PeaceBroken(house, other, lose(game, house, BREACH)))
        game.state.peaces = [kept for kept in game.state.peaces if kept is not peace]


def _eliminate(game: Houses) -> None:
    state = game.state
    for house in game.living:
        if house not in state.holders.values():
            state.houses[house].eliminated = True
            state.titles = {title: holder for title, holder in state.titles.items() if holder != house}
            state.marriages = [pair for pair in state.marriages if house not in pair]
            state.peaces = [peace for peace in state.peaces if house not in peace.houses]
            game.announce(Eliminated(house))
