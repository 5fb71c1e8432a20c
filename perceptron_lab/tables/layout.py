"""Find the table in a sheet: its headings, its rows, and what stands above and below it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, zip_longest
from statistics import median_high

import numpy as np

from ..language import text
from .errors import Note, at_most, listed, note, quoted, refusal
from .numbers import MISSING, Column, is_number

Row = Sequence[str]
Rows = dict[int, Row]  # by the row number that a spreadsheet shows
TOP_ROWS = 200  # the headings are looked for among these


def is_sample(row: Row) -> bool:
    """The least that a sample needs: a number, or gaps where numbers belong, and a label."""
    filled = list(filter(None, row))
    if len(filled) < 2 or row[0].partition(" ")[0] == "#":  # a comment
        return False
    return any(map(is_number, filled)) or 2 * sum(cell in MISSING for cell in filled) >= len(filled)


def find_table(sheet: Sequence[Row], header_row: int | None) -> tuple[list[Column], list[Note]]:
    rows = {number: row for number, row in enumerate(sheet, start=1) if any(row)}
    if header_row not in (None, 0, *islice(rows, TOP_ROWS)):
        raise refusal("header_row", value=header_row)
    top = dict(islice(rows.items(), TOP_ROWS))
    samples = {n: row for n, row in top.items() if n > (header_row or 0) and is_sample(row)}
    if len(samples) < 2:
        raise refusal("no_samples")
    heading_rows = [header_row] if header_row else []
    if header_row is None:
        heading_rows = _heading_rows(top, samples)
    tiers = [rows[number] for number in heading_rows]
    start = heading_rows[-1] + 1 if tiers else min(samples)
    # Remarks under the table have no number, and nothing in its last column.
    last = median_high(max(_places(row)) for row in samples.values())
    upwards = reversed(rows.items())
    end = next(n for n, row in upwards if last in _places(row) or any(map(is_number, row)))
    # A list that was laid out for printing repeats its headings on each page.
    body = {n: row for n, row in rows.items() if start <= n <= end and row not in tiers}

    notes = [note("headings", row=listed(heading_rows)) if tiers else note("no_headings")]
    if header_row is None and tiers and is_sample(tiers[-1]):
        notes.append(note("numbers_as_headings"))
    outside = sorted(rows.keys() - body.keys() - set(heading_rows))
    notes += at_most([note("outside", row=row, cells=quoted(rows[row])) for row in outside])

    headings = [names[-1] or names[0] for names in zip_longest(*tiers, fillvalue="")]
    width = median_high(map(len, samples.values()))
    if headings[:1] == ["#"] and len(headings) > width:  # numpy writes "# a b y" or "# a,b,y"
        del headings[0]
    names = {row[0] for row in body.values() if row[-1]} if len(headings) == width - 1 else set()
    if len(names) == len(body) and all(n.isdecimal() or not is_number(n) for n in names):
        headings.insert(0, "")  # R begins each row with a name of its own, under no heading
    headings = [re.sub("^# (?!of )", "", " ".join(name.splitlines())) for name in headings]
    return _columns(body, headings or [""] * width, notes), notes


def _places(row: Row) -> set[int]:
    return {place for place, cell in enumerate(row) if cell}


def _heading_rows(top: Rows, samples: Rows) -> list[int]:
    """The fullest row of words above the first full sample. Titles have fewer cells."""
    usual = median_high(len(_places(row) | {0}) for row in samples.values())  # A may be blank
    first = next(n for n, row in samples.items() if len(_places(row) | {0}) >= usual)
    seen = {(at, row[at]) for n, row in samples.items() if n > first for at in _places(row)}
    used = {place for place, _ in seen}

    def merit(number: int) -> tuple[int, int]:
        names = {cell for place, cell in enumerate(top[number]) if cell and place in used}
        # Of equals take the lowest, unless it may be a student who has a label but no marks.
        return len(names), number if seen.isdisjoint(enumerate(top[number])) else -number

    found = [n for n in top if n < first and n not in samples and 2 * len(_places(top[n])) > usual]
    if not found:
        return [first] if _numbers_are_headings(first, top[first], seen) else []
    best = max(found, key=merit)
    for pair in ([best - 1, best], [best, best + 1]):
        # Two tiers, as with "marks" above "maths" and "physics": each names what the other leaves.
        upper, lower = (set() if n in samples else _places(top.get(n, [])) for n in pair)
        if pair[1] < first and len(upper) > 1 and upper - lower and lower - upper:
            return pair
    return [best]


def _numbers_are_headings(number: int, row: Row, seen: set[tuple[int, str]]) -> bool:
    """As are pandas' 0, 1, 2, and years beside a last word that is none of the labels."""
    last, filled = max(_places(row)), list(filter(None, row))
    labels = {cell for place, cell in seen if place == last}
    if filled != list(map(str, range(len(filled)))):
        is_whole = all(cell.isdecimal() for cell in filled if is_number(cell))
        return is_whole and not is_number(row[last]) and row[last] not in labels and len(labels) > 1
    if row[last] in labels and all(cell.isdecimal() for _, cell in seen):
        raise refusal("headings_or_sample", row=number, cells=quoted(row))
    return True


def _columns(body: Rows, headings: list[str], notes: list[Note]) -> list[Column]:
    """Give each column a name of its own. Blank columns and jottings beside the table go."""
    uses, width = Counter(filter(None, headings)), len(headings)
    for number, row in body.items():
        if len(row) > width and any(row[width:]):  # its cells may all have moved along by one
            raise refusal("row_too_long", row=number, found=len(row), expected=width)
    padded = [row if len(row) == width else (*row, *[""] * width)[:width] for row in body.values()]
    grid, rows = np.array(padded, dtype=object).reshape(-1, width), np.array(list(body))
    if len(uses) > 1 and min(uses.values()) > 1:
        raise refusal("side_by_side", names=listed(uses))
    columns: list[Column] = []
    for place, (heading, cells) in enumerate(zip(headings, grid.T, strict=True)):
        letter = column_letter(place)
        if heading or 2 * np.count_nonzero(cells) >= len(cells):
            name = f"{heading} ({letter})" if uses[heading] > 1 else heading
            name = name or text("tables.unnamed", letter=letter)
            columns.append(Column(name, heading, letter, len(columns), cells, rows))
        elif any(cells):
            notes.append(note("jotting", letter=letter, cells=quoted(cells)))
    if not columns or len({column.name for column in columns}) < len(columns):
        raise refusal("same_names", names=listed(column.name for column in columns))
    if renamed := [column.name for column in columns if uses[column.heading] > 1]:
        notes.append(note("renamed", names=listed(renamed)))
    return columns


def column_letter(place: int) -> str:
    before = column_letter(place // 26 - 1) if place >= 26 else ""
    return before + chr(ord("A") + place % 26)
