"""Each round an omen is turned up, and the players bid for its boon in secret. A tie gives it to nobody."""

from moothall import (
    NAMES,
    SCENE,
    Amount,
    Data,
    Dealt,
    Event,
    Module,
    Note,
    Public,
    Secret,
    Term,
    face_down,
    sealed,
)
from moothall.games.thrones import FORTIFICATIONS, FORTUNES, SWORDS, assign_orders, lose_power


class Omens(Data):
    deck: Dealt[list[Secret[str]]] = []
    omen: Public[str | None] = None
    favoured: Public[str | None] = None


module = Module("omens", "Omens", "Bid each round for a sword or a fortification.", state=Omens)
module.register(NAMES, {"omens": "Omens", "red-comet": "Red Comet", "white-stag": "White Stag"})


@module.event("The {omen} favours {house} this round.", "omens.2")
class Favoured(Event, frozen=True):
    omen: str
    house: str


@module.question("How much power does {house} offer the {omen}?", "omens.1", "making an offering")
def offering(game, house, omen):
    return Amount(0, game.state.houses[house].power, "Power")


@module.step("Omens", before=assign_orders)
async def read_the_omens(game):
    state = module.state(game)
    if not state.deck:
        state.deck = face_down(game.dice.shuffled(["red-comet", "white-stag"] * 2, "omens"))
    state.omen, state.favoured = game.reveal(state.deck.pop(0)), None
    offers = await sealed(game, (offering(game, house, state.omen) for house in game.players))
    best, *tied = (house for house in offers if offers[house] == max(offers.values()))
    if not tied:
        state.favoured = best
        lose_power(game, best, offers[best], "omens")
        game.announce(Favoured(state.omen, best))


def boon(omen):
    def icon(game, side):
        state = module.state(game)
        return Term(1, omen) if (state.omen, state.favoured) == (omen, side.house) else None

    return icon


module.adds_to(SWORDS)(boon("red-comet"))
module.adds_to(FORTIFICATIONS)(boon("white-stag"))


@module.changes(FORTUNES)
def worth_of_favour(game, worths):
    if favoured := module.state(game).favoured:
        worths[favoured] += 1.5
    return worths


@module.on(SCENE)
def show_the_omen(game, scene, seats):
    state = module.state(game)
    omen = game.rules.words.name(state.omen)
    scene.panels.append(Note(f"Turned up: {omen}. Left: {len(state.deck)}.", id="omens", title="Omens"))
