"""What can go wrong, sorted by whose fault it is."""

from typing import Any


class MoothallError(Exception):
    """Anything whose message can be shown to a user as it is."""


class Refusal(MoothallError):
    """An illegal move. The reason is a template whose details are put into words before it is shown."""

    def __init__(self, reason: str, /, rule: str = "", **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.rule = rule
        self.details = details

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Closed(MoothallError):
    """The question is not open: it was settled earlier, or never asked."""


class BadSetup(MoothallError):
    """The game, scenario, modules and options asked for do not make a table."""


class Unreadable(MoothallError):
    """Stored data that this installation cannot open."""


class FaultyModule(MoothallError):
    """A module whose declarations do not hold together."""


class Broken(Exception):
    """A match is in a position that its own rules should have made impossible."""


class Leak(Exception):
    """A rule let a secret decide something that a seat can see."""
