"""What a rule of Knights is handed as `game`."""

from collections.abc import Iterable

from moothall.engine import Play
from moothall.games.knights.base import base
from moothall.games.knights.characters import Character
from moothall.games.knights.options import Options
from moothall.games.knights.state import REFEREE, Campaign, Domain, Fight, Fighter


class Knights(Play):
    @property
    def state(self) -> Campaign:
        return base.state(self)

    @property
    def table(self) -> Options:
        return self.options(Options)

    @property
    def cast(self) -> dict[str, Character]:
        return self.state.cast

    @property
    def fight(self) -> Fight:
        """For rules that apply only in combat."""
        assert self.state.fight
        return self.state.fight

    @property
    def living(self) -> list[Character]:
        return [who for who in self.cast.values() if not who.dead and not who.unsworn]

    @property
    def knights(self) -> list[Character]:
        """The players' living Knights."""
        return [who for who in self.living if who.played and who.kind == "knight"]

    @property
    def fighters(self) -> list[Character]:
        return self.named(self.state.fight.fighters) if self.state.fight else []

    def named(self, ids: Iterable[str]) -> list[Character]:
        return [self.cast[each] for each in ids]

    def part(self, who: Character) -> Fighter | None:
        return self.state.fight.fighters.get(who.id) if self.state.fight else None

    def able(self, who: Character) -> bool:
        """Standing, and not out of the combat."""
        part = self.part(who)
        return who.standing and not (part and part.out)

    def rider(self, steed: Character) -> Character | None:
        return next((who for who in self.cast.values() if who.rides == steed.id), None)

    def player_of(self, who: Character) -> str:
        """Squires and steeds go with their masters."""
        return self.player_of(self.cast[who.master]) if who.master else who.player or REFEREE

    def voice(self, seat: str) -> str:
        """Players speak and roll in their Knight's name."""
        own = (who.name for who in self.knights if who.player == seat != REFEREE)
        return next(own, self.rules.words.name(seat))

    def run_by(self, seat: str, among: Iterable[Character] | None = None) -> list[Character]:
        """The Referee may act for anyone."""
        return [
            who for who in (self.living if among is None else among) if seat in (REFEREE, self.player_of(who))
        ]

    def ruled_by(self, seat: str) -> list[Domain]:
        own = [who.id for who in self.run_by(seat)]
        return [domain for domain in self.state.domains.values() if seat == REFEREE or domain.ruler in own]
