"""A character as its sheet shows it."""

import zlib
from typing import NamedTuple

from moothall.engine.words import capitalised, percent, unlike
from moothall.games.knights import clock, standing, stock
from moothall.games.knights.characters import Character, Item
from moothall.games.knights.odds import save_chance
from moothall.games.knights.play import Knights
from moothall.games.knights.realm.tasks import task_pool
from moothall.games.knights.state import REFEREE

SCORES = {"vig": "Vigour", "fin": "Finesse", "cha": "Charisma", "guard": "Guard"}
PLACES = {"used": "In hand or worn", "carried": "Carried", "stowed": "Stowed", "dropped": "Dropped"}
# A fess, a pale, a chevron, a bend, a saltire, a cross and a chief, as strokes across a shield 40 wide.
ORDINARIES = (
    "M0 21H40",
    "M20 0V48",
    "M0 34 20 16 40 34",
    "M0 0 40 42",
    "M0 0 40 42M40 0 0 42",
    "M20 0V48M0 19H40",
    "M0 6H40",
)
FIELDS = {"company": "#6f6248", "foes": "#2b2724"}


class Figure(NamedTuple):
    key: str
    label: str
    now: int
    most: int


class Thing(NamedTuple):
    """`key` is its option in a form."""

    key: str
    item: Item
    notes: str


class Sheet:
    def __init__(self, game: Knights, who: Character, seats: tuple[str, ...]) -> None:
        self._game, self.who = game, who
        self.seat = game.player_of(who)
        self.mine = REFEREE in seats or self.seat in seats

    @property
    def colour(self) -> str:
        seats = (seat.colour for seat in self._game.rules.seats if seat.id == self.seat != REFEREE)
        return next(seats, FIELDS[self.who.side])

    @property
    def ordinary(self) -> str:
        return ORDINARIES[zlib.crc32(self.who.id.encode()) % len(ORDINARIES)]

    @property
    def title(self) -> str:
        who = self.who
        if who.kind == "knight":
            return standing.RANKS[standing.rank(who.glory)][0]
        kind = {"squire": "Squire", "steed": "Steed", "warband": "Warband"}.get(who.kind, "")
        if who.master:
            return f"{kind or 'Follower'} of {self._game.cast[who.master].name}"
        seats = (
            f"{office} of {domain.name}"
            for domain in self._game.state.domains.values()
            for office, holder in domain.council.items()
            if holder == who.id
        )
        return next(seats, kind or who.band)

    @property
    def ranks(self) -> list[tuple[int, str, str, bool]]:
        reached = standing.rank(self.who.glory)
        return [(n * standing.GLORY_A_RANK, *rank, n == reached) for n, rank in enumerate(standing.RANKS)]

    @property
    def above_rank(self) -> list[str]:
        return standing.above_rank(self._game, self.who)

    @property
    def figures(self) -> list[Figure]:
        keys = ["guard"] if self.who.kind == "structure" else SCORES
        return [Figure(key, SCORES[key], self.who.score(key).now, self.who.score(key).most) for key in keys]

    @property
    def armour(self) -> int:
        return standing.armour(self._game, self.who)

    @property
    def armour_terms(self) -> dict[str, int]:
        return standing.armour_terms(self._game, self.who)

    @property
    def weapon(self) -> str:
        unarmed = "" if self.who.kind in ("structure", "steed") else "Unarmed"
        return f"{arm.name} {stock.qualities(arm)}" if (arm := self.who.arm) else unarmed

    @property
    def things(self) -> list[tuple[str, list[Thing]]]:
        things: list[Thing] = []
        for item in self.who.gear:
            notes = [stock.qualities(item.arm) if item.arm else "", "bulky" * standing.weighs(item)]
            key = unlike(item.name, [thing.key for thing in things])
            things.append(Thing(key, item, ", ".join(filter(None, notes))))
        placed = (
            (label, [each for each in things if each.item.place == key]) for key, label in PLACES.items()
        )
        return [(label, found) for label, found in placed if found]

    @property
    def bulk(self) -> str:
        return f"{sum(map(standing.weighs, self.who.gear))} of {standing.MOST_BULK}"

    @property
    def burdens(self) -> list[tuple[str, str]]:
        return [(name, standing.reliefs(self._game).get(name, "")) for name in self.who.burdens]

    @property
    def ills(self) -> list[str]:
        who = self.who
        if who.dead:
            return [{"warband": "Wiped out", "structure": "Destroyed"}.get(who.kind, "Dead")]
        causes = standing.exposure(who)
        ills = {
            "Mortally Wounded" if who.individual else "Routed": who.mortal,
            "Wounded": who.vig.now < who.vig.most and not who.mortal,
            f"Exposed: {', '.join(causes)}": causes,
        }
        ongoing = [capitalised(f"{each.cause} d{each.die}") for each in who.ongoing]
        return [*(ill for ill, holds in ills.items() if holds), *ongoing]

    @property
    def marks(self) -> list[str]:
        who = self.who
        marks = {
            "Mounted": who.mounted,
            f"Trample d{who.trample}": who.trample,
            "Leader": who.leader,
            "Large": who.large,
            "Wooden": who.wooden,
            "Experienced": who.experienced,
            "Fed": who.fed,
            "Rested": who.rested,
        }
        return [mark for mark, holds in marks.items() if holds]

    @property
    def task(self) -> str:
        if not (task := self.who.task):
            return ""
        chance = save_chance(task_pool(self._game, self.who, task).dice, self.who.score(task.virtue).now)
        odds = f"{percent(chance)} in {task.virtue.upper()}" if task.ruling == "save" else task.ruling
        return capitalised(f"{task.aim}: due in {clock.span(task.due - self._game.state.now)}, {odds}")

    @property
    def followers(self) -> list["Sheet"]:
        return [Sheet(self._game, who, ()) for who in self._game.cast.values() if who.master == self.who.id]

    @property
    def traits(self) -> str:
        return ", ".join(self.who.traits)

    @property
    def skills(self) -> str:
        return ", ".join(self.who.skills)
