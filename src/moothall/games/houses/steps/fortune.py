"""The random events."""

from moothall.engine import Event
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import gain, lose
from moothall.games.houses.realm import ARCH_TITLES
from moothall.games.houses.titles import bestow

DEED = 5


@base.event("Tails: there is no event.", rule="H.event.1", weight="minor")
class NoEvent(Event, frozen=True):
    pass


@base.event("Death in the Family: the Marriage of {houses} ends.", rule="H.event.3", weight="major")
class DeathInTheFamily(Event, frozen=True):
    houses: tuple[str, str]


@base.event("Death in the Family, but there is no Marriage for it to end.", rule="H.event.2")
class NobodyWidowed(Event, frozen=True):
    pass


@base.event("Heroic Deed: {house} gains {gain} Prestige.", rule="H.event.4", weight="major")
class HeroicDeed(Event, frozen=True):
    house: str
    gain: int


@base.event("Unrest in Province: {territory} gives no Resource bonus this Turn.", "H.event.5", "major")
class Unrest(Event, frozen=True):
    territory: str


@base.event("Dishonorable Conduct: {house} loses {loss} Prestige.", rule="H.event.7", weight="major")
class DishonorableConduct(Event, frozen=True):
    house: str
    loss: int


@base.event("The Golden Edict: the Emperor deals out the vacant Arch titles.", "H.event.8", "major")
class GoldenEdict(Event, frozen=True):
    pass


def death_in_the_family(game: Houses) -> None:
    marriages = game.state.marriages
    if not marriages:
        game.announce(NobodyWidowed())
        return
    pair = game.by_lot(marriages, "death")
    marriages.remove(pair)
    game.announce(DeathInTheFamily(pair))


def heroic_deed(game: Houses) -> None:
    house = game.by_lot(game.living, "deed")
    game.announce(HeroicDeed(house, gain(game, house, DEED)))


def unrest_in_province(game: Houses) -> None:
    game.state.unrest = land = game.by_lot(list(game.realm.territories), "unrest")
    game.announce(Unrest(land))


def dishonorable_conduct(game: Houses) -> None:
    house = game.by_lot(game.living, "dishonor")
    game.announce(DishonorableConduct(house, lose(game, house, DEED)))


def golden_edict(game: Houses) -> None:
    titles = game.state.titles
    game.state.edict_spent = True
    game.announce(GoldenEdict())
    for title in ARCH_TITLES:
        eligible = [house for house in game.living if house not in map(titles.get, ARCH_TITLES)]
        if title not in titles and eligible:
            bestow(game, title, game.by_lot(eligible, "edict", title))


RECURRING = (death_in_the_family, heroic_deed, unrest_in_province, dishonorable_conduct)


@base.step("Opening")
def toss_for_event(game: Houses) -> None:
    if game.heads("event"):
        happen = game.by_lot(RECURRING if game.state.edict_spent else (*RECURRING, golden_edict), "fortune")
        happen(game)
    else:
        game.announce(NoEvent())
