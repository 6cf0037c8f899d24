"""Backstabbing, which is played along with its holder's own raid, march or support."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec import UNSET

from moothall.engine import Event, Field
from moothall.engine.forms import Choice, Json, OneOf
from moothall.engine.questions import QuestionKind
from moothall.games.thrones.combat.support import support
from moothall.games.thrones.common.treaties.hostility import OFFENDED, PRICES, Hostility
from moothall.games.thrones.modules.conspiracy_deck.module import BACKSTABBING, deck, module
from moothall.games.thrones.modules.diplomacy_module.breaches import WAIVED, breached_by
from moothall.games.thrones.modules.diplomacy_module.module import UNION, WAR, level_between
from moothall.games.thrones.modules.diplomacy_module.quarrels import start_war
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import march
from moothall.games.thrones.steps.raid import raid

FIELD = "backstab"
DECISIONS: tuple[QuestionKind[Any, Any, Any], ...] = (raid, march, support)


@module.event("{house} plays Backstabbing, and is at war with {victim}.", "conspiracy-deck.17", "major")
class Backstabbed(Event, frozen=True):
    house: str
    victim: str


class Dagger(OneOf[str | None]):
    """It may be left blank, and never makes the game ask, since that would show who holds the card."""

    def choices(self, draft: Json) -> Iterator[Choice]:
        for choice in super().choices(draft):
            choice.needed = False
            yield choice

    def default(self) -> Json:
        return None

    def only(self) -> Json:
        return None


def victims(game: Thrones, house: str) -> list[str]:
    if BACKSTABBING not in deck.hand(game, house) or house not in game.players:
        return []
    named = [victim for _, victim in module.state(game).stabs]
    others = (other for other in game.other_players(house) if other not in named)
    return [other for other in others if level_between(game, house, other) not in (WAR, UNION)]


def _stab(game: Thrones, house: str, victim: str | None) -> None:
    if victim:
        deck.show_and_discard(game, house, BACKSTABBING)
        module.state(game).stabs.append((house, victim))
        game.announce(Backstabbed(house, victim))
        game.next(after_the_decision())


def _offer(kind: QuestionKind[Any, Any, Any], game: Thrones, house: str, *args: Any) -> Field | None:
    # A decision that makes itself is told to everyone, with all its fields.
    if not (houses := victims(game, house)) or kind.build(game, house, *args).only() is not UNSET:
        return None
    form = Dagger([None, *houses], "house", "Play Backstabbing against", "Nobody")
    return Field(FIELD, form, partial(_stab, game, house))


for decision in DECISIONS:
    module.adds_field(decision)(partial(_offer, decision))


def _named_by(game: Thrones, house: str) -> list[str]:
    return [victim for stabber, victim in module.state(game).stabs if stabber == house]


@module.changes(WAIVED)
def no_penalty(game: Thrones, houses: list[str], house: str) -> list[str]:
    return houses + _named_by(game, house)


@module.changes(PRICES, priority=1)
def the_card_would_pay(game: Thrones, said: list[str], house: str, acts: list[Hostility]) -> list[str]:
    spared = [game.rules.words.name(v) for v in victims(game, house) if v in breached_by(game, house, acts)]
    return said + [
        f"If you play Backstabbing against {name}, that breach carries no penalty." for name in spared
    ]


def go_to_war(game: Thrones, house: str, *_: object) -> None:
    """Only for this house: others declare support against a neutral force before a march is made."""
    state, named = module.state(game), _named_by(game, house)
    state.stabs = [stab for stab in state.stabs if stab[0] != house]
    for victim in named:
        if level_between(game, house, victim) != WAR:
            start_war(game, house, victim)


# After any breach, which has started its war already.
module.on(OFFENDED, priority=1)(go_to_war)


@module.step()
def after_the_decision(game: Thrones) -> None:
    """For a march that moved nothing, or a raid with no target."""
    for house, _ in module.state(game).stabs:
        go_to_war(game, house)
