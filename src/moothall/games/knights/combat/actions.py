"""What a fighter can do with a turn, other than attack or manoeuvre."""

from moothall.games.knights.acts import Fields, Writing, act, one
from moothall.games.knights.characters import Character
from moothall.games.knights.combat.turns import lull, ready, slow_due, spend_action
from moothall.games.knights.company.gear import take_up
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE

tended = Saying("Tended", "{who} tends {target}, who will live.", "K.harm.5")
acted = Saying("Acted", "{who} takes an action: {what}.", "K.combat.1")
thwarted = Saying("Thwarted", "The Slow action of {who} is impossible, and the turn is lost.", "K.combat.14")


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
