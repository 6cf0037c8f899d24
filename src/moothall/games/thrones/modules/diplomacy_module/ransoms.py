"""The hostage step: offers of ransom, and each keeper's judgement."""

from collections.abc import Iterator
from typing import Any

from moothall.engine import ASK, FACES, Event, Question, Refusal, RuleSet, Words, sealed
from moothall.engine.forms import Amount, Choice, Form, Group, Json, OneOf, SomeOf
from moothall.engine.scene import Face
from moothall.engine.words import joined
from moothall.games.thrones.common.cards.captives import (
    owner_of,
)
from moothall.games.thrones.common.money.purses import gold_of, hand_gold
from moothall.games.thrones.hands import printed_strength
from moothall.games.thrones.modules.diplomacy_module.executions import trial
from moothall.games.thrones.modules.diplomacy_module.forms import Entries
from moothall.games.thrones.modules.diplomacy_module.hostages import kept_by, release, term_is_up
from moothall.games.thrones.modules.diplomacy_module.module import (
    PHASE,
    Hostage,
    Ransom,
    frozen,
    module,
)
from moothall.games.thrones.play import Thrones

KEEP, RELEASE, EXECUTE = "keep", "release", "execute"
_FATES = {KEEP: "Keep", RELEASE: "Release", EXECUTE: "Declare an execution"}


def fate_face(rules: RuleSet, fate: str) -> Face:
    if fate in _FATES:
        return Face(f"hostage-fate:{fate}", _FATES[fate])
    return Face(f"hostage-fate:{fate}", f"Sell to {rules.words.name(fate)}")


module.register(FACES, {"hostage-fate": fate_face})


def terms(ransom: Ransom, words: Words) -> str:
    return (
        joined([f"{ransom.gold} gold"] * bool(ransom.gold) + [*map(words.name, ransom.hostages)]) or "nothing"
    )


@module.event("{house} offers {terms:raw} for {card}.", "diplomacy-module.61")
class RansomOffered(Event, frozen=True):
    house: str
    card: str
    terms: str


@module.event("{keeper} sells {card} to {house} for {terms:raw}.", "diplomacy-module.62", "major")
class HostageSold(Event, frozen=True):
    keeper: str
    house: str
    card: str
    terms: str


@module.event("{house} can no longer pay what it offered for {card}.", "diplomacy-module.62")
class SaleFellThrough(Event, frozen=True):
    house: str
    card: str


class Offering(Group):
    """Hostages and gold, worth together at least the `price`."""

    def __init__(self, sought: str, price: int, gold: int, worths: dict[str, int]) -> None:
        swap = SomeOf[str](list(worths), 0, len(worths), "card", f"Hostages to give for {sought}")
        super().__init__({"hostages": swap, "gold": Amount(0, gold, "Gold")})
        self.caption = f"Gold to give for {sought}, worth {price}"
        self.swap, self.price, self.gold, self.worths = swap, price, gold, worths

    def _short(self, hostages: list[str]) -> int:
        return max(0, self.price - sum(self.worths[card] for card in hostages))

    def choices(self, draft: Json) -> Iterator[Choice]:
        given = draft.get("hostages", [])
        short = self._short(given)
        for choice in self.swap.choices(given):
            choice.path, choice.needed = ("hostages", *choice.path), short > self.gold
            yield choice
        if "gold" not in draft and short <= self.gold:
            yield Choice(("gold",), range(short, self.gold + 1), "amount", self.caption, usual=short)

    def check(self, answer: Json) -> dict[str, Any]:
        offer = super().check(answer)
        if offer["gold"] < self._short(offer["hostages"]):
            raise Refusal("An offer must be worth at least {price}.", "diplomacy-module.61", price=self.price)
        return offer


def _offerings(game: Thrones, house: str) -> dict[str, Offering]:
    """Its own cards come first."""
    gold, worths = gold_of(game, house), {card: printed_strength(game, card) for card in kept_by(game, house)}
    cards = sorted(module.state(game).hostages, key=lambda card: owner_of(game, card) != house)
    return {
        card: Offering(game.rules.words.name(card), price, gold, worths)
        for card in cards
        if card not in worths and (price := printed_strength(game, card)) <= gold + sum(worths.values())
    }


class Offers(Entries[dict[str, Any]]):
    def only(self) -> Json:
        """Even an offer of nothing for a card worth nothing may be withheld."""
        return ASK


@module.question(
    "What, if anything, does {house} offer for each hostage?", "diplomacy-module.61", "weighing a ransom"
)
def offer_ransoms(game: Thrones, house: str) -> Form[dict[str, dict[str, Any]]]:
    return Offers(_offerings(game, house), "card")


def offers_for(game: Thrones, card: str) -> dict[str, Ransom]:
    return {ransom.house: ransom for ransom in module.state(game).ransoms if ransom.card == card}


@module.question("What does {house} do with each of its hostages?", "diplomacy-module.62", "judging hostages")
def judge_hostages(game: Thrones, house: str) -> Form[dict[str, str]]:
    def fates(card: str) -> OneOf[str]:
        offers, words, up = offers_for(game, card), game.rules.words, term_is_up(game, card)
        notes = ["Goes home unless you choose otherwise" if up else "Kept unless you choose otherwise"]
        notes += [f"{words.name(maker)} offers {terms(ransom, words)}" for maker, ransom in offers.items()]
        return OneOf([*([] if up else [KEEP]), RELEASE, *offers, EXECUTE], "hostage-fate", "; ".join(notes))

    return Entries({card: fates(card) for card in kept_by(game, house)}, "card")


def _only_my_own(game: Thrones, question: Question[Any], _: Json) -> Json:
    return (
        ASK
        if any(owner_of(game, card) == question.actor for card in _offerings(game, question.actor))
        else {}
    )


def _unless_pressed(game: Thrones, question: Question[Any], _: Json) -> Json:
    return (
        ASK if any(offers_for(game, c) or term_is_up(game, c) for c in kept_by(game, question.actor)) else {}
    )


module.instruction(
    "own-ransoms",
    "Ask me for an offer only if a card of mine is held",
    {offer_ransoms: _only_my_own},
    rule="diplomacy-module.61",
    usual=True,
)
module.instruction(
    "keep-hostages",
    "Keep my hostages until there is an offer or their term is up",
    {judge_hostages: _unless_pressed},
    rule="diplomacy-module.62",
    usual=True,
)


@module.step(PHASE)
async def make_offers(game: Thrones) -> None:
    chosen = await sealed(game, (offer_ransoms(game, h) for h in game.players if _offerings(game, h)))
    for house, offers in chosen.items():
        for card, offer in offers.items():
            ransom = Ransom(house, card, offer["gold"], tuple(offer["hostages"]))
            module.state(game).ransoms.append(ransom)
            game.announce(RansomOffered(house, card, terms(ransom, game.rules.words)))


def _hand_over(game: Thrones, card: str, to: str) -> None:
    hostages = module.state(game).hostages
    hostages[card] = Hostage(to, hostages[card].taken_in_round)
    if owner_of(game, card) == to:
        release(game, card)


def _sell(game: Thrones, keeper: str, ransom: Ransom) -> None:
    buyer = ransom.house
    if gold_of(game, buyer) < ransom.gold or not set(ransom.hostages) <= set(kept_by(game, buyer)):
        game.announce(SaleFellThrough(buyer, ransom.card))
        return
    game.announce(HostageSold(keeper, buyer, ransom.card, terms(ransom, game.rules.words)))
    hand_gold(game, buyer, keeper, ransom.gold)
    _hand_over(game, ransom.card, buyer)
    for card in ransom.hostages:
        _hand_over(game, card, keeper)


@module.step(PHASE)
async def pass_judgement(game: Thrones) -> None:
    chosen = await sealed(game, (judge_hostages(game, h) for h in game.players if kept_by(game, h)))
    fates = [(house, card, fate) for house, own in chosen.items() for card, fate in own.items()]
    for house, card, fate in fates:
        if fate not in _FATES and card in kept_by(game, house):
            _sell(game, house, offers_for(game, card)[fate])
    module.state(game).ransoms = []
    fates = [(house, card, fate) for house, card, fate in fates if card in kept_by(game, house)]
    for _, card, fate in fates:
        if fate == RELEASE:
            release(game, card)
    game.next(*(trial(house, card) for house, card, fate in fates if fate == EXECUTE))


@module.step(PHASE)
def end_terms(game: Thrones) -> None:
    for card in [card for card in module.state(game).hostages if term_is_up(game, card)]:
        release(game, card)


@module.step(PHASE)
def hostage_step(game: Thrones) -> None:
    hostages = module.state(game).hostages
    for card in [card for card, hostage in hostages.items() if hostage.keeper not in game.players]:
        release(game, card)
    if hostages and not frozen(game):
        game.next(make_offers(), pass_judgement(), end_terms())
