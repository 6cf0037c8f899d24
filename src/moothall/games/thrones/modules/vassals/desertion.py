"""A house whose player has gone becomes a vassal."""

from moothall.engine import ABSENT, Event
from moothall.engine.farewells import FAREWELLS, Farewell
from moothall.engine.forms import Form, OneOf, yes_or_no
from moothall.games.thrones.influence import TokenTaken
from moothall.games.thrones.modules.vassals.module import MAY_BE_VASSALS, module
from moothall.games.thrones.pieces import DOMINANCE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power

FEWEST_PLAYERS = 2


@module.event(
    "{house} says that {deserted} is deserted. It takes all the other players to agree.", "vassals.5"
)
class DesertionCalled(Event, frozen=True):
    house: str
    deserted: str


@module.event("{house} answers that it is still here.", rule="vassals.5")
class DesertionDenied(Event, frozen=True):
    house: str


@module.event("{house} is deserted, and becomes a vassal once this step is over.", "vassals.6", "major")
class Deserted(Event, frozen=True):
    house: str


@module.event("{house} is now a vassal, commanded by {commander}.", "vassals.7", "major")
class BecameVassal(Event, frozen=True):
    house: str
    commander: str


def staying(game: Thrones) -> list[str]:
    return [house for house in game.players if house not in module.state(game).leaving]


def may_go(game: Thrones) -> list[str]:
    players = staying(game)
    return MAY_BE_VASSALS.apply(game, players) if len(players) > FEWEST_PLAYERS else []


def desert(game: Thrones, house: str) -> None:
    state = module.state(game)
    state.leaving.append(house)
    state.calls.pop(house, None)
    game.announce(Deserted(house))
    game.next(become_vassal(house))
    # This may have been the only player yet to call some other house deserted.
    heed_calls(game)


def heed_calls(game: Thrones) -> None:
    calls, players = module.state(game).calls, staying(game)
    for house in may_go(game):
        if all(other in calls.get(house, ()) for other in players if other != house):
            desert(game, house)
            return


def leave_form(game: Thrones, house: str) -> Form[bool] | None:
    return yes_or_no(label="Leave the game for good?") if house in may_go(game) else None


@module.act("Leave your house as a vassal", leave_form, "vassals.4", rare=True)
def leave(game: Thrones, house: str, sure: bool) -> None:
    if sure:
        desert(game, house)


module.register(FAREWELLS, {leave.name: Farewell(True, "make {seat} a vassal")})


def call_form(game: Thrones, house: str) -> Form[str | None] | None:
    calls = module.state(game).calls
    others = [other for other in may_go(game) if other != house and house not in calls.get(other, ())]
    return OneOf([None, *others], "house", "Deserted house") if others and house in staying(game) else None


@module.act("Call a house deserted", call_form, "vassals.5", rare=True)
def call_deserted(game: Thrones, house: str, deserted: str | None) -> None:
    if deserted:
        module.state(game).calls.setdefault(deserted, []).append(house)
        game.announce(DesertionCalled(house, deserted))
        heed_calls(game)


def deny_form(game: Thrones, house: str) -> Form[bool] | None:
    return OneOf([True], label="Still playing") if house in module.state(game).calls else None


@module.act("Say that you are still here", deny_form, "vassals.5")
def deny_desertion(game: Thrones, house: str, _: bool) -> None:
    del module.state(game).calls[house]
    game.announce(DesertionDenied(house))


@module.changes(ABSENT)
def nobody_waits_for_a_deserter(game: Thrones, absent: bool, seat: str) -> bool:
    return absent or seat in module.state(game).leaving


@module.step("Desertion")
def become_vassal(game: Thrones, house: str) -> None:
    state, own, heir = module.state(game), game.state.houses[house], staying(game)[0]
    tokens = [token for token in game.rules[DOMINANCE] if game.holder(token) == house]
    state.leaving.remove(house)
    lose_power(game, house, own.power, None)
    game.state.removed_cards += own.hand + own.discards
    own.hand, own.discards = [], []
    for vassal, master in state.commanders.items():
        state.commanders[vassal] = heir if master == house else master
    state.commanders[house] = heir
    game.announce(BecameVassal(house, heir))
    for token in tokens:
        if holder := game.holder(token):
            game.announce(TokenTaken(holder, token))
