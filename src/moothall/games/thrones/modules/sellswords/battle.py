"""A company in combat: its cards, its elephants and its abilities."""

from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.playing import KEPT_IN, OUTCOME, PLAYABLE
from moothall.games.thrones.combat.strength import FIGHTERS, Fighter
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.hands import HOUSE_CARDS, CardsReturned, strongest_first
from moothall.games.thrones.modules.sellswords.module import (
    BRAVE,
    CHARGE,
    ELEPHANT,
    KINDS,
    SECOND_SONS,
    Options,
    companies,
    employed_by,
    module,
    troops_in,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import House, Side, Unit
from moothall.games.thrones.units import ROUTED


@module.changes(PLAYABLE)
def company_cards(game: Thrones, cards: list[str], house: str) -> list[str] | None:
    combat, name = game.state.combat, employed_by(game, house)
    if combat and name and house in game.players and troops_in(game, house, combat.area):
        return cards + strongest_first(game, companies(game)[name].cards.hand)
    return None


@module.changes(KEPT_IN)
def they_stay_with_the_company(game: Thrones, piles: House, card: str) -> House | None:
    company = companies(game).get(game.rules[HOUSE_CARDS][card].deck)
    return company.cards if company else None


@module.at(COMBAT_ENDED, priority=-1)
def the_fourth_returns_the_others(game: Thrones) -> None:
    for company in companies(game).values():
        own = company.cards
        if company.employer and not own.hand:
            own.hand, own.discards = own.discards[:-1], own.discards[-1:]
            game.announce(CardsReturned(company.employer, tuple(own.hand), "empty-hand"))


@module.changes(FIGHTERS, "base")
def elephants_charge(game: Thrones, fighters: list[Fighter], side: Side) -> None:
    for fighter in fighters if side.attacking else ():
        if fighter.unit.kind == ELEPHANT:
            fighter.usual = fighter.strength = CHARGE


@module.changes(ROUTED)
def second_sons_keep_their_order(game: Thrones, units: list[Unit]) -> list[Unit]:
    employer = companies(game)[SECOND_SONS].employer
    return [Unit(u.house, u.kind) if u.house == employer and u.kind in KINDS else u for u in units]


@module.at(OUTCOME)
def brave_companions_plunder(game: Thrones, side: Side) -> None:
    if game.won(side) and employed_by(game, side.house) == BRAVE and troops_in(game, side.house, side.area):
        gain_gold(game, side.house, game.options(Options).plunder, BRAVE)
