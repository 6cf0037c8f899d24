"""Gaining, wielding, stowing and losing things, and getting on and off a steed."""

from typing import Any

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import stock
from moothall.games.knights.acts import Fields, Writing, act, flag, for_each, numbered, one, word
from moothall.games.knights.characters import Character, Item
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE

MOST_GEAR = 60
PLACES = {"used": "In hand or worn", "carried": "Carried", "stowed": "Stowed on a steed, or left behind"}

gained = Saying("Gained", "The Referee gives {who}: {thing}.", "K.gear.9")
shifted = Saying("Shifted", "{who} {does}: {thing}.", "K.gear.4", "minor")
parted = Saying("Parted", "{who} {does}: {thing}.", "K.gear.9")
saddled = Saying("Saddled", "{who} {does}.", "K.field.1", "minor")


def change_hands(game: Knights, who: Character) -> None:
    """In combat, what is in hand changes once, at the start of one's turn."""
    if part := game.part(who):
        fight = game.fight
        if who.side != fight.side or fight.turn in (part.acted, part.switched) or fight.clash:
            raise Refusal(f"{who.name} may change what is in hand once, at the start of a turn.", "K.gear.4")
        part.switched = fight.turn


def take_up(who: Character, item: Item) -> None:
    if item.arm and (held := who.in_hand):
        held.place = "carried"
    item.place = "used"


def _add(who: Character, item: Item) -> None:
    if len(who.gear) >= MOST_GEAR:
        raise Refusal(f"{who.name} already has {MOST_GEAR} things.")
    who.gear.append(item)


def _gift(game: Knights, seat: str) -> Fields:
    things = [*stock.ARMS, *game.state.armoury, *stock.ARMOUR, *stock.LUXURIES]
    return {
        "who": one(who for who in game.living if who.kind != "structure"),
        "thing": word("What", {thing: thing for thing in things} | {"": "Something else"}),
        "name": Depends("thing", {"": Writing("Name", usual="A keepsake")}),
        "bulky": flag("It is bulky"),
    }


@act("Give gear", "K.gear.9", _gift, referee=True)
def give(game: Knights, seat: str, who: Character, thing: str, bulky: bool, name: str = "") -> None:
    item = stock.item(thing or name, game.state.armoury.get(thing))
    item.bulky |= bulky
    if (item.arm and not who.arm) or (item.name in stock.ARMOUR and not who.using(item.name)):
        item.place = "used"
    _add(who, item)
    gained(game, who=who, thing=item)


def _belongings(game: Knights, seat: str, among: list[Character]) -> Fields:
    owners = [who for who in game.run_by(seat, among) if who.gear and not who.unsworn]
    things = for_each(owners, lambda who: numbered("What", ((item.name, item) for item in who.gear)))
    return {"who": one(owners), "thing": things}


def _shifting(game: Knights, seat: str) -> Fields:
    standing = [who for who in game.living if who.standing]
    return _belongings(game, seat, standing) | {"place": word("Where", PLACES)}


@act("Wield or stow", "K.gear.4", _shifting)
def shift(game: Knights, seat: str, who: Character, thing: Item, place: Any) -> None:
    if thing.place == "dropped":
        raise Refusal(f"Recovering the {thing.name.lower()} takes an action.", "K.onslaught.7")
    if thing.place == place:
        raise Refusal(f"{thing.name} is already there.")
    if "used" in (place, thing.place):
        change_hands(game, who)
    if place == "used":
        take_up(who, thing)
    thing.place = place
    does = {"used": "takes up", "carried": "carries", "stowed": "stows"}[place]
    shifted(game, who=who, does=does, thing=thing)


def _parting(game: Knights, seat: str) -> Fields:
    """A player cannot load a foe with gear, which would leave it Exposed."""
    takers = (w for w in game.living if w.kind != "structure" and (seat == REFEREE or w.side == "company"))
    return _belongings(game, seat, list(game.cast.values())) | {"to": one(takers, "To", "Nobody: it is gone")}


@act("Part with gear", "K.gear.9", _parting)
def part_with(game: Knights, seat: str, who: Character, thing: Item, to: Character | None) -> None:
    if thing.place == "used" and seat != REFEREE:
        change_hands(game, who)
    who.gear = [item for item in who.gear if item is not thing]
    if to:
        thing.place = "dropped" if thing.place == "dropped" else "carried"
        _add(to, thing)
    parted(game, who=who, does=f"hands {to.name}" if to else "parts with", thing=thing)


def steeds_of(game: Knights, who: Character) -> list[Character]:
    return [each for each in game.living if each.kind == "steed" and each.master == who.id]


def _riders(game: Knights, seat: str) -> Fields:
    stables = {
        who.id: steeds
        for who in game.run_by(seat)
        if who.standing
        and not who.rides
        and (not game.part(who) or who.side == game.fight.side)
        and (steeds := [s for s in steeds_of(game, who) if s.standing])
    }
    riders = game.named(stables)
    return {"who": one(riders), "steed": for_each(riders, lambda who: one(stables[who.id], "Steed"))}


def cannot_move(game: Knights, who: Character) -> str:
    """Why a fighter must stay where they are this turn, if they must."""
    if (part := game.part(who)) and part.restricted == game.fight.turn:
        return "Restricted"
    return "working a trebuchet" if who.arm and who.arm.name == "Trebuchet" else ""


@act("Mount", "K.field.1", _riders)
def mount(game: Knights, seat: str, who: Character, steed: Character) -> None:
    if game.part(who) and (why := cannot_move(game, who)):
        raise Refusal(f"{who.name} is {why}, and cannot move.", "K.combat.1")
    who.rides = steed.id
    saddled(game, who=who, does=f"mounts {steed.name}")


@act("Dismount", "K.field.1", lambda game, seat: {"who": one(who for who in game.run_by(seat) if who.rides)})
def dismount(game: Knights, seat: str, who: Character) -> None:
    if game.part(who) and game.fight.clash:
        raise Refusal("The blow must land first.", "K.combat.5")
    who.rides = ""
    saddled(game, who=who, does="dismounts")
