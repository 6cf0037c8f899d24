"""An Onslaught's effects, and the manoeuvre that tries for one by a Save."""

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights.acts import Fields, Writing, act, for_each, one, virtue_field, word
from moothall.games.knights.characters import Character
from moothall.games.knights.combat import clash
from moothall.games.knights.combat.turns import ready, spend_action, targets
from moothall.games.knights.company.saves import gifts, roll_save, save_pool
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import Onslaught

EFFECTS = {
    "disarm": ("Disarm", "is Disarmed"),
    "shatter": ("Shatter the shield", "has their shield Shattered"),
    "dismount": ("Dismount", "is Dismounted"),
    "restrict": ("Restrict", "is Restricted, and cannot move next turn"),
    "vulnerable": ("Make Vulnerable", "is driven into a Vulnerable position"),
    "other": ("Something else", ""),
}

overcome = Saying("Overcome", "{who} presses home: {target} {effect}.", "K.onslaught.7")
outdone = Saying("Outdone", "{target} has the Upper Hand on their next attack.", "K.onslaught.9")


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
    current = clash.current(game)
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
    _overcome(game, who, game.cast[clash.current(game).onslaughts.pop(0).target], effect, what)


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
