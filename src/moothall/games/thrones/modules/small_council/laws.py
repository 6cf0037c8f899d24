"""The Master of Laws: the book of laws, and how one is enacted, repealed or suspended."""

from typing import Any, NamedTuple

from moothall.engine import CAUSES, FACES, NAMES, Event, RuleSet
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, Text, yes_or_no
from moothall.engine.scene import Face
from moothall.games.thrones.common.money.purses import gold_in_play
from moothall.games.thrones.common.terms import TERMS, TOURNAMENT
from moothall.games.thrones.influence import arbiter
from moothall.games.thrones.modules.small_council.module import (
    LAWS,
    MOST_LAWS,
    PHASE,
    Law,
    Options,
    holder,
    module,
)
from moothall.games.thrones.play import Thrones

ENACT, REPEAL, SUSPEND = "enact-a-law", "repeal-a-law", "suspend-a-law"
LONGEST = 280


class Statute(NamedTuple):
    name: str
    rule: str
    text: str


ROUTED_SUPPORT, SEA_FIRE, FERRIES, WOMEN, TAXES, LASTING_TERM, TRUCES, STARS_FOR_SALE, ROYAL_STAR, VOTING = (
    f"law-{number}" for number in range(1, 11)
)
BOOK = {
    ROUTED_SUPPORT: Statute(
        "Law 1, Shared defeat", "small-council.13", "Units that supported the loser of a combat are routed."
    ),
    SEA_FIRE: Statute(
        "Law 2, Fire boats", "small-council.14", "A special Raid on land may raid a bordering sea."
    ),
    FERRIES: Statute(
        "Law 3, Paid passage",
        "small-council.15",
        "A march may use the ships of players that agree, for 1 power to each.",
    ),
    WOMEN: Statute("Law 4, Women's rights", "small-council.16", "Every female house card has +1 strength."),
    TAXES: Statute("Law 5, Harvest tax", "small-council.18", "Supply is updated at the end of every round."),
    LASTING_TERM: Statute(
        "Law 6, A lasting term",
        "small-council.19",
        "One term of the Night King campaign holds in every round.",
    ),
    TRUCES: Statute(
        "Law 7, Binding deals",
        "small-council.20",
        "On its march turn a player may offer 1 power for a truce until its next one.",
    ),
    STARS_FOR_SALE: Statute(
        "Law 8, Stars for sale", "small-council.21", "Each player may pay 1 power for one more special order."
    ),
    ROYAL_STAR: Statute(
        "Law 9, The royal star",
        "small-council.22",
        "With no vassals in the game, the Iron Throne gives one more special order.",
    ),
    VOTING: Statute(
        "Law 10, Rule by council",
        "small-council.23",
        "A new law needs a majority of the players with titles.",
    ),
}
MINOR = {
    f"minor-law-{number}": Statute(
        f"Minor law {number}",
        "small-council.53",
        "In the Master's own words. The players keep it themselves.",
    )
    for number in range(1, MOST_LAWS + 1)
}
STATUTES = BOOK | MINOR


def law_face(rules: RuleSet, law: str) -> Face:
    return Face(f"law:{law}", STATUTES[law].name, STATUTES[law].text)


module.register(NAMES, {law: statute.name for law, statute in STATUTES.items()})
module.register(NAMES, {ENACT: "enact a law", REPEAL: "repeal a law", SUSPEND: "suspend a law this round"})
module.register(CAUSES, {law: statute.rule for law, statute in STATUTES.items()})
module.register(FACES, {"law": law_face})


@module.event("{house} proposes {cause}: {text:raw}")
class LawProposed(Event, frozen=True):
    house: str
    cause: str
    text: str


@module.event("{house} votes {way:raw} the law.", "small-council.23")
class Voted(Event, frozen=True):
    house: str
    way: str


@module.event("The council rejects {law}.", "small-council.23", "major")
class LawRejected(Event, frozen=True):
    law: str


@module.event("{house} enacts {cause}: {text:raw}", weight="major")
class LawEnacted(Event, frozen=True):
    house: str
    cause: str
    text: str


@module.event("{house} repeals {law}.", "small-council.11", "major")
class LawRepealed(Event, frozen=True):
    house: str
    law: str


@module.event("{house} suspends {law} for this round.", "small-council.11", "major")
class LawSuspended(Event, frozen=True):
    house: str
    law: str


def binding(game: Thrones, name: str) -> Law | None:
    """The law, if it is enacted and not suspended."""
    for law in module.state(game).laws:
        if law.id == name and law.suspended != game.state.round:
            return law
    return None


def text_of(law: Law) -> str:
    if law.id == LASTING_TERM:
        return f"{TERMS[law.wording].name}, every round. {TERMS[law.wording].text}"
    return f"“{law.wording}”" if law.id in MINOR else BOOK[law.id].text


def the_business(game: Thrones) -> Form[dict[str, Any]]:
    options, enacted = game.options(Options), [law.id for law in module.state(game).laws]
    minor = [law for law in MINOR if law not in enacted and options.own_laws][:1]
    new = [law for law in BOOK if law not in enacted] + minor if len(enacted) < options.most_laws else []
    lasting = [term for term in TERMS if term != TOURNAMENT or gold_in_play(game)]
    old = OneOf(enacted, "law", "Law")
    wordings: dict[str, Form[Any]] = {LASTING_TERM: OneOf(lasting, "term", "Term")}
    wordings |= {law: Text(LONGEST, "The law") for law in minor}
    actions = [None, *[ENACT] * bool(new), *[REPEAL, SUSPEND] * bool(enacted)]
    return Group(
        {
            "action": OneOf(actions, decline="Leave the laws alone"),
            "bill": Depends("action", {ENACT: OneOf(new, "law", "Law")} if new else {}),
            "wording": Depends("bill", wordings),
            "law": Depends("action", {REPEAL: old, SUSPEND: old} if enacted else {}),
        }
    )


@module.question("What does {house} do as Master of Laws?", "small-council.11", "sitting in council")
def business(game: Thrones, house: str) -> Form[dict[str, Any]]:
    return the_business(game)


def _is_blank(chosen: Json) -> bool:
    return chosen.get("bill") in MINOR and not chosen.get("wording", "").strip()


@module.warns(business)
def a_law_needs_words(game: Thrones, house: str, draft: Json) -> list[str]:
    return ["A law with no words cannot be enacted, so you would be asked again."] * _is_blank(draft)


@module.question("Does {house} vote for {law}? {text:raw}", "small-council.23", "voting")
def vote(game: Thrones, house: str, law: str, text: str) -> Form[bool]:
    return yes_or_no()


@module.question("The vote is tied. Does {house} pass {law}? {text:raw}", "small-council.23", "voting")
def casting_vote(game: Thrones, house: str, law: str, text: str) -> Form[bool]:
    return yes_or_no()


async def _passes(game: Thrones, master: str, law: Law) -> bool:
    game.announce(LawProposed(master, law.id, text_of(law)))
    majority = 0
    for house in game.players:
        if house in module.state(game).titles.values():
            aye = await vote(game, house, law.id, text_of(law))
            game.announce(Voted(house, "for" if aye else "against"))
            majority += 1 if aye else -1
    return majority > 0 if majority else await casting_vote(game, arbiter(game), law.id, text_of(law))


@module.step(PHASE)
async def legislate(game: Thrones) -> None:
    house, laws = holder(game, LAWS), module.state(game).laws
    if house is None or game.state.round == game.state.first_round:
        return
    chosen = await business(game, house)
    if _is_blank(chosen):
        game.next(legislate())
    elif chosen["action"] == ENACT:
        law = Law(chosen["bill"], " ".join(chosen.get("wording", "").split()))
        if binding(game, VOTING) and not await _passes(game, house, law):
            game.announce(LawRejected(law.id))
        else:
            laws.append(law)
            game.announce(LawEnacted(house, law.id, text_of(law)))
    elif chosen["action"]:
        law = next(law for law in laws if law.id == chosen["law"])
        if chosen["action"] == REPEAL:
            laws.remove(law)
            game.announce(LawRepealed(house, law.id))
        else:
            law.suspended = game.state.round
            game.announce(LawSuspended(house, law.id))
