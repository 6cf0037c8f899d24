"""Wars, pacts and offers on the chart, and the roll of betrayals."""

from moothall.engine import SCENE
from moothall.engine.scene import Note, Relations, Scene, Tie
from moothall.games.thrones.common.treaties.relations import RELATIONS
from moothall.games.thrones.modules.pacts.module import Pact, module
from moothall.games.thrones.modules.pacts.talks import COMMITTED, OFFERS, neutrals_of
from moothall.games.thrones.play import Thrones


def _tie(pact: Pact) -> Tie:
    if not pact.committed:
        return Tie(*pact.partners, "Pact", "tie-ring")
    kind, art = ("Forced pact", "tie-wedding") if pact.forced else ("Committed pact", "tie-rings")
    return Tie(*pact.partners, f"{kind}, to round {pact.round + 1}", art)


def _offer(house: str, other: str, stance: str) -> Tie:
    if stance == COMMITTED:
        return Tie(house, other, "Row offers column a committed pact", "tie-rings-offered", mutual=False)
    return Tie(house, other, "Row offers column a pact", "tie-ring-offered", mutual=False)


@module.changes(RELATIONS)
def wars_and_pacts(game: Thrones, chart: Relations) -> None:
    state = module.state(game)
    chart.otherwise = "neutral"
    chart.ties += [*map(_tie, state.pacts), *(Tie(*war, "War", "tie-war") for war in state.wars)]
    for house, own in state.stances.items():
        chart.ties += [_offer(house, o, own[o]) for o in neutrals_of(game, house) if own.get(o) in OFFERS]


@module.on(SCENE)
def betrayals(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if roll := module.state(game).betrayals:
        name = game.rules.words.name
        text = " ".join(f"{name(b.breaker)} betrayed {name(b.victim)} in round {b.round}." for b in roll)
        scene.panels.append(Note(text, id="betrayals", title=f"Betrayals: {len(roll)}", place="reference"))
