"""Who a character is, who runs it, and its leaving the story."""

from moothall.engine import Refusal
from moothall.games.knights.acts import Fields, Writing, act, one, word
from moothall.games.knights.characters import Character, Side
from moothall.games.knights.combat.turns import SIDE_NAMES
from moothall.games.knights.company.cast import forget, free_name
from moothall.games.knights.company.making import seat_names
from moothall.games.knights.company.screen import SIDES
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE

dismissed = Saying("Dismissed", "{who} leaves the story.", "K.basics.2")
handed = Saying("Handed", "{who} is now with {side}, and run by {player}.", "K.basics.2")
described = Saying("Described", "{writer} rewrites the particulars of {who}{renamed}.", "K.basics.2", "minor")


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
    handed(game, who=who, side=SIDE_NAMES[who.side], player=runner)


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
