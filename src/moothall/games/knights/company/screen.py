"""Behind the Referee's screen: foes from a list or in hiding, and the table's own arms and Burdens."""

from typing import Any

from moothall.engine import Refusal, Secret
from moothall.games.knights import acts, stock
from moothall.games.knights.acts import Fields, Pick, Several, Writing, act, flag, number, one, word
from moothall.games.knights.characters import HIGHEST_VIRTUE, VIRTUES, Arm, Character, Profile, Side, Size
from moothall.games.knights.combat.turns import join
from moothall.games.knights.company.cast import enter, forget, free_name
from moothall.games.knights.company.making import seat_names
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE, Lurker

SIDES = {"foes": "Foes", "company": "The company"}
KINDS = {
    "person": "Person or beast",
    "knight": "Knight",
    "steed": "Steed",
    "warband": "Warband",
    "structure": "Ship or structure",
}
LONGEST_LIST = 200

entered = Saying("Entered", "Enter {who}.", "K.basics.2")
hidden = Saying("Hidden", "{what}: {done} behind the screen.", "K.basics.2", "minor")
dismissed = Saying("Dismissed", "{who} leaves the story.", "K.basics.2")
handed = Saying("Handed", "{who} is now with {side}, and run by {player}.", "K.basics.2")
described = Saying("Described", "{writer} rewrites the particulars of {who}{renamed}.", "K.basics.2", "minor")
devised = Saying("Devised", "The Referee adds a {what} to the table’s list: {name}. {text}", "K.basics.2")


def room_for(entries: Any) -> None:
    if len(entries) >= LONGEST_LIST:
        raise Refusal(f"That list already holds {LONGEST_LIST} entries.")


def profiles(game: Knights) -> dict[str, Profile]:
    return stock.PROFILES | {secret.face.name: secret.face for secret in game.state.profiles}


def _bringing(game: Knights, seat: str) -> Fields:
    return {
        "profile": Pick("What", {name: (name, profile) for name, profile in profiles(game).items()}),
        "count": number("How many", 1, 12),
        "side": word("Side", SIDES),
        "name": Writing("Name (optional)"),
        "band": Writing("Group, for morale (optional)"),
        "leader": flag("Leads the group"),
        "hide": flag("Keep hidden"),
    }


def _appear(game: Knights, lurker: Lurker) -> None:
    arrivals = [enter(game, lurker.profile, lurker.name, lurker.side) for _ in range(lurker.count)]
    entered(game, who=arrivals)
    for who in arrivals:
        who.band, who.leader = lurker.band, lurker.leader
        if game.state.fight and who.kind != "steed":
            join(game, who)


@act("Bring in", "K.basics.2", _bringing, referee=True)
def bring(game: Knights, seat: str, profile: Profile, name: str, hide: bool, **more: Any) -> None:
    lurker = Lurker(profile, name or profile.name, **more)
    if hide:
        room_for(game.state.lurkers)
        game.state.lurkers.append(Secret(lurker, (REFEREE,)))
        hidden(game, True, what=lurking(lurker), done="hidden")
    else:
        _appear(game, lurker)


def lurking(lurker: Lurker) -> str:
    return lurker.name + f" ×{lurker.count}" * (lurker.count > 1)


def _lurkers(game: Knights, seat: str) -> Fields:
    hiding = acts.numbered("Who", ((lurking(each.face), each) for each in game.state.lurkers))
    return {"lurker": hiding, "discard": flag("Discard them unseen")}


@act("Reveal", "K.basics.2", _lurkers, referee=True)
def reveal(game: Knights, seat: str, lurker: Secret[Lurker], discard: bool) -> None:
    game.state.lurkers.remove(lurker)
    if discard:
        hidden(game, True, what=lurking(lurker.face), done="discarded")
    else:
        game.revealed = True
        _appear(game, lurker.face)


def _designing(game: Knights, seat: str) -> Fields:
    arms = {name: (name, arm) for name, arm in (stock.ARMS | game.state.armoury).items()}
    natural = {None: ("None", None)} | {size: (f"d{size}", size) for size in (4, 6, 8, 10, 12)}
    return {
        "name": Writing("Name", usual="Stranger"),
        "kind": word("Kind", KINDS),
        **{virtue: number(virtue.upper(), int(virtue == "vig"), HIGHEST_VIRTUE, 10) for virtue in VIRTUES},
        "guard": number("Guard", 0, 99, 2),
        "armour": number("Natural Armour", 0, 9),
        "arms": Several("Weapons", arms, most=4),
        "natural": Pick("Natural weapons", natural),
        "wears": Several("Wears", acts.listed(stock.ARMOUR)),
        "trample": Pick("Trample", natural),
        "marks": Several("Is", acts.listed({"large": "Large", "horsed": "On horseback", "wooden": "Wooden"})),
    }


@act("Design a foe", "K.basics.2", _designing, referee=True)
def design(game: Knights, seat: str, name: str, natural: Size | None, marks: list[str], **more: Any) -> None:
    """One of the same name is replaced."""
    virtues = tuple(more.pop(virtue) for virtue in VIRTUES)
    if more["kind"] == "structure":
        virtues, more["guard"] = (0, 0, 0), max(1, more["guard"])
    claws = [Arm("Natural weapons", natural, natural=True)] if natural else []
    more.update(dict.fromkeys(marks, True))
    more |= {"arms": (*more["arms"], *claws), "wears": tuple(more["wears"]), "virtues": virtues}
    game.state.profiles = [secret for secret in game.state.profiles if secret.face.name != name]
    room_for(game.state.profiles)
    game.state.profiles.append(Secret(Profile(name, **more), (REFEREE,)))
    hidden(game, True, what=name, done="saved")


def _forging(game: Knights, seat: str) -> Fields:
    marks = {name: name.capitalize() for name in stock.QUALITIES[1:]} | {"large": "Harms Warbands"}
    return {
        "name": Writing("Name", usual="Strange weapon"),
        "size": acts.die_size("Die", 6),
        "reach": word("Reach", {"melee": "Melee", "ranged": "Ranged", "both": "Either"}),
        "marks": Several("Qualities", acts.listed(marks)),
    }


@act("Add a weapon", "K.basics.2", _forging, referee=True)
def forge(game: Knights, seat: str, name: str, size: Size, reach: str, marks: list[str]) -> None:
    if name in (*stock.ARMS, *stock.ARMOUR, *stock.LUXURIES):
        raise Refusal(f"{name} is already on the list. Choose another name.")
    room_for(game.state.armoury)
    arm = Arm(name, size, reach != "ranged", reach != "melee", **dict.fromkeys(marks, True))
    game.state.armoury[name] = arm
    devised(game, what="weapon", name=name, text=f"It is {stock.qualities(arm)}.")


@act(
    "Add a Burden",
    "K.burden.8",
    lambda game, seat: {
        "name": Writing("Name", usual="Grief"),
        "relief": Writing("Its Relief", 200, "The Referee will say."),
    },
    referee=True,
)
def name_burden(game: Knights, seat: str, name: str, relief: str) -> None:
    room_for(game.state.reliefs)
    game.state.reliefs[name] = relief
    devised(game, what="Burden", name=name, text=f"Its Relief: {relief}")


def _offstage(game: Knights) -> list[Character]:
    busy = game.fight.fighters if game.state.fight else {}
    return [who for who in game.cast.values() if who.id not in busy and who.master not in busy]


@act(
    "Dismiss",
    "K.basics.2",
    lambda game, seat: None if game.state.turning else {"who": one(_offstage(game))},
    referee=True,
)
def dismiss(game: Knights, seat: str, who: Character) -> None:
    forget(game, who)
    dismissed(game, who=who)


def _handing(game: Knights, seat: str) -> Fields:
    return {
        "who": one(game.cast.values()),
        "player": word("Run by", seat_names(game)),
        "master": one((who for who in game.living if who.human), "Or follows", "Nobody"),
        "side": word("Side", SIDES, "As now"),
    }


@act("Hand over", "K.basics.2", _handing, referee=True)
def hand_over(
    game: Knights, seat: str, who: Character, player: str, master: Character | None, side: Side
) -> None:
    if master and (who.kind == "knight" or master is who or (master.master and who.human)):
        raise Refusal(f"{who.name} cannot follow {master.name}.")
    if master and who.human and any(other.master == who.id and other.human for other in game.cast.values()):
        raise Refusal(f"{who.name} has followers, and so cannot follow another.")
    if game.state.fight and game.fight.clash and who.kind == "steed":
        raise Refusal("The blow must land first.", "K.combat.5")
    if rider := game.rider(who):
        rider.rides = ""
    who.master, who.side = master.id if master else "", side or (master or who).side
    if who.played or player != REFEREE:
        who.player = player
    for follower in game.cast.values():
        if follower.master == who.id:
            follower.side = who.side
    runner = game.rules.words.name(game.player_of(who))
    handed(game, who=who, side=SIDES[who.side].lower().replace("foes", "the foes"), player=runner)


def _describing(game: Knights, seat: str) -> Fields:
    fields: Fields = {
        "who": one(game.run_by(seat, game.cast.values())),
        "name": Writing("Name"),
        "about": Writing("Arms, looks and history", 600),
    }
    gifts: Fields = {key: Writing(f"{key.capitalize()}, with commas", 120) for key in ("traits", "skills")}
    return fields | gifts if seat == REFEREE else fields


@act("Describe", "K.basics.2", _describing)
def describe(game: Knights, seat: str, who: Character, name: str, about: str, **gifts: str) -> None:
    """A name, Traits or Skills left empty stay as they are."""
    before, who.about = who.name, about
    if name and name != who.name:
        who.name = (
            name if name.casefold() in (who.id.casefold(), before.casefold()) else free_name(game, name)
        )
    for key, text in gifts.items():
        if names := [each.strip() for each in text.split(",") if each.strip()]:
            setattr(who, key, list(dict.fromkeys(names)))
    renamed = f", now called {who.name}" * (who.name != before)
    described(game, writer=game.rules.words.name(seat), who=before, renamed=renamed)
