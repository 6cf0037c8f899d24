"""Walls, which last while they are manned, and morale."""

from statistics import multimode
from typing import Any

from moothall.engine import Refusal
from moothall.games.knights.acts import AFTER_ACT, Fields, Several, act, numbered, people, word
from moothall.games.knights.base import base
from moothall.games.knights.characters import Character
from moothall.games.knights.combat import clash
from moothall.games.knights.combat.turns import SIDE_NAMES, lull
from moothall.games.knights.company.saves import save_against, save_pool
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool
from moothall.games.knights.sayings import Saying
from moothall.games.knights.standing import holding
from moothall.games.knights.state import Die, Wall

FEWEST_IN_A_WALL = 3

formed = Saying("Formed", "A {wall} is formed by {who}.", "K.field.8")
broken = Saying("Broken", "The {wall} of {who} is no more.", "K.field.12")
shaken = Saying("Shaken", "Morale breaks: {who} will fight no more.", "K.field.14", "major")
given_up = Saying("GivenUp", "{fate}: {who}.", "K.field.14")


def _stands(game: Knights, wall: Wall) -> bool:
    held = holding(game, wall)
    return len(held) >= FEWEST_IN_A_WALL or any(who.kind == "warband" for who in held)


def _forming(game: Knights, seat: str) -> Fields | None:
    among = people(who for who in game.fighters if game.able(who) and who.kind != "structure")
    if not lull(game) or not among:
        return None
    return {
        "kind": word("Wall", ("shieldwall", "spearwall")),
        "members": Several("In it", among, 1),
        "behind": Several("Just behind a shieldwall", among),
    }


@act("Form a wall", "K.field.8", _forming, referee=True)
def form_wall(game: Knights, seat: str, kind: Any, members: list[Character], behind: list[Character]) -> None:
    shields = kind == "shieldwall"
    wall = Wall(
        kind, [who.id for who in members], [who.id for who in behind if shields and who not in members]
    )
    if len({who.side for who in (*members, *behind)}) > 1:
        raise Refusal("A wall is made of one side.")
    if not _stands(game, wall) or len(holding(game, wall)) < len(members):
        needs = "shields in hand" if shields else "spears or pikes in hand"
        raise Refusal(f"A {kind} needs three fighters or a Warband, all with {needs}.", "K.field.12")
    for other in game.fight.walls:
        if other.kind == kind:
            other.members = [member for member in other.members if member not in wall.members]
    game.fight.walls = [*(other for other in game.fight.walls if other.members), wall]
    formed(game, wall=kind, who=members)


def _walls(game: Knights, seat: str) -> Fields | None:
    walls = game.fight.walls if lull(game) else []
    return {"wall": numbered("Wall", ((wall.kind.capitalize(), wall) for wall in walls))}


@act("Break up a wall", "K.field.12", _walls, referee=True)
def break_wall(game: Knights, seat: str, wall: Wall) -> None:
    _break(game, wall)


def _break(game: Knights, wall: Wall) -> None:
    game.fight.walls.remove(wall)
    broken(game, wall=wall.kind, who=game.named(wall.members))


def _test(game: Knights, name: str, members: list[Character], score: int, pool: Pool) -> None:
    if not save_against(game, name, "cha", score, pool, "morale"):
        for who in members:
            game.fight.fighters[who.id].out = "broken"
        shaken(game, who=members)


def _test_warband(game: Knights, warband: Character) -> None:
    parts = game.fight.fighters
    if not parts[warband.id].tested and game.able(warband) and 2 * warband.vig.now <= warband.vig.most:
        parts[warband.id].tested = True
        leaders = [who for who in game.fighters if parts[who.id].leads == warband.id and game.able(who)]
        score = max(who.cha.now for who in (warband, *leaders))
        _test(game, warband.name, [warband], score, save_pool(game, warband))


def _test_group(game: Knights, group: list[Character]) -> None:
    parts = game.fight.fighters
    members = [who for who in group if not who.played]
    lost = sum(not who.standing or parts[who.id].out in ("tended", "fled") for who in members)
    left = [who for who in members if game.able(who)]
    if len(members) < 2 or 2 * lost < len(members) or not left or any(parts[w.id].tested for w in members):
        return
    for who in members:
        parts[who.id].tested = True
    scores = multimode(who.cha.now for who in left if not who.leader)
    scores += [who.cha.now for who in group if who.leader and game.able(who)]
    name = group[0].band or f"The rank and file of {SIDE_NAMES[group[0].side]}"
    _test(game, name, left, max(scores), Pool([Die(20, "Save")], []))


@base.on(AFTER_ACT)
def consequences(game: Knights) -> None:
    if not game.state.fight:
        return
    clash.proceed(game)
    if not game.fight.clash:
        groups: dict[tuple[str, str], list[Character]] = {}
        for who in game.fighters:
            if who.kind == "warband":
                _test_warband(game, who)
            elif who.human:
                groups.setdefault((who.side, who.band), []).append(who)
        for group in groups.values():
            _test_group(game, group)
    for wall in [wall for wall in game.fight.walls if not _stands(game, wall)]:
        _break(game, wall)


def wavering(game: Knights) -> list[Character]:
    return [who for who in game.fighters if game.fight.fighters[who.id].out == "broken" and not who.dead]


@act(
    "Rout or surrender",
    "K.field.14",
    lambda game, seat: (
        {"fate": word("They", {"fled": "Rout", "surrendered": "Surrender"})}
        if lull(game) and wavering(game)
        else None
    ),
    referee=True,
)
def give_up(game: Knights, seat: str, fate: Any) -> None:
    given_up(game, fate="In rout" if fate == "fled" else "Surrendering", who=wavering(game))
    for who in wavering(game):
        game.fight.fighters[who.id].out = fate
