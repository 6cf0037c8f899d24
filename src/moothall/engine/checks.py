"""What must hold at every decision of any game. `simulate --check` runs these."""

from typing import Any

from msgspec import Struct, structs

from moothall.engine.driver import encode
from moothall.engine.errors import Broken, Refusal
from moothall.engine.forms import Form
from moothall.engine.leaks import check_secrecy, portrait
from moothall.engine.match import Match
from moothall.engine.play import INVARIANTS
from moothall.engine.words import Words

__all__ = ["Broken", "check_match", "check_saving", "check_secrecy"]


def check_match(match: Match, seat: str, seed: int = 0, deep: bool = True) -> None:
    """Raises Broken, Leak or a rule's own error. Secrecy and what is offered are checked for one seat.

    The `deep` checks cost as much again as all the others.
    """
    faults: list[str] = []
    INVARIANTS.send(match.driver.game, faults)
    if faults:
        raise Broken(" ".join(faults))
    words = match.rules.words
    for question in match.questions:
        _check_form(question.kind.name, question.form, words)
    if deep:
        _check_unshared(match.driver.game.root, "state", {})
        view = match.view(seat)
        for offered in view.acts():
            encode(offered.form.describe(words))
            _check_form(offered.act.name, offered.form, words)
        for standing in view.instructions():
            encode(standing.form and standing.form.describe(words))
        encode(view.scene())
    loaded = check_saving(match)
    # A loaded match forgets where a test has told it to pause.
    check_secrecy(match, seat, seed, deep, None if match.driver.pause else loaded)


def _check_form(name: str, form: Form[Any], words: Words) -> None:
    default = form.default()
    try:
        form.check(default)
    except Refusal as refusal:
        raise Broken(f"The default of {name} is refused: {words.reason(refusal)}") from refusal
    encode((form.say(default, words), form.filled(default, words)))


def _check_unshared(value: Any, path: str, places: dict[int, str]) -> None:
    """Loading would part what is held in two places, and the game would go on differently."""
    parts: dict[Any, Any]
    if isinstance(value, Struct):
        parts, mutable = structs.asdict(value), not value.__struct_config__.frozen
    elif isinstance(value, dict | list | tuple):
        parts = value if isinstance(value, dict) else dict(enumerate(value))
        mutable = not isinstance(value, tuple)
    else:
        return
    if mutable and (other := places.setdefault(id(value), path)) != path:
        raise Broken(f"{other} and {path} are the same object.")
    for key, part in parts.items():
        if not isinstance(part, str | int):
            _check_unshared(part, f"{path}.{key}", places)


def check_saving(match: Match) -> Match:
    """Gives the match as it was loaded."""
    loaded = Match.load(match.save(), match.rules)
    if loaded.opening or loaded.digest() != match.digest():
        raise Broken("Saving and loading changed the position.")
    before, after = (encode([(q.id, portrait(q)) for q in each.driver.asked]) for each in (match, loaded))
    if before != after:
        raise Broken("Saving and loading changed the questions.")
    return loaded
