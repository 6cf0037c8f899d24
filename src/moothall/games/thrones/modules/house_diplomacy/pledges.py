"""Lannister's pledges to pay for another house's betrayal."""

from functools import partial

from moothall.engine import FACES, SCENE, Event, Field, Refusal, RuleSet, Words
from moothall.engine.forms import Form, Json
from moothall.engine.scene import Face, Row, Scene, Standings
from moothall.engine.words import joined
from moothall.games.thrones.common.budgets import WithinBudget
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.house_diplomacy.customs import FREE, lannister_price
from moothall.games.thrones.modules.house_diplomacy.module import Pledge, has_bonus, module
from moothall.games.thrones.modules.pacts.breaking import BREAKING, PENALTY, Price, has_a_turn_left, penalty
from moothall.games.thrones.modules.pacts.module import PACT_ENDED, Pact, pacts_of
from moothall.games.thrones.modules.pacts.talks import stances
from moothall.games.thrones.pieces import MARCH, RAID
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import POWER_LIMIT, gain_power, lose_power

LANNISTER = "lannister"


def pledge_face(rules: RuleSet, pair: str) -> Face:
    house, partner = pair.split("/")
    title = rules.words.say("{house}, should it betray {partner}", {"house": house, "partner": partner})
    return Face(f"pledge:{pair}", title, art=house, owner=house)


module.register(FACES, {"pledge": pledge_face})
add_causes(module, {"pledge-returned": ("a pledge returned", "house-diplomacy.14")})


@module.event("Lannister sets {power} power aside, should {house} betray {partner}.", "house-diplomacy.12")
class Pledged(Event, frozen=True):
    house: str
    partner: str
    power: int


@module.event("Lannister's pledge of {power} power pays for {house}.", "house-diplomacy.13")
class PledgeHonoured(Event, frozen=True):
    house: str
    power: int


def pledge_for(game: Thrones, house: str, pact: Pact) -> Pledge | None:
    pair = house, pact.partner_of(house)
    return next((p for p in module.state(game).pledges if (p.house, p.partner) == pair), None)


def open_pledges(game: Thrones) -> dict[str, int]:
    """The price of each pledge that could be made, by "house/partner"."""
    return {
        f"{house}/{partner}": lannister_price(game, pact)
        for house in game.players
        for partner, pact in pacts_of(game, house).items()
        if LANNISTER not in pact.partners and not pact.forced and not pledge_for(game, house, pact)
    }


class Pledging(WithinBudget):
    def __init__(self, prices: dict[str, int], purse: int) -> None:
        affordable = {pair: price for pair, price in prices.items() if price <= purse}
        cost = joined([str(price) for price in sorted(set(affordable.values()))], "or")
        reason = "Those pledges come to more than Lannister's {purse} power."
        refusal = Refusal(reason, "house-diplomacy.12", purse=purse)
        super().__init__(affordable, purse, "pledge", f"Pledge {cost} power to pay for", refusal)

    def gist(self, draft: Json, words: Words) -> str:
        return f"{self.cost(draft)} of {self.budget} power set aside"


def pledging(game: Thrones, house: str) -> Pledging | None:
    if house != LANNISTER or not has_bonus(game, house):
        return None
    form = Pledging(open_pledges(game), game.power(house))
    return form if form.options else None


def on_its_turn(game: Thrones, house: str) -> Form[list[str]] | None:
    return pledging(game, house) if house == LANNISTER and has_a_turn_left(game, house, RAID, MARCH) else None


def set_aside(game: Thrones, pairs: list[str]) -> None:
    prices = open_pledges(game)
    for pair in pairs:
        house, partner = pair.split("/")
        power = lose_power(game, LANNISTER, prices[pair], None)
        module.state(game).pledges.append(Pledge(house, partner, power))
        game.announce(Pledged(house, partner, power))


@module.act("Pledge for a betrayal", on_its_turn, "house-diplomacy.12", rare=True)
def pledge(game: Thrones, house: str, pairs: list[str]) -> None:
    set_aside(game, pairs)


@module.adds_field(stances)
def with_its_stances(game: Thrones, house: str, beat: int, beats: int) -> Field | None:
    form = pledging(game, house)
    return Field("pledges", form, partial(set_aside, game)) if form else None


@module.changes(POWER_LIMIT)
def not_in_the_pool(game: Thrones, limit: int, house: str) -> int | None:
    return limit - sum(p.power for p in module.state(game).pledges) if house == LANNISTER else None


@module.changes(PENALTY, "limit")
def paid_in_advance(game: Thrones, price: Price, house: str, pact: Pact) -> Price | None:
    return FREE if pledge_for(game, house, pact) else None


def _hand_back(game: Thrones, made: Pledge) -> None:
    gain_power(game, LANNISTER, made.power, "pledge-returned", earned=False)


@module.on(BREAKING)
def honour_the_pledge(game: Thrones, house: str, pact: Pact) -> None:
    if made := pledge_for(game, house, pact):
        module.state(game).pledges.remove(made)
        if penalty(game, house, pact).power:
            game.announce(PledgeHonoured(house, made.power))
        else:
            _hand_back(game, made)


@module.on(PACT_ENDED)
def return_the_pledges(game: Thrones, pact: Pact) -> None:
    for house in pact.partners:
        if made := pledge_for(game, house, pact):
            module.state(game).pledges.remove(made)
            _hand_back(game, made)


@module.on(SCENE)
def pledges(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    name = game.rules.words.name
    if rows := [Row(p.house, [name(p.partner), str(p.power)]) for p in module.state(game).pledges]:
        columns = ["Should it betray", "Power set aside"]
        scene.panels.append(Standings(columns, rows, id="pledges", title="Lannister's pledges"))
