"""Starting and ending a combat, and whose turn it is."""

from typing import Any

from moothall.engine import Refusal
from moothall.games.knights.acts import Fields, Pick, Several, act, flag, one, people, word
from moothall.games.knights.base import base
from moothall.games.knights.characters import Character, Score, Side
from moothall.games.knights.combat import clash
from moothall.games.knights.company.cast import forget
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import roll, shown
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE, Blow, Clash, Die, Fight, Fighter, Slow

SIDE_NAMES: dict[Side, str] = {"company": "the company", "foes": "the foes"}
OPENINGS = {
    "even": "The company acts first",
    "surprised": "The company is surprised",
    "ambushed": "The company is ambushed",
    "ambushing": "The company springs an ambush",
}
UPPER_HANDS = (
    "None",
    "1: a petty trick",
    "2: a tactical edge",
    "3: a ruthless ploy",
    "4: overwhelming power",
)

begun = Saying("Begun", "Combat! {opening}.", "K.combat.1", "heading")
turned = Saying("Turned", "Round {round}: the turn of {side}.", "K.combat.1", "major")
readied = Saying("Readied", "{who}: {guard} GD for this battle ({dice}).", "K.warband.10")
burning = Saying("Burning", "{who} suffers from {cause}: {dice}.", "K.combat.11")
placed = Saying("Placed", "{who} {does}.", "K.basics.3")
favoured = Saying("Favoured", "The Upper Hand of {side} is now {level}.", "K.combat.16")
confined = Saying("Confined", "Long weapons {have} here.", "K.gear.5")
over = Saying("Over", "The combat is over.", "K.combat.1", "major")


def lull(game: Knights) -> bool:
    """In combat, with no blow in the air."""
    return game.state.fight is not None and not game.fight.clash


def slow_due(game: Knights, who: Character) -> Slow | None:
    turn = game.fight.coming_turn(who.side)
    return next((slow for slow in game.fight.fighters[who.id].slow if slow.turn == turn), None)


def has_action(game: Knights, who: Character) -> bool:
    """Whether the action of this turn, or of the fighter's next, is unspent."""
    fight = game.fight
    spent = fight.fighters[who.id].acted >= fight.coming_turn(who.side)
    return game.able(who) and who.kind != "structure" and not spent


def may_order(game: Knights, seat: str, who: Character) -> bool:
    """Whoever leads a Warband from the front gives its orders too, unless it is another player's."""
    leaders = (other for other in game.fighters if game.fight.fighters[other.id].leads == who.id)
    return bool(game.run_by(seat, [who, *(leaders if game.player_of(who) == REFEREE else ())]))


def ready(game: Knights, seat: str) -> list[Character]:
    """Those whom a seat can give an action now."""
    on_turn = (who for who in game.fighters if lull(game) and who.side == game.fight.side)
    return [who for who in on_turn if has_action(game, who) and may_order(game, seat, who)]


def spend_action(game: Knights, who: Character, as_declared: bool = False) -> None:
    if (slow := slow_due(game, who)) and not as_declared:
        raise Refusal(f"{who.name} is bound by a Slow declaration: {slow.what}.", "K.combat.15")
    game.fight.fighters[who.id].acted = game.fight.coming_turn(who.side)


def join(game: Knights, who: Character) -> None:
    part = game.fight.fighters[who.id] = Fighter(ambushed=game.fight.coming_turn(who.side))
    if who.kind == "warband":
        part.tested = 2 * who.vig.now <= who.vig.most
        if game.table.warband_guard == "rolled" or (who.raised and game.table.warband_guard != "printed"):
            count = 2 if who.experienced and who.fed and who.rested else 1
            dice = roll(game, [Die(6)] * count, "guard", who.id)
            guard = sum(each.face for each in dice)
            who.guard = Score(guard, guard)
            readied(game, who=who, guard=guard, dice=shown(dice))


def _bystanders(game: Knights) -> list[Character]:
    return [who for who in game.living if not game.part(who) and not (who.kind == "steed" and who.master)]


def likely_fighters(game: Knights) -> list[Character]:
    """The players' Knights and Squires, and every foe."""
    return [who for who in _bystanders(game) if who.played or who.side == "foes"]


def _starting(game: Knights, seat: str) -> Fields | None:
    if game.state.fight or game.state.turning or not (among := _bystanders(game)):
        return None
    return {"opening": word("How it opens", OPENINGS), "fighters": Several("Who fights", people(among))}


@act("Start a combat", "K.combat.1", _starting, referee=True)
def start_combat(game: Knights, seat: str, opening: str, fighters: list[Character]) -> None:
    game.state.fight = Fight("foes" if opening in ("surprised", "ambushed") else "company")
    begun(game, opening=OPENINGS[opening])
    for who in fighters or likely_fighters(game):
        who.ambushed |= opening == {"company": "ambushed", "foes": "ambushing"}[who.side]
        join(game, who)
    _announce_turn(game)


def _announce_turn(game: Knights) -> None:
    turned(game, round=game.fight.round, side=SIDE_NAMES[game.fight.side])


def _ending_turn(game: Knights, seat: str) -> Fields | None:
    """A player may end the turn once no other player has an action left."""
    if not lull(game) or game.fight.declared or game.fight.challenge:
        return None
    others = (who for who in ready(game, REFEREE) if not may_order(game, seat, who))
    own = any(who.side == game.fight.side for who in game.run_by(seat, game.fighters))
    return {} if seat == REFEREE or (own and not any(others)) else None


@act("End the turn", "K.combat.1", _ending_turn)
def end_turn(game: Knights, seat: str) -> None:
    blows = []
    for who in _with_steeds(game):
        for ongoing in who.ongoing if who.side == game.fight.side else ():
            blows.append(
                Blow(who.id, "ongoing", roll(game, [Die(ongoing.die, ongoing.cause)], "ongoing", who.id))
            )
            burning(game, who=who, cause=ongoing.cause, dice=shown(blows[-1].dice))
    game.fight.clash = Clash(blows=blows, ends_turn=True)
    clash.proceed(game)


@base.on(clash.TURN_ENDS)
def next_turn(game: Knights) -> None:
    fight = game.fight
    for who in game.fighters:
        part = fight.fighters[who.id]
        who.ambushed &= part.ambushed > fight.turn
        part.slow = [slow for slow in part.slow if slow.turn > fight.turn]
        if part.leads and game.cast[part.leads].side != fight.side:
            part.leads, part.smites, part.facing = "", False, []
    fight.turn, fight.struck = fight.turn + 1, []
    _announce_turn(game)


def _with_steeds(game: Knights) -> list[Character]:
    present = [who.id for who in game.fighters if game.fight.fighters[who.id].out != "fled"]
    return [
        who for who in game.living if who.id in present or (who.kind == "steed" and who.master in present)
    ]


def targets(game: Knights) -> list[Character]:
    """Everyone on the field, the likeliest to be attacked first."""
    side = game.fight.side
    return sorted(_with_steeds(game), key=lambda who: (who.side == side, who.kind == "steed"))


def _placing(game: Knights, seat: str) -> Fields | None:
    ways = {
        "joins": "Joins the combat",
        "apart": "Is too far off to Endure for others",
        "nearby": "Is nearby again",
        "fled": "Flees",
        "surrendered": "Surrenders",
    }
    among = [*(who for who in game.fighters if not who.dead), *_bystanders(game)]
    return {"who": one(among), "does": word("What", ways)} if lull(game) else None


@act("Join, leave or stand apart", "K.basics.3", _placing, referee=True)
def place(game: Knights, seat: str, who: Character, does: Any) -> None:
    part = game.part(who)
    if does == "joins" and part and part.out == "tended":
        raise Refusal(f"{who.name} has been tended, and stays out of this combat.", "K.harm.5")
    if does != "joins" and not part:
        raise Refusal(f"{who.name} is not in this combat.")
    told = {"joins": "joins the combat", "apart": "stands apart", "nearby": "is nearby", "fled": "flees"}
    placed(game, who=who, does=told.get(does, "surrenders"))
    if not part:
        join(game, who)
    elif does in ("apart", "nearby"):
        part.apart = does == "apart"
    else:
        part.out = "" if does == "joins" else does


def _favouring(game: Knights, seat: str) -> Fields | None:
    levels = Pick("Level", {level: (label, level) for level, label in enumerate(UPPER_HANDS)})
    sides = word("Side", {side: name.capitalize() for side, name in SIDE_NAMES.items()})
    return {"side": sides, "level": levels} if game.state.fight else None


@act("Grant the Upper Hand", "K.combat.16", _favouring, referee=True)
def upper_hand(game: Knights, seat: str, side: Side, level: Any) -> None:
    game.fight.upper_hand[side] = level
    favoured(game, side=SIDE_NAMES[side], level=UPPER_HANDS[level].lower())


@act("Close quarters, or not", "K.gear.5", lambda game, seat: {} if lull(game) else None, referee=True)
def close_quarters(game: Knights, seat: str) -> None:
    game.fight.cramped = not game.fight.cramped
    confined(game, have="are Impaired" if game.fight.cramped else "have room")


@act(
    "End the combat",
    "K.combat.1",
    lambda game, seat: {"keep": flag("Keep the dead and fled foes in the cast")} if lull(game) else None,
    referee=True,
)
def end_combat(game: Knights, seat: str, keep: bool) -> None:
    fight, fighters = game.fight, game.fighters
    game.state.fight = None
    over(game)
    for who in fighters:
        gone = who.dead or fight.fighters[who.id].out == "fled" or (who.mortal and not who.individual)
        who.ambushed = False
        who.mortal &= who.individual
        for item in who.gear:
            item.place = "carried" if item.place == "dropped" else item.place
        if gone and not keep and who.side == "foes" and not who.player and who.id in game.cast:
            forget(game, who)
