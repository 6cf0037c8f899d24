"""A table as a spreadsheet saves it: any delimiter, a title above it, empty rows, any letter case."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, NoReturn, TypeVar

from moothall.engine import BadSetup
from moothall.engine.words import joined
from moothall.post.text import EXACT, find, folded, slug

T = TypeVar("T")
_NOTHING = ((), ("none",), ("n", "a"), ("na",), ("null",))


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. A column that the file lacks is not among `cells`."""

    number: int
    cells: dict[str, str]

    def refuse(self, cause: str) -> NoReturn:
        raise BadSetup(f"Row {self.number}: {cause}")

    def text(self, column: str) -> str:
        """Empty for a cell that says "none" or holds only a dash."""
        cell = self.cells.get(column, "")
        return "" if folded(cell) in _NOTHING else cell

    def figure(self, column: str) -> float:
        return self.as_figure(self.cells.get(column, ""), column)

    def as_figure(self, cell: str, what: str) -> float:
        try:
            value = float(unicodedata.normalize("NFKC", cell).lstrip("'").replace(",", ".").replace("−", "-"))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            self.refuse(f'{what} must be a number, not "{cell[:40]}".' if cell else f"{what} is missing.")
        return value

    def one_of(self, column: str, names: Mapping[str, T], needed: bool = True) -> T | None:
        """A file is read once and played on for months, so a near miss is named and never taken."""
        cell = self.text(column)
        if not cell and not needed:
            return None
        exact = [value for name, value in names.items() if slug(name) == slug(cell)]
        if cell and exact:
            return exact[0]
        found = find(cell, names)
        said = f'there is no {column} "{cell[:40]}"' if cell else f"the {column} is missing"
        near = [name for name, value in names.items() if value in found.values]
        if found.quality != EXACT:
            self.refuse(f"{said}. Write {joined(near or list(names), 'or')}.")
        return found.values[0]


def read_rows(text: str, columns: Mapping[str, Sequence[str]]) -> list[Row]:
    """`columns` gives each column's other headings. The first is needed, and marks the heading row."""
    headings = {folded(name): column for column, others in columns.items() for name in (column, *others)}
    first = next(iter(columns))
    readings = [
        (len(set(named) - {None}), named, rows[place + 1 :], place + 2)
        for rows in _readings(text)
        for place, cells in enumerate(rows[:30])
        if first in (named := [headings.get(folded(re.sub(r"\(.*\)", "", cell))) for cell in cells])
    ]
    if not readings:
        raise BadSetup(f"No row has the headings. Save it as CSV, with the columns {joined(list(columns))}.")
    _, named, rows, start = max(readings, key=lambda reading: reading[0])
    if twice := next((column for column in named if column and named.count(column) > 1), None):
        raise BadSetup(f"Row {start - 1}: two columns are both {twice}.")
    found = []
    for number, cells in enumerate(rows, start):
        padded = [*cells, *[""] * len(named)]
        row = Row(number, {column: cell for column, cell in zip(named, padded, strict=False) if column})
        if any(cells[len(named) :]):
            row.refuse("there are more cells than headings. Put quotes round a cell that holds a comma.")
        if any(row.cells.values()) and [headings.get(folded(cell)) for cell in cells] != named:
            found.append(row)
    return found


def _readings(text: str) -> Iterator[list[list[str]]]:
    text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x1a]", "", text))
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        try:
            yield [[" ".join(cell.split()) for cell in cells] for cells in reader]
        except csv.Error:
            continue
