"""Which cells are numbers, and what a point, a comma or a percent sign in them means."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..net_input import Array
from .errors import Note, note, refusal

# Not Unicode's NFKC form, which would turn 10² into 102.
HALF_WIDTH = str.maketrans("０１２３４５６７８９．，％＋－−\xa0\u202f", "0123456789.,%+--  ")
TRUTH = {"True": "1", "TRUE": "1", "true": "1", "False": "0", "FALSE": "0", "false": "0"}
MISSING = {"", "?", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "缺考", "缺失"}
ENDING = r"(?:[eE][+-]?\d+)?(?: ?%)?"
WITH_DECIMAL = {
    ".": re.compile(r"[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.\d*)?|\.\d+)" + ENDING),
    ",": re.compile(r"[+-]?(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?" + ENDING),
}
NUMBER = re.compile("|".join(form.pattern for form in WITH_DECIMAL.values()))


def in_digits(cell: str) -> str:
    return TRUTH.get(cell, cell) if cell.isascii() else cell.translate(HALF_WIDTH)


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(in_digits(cell)))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    heading: str  # empty if it has none
    letter: str
    position: int
    cells: Array  # of text
    rows: Array  # the row number of each cell, as a spreadsheet shows it

    def only(self, is_kept: Array) -> Column:
        cells, rows = self.cells[is_kept], self.rows[is_kept]
        return self if is_kept.all() else replace(self, cells=cells, rows=rows)

    def holds(self, cells: set[str]) -> Array:
        """For each cell, whether it is one of these."""
        return np.fromiter(map(cells.__contains__, self.cells), bool, len(self.cells))

    def first(self, cells: set[str]) -> dict[str, object]:
        """Where the first of these cells is, for a message."""
        at = self.holds(cells).argmax()
        return {"name": self.name, "row": self.rows[at], "cell": self.cells[at][:60]}

    @cached_property
    def plain(self) -> Array | None:
        """The values, if every cell is a number as Python writes it. Most columns are."""
        try:
            values = self.cells.astype(float)
        except ValueError:
            return None
        return values if np.isfinite(values).all() and "_" not in "".join(self.cells) else None

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.cells)

    @cached_property
    def words(self) -> set[str]:
        """The cells that are neither numbers nor missing."""
        return {cell for cell in self.distinct - MISSING if not is_number(cell)}

    def is_two_words(self) -> bool:
        return len(self.words) == 2 == len(self.distinct - MISSING)


def read_numbers(column: Column, decimal: str) -> tuple[Array, list[Note]]:
    """The values, with NaN for each cell that is no number, and how an unusual one was read."""
    if decimal == "." and column.plain is not None:
        return column.plain, []
    if column.is_two_words():
        zero, one = sorted(column.words)
        values = {zero: 0.0, one: 1.0}
        notes = [note("two_words", name=column.name, zero=zero, one=one)]
    else:
        values = {c: _value(in_digits(c), decimal) for c in _written_with(decimal, column.distinct)}
        percent = {cell for cell in values if cell.endswith(("%", "％"))}
        if percent and (others := values.keys() - percent):
            raise refusal("some_percent", **column.first(percent), plain=column.first(others))
        unusual = re.compile("[,% ]" if decimal == "." else "[,.% ]").search
        shown = {cell for cell in values if cell in TRUTH or unusual(in_digits(cell))}
        cell = next(filter(shown.__contains__, column.cells), None)
        notes = [note("read_as", name=column.name, cell=cell, value=values[cell])] if cell else []
    return np.array([values.get(cell, np.nan) for cell in column.cells]), notes


def _written_with(decimal: str, cells: set[str]) -> set[str]:
    return {cell for cell in cells if WITH_DECIMAL[decimal].fullmatch(in_digits(cell))}


def _value(number: str, decimal: str) -> float:
    plain = number.replace("," if decimal == "." else ".", "").replace(decimal, ".")
    return float(plain.replace(" ", "").rstrip("%")) / (100 if plain.endswith("%") else 1)


def decimal_mark(columns: list[Column], separator: str) -> str:
    """1,5 and 1.5 tell which mark the table uses. 1,200 and 1.200 do not."""
    first = {cell for column in columns for cell in column.cells[:20]}
    if all(column.plain is not None for column in columns) and first - _written_with(",", first):
        return "."  # the usual table, settled without a search
    every = set().union(*(column.distinct for column in columns))
    with_point, with_comma = _written_with(".", every), _written_with(",", every)
    for_point, for_comma = with_point - with_comma, with_comma - with_point
    if for_point and len(for_point) >= len(for_comma):
        return "."
    if any("." in cell for cell in for_comma):  # as in 1.234,5
        return ","
    for column in columns:
        either = column.distinct & with_point & with_comma
        points, commas = ({cell for cell in either if mark in in_digits(cell)} for mark in ".,")
        # Whatever writes 950 with no decimals would not write 1.2 as 1.200.
        padded = any(map(str.isdecimal, either)) and any(cell[-1] == "0" for cell in points)
        doubtful = points if for_comma or separator == ";" or padded else set()
        if doubtful := doubtful | (set() if for_comma else commas):
            raise refusal("ambiguous", **column.first(doubtful))
    return "," if for_comma else "."
