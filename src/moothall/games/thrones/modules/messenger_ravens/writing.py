"""Sending a letter, and replying to one."""

from typing import Any

from moothall.engine import Refusal
from moothall.engine.asides import ASIDES, Aside
from moothall.engine.forms import Form, Group, OneOf, Text, yes_or_no
from moothall.engine.letters import LETTERS
from moothall.games.thrones.common.letters.display import show_letters
from moothall.games.thrones.common.letters.post import Letter
from moothall.games.thrones.modules.messenger_ravens.flight import launch
from moothall.games.thrones.modules.messenger_ravens.module import Options, module, post
from moothall.games.thrones.pieces import KINGS_COURT, THRONE
from moothall.games.thrones.play import Thrones

SentSealed = post.news(
    "SentSealed", "{sender} sends letter {number} to {to}, under the Throne’s seal.", "messenger-ravens.8"
)
Replied = post.news("Replied", "{sender} replies to {to}, in letter {number}.", "messenger-ravens.14")


def letters_left(game: Thrones) -> dict[str, int]:
    players = game.players_on(KINGS_COURT)
    senders = [letter.sender for letter in post.this_round(game) if not letter.reply_to]
    allowed = game.options(Options).by_place(players, in_pairs=len(players) > 4)
    return {house: max(0, count - senders.count(house)) for house, count in allowed.items()}


def _page(game: Thrones, label: str) -> Form[str]:
    return Text(game.options(Options).length, label)


def letter_form(game: Thrones, house: str) -> Form[dict[str, Any]] | None:
    left = letters_left(game)
    others = [other for other in game.state.houses if other in left and other != house]
    if not (left.get(house) and others):
        return None
    fields: dict[str, Form[Any]] = {"to": OneOf(others, "house", "Letter to"), "text": _page(game, "Letter")}
    if game.holder(THRONE) == house and not any(letter.sealed for letter in post.this_round(game)):
        fields["seal"] = yes_or_no(label="Use this round’s seal")
    return Group(fields)


@module.act("Send a letter", letter_form, "messenger-ravens.2")
def send(game: Thrones, house: str, given: dict[str, Any]) -> None:
    sealed = given.get("seal", False)
    news = SentSealed if sealed else None
    launch(game, post.send(game, house, given["to"], given["text"], sealed=sealed, news=news))


def answerable(game: Thrones) -> list[Letter]:
    """The letters that may yet have a reply, newest first."""
    recent = [letter for letter in post.letters(game) if letter.round >= game.state.round - 1]
    answered, players = [letter.reply_to for letter in recent], game.players
    return [
        letter
        for letter in reversed(recent)
        if letter.fate == "delivered"
        and not letter.reply_to
        and letter.number not in answered
        and letter.sender in players
        and letter.to in players
    ]


def _no_reply(letter: str) -> None:
    raise Refusal("You cannot reply to that letter.")


def reply_form(game: Thrones, house: str) -> Form[dict[str, Any]] | None:
    if not (received := [letter.id for letter in answerable(game) if letter.to == house]):
        return None
    letter = OneOf(received, "letter", "Reply to", explain=_no_reply)
    return Group({"letter": letter, "text": _page(game, "Reply")})


@module.act("Reply to a letter", reply_form, "messenger-ravens.14")
def reply(game: Thrones, house: str, given: dict[str, Any]) -> None:
    letter = post.find(game, given["letter"])
    answer = post.send(game, house, letter.sender, given["text"], reply_to=letter.number, news=Replied)
    post.deliver(game, [answer])


@module.changes(ASIDES)
def chances_to_write(game: Thrones, asides: list[Aside]) -> None:
    asides += [Aside(letter.to, reply.name, letter.id) for letter in answerable(game)]
    asides += [Aside(house, send.name, str(game.state.round)) for house in game.players]


module.register(LETTERS, {send.name: "text", reply.name: "text"})
show_letters(post, "Letters left", letters_left, lambda game, letter: letter in answerable(game))
