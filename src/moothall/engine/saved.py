"""The stored form of a position, and its upgrades."""

import zlib
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import msgspec

from moothall.engine.dice import Luck
from moothall.engine.errors import Unreadable
from moothall.engine.events import Told
from moothall.engine.inputs import Input
from moothall.engine.ruleset import RuleSet, Setup
from moothall.engine.state import Data

FORMAT = 1


class Counters(Data):
    """Kept outside the state, so that going back never reuses a question id or lowers a version.

    `position` counts the outcomes since the opening, and `revealed_at` is the last that revealed anything.
    """

    questions: dict[str, int] = {}
    public_changes: int = 0
    private_changes: dict[str, int] = {}
    position: int = 0
    revealed_at: int = 0


class Stored(Data):
    input: Input
    heard: int


class Saved(Data):
    """`heard` is a checksum of the step's events up to then: it shows whether the rules still agree."""

    format: int
    setup: Setup
    luck: Luck
    versions: dict[str, int]
    checkpoint: msgspec.Raw
    inputs: list[Stored]
    heard: int
    question_ids: dict[str, str]
    counters: Counters


class _Header(msgspec.Struct):
    format: int


def decode_saved(data: bytes) -> Saved:
    try:
        if (found := msgspec.json.decode(data, type=_Header).format) > FORMAT:
            raise Unreadable(
                f"This game was saved in format {found} by a newer Moothall. Upgrade to open it."
            )
        return msgspec.json.decode(data, type=Saved)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"This is not a saved game. {error}.") from None


def checksums(told: Sequence[Told], before: int = 0) -> list[int]:
    """A running checksum before the first event and after each one."""
    stored = (msgspec.json.encode((t.event.kind, t.event.stored(), t.audience)) for t in told)
    return list(accumulate(stored, lambda so_far, event: zlib.crc32(event, so_far), initial=before))


def state_versions(rules: RuleSet) -> dict[str, int]:
    return {module.name: module.state_version for module in rules.modules if module.state_type}


def checkpoint_state(saved: Saved, rules: RuleSet) -> Any:
    """The checkpoint as today's structs, after each module's numbered upgrades."""
    try:
        current = saved.versions == state_versions(rules)
        state = rules.decode(bytes(saved.checkpoint) if current else _upgraded(saved, rules))
    except msgspec.DecodeError as error:
        raise Unreadable(f"The saved position does not fit these rules. {error}.") from None
    for step in state.flow.agenda:
        if step.name not in rules.runners:
            raise Unreadable(f"The saved position needs the step {step.name}, which these rules lack.")
    return state


def _upgraded(saved: Saved, rules: RuleSet) -> bytes:
    stored = msgspec.json.decode(saved.checkpoint)
    for module in rules.modules:
        version = saved.versions.get(module.name, module.state_version)
        if version > module.state_version:
            raise Unreadable(f"This game was saved by a newer version of {module.name}. Upgrade to open it.")
        for number in range(version, module.state_version):
            stored[module.name] = module.upgrades[number](stored[module.name])
        if module.state_type:
            stored.setdefault(module.name, {})
    return msgspec.json.encode(stored)
