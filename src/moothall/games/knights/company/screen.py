"""Behind the Referee's screen: foes from the list, in hiding, or of the Referee's own design."""

from typing import Any

from moothall.engine import Secret
from moothall.games.knights import acts, stock
from moothall.games.knights.acts import Fields, Pick, Several, Writing, act, flag, number, room_for, word
from moothall.games.knights.characters import HIGHEST_VIRTUE, VIRTUES, Arm, Profile, Size
from moothall.games.knights.combat.turns import join
from moothall.games.knights.company.cast import enter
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

entered = Saying("Entered", "Enter {who}.", "K.basics.2")
hidden = Saying("Hidden", "{what}: {done} behind the screen.", "K.basics.2", "minor")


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
