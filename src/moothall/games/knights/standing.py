"""What follows from a character's sheet: Armour, being Exposed, and Rank."""

from moothall.games.knights.characters import Character, Item
from moothall.games.knights.play import Knights
from moothall.games.knights.state import Domain, Wall
from moothall.games.knights.stock import ANY_HOPE, RELIEFS

MOST_BULK = 2
TOO_MANY_BURDENS = 3
RANKS = (
    ("Petty Knight", "knighthood"),
    ("Knight Militant", "leading a Warband"),
    ("Knight Exemplar", "a place in Court"),
    ("Noble Knight", "a Holding"),
    ("Knight Commander", "leading an Army"),
    ("Knight Sovereign", "a Seat of Power"),
    ("Knight Radiant", "the City Quest"),
)
GLORY_A_RANK = 3


def shielded(who: Character) -> bool:
    return bool(who.using("Shield")) and not (who.arm and who.arm.long)


def holding(game: Knights, wall: Wall) -> list[Character]:
    """Those of a wall's members who are still able and equipped for it."""
    members = [who for who in game.named(wall.members) if game.able(who)]
    if wall.kind == "shieldwall":
        return [who for who in members if shielded(who)]
    return [who for who in members if who.arm and who.arm.name in ("Spear", "Pike")]


def wall_of(game: Knights, who: Character, kind: str) -> Wall | None:
    walls = game.state.fight.walls if game.state.fight else []
    return next((w for w in walls if w.kind == kind and any(m is who for m in holding(game, w))), None)


def armour_terms(game: Knights, who: Character) -> dict[str, int]:
    walls = game.state.fight.walls if game.state.fight else []
    sheltered = wall_of(game, who, "shieldwall") or any(who.id in wall.behind for wall in walls)
    terms = {
        "Its own": who.armour,
        "Mail": int(bool(who.using("Mail"))),
        "Plate": int(bool(who.using("Mail") and who.using("Plate"))),
        "Shield": int(shielded(who)),
        "Shieldwall": int(bool(sheltered)),
    }
    return {source: value for source, value in terms.items() if value}


def armour(game: Knights, who: Character) -> int:
    return sum(armour_terms(game, who).values())


def weighs(item: Item) -> bool:
    unworn = item.name in ("Mail", "Plate") and item.place == "carried"
    return unworn or (item.bulky and item.place in ("used", "carried"))


def exposure(who: Character) -> list[str]:
    """Every reason why a character is Exposed."""
    causes = {
        "caught unready": who.unready,
        "ambushed": who.ambushed,
        "overloaded": who.kind != "steed" and sum(map(weighs, who.gear)) > MOST_BULK,
        f"{len(who.burdens)} Burdens": len(who.burdens) >= TOO_MANY_BURDENS,
        "FIN 0": not who.fin.now,
        "CHA 0": not who.cha.now,
    }
    return [cause for cause, holds in causes.items() if holds and who.kind != "structure"]


def bar_to_feats(game: Knights, who: Character) -> tuple[str, str] | None:
    """Why a character cannot perform a Feat, and the rule that says so."""
    if who.kind != "knight":
        return "Only Knights perform Feats.", "K.warband.6" if who.kind == "warband" else "K.squire.2"
    if not game.able(who):
        return f"{who.name} is out of the fight.", "K.harm.3"
    if causes := exposure(who):
        return f"{who.name} is Exposed ({', '.join(causes)}), and cannot perform Feats.", "K.burden.5"
    clash = game.state.fight.clash if game.state.fight else None
    if clash and len(who.burdens) + sum(bearer == who.id for bearer, _ in clash.owed) >= TOO_MANY_BURDENS:
        return f"{who.name} has already earned a third Burden.", "K.feat.8"
    return None


def reliefs(game: Knights) -> dict[str, str]:
    """Each Burden that the table knows, with its Relief."""
    return RELIEFS | ({"Dread": ANY_HOPE} if game.table.dread_any_hope else {}) | game.state.reliefs


def rank(glory: int) -> int:
    return min(glory // GLORY_A_RANK, len(RANKS) - 1)


def worthy(who: Character, of: str) -> bool:
    return who.kind == "knight" and any(honour == of for _, honour in RANKS[: rank(who.glory) + 1])


def honour_of(domain: Domain) -> str:
    return "a Seat of Power" if domain.seat_of_power else "a Holding"


def above_rank(game: Knights, who: Character) -> list[str]:
    """The positions that a Knight holds without being worthy of them."""
    part = game.part(who)
    commands = any(other.kind == "warband" and other.master == who.id for other in game.living)
    held = ["leading a Warband"] if commands or (part and part.leads) else []
    for domain in game.state.domains.values():
        held += ["a place in Court"] if who.id in domain.council.values() else []
        held += [honour_of(domain)] if who.id == domain.ruler else []
    return [honour for honour in dict.fromkeys(held) if who.kind == "knight" and not worthy(who, honour)]
