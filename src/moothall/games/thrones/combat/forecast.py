"""The range of outcomes of a march that is being planned, from what the whole table can see."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from msgspec import structs

from moothall.engine import Filter
from moothall.engine.forms import Json
from moothall.engine.questions import Forecast
from moothall.engine.secrecy import masked
from moothall.engine.words import joined
from moothall.games.thrones.base import base
from moothall.games.thrones.cards.ability import ABILITIES
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.casualties import spared
from moothall.games.thrones.combat.fight import begin_combat, blade_side, tie_winner
from moothall.games.thrones.combat.neutral import Moves, strength_against_neutral
from moothall.games.thrones.combat.strength import FINAL_STRENGTH, FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import BOUND_TO_SUPPORT, supporters
from moothall.games.thrones.hands import likely_hand, strongest_first
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side, Unit
from moothall.games.thrones.steps.march import march
from moothall.games.thrones.steps.marching import March, Move, Pledges
from moothall.games.thrones.transport import defended, held_by_strangers
from moothall.games.thrones.units import move_units

_BEFORE_THE_VICTOR = (playing.CANCEL_WINDOW, playing.IMMEDIATE, playing.REVEAL)


class Swing(NamedTuple):
    """The most that chance may add to a side. A forecast says that it counts `what`."""

    what: str
    strength: int = 0
    swords: int = 0
    fortifications: int = 0


SWINGS: Filter[Thrones, list[Swing], [Side]] = Filter(
    "swings", "What a forecast should allow that a side may draw or roll during a combat."
)


class Span(NamedTuple):
    least: int
    most: int

    @classmethod
    def over(cls, spans: Iterable["Span"]) -> "Span":
        ends = [end for span in spans for end in span]
        return cls(min(ends), max(ends))

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}–{self.most}"


class Clash(NamedTuple):
    """One card against another, with one way for the support to fall. `fallen` is each side's, if beaten."""

    strengths: tuple[Span, Span]
    may_win: bool
    may_lose: bool
    fallen: tuple[Span, Span]


@base.forecasts(march)
def march_forecast(seen: Thrones, house: str, draft: Json, pledges: Pledges) -> Forecast | None:
    origin = draft.get("from", "")
    rows = [Move(row["units"], row["to"]) for row in draft.get("moves", ()) if "to" in row]
    moves = March(origin, rows).by_destination
    area = next((area for area in moves if defended(seen, area, house)), None)
    if area is None or held_by_strangers(seen, area):
        return None
    # A spectator's copy: it holds no secret, not even the house's own, and pieces can be moved on it.
    game = cast(Thrones, masked(seen, ()))
    if area in game.state.neutral_forces:
        return _against_neutral(game, house, origin, moves, area, pledges)
    begin_combat(game, house, origin, area)
    for to, kinds in moves.items():
        move_units(game, [Unit(house, kind) for kind in kinds], origin, to)
    return _Battle(game).forecast()


def _against_neutral(
    game: Thrones, house: str, origin: str, moves: Moves, area: str, pledges: Pledges
) -> Forecast:
    offered = pledges.get(area, list(supporters(game, area, [house])))
    alone, backed = (
        strength_against_neutral(game, house, origin, moves, area, pledged).value
        for pledged in (pledges.get(area, ()), offered)
    )
    force = game.state.neutral_forces[area]
    verdict = (
        "you take it" if alone >= force else "you need support" if backed >= force else "too weak so far"
    )
    headline = f"{game.rules.words.name(area)}: {verdict}, with {Span(alone, backed)} against {force}."
    return Forecast(
        headline, notes=["Against a neutral force no cards are played, and equalling it is enough."]
    )


class _Battle:
    """Tries every pair of cards by the rules' own count, on a game whose combat has just begun."""

    def __init__(self, game: Thrones) -> None:
        self.game = game
        self.name = game.rules.words.name
        self.sides = game.combat.sides
        self.houses = [side.house for side in self.sides]
        self.hands = [strongest_first(game, dict.fromkeys(likely_hand(game, house))) for house in self.houses]
        self.swings = [SWINGS.apply(game, [], side) for side in self.sides]
        self.wielder = side.house if (side := blade_side(game)) else None
        offers = supporters(game, game.combat.area, self.houses)
        self.pledged = BOUND_TO_SUPPORT.apply(game, {}, offers) | {
            area: house
            for area, houses in offers.items()
            for house in houses
            if game.one_family(game.state.orders[area].house, house)
        }
        self.undecided = {area: houses for area, houses in offers.items() if area not in self.pledged}

    def _backings(self) -> Iterator[dict[str, str]]:
        """The undecided all stay out, all back the attacker, or all back the defender."""
        yield self.pledged
        for house in self.houses:
            if won_over := {area: house for area, houses in self.undecided.items() if house in houses}:
                yield self.pledged | won_over

    def _clashes(self, *cards: str | None) -> list[Clash]:
        combat, clashes = self.game.combat, []
        for backing in self._backings():
            combat.attacker, combat.defender = (
                structs.replace(
                    side,
                    support=[area for area, house in backing.items() if house == side.house],
                    cards=[card] if card else [],
                    abilities=[card] if card else [],
                )
                for side, card in zip(self.sides, cards, strict=True)
            )
            own, other = self._strength(combat.attacker), self._strength(combat.defender)
            needed = 0 if tie_winner(self.game).attacking else 1
            may_win, may_lose = own.most - other.least >= needed, own.least - other.most < needed
            fallen = self._fallen(combat.attacker), self._fallen(combat.defender)
            clashes.append(Clash((own, other), may_win, may_lose, fallen))
        return clashes

    def _swings(self, side: Side) -> list[Swing]:
        return self.swings[not side.attacking]

    def _strength(self, side: Side) -> Span:
        """The attacker can count on its own Blade, but cannot know whether the defender will draw."""
        total = STRENGTH.total(self.game, side).value
        if FINAL_STRENGTH.apply(self.game, None, side):
            return Span(total, total)
        blade, luck = self.wielder == side.house, sum(swing.strength for swing in self._swings(side))
        return Span(total + (blade and side.attacking), total + blade + luck)

    def _fallen(self, loser: Side) -> Span:
        game, winner = self.game, self.game.opponent(loser)
        units = game.units_of(loser.house, loser.area)
        doomed = sum(unit.routed or not game.unit_types[unit.kind].retreats for unit in units)
        exposed = 0 if spared(game, loser) else len(units) - doomed
        swords = SWORDS.total(game, winner).value - FORTIFICATIONS.total(game, loser).value
        fewest = swords - sum(swing.fortifications for swing in self._swings(loser))
        most = swords + sum(swing.swords for swing in self._swings(winner))
        return Span(*(doomed + max(0, min(count, exposed)) for count in (fewest, most)))

    def forecast(self) -> Forecast:
        own, theirs = (list[str | None](hand) or [None] for hand in self.hands)
        tried = {card: [self._clashes(card, against) for against in theirs] for card in own}
        every = [clash for meetings in tried.values() for clashes in meetings for clash in clashes]
        wins, losses = [c for c in every if c.may_win], [c for c in every if c.may_lose]
        ours, their = (Span.over(clash.strengths[n] for clash in every) for n in (0, 1))
        uncounted = self._uncounted()
        if wins and losses:
            verdict = "you may win or lose"
        else:
            verdict = f"you {'should' if uncounted else 'will'} {'win' if wins else 'lose'}"
        defender = self.name(self.houses[1])
        notes = [f"If you win, {defender} loses {_units(wins, 1)}, before any retreat."] if wins else []
        notes += [f"If you lose, you lose {_units(losses, 0)}, before any retreat."] if losses else []
        notes += [f"The ranges allow for {joined(counted)}."] if (counted := self._counted()) else []
        notes += [f"They leave out {joined(uncounted)}."] if uncounted else []
        return Forecast(
            f"{self.name(self.game.combat.area)}: {verdict}, with {ours} against {their}.",
            ["Your card", "Strength", f"{defender}’s cards beaten"],
            [self._row(card, meetings) for card, meetings in tried.items() if card],
            notes,
        )

    def _row(self, card: str, meetings: Sequence[list[Clash]]) -> list[str]:
        surely = sum(not any(clash.may_lose for clash in clashes) for clashes in meetings)
        perhaps = sum(any(clash.may_win for clash in clashes) for clashes in meetings)
        strength = Span.over(clash.strengths[0] for clashes in meetings for clash in clashes)
        return [self.name(card), str(strength), f"{Span(surely, perhaps)} of {len(meetings)}"]

    def _counted(self) -> list[str]:
        orders = self.game.state.orders
        counted = ["both hands"] if any(self.hands) else []
        if self.houses[0] in self.pledged.values():
            counted.append("your own support")
        if undecided := list(dict.fromkeys(self.name(orders[area].house) for area in self.undecided)):
            counted.append(f"the undeclared support of {joined(undecided)}")
        if self.wielder:
            counted.append("your use of the Blade" if self.wielder == self.houses[0] else "their Blade")
        return counted + list(dict.fromkeys(swing.what for swings in self.swings for swing in swings))

    def _uncounted(self) -> list[str]:
        """Text that acts during the combat, and does not simply add to a total."""
        abilities = self.game.rules[ABILITIES]
        acting = [
            self.name(card)
            for card in dict.fromkeys(card for hand in self.hands for card in hand)
            if card in abilities and any(window in abilities[card].effects for window in _BEFORE_THE_VICTOR)
        ]
        uncounted = [f"the text of {joined(acting)}"] if acting else []
        if len(self.game.rules.modules) > 1:
            uncounted.append("anything else that a module lets players spend or play")
        return uncounted


def _units(clashes: list[Clash], side: int) -> str:
    fallen = Span.over(clash.fallen[side] for clash in clashes)
    return "no units" if not fallen.most else f"{fallen} unit{'s' * (fallen != (1, 1))}"
