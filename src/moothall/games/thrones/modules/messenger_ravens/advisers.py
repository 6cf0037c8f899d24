"""The standard bot sends one letter a round, answers what it receives, and watches its greatest rival."""

from typing import Any

from moothall.engine.forms import Form, Group, Json
from moothall.games.thrones.bot.advisers import ADVISERS
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.common.letters.advisers import compose
from moothall.games.thrones.modules.messenger_ravens.flight import PASS, actions, watch
from moothall.games.thrones.modules.messenger_ravens.module import Options, module, post
from moothall.games.thrones.modules.messenger_ravens.writing import reply, send

NON_COMMITTAL = "Your raven has reached me. I promise nothing."


def one_letter(council: Council, form: Group, _: str) -> Json:
    letter = compose(council, council.game.options(Options).length)
    return letter and {**letter, **({"seal": True} if "seal" in form.fields else {})}


def acknowledge(council: Council, form: Form[Any], letter: str) -> Json:
    fits = len(NON_COMMITTAL) <= council.game.options(Options).length
    return {"letter": letter, "text": NON_COMMITTAL} if fits else None


def stop_the_greatest_rival(council: Council, form: Form[Any], subject: str) -> Json:
    game, letter = council.game, post.find(council.game, subject)
    feared = max(game.players, key=council.rivalry)
    uses = actions(game, council.house, letter)[1:] if feared in (letter.sender, letter.to) else []
    return {"letter": subject, "action": next(iter(uses), PASS)}


module.register(
    ADVISERS, {send.name: one_letter, reply.name: acknowledge, watch.name: stop_the_greatest_rival}
)
