"""Offers shown to the House they name. They count as part of the orders, sealed or not."""

from collections.abc import Iterable
from typing import Any

from moothall.engine import Event, Secret, Words
from moothall.engine.forms import Group, OneOf
from moothall.games.houses.base import base
from moothall.games.houses.orders.legality import Scope
from moothall.games.houses.play import Houses
from moothall.games.houses.state import Offer, Orders, PeaceOffer


def pact_in_words(ends: int | None) -> str:
    return f"a Blood Peace until Turn {ends}" if ends else "a Marriage"


class _AboutOffer(Event, frozen=True):
    house: str
    to: str
    ends: int | None

    def sentence(self, words: Words) -> str:
        return self.say(words, self.template, pact=pact_in_words(self.ends))


@base.event("{house} offers {to} {pact:raw}.", rule="H.peace.10")
class OfferShown(_AboutOffer, frozen=True):
    pass


@base.event("{house} agrees to {pact:raw} with {to}.", rule="H.peace.10")
class OfferAgreed(_AboutOffer, frozen=True):
    pass


@base.event("{house} withdraws from {pact:raw} with {to}.", rule="H.peace.10")
class OfferWithdrawn(_AboutOffer, frozen=True):
    pass


def made_by(game: Houses, house: str) -> list[Offer]:
    """Withdrawn ones included."""
    return [secret.face for secret in game.state.offers if secret.face.house == house]


def standing_offers(game: Houses, house: str) -> list[Offer]:
    return [offer for offer in made_by(game, house) if not offer.withdrawn]


def offered_to(game: Houses, house: str) -> list[Offer]:
    offers = (secret.face for secret in game.state.offers)
    return [offer for offer in offers if offer.to == house and not offer.withdrawn]


def is_matched(game: Houses, offer: Offer) -> bool:
    return Offer(offer.to, offer.house, offer.ends) in made_by(game, offer.to)


def add_shown_offers(game: Houses, given: dict[str, Orders]) -> None:
    """What a House has told another stands in place of whatever its sealed orders say on the matter."""
    for offer in (secret.face for secret in game.state.offers):
        orders = given[offer.house]
        if offer.ends is None:
            orders.marry = None if offer.withdrawn else offer.to
        else:
            orders.peace = [other for other in orders.peace if other.house != offer.to]
            orders.peace += [] if offer.withdrawn else [PeaceOffer(offer.to, offer.ends)]
    game.state.offers = []


def _show(game: Houses, offer: Offer) -> None:
    for earlier in standing_offers(game, offer.house):
        if earlier == offer:
            return
        both_weddings = earlier.ends is None and offer.ends is None
        if both_weddings or (earlier.ends and offer.ends and earlier.to == offer.to):
            _withdraw(game, earlier)
    seats = game.seat_of(offer.house), game.seat_of(offer.to)
    game.state.offers.append(Secret(offer, seats))
    told = OfferAgreed if is_matched(game, offer) else OfferShown
    game.confide(told(offer.house, offer.to, offer.ends), *seats)


def _withdraw(game: Houses, offer: Offer) -> None:
    offer.withdrawn = True
    seats = game.seat_of(offer.house), game.seat_of(offer.to)
    game.confide(OfferWithdrawn(offer.house, offer.to, offer.ends), *seats)


def _house(game: Houses, seat: str) -> str:
    """Empty unless the seat may deal in offers now."""
    return (game.house_at(seat) or "") if game.state.taking_orders else ""


def _named(offers: Iterable[Offer], house: str) -> dict[str, Offer]:
    """Each under the words by which the House picks it."""
    return {f"{pact_in_words(o.ends)} with {o.to if o.house == house else o.house}": o for o in offers}


def _unanswered(game: Houses, seat: str) -> dict[str, Offer]:
    house = _house(game, seat)
    return _named((offer for offer in offered_to(game, house) if not is_matched(game, offer)), house)


def _own(game: Houses, seat: str) -> dict[str, Offer]:
    house = _house(game, seat)
    return _named(standing_offers(game, house), house)


def _agreement(game: Houses, seat: str) -> OneOf[str] | None:
    return OneOf(list(offers)) if (offers := _unanswered(game, seat)) else None


def _peace(game: Houses, seat: str) -> Group | None:
    if (house := _house(game, seat)) and (scope := Scope(game, house)).strangers:
        ends = OneOf(scope.terms, label="Until the start of Turn")
        return Group({"house": OneOf(scope.strangers, "house", "With"), "ends": ends})
    return None


def _marriage(game: Houses, seat: str) -> OneOf[str] | None:
    if (house := _house(game, seat)) and (matches := Scope(game, house).matches):
        return OneOf(matches, "house", "To")
    return None


def _withdrawal(game: Houses, seat: str) -> OneOf[str] | None:
    return OneOf(list(offers)) if (offers := _own(game, seat)) else None


@base.act("Agree to an offer", _agreement, rule="H.peace.10")
def agree(game: Houses, seat: str, answer: str) -> None:
    offer = _unanswered(game, seat)[answer]
    _show(game, Offer(offer.to, offer.house, offer.ends))


@base.act("Propose a Blood Peace", _peace, rule="H.peace.10")
def propose_peace(game: Houses, seat: str, answer: dict[str, Any]) -> None:
    _show(game, Offer(_house(game, seat), answer["house"], answer["ends"]))


@base.act("Propose a Marriage", _marriage, rule="H.marriage.10")
def propose_marriage(game: Houses, seat: str, answer: str) -> None:
    _show(game, Offer(_house(game, seat), answer))


@base.act("Withdraw an offer", _withdrawal, rule="H.peace.10")
def withdraw(game: Houses, seat: str, answer: str) -> None:
    _withdraw(game, _own(game, seat)[answer])
