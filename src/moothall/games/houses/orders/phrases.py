"""Orders, offers and house sheets as people write them on a forum."""

from collections.abc import Iterator

from moothall.atlas.colours import OWN_COLOUR
from moothall.engine.forms import Json
from moothall.games.houses.base import base
from moothall.games.houses.orders import offers
from moothall.games.houses.orders.form import OrdersForm
from moothall.games.houses.play import Houses
from moothall.games.houses.steps.founding import STYLE, SheetForm
from moothall.games.houses.steps.pacts import peace_terms
from moothall.games.houses.tables import ASPECTS, CONTEST, DENOUNCE, LADDER, STRENGTHEN_TIES, TRAITS
from moothall.post.names import Misread
from moothall.post.phrases import Phrasebook, Said

_ASPECTS = {
    "force": "military", "army": "military", "arms": "military", "economic": "economy", "money": "economy",
    "trade": "economy", "diplomatic": "diplomacy", "spies": "espionage", "spy": "espionage",
}  # fmt: skip
_ATTACK = "attack|attacking|invade|conquer|take|target [{#order}] [on]"
_BY = "with|by|using|via|in|through|aspect"
_BID = "[and] [with|using] [a] [bidding|bid|spending|spend|paying|pay|plus] [of] {#bid} [prestige]"
_PEACE = "[a] [blood] peace"
_TERM = "[until|till|ending|ends [at|on|in] [the start of] [turn] {#turn}] [for {#length} turns]"
_SECRETLY = "secretly|sealed|secret [offer|propose]"
_OFFER = "offer|propose|swear|make"

orders = Phrasebook(base, OrdersForm, "Orders for a Turn are not being taken now.")


def _house(said: Said) -> str:
    house: str = said.one("house", "house", said.game.living)
    return house


def _term(said: Said) -> dict[str, Json]:
    house = _house(said)
    if "length" in said and "turn" not in said:
        return {"house": house, "ends": said.game.state.turn + said.number("length")}
    if "turn" not in said:
        terms = peace_terms(said.game)
        raise Misread(f'Say when the Peace ends, from "until Turn {terms[0]}" to "until Turn {terms[-1]}".')
    return {"house": house, "ends": said.number("turn")}


@orders.reads(
    "attack {territory} with {aspect} [bid {#bid}]",
    f"{_ATTACK} {{territory}} [{_BY}] {{aspect}} [{_BID}]",
    f"{_ATTACK} {{territory}} {_BID} [{_BY}] {{aspect}}",
    f"{{aspect}} attack [on|against] {{territory}} [{_BID}]",
    f"use {{aspect}} on|against {{territory}} [{_BID}]",
    f"{_ATTACK} {{territory}} [{_BID}]",
)
def attack(said: Said) -> None:
    target = said.one("territory", "area", said.form.scope.targets)
    said.add(target, "attack")
    if "aspect" in said:
        said.put(said.one("aspect", "aspect", ASPECTS, _ASPECTS), "aspects", target)
    if "bid" in said:
        said.put(said.number("bid"), "bids", target)


@orders.reads(
    "defend|protect|guard|fortify {territory} with {#amount} [prestige] [if attacked]",
    "defend|protect|guard|fortify {territory} [pledging|pledge] {#amount} [prestige] [if attacked]",
    "pledge {#amount} [prestige] [to|for|in|on] [defend] {territory}",
    "[spend] {#amount} [prestige] [to|on] defend|defending {territory}",
)
def defend(said: Said) -> None:
    land = said.one("territory", "area", said.form.scope.lands)
    said.add(land, "defend")
    said.put(said.number("amount"), "pledges", land)


@orders.reads(
    "rise|promote|advance|climb|upgrade [rank|myself|ourselves] to {rank}",
    "become|buy [a] [rank] [of] {rank}",
)
def rise(said: Said) -> None:
    said.put(said.one("rank", "rank", LADDER), "rank")


@orders.reads(f"renounce|end|cancel|break [my|our|the] {_PEACE} with {{house}}", "renounce {house}")
def renounce(said: Said) -> None:
    said.add(_house(said), "renounce")


@orders.reads("[at] [court] [i|we] strengthen [my|our] ties", "court ties")
def strengthen_ties(said: Said) -> None:
    said.put(STRENGTHEN_TIES, "court")


@orders.reads("[at] [court] [i|we] denounce {house}")
def denounce(said: Said) -> None:
    said.put(DENOUNCE, "court")
    said.put(_house(said), "denounce")


@orders.reads("[at] [court] [i|we] contest|claim [for] [the] [title] [of] {title}")
def contest(said: Said) -> None:
    said.put(CONTEST, "court")
    said.put(said.one("title", "title", said.game.realm.titles), "contest")


@orders.reads(
    "secretly offer peace to {house} until turn {#turn}", f"{_SECRETLY} {_PEACE} with|to {{house}} {_TERM}"
)
def sealed_peace(said: Said) -> None:
    said.add(_term(said), "peace")


@orders.reads("secretly marry|wed {house}", f"{_SECRETLY} [a] marriage [offer] [with|to] {{house}}")
def sealed_marriage(said: Said) -> None:
    said.put(_house(said), "marry")


@orders.writes
def _orders(game: Houses, form: OrdersForm, given: Json) -> Iterator[str]:
    name = game.rules.words.name
    if rank := given.get("rank"):
        yield f"Rise to {name(rank)}"
    for target in given.get("attack", ()):
        bid = given.get("bids", {}).get(target)
        yield f"Attack {name(target)} with {name(given['aspects'][target])}" + f", bid {bid}" * (
            bid is not None
        )
    for land in given.get("defend", ()):
        yield f"Defend {name(land)} with {given['pledges'][land]}"
    for offer in given.get("peace", ()):
        yield f"Secretly offer peace to {offer['house']} until Turn {offer['ends']}"
    yield from (f"Renounce peace with {house}" for house in given.get("renounce", ()))
    if house := given.get("marry"):
        yield f"Secretly marry {house}"
    if action := given.get("court"):
        yield f"{name(action)} {name(given.get(action, ''))}".rstrip()


_CLOSED = (
    "Offers are made only while orders are being taken, and to a House with which you have no such pact."
)
peace = Phrasebook(base, offers.propose_peace, _CLOSED)
marriage = Phrasebook(base, offers.propose_marriage, _CLOSED)
agreement = Phrasebook(base, offers.agree, "No open offer is waiting for this House’s answer.")
withdrawal = Phrasebook(base, offers.withdraw, "This House has no offer to withdraw.")


@peace.reads(
    "offer peace to {house} until turn {#turn}",
    f"{_OFFER} {_PEACE} to|with {{house}} {_TERM}",
    f"{_OFFER} {{house}} {_PEACE} {_TERM}",
    f"[blood] peace [with|to] {{house}} {_TERM}",
)
def offer_peace(said: Said) -> None:
    said.put(_term(said))


@marriage.reads(
    "marry|wed {house}",
    "offer|propose [a] marriage to|with {house}",
    "offer {house} [a] marriage",
    "marriage [with|to] {house}",
)
def offer_marriage(said: Said) -> None:
    said.put(_house(said))


@agreement.reads(
    "accept [{pact}] [from {house}]",
    "accept|agree|accepted|agreed [to] [the] [{pact}] [offer|proposal] [from|of|with {house}]",
    "accept|agree [to] {house} [offer|proposal] [of] [{pact}] [offer|proposal]",
)
@withdrawal.reads("withdraw|retract [my|our|the] [{pact}] [offer|proposal] [to|from|with {house}]")
def pick_offer(said: Said) -> None:
    """The options are worded "a Marriage with House of…"."""
    left = list(said.form.options)
    if "pact" in said:
        kinds = {"peace": "Blood Peace", "offer": "", "your offer": "", "proposal": "", "it": ""}
        kind = said.one("pact", "", ("Blood Peace", "Marriage", ""), kinds)
        left = [offer for offer in left if offer.startswith(f"a {kind}")]
    if "house" in said:
        possessives = {f"{house.removeprefix(STYLE)}'s": house for house in said.game.living}
        house = said.one("house", "house", said.game.living, possessives)
        left = [offer for offer in left if offer.endswith(f" with {house}")]
    if len(left) != 1:
        there = " and ".join(said.form.options)
        raise Misread(
            f"Say which offer, by its House or its kind. There {'are' if left else 'is only'} {there}."
        )
    said.put(left[0])


peace.writes(lambda game, form, offer: [f"Offer peace to {offer['house']} until Turn {offer['ends']}"])
marriage.writes(lambda game, form, house: [f"Marry {house}"])
agreement.writes(
    lambda game, form, offer: ["I accept" if form.only() == offer else f"Agree to an offer: {offer}"]
)

sheet = Phrasebook(base, SheetForm, "This House has been founded already.")


@sheet.reads("colour|color {colour}")
def colour(said: Said) -> None:
    typed = said.slots["colour"]
    if len(typed) == 6 and all(digit in "0123456789abcdef" for digit in typed.lower()):
        said.put(OWN_COLOUR, "colour")
        said.put(f"#{typed}", "own_colour")
    else:
        said.put(said.one("colour", "colour", said.form.outline.fields["colour"].options), "colour")


@sheet.reads("[starting] territory|province|start|seat|home [in] {territory}")
def territory(said: Said) -> None:
    said.put(said.one("territory", "area", said.form.free), "territory")


@sheet.reads("[house] trait {trait}")
def trait(said: Said) -> None:
    said.put(said.one("trait", "trait", TRAITS), "trait")


@sheet.reads("house of|name {name}", "name of [the] house {name}")
def name(said: Said) -> None:
    said.put(said.slots["name"], "name")


@sheet.writes
def _sheet(game: Houses, form: SheetForm, given: Json) -> Iterator[str]:
    face = game.rules.words.face
    yield f"Name: {STYLE}{given['name']}" if given.get("name") else "Name:"
    for key, subject in (("territory", "area"), ("trait", "trait"), ("colour", "colour")):
        chosen = given.get(key)
        said = given.get("own_colour") if chosen == OWN_COLOUR else chosen and face(subject, chosen).title
        yield f"{key.title()}: {said or 'by lot'}"
