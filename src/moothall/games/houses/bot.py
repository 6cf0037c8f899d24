"""The standard bot. It weighs each move in Prestige, from nothing but its own view."""

from itertools import product
from statistics import mean
from typing import Any, NamedTuple

from msgspec import to_builtins

from moothall.bots import Bot, Lookout
from moothall.bots.foresight import Foresight
from moothall.engine import Question
from moothall.engine.forms import Json
from moothall.games.houses.odds import attacker_wins
from moothall.games.houses.orders.legality import Scope
from moothall.games.houses.orders.offers import offered_to, standing_offers
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import purse
from moothall.games.houses.state import Motion, Orders, PeaceOffer
from moothall.games.houses.steps import turn
from moothall.games.houses.steps.ballot import AGAINST, FOR, VOTE_PRICE, ballot
from moothall.games.houses.steps.conquest import BREACH, DEFENCE_GAIN
from moothall.games.houses.steps.founding import house_sheet
from moothall.games.houses.steps.pacts import peace_gains
from moothall.games.houses.steps.ranks import within_reach
from moothall.games.houses.steps.victory import WINNING_PRESTIGE
from moothall.games.houses.strength import rolls
from moothall.games.houses.tables import (
    ASPECTS,
    CONTEST,
    DENOUNCE,
    RANKS,
    RESOURCES,
    STRENGTHEN_TIES,
    TRAITS,
)

LAND_WORTH = 11
BONUS_WORTH = 2
MOST_BID = 10
SURNAMES = (
    "Ashgrove", "Bellmont", "Corvane", "Dunmere", "Everard", "Falkner", "Greywater", "Harrow",
    "Isenburg", "Lindqvist", "Morland", "Northam", "Orsay", "Ravensby", "Thorne", "Valcourt",
)  # fmt: skip


class Plan(NamedTuple):
    worth: float
    target: str
    aspect: str
    bid: int


class StandardBot(Bot):
    def answer(self, question: Question[Any], lookout: Lookout) -> Json:
        game, house = lookout.view().game, question.actor
        assert isinstance(game, Houses)
        if question.kind is house_sheet:
            return self._found(game)
        if question.kind is ballot:
            return _vote(game, house)
        if question.kind is turn.orders:
            return to_builtins(self._orders(game, house))
        return Foresight(question, lookout, _fortune, self.random).best(lookout.form(question))

    def _found(self, game: Houses) -> Json:
        lands, held = game.realm.territories, game.state.holders

        def promise(land: str) -> float:
            room = sum(-1.5 if other in held else 0.3 for other in lands[land].neighbours)
            own = RESOURCES[lands[land].resource].bonus + 1.5 * bool(lands[land].title)
            return own + room + 2 * self.random.random()

        land = max((land for land in lands if land not in held), key=promise)
        aspect = RESOURCES[lands[land].resource].aspect
        trait = next(trait for trait, favoured in TRAITS.items() if favoured == aspect)
        taken = " ".join(game.state.houses).casefold()
        name = self.random.choice([name for name in SURNAMES if name.casefold() not in taken] or [""])
        return {"territory": land, "trait": trait, "name": name}

    def _orders(self, game: Houses, house: str) -> Orders:
        scope, orders, spare = Scope(game, house), Orders(), purse(game, house)
        # Duke adds little but the right to win, so it can wait until that is in sight.
        goal = "duke" if len(scope.lands) >= game.realm.majority - 3 or spare > WINNING_PRESTIGE else "count"
        for rank in within_reach(game, house, goal, spare):
            orders.rank, spare = rank, spare - RANKS[rank].cost
        for _ in range(scope.most_attacks(orders.rank)):
            plan = max(self._plans(scope, orders, spare), default=None)
            if plan and plan.worth > 0:
                orders.attack.append(plan.target)
                orders.aspects[plan.target], orders.bids[plan.target] = plan.aspect, plan.bid
                spare -= plan.bid
        _pledge(scope, orders, spare)
        _make_pacts(scope, orders)
        if game.state.court_called:
            self._attend_court(scope, orders)
        return orders

    def _plans(self, scope: Scope, orders: Orders, spare: int) -> list[Plan]:
        game, plans = scope.game, []
        price = _price_of_prestige(scope, orders, spare)
        used = () if game.table.repeat_aspect else orders.aspects.values()
        worths = {land: _worth(game, land) + self.random.random() for land in scope.targets}
        # A Peace that its player has offered may be sworn before the attack is made.
        partners = scope.partners + [offer.to for offer in standing_offers(game, scope.house) if offer.ends]
        for target, aspect in product(scope.targets, ASPECTS):
            if target in orders.attack or aspect in used:
                continue
            holder = game.state.holders.get(target)
            if self.faithful and holder in partners:
                continue
            attack, defence = rolls(game, scope.house, target, aspect)
            penalty = BREACH * (holder in partners)
            for bid in range(min(spare, MOST_BID) + 1):
                chance = float(attacker_wins(attack._replace(bonus=attack.bonus + bid), defence))
                gift = (1 - chance) * DEFENCE_GAIN * (holder is not None)
                worth = chance * worths[target] - price * (bid + penalty) - gift
                plans.append(Plan(worth, target, aspect, bid))
        return plans

    def _attend_court(self, scope: Scope, orders: Orders) -> None:
        game = scope.game
        titles = game.realm.titles.values()
        vacant = [t for t in titles if t.id not in game.state.titles and game.qualifies(scope.house, t)]
        threats = [other for other in scope.others if _about_to_win(game, other)]
        if threats:
            orders.court, orders.denounce = DENOUNCE, threats[0]
        elif vacant and len(scope.lands) < game.realm.majority:
            useful = {"landgrave": 3, "arch": 2, "prince": 1, "margrave": 1}
            title = max(vacant, key=lambda title: useful[title.kind] + 1.5 * self.random.random())
            orders.court, orders.contest = CONTEST, title.id
        else:
            orders.court = STRENGTHEN_TIES


def _fortune(game: Houses, seat: str) -> float:
    """Its lands and Prestige, against the mean of all the Houses."""
    worths = {
        game.seat_of(name): LAND_WORTH * len(game.lands_of(name)) + house.prestige
        for name, house in game.state.houses.items()
    }
    return worths.get(seat, 0) - mean(worths.values() or [0])


def _worth(game: Houses, land: str) -> float:
    resource, holder = RESOURCES[game.realm.territories[land].resource], game.state.holders.get(land)
    bonus = resource.bonus if resource.aspect else 3 * resource.bonus
    return LAND_WORTH + BONUS_WORTH * bonus + LAND_WORTH * bool(holder and _looms(game, holder))


def _price_of_prestige(scope: Scope, orders: Orders, spare: int) -> float:
    """It is dear while it buys a second attack or the win, and cheap once there is more than enough."""
    if len(scope.lands) >= scope.game.realm.majority:
        return 4
    if scope.most_attacks(orders.rank) == 1:
        return 1.2
    return 0.3 if spare > WINNING_PRESTIGE else 0.7


def _looms(game: Houses, house: str) -> bool:
    return len(game.lands_of(house)) >= game.realm.majority - 3


def _about_to_win(game: Houses, house: str) -> bool:
    return _looms(game, house) and game.state.houses[house].prestige >= WINNING_PRESTIGE - 12


def _pledge(scope: Scope, orders: Orders, spare: int) -> None:
    """A pledge costs nothing unless it is needed, so every frontier gets one."""
    game, holders = scope.game, scope.game.state.holders
    amount = min(spare // 2, 3) if len(scope.lands) > 1 else spare
    if amount and len(scope.lands) < game.realm.majority + 2:
        for land in sorted(scope.lands, key=lambda land: -_worth(game, land)):
            if any(holders.get(other) in scope.others for other in game.realm.neighbours[land]):
                orders.defend.append(land)
                orders.pledges[land] = amount


def _make_pacts(scope: Scope, orders: Orders) -> None:
    game, house = scope.game, scope.house
    victims = [game.state.holders.get(target) for target in orders.attack]
    shown = offered_to(game, house)
    terms = {offer.house: offer.ends for offer in shown if offer.ends}
    gains = peace_gains(game, house)
    paying = [other for other in scope.strangers if other in terms or gains[other]]
    friends = [other for other in paying if other not in victims and not _looms(game, other)]
    orders.peace = [PeaceOffer(other, terms.get(other, scope.terms[0])) for other in friends]
    suitors = [offer.house for offer in shown if offer.ends is None]
    # Houses whose places add up to the Turn look to each other, so bots meet without talking.
    living = game.living
    suitors.append(living[(game.state.turn - living.index(house)) % len(living)])
    orders.marry = next(
        (other for other in suitors if other in scope.matches and not _looms(game, other)), None
    )


def _vote(game: Houses, house: str) -> Json:
    votes = {motion.id: _side(game, house, motion) for motion in game.state.motions}
    spare, extra = purse(game, house) // VOTE_PRICE, {}
    for motion in game.state.motions:
        if motion.action == DENOUNCE and motion.subject != house and _about_to_win(game, motion.subject):
            extra[motion.id] = min(spare, 1)
    return {"votes": votes, "extra": extra}


def _side(game: Houses, house: str, motion: Motion) -> str | None:
    def size(other: str) -> int:
        return len(game.lands_of(other))

    if motion.action == DENOUNCE:
        if motion.subject == house:
            return AGAINST
        return FOR if _looms(game, motion.subject) or size(motion.subject) >= size(house) else None
    if house in motion.movers:
        return house if motion.action == CONTEST else FOR
    weakest, holder = min(motion.movers, key=size), game.state.titles.get(motion.subject)
    if holder == house or size(weakest) > size(holder or house):
        return AGAINST
    return weakest if motion.action == CONTEST else FOR
