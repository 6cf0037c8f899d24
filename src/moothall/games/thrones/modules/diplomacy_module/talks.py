"""Overt negotiation: declarations, proposals and their answers."""

from typing import Any

from moothall.engine import Event, by_default, sealed
from moothall.engine.forms import Form, Json, OneOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.diplomacy_module.cards import MARRIAGE, deck
from moothall.games.thrones.modules.diplomacy_module.dowries import gist_of, give_dowry
from moothall.games.thrones.modules.diplomacy_module.forms import Entries
from moothall.games.thrones.modules.diplomacy_module.module import (
    LEVELS,
    NEUTRAL,
    PHASE,
    TRUCE,
    UNION,
    Options,
    Proposal,
    level_between,
    module,
)
from moothall.games.thrones.modules.diplomacy_module.quarrels import reckon, set_level, start_war
from moothall.games.thrones.modules.diplomacy_module.treaties import (
    DECLARATIONS,
    PROPOSALS,
    obstacle,
    overtures_open,
    prices,
)
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power, lose_power

add_causes(
    module,
    {
        "treaty": ("a treaty", "diplomacy-module.19"),
        "kings-truce": ("a truce with the Iron Throne", "diplomacy-module.30"),
    },
)


@module.event("{house} declares war on {other}.", "diplomacy-module.26", "major")
class WarDeclared(Event, frozen=True):
    house: str
    other: str


@module.event("{house} ends its {what:raw} with {other}.", "diplomacy-module.25", "major")
class NeutralityDeclared(Event, frozen=True):
    house: str
    other: str
    what: str


@module.event("{house} proposes {what:raw} to {other}.", "diplomacy-module.18")
class Proposed(Event, frozen=True):
    house: str
    other: str
    what: str


@module.event("{house} declines {what:raw} with {other}.", "diplomacy-module.18")
class Declined(Event, frozen=True):
    house: str
    other: str
    what: str


@module.event("{houses} agree on {what:raw}, but {why:raw}.", "diplomacy-module.19")
class FellThrough(Event, frozen=True):
    houses: tuple[str, str]
    what: str
    why: str


@module.event("{houses} conclude {what:raw}.", "diplomacy-module.19", "major")
class Concluded(Event, frozen=True):
    houses: tuple[str, str]
    what: str


def _terms(game: Thrones, house: str, other: str, overture: str, reader: str) -> str:
    price = prices(game, house, other, overture)
    own, theirs = price.pop(reader), price.popitem()[1]
    cost = f"{own} power each" if own == theirs else f"you {own} power, and them {theirs}"
    return f"{PROPOSALS[overture].noun} costs {cost}"


@module.question(
    "What does {house} propose or declare to each house?", "diplomacy-module.18", "negotiating", private=True
)
def overtures(game: Thrones, house: str) -> Form[dict[str, str | None]]:
    betrothal = MARRIAGE in deck.hand(game, house)

    def toward(other: str) -> OneOf[str | None]:
        names = [name for name in overtures_open(game, house, other) if name != "marriage" or betrothal]
        costs = [_terms(game, house, other, name, house) for name in names if name in PROPOSALS]
        caption = "; ".join([f"Now {LEVELS[level_between(game, house, other)]}", *costs])
        return OneOf([None, *names], "overture", caption, "No change")

    forms = {other: toward(other) for other in game.other_players(house)}
    return Entries({other: form for other, form in forms.items() if len(form.options) > 1}, "house")


def _notes(game: Thrones, house: str, other: str, overture: str, reader: str) -> list[str]:
    name, said = game.rules.words.name, []
    them = other if reader == house else house
    if why := obstacle(game, house, other, overture):
        said.append(f"As things stand, {PROPOSALS[overture].noun} with {name(them)} would fail: {why}.")
    if PROPOSALS[overture].level == UNION:
        said.append(
            f"You may enter only one union, and it can end only in war. The dowry of {name(them)}: "
            + gist_of(game, them)
        )
    return said


@module.warns(overtures)
def what_follows(game: Thrones, house: str, draft: Json) -> list[str]:
    name, said = game.rules.words.name, []
    for other, overture in draft.items():
        if overture in PROPOSALS:
            said += _notes(game, house, other, overture, house)
        elif overture == "war":
            endless = ", and can never end" if level_between(game, house, other) == UNION else ""
            price = game.options(Options).war_price
            said.append(
                f"War with {name(other)} costs {price} power a round unless you are winning it{endless}."
            )
    return said


def proposals_to(game: Thrones, house: str) -> dict[str, str]:
    return {p.house: p.overture for p in module.state(game).proposals if p.to == house and not p.mutual}


@module.question("Which proposals does {house} accept?", "diplomacy-module.18", "answering proposals")
def answer_proposals(game: Thrones, house: str) -> Form[dict[str, bool]]:
    return Entries(
        {
            other: yes_or_no(label=f"Accept? {_terms(game, other, house, overture, house).capitalize()}")
            for other, overture in proposals_to(game, house).items()
        },
        "house",
    )


@module.warns(answer_proposals)
def what_acceptance_means(game: Thrones, house: str, draft: Json) -> list[str]:
    accepted = {other: name for other, name in proposals_to(game, house).items() if draft.get(other)}
    return [note for other, name in accepted.items() for note in _notes(game, other, house, name, house)]


module.instruction(
    "no-overtures", "Propose and declare nothing", {overtures: by_default}, rule="diplomacy-module.18"
)
module.instruction(
    "decline-proposals", "Decline all proposals", {answer_proposals: by_default}, rule="diplomacy-module.18"
)


def _declare(game: Thrones, house: str, other: str, overture: str) -> None:
    if (level := level_between(game, house, other)) not in DECLARATIONS[overture].starts:
        return
    if overture == "war":
        game.announce(WarDeclared(house, other))
        start_war(game, house, other)
    else:
        game.announce(NeutralityDeclared(house, other, LEVELS[level]))
        set_level(game, house, other, NEUTRAL)


def _propose(game: Thrones, house: str, other: str, overture: str) -> None:
    if overture == "marriage":
        if MARRIAGE not in deck.hand(game, house):
            return
        deck.show_and_discard(game, house, MARRIAGE)
    game.announce(Proposed(house, other, PROPOSALS[overture].noun))
    proposals = module.state(game).proposals
    if (earlier := Proposal(other, house, overture)) in proposals:
        proposals[proposals.index(earlier)] = Proposal(other, house, overture, mutual=True)
    else:
        proposals.append(Proposal(house, other, overture))


@module.step(
    PHASE,
    gist="Except in the first round: prices of war, hostages, meetings, negotiation, cards and the "
    "crown’s privileges.",
)
async def make_overtures(game: Thrones) -> None:
    players = game.players
    able = [h for h in players if any(overtures_open(game, h, other) for other in game.other_players(h))]
    chosen: dict[str, Any] = await sealed(game, (overtures(game, house) for house in able))
    module.state(game).meetings = []
    made = [(house, other, chosen[house].get(other)) for house in able for other in players]
    declared = [{house, other} for house, other, overture in made if overture in DECLARATIONS]
    for house, other, overture in made:
        if overture in DECLARATIONS:
            _declare(game, house, other, overture)
    for house, other, overture in made:
        if overture in PROPOSALS and {house, other} not in declared:
            _propose(game, house, other, overture)
    await reckon(game)


def _conclude(game: Thrones, house: str, other: str, overture: str) -> None:
    level = PROPOSALS[overture].level
    game.announce(Concluded((house, other), PROPOSALS[overture].noun))
    for each, price in prices(game, house, other, overture).items():
        lose_power(game, each, price, "treaty")
    set_level(game, house, other, level)
    if level == TRUCE and (king := game.holder(THRONE)) and king in (house, other):
        gain_power(game, king, game.options(Options).throne_reward, "kings-truce")
    if level == UNION:
        give_dowry(game, other, house)
        give_dowry(game, house, other)


@module.step(PHASE)
async def conclude_treaties(game: Thrones) -> None:
    state, players = module.state(game), game.players
    state.proposals = [p for p in state.proposals if p.house in players and p.to in players]
    answers = await sealed(game, (answer_proposals(game, h) for h in players if proposals_to(game, h)))
    proposals, state.proposals, improved = state.proposals, [], []
    for each in sorted(proposals, key=lambda each: (players.index(each.house), players.index(each.to))):
        house, other, noun = each.house, each.to, PROPOSALS[each.overture].noun
        again = "a relation improves only once a round" if {house, other} in improved else ""
        if not (each.mutual or answers[other].get(house)):
            game.announce(Declined(other, house, noun))
        elif why := again or obstacle(game, house, other, each.overture):
            game.announce(FellThrough((house, other), noun, why))
        else:
            improved.append({house, other})
            _conclude(game, house, other, each.overture)
