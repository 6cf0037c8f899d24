"""The acts that each relation forbids, and what they cost."""

from collections.abc import Mapping, Sequence

from moothall.engine import Event, Filter
from moothall.engine.forms import Json
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.combat.support import SUPPORT_DECLARED, support
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.treaties.hostility import BETRAYED, OFFENDED, PRICES, Hostility
from moothall.games.thrones.modules.diplomacy_module.cards import deck, forfeit_hand, pairs_of
from moothall.games.thrones.modules.diplomacy_module.module import (
    ALLIANCE,
    LEVELS,
    NEUTRAL,
    TRUCE,
    UNION,
    WAR,
    Options,
    level_between,
    levels_of,
    module,
    partners_of,
)
from moothall.games.thrones.modules.diplomacy_module.quarrels import boycott_for, reckon, start_war
from moothall.games.thrones.pieces import MARCH, RAID, SUPPORT
from moothall.games.thrones.play import FAVOURED, LEFT_ALONE, Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.steps.raid import RAIDING
from moothall.games.thrones.transport import defended

# The lowest level that forbids each act. Neutrality forbids only a march that starts a combat.
FORBIDDEN_FROM = {MARCH: TRUCE, SUPPORT: TRUCE, RAID: ALLIANCE}
# After the hostile act has been told, and so after any rule that might cancel it.
AFTER_THE_OFFENCE = 101

WAIVED: Filter[Thrones, list[str], [str]] = Filter(
    "waived", "The houses against which a house's breach carries no penalty just now."
)

add_causes(module, {"broken-coalition": ("a broken coalition", "diplomacy-module.45")})


@module.event(
    "{house} breaks its {what:raw} with {victim}, and they are at war.", "diplomacy-module.36", "major"
)
class Breached(Event, frozen=True):
    house: str
    victim: str
    what: str


def penalty_for(game: Thrones, level: int) -> int:
    numbers = game.options(Options)
    prices = numbers.neutral_penalty, numbers.truce_penalty, numbers.alliance_penalty, numbers.union_penalty
    return prices[level]


def allies_in_common(game: Thrones, house: str, victim: str) -> list[str]:
    return [
        ally for ally in partners_of(game, house, ALLIANCE) if victim in partners_of(game, ally, ALLIANCE)
    ]


def breached_by(game: Thrones, house: str, acts: Sequence[Hostility]) -> dict[str, int]:
    """The level of each relation that these acts would break, in the order in which they are settled."""
    players = game.players if acts else []
    if house not in players:
        return {}
    levels, wronged = levels_of(game, house), set[str]()
    for kind, victim, area in acts:
        level, attack = levels.get(victim, NEUTRAL), kind == MARCH and defended(game, area, house)
        if level >= FORBIDDEN_FROM[kind] or (attack and level != WAR):
            wronged.add(victim)
        if attack:
            wronged.update(allies_in_common(game, house, victim))
    broken = {other: levels.get(other, NEUTRAL) for other in players if other in wronged}
    return dict(sorted(broken.items(), key=lambda each: -each[1]))


def breach(game: Thrones, house: str, broken: Mapping[str, int]) -> None:
    for victim, level in broken.items():
        game.announce(Breached(house, victim, LEVELS[level]))
        due = 0 if victim in WAIVED.apply(game, [], house) else penalty_for(game, level)
        unpaid = due - lose_power(game, house, due, "breach")
        if level >= TRUCE:
            BETRAYED.send(game, house, victim)
            forfeit_hand(game, house, "broken-coalition")
        for pair in pairs_of(game, (house, victim)):
            pair.breaker, pair.level, pair.doomed = house, level, True
            pair.shares.pop(victim, None)
        start_war(game, house, victim, level, unpaid)


def warnings(game: Thrones, house: str, broken: Mapping[str, int]) -> list[str]:
    purse, cards, said = game.power(house), deck.size(game, house), []
    for victim, level in broken.items():
        due = penalty_for(game, level)
        cost = f"{due} power"
        if purse < due:
            gold = (due - purse) * game.options(Options).exchange
            cost = f"{purse} power, and then {gold} gold or a boycott of {boycott_for(level)} supply"
        text = f"This breaks your {LEVELS[level]} with {game.rules.words.name(victim)} and starts a war"
        text += f"{' that can never end' if level == UNION else ''}. It costs you {cost}."
        if level >= TRUCE and cards:
            text, cards = f"{text} You also discard all your diplomacy cards.", 0
        purse = max(0, purse - due)
        said.append(text)
    return said


@module.on(OFFENDED)
def breach_relations(game: Thrones, house: str, acts: list[Hostility]) -> None:
    breach(game, house, breached_by(game, house, acts))


@module.changes(PRICES)
def price_of_a_breach(game: Thrones, said: list[str], house: str, acts: list[Hostility]) -> list[str]:
    return said + warnings(game, house, breached_by(game, house, acts))


async def pay_before_going_on(game: Thrones, *_: object) -> None:
    await reckon(game)


module.at(RAIDING, AFTER_THE_OFFENCE)(pay_before_going_on)
module.at(BEFORE_CARDS, -AFTER_THE_OFFENCE)(pay_before_going_on)


def owed_support(game: Thrones, house: str) -> list[str]:
    """The union partner that a house must support in this combat, if any."""
    fighting = [side.house for side in game.state.combat.sides] if game.state.combat else []
    friends = partners_of(game, house) if fighting and house not in fighting else []
    fighting_friends = [other for other in fighting if other in friends]
    return [
        f for f in fighting_friends if len(fighting_friends) == 1 and level_between(game, house, f) == UNION
    ]


def _deserted(game: Thrones, house: str, declared: Mapping[str, str | None]) -> dict[str, int]:
    """Support for the other side is a hostile act, and is dealt with as one."""
    owed, backed = owed_support(game, house), set(declared.values())
    if not owed or None not in backed or not backed <= {None, *owed}:
        return {}
    return dict.fromkeys(owed, UNION)


@module.on(SUPPORT_DECLARED)
def stood_aside(game: Thrones, house: str, declared: Mapping[str, str | None]) -> None:
    breach(game, house, _deserted(game, house, declared))


@module.warns(support)
def price_of_standing_aside(game: Thrones, house: str, draft: Json, *_: object) -> list[str]:
    return warnings(game, house, _deserted(game, house, draft))


@module.changes(FAVOURED)
def no_desertion_by_default(game: Thrones, houses: list[str], house: str) -> list[str]:
    return houses + owed_support(game, house)


@module.changes(LEFT_ALONE)
def no_breach_by_default(game: Thrones, houses: list[str], house: str, kind: str) -> list[str]:
    return houses + partners_of(game, house, FORBIDDEN_FROM[kind])
