"""What every rule is handed as `game`, with the questions about the position that they all ask."""

from typing import Any

from moothall.engine import SEAT_OF, Play, RuleSet
from moothall.engine.dice import Script
from moothall.games.houses.base import base
from moothall.games.houses.options import Options
from moothall.games.houses.realm import Title, realm_of
from moothall.games.houses.state import Orders, Peace

HEADS, TAILS = 1, 2


class Houses(Play):
    def __init__(self, rules: RuleSet, root: Any, key: bytes = b"", script: Script | None = None) -> None:
        super().__init__(rules, root, key, script)
        self.state = base.state(self)
        self.realm = realm_of(rules)
        self.table = self.options(Options)

    @property
    def living(self) -> list[str]:
        return [name for name, house in self.state.houses.items() if not house.eliminated]

    @property
    def orders(self) -> dict[str, Orders]:
        """This Turn's, in seat order, once they are all in."""
        return {house: secret.face for house, secret in self.state.orders.items()}

    def house_at(self, seat: str) -> str | None:
        """The living House that a seat plays."""
        return next((name for name in self.living if self.state.houses[name].seat == seat), None)

    def lands_of(self, house: str) -> list[str]:
        return [land for land, holder in self.state.holders.items() if holder == house]

    def titles_of(self, house: str) -> list[Title]:
        return [self.realm.titles[title] for title, holder in self.state.titles.items() if holder == house]

    def qualifies(self, house: str, title: Title) -> bool:
        holders = self.state.holders
        return not title.needs or [holders.get(land) for land in title.lands].count(house) >= title.needs

    def peace_between(self, house: str, other: str) -> Peace | None:
        for peace in self.state.peaces:
            if house in peace.houses and other in peace.houses:
                return peace
        return None

    def partners_of(self, house: str) -> list[str]:
        """The Houses with which it has a Blood Peace."""
        return [other_of(peace.houses, house) for peace in self.state.peaces if house in peace.houses]

    def spouses_of(self, house: str) -> list[str]:
        return [other_of(pair, house) for pair in self.state.marriages if house in pair]

    def heads(self, kind: str, subject: str = "") -> bool:
        return self.dice.roll(2, kind, subject) == HEADS


def other_of(pair: tuple[str, str], house: str) -> str:
    return pair[1] if pair[0] == house else pair[0]


@base.changes(SEAT_OF, "base")
def seat_of_house(game: Houses, actor: str) -> str:
    """Until it has founded its House, a seat acts for itself."""
    house = game.state.houses.get(actor)
    return house.seat if house else actor
