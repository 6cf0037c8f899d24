"""The stored form of a position, and its upgrades."""

import zlib
from collections.abc import Sequence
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
    """Kept outside the state, so that going back never reuses a question id or lowers a version."""

    questions: dict[str, int] = {}
    public_changes: int = 0
    private_changes: dict[str, int] = {}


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
    except msgspec.DecodeError as error:
        raise Unreadable(f"This is not a saved game. {error}.") from None


def checksum(told: Sequence[Told]) -> int:
    return zlib.crc32(msgspec.json.encode([(t.event.kind, t.event.stored(), t.audience) for t in told]))


def state_versions(rules: RuleSet) -> dict[str, int]:
    return {module.name: module.state_version for module in rules.modules if module.state_type}


def checkpoint_state(saved: Saved, rules: RuleSet) -> Any:
    """The checkpoint as today's structs, after each module's numbered upgrades."""
    try:
        if saved.versions == state_versions(rules):
            return rules.decode(bytes(saved.checkpoint))
        stored = msgspec.json.decode(saved.checkpoint)
        for module in rules.modules:
            version = saved.versions.get(module.name, module.state_version)
            if version > module.state_version:
                raise Unreadable(
                    f"This game was saved by a newer version of {module.name}. Upgrade to open it."
                )
            for number in range(version, module.state_version):
                stored[module.name] = module.upgrades[number](stored[module.name])
            if module.state_type:
                stored.setdefault(module.name, {})
        return rules.decode(msgspec.json.encode(stored))
    except msgspec.DecodeError as error:
        raise Unreadable(f"The saved position does not fit these rules. {error}.") from None
