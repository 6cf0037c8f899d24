"""The standard bot: it expands, musters and attacks when it is stronger, from its seat's view alone."""

from typing import Any

from moothall.bots.foresight import Foresight, shortlist
from moothall.bots.players import Bot, Lookout
from moothall.engine import Question, Refusal
from moothall.engine.asides import Aside
from moothall.engine.forms import Json
from moothall.engine.owners import OnBehalf

# Imported for the advisers that they declare.
from moothall.games.thrones.bot import battles, court, losses, marches, mustering, orders  # noqa: F401
from moothall.games.thrones.bot.advisers import ADVISERS, advice
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.bot.fortune import fortune
from moothall.games.thrones.play import Thrones


class StandardBot(Bot):
    def answer(self, question: Question[Any], lookout: Lookout) -> Json:
        view = lookout.view()
        assert isinstance(view.game, Thrones)
        seen = view.own_copy(question)
        council = Council(view.game, seen.actor, self.random, self.faithful)
        try:
            answer = advice(council, seen, Foresight(seen, lookout, fortune, self.random))
            seen.form.check(answer)
        except Refusal:
            # A module may forbid what an adviser takes for granted.
            return seen.form.default()
        if self.faithful and seen.warnings(view.game, answer):
            # Whatever a person would be warned of is not for their stand-in to do.
            harmless = (
                each for each in shortlist(seen.form, self.random) if not seen.warnings(view.game, each)
            )
            return next(harmless, seen.form.default())
        return answer

    def aside(self, aside: Aside, lookout: Lookout) -> Json:
        """An act's adviser is given the council, the form and the aside's subject."""
        view = lookout.view()
        assert isinstance(view.game, Thrones)
        adviser, form = view.rules[ADVISERS].get(aside.act), view.form_of(aside.act)
        house = aside.actor or aside.seat
        own = form.forms.get(house) if isinstance(form, OnBehalf) else form
        if adviser is None or own is None:
            return aside.default
        answer = adviser(Council(view.game, house, self.random, self.faithful), own, aside.subject)
        return answer if own is form or answer is None else OnBehalf.answer(house, answer)


__all__ = ["ADVISERS", "Council", "StandardBot"]
