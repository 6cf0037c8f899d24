"""The Feat of Endure, for which a blow waits before it lands."""

from moothall.games.knights.acts import Fields, Pick, act, for_each, one
from moothall.games.knights.characters import Character
from moothall.games.knights.combat import clash
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import shown
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.state import Blow, Rolled

endured = Saying("Endured", "{who} Endures, and discards {die} from the roll against {target}.", "K.feat.4")
hurried = Saying("Hurried", "The Referee waits no longer for {who} to Endure.", "K.feat.4", "minor")
yielded = Saying("Yielded", "{who} does not Endure.", "K.feat.4", "minor")
habit = Saying("Habit", "{who} will {asked}be asked whether to Endure{why}.", "K.feat.4", "minor")


def open_blows(game: Knights) -> dict[str, list[Blow]]:
    """The blows that each Knight may yet Endure."""
    found: dict[str, list[Blow]] = {}
    for blow in clash.current(game).blows:
        for who in clash.endurers(game, blow):
            found.setdefault(who.id, []).append(blow)
    return found


def die_id(game: Knights, blow: Blow, place: int) -> str:
    number = next(number for number, each in enumerate(clash.current(game).blows, 1) if each is blow)
    return f"{number}.{place + 1}"


def _enduring(game: Knights, seat: str) -> Fields:
    blows = open_blows(game)
    among = game.run_by(seat, game.named(blows))

    def dice(who: Character) -> Pick:
        found = [
            (blow, n, die) for blow in blows[who.id] for n, die in enumerate(blow.dice) if not die.endured
        ]
        entries = {
            die_id(game, blow, place): (f"{shown([die])} on {game.cast[blow.target].name}", (blow, die))
            for blow, place, die in sorted(found, key=lambda each: -each[2].face)
        }
        return Pick("Discard", entries)

    return {"who": one(among), "die": for_each(among, dice)}


@act("Endure", "K.feat.4", _enduring)
def endure(game: Knights, seat: str, who: Character, die: tuple[Blow, Rolled]) -> None:
    blow, rolled = die
    rolled.endured = True
    blow.answered.append(who.id)
    clash.current(game).owed.append((who.id, "Ache"))
    endured(game, who=who, die=shown([rolled]), target=game.cast[blow.target])


@act(
    "Let it land",
    "K.feat.4",
    lambda game, seat: {"who": one(game.run_by(seat, game.named(open_blows(game))))},
)
def let_land(game: Knights, seat: str, who: Character) -> None:
    for blow in open_blows(game)[who.id]:
        blow.answered.append(who.id)
    yielded(game, who=who)


@act("Wait no longer", "K.feat.4", lambda game, seat: {} if open_blows(game) else None, referee=True)
def wait_no_longer(game: Knights, seat: str) -> None:
    hurried(game, who=game.named(open_blows(game)))
    clash.land(game, clash.current(game))


@act(
    "Be asked to Endure, or not",
    "K.feat.4",
    lambda game, seat: {"who": one(who for who in game.run_by(seat) if who.kind == "knight")},
)
def stoic(game: Knights, seat: str, who: Character) -> None:
    who.stoic = not who.stoic
    habit(game, who=who, asked="not " * who.stoic, why=aside(who.stoic and "unless a blow would fell them"))
