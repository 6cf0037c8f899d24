"""What a newcomer is told on first meeting each question."""

from typing import Any

from moothall.engine import Question
from moothall.engine.questions import HINTS, QuestionKind
from moothall.games.nations.base import base
from moothall.games.nations.founding.deployment import deployment
from moothall.games.nations.founding.steps import nation_sheet
from moothall.games.nations.play import Nations
from moothall.games.nations.steps.turn import orders

_WITH: dict[QuestionKind[Any, Any, Any], dict[str, str]] = {
    nation_sheet: {
        "Founding": "Limit is how many Armies you can keep, and RP pay for technologies. Choose your "
        "people first, and then your land on the map.",
    },
    deployment: {
        "Deploying": "Tap one of your Provinces once for each Army. Later Armies appear at your Capital "
        "and your Rally Camp, so pitch it near the frontier.",
    },
    orders: {
        "A Turn": "Pick something to research and something to build. To move or attack, tap a lit "
        "Province, then its neighbour. Everyone does this in secret.",
        "Battles": "Armies fight one against one with a die each, and each attack shows its chance before "
        "you confirm. Unclaimed land is the easiest place to grow.",
    },
}


@base.changes(HINTS, "base")
def hints(game: Nations, _: dict[str, str], question: Question[Any]) -> dict[str, str]:
    if question.kind is nation_sheet:
        aim = (
            f"Win by owning {game.land.two_thirds} Provinces, or the most after Turn {game.table.turn_limit}."
        )
        return {"Your aim": f"You lead a Nation. {aim}"} | _WITH[nation_sheet]
    return dict(_WITH.get(question.kind, {}))
