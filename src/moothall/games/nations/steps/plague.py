"""Plague: how it takes hold, spreads, wears towns down and ends."""

from moothall.engine import Event, Words
from moothall.games.nations.base import base
from moothall.games.nations.effects import PLAGUE_ROLLS, Terms, total
from moothall.games.nations.lore import TECHNOLOGY
from moothall.games.nations.orders.wording import in_terms
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import IMPROVEMENTS, town_in, with_damaged

SPREADS_UP_TO, ENDS_FROM = 3, 6


@base.event(rule="N.plague.7")
class PlagueRolled(Event, frozen=True):
    province: str
    die: int
    terms: Terms

    def sentence(self, words: Words) -> str:
        result = self.die + total(self.terms)
        fate = "spreads" if result <= SPREADS_UP_TO else "ends" if result >= ENDS_FROM else "lingers"
        roll = f"{self.die}, {in_terms(self.terms, words)}" if self.terms else self.die
        return self.say(
            words, "The plague in {province} {fate:raw} (rolled {roll:raw}).", fate=fate, roll=roll
        )


@base.event(rule="N.plague.6", weight="major")
class Infected(Event, frozen=True):
    province: str
    was_populous: bool

    def sentence(self, words: Words) -> str:
        return self.say(
            words, "{province} has the plague" + ", and is no longer Populous" * self.was_populous + "."
        )


@base.event("Plague wears the {town} of {province} down to a {left}.", rule="N.plague.10")
class TownWasted(Event, frozen=True):
    province: str
    town: str
    left: str


def infect(game: Nations, key: str) -> None:
    province = game.state.provinces[key]
    game.announce(Infected(key, province.populous))
    province.infected, province.populous = True, False


def _remedies(game: Nations, owner: str | None) -> Terms:
    terms = game.powers(owner).terms(PLAGUE_ROLLS) if owner else ()
    learned = [term for term in terms if game.lore[term[0]].kind == TECHNOLOGY]
    if game.table.plague_bonus_once and learned:
        return (*(term for term in terms if term not in learned), max(learned, key=lambda term: term[1]))
    return terms


def _waste(game: Nations, key: str) -> None:
    province = game.state.provinces[key]
    if (town := town_in(province.improvements)) and (lower := IMPROVEMENTS[town].replaces):
        province.improvements = with_damaged(province.improvements, town)
        game.announce(TownWasted(key, town, lower))


@base.step("Upkeep")
def plague(game: Nations) -> None:
    provinces, table = game.state.provinces, game.table
    sick = [key for key, province in provinces.items() if province.infected]
    for key in sick:
        if table.plague_degrades_first:
            _waste(game, key)
        roll = PlagueRolled(key, game.dice.roll(6, "plague", key), _remedies(game, provinces[key].owner))
        game.announce(roll)
        result = roll.die + total(roll.terms)
        if result >= ENDS_FROM:
            provinces[key].infected = False
            continue
        spared = (
            near for near in game.land.borders[key] if near not in sick and not provinces[near].infected
        )
        if result <= SPREADS_UP_TO and (towns := [k for k in spared if town_in(provinces[k].improvements)]):
            for town in towns if table.plague_spreads_to_all else [game.by_lot(towns, "spread", key)]:
                infect(game, town)
        if not table.plague_degrades_first:
            _waste(game, key)
