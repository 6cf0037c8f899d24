"""Composing a Turn's orders, one pick at a time."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import UNSET

from moothall.engine import Words
from moothall.engine.forms import (
    Amount,
    Assignment,
    Choice,
    Depends,
    Filled,
    Form,
    Group,
    Guided,
    Json,
    ListOf,
    OneOf,
    SomeOf,
    read,
)
from moothall.engine.scene import Arrow, Scene
from moothall.games.houses.orders.legality import Scope
from moothall.games.houses.orders.offers import made_by
from moothall.games.houses.orders.wording import aspect_face, in_words, outlook
from moothall.games.houses.play import Houses
from moothall.games.houses.state import Orders
from moothall.games.houses.steps.pacts import dowry, peace_gains
from moothall.games.houses.steps.ranks import within_reach
from moothall.games.houses.tables import ASPECTS, CONTEST, COURT_ACTIONS, DENOUNCE, LADDER, RANKS, climb


class OrdersForm(Guided[Orders]):
    """Every part of the orders is optional. The choices leave out what is legal but could do nothing."""

    def __init__(self, game: Houses, house: str) -> None:
        self.game = game
        self.scope = scope = Scope(game, house)
        self.prestige = game.state.houses[house].prestige
        self.ranks = [r for r in climb(scope.rank, LADDER[-1]) if RANKS[r].territories <= len(scope.lands)]
        self.most_attacks = self._attacks_by_rank()
        foreign = game.state.holders.keys() - scope.lands
        exposed = [land for land in scope.lands if not foreign.isdisjoint(game.realm.neighbours[land])]
        self.exposed = game.realm.in_order(exposed)
        self.strangers, self.matches = scope.strangers, scope.matches
        self.gains = peace_gains(game, house)
        self.proposed: str | None = None
        # A matter on which the House has shown an offer is no longer one for its sealed orders.
        for offer in made_by(game, house):
            if offer.ends is None:
                self.matches, self.proposed = [], None if offer.withdrawn else offer.to
            else:
                self.strangers = [other for other in self.strangers if other != offer.to]
                self.prestige += 0 if offer.withdrawn else self.gains[offer.to]

    def _attacks_by_rank(self) -> dict[Json, int]:
        """Until a rank is asked for, the House may list as many as at the best that it can pay for."""
        scope = self.scope
        most: dict[Json, int] = {
            r: min(scope.most_attacks(r), len(scope.targets)) for r in (None, *self.ranks)
        }
        affordable = within_reach(self.game, scope.house, LADDER[-1], self.prestige) if self.ranks else []
        return most | {UNSET: most[affordable[-1] if affordable else None]}

    def blank(self) -> Json:
        return {}

    def only(self) -> Json:
        return UNSET

    def check(self, answer: Json) -> Orders:
        orders = read(answer, Orders)
        self.scope.check(orders)
        return orders

    def choices(self, draft: Json) -> Iterator[Choice]:
        """Lists come first, so that a page can change a later pick without disturbing them."""
        scope, attack, defend = self.scope, draft.get("attack", ()), draft.get("defend", ())
        rank = draft.get("rank", UNSET)
        if len(attack) < self.most_attacks[rank]:
            targets = [target for target in scope.targets if target not in attack]
            yield Choice(("attack", len(attack)), targets, "area", "Attack", False, decline="No attack")
        if len(defend) < len(self.exposed) and (self.prestige > 0 or self._means(draft)):
            lands = [land for land in self.exposed if land not in defend]
            yield Choice(("defend", len(defend)), lands, "area", "Pledge Prestige to defend", False)
        peace, renounce = draft.get("peace", ()), draft.get("renounce", ())
        if peace and "ends" not in peace[-1]:
            yield Choice(("peace", len(peace) - 1, "ends"), scope.terms, "", "Until the start of Turn")
        elif len(peace) < len(self.strangers):
            named = [offer["house"] for offer in peace]
            houses = [house for house in self.strangers if house not in named]
            yield Choice(("peace", len(peace), "house"), houses, "house", "Sealed Blood Peace offer", False)
        if len(renounce) < len(scope.partners):
            houses = [house for house in scope.partners if house not in renounce]
            yield Choice(("renounce", len(renounce)), houses, "house", "Renounce a Blood Peace", False)
        yield from self._details(draft, attack, defend)
        if self.ranks and rank is UNSET:
            yield self._rise(len(attack))
        if self.game.state.court_called:
            yield from self._court(draft)
        if self.matches and "marry" not in draft:
            yield Choice(("marry",), [*self.matches, None], "house", "Sealed Marriage offer", False)

    def _details(self, draft: Json, attack: Sequence[str], defend: Sequence[str]) -> Iterator[Choice]:
        aspects, bids, pledges = draft.get("aspects", {}), draft.get("bids", ()), draft.get("pledges", ())
        lands = self.game.realm.territories
        for target in attack:
            if target not in aspects:
                used = () if self.game.table.repeat_aspect else aspects.values()
                unused = [aspect for aspect in ASPECTS if aspect not in used]
                look = partial(aspect_face, self.game, self.scope.house, target)
                yield Choice(
                    ("aspects", target), unused, "aspect", "Aspect", about=f"area:{target}", look=look
                )
            elif target not in bids and (means := self._means(draft)):
                yield Choice(("bids", target), range(means + 1), "amount", f"Bid for {lands[target].name}")
        for land in defend:
            if land not in pledges:
                amounts = range(1, self._means(draft) + 1)
                yield Choice(("pledges", land), amounts, "amount", f"Pledge for {lands[land].name}")

    def _rise(self, attacks: int) -> Choice:
        """A House that has listed more attacks than its rank allows must ask for one that does."""
        ranks = [rank for rank in (*self.ranks, None) if self.most_attacks[rank] >= attacks]
        label = "Rise, paying for each step, to"
        return Choice(("rank",), ranks, "rank", label, None not in ranks, decline="Stay as you are")

    def _court(self, draft: Json) -> Iterator[Choice]:
        if "court" not in draft:
            yield Choice(("court",), [*COURT_ACTIONS, None], "action", "At Court", False, decline="Nothing")
        elif draft["court"] == DENOUNCE and "denounce" not in draft:
            yield Choice(("denounce",), self.scope.others, "house", "Denounce")
        elif draft["court"] == CONTEST and "contest" not in draft:
            yield Choice(("contest",), self._claims(), "title", "Contest")

    def _claims(self) -> list[str]:
        """Others' titles whose land is in reach. For a House with them all, its own: a void claim."""
        game, near = self.game, {*self.scope.lands, *self.scope.targets}
        titles = [t for t in game.realm.titles.values() if len(near.intersection(t.lands)) >= t.needs]
        wanted = [title for title in titles if game.state.titles.get(title.id) != self.scope.house]
        return [title.id for title in wanted or titles]

    def _means(self, draft: Json) -> int:
        """The most that the House could have to spend, if all its offers were matched."""
        means = self.prestige + sum([self.gains[offer["house"]] for offer in draft.get("peace", ())])
        if spouse := draft.get("marry") or self.proposed:
            means += dowry(self.game, self.scope.house, spouse, at_peace=True)
        return max(0, means)

    def shape(self) -> Form[Any]:
        scope, amount = self.scope, Amount(0, self._means({"peace": [{"house": h} for h in self.strangers]}))
        ends = OneOf(scope.terms, label="Until the start of Turn")
        offer = Group({"house": OneOf(self.strangers, "house"), "ends": ends})
        fields: dict[str, Form[Any] | Depends] = {
            "attack": SomeOf(scope.targets, 0, max(self.most_attacks.values()), "area", "Attack"),
            "aspects": Assignment(dict.fromkeys(scope.targets, OneOf(ASPECTS, "aspect")), "area", "Aspects"),
            "bids": Assignment(dict.fromkeys(scope.targets, amount), "area", "Bids"),
            "defend": SomeOf(self.exposed, 0, len(self.exposed), "area", "Defend"),
            "pledges": Assignment(dict.fromkeys(self.exposed, amount), "area", "Pledges"),
            "peace": ListOf(offer, len(self.strangers), "Blood Peace offers"),
            "renounce": SomeOf(scope.partners, 0, len(scope.partners), "house", "Renounce"),
            "marry": OneOf([None, *self.matches], "house", "Marriage offer"),
            "rank": OneOf([None, *self.ranks], "rank", "Rise to"),
        }
        if self.game.state.court_called:
            fields["court"] = OneOf([None, *COURT_ACTIONS], "action", "At Court")
            fields["denounce"] = Depends("court", {DENOUNCE: OneOf(scope.others, "house", "Denounce")})
            fields["contest"] = Depends("court", {CONTEST: OneOf(self._claims(), "title", "Contest")})
        return Group(fields)

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return list(in_words(self.game, self.scope.house, draft))

    def gist(self, draft: Json, words: Words) -> str:
        return outlook(self.game, self.scope.house, draft)

    def draw(self, draft: Json, scene: Scene) -> None:
        for target in draft.get("attack", ()):
            origin = next(land for land in self.game.realm.neighbours[target] if land in self.scope.lands)
            scene.arrows.append(Arrow(origin, target, self.scope.house))

    def say(self, draft: Json, words: Words) -> str:
        return "; ".join(part.text for part in self.filled(draft, words)) or "no orders"
