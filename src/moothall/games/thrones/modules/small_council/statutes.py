"""What the laws do while they bind. Law 3 is in `passage.py`, and Law 10 in `laws.py`."""

from moothall.engine import Event, Rule, Term
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.strength import CARD_STRENGTH, STRENGTH
from moothall.games.thrones.common.cards.decks import FEMALE
from moothall.games.thrones.common.terms import IN_FORCE, hold
from moothall.games.thrones.common.terms.last_stand import second_of
from moothall.games.thrones.common.treaties.hostility import INVIOLATE
from moothall.games.thrones.influence import STARS
from moothall.games.thrones.modules.small_council import laws
from moothall.games.thrones.modules.small_council.gifts import give_power
from moothall.games.thrones.modules.small_council.module import PHASE, grant_star, module
from moothall.games.thrones.pieces import MARCH, RAID, SUPPORT, THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.march import MARCH_TURN, marches
from moothall.games.thrones.steps.raid import RAID_TARGETS, removes
from moothall.games.thrones.steps.round import clean_up, westeros_phase
from moothall.games.thrones.supply import recount_all
from moothall.games.thrones.units import move_units

OFFICIAL_WOMEN = (
    *("brienne-of-tarth", "melisandre", "melisandre-dwd", "cersei-lannister", "cersei-lannister-dwd"),
    *("catelyn-stark", "obara-sand", "nymeria-sand", "nymeria-sand-dwd", "arianne-martell"),
    *("asha-greyjoy", "asha-greyjoy-dwd", "margaery-tyrell", "margaery-tyrell-dwd"),
    *("queen-of-thorns", "queen-of-thorns-dwd", "lysa-arryn-ffc", "lysa-arryn-mod"),
    *("anya-waynwood", "alayne-stone", "daenerys-targaryen-a", "daenerys-targaryen-b", "missandei"),
)
module.register(FEMALE, dict.fromkeys(OFFICIAL_WOMEN, True))


def under(law: str) -> Rule:
    return module.rule(law, when=lambda game: laws.binding(game, law) is not None)


@module.event("{units} of {house} in {area} supported the loser, and are routed.", "small-council.13")
class SupportRouted(Event, frozen=True):
    house: str
    units: tuple[str, ...]
    area: str


@under(laws.ROUTED_SUPPORT).at(COMBAT_ENDED, priority=-10)
def shared_defeat(game: Thrones) -> None:
    loser = game.combat.loser
    # The final count names the orders that still stood, whatever has removed them since.
    counted = (
        [term.detail for term in loser.strength.terms if term.source == SUPPORT] if loser.strength else []
    )
    for (area,) in counted:
        if (house := game.occupant(area)) and (units := game.standing(house, area)):
            arrived = move_units(game, units, area, area, rout=True)
            if routed := tuple(unit.kind for unit in arrived if unit.routed):
                game.announce(SupportRouted(house, routed, area))


@under(laws.SEA_FIRE).changes(RAID_TARGETS, "set")
def fire_boats(game: Thrones, targets: dict[str, list[str]], house: str) -> None:
    orders = game.state.orders
    for origin, areas in targets.items():
        token = game.order_types[orders[origin].token] if game.has_order(origin, RAID) else None
        if token and token.special and origin in game.board.lands:
            seas = (sea for sea in game.board.seas_by[origin] if removes(game, token, sea))
            areas += [sea for sea in seas if orders[sea].house != house and sea not in areas]


women = under(laws.WOMEN)


@women.adds_to(CARD_STRENGTH)
def womens_rights(game: Thrones, side: Side) -> list[Term]:
    return [Term(1, laws.WOMEN) for card in side.cards if card in game.rules[FEMALE]]


@women.adds_to(STRENGTH)
def even_at_a_last_stand(game: Thrones, side: Side) -> Term | None:
    return Term(1, laws.WOMEN, part="card") if second_of(game, side) in game.rules[FEMALE] else None


@under(laws.TAXES).step("Supply", after=clean_up)
def harvest_tax(game: Thrones) -> None:
    recount_all(game)


@module.changes(IN_FORCE)
def the_lasting_term(game: Thrones, terms: list[str]) -> list[str] | None:
    return [*terms, law.wording] if (law := laws.binding(game, laws.LASTING_TERM)) else None


@module.step(PHASE)
def hold_the_lasting_term(game: Thrones) -> None:
    if law := laws.binding(game, laws.LASTING_TERM):
        game.next(hold(law.wording))


@module.event("{house} offers {to} 1 power for a truce, and is {answer:raw}.", "small-council.20")
class TruceOffered(Event, frozen=True):
    house: str
    to: str
    answer: str


@module.question(
    "To whom, if anyone, does {house} offer 1 power for a truce until its next march turn?",
    "small-council.20",
    "weighing a truce",
)
def offer_a_truce(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, *(game.strangers(house) if game.power(house) else ())], "house", "Offer to", "Nobody")


@module.question(
    "Does {house} take 1 power not to march on {payer}, or support against it, until its next march turn?",
    "small-council.20",
    "weighing a truce",
)
def accept_a_truce(game: Thrones, house: str, payer: str) -> Form[bool]:
    return yes_or_no(able=game.power(payer) > 0)


binding_deals = under(laws.TRUCES)


@binding_deals.at(MARCH_TURN, priority=-20)
async def buy_a_truce(game: Thrones, house: str) -> None:
    sitting = module.state(game).sitting
    sitting.truces = [truce for truce in sitting.truces if truce[0] != house]
    if house in game.players and game.power(house) and (other := await offer_a_truce(game, house)):
        accepted = await accept_a_truce(game, other, house)
        game.announce(TruceOffered(house, other, "accepted" if accepted else "refused"))
        if accepted:
            give_power(game, house, other, laws.TRUCES)
            sitting.truces.append((house, other))


@binding_deals.changes(INVIOLATE)
def bound_by_a_truce(game: Thrones, safe: list[str], house: str, kind: str) -> list[str]:
    truces = module.state(game).sitting.truces if kind in (MARCH, SUPPORT) else []
    return safe + [payer for payer, payee in truces if payee == house]


@binding_deals.step(after=marches, priority=100)
def truces_lapse(game: Thrones) -> None:
    module.state(game).sitting.truces = []


@module.event("{house} pays 1 power for one more special order this round.", "small-council.21")
class StarBought(Event, frozen=True):
    house: str


@module.question("Does {house} pay 1 power for one more special order?", "small-council.21", "buying a star")
def buy_a_star(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no(able=game.power(house) > 0)


@under(laws.STARS_FOR_SALE).step(PHASE, after=westeros_phase, priority=999)
async def stars_for_sale(game: Thrones) -> None:
    for house in game.players:
        if game.power(house) and await buy_a_star(game, house):
            lose_power(game, house, 1, None)
            grant_star(game, house)
            game.announce(StarBought(house))


@under(laws.ROYAL_STAR).changes(STARS)
def the_royal_star(game: Thrones, stars: int, house: str) -> int:
    return stars + (house == game.holder(THRONE) and len(game.players) == len(game.state.houses))
