"""The table's own weapons and Burdens."""

from moothall.engine import Refusal
from moothall.games.knights import acts, stock
from moothall.games.knights.acts import Fields, Several, Writing, act, room_for, word
from moothall.games.knights.characters import Arm, Size
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying

devised = Saying("Devised", "The Referee adds a {what} to the table’s list: {name}. {text}", "K.basics.2")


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
