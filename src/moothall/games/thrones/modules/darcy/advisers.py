"""How the standard bot plays for crowns, and uses intrigue cards."""

from collections.abc import Callable
from statistics import mean
from typing import Any

from msgspec import structs

from moothall.engine.forms import Form, Json
from moothall.games.thrones.bot import ADVISERS, Council
from moothall.games.thrones.bot.advisers import Adviser, options
from moothall.games.thrones.bot.battles import rehearse, sides
from moothall.games.thrones.bot.court import BID_WANTED
from moothall.games.thrones.bot.forces import LENT
from moothall.games.thrones.bot.losses import lose_the_cheapest
from moothall.games.thrones.bot.mustering import muster_worth
from moothall.games.thrones.bot.orders import ORDER_WORTH, USE_WORTH, best_swap
from moothall.games.thrones.bot.points import HOLDINGS, Points
from moothall.games.thrones.cards.ability import ABILITIES
from moothall.games.thrones.combat.playing import house_card
from moothall.games.thrones.common.cards import arryn_advisers  # noqa: F401
from moothall.games.thrones.hands import HOUSE_CARDS, likely_hand, printed_strength
from moothall.games.thrones.modules.darcy import cards
from moothall.games.thrones.modules.darcy.battle import FIELD, take_effect, wildfire_loss
from moothall.games.thrones.modules.darcy.cards import hand, held
from moothall.games.thrones.modules.darcy.command import take_vassal
from moothall.games.thrones.modules.darcy.intrigue import NO_CARD, buy, plot
from moothall.games.thrones.modules.darcy.module import Options, module
from moothall.games.thrones.modules.darcy.orders import CALL, raven_card
from moothall.games.thrones.modules.darcy.plots import PLOTS
from moothall.games.thrones.modules.darcy.rally import cities_in_reach, landings, rally_cards
from moothall.games.thrones.modules.darcy.realm import points_in
from moothall.games.thrones.modules.vassals.advisers import claim_the_most_dangerous
from moothall.games.thrones.pieces import CONSOLIDATE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed

# The share of its purse that a house bids for the one track, since cards are bought from the same purse.
BID_SHARE = 0.5
# Power kept back for tokens on the board.
RESERVE = 1
# What a Combat card must gain to be worth spending.
WORTH_A_CARD = 0.3
WORTH_A_TEXT = 0.8


@module.changes(HOLDINGS, "set")
def crowns(game: Thrones, points: Points, house: str) -> Points | None:
    return dict(points_in(game, house)) if house in game.players else None


@module.changes(LENT)
def one_for_each_order(game: Thrones, strength: int) -> int:
    return 1


@module.changes(BID_WANTED)
def one_track(game: Thrones, wanted: float, council: Council, stake: str) -> float:
    return BID_SHARE * wanted


@module.changes(USE_WORTH)
def worth_of_the_banners(game: Thrones, worth: float, council: Council, area: str, use: str) -> float | None:
    return muster_worth(council, area) if use == CALL else None


@module.changes(ORDER_WORTH)
def ready_to_call(game: Thrones, worth: float, council: Council, area: str, token: str) -> float | None:
    ready = CONSOLIDATE in game.order_types[token].kinds and cards.BANNERS in hand(game, council.house)
    return max(worth, muster_worth(council, area)) if ready else None


def _starving(council: Council, house: str) -> float:
    """What it is worth that a house's supply drops by 1."""
    game = council.game
    level = game.state.houses[house].supply
    if not level or Supply(game, house, level - 1).fits({}):
        return 0.0
    return -2.0 if council.friendly(house) else 1 + council.rivalry(house) / 4


def _routing(council: Council, target: str) -> float:
    area, unit = Placed.parse(target)
    neighbours = council.game.board.neighbours[area]
    if council.friendly(unit.house) or council.house not in map(council.game.occupant, neighbours):
        return 0.0
    return council.unit_worth(unit.kind) + council.worth(area) / 10


def _unseating(council: Council, area: str) -> float:
    owner = council.game.state.power_tokens[area]
    return 0.0 if council.friendly(owner) or council.game.occupant(area) else council.worth(area)


def _exiling(council: Council, card: str) -> float:
    strength = printed_strength(council.game, card)
    rival = council.game.rules[HOUSE_CARDS][card].house
    return strength + council.rivalry(rival) / 4 + council.purse_change(-strength)


def _bidding(council: Council, _: str) -> float:
    game = council.game
    return game.turn_order.index(council.house) - sum(
        game.power(h) > game.power(council.house) for h in game.players
    )


PLOT_WORTH: dict[str, Callable[[Council, str], float]] = {
    cards.BROTHERHOOD: _starving,
    cards.CHAOS: _bidding,
    cards.FACELESS: _routing,
    cards.GREENSEER: lambda council, _: 0.1,
    cards.KING: lambda council, _: sum(_starving(council, house) for house in council.game.turn_order),
    cards.BIRDS: lambda council, _: 0.1,
    cards.STORM: lambda council, _: 1.0,
    cards.BLACK: _exiling,
    cards.TURNCLOAKS: _unseating,
}


def best_plot(council: Council, form: Form[Any]) -> Json:
    def aims(card: str) -> list[dict[str, str]]:
        if not PLOTS[card].subject:
            return [{"card": card}]
        return [{"card": card, "target": target} for target in options(form, {"card": card})]

    def worth(aim: dict[str, str]) -> float:
        return PLOT_WORTH[aim["card"]](council, aim.get("target", "")) if aim["card"] != NO_CARD else 0.0

    game, own = council.game, hand(council.game, council.house)
    best = max([{"card": NO_CARD}, *(aim for card in options(form)[1:] for aim in aims(card))], key=worth)
    idle = [cards.GRUMPKINS] if cards.GRUMPKINS in own else []
    if not idle and best["card"] == NO_CARD and len(held(game, council.house)) >= game.options(Options).hand:
        idle = [council.random.choice(own)]
    return {**best, "discard": idle}


def buy_with_spare_power(council: Council, form: Form[Any], price: int) -> Json:
    return True in options(form) and council.game.power(council.house) - price >= RESERVE


def rally_when_it_pays(council: Council, form: Form[Any]) -> Json:
    """The Free Cities are played to save units or to make room for the Company."""
    game, house = council.game, council.house
    if not (answer := form.default()):
        return answer
    level, copies = game.state.houses[house].supply, range(cities_in_reach(game, house) + 1)
    for cities in copies:
        if areas := landings(game, house, cities):
            best = max(areas, key=lambda area: council.reinforcing(area, ("footman", "knight")))
            return {**answer, "company": best} | ({"cities": cities} if cities else {})
    cities = next((count for count in copies if Supply(game, house, level + count).fits({})), 0)
    return answer | ({"cities": cities} if cities else {})


def swap_if_it_pays(council: Council, form: Form[Any]) -> Json:
    areas = options(form)[1:]
    return best_swap(council, {area: options(form, {"area": area}) for area in areas}) or {"area": None}


def best_combat_card(council: Council, form: Form[Any], area: str) -> Json:
    game, combat = council.game, council.game.combat

    def outcome(card: str | None) -> float:
        game.state.combat = structs.replace(
            combat,
            attacker=structs.replace(combat.attacker, boosts=[*combat.attacker.boosts], resolved=[]),
            defender=structs.replace(combat.defender, boosts=[*combat.defender.boosts], resolved=[]),
        )
        own, other = sides(council)
        burns = card == cards.WILDFIRE and bool(game.units_of(other.house, area))
        if card:
            # A burnt footman counts the same as a point of strength.
            take_effect(own, other, cards.STEEL if burns else card)
        theirs = likely_hand(game, other.house)
        worth = mean([rehearse(council, council.decided, against) for against in theirs] or [0.0])
        worth += burns * council.unit_worth("footman")
        if card == cards.DEATH and any(each in game.rules[ABILITIES] for each in theirs):
            worth += WORTH_A_TEXT
        game.state.combat = combat
        return worth - WORTH_A_CARD * bool(card)

    return max(options(form), key=outcome) if len(options(form)) > 1 else None


ADVICE: dict[str, Adviser] = {
    take_vassal.name: claim_the_most_dangerous,
    plot.name: best_plot,
    buy.name: buy_with_spare_power,
    rally_cards.name: rally_when_it_pays,
    raven_card.name: swap_if_it_pays,
    wildfire_loss.name: lose_the_cheapest,
    f"{house_card.name}/{FIELD}": best_combat_card,
}
module.register(ADVISERS, ADVICE)
