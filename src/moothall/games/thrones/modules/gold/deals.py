"""Offers and their windows. What can be bought is in the registry `SERVICES`."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from moothall.engine import NAMES, SCENE, Event, Registry, Rule, RuleSet, Words, by_default
from moothall.engine.forms import Amount, Choice, Depends, Form, Group, Json, OneOf, Text, yes_or_no
from moothall.engine.letters import LETTERS
from moothall.engine.scene import Note, Scene
from moothall.engine.talk import TALK, Ration
from moothall.games.thrones.combat.fight import COMBAT_BEGAN
from moothall.games.thrones.common.money.purses import ENDLESS, gold_of, hand_gold, in_the_bank
from moothall.games.thrones.modules.gold.module import Deal, minted, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import MARCH_TURN
from moothall.games.thrones.steps.raid import raids
from moothall.games.thrones.steps.round import clean_up

LONGEST_NOTE = 300


class Service(Struct, frozen=True):
    """Something that one player can buy from another. It lasts the round, unless its own rule ends it.

    `terms(game, buyer, seller)` is None while it is not to be had, and otherwise has a form for the `areas`
    if it names any. `says` is a template that takes the fields of a Deal.
    """

    says: Callable[[Deal], str]
    terms: Callable[[Thrones, str, str], "Scope | None"]


class Scope(NamedTuple):
    areas: Form[list[str]] | None = None
    least_gold: int = 0
    most_gold: float = ENDLESS


SERVICES: Registry[Service] = Registry("services", "What a deal for gold can buy.")


def add_service(rule: Rule, name: str, service: Service, buying: str, selling: str) -> None:
    rule.register(SERVICES, {name: service})
    rule.register(NAMES, {f"buy-{name}": buying, f"sell-{name}": selling})


def in_force(game: Thrones, service: str) -> list[Deal]:
    return [deal for deal in module.state(game).deals if deal.service == service]


def in_words(rules: RuleSet, deal: Deal) -> str:
    details = {name: getattr(deal, name) for name in deal.__struct_fields__}
    return rules.words.say(rules[SERVICES][deal.service].says(deal), details)


@module.event("{house} makes {to} an offer: {terms:raw}", rule="gold.14")
class Offered(Event, frozen=True):
    house: str
    to: str
    terms: str


@module.event("{house} adds a note for {to}: “{note:raw}”", rule="gold.15")
class Noted(Event, frozen=True):
    house: str
    to: str
    note: str
    is_letter = True


@module.event(rule="gold.15")
class OfferAnswered(Event, frozen=True):
    house: str
    accepted: bool
    deal: Deal

    def sentence(self, words: Words) -> str:
        return self.say(words, "{house} accepts." if self.accepted else "{house} declines.")


class _OptionalText(Text):
    def blank(self) -> Json:
        return ""

    def choices(self, draft: Json) -> Iterator[Choice]:
        if not draft:
            yield Choice((), None, "text", self.label, needed=False, longest=self.longest)


def _terms(game: Thrones, house: str, other: str) -> Form[Any] | None:
    prices: dict[str, Form[Any]] = {}
    areas: dict[str, Form[Any]] = {}
    sides = (("buy", house, other, gold_of(game, house)), ("sell", other, house, gold_of(game, other)))
    for name, service in game.rules[SERVICES].items():
        for side, buyer, seller, purse in sides:
            scope = service.terms(game, buyer, seller)
            if scope and scope.least_gold <= (most := int(min(scope.most_gold, purse))):
                prices[f"{side}-{name}"] = Amount(scope.least_gold, most, "Gold")
                areas |= {f"{side}-{name}": scope.areas} if scope.areas else {}
    if not prices:
        return None
    may_talk = TALK.apply(game, Ration(), house, (other,)).messages != 0
    return Group(
        {
            "deal": OneOf(list(prices), label="Deal"),
            "gold": Depends("deal", prices),
            "areas": Depends("deal", areas),
            **({"note": _OptionalText(LONGEST_NOTE, "Private note")} if may_talk else {}),
        }
    )


@module.question("Does {house} offer anyone a deal?", "gold.14", "weighing a deal")
def offer(game: Thrones, house: str) -> Form[dict[str, Any]]:
    cases = {other: terms for other in game.strangers(house) if (terms := _terms(game, house, other))}
    return Group(
        {"to": OneOf([None, *cases], "house", "Offer to", "No offer"), "terms": Depends("to", cases)}
    )


module.register(LETTERS, {offer.name: "note"})


@module.question("{terms:raw} Does {house} accept?{note:raw}", "gold.14", "answering an offer")
def answer_offer(game: Thrones, house: str, terms: str, note: str) -> Form[bool]:
    deal = module.state(game).offered
    return yes_or_no(able=deal is not None and gold_of(game, deal.buyer) >= deal.gold)


async def deal_window(game: Thrones, house: str) -> None:
    """The house may make one offer, which is answered at once."""
    if house not in game.players or not (other := (chosen := await offer(game, house))["to"]):
        return
    state, terms = module.state(game), chosen["terms"]
    side, _, service = terms["deal"].partition("-")
    buyer, seller = (house, other) if side == "buy" else (other, house)
    state.offered = deal = Deal(service, buyer, seller, terms["gold"], tuple(terms.get("areas", ())))
    said, note = in_words(game.rules, deal), terms.get("note", "").strip()
    game.announce(Offered(house, other, said))
    if note:
        game.confide(Noted(house, other, note), game.seat_of(house), game.seat_of(other))
    accepted = await answer_offer(game, other, said, f" The note reads: “{note}”" if note else "")
    state.offered = None
    game.announce(OfferAnswered(other, accepted, deal))
    if accepted:
        hand_gold(game, buyer, seller, deal.gold)
        state.deals.append(deal)


@module.step("Deals")
async def deal_turn(game: Thrones, house: str) -> None:
    await deal_window(game, house)


@minted.step("Deals", before=raids, gist="In turn order, each player may make one offer.")
def round_of_deals(game: Thrones) -> None:
    game.next(*map(deal_turn, game.players))


minted.at(MARCH_TURN, priority=-1)(deal_window)


@minted.at(COMBAT_BEGAN, priority=1)
async def before_support(game: Thrones) -> None:
    for side in game.combat.sides if game.combat.attacker.order else ():
        await deal_window(game, side.house)


@module.step(after=clean_up)
def deals_lapse(game: Thrones) -> None:
    module.state(game).deals = []


@minted.on(SCENE)
def bank_and_deals(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if (bank := in_the_bank(game)) != ENDLESS:
        scene.panels.append(Note(f"It holds {bank} gold.", id="gold-bank", title="The bank"))
    if deals := module.state(game).deals:
        text = " ".join(in_words(game.rules, deal) for deal in deals)
        scene.panels.append(Note(text, id="deals", title="Deals this round"))


# These can be set before there is any gold, where it comes in later.
module.instruction(
    "no-offers", "Don't ask me to make offers", {offer: by_default}, rule="gold.13", usual=True
)
module.instruction("no-deals", "Decline every offer made to me", {answer_offer: by_default}, rule="gold.14")
