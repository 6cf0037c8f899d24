"""The choices that a blow waits for, Endure and Onslaughts, and the actions that are not attacks."""

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights.acts import Fields, Pick, Writing, act, for_each, one, virtue_field, word
from moothall.games.knights.characters import Character
from moothall.games.knights.combat import clash
from moothall.games.knights.combat.turns import lull, ready, slow_due, spend_action, targets
from moothall.games.knights.company.gear import take_up
from moothall.games.knights.company.saves import gifts, roll_save, save_pool
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import shown
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.state import REFEREE, Blow, Clash, Onslaught, Rolled

EFFECTS = {
    "disarm": ("Disarm", "is Disarmed"),
    "shatter": ("Shatter the shield", "has their shield Shattered"),
    "dismount": ("Dismount", "is Dismounted"),
    "restrict": ("Restrict", "is Restricted, and cannot move next turn"),
    "vulnerable": ("Make Vulnerable", "is driven into a Vulnerable position"),
    "other": ("Something else", ""),
}

endured = Saying("Endured", "{who} Endures, and discards {die} from the roll against {target}.", "K.feat.4")
hurried = Saying("Hurried", "The Referee waits no longer for {who} to Endure.", "K.feat.4", "minor")
yielded = Saying("Yielded", "{who} does not Endure.", "K.feat.4", "minor")
habit = Saying("Habit", "{who} will {asked}be asked whether to Endure{why}.", "K.feat.4", "minor")
overcome = Saying("Overcome", "{who} presses home: {target} {effect}.", "K.onslaught.7")
outdone = Saying("Outdone", "{target} has the Upper Hand on their next attack.", "K.onslaught.9")
tended = Saying("Tended", "{who} tends {target}, who will live.", "K.harm.5")
acted = Saying("Acted", "{who} takes an action: {what}.", "K.combat.1")
thwarted = Saying("Thwarted", "The Slow action of {who} is impossible, and the turn is lost.", "K.combat.14")


def _clash(game: Knights) -> Clash:
    return (game.state.fight and game.fight.clash) or Clash()


def open_blows(game: Knights) -> dict[str, list[Blow]]:
    """The blows that each Knight may yet Endure."""
    found: dict[str, list[Blow]] = {}
    for blow in _clash(game).blows:
        for who in clash.endurers(game, blow):
            found.setdefault(who.id, []).append(blow)
    return found


def die_id(game: Knights, blow: Blow, place: int) -> str:
    number = next(number for number, each in enumerate(_clash(game).blows, 1) if each is blow)
    return f"{number}.{place + 1}"


def _enduring(game: Knights, seat: str) -> Fields:
    blows = open_blows(game)
    among = game.run_by(seat, game.named(blows))

    def dice(who: Character) -> Pick:
        found = [
            (blow, n, die) for blow in blows[who.id] for n, die in enumerate(blow.dice) if not die.endured
        ]
        entries = {
            die_id(game, blow, place): (f"{shown([die])} on {game.cast[blow.target].name}", (blow, die))
            for blow, place, die in sorted(found, key=lambda each: -each[2].face)
        }
        return Pick("Discard", entries)

    return {"who": one(among), "die": for_each(among, dice)}


@act("Endure", "K.feat.4", _enduring)
def endure(game: Knights, seat: str, who: Character, die: tuple[Blow, Rolled]) -> None:
    blow, rolled = die
    rolled.endured = True
    blow.answered.append(who.id)
    _clash(game).owed.append((who.id, "Ache"))
    endured(game, who=who, die=shown([rolled]), target=game.cast[blow.target])


@act(
    "Let it land",
    "K.feat.4",
    lambda game, seat: {"who": one(game.run_by(seat, game.named(open_blows(game))))},
)
def let_land(game: Knights, seat: str, who: Character) -> None:
    for blow in open_blows(game)[who.id]:
        blow.answered.append(who.id)
    yielded(game, who=who)


@act("Wait no longer", "K.feat.4", lambda game, seat: {} if open_blows(game) else None, referee=True)
def wait_no_longer(game: Knights, seat: str) -> None:
    hurried(game, who=game.named(open_blows(game)))
    clash.land(game, _clash(game))


@act(
    "Be asked to Endure, or not",
    "K.feat.4",
    lambda game, seat: {"who": one(who for who in game.run_by(seat) if who.kind == "knight")},
)
def stoic(game: Knights, seat: str, who: Character) -> None:
    who.stoic = not who.stoic
    habit(game, who=who, asked="not " * who.stoic, why=aside(who.stoic and "unless a blow would fell them"))


def effects_on(target: Character) -> dict[str, str]:
    """Those that would do something."""
    applies = {
        "disarm": target.arm and not target.arm.natural,
        "shatter": target.using("Shield"),
        "dismount": target.mounted,
    }
    return {effect: label for effect, (label, _) in EFFECTS.items() if applies.get(effect, True)}


def _overcome(game: Knights, who: Character, target: Character, effect: str, what: str) -> None:
    part = game.part(target) or game.part(game.cast.get(target.master, target))
    if effect == "disarm" and (held := target.in_hand):
        held.place = "dropped"
    elif effect == "shatter" and (shield := target.using("Shield")):
        target.gear.remove(shield)
    elif effect == "dismount":
        target.rides, target.horsed = "", False
    elif effect == "restrict" and part:
        part.restricted = game.fight.next_turn(target.side)
    elif effect == "vulnerable" and part:
        part.vulnerable = game.fight.next_turn(who.side)
    overcome(game, who=who, target=target, effect=EFFECTS[effect][1] or what)


def open_onslaught(game: Knights) -> Onslaught | None:
    current = _clash(game)
    return current.onslaughts[0] if current.onslaughts and not current.blows else None


def _something_else() -> Depends:
    return Depends("effect", {"other": Writing("What befalls them", 120, "gives ground")})


def _delivering(game: Knights, seat: str) -> Fields | None:
    if not (due := open_onslaught(game)):
        return None
    effects = word("Effect", effects_on(game.cast[due.target]))
    among = game.run_by(seat, game.named(due.attackers))
    return {"who": one(among), "effect": effects, "what": _something_else()}


@act("Deliver the Onslaught", "K.onslaught.5", _delivering)
def onslaught(game: Knights, seat: str, who: Character, effect: str, what: str = "") -> None:
    _overcome(game, who, game.cast[_clash(game).onslaughts.pop(0).target], effect, what)


def _attempting(game: Knights, seat: str) -> Fields | None:
    if not (among := ready(game, seat)):
        return None
    field = [who for who in targets(game) if game.part(who)]
    return {
        "who": one(among),
        "target": one(field, "Target"),
        "effect": for_each(field, lambda who: word("Effect", effects_on(who)), on="target"),
        "what": _something_else(),
        "virtue": virtue_field(),
        **gifts(among),
    }


@act("Try a manoeuvre", "K.onslaught.9", _attempting)
def manoeuvre(
    game: Knights,
    seat: str,
    who: Character,
    target: Character,
    effect: str,
    virtue: str,
    what: str = "",
    **helps: str,
) -> None:
    if target is who:
        raise Refusal("A manoeuvre needs somebody else as its target.")
    spend_action(game, who)
    pool = save_pool(game, who, helps.get("trait", ""), helps.get("skill", ""))
    if roll_save(game, who, virtue, pool, f"{EFFECTS[effect][0]}: {target.name}"):
        _overcome(game, who, target, effect, what)
    else:
        game.fight.fighters[target.id].edge = True
        outdone(game, target=target)


def _tending(game: Knights, seat: str) -> Fields:
    among = ready(game, seat) if game.state.fight else game.run_by(seat)
    fallen = (who for who in game.living if who.mortal and who.individual)
    return {"who": one(who for who in among if who.human and who.standing), "target": one(fallen, "Whom")}


@act("Tend a Mortal Wound", "K.harm.5", _tending)
def tend(game: Knights, seat: str, who: Character, target: Character) -> None:
    if game.state.fight:
        spend_action(game, who)
    if part := game.part(target):
        part.out = "tended"
    target.mortal = False
    tended(game, who=who, target=target)


@act(
    "Recover a weapon",
    "K.onslaught.7",
    lambda game, seat: {
        "who": one(w for w in ready(game, seat) if any(i.place == "dropped" for i in w.gear))
    },
)
def recover(game: Knights, seat: str, who: Character) -> None:
    spend_action(game, who)
    item = next(item for item in who.gear if item.place == "dropped")
    take_up(who, item)
    acted(game, who=who, what=f"recovers the {item.name.lower()}")


@act(
    "Another action",
    "K.combat.1",
    lambda game, seat: {"who": one(ready(game, seat)), "what": Writing("What", 200, "stands fast")},
)
def other_action(game: Knights, seat: str, who: Character, what: str) -> None:
    """It carries out a Slow declaration, unless that was an attack."""
    slow = slow_due(game, who)
    spend_action(game, who, as_declared=not any(slow and item.name == slow.what for item in who.gear))
    acted(game, who=who, what=slow.what if slow else what)


def _bound(game: Knights, seat: str) -> Fields | None:
    return {"who": one(who for who in ready(game, REFEREE) if slow_due(game, who))} if lull(game) else None


@act("Rule a Slow action impossible", "K.combat.14", _bound, referee=True)
def thwart(game: Knights, seat: str, who: Character) -> None:
    spend_action(game, who, as_declared=True)
    thwarted(game, who=who)
