"""What the API takes and gives. These docstrings appear in its OpenAPI description."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from moothall.web.clocks.pace import Pace
from moothall.web.clocks.showing import Clocks, OpenVote
from moothall.web.tables.models import KEY_LENGTH
from moothall.web.tables.seating import Plan


class Given(Struct, forbid_unknown_fields=True):
    pass


class TablePath(Struct):
    table_id: str


class SeatPath(TablePath):
    seat: str


class NewTable(Pace, frozen=True, kw_only=True):
    """By default the host takes the first seat, and bots the rest. There are no deadlines unless given."""

    game: str
    scenario: str | None = None
    players: int | None = None
    modules: list[str] | None = None
    options: dict[str, Any] | None = None
    public: bool | None = None
    seats: list[Plan] | None = None
    adopt: Annotated[bool, Meta(description="Wait for the host to post the position to `corrections`.")] = (
        False
    )


class Sitting(Given):
    """The host, and anyone at a public table, may leave out `invite`. `phrase` is mixed into the dice."""

    invite: str | None = None
    phrase: str = ""


class Answer(Given):
    question: str
    answer: Any


class Act(Given):
    """A repeated `key` takes effect once. `seat` is needed by a caller who holds several.

    `dice` are the faces of real dice, in the order rolled, at a campaign that allows them.
    """

    act: str
    answer: Any
    key: Annotated[str, Meta(min_length=1, max_length=KEY_LENGTH)]
    seat: str | None = None
    dice: Annotated[list[int], Meta(max_length=1000)] = []


class Paging(Struct):
    after: Annotated[int, Meta(ge=0, le=2**31)] = 0


class Problem(Struct, omit_defaults=True):
    """`rule` is the rule that an illegal move breaks."""

    detail: str
    rule: str = ""


class MadeTable(Struct):
    id: str
    seats: list[str]


class OpenQuestion(Struct):
    id: str
    seat: str
    kind: str
    prompt: str
    rule: str
    form: dict[str, Any]
    default: Any


class SealedQuestion(OpenQuestion):
    """An answer that can still be replaced."""

    answer: Any


class OfferedAct(Struct):
    act: str
    seat: str
    form: dict[str, Any]
    default: Any


class OfferedInstruction(Struct):
    """Set it like an act, or withdraw it with the answer null. Without a `form` it cannot be set now."""

    act: str
    seat: str
    title: str
    usual: bool
    setting: Any
    form: dict[str, Any] | None = None
    default: Any = None


class Awaited(Struct):
    seat: str
    actor: str
    doing: str


class Position(Struct):
    """`state` is each module's state. A secret that the caller has not seen has a null `value`."""

    phase: str
    awaited: list[Awaited]
    state: dict[str, Any]


class TableView(Struct, kw_only=True):
    """`view` is null until the table starts. Only the host has `invites`, from free seat to code."""

    version: int
    finished: bool = False
    winners: list[str] = []
    my_seats: list[str]
    questions: list[OpenQuestion] = []
    sealed: list[SealedQuestion] = []
    acts: list[OfferedAct] = []
    instructions: list[OfferedInstruction] = []
    view: Position | None = None
    commitment: str
    clocks: Clocks
    votes: list[OpenVote]
    invites: dict[str, str] | UnsetType = UNSET


class LoggedEvent(Struct, omit_defaults=True):
    """One that is `undone` no longer holds, as after a take-back or a rewind."""

    n: int
    kind: str
    text: str
    undone: bool = False


class Events(Struct):
    """`next` is the `after` of the following page, and null when this page is empty."""

    events: list[LoggedEvent]
    next: int | None
