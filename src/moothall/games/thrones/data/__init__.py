"""The base game's tables of facts, and how any such table is read."""

import csv
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent


@cache
def rows(table: Path) -> tuple[dict[str, str], ...]:
    with table.open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))
