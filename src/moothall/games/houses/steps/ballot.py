"""The Court's one sealed ballot on all its motions, and their results."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET

from moothall.engine import Data, Event, Refusal, Words, sealed
from moothall.engine.forms import Amount, Choice, Filled, Form, Group, Guided, Json, OneOf, read, shown
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import lose, pay, purse
from moothall.games.houses.state import Motion
from moothall.games.houses.steps.court import strengthen_ties
from moothall.games.houses.tables import CONTEST, DENOUNCE, RANKS
from moothall.games.houses.titles import bestow

FOR, AGAINST = "for", "against"
VOTE_PRICE = 5
DENOUNCEMENT = 10


class Ballot(Data):
    """By motion: "for" or a claimant's name, or "against"; and how many extra votes to buy."""

    votes: dict[str, str | None] = {}
    extra: dict[str, int] = {}


def votes_of(game: Houses, house: str) -> int:
    rank = RANKS[game.state.houses[house].rank]
    princes = sum(title.kind == "prince" for title in game.titles_of(house))
    return (rank.cumulative_votes if game.table.cumulative_votes else rank.votes) + princes


def wording(motion: Motion, words: Words) -> str:
    if motion.action == CONTEST:
        return f"A new {words.name(motion.subject)}"
    return f"Denounce {motion.subject}" if motion.action == DENOUNCE else f"Ties for {motion.subject}"


def _ayes(motion: Motion) -> tuple[str, ...]:
    return motion.movers if motion.action == CONTEST else (FOR,)


class BallotForm(Guided[Ballot]):
    def __init__(self, game: Houses, house: str) -> None:
        self.words = game.rules.words
        self.motions = {motion.id: motion for motion in game.state.motions}
        self.affordable = purse(game, house) // VOTE_PRICE

    def _vote(self, motion: Motion) -> OneOf[str | None]:
        return OneOf((None, *_ayes(motion), AGAINST), "vote", wording(motion, self.words), "Abstain")

    def shape(self) -> Form[Any]:
        votes = {key: self._vote(motion) for key, motion in self.motions.items()}
        extra = dict.fromkeys(self.motions, Amount(0, self.affordable, "Extra votes"))
        return Group({"votes": Group(votes), "extra": Group(extra)})

    def blank(self) -> Json:
        return {}

    def only(self) -> Json:
        return UNSET

    def choices(self, draft: Json) -> Iterator[Choice]:
        votes, extra = draft.get("votes", {}), draft.get("extra", {})
        left = self.affordable - sum(extra.values())
        for key, motion in self.motions.items():
            if key not in votes:
                vote = self._vote(motion)
                yield Choice(("votes", key), vote.options, vote.subject, vote.label, decline=vote.decline)
            elif votes[key] and self.affordable and key not in extra:
                label = f"Extra votes, at {VOTE_PRICE} Prestige each"
                yield Choice(("extra", key), range(left + 1), "amount", label)

    def check(self, answer: Json) -> Ballot:
        ballot = read(answer, Ballot)
        for key in (*ballot.votes, *ballot.extra):
            if key not in self.motions:
                raise Refusal('There is no motion "{key:raw}".', "H.court.18", key=shown(key))
        for key, vote in ballot.votes.items():
            if vote not in (None, AGAINST, *_ayes(self.motions[key])):
                self._vote(self.motions[key]).check(vote)
        for key, bought in ballot.extra.items():
            if bought < 0:
                raise Refusal("Amounts must be 0 or more.", "H.turn.6")
            if bought and not ballot.votes.get(key):
                raise Refusal("Extra votes cannot serve a motion on which you abstain.", "H.court.16")
        return ballot

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        parts = []
        for key, vote in draft.get("votes", {}).items():
            form, bought = self._vote(self.motions[key]), draft.get("extra", {}).get(key)
            extra = f", with {bought} extra for {bought * VOTE_PRICE} Prestige" if bought else ""
            parts.append(Filled(("votes", key), f"{form.label}: {form.say(vote, words)}{extra}"))
        return parts

    def say(self, draft: Json, words: Words) -> str:
        return "; ".join(part.text for part in self.filled(draft, words)) or "no votes"


class Cast(NamedTuple):
    house: str
    vote: str
    votes: int
    bought: int


@base.event("{wording:raw}: {result:raw}, {ayes} to {noes}{toss:raw}.{lot:raw} {cast:raw}", rule="H.court.17")
class MotionDecided(Event, frozen=True):
    """`leader` is whom the votes For were for: a claimant, or just "for"."""

    motion: Motion
    casts: tuple[Cast, ...]
    leader: str
    led_by_lot: bool
    ayes: int
    noes: int
    passed: bool

    def sentence(self, words: Words) -> str:
        sides: dict[str, list[str]] = {}
        for house, vote, votes, bought in self.casts:
            count = f"{votes} and {bought} bought" if bought else str(votes)
            sides.setdefault(words.face("vote", vote).title, []).append(f"{house} ({count})")
        return self.say(
            words,
            self.template,
            wording=wording(self.motion, words),
            result="passed" if self.passed else "failed",
            toss=" on the toss of a coin" * (self.ayes == self.noes),
            lot=f" {self.leader} led by lot." * self.led_by_lot,
            cast=" ".join(f"{side}: {', '.join(who)}." for side, who in sides.items()) or "Nobody voted.",
        )


@base.event("{house} is denounced, and loses {loss} Prestige.", rule="H.court.6", weight="major")
class Denounced(Event, frozen=True):
    house: str
    loss: int


@base.question("How do you cast your {votes} at Court?", "H.court.14", "voting")
def ballot(game: Houses, house: str, votes: str) -> BallotForm:
    return BallotForm(game, house)


@base.step("Royal Court")
async def hold_ballot(game: Houses) -> None:
    motions = game.state.motions
    votes = {house: votes_of(game, house) for house in game.living}
    asked = (ballot(game, house, f"{n} votes" if n > 1 else "vote") for house, n in votes.items())
    ballots = await sealed(game, asked)
    results = [_count(game, motion, _cast(game, motion, ballots, votes)) for motion in motions]
    for result in results:
        game.announce(result)
    # Losses follow all the gains, which matters at a table with a floor under Prestige.
    for result in sorted(results, key=lambda result: result.motion.action == DENOUNCE):
        if result.passed:
            _enact(game, result.motion, result.leader)
    game.state.motions = []


def _cast(
    game: Houses, motion: Motion, ballots: dict[str, Ballot], votes: dict[str, int]
) -> tuple[Cast, ...]:
    key, casts = motion.id, []
    for house, given in ballots.items():
        if vote := given.votes.get(key):
            bought = min(given.extra.get(key, 0), purse(game, house) // VOTE_PRICE)
            pay(game, house, bought * VOTE_PRICE)
            casts.append(Cast(house, vote, votes[house], bought))
    return tuple(casts)


def _count(game: Houses, motion: Motion, casts: tuple[Cast, ...]) -> MotionDecided:
    tally = Counter[str]()
    for cast in casts:
        tally[cast.vote] += cast.votes + cast.bought
    ayes, noes = max(tally[side] for side in _ayes(motion)), tally[AGAINST]
    leaders = [side for side in _ayes(motion) if tally[side] == ayes]
    leader = game.by_lot(leaders, "claimant", motion.id)
    passed = game.heads("motion", motion.id) if ayes == noes else ayes > noes
    return MotionDecided(motion, casts, leader, len(leaders) > 1, ayes, noes, passed)


def _enact(game: Houses, motion: Motion, leader: str) -> None:
    if motion.action == DENOUNCE:
        game.announce(Denounced(motion.subject, lose(game, motion.subject, DENOUNCEMENT)))
    elif motion.action == CONTEST:
        bestow(game, motion.subject, leader)
    else:
        strengthen_ties(game, motion.subject)


@base.step()
def call_ballot(game: Houses) -> None:
    if game.state.motions:
        game.next(hold_ballot())
