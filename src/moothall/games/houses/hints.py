"""What a newcomer is told on first meeting each question."""

from typing import Any

from moothall.engine import Question
from moothall.engine.questions import HINTS, QuestionKind
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.steps.ballot import ballot
from moothall.games.houses.steps.founding import house_sheet
from moothall.games.houses.steps.turn import orders
from moothall.games.houses.steps.victory import WINNING_PRESTIGE

_WITH: dict[QuestionKind[Any, Any, Any], dict[str, str]] = {
    house_sheet: {
        "Founding": "Tap a Territory to start in, best away from rivals. Its badge is a bonus in one of "
        "four Aspects, and the Trait that matches it adds a die.",
    },
    orders: {
        "Attacking": "Tap a lit Territory, then the Aspect with the best chance. Everyone does this in "
        "secret. Defence is rolled for you, but a House that loses its last Territory is out.",
        "Prestige": "Conquests and pacts earn it. Spend it on a roll, or on rank: a Count attacks twice a "
        "Turn. A Peace or a Marriage is made only if both Houses offer it.",
    },
    ballot: {
        "The Court": "Every House votes in secret on each motion. Rank brings votes, and Prestige buys more.",
    },
}


@base.changes(HINTS, "base")
def hints(game: Houses, _: dict[str, str], question: Question[Any]) -> dict[str, str]:
    if question.kind is house_sheet:
        aim = f"Win as a Duke with {game.realm.majority} Territories and {WINNING_PRESTIGE} Prestige."
        return {"Your aim": f"You lead a noble House. {aim}"} | _WITH[house_sheet]
    return dict(_WITH.get(question.kind, {}))
