"""What a House may order in the present position."""

from moothall.engine import Refusal
from moothall.engine.forms import shown
from moothall.games.houses.play import Houses
from moothall.games.houses.state import Orders
from moothall.games.houses.steps.pacts import peace_terms
from moothall.games.houses.tables import ASPECTS, CONTEST, COURT_ACTIONS, DENOUNCE, LADDER, RANKS, climb


class Scope:
    """The limits on one House's orders. Lack of Prestige is not among them."""

    def __init__(self, game: Houses, house: str) -> None:
        self.game = game
        self.house = house
        self.rank = game.state.houses[house].rank
        self.lands = game.lands_of(house)
        self.targets = game.realm.around(self.lands)
        self.others = game.living
        self.others.remove(house)
        self.partners = game.partners_of(house)
        self.strangers = [other for other in self.others if other not in self.partners]
        spouses = game.spouses_of(house)
        self.matches = [other for other in self.others if other not in spouses]
        self.terms = peace_terms(game)

    def most_attacks(self, rising_to: str | None) -> int:
        return RANKS[rising_to or self.rank].attacks

    def check(self, orders: Orders) -> None:
        if orders.rank is not None and orders.rank not in climb(self.rank, LADDER[-1]):
            raise Refusal(
                "A {rank} cannot rise to {goal}.", "H.rank.1", rank=self.rank, goal=shown(orders.rank)
            )
        self._check_targets(orders)
        self._check_aspects(orders)
        self._check_payments(orders)
        self._check_peaces(orders)
        if orders.marry is not None and orders.marry not in self.matches:
            self._check_house(orders.marry, "H.marriage.3")
            raise Refusal("You are already married to {house}.", "H.marriage.2", house=orders.marry)
        self._check_court(orders)

    def _check_targets(self, orders: Orders) -> None:
        if len(orders.attack) > self.most_attacks(orders.rank):
            if len(orders.attack) > 2:
                raise Refusal("No House makes more than two attacks a Turn.", "H.conquest.2")
            raise Refusal("Only a Count or Duke, or a House rising to one, attacks twice.", "H.conquest.1")
        for target in orders.attack:
            if target not in self.targets:
                why = "is your own" if target in self.lands else "does not border your land"
                why = why if target in self.game.realm.territories else "is not on the map"
                raise Refusal("{target} {why:raw}.", "H.conquest.4", target=shown(target), why=why)
        if _repeats(orders.attack):
            raise Refusal("The two attacks must be on different Territories.", "H.conquest.2")

    def _check_aspects(self, orders: Orders) -> None:
        for target in orders.attack:
            if orders.aspects.get(target) not in ASPECTS:
                raise Refusal(
                    "Attack {target} by {aspects:or}.", "H.conquest.1", target=target, aspects=ASPECTS
                )
        for target in (*orders.aspects, *orders.bids):
            if target not in orders.attack:
                raise Refusal("{target} is not among your attacks.", "H.turn.4", target=shown(target))
        if _repeats(list(orders.aspects.values())) and not self.game.table.repeat_aspect:
            raise Refusal("The two attacks must use different Aspects.", "H.conquest.3")

    def _check_payments(self, orders: Orders) -> None:
        for land in orders.defend:
            if land not in self.lands:
                raise Refusal("{land} is not yours to defend.", "H.turn.4", land=shown(land))
        if _repeats(orders.defend):
            raise Refusal("A Territory can have only one pledge.", "H.turn.4")
        for land in orders.pledges:
            if land not in orders.defend:
                raise Refusal("{land} is not among those that you defend.", "H.turn.4", land=shown(land))
        if min((0, *orders.bids.values(), *orders.pledges.values())) < 0:
            raise Refusal("Amounts must be 0 or more.", "H.turn.6")

    def _check_peaces(self, orders: Orders) -> None:
        for offer in orders.peace:
            if offer.house not in self.strangers:
                self._check_house(offer.house, "H.peace.1")
                raise Refusal("You already have a Blood Peace with {house}.", "H.peace.5", house=offer.house)
            if offer.ends not in self.terms:
                raise Refusal(
                    "A Blood Peace made now ends at Turn {terms:or}.", "H.peace.3", terms=self.terms
                )
        for house in orders.renounce:
            if house not in self.partners:
                raise Refusal("You have no Blood Peace with {house}.", "H.peace.7", house=shown(house))
        if _repeats([offer.house for offer in orders.peace] + orders.renounce):
            raise Refusal("Name each House once when you offer or renounce a Blood Peace.", "H.turn.4")

    def _check_court(self, orders: Orders) -> None:
        action, target, title = orders.court, orders.denounce, orders.contest
        if action is not None and not self.game.state.court_called:
            raise Refusal("No Court sits this Turn.", "H.turn.4")
        if action is not None and action not in COURT_ACTIONS:
            raise Refusal("At Court you may {actions:or}.", "H.court.3", actions=COURT_ACTIONS)
        if (action == DENOUNCE) != (target is not None) or (action == CONTEST) != (title is not None):
            raise Refusal("Take one Court action: to denounce name a House, to contest a title.", "H.court.3")
        if target is not None:
            self._check_house(target, "H.court.7")
        if title is not None and title not in self.game.realm.titles:
            raise Refusal("There is no title {title}.", "H.title.1", title=shown(title))

    def _check_house(self, house: str, rule: str) -> None:
        if house not in self.others:
            raise Refusal("{house} is not another living House.", rule, house=shown(house))


def _repeats(items: list[str]) -> bool:
    return len(set(items)) < len(items)
