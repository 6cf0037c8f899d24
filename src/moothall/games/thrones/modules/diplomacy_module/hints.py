"""What is at stake in the questions whose prompts have no room to say."""

from typing import Any

from moothall.engine import Question
from moothall.engine.questions import HINTS, QuestionKind
from moothall.games.thrones.modules.diplomacy_module.executions import bid_on_life
from moothall.games.thrones.modules.diplomacy_module.meetings import call_meeting
from moothall.games.thrones.modules.diplomacy_module.module import module
from moothall.games.thrones.modules.diplomacy_module.ransoms import offer_ransoms
from moothall.games.thrones.play import Thrones

_WITH: dict[QuestionKind[Any, Any, Any], dict[str, str]] = {
    offer_ransoms: {
        "Ransom": "Offer hostages that you hold, then gold, together worth at least the card's strength. "
        "You pay only if its keeper accepts.",
    },
    bid_on_life: {
        "A life at stake": "Every house secretly picks a side and bids. The larger total has its way.",
    },
    call_meeting: {
        "Meetings": "A meeting opens a private thread under Talk. Everyone sees who meets, and inviting "
        "a house a second time costs power.",
    },
}


@module.changes(HINTS)
def more_hints(game: Thrones, hints: dict[str, str], question: Question[Any]) -> dict[str, str]:
    return hints | _WITH.get(question.kind, {})
