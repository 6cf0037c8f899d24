"""What the Referee declares of a character: Burdens, harm, rest, and any value or condition."""

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import acts
from moothall.games.knights.acts import Fields, Several, Writing, act, flag, for_each, number, one, word
from moothall.games.knights.characters import HIGHEST_VIRTUE, VIRTUES, Character, Ongoing, Size
from moothall.games.knights.company import harm
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.standing import armour, reliefs

SCORES = {"vig": "VIG", "fin": "FIN", "cha": "CHA", "guard": "Guard"}
VALUES = {
    **SCORES,
    **{f"most-{name}": f"Maximum {label}" for name, label in SCORES.items()},
    "glory": "Glory",
    "armour": "Natural Armour",
    "ages": "Ages lived",
}
CONDITIONS = {
    "unready": "Caught unready",
    "ambushed": "Ambushed",
    "mortal": "Mortally Wounded",
    "dead": "Dead",
    "leader": "Leader",
    "large": "Large",
    "horsed": "On horseback",
    "wooden": "Wooden",
    "raised": "Raised in play",
    "experienced": "Experienced",
    "fed": "Fed",
    "rested": "Rested",
}
RESTS = {"short": "A short rest", "night": "A Night’s rest", "week": "A Week’s rest"}

relieved = Saying("Relieved", "{who} is relieved of {burden}.", "K.burden.8")
drained = Saying("Drained", "The Referee takes {amount} {virtue} from {who}, leaving {left}.", "K.harm.6")
afflicted = Saying("Afflicted", "{who} suffers ongoing damage: {cause}, d{size}.", "K.combat.11")
cured = Saying("Cured", "{who} is rid of {cause}.", "K.combat.11")
rested = Saying("Rested", "{rest} for {who}.", "K.harm.7")
repaired = Saying("Repaired", "A day of repairs restores {who}.", "K.siege.4")
valued = Saying("Valued", "The Referee changes {what} of {who} from {before} to {value}.", "K.basics.2")
marked = Saying("Marked", "The Referee rules that {who} is {state}: {condition}.", "K.basics.2")


def _mortals(game: Knights) -> list[Character]:
    return [who for who in game.living if who.kind != "structure"]


@act(
    "Lay a Burden",
    "K.burden.7",
    lambda game, seat: {"who": one(_mortals(game)), "name": word("Burden", reliefs(game).keys())},
    referee=True,
)
def burden(game: Knights, seat: str, who: Character, name: str) -> None:
    harm.add_burden(game, who, name)


def _burdened(game: Knights, seat: str) -> Fields:
    among = [who for who in game.living if who.burdens]
    return {"who": one(among), "name": for_each(among, lambda who: word("Burden", who.burdens))}


@act("Relieve a Burden", "K.burden.8", _burdened, referee=True)
def relieve(game: Knights, seat: str, who: Character, name: str) -> None:
    who.burdens.remove(name)
    relieved(game, who=who, burden=name)


def _harming(game: Knights, seat: str) -> Fields:
    ways = {"damage": "Damage, less Armour", "direct": "Damage, ignoring Armour"}
    ways |= {virtue: f"Loss of {virtue.upper()}" for virtue in VIRTUES}
    return {"who": one(game.living), "way": word("Harm", ways), "amount": number("Amount", 1, 20)}


@act("Inflict harm", "K.harm.6", _harming, referee=True)
def inflict(game: Knights, seat: str, who: Character, way: str, amount: int) -> None:
    rider = game.rider(who)
    if way not in VIRTUES:
        damage = max(0, amount - armour(game, who)) if way == "damage" else amount
        harm.wound(game, who, damage, "from the Referee")
    elif who.kind == "structure":
        raise Refusal("Ships and structures have no Virtues.", "K.siege.1")
    else:
        score = who.score(way)
        score.now = max(0, score.now - amount)
        drained(game, who=who, amount=amount, virtue=way.upper(), left=score.now)
        if not who.vig.now:
            harm.kill(game, who)
    if rider and not rider.rides:
        fall = game.dice.roll(6, "fall", rider.id)
        harm.wound(game, rider, fall, f"thrown: d6 = {fall}")


def _afflicting(game: Knights, seat: str) -> Fields:
    return {"who": one(game.living), "cause": Writing("Cause", usual="fire"), "size": acts.die_size("Die", 4)}


@act("Ongoing damage", "K.combat.12", _afflicting, referee=True)
def afflict(game: Knights, seat: str, who: Character, cause: str, size: Size) -> None:
    who.ongoing.append(Ongoing(cause, size))
    afflicted(game, who=who, cause=cause, size=size)


def _afflicted(game: Knights, seat: str) -> Fields:
    among = [who for who in game.living if who.ongoing]
    causes = for_each(among, lambda who: acts.numbered("Cause", ((o.cause, o) for o in who.ongoing)))
    return {"who": one(among), "ongoing": causes}


@act("End ongoing damage", "K.combat.11", _afflicted, referee=True)
def cure(game: Knights, seat: str, who: Character, ongoing: Ongoing) -> None:
    who.ongoing.remove(ongoing)
    cured(game, who=who, cause=ongoing.cause)


def _resting(game: Knights, seat: str) -> Fields | None:
    among = Several("Who (the whole company, if you pick nobody)", acts.people(_mortals(game)))
    return None if game.state.fight else {"length": word("Rest", RESTS), "only": among}


@act("Rest", "K.harm.7", _resting, referee=True)
def rest(game: Knights, seat: str, length: str, only: list[Character]) -> None:
    for who in only or [who for who in _mortals(game) if who.side == "company"]:
        who.guard.now = who.guard.most
        for score in map(who.score, VIRTUES if length == "night" else ()):
            score.now = min(score.most, score.now + 1)
        if length == "week":
            harm.restore(who)
    rested(game, rest=RESTS[length], who=only or "the company")


def _damaged(game: Knights, seat: str) -> Fields | None:
    among = (who for who in game.living if who.kind == "structure" and who.guard.now < who.guard.most)
    return None if game.state.fight else {"who": one(among, "What")}


@act("A day of repairs", "K.siege.4", _damaged, referee=True)
def repair(game: Knights, seat: str, who: Character) -> None:
    who.guard.now = who.guard.most
    repaired(game, who=who)


def _setting(game: Knights, seat: str) -> Fields:
    highest = {what: HIGHEST_VIRTUE if what.removeprefix("most-") in VIRTUES else 999 for what in VALUES}
    values = Depends("what", {what: number("Value", 0, most) for what, most in highest.items()})
    return {"who": one(game.cast.values()), "what": word("What", VALUES), "value": values}


@act("Set a value", "K.basics.2", _setting, referee=True)
def set_value(game: Knights, seat: str, who: Character, what: str, value: int) -> None:
    name = what.removeprefix("most-")
    if name in VIRTUES and who.kind == "structure":
        raise Refusal("Ships and structures have no Virtues.", "K.siege.1")
    if what == "glory" and who.kind != "knight":
        raise Refusal("Only Knights have Glory.", "K.squire.2")
    holder, field = (who.score(name), "now" if name == what else "most") if name in SCORES else (who, what)
    valued(game, what=VALUES[what], who=who, before=getattr(holder, field), value=value)
    if what == "glory":
        harm.set_glory(game, who, value)
    setattr(holder, field, value)
    if name in SCORES:
        score = who.score(name)
        score.now, score.most = (
            (min(score.now, value), value) if field == "most" else (value, max(score.most, value))
        )
    if who.life.now:
        who.dead = False
    elif not who.dead:
        harm.kill(game, who)


def _marking(game: Knights, seat: str) -> Fields:
    sworn = (who for who in game.cast.values() if not who.unsworn)
    return {"who": one(sworn), "condition": word("Condition", CONDITIONS), "ended": flag("No longer")}


@act("Set a condition", "K.basics.2", _marking, referee=True)
def mark(game: Knights, seat: str, who: Character, condition: str, ended: bool) -> None:
    if getattr(who, condition) != ended or (who.dead and condition == "mortal"):
        raise Refusal(f"That would change nothing for {who.name}.")
    marked(game, who=who, state="no longer" if ended else "now", condition=CONDITIONS[condition])
    setattr(who, condition, not ended)
    if condition == "dead":
        who.life.now, who.life.most = int(ended), max(1, who.life.most)
        if not ended:
            harm.kill(game, who)
    if condition == "mortal" and (rider := game.rider(who)):
        rider.rides = ""
    if condition == "ambushed" and (part := game.part(who)):
        part.ambushed = game.fight.next_turn(who.side)
