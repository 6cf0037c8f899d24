"""The abilities of the Martell house cards."""

from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.cards.ability import Ability
from moothall.games.thrones.combat.fight import KEEPS_OUT
from moothall.games.thrones.combat.playing import IMMEDIATE
from moothall.games.thrones.combat.strength import FORTIFICATIONS, SWORDS
from moothall.games.thrones.influence import move_to_last, tracks_of
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

arianne = Ability("arianne-martell")
nymeria = Ability("nymeria-sand")
doran = Ability("doran-martell")


@arianne.changes(KEEPS_OUT)
def attackers_go_back(game: Thrones, kept_out: bool, side: Side) -> bool:
    return True


@nymeria.adds_to(SWORDS)
def when_attacking(game: Thrones, side: Side) -> bool:
    return side.attacking


@nymeria.adds_to(FORTIFICATIONS)
def when_defending(game: Thrones, side: Side) -> bool:
    return not side.attacking


@base.question("Doran Martell: on which track does {victim} drop to last place?", "T.card.16")
def doran_track(game: Thrones, house: str, victim: str) -> Form[str]:
    return OneOf(tracks_of(game, victim), "track")


@doran.at(IMMEDIATE)
async def send_to_last_place(game: Thrones, side: Side) -> None:
    victim = game.opponent(side).house
    if tracks_of(game, victim):
        move_to_last(game, victim, await doran_track(game, side.house, victim))
