"""Offers for hostages, their keepers' answers, and moves between prisons."""

from typing import Any

from moothall.engine import ASK, Event, Question, Words
from moothall.engine.forms import Amount, Depends, Form, Group, Json, OneOf, SomeOf
from moothall.engine.words import joined
from moothall.games.thrones.common.cards.captives import owner_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.hostages.module import PHASE, Options, Ransom, keepers, kept_by, module
from moothall.games.thrones.modules.hostages.prisons import Imprisoned, imprison, set_free
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power

add_causes(module, {"hostage-moved": ("moving a hostage", "hostages.15")})


def terms(ransom: Ransom, words: Words) -> str:
    return (
        joined([f"{ransom.power} power"] * bool(ransom.power) + [*map(words.name, ransom.hostages)])
        or "nothing"
    )


@module.event(rule="hostages.11")
class RansomOffered(Event, frozen=True):
    ransom: Ransom
    keeper: str

    def sentence(self, words: Words) -> str:
        template = "{house} offers {keeper} {terms:raw} for {card}."
        ransom = self.ransom
        return self.say(words, template, house=ransom.house, card=ransom.card, terms=terms(ransom, words))


@module.event("{keeper} accepts the offer of {house} for {card}.", "hostages.14", "major")
class RansomAccepted(Event, frozen=True):
    keeper: str
    house: str
    card: str


@module.event("{keeper} takes no offer for {card}.", "hostages.12")
class RansomsRejected(Event, frozen=True):
    keeper: str
    card: str


def for_sale(game: Thrones, house: str) -> list[str]:
    """Its own come first."""
    made = [ransom.card for ransom in module.state(game).ransoms if ransom.house == house]
    others = game.strangers(house)
    cards = [card for card, keeper in keepers(game).items() if keeper in others and card not in made]
    return sorted(cards, key=lambda card: owner_of(game, card) != house)


@module.question("For which hostage, if any, does {house} make an offer?", "hostages.11", "weighing a ransom")
def offer_ransom(game: Thrones, house: str) -> Form[dict[str, Any]]:
    cards, kept = for_sale(game, house), kept_by(game, house)
    swap = SomeOf[str](kept, 0, len(kept), "card", "Hostages in exchange")
    return Group(
        {
            "for": OneOf([None, *cards], "card", "Hostage", "No offer"),
            "power": Depends("for", dict.fromkeys(cards, Amount(0, game.power(house), "Power"))),
            "hostages": Depends("for", dict.fromkeys(cards if kept else (), swap)),
        }
    )


@module.step(PHASE)
async def make_offers(game: Thrones, house: str) -> None:
    while house in game.players and for_sale(game, house):
        chosen = await offer_ransom(game, house)
        if not chosen["for"]:
            return
        ransom = Ransom(house, chosen["for"], chosen["power"], tuple(chosen.get("hostages", ())))
        module.state(game).ransoms.append(ransom)
        game.announce(RansomOffered(ransom, keepers(game)[ransom.card]))


def _only_my_own(game: Thrones, question: Question[Any], _: Json) -> Json:
    own = any(owner_of(game, card) == question.actor for card in for_sale(game, question.actor))
    return ASK if own else question.form.default()


module.instruction(
    "own-ransoms",
    "Ask me for an offer only if a card of mine is held",
    {offer_ransom: _only_my_own},
    rule="hostages.11",
    usual=True,
)


def offers_for(game: Thrones, card: str) -> dict[str, Ransom]:
    """Those that can be accepted, by maker."""

    def sound(ransom: Ransom) -> bool:
        maker = ransom.house
        payable = game.power(maker) >= ransom.power and set(ransom.hostages) <= set(kept_by(game, maker))
        return payable and (owner_of(game, card) == maker or bool(game.castles_of(maker)))

    return {
        ransom.house: ransom for ransom in module.state(game).ransoms if ransom.card == card and sound(ransom)
    }


@module.question("Whose offer for {card}, if any, does {house} accept?", "hostages.12", "weighing a ransom")
def answer_ransom(game: Thrones, house: str, card: str) -> Form[str | None]:
    return OneOf([None, *offers_for(game, card)], "house", "Accept the offer of", "Nobody")


async def hand_over(game: Thrones, card: str, to: str) -> None:
    state = module.state(game)
    state.ransoms = [ransom for ransom in state.ransoms if ransom.card != card]
    if owner_of(game, card) == to:
        set_free(game, card)
    else:
        await imprison(game, to, card, state.prisons[card])


@module.step(PHASE)
async def answer_offers(game: Thrones, house: str) -> None:
    for card in kept_by(game, house) if house in game.players else ():
        if not offers_for(game, card):
            continue
        if not (maker := await answer_ransom(game, house, card)):
            game.announce(RansomsRejected(house, card))
            continue
        ransom = offers_for(game, card)[maker]
        game.announce(RansomAccepted(house, maker, card))
        gain_power(game, house, lose_power(game, maker, ransom.power, None), None, earned=False)
        await hand_over(game, card, maker)
        for given in ransom.hostages:
            await hand_over(game, given, house)


def moves_open(game: Thrones, house: str) -> dict[str, list[str]]:
    castles, prisons = game.castles_of(house), module.state(game).prisons
    if len(castles) < 2 or game.power(house) < game.options(Options).move_price:
        return {}
    return {card: [area for area in castles if area != prisons[card]] for card in kept_by(game, house)}


@module.question(
    "Which hostage, if any, does {house} move for {price} power?", "hostages.15", "moving hostages"
)
def move_hostage(game: Thrones, house: str, price: int, moved: list[str]) -> Form[dict[str, Any]]:
    moves = {card: areas for card, areas in moves_open(game, house).items() if card not in moved}
    cases = {card: OneOf(areas, "area", "To") for card, areas in moves.items()}
    return Group({"hostage": OneOf([None, *cases], "card", "Hostage"), "to": Depends("hostage", cases)})


@module.step(PHASE)
async def move_hostages(game: Thrones, house: str) -> None:
    price, moved = game.options(Options).move_price, list[str]()
    while house in game.players and moves_open(game, house).keys() - moved:
        chosen = await move_hostage(game, house, price, list(moved))
        if not (card := chosen["hostage"]):
            return
        moved.append(card)
        lose_power(game, house, price, "hostage-moved")
        module.state(game).prisons[card] = chosen["to"]
        game.announce(Imprisoned(house, card, chosen["to"]))
