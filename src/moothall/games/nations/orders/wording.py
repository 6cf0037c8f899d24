"""Orders in words, each attack with its chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from moothall.engine import Words
from moothall.engine.forms import Filled, Json
from moothall.engine.words import percent, signed
from moothall.games.nations import strength
from moothall.games.nations.effects import Terms
from moothall.games.nations.odds import capture_chance
from moothall.games.nations.orders.legality import DISMANTLE, Scope
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import ACADEMY, CAMP, IMPROVEMENTS, counted

LONGEST_FRACTION = 100_000


def in_terms(terms: Terms, words: Words) -> str:
    return ", ".join(f"{words.name(source)} {signed(amount)}" for source, amount in terms)


def whole_moves(draft: Json) -> list[Json]:
    return [move for move in draft.get("move", ()) if "armies" in move]


def chance(scope: Scope, moves: Sequence[Json], target: str, calling: str | None = None) -> Fraction:
    """That these moves capture the target, as it is defended now."""
    game = scope.game
    leads = [
        strength.lead(game, scope.nation, move["from"], target, calling)
        for move in moves
        if move["to"] == target
        for _ in range(move["armies"])
    ]
    return capture_chance(tuple(leads), strength.defenders(game, target), game.table.draw_ends_battle)


def exactly(odds: Fraction) -> str:
    return f"{percent(odds)} ({odds})" if 1 < odds.denominator < LONGEST_FRACTION else percent(odds)


def garrison(game: Nations, nation: str, target: str) -> str:
    province = game.state.provinces[target]
    if not province.owner:
        return "Unclaimed, and defends as 1 Army"
    if not province.armies:
        return "Undefended"
    terms = in_terms(strength.defence_terms(game, target, nation), game.rules.words)
    return counted(province.armies) + f" ({terms})" * bool(terms)


def work(scope: Scope, what: str) -> str:
    """Such as "Build an Academy"."""
    if what in DISMANTLE:
        return f"Dismantle the {IMPROVEMENTS[DISMANTLE[what]].name}"
    if what == CAMP and any(CAMP in province.improvements for province in scope.owned.values()):
        return "Move the Rally Camp"
    verb = "Upgrade to" if IMPROVEMENTS[what].replaces else "Build"
    return f"{verb} {'an' if what == ACADEMY else 'a'} {IMPROVEMENTS[what].name}"


def work_at(scope: Scope, what: str, key: str) -> str:
    doing = work(scope, what)
    return f"{doing} {'to' if doing.startswith('Move') else 'in'} {scope.game.land.names[key]}"


def in_words(scope: Scope, draft: Json) -> Iterator[Filled]:
    name = scope.game.rules.words.name
    if target := draft.get("crusade"):
        yield Filled(("crusade",), f"Call a Crusade against {target}")
    if project := draft.get("research"):
        yield Filled(("research",), f"Research {name(project)}")
    for place, key in enumerate(draft.get("place", ())):
        yield Filled(("place", place), f"Place an Army in {name(key)}")
    for place, build in enumerate(draft.get("build", ())):
        said = (
            work_at(scope, build["what"], build["in"]) if "in" in build else work(scope, build["what"]) + "…"
        )
        yield Filled(("build", place), said)
    for place, move in enumerate(draft.get("move", ())):
        yield Filled(("move", place), _move(scope, draft, move))


def _move(scope: Scope, draft: Json, move: Json) -> str:
    name = scope.game.rules.words.name
    origin, target = name(move["from"]), move.get("to")
    if "armies" not in move:
        return f"From {origin} to {name(target)}…" if target else f"From {origin}…"
    if target in scope.owned:
        return f"March {counted(move['armies'])} from {origin} to {name(target)}"
    moves = whole_moves(draft)
    odds = exactly(chance(scope, moves, target, draft.get("crusade")))
    together = " together" * (sum(other["to"] == target for other in moves) > 1)
    return f"Attack {name(target)} with {counted(move['armies'])} from {origin}: {odds}{together}"
