"""The two windows of a combat, and what its cards ask of it."""

from collections.abc import Callable
from functools import partial

from moothall.engine import Question, Term, by_default, sealed
from moothall.engine.forms import Form, Json, OneOf
from moothall.games.thrones.combat.fight import (
    CARDS_REVEALED,
)
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.modules.whispers_of_war.cards import (
    EVE,
    ONLOOKER,
    REVEAL,
    Card,
)
from moothall.games.thrones.modules.whispers_of_war.module import Play, Shown, module, rule
from moothall.games.thrones.modules.whispers_of_war.piles import trim
from moothall.games.thrones.modules.whispers_of_war.playing import (
    Occasion,
    Plays,
    contest,
    dagger,
    is_asked,
    next_play,
    resolve,
    submit,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side


@module.question(
    "Does {house} play a Whispers card in {area}, before house cards?",
    rule(19),
    "weighing its Whispers in a combat",
    private=True,
)
def eve(game: Thrones, house: str, area: str) -> Form[list[Play]]:
    return Plays(game, house, EVE)


@module.question(
    "The house cards are face up in {area}. Does {house} play a Whispers card?",
    rule(20),
    "weighing its Whispers in a combat",
    private=True,
)
def reveal(game: Thrones, house: str, area: str) -> Form[list[Play]]:
    return Plays(game, house, REVEAL)


module.instruction(
    "no-eve",
    "Don't ask me about Whispers cards before house cards",
    {eve: by_default},
    note="Give a card its own instruction, or withdraw this, to play one then.",
    rule=rule(17),
    usual=True,
)
module.instruction(
    "no-reveal",
    "Don't ask me about Whispers cards after house cards",
    {reveal: by_default},
    note="Only Escape Tunnels, Assassination and the Dagger are played then.",
    rule=rule(17),
    usual=True,
)


async def combat_window(game: Thrones, window: str, question: Callable[..., Question[list[Play]]]) -> None:
    houses, area = [side.house for side in game.combat.sides], game.combat.area
    asked = [question(game, house, area) for house in houses if is_asked(game, house, window)]
    for house, plays in (await sealed(game, asked)).items():
        submit(game, house, plays)

    def cards_of(house: str) -> list[Shown]:
        occasion = Occasion(window if house in houses else ONLOOKER, houses, area)
        shown = iter(partial(next_play, game, house, occasion, lambda its: window in its.windows), None)
        return sorted(shown, key=lambda each: each.play.card != dagger.id)

    together = [cards_of(house) for house in houses]
    standing = [
        await contest(game, cards, other) for cards, other in zip(together, houses[::-1], strict=True)
    ]
    for cards in standing:
        await take_effect(game, cards)
    for house in game.players:
        if house not in houses:
            await take_effect(game, await contest(game, cards_of(house), ""))
    await trim(game)


async def take_effect(game: Thrones, cards: list[Shown]) -> None:
    for shown in cards:
        module.state(game).in_combat.append(shown)
        await resolve(game, shown)


@module.at(BEFORE_CARDS, priority=10)
async def eve_window(game: Thrones, side: Side) -> None:
    if side.attacking:
        await combat_window(game, EVE, eve)


@module.at(CARDS_REVEALED)
async def reveal_window(game: Thrones) -> None:
    await combat_window(game, REVEAL, reveal)


def opponent_of(game: Thrones, house: str) -> Side | None:
    """None for an onlooker."""
    return next((game.opponent(side) for side in game.combat.sides if side.house == house), None)


def in_force(game: Thrones, its: Card) -> list[Shown]:
    return [shown for shown in module.state(game).in_combat if shown.play.card == its.id]


def has_played(game: Thrones, side: Side, its: Card) -> bool:
    return any(shown.house == side.house for shown in in_force(game, its))


def boost(side: Side, name: str, strength: int = 0, swords: int = 0, fortifications: int = 0) -> None:
    parts = {module.name: strength, "swords": swords, "fortifications": fortifications}
    side.boosts += [Term(amount, name, part=part) for part, amount in parts.items() if amount]


def combatants(game: Thrones, house: str) -> list[str]:
    return sorted((side.house for side in game.combat.sides), key=lambda other: other == house)


def any_house(game: Thrones, house: str) -> OneOf[str | None]:
    return OneOf([None, *game.state.houses], "house", "Against", "Whoever fights me")


def meant(game: Thrones, house: str, setting: Json) -> str | None:
    opponent = opponent_of(game, house)
    return setting["house"] or (opponent.house if opponent else None)
