"""Marches, and then each Nation's battles in order of initiative."""

from moothall.engine import Event, Frozen, Words
from moothall.engine.words import joined, signed
from moothall.games.nations import strength
from moothall.games.nations.base import base
from moothall.games.nations.effects import Terms, total
from moothall.games.nations.orders.wording import in_terms
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Move
from moothall.games.nations.steps.fortune import Damaged, damage
from moothall.games.nations.tables import CAMP, counted


class Column(Frozen, frozen=True):
    """The Armies of one move, and the Crossing or Pass that hinders them."""

    origin: str
    armies: int
    hindrance: str | None

    def in_words(self, words: Words) -> str:
        hindered = f" ({words.name(self.hindrance)} −1)" if self.hindrance else ""
        return f"{counted(self.armies)} from {words.name(self.origin)}{hindered}"


# The attacker's die and modifier, then the defender's.
Round = tuple[int, int, int, int]


@base.event(rule="N.move.4", weight="minor")
class Marched(Event, frozen=True):
    nation: str
    origin: str
    target: str
    armies: int

    def sentence(self, words: Words) -> str:
        return self.say(
            words, "{nation} marches {force:raw} from {origin} to {target}.", force=counted(self.armies)
        )


@base.event(rule="N.combat.2")
class Fought(Event, frozen=True):
    nation: str
    target: str
    columns: tuple[Column, ...]
    attack: Terms
    holder: str | None
    defenders: int
    defence: Terms
    rounds: tuple[Round, ...]

    def sentence(self, words: Words) -> str:
        attack, defence = (
            f", with {in_terms(terms, words)}" * bool(terms) for terms in (self.attack, self.defence)
        )
        held = f"{self.holder} defends with {counted(self.defenders)}" if self.holder else "It is Unclaimed"
        return (
            f"{self.nation} attacks {words.name(self.target)}: "
            f"{joined([column.in_words(words) for column in self.columns])}{attack}. {held}{defence}. "
            f"Rolls: {'; '.join(map(_round_in_words, self.rounds))}."
        )


def _round_in_words(fought: Round) -> str:
    attack, defence = (f"{die}{signed(bonus) if bonus else ''}" for die, bonus in (fought[:2], fought[2:]))
    margin = sum(fought[:2]) - sum(fought[2:])
    fate = "a defender falls" if margin > 0 else "an attacker falls" if margin else "turned back"
    return f"{attack} to {defence}, {fate}"


@base.event(rule="N.combat.9", weight="major")
class Captured(Event, frozen=True):
    nation: str
    province: str
    loser: str | None
    armies: int
    fought: bool

    def sentence(self, words: Words) -> str:
        how = " from {loser}" * bool(self.loser) + " without a fight" * (not self.fought)
        return self.say(
            words, "{nation} takes {province}" + how + ", with {force:raw}.", force=counted(self.armies)
        )


@base.event("{nation} has no Army left in {origin} for its attack on {target}.", "N.move.6", "minor")
class CalledOff(Event, frozen=True):
    nation: str
    origin: str
    target: str


@base.event("{nation} has lost its last Province, and is eliminated.", rule="N.victory.1", weight="major")
class Eliminated(Event, frozen=True):
    nation: str


@base.event("The Crusade of {nation} against {target} is over.", rule="N.crusade.4")
class CrusadeEnded(Event, frozen=True):
    nation: str
    target: str


@base.step("Marches", gist="Moves within your own land are made, all at once.")
def marches(game: Nations) -> None:
    """Only attacks are left among the orders afterwards."""
    provinces = game.state.provinces
    for nation, orders in game.state.orders.items():
        moves, orders.move = orders.move, []
        for move in moves:
            if provinces[move.target].owner == nation:
                provinces[move.origin].armies -= move.armies
                provinces[move.target].armies += move.armies
                game.announce(Marched(nation, move.origin, move.target, move.armies))
            else:
                orders.move.append(move)


@base.step(
    "Attacks",
    gist="One Nation at a time. Each side rolls 1d6 with its modifiers, and the lower loses an Army.",
)
def attacks(game: Nations) -> None:
    for nation, orders in game.state.orders.items():
        moves, orders.move = orders.move, []
        for target in dict.fromkeys(move.target for move in moves):
            if columns := [move for move in moves if move.target == target and move.armies]:
                _battle(game, nation, target, columns)


def _battle(game: Nations, nation: str, target: str, moves: list[Move]) -> None:
    provinces, held = game.state.provinces, game.state.provinces[target]
    columns = [Column(m.origin, m.armies, strength.hindrance(game, nation, m.origin, target)) for m in moves]
    waiting = [column for column in columns for _ in range(column.armies)]
    defenders = left = strength.defenders(game, target)
    attack, defence = (
        strength.attack_terms(game, nation, target),
        strength.defence_terms(game, target, nation),
    )
    bonus, resistance, subject = total(attack), total(defence), f"{target}/{game.seat_of(nation)}"
    rounds: list[Round] = []
    while waiting and left:
        modifier = bonus - bool(waiting[0].hindrance)
        die, answer = game.dice.roll(6, "attack", subject), game.dice.roll(6, "defence", subject)
        rounds.append((die, modifier, answer, resistance))
        if (margin := die + modifier - answer - resistance) > 0:
            left -= 1
        elif margin:
            provinces[waiting.pop(0).origin].armies -= 1
        else:
            waiting = [] if game.table.draw_ends_battle else waiting[1:]
    if rounds:
        game.announce(
            Fought(nation, target, tuple(columns), attack, held.owner, defenders, defence, tuple(rounds))
        )
    if held.owner:
        held.armies = left
        _cut_attacks(game, held.owner, target, left)
    if not left:
        for column in waiting:
            provinces[column.origin].armies -= 1
        _capture(game, nation, target, len(waiting), fought=bool(rounds))


def _cut_attacks(game: Nations, nation: str, origin: str, left: int) -> None:
    """Of the attacks still to be made from a Province, the first listed keep what Armies are left."""
    for move in game.state.orders[nation].move:
        if move.origin == origin and move.armies:
            move.armies = min(move.armies, left)
            left -= move.armies
            if not move.armies:
                game.announce(CalledOff(nation, origin, move.target))


def _capture(game: Nations, nation: str, key: str, armies: int, fought: bool) -> None:
    province = game.state.provinces[key]
    loser, province.owner, province.armies = province.owner, nation, armies
    game.announce(Captured(nation, key, loser, armies, fought))
    if CAMP in province.improvements:
        province.improvements.remove(CAMP)
        game.announce(Damaged(key, CAMP))
    if fought:
        damage(game, key, 1, "raze")
    if loser and not game.lands_of(loser):
        game.announce(Eliminated(loser))
        eliminate(game, loser)


def eliminate(game: Nations, nation: str) -> None:
    game.state.nations[nation].eliminated = True
    for name, its in game.state.nations.items():
        if its.crusade and nation in (name, its.crusade):
            game.announce(CrusadeEnded(name, its.crusade))
            its.crusade = None
