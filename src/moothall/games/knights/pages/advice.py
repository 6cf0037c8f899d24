"""What a player is shown before the roll: the pool, the reason for each die, and the chances."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, cast

from moothall.engine.forms import Json
from moothall.engine.layouts import Advice
from moothall.engine.secrecy import masked
from moothall.engine.words import percent
from moothall.games.knights.characters import VIRTUES, Character, Profile
from moothall.games.knights.combat import attacks, turns
from moothall.games.knights.combat.dice import pools_against, spears_against
from moothall.games.knights.combat.forecast import prospect
from moothall.games.knights.company.saves import save_pool
from moothall.games.knights.company.screen import profiles
from moothall.games.knights.odds import save_chance
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool
from moothall.games.knights.realm.tasks import task_pool
from moothall.games.knights.standing import armour
from moothall.games.knights.state import REFEREE, Attack, Die
from moothall.games.knights.stock import qualities

ROLLING = (
    "attack", "roll-attack", "accept-duel", "save", "manoeuvre", "luck", "free-roll", "make-knight",
    "make-squire", "swear", "dub", "befall", "start-combat", "advance",
)  # fmt: skip
CAUTIONS = {
    "pass-age": "Ten years pass, to the start of a Spring. Every Task and work ends, and everyone ages.",
    "dismiss": "The sheet is gone for good. The chronicle keeps their deeds.",
    "end-evening": "The chronicle is marked, and your words head the Company page. Nothing else changes.",
    "judge": "You alone judge. Each part upheld is 1 Glory.",
}


class Reckoning(NamedTuple):
    title: str
    dice: list[Die]
    notes: list[str]
    chances: dict[str, str]


def needless(game: Knights, act: str, answer: Json) -> list[str]:
    name = act.partition(".")[2]
    if name == "advance":
        return ["count"] * (answer["unit"] == "season")
    if name != "attack":
        return []
    who, target = game.named([answer["who"], answer["target"]])
    arm = next((item.arm for item in who.gear if item.name == answer["weapon"]), None)
    alone = len(turns.ready(game, REFEREE)) == 1
    blast = (
        answer.get("feat") == "frenzy" or (arm and arm.blast) or (who.kind == "warband" and target.individual)
    )
    unneeded = {
        "also": not blast,
        "allies": len(turns.ready(game, game.player_of(who))) == 1,
        "wait": alone,
        "claims": (alone and not game.fight.declared) or not game.fight.upper_hand.get(who.side),
        "ranged": not (arm and arm.melee and arm.ranged),
        "charging": arm and not arm.melee,
        "cramped": game.fight.cramped or not ((arm and arm.long) or answer["allies"]),
        "fire": not target.wooden,
        "large": target.kind != "warband" or not who.individual,
    }
    return [field for field, holds in unneeded.items() if holds]


def advise(game: Knights, seat: str, act: str, answer: Json) -> Advice:
    name = act.partition(".")[2]
    waits = answer.get("wait", False)
    button = (
        "Declare, and wait" if waits else "Roll" if name in ("attack", "save", "free-roll", "luck") else ""
    )
    takes_dice = game.state.real_dice and name in ROLLING and not (waits or answer.get("secret"))
    note = _statline(profiles(game)[answer["profile"]]) if name == "bring" else CAUTIONS.get(name)
    reckonings = [Reckoning("", [], [note], {})] if note else list(_reckonings(game, seat, name, answer))
    return Advice(button, reckonings, takes_dice)


def _statline(profile: Profile) -> str:
    scores = zip(VIRTUES, profile.virtues, strict=True) if profile.kind != "structure" else ()
    parts = [*(f"{virtue.upper()} {score}" for virtue, score in scores), f"{profile.guard} GD"]
    parts += [f"A{profile.armour}"] * bool(profile.armour) + ["on horseback"] * profile.horsed
    parts += [*profile.wears, *(f"{arm.name} ({qualities(arm)})" for arm in profile.arms)]
    return f"{', '.join(parts)}. {profile.about}"


def _tried(game: Knights, seat: str, name: str, answer: Json) -> Knights:
    """A copy in which an act that rolls nothing has been made."""
    trial, act = cast(Knights, masked(game, (seat,))), game.rules.acts[f"knights.{name}"]
    form = act.offer(trial, seat)
    assert form
    act.do(trial, seat, form.check(answer))
    return trial


def _reckonings(game: Knights, seat: str, name: str, answer: Json) -> Iterator[Reckoning]:
    if name in ("attack", "roll-attack"):
        game = _tried(game, seat, name, answer | {"wait": True}) if name == "attack" else game
        yield from _blows(game, attacks.joined_with(game, answer["target"]))
        if not answer.get("wait") and (others := [who.name for who in turns.ready(game, REFEREE)]):
            caution = f"Once it is rolled, this target is closed to {', '.join(others)} until the next turn."
            yield Reckoning("", [], [caution], {})
    elif name == "accept-duel" and game.fight.challenge:
        first, game = game.fight.challenge, cast(Knights, masked(game, (seat,)))
        who, feat = game.cast[answer["who"]], answer.get("feat") or ""
        yield from _blows(
            game, [first, attacks.make_attack(game, who, [game.cast[first.who]], who.in_hand, feat=feat)]
        )
    elif name in ("save", "manoeuvre"):
        who = game.cast[answer["who"]]
        pool = save_pool(game, who, answer.get("trait"), answer.get("skill"), answer.get("upper_hand", 0))
        yield _save(who, answer["virtue"], pool)
    elif name in ("task", "muster", "tax"):
        before, game = game, _tried(game, seat, name, answer)
        for who in game.living:
            if who.task and who.task.ruling == "save" and not before.cast[who.id].task:
                yield _save(who, who.task.virtue, task_pool(game, who, who.task))


def _save(who: Character, virtue: str, pool: Pool) -> Reckoning:
    score = who.score(virtue).now
    title = f"{who.name}: the lowest die against {virtue.upper()} {score}"
    return Reckoning(title, pool.dice, pool.notes, {"Passes": percent(save_chance(pool.dice, score))})


def _blows(game: Knights, made: list[Attack]) -> Iterator[Reckoning]:
    for attack in made:
        if spears := spears_against(game, attack):
            yield Reckoning(f"First the spearwall strikes {game.cast[attack.who].name}", spears, [], {})
    for target in game.named(dict.fromkeys(aim for attack in made for aim in attack.targets)):
        pools = pools_against(game, made, target)
        dice = [die for _, pool in pools for die in pool.dice]
        notes = [f"{game.cast[attack.who].name}: {note}" for attack, pool in pools for note in pool.notes]
        found = prospect(game, target, pools)
        chances: dict[str, Fraction] = found.fates | (
            {"Onslaught": found.onslaught} if found.onslaught else {}
        )
        figures = {"Mean damage": f"{float(found.damage):.1f}"} | {k: percent(v) for k, v in chances.items()}
        title = f"Against {target.name}: the highest die, less {armour(game, target)} Armour"
        yield Reckoning(title, dice, notes, figures if dice else {})
