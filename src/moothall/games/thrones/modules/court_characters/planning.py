"""Master of Whisper sees the orders and talks of them, and then they may be changed."""

from collections.abc import Iterator, Mapping
from typing import Any

from moothall.engine import ASK, NAMES, Event, Question, Refusal, Secret, Words, by_default, sealed
from moothall.engine.forms import Choice, Filled, Form, Json, read
from moothall.engine.letters import LETTERS
from moothall.games.thrones.common.letters.exchange import ALLOWED
from moothall.games.thrones.common.letters.writing import SHEETS, Writing
from moothall.games.thrones.modules.court_characters.module import (
    COURT,
    WHISPER,
    Options,
    court,
    habit,
    module,
    rule,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import Ordering, assign_orders, place_face_down
from moothall.games.thrones.steps.raven import use_raven

EVERYBODY = "whole-court"
WHISPERS_LETTERS = 3

module.register(NAMES, {EVERYBODY: "Everyone"})
module.remove(use_raven)


@module.event(rule=rule(21))
class OrdersSeen(Event, frozen=True):
    crowned: str | None

    def sentence(self, words: Words) -> str:
        exception = " but those of {crowned}" if self.crowned else ""
        return self.say(words, f"Master of Whisper sees every order{exception}.")


@module.event("Master of Whisper to {to}: “{text:raw}”", rule(22))
class Whispered(Event, frozen=True):
    to: str
    text: str
    is_letter = True


class Messages(Writing):
    """One for each recipient at most."""

    def choices(self, draft: Json) -> Iterator[Choice]:
        addressed = [sheet.get("to") for sheet in draft.values()]
        for choice in super().choices(draft):
            if choice.options:
                choice.options = [to for to in choice.options if to is None or to not in addressed]
            yield choice

    def check(self, answer: Json) -> dict[str, Any]:
        written = super().check(answer)
        if len({message["to"] for message in written.values()}) < len(written):
            raise Refusal("Only one message may go to each seat, and one to everyone.", rule(22))
        return written


@module.question(
    "The orders that you may see are on the map. Whom do you tell, and what?", rule(22), "reading the orders"
)
def whisper(game: Thrones, seat: str) -> Form[dict[str, Any]]:
    recipients = [EVERYBODY, *(other for other in COURT if other != seat)]
    return Messages("message", len(SHEETS), recipients, game.options(Options).length)


module.register(LETTERS, {whisper.name: "text"})


def placed_by(game: Thrones, house: str) -> dict[str, str]:
    planned = game.state.planned
    return {area: planned[area].face.token for area in game.occupied(house) if area in planned}


class Rethinking(Ordering):
    """An answer names only what changes. Every other order stays, unless its token has been taken."""

    def __init__(self, game: Thrones, house: str) -> None:
        super().__init__(game, house)
        self.placed = placed_by(game, house)

    def _with_the_rest(self, changes: Mapping[str, str]) -> dict[str, str]:
        orders = dict(changes)
        known = [token for token in changes.values() if token in self.tokens.types]
        for area, token in self.placed.items():
            if area not in orders and len(orders) < self.count and token in self.tokens.left(known):
                orders[area] = token
                known.append(token)
        return orders

    def choices(self, draft: Json) -> Iterator[Choice]:
        orders, choices = self._with_the_rest(draft), list(super().choices(draft))
        bare = [choice for choice in choices if choice.path[0] not in orders] or choices
        for choice in choices:
            choice.needed = len(orders) < self.count and choice in bare
            yield choice

    def complete(self, draft: Json) -> Json:
        return Form.complete(self, draft)

    def check(self, answer: Json) -> dict[str, str]:
        return super().check(self._with_the_rest(read(answer, dict[str, str])))

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        return super().filled(draft, words) or [Filled((), "The orders stay as they are")]

    def say(self, draft: Json, words: Words) -> str:
        return super().say(draft, words) if draft else "no change"


@module.question(
    "Does {house} change any order, unseen by Master of Whisper? Those that you leave alone stay.",
    rule(22),
    "reconsidering orders",
    private=True,
)
def reconsider(game: Thrones, house: str) -> Form[dict[str, str]]:
    return Rethinking(game, house)


@module.step("Planning")
async def second_thoughts(game: Thrones) -> None:
    houses = [house for house in game.players if placed_by(game, house)]
    for house, orders in (await sealed(game, (reconsider(game, house) for house in houses))).items():
        for area in placed_by(game, house):
            del game.state.planned[area]
        place_face_down(game, house, orders)


@module.step(
    "Planning",
    after=assign_orders,
    priority=100,
    gist="Master of Whisper first sees all but the Crowned house’s, and everyone may change theirs.",
)
async def peep(game: Thrones) -> None:
    state = court(game)
    state.messages = {}
    for area, secret in game.state.planned.items():
        if game.occupant(area) != state.crowned:
            game.show(secret, WHISPER)
    game.announce(OrdersSeen(state.crowned))
    for message in (await whisper(game, WHISPER)).values():
        if text := message["text"].replace("\r\n", "\n").strip():
            _send(game, message["to"], text)
    game.next(second_thoughts())


def _send(game: Thrones, to: str, text: str) -> None:
    court(game).messages[to] = secret = Secret(text, (WHISPER,))
    for seat in COURT if to == EVERYBODY else [to]:
        game.show(secret, seat)
    if to == EVERYBODY:
        game.announce(Whispered(to, text))
    else:
        game.confide(Whispered(to, text), WHISPER, to)


@module.changes(ALLOWED)
def letters_pass_between_seats(game: Thrones, allowed: dict[str, int]) -> dict[str, int]:
    return {
        seat: max((allowed[house] for house in game.actors_of(seat)), default=WHISPERS_LETTERS)
        for seat in COURT
    }


def _unless_written_to(game: Thrones, question: Question[Any], _: Json) -> Json:
    return ASK if court(game).messages else question.form.default()


module.instruction(
    "keep-orders",
    "Keep my orders unless Master of Whisper has a message for me",
    {reconsider: _unless_written_to},
    note="While the table waits for you, others may guess that you have had one.",
    rule=rule(22),
    usual=True,
)
module.instruction("never-reconsider", "Never change my orders", {reconsider: by_default}, rule=rule(22))
habit("no-messages", "Send no messages about the orders", {whisper: by_default}, WHISPER, 22)
