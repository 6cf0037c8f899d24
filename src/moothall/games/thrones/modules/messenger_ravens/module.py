"""The module, and its post."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from moothall.engine import Module, Private, Public, Secret
from moothall.games.thrones.common.letters.post import Allowances, Cites, Length, Mailbag, Post, rivals_of

FORTNIGHT = 14 * 24 * 60


class Rookery(Mailbag):
    # For each letter in flight, by number: who held each token that watches it, and what they have answered.
    watchers: Public[dict[int, dict[str, str]]] = {}
    answers: Private[dict[int, dict[str, Secret[str]]]] = {}


class Options(Allowances):
    length: Length = 500
    flight: Annotated[
        Annotated[int, Meta(ge=1, le=FORTNIGHT)] | None,
        Meta(title="Most minutes in flight (if blank: the time for a move, or 12 hours)"),
    ] = None


module = Module(
    "messenger-ravens",
    "Messenger ravens",
    "Private talk is a few letters, sent at any time. The Blade and the Raven may intercept them.",
    state=Rookery,
    options=Options,
    conflicts=rivals_of("messenger-ravens")
    | {"court-characters": "houses send the letters, and one of its players has none"},
    theme="Ravens",
    rulebook=Path(__file__).with_name("rulebook.md"),
)
post = Post(
    module,
    Cites(
        talk="messenger-ravens.1",
        sending="messenger-ravens.2",
        destroying="messenger-ravens.11",
        reading="messenger-ravens.12",
        delivery="messenger-ravens.6",
    ),
)
post.close_talk("There is no private talk. Use “Send a letter”, under your decision, instead.")
