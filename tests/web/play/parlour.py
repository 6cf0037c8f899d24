"""A game that the page has never heard of: no map, no art, and every shape of form."""

from moothall.engine import NAMES, SCENE, SEATS, Data, Event, Game, Module, Play, Public, Scenario, sealed
from moothall.engine.forms import Amount, Assignment, Depends, Group, ListOf, OneOf, Ranking, SomeOf, Text
from moothall.engine.scene import Faction, Note

GUESTS = ("ash", "elm")


class Evening(Data):
    heard: Public[list[str]] = []


base = Module("parlour", "Parlour", state=Evening)
base.register(NAMES, {"ash": "Ash", "elm": "Elm", "red-wine": "red wine"})


@base.changes(SEATS)
def seats(game, _):
    return [Faction(guest, guest.title(), "#336699", "#ffffff") for guest in GUESTS]


@base.on(SCENE)
def scene(game, scene, seats):
    scene.heading = "The evening"
    scene.panels.append(Note(id="toasts", title="Toasts", text=f"{len(base.state(game).heard)} so far"))


@base.event("{guest} says: {text:raw}", "P.toast.1")
class Toasted(Event, frozen=True):
    guest: str
    text: str


@base.act("Make a toast", lambda game, seat: Text(20, "Words"), "P.toast.1")
def toast(game, seat, text):
    base.state(game).heard.append(text)
    game.announce(Toasted(seat, text))


@base.question("Choose your supper.", "P.supper.1", "choosing supper")
def supper(game, guest):
    drinks = {"yes": OneOf(["red-wine", "ale"], label="Drink")}
    return Group(
        {
            "thirsty": OneOf(["no", "yes"], label="Thirsty"),
            "drink": Depends("thirsty", drinks),
            "sides": SomeOf(["peas", "peas", "bread"], 0, 2, label="Sides"),
            "tip": Amount(1, 3, "Tip"),
        }
    )


@base.question("Rank the songs.", "P.songs.1", "ranking songs")
def songs(game, guest):
    return Ranking([["anthem"], ["jig", "reel", "waltz"]])


@base.question("Lay the table.", "P.table.1", "laying the table")
def laying(game, guest):
    places = Assignment({side: OneOf(["cup", "bowl"]) for side in ("north", "south")}, "side")
    lamp = Group({"oil": OneOf(["olive"], label="Oil"), "wick": OneOf(["long", "short"], label="Wick")})
    return Group({"places": places, "lamps": ListOf(lamp, 2)})


@base.step("Supper")
async def evening(game):
    await sealed(game, [supper(game, guest) for guest in GUESTS])
    await songs(game, "ash")
    await laying(game, "ash")
    game.finish(["elm"], "Elm stayed awake the longest.")


PARLOUR = Game(
    "parlour", "Parlour", "", base, Play, base.schedule("opening", evening), (Scenario("eve", "Eve", (2,)),)
)
