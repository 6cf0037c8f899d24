"""What a House, or a neutral Territory, brings to a contest."""

from typing import NamedTuple

from moothall.games.houses.odds import Roll
from moothall.games.houses.play import Houses
from moothall.games.houses.tables import BASE_DICE, TRAITS


class Strength(NamedTuple):
    """`extra` are the Trait and the titles that each give a die."""

    extra: tuple[str, ...]
    resources: int
    landgrave: int = 0

    @property
    def dice(self) -> int:
        return BASE_DICE + len(self.extra)

    def roll(self, prestige: int = 0) -> Roll:
        return Roll(self.dice, self.resources + self.landgrave + prestige)


def strength(game: Houses, house: str, aspect: str, target: str | None = None) -> Strength:
    """In a contest for `target`. Without one, it is what the House can count on anywhere."""
    trait = game.state.houses[house].trait
    extra = [trait] * (TRAITS[trait] == aspect)
    landgrave = 0
    for title in game.titles_of(house):
        if title.kind == "landgrave" and (target in title.lands or not game.table.landgrave_local):
            landgrave += title.needs
        elif title.kind == "margrave" and target in title.lands:
            extra += [title.id] * (game.state.holders.get(title.lands[0]) == house)
        elif title.aspect == aspect:
            extra.append(title.id)
    return Strength(tuple(extra), _resources(game, game.lands_of(house), aspect), landgrave)


def defence(game: Houses, target: str, aspect: str) -> Strength:
    if holder := game.state.holders.get(target):
        return strength(game, holder, aspect, target)
    return Strength((), _resources(game, [target], aspect))


def _resources(game: Houses, lands: list[str], aspect: str) -> int:
    bonuses = game.realm.bonuses[aspect]
    total = sum([bonuses[land] for land in lands if land != game.state.unrest])
    return min(total, game.realm.printed_maxima[aspect]) if game.table.resource_cap else total


def rolls(game: Houses, house: str, target: str, aspect: str, bid: int = 0) -> tuple[Roll, Roll]:
    """The attack and the defence, before any pledge."""
    return strength(game, house, aspect, target).roll(bid), defence(game, target, aspect).roll()
