"""The Diplomacy phase: sealed beats, in which wars are declared and pacts are made."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

from moothall.engine import ASK, FACES, Event, Question, Refusal, RuleSet, Words, by_default, sealed
from moothall.engine.forms import Assignment, Choice, Form, Json, OneOf
from moothall.engine.scene import Face
from moothall.engine.words import joined
from moothall.games.thrones.common.forces.distance import borders_from
from moothall.games.thrones.modules.pacts.breaking import break_pact, warnings
from moothall.games.thrones.modules.pacts.module import (
    PACT_ENDED,
    Options,
    Pact,
    enemies_of,
    kind_of,
    module,
    pacts_of,
)
from moothall.games.thrones.pieces import RAVEN
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import planning_phase

PHASE = "Diplomacy"
NONE, WAR, PACT, COMMITTED = "none", "war", "pact", "committed-pact"
OFFERS = (PACT, COMMITTED)


def stance_face(rules: RuleSet, stance: str) -> Face:
    numbers = rules.options[Options]
    terms = "pays {} power if kept, and costs {} to break."
    title, text, art = {
        NONE: ("No stance", "Nothing changes.", "tie-none"),
        WAR: ("War", "It needs no consent, and lasts the round.", "tie-war"),
        PACT: ("Offer a pact", f"One round; {terms.format(numbers.reward, numbers.penalty)}", "tie-ring"),
        COMMITTED: (
            "Offer a committed pact",
            f"Two rounds; {terms.format(numbers.committed_reward, numbers.committed_penalty)}",
            "tie-rings",
        ),
    }[stance]
    return Face(f"stance:{stance}", title, text, art)


module.register(FACES, {"stance": stance_face})


@module.event(rule="pacts.5", weight="minor")
class StancesTaken(Event, frozen=True):
    house: str
    stances: tuple[tuple[str, str], ...]

    def sentence(self, words: Words) -> str:
        verbs = {PACT: "offers a pact to", COMMITTED: "offers a committed pact to", WAR: "chooses war with"}
        parts = [
            f"{verb} {words.listing(others)}"
            for stance, verb in verbs.items()
            if (others := [other for other, taken in self.stances if taken == stance])
        ]
        return self.say(words, "{house} {parts:raw}.", parts=joined(parts) or "withdraws its offers")


@module.event("{houses} are at war.", "pacts.7", "major")
class WarDeclared(Event, frozen=True):
    houses: tuple[str, str]


@module.event("{houses} make a {what:raw}.", "pacts.9", "major")
class PactMade(Event, frozen=True):
    houses: tuple[str, str]
    what: str


@module.event(
    "{houses} cannot make a pact: one is at war with {spoiler}, a partner of the other.", "pacts.10"
)
class PactBarred(Event, frozen=True):
    houses: tuple[str, str]
    spoiler: str


@module.event("The {what:raw} of {houses} runs out.", "pacts.4", "minor")
class PactRanOut(Event, frozen=True):
    houses: tuple[str, str]
    what: str


def within_reach(game: Thrones, house: str) -> list[str]:
    numbers, others = game.options(Options), game.strangers(house)
    if not numbers.reach:
        return others
    units, raven = game.state.units, game.holder(RAVEN)
    far = borders_from(game.board, [area for area in units if game.units_of(house, area)])
    near = {
        unit.house
        for area in units
        if area in far
        for unit in units[area]
        if far[area] <= (numbers.raven_borders if raven in (house, unit.house) else numbers.borders)
    }
    return [other for other in others if other in near]


def spoiler(game: Thrones, one: str, other: str) -> str | None:
    """A partner of either that is at war with the other."""
    both_ways = ((one, other), (other, one))
    return next((p for a, b in both_ways for p in pacts_of(game, a) if p in enemies_of(game, b)), None)


def neutrals_of(game: Thrones, house: str) -> list[str]:
    settled = (*pacts_of(game, house), *enemies_of(game, house))
    return [other for other in game.strangers(house) if other not in settled]


def stance_of(game: Thrones, house: str, other: str) -> str:
    return module.state(game).stances.get(house, {}).get(other, NONE)


class Stances(Assignment[str]):
    """A player that is left out is met with the same stance as before."""

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.needed = False
            yield choice

    def gist(self, draft: Json, words: Words) -> str:
        kept = [other for other, stance in self.default().items() if stance in OFFERS and other not in draft]
        return words.say("Left blank, your offer to {kept} stands.", {"kept": kept}) if kept else ""

    def check(self, answer: Json) -> dict[str, str]:
        return super().check(self.default() | answer if isinstance(answer, dict) else answer)


@module.question(
    "Beat {beat} of {beats}: how does {house} stand toward each player?", "pacts.5", "holding talks"
)
def stances(game: Thrones, house: str, beat: int, beats: int) -> Form[dict[str, str]]:
    pacts, enemies, near = pacts_of(game, house), enemies_of(game, house), within_reach(game, house)

    def why_not(other: str, stance: str) -> None:
        if other in enemies:
            raise Refusal("The war with {other} lasts the round.", "pacts.7", other=other)
        if other in pacts and stance in (NONE, *OFFERS):
            raise Refusal("The pact with {other} is made, and cannot be changed.", "pacts.9", other=other)
        if other not in near and stance in OFFERS:
            raise Refusal("{other} is too far away for a pact.", "pacts.12", other=other)

    def caption(other: str) -> str:
        if other in enemies or other in pacts:
            return "At war" if other in enemies else "Your partner"
        if (theirs := stance_of(game, other, house)) in OFFERS:
            return f"Offers you a {kind_of(theirs == COMMITTED)}"
        return "Stance" if other in near else "Too far for a pact"

    def toward(other: str) -> OneOf[str]:
        more = [NONE, *OFFERS, WAR] if other in near else [NONE, WAR]
        if other in enemies or other in pacts:
            more = [WAR] if other in pacts and not pacts[other].forced else []
        options = list(dict.fromkeys([stance_of(game, house, other), *more]))
        return OneOf(options, "stance", caption(other), explain=partial(why_not, other))

    return Stances({other: toward(other) for other in game.strangers(house)}, "house", "Stances")


@module.warns(stances)
def price_of_war(game: Thrones, house: str, draft: Json, *_: object) -> list[str]:
    return warnings(game, house, [p for other, p in pacts_of(game, house).items() if draft.get(other) == WAR])


def _unless_courted(game: Thrones, question: Question[Any], _: Json) -> Json:
    house = question.actor
    offers = ((stance_of(game, other, house), other) for other in neutrals_of(game, house))
    courted = any(offer in OFFERS and offer != stance_of(game, house, other) for offer, other in offers)
    return ASK if courted or question.details["beat"] == 1 else question.form.default()


module.instruction(
    "hold-stances",
    "After the first beat, ask me only if an offer awaits me",
    {stances: _unless_courted},
    rule="pacts.5",
    usual=True,
)
module.instruction("no-talks", "Take no stance at the talks", {stances: by_default}, rule="pacts.5")


def make_pact(game: Thrones, pact: Pact) -> None:
    module.state(game).pacts.append(pact)
    game.announce(PactMade(pact.partners, kind_of(pact.committed)))


def declare_wars(game: Thrones) -> None:
    taken = module.state(game).stances
    for one, other in combinations(game.players, 2):
        declarers = [a for a, b in ((one, other), (other, one)) if stance_of(game, a, b) == WAR]
        if not declarers or other in enemies_of(game, one):
            continue
        if (pact := pacts_of(game, one).get(other)) is None:
            module.state(game).wars.append((one, other))
            game.announce(WarDeclared((one, other)))
        elif not pact.forced:
            break_pact(game, pact, declarers)
        # The next beat starts from how the two now stand.
        taken[one][other] = taken[other][one] = NONE if pact and pact.forced else WAR


def match_offers(game: Thrones, changed: list[str]) -> None:
    for one, other in combinations(game.players, 2):
        offer = stance_of(game, one, other)
        if offer in OFFERS and offer == stance_of(game, other, one) and other in neutrals_of(game, one):
            if not (third := spoiler(game, one, other)):
                make_pact(game, Pact((one, other), game.state.round, offer == COMMITTED))
            elif one in changed or other in changed:
                game.announce(PactBarred((one, other), third))


@module.step(PHASE)
async def beat(game: Thrones, number: int) -> None:
    beats = game.options(Options).beats
    taken = await sealed(game, (stances(game, house, number, beats) for house in game.players))
    changed = [h for h, own in taken.items() if any(s != stance_of(game, h, o) for o, s in own.items())]
    module.state(game).stances = taken
    for house in changed:
        game.announce(StancesTaken(house, tuple(taken[house].items())))
    # Queued first, so that whatever follows from a broken pact comes before it.
    if changed and number < beats:
        game.next(beat(number + 1))
    declare_wars(game)
    match_offers(game, changed)


@module.step(PHASE, gist="In secret beats, offer each player a pact, war or nothing.")
def open_talks(game: Thrones) -> None:
    state = module.state(game)
    game.next(beat(1))
    state.wars = []
    for pact in list(state.pacts):
        if not (pact.committed and pact.round == game.state.round - 1):
            state.pacts.remove(pact)
            game.announce(PactRanOut(pact.partners, kind_of(pact.committed)))
            PACT_ENDED.send(game, pact)


@module.step(PHASE)
def close_talks(game: Thrones) -> None:
    module.state(game).stances = {}


diplomacy_phase = module.schedule("diplomacy-phase", open_talks, close_talks)
module.move(diplomacy_phase, before=planning_phase)
