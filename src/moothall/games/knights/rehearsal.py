"""A year of random acts, which is how Knights is simulated."""

from random import Random
from typing import Any

from moothall.engine import Input
from moothall.engine.forms import Depends, Group, Json, random_answer
from moothall.engine.play import RANDOM_ACT
from moothall.games.knights.acts import Several, Writing
from moothall.games.knights.base import base
from moothall.games.knights.clock import YEAR
from moothall.games.knights.play import Knights
from moothall.games.knights.state import REFEREE

# Every other act has a weight of 1. These keep the story moving, and the cast small.
WEIGHTS = {
    "make-knight": 3, "swear": 30, "advance": 7, "judge": 30, "winter": 30, "start-combat": 3, "attack": 40,
    "roll-attack": 30, "end-turn": 14, "end-combat": 3, "endure": 30, "let-land": 30, "onslaught": 30,
    "accept-duel": 30, "refuse-duel": 5, "lead": 8, "give-up": 20, "levy": 10, "appoint": 3, "muster": 4,
    "tax": 4, "bring": 3, "form-wall": 3, "pass-age": 0.03, "raze": 0.2, "end-campaign": 0, "restore": 0,
}  # fmt: skip
CROWD = 16


def _answer(form: Group, random: Random) -> Json:
    """Most boxes are left unticked and most lists short, as they are at a table."""
    answer: dict[str, Json] = {}
    for name, declared in form.fields.items():
        field: Any = declared.case(answer) if isinstance(declared, Depends) else declared
        if field is None:
            continue
        answer[name] = random_answer(field, random.random)
        if isinstance(field, Writing) and not field.usual:
            answer[name] = random.choice(("", "Ash", "[b]{Elm}*"))
        elif (
            isinstance(field, Several) or answer[name] is True or name == "count"
        ) and random.random() < 0.7:
            answer[name] = field.default()
    return answer


@base.changes(RANDOM_ACT)
def random_act(game: Knights, _: Input | None, random: Random) -> Input | None:
    if game.state.now >= YEAR and not game.state.turning:
        return Input("act", REFEREE, "knights.end-campaign", {"agreed": True})
    acts = list(game.rules.acts.values())
    weights = WEIGHTS | ({"bring": 0, "make-knight": 0.2, "dismiss": 5} if len(game.cast) > CROWD else {})
    while True:
        act = random.choices(acts, [weights.get(act.name.partition(".")[2], 1) for act in acts])[0]
        seat = random.choice((REFEREE, random.choice(game.rules.seat_ids)))
        if isinstance(form := act.offer(game, seat), Group):
            return Input("act", seat, act.name, _answer(form, random))
