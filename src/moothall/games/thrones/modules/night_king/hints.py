"""What a newcomer to the campaign is playing for."""

from typing import Any

from moothall.engine import Question
from moothall.engine.questions import HINTS
from moothall.games.thrones.modules.night_king.cards import veiled_rounds
from moothall.games.thrones.modules.night_king.module import LAST_ROUND, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.planning import orders


@module.changes(HINTS)
def the_long_view(game: Thrones, hints: dict[str, str], question: Question[Any]) -> dict[str, str] | None:
    if question.kind is not orders:
        return None
    text = "Fight for the realm as usual, and read the card that opens each round."
    if LAST_ROUND not in veiled_rounds(game, (question.seat,)):
        text += " But the dead are coming: if they reach Harrenhal or King's Landing, every house loses."
    return {"The campaign": text} | hints
