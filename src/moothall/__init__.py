"""A game master in software for games of feudal intrigue.

Whatever is in `__all__` must keep working for ever: see docs/public-names.md.
"""

from typing import TYPE_CHECKING

from moothall.engine import (
    CANCEL,
    NAMES,
    SCENE,
    BadSetup,
    Closed,
    Data,
    Dealt,
    Event,
    Luck,
    Match,
    Module,
    MoothallError,
    Public,
    Refusal,
    RuleSet,
    Secret,
    Term,
    Unreadable,
    View,
    face_down,
    sealed,
    set_up,
)
from moothall.engine.forms import Amount, Form, Group, OneOf, SomeOf, random_answer, yes_or_no
from moothall.engine.scene import Note

if TYPE_CHECKING:
    from moothall.lab.environment import Environment

__all__ = [  # noqa: RUF022
    # Playing
    "set_up", "Luck", "Match", "View", "Form", "random_answer", "pettingzoo_env",
    "MoothallError", "BadSetup", "Closed", "Refusal", "Unreadable",
    # Writing a module
    "Module", "Data", "Public", "Dealt", "Secret", "face_down", "Event", "Term", "Note",
    "OneOf", "SomeOf", "Amount", "Group", "yes_or_no", "sealed", "CANCEL", "NAMES", "SCENE",
]  # fmt: skip


def pettingzoo_env(rules: RuleSet, render_mode: str | None = None) -> "Environment":
    """A board game as a PettingZoo AEC environment with action masks. It needs the `pettingzoo` extra."""
    from moothall.lab.environment import Environment

    return Environment(rules, render_mode)
