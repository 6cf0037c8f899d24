"""What the server refuses, beyond what the rules do. Each message can be shown as it is."""

from moothall.engine import Closed, MoothallError

# One message for both, so that a stranger cannot tell which.
HIDDEN = "There is no such table, or it is private."


class NotAllowed(MoothallError):
    """The caller can see the table, but this is not theirs to do."""


class Conflict(MoothallError):
    """It might have been done earlier or later, but not as the table stands."""


class NotAsked(Closed):
    """The question is not one of the caller's. Whether it is someone else's is not said."""


class RuleFault(MoothallError):
    """A rule raised an error. Nothing was stored, and the operator's log has the traceback."""

    def __init__(self, blame: str = "") -> None:
        super().__init__(
            "Sorry, the game hit a fault in its rules. Nothing was changed, "
            f"and the details are in the server's log. {blame}".strip()
        )
