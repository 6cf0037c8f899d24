"""The joint victory, and why an ally cannot win alone."""

from moothall.engine import SCENE, Event
from moothall.engine.scene import Row, Scene, Standings
from moothall.games.thrones.control import SETTLED
from moothall.games.thrones.modules.alliances.module import Options, ally_of, in_force, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.round import advance_round
from moothall.games.thrones.victory import (
    MAY_WIN,
    at_target,
    counts_for,
    end_game,
    proclaim,
    ranked,
    scores,
    suspended,
)


@module.event("The alliance of {houses} ends without a victory.", "alliances.14")
class AllianceEnded(Event, frozen=True):
    houses: tuple[str, str]


def at_home(game: Thrones, house: str) -> bool:
    return any(counts_for(game, house, area) for area in game.homes_of(house))


def total(game: Thrones, pair: tuple[str, str]) -> int:
    points = scores(game)
    return sum(points[house] for house in pair)


def qualifies(game: Thrones, pair: tuple[str, str]) -> bool:
    points, marks = scores(game), module.state(game).marks
    both = all(points[house] >= marks[house] and at_home(game, house) for house in pair)
    return both and total(game, pair) >= game.options(Options).joint_score


@module.changes(MAY_WIN)
def not_alone(game: Thrones, houses: list[str]) -> list[str]:
    held_back = module.state(game).held_back
    return [h for h in houses if not ally_of(game, h) and scores(game)[h] > held_back.get(h, -1)]


@module.on(SETTLED, priority=10)
def a_fall_lowers_the_bar(game: Thrones) -> None:
    held_back = module.state(game).held_back
    for house, bar in held_back.items():
        held_back[house] = min(bar, scores(game).get(house, 0))


@module.step("Alliances", before=advance_round, priority=10, gist="Allies who qualify win together.")
def end_alliances(game: Thrones) -> None:
    state, pairs, order = module.state(game), in_force(game), game.turn_order
    if able := [pair for pair in pairs if qualifies(game, pair) and not suspended(game)]:
        best = max(able, key=lambda pair: (total(game, pair), -min(map(order.index, pair))))
        details = {"allies": best, "total": total(game, best)}
        reason = game.rules.words.say("{allies} win together, with {total} points between them.", details)
        proclaim(game, best, ranked(game, best), reason)
    points = scores(game)
    state.held_back = {house: points[house] for pair in pairs for house in pair}
    state.pairs, state.marks = [], {}
    for pair in pairs:
        game.announce(AllianceEnded(pair))
    # After the last round everyone is ranked singly, former allies included.
    if game.state.round < game.state.last_round and (houses := at_target(game)):
        end_game(game, "{winners} wins by keeping a score of {score} through a round with no ally", houses)


@module.on(SCENE)
def marks(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, points, name = module.state(game), scores(game), game.rules.words.name
    rows = [
        Row(
            house,
            [
                name(ally_of(game, house)),
                f"{points[house]} of {state.marks[house]}",
                f"{total(game, pair)} of {game.options(Options).joint_score}",
                "Held" if at_home(game, house) else "Lost",
            ],
        )
        for pair in in_force(game)
        for house in pair
    ]
    if rows:
        columns = ["Ally", "Mark", "Together", "Home"]
        scene.panels.append(Standings(columns, rows, id="alliances", title="Alliances"))
