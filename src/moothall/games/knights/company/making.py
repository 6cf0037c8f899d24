"""Making a Knight or a Squire in two acts: the dice first, then the player's choices."""

from itertools import combinations

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import stock
from moothall.games.knights.acts import Fields, Pick, Several, Writing, act, for_each, listed, one, word
from moothall.games.knights.characters import HIGHEST_VIRTUE, VIRTUES, Character, Kind, Profile
from moothall.games.knights.company.cast import enter, give_steed
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE

MOST_KNIGHTS_WITH_SQUIRES = 2

rolled_up = Saying("RolledUp", "{who} is rolled up: {scores}.", "K.create.1")
drawn = Saying("Drawn", "{who} rolls for a {what}: d12 = {face}, {found}.", "K.create.2", "minor")
sworn = Saying("Sworn", "{who} {enters}: {scores}; {traits}; skilled in {skills}.", "K.create.3", "major")
knighted = Saying("Knighted", "{who} is knighted, and gains {gains}.", "K.squire.6", "major")


def _roll_up(game: Knights, kind: Kind, name: str) -> Character:
    who = enter(game, Profile(name, kind, (0, 0, 0), 0))
    who.unsworn, told = True, []
    for label in (*VIRTUES, "guard"):
        count, bonus = (1, 2) if label == "guard" else (2 if kind == "knight" else 1, 5)
        faces = [game.dice.roll(6, "making", kind) for _ in range(count)]
        score = who.score(label)
        score.now = score.most = sum(faces) + bonus
        title = "GD" if label == "guard" else label.upper()
        told.append(f"{title} {score.now} ({count}d6+{bonus}: {', '.join(map(str, faces))})")
    rolled_up(game, who=who, scores=", ".join(told))
    return who


def has_knight(game: Knights, seat: str) -> bool:
    return any(who.player == seat and who.kind == "knight" and not who.dead for who in game.cast.values())


def seat_names(game: Knights) -> dict[str, str]:
    return {seat.id: seat.name for seat in game.rules.seats}


def _new_knight(game: Knights, seat: str) -> Fields | None:
    name: Fields = {"name": Writing("Name", usual="Nameless Knight")}
    if seat == REFEREE:
        return name | {"player": word("Played by", seat_names(game))}
    return None if has_knight(game, seat) else name


@act("Make a Knight", "K.create.1", _new_knight)
def make_knight(game: Knights, seat: str, name: str, player: str = "") -> None:
    _roll_up(game, "knight", name).player = player or seat


def _new_squire(game: Knights, seat: str) -> Fields | None:
    if sum(who.played and who.kind == "knight" and not who.dead for who in game.cast.values()) > (
        MOST_KNIGHTS_WITH_SQUIRES
    ):
        return None
    served = [who.master for who in game.cast.values() if who.kind == "squire" and not who.dead]
    knights = [who for who in game.run_by(seat, game.knights) if who.id not in served]
    return {"who": one(knights, "Knight"), "name": Writing("The Squire’s name", usual="Nameless Squire")}


@act("Take a Squire", "K.squire.1", _new_squire)
def make_squire(game: Knights, seat: str, who: Character, name: str) -> None:
    squire = _roll_up(game, "squire", name)
    squire.master, squire.player = who.id, who.player


def _swaps(who: Character) -> Pick:
    scores = {virtue: f"{virtue.upper()} {who.score(virtue).now}" for virtue in VIRTUES}
    pairs = {
        f"{first}-{second}": f"{scores[first]} and {scores[second]}"
        for first, second in combinations(VIRTUES, 2)
    }
    return word("Swap two Virtues", pairs, "Keep them")


def _choices(game: Knights, seat: str) -> Fields:
    waiting = game.run_by(seat, (who for who in game.cast.values() if who.unsworn))
    weapons = {
        name: f"{name} {stock.qualities(arm)}" for name, arm in stock.WEAPONS.items() if name != "Dagger"
    }
    return {
        "who": one(waiting),
        "swap": for_each(waiting, _swaps),
        "traits": Several("Two Traits (any left unchosen are rolled)", listed(stock.TRAITS), most=2),
        "skills": Several("Two Skills (any left unchosen are rolled)", listed(stock.SKILLS), most=2),
        "weapon": Depends("who", {w.id: word("Weapon", weapons) for w in waiting if w.kind == "knight"}),
    }


def _made_up(
    game: Knights, who: Character, what: str, chosen: list[str], table: tuple[str, ...]
) -> list[str]:
    while len(chosen) < 2:
        face = game.dice.roll(12, what.lower(), who.id)
        found = table[face - 1]
        drawn(game, who=who, what=what, face=face, found=f"{found} again" if found in chosen else found)
        chosen += [] if found in chosen else [found]
    return chosen


@act("Take the Oath", "K.create.2", _choices)
def swear(
    game: Knights,
    seat: str,
    who: Character,
    swap: str,
    traits: list[str],
    skills: list[str],
    weapon: str = "",
) -> None:
    if swap:
        first, second = map(who.score, swap.split("-"))
        first.now, second.now, first.most, second.most = second.now, first.now, second.most, first.most
    who.traits = _made_up(game, who, "Trait", traits, stock.TRAITS)
    who.skills = _made_up(game, who, "Skill", skills, stock.SKILLS)
    knight = who.kind == "knight"
    used = (weapon, "Shield", "Mail") if knight else ("Spear", "Shield")
    who.gear += [*(stock.item(name, used=True) for name in used), stock.item("Dagger")]
    who.unsworn = False
    give_steed(game, who, "Charger" if knight else "Horse")
    scores = ", ".join(f"{virtue.upper()} {who.score(virtue).now}" for virtue in VIRTUES)
    enters = "takes the Oath" if knight else "enters service as a Squire"
    sworn(game, who=who, enters=enters, scores=scores, traits=who.traits, skills=who.skills)


@act(
    "Knight a Squire",
    "K.squire.6",
    lambda game, seat: {"who": one(who for who in game.living if who.kind == "squire")},
    referee=True,
)
def dub(game: Knights, seat: str, who: Character) -> None:
    if who.mortal:
        raise Refusal(f"{who.name} must be tended first.", "K.harm.3")
    gains = []
    for virtue in VIRTUES:
        score, face = who.score(virtue), game.dice.roll(6, "knighting", who.id)
        score.now, score.most = (min(HIGHEST_VIRTUE, each + face) for each in (score.now, score.most))
        gains.append(f"{virtue.upper()} (d6 = {face})")
    who.player = game.player_of(who)
    who.kind, who.glory, who.master = "knight", 0, ""
    knighted(game, who=who, gains=gains)
