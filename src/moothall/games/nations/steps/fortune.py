"""The five random events."""

from collections.abc import Callable
from typing import NamedTuple

from moothall.engine import Event, Words
from moothall.games.nations.base import base
from moothall.games.nations.effects import QUAKE_LOSSES, RESISTS
from moothall.games.nations.play import Nations
from moothall.games.nations.state import Province
from moothall.games.nations.steps.plague import infect
from moothall.games.nations.tables import IMPROVEMENTS, with_damaged

RESISTED_FROM = 4
QUAKE_HITS = 2


@base.event("No event this Turn (rolled {die}).", rule="N.event.1", weight="minor")
class Calm(Event, frozen=True):
    die: int


@base.event(rule="N.event.1", weight="major")
class Befell(Event, frozen=True):
    die: int
    name: str
    target: str | None

    def sentence(self, words: Words) -> str:
        where = "for {target}" if self.target else "which finds no target"
        return self.say(words, "An event (rolled {die}): {name:raw}, " + where + ".")


@base.event(rule="N.tech.6")
class OutbreakFought(Event, frozen=True):
    nation: str
    die: int

    def sentence(self, words: Words) -> str:
        verb = "stops" if self.die >= RESISTED_FROM else "fails to stop"
        return self.say(words, "{nation} " + verb + " the outbreak (rolled {die}).")


@base.event(rule="N.event.4")
class Damaged(Event, frozen=True):
    province: str
    improvement: str

    def sentence(self, words: Words) -> str:
        lower = IMPROVEMENTS[self.improvement].replaces
        fate = "drops to a {lower}" if lower else "is destroyed"
        return self.say(words, "The {improvement} in {province} " + fate + ".", lower=lower)


@base.event(rule="N.event.6")
class Migrated(Event, frozen=True):
    province: str
    populous: bool

    def sentence(self, words: Words) -> str:
        return self.say(words, "{province} is " + ("now" if self.populous else "no longer") + " Populous.")


@base.event("{nation} gains {points} RP towards {project}.", rule="N.event.7")
class Counselled(Event, frozen=True):
    nation: str
    project: str
    points: int


def damage(game: Nations, key: str, hits: int, cause: str) -> None:
    """Each hit falls on a different Improvement, drawn at random."""
    province = game.state.provinces[key]
    unharmed = list(province.improvements)
    for _ in range(min(hits, len(unharmed))):
        unharmed.remove(kind := game.by_lot(unharmed, cause, key))
        province.improvements = with_damaged(province.improvements, kind)
        game.announce(Damaged(key, kind))


def _outbreak(game: Nations, key: str) -> None:
    if (owner := game.state.provinces[key].owner) and RESISTS in game.powers(owner):
        game.announce(fought := OutbreakFought(owner, game.dice.roll(6, "resist")))
        if fought.die >= RESISTED_FROM:
            return
    infect(game, key)


def _earthquake(game: Nations, key: str) -> None:
    owner = game.state.provinces[key].owner
    damage(game, key, QUAKE_HITS + (game.powers(owner).total(QUAKE_LOSSES) if owner else 0), "earthquake")


def _migration(game: Nations, key: str) -> None:
    province = game.state.provinces[key]
    province.populous = not province.populous
    game.announce(Migrated(key, province.populous))


def _wise_man(game: Nations, nation: str) -> None:
    its = game.state.nations[nation]
    if project := its.project:
        points = game.lore[project].cost // 10
        its.progress[project] = its.progress.get(project, 0) + points
        game.announce(Counselled(nation, project, points))


def _where(suits: Callable[[Province], object]) -> Callable[[Nations], list[str]]:
    return lambda game: [key for key, province in game.state.provinces.items() if suits(province)]


class Fortune(NamedTuple):
    name: str
    targets: Callable[[Nations], list[str]]
    strike: Callable[[Nations, str], None]


FORTUNES = (
    Fortune("Plague Outbreak", _where(lambda its: its.owner and not its.infected), _outbreak),
    Fortune("Earthquake", _where(lambda its: its.improvements), _earthquake),
    Fortune("Emigration Wave", _where(lambda its: its.populous), _migration),
    Fortune("Wise Man", lambda game: [n for n in game.living if game.state.nations[n].project], _wise_man),
    Fortune("Immigration Boom", _where(lambda its: not its.populous and not its.infected), _migration),
)


@base.step("Upkeep")
def random_event(game: Nations) -> None:
    if (die := game.dice.roll(6, "event")) > game.table.event_chance:
        game.announce(Calm(die))
        return
    fortune = game.by_lot(FORTUNES, "fortune")
    target = game.by_lot(targets, "target") if (targets := fortune.targets(game)) else None
    game.announce(Befell(die, fortune.name, target))
    if target:
        fortune.strike(game, target)
