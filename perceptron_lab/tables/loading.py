"""load_table: the steps from a file to a Dataset that can say what was left out on the way."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from os import PathLike
from typing import Any

import numpy as np

from ..datasets import Dataset
from ..language import text
from ..net_input import Array
from ..notebook import Table, as_text, brief
from ..training.checks import LARGEST_VALUE
from .columns import as_argument, choose_features, choose_label, counted, read_labels, two_classes
from .errors import MOST_LISTED, Note, TableError, at_most, listed, note, quoted, refusal
from .files import is_workbook, read_file, read_text
from .layout import find_table
from .numbers import MISSING, Column, decimal_mark, is_number, read_numbers

TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|(class )?(average|mean)|avg|median|maximum|minimum"
    r"|pass rate|合 *计|总 *计|小 *计|总和|汇总|总分|标准差|方差|中位数|(及格|合格|优秀)(率|人数)"
    r"|(班级?)?(平均[分值数]?|均[分值])|最[高低大小][分值])[:：]?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False, repr=False)
class LoadedTable(Dataset):
    file_name: str
    label_name: str
    row_numbers: Array  # of each sample, as a spreadsheet shows them
    notes: list[Note]

    def _lines(self) -> list[str]:
        return [
            text("tables.summary", name=self.file_name, summary=super().__repr__()),
            text("tables.label", name=self.label_name, positive=self.class_names[1]),
            *(words() for words in self.notes),
        ]

    def __repr__(self) -> str:
        return "\n- ".join(self._lines())

    def _repr_html_(self) -> str:
        summary, *notes = map(as_text, self._lines())
        items = "".join(f"<li>{words}</li>" for words in notes)
        more = ["…"] * (len(self.feature_names) > 8)
        rows = [[text("tables.row"), *self.feature_names[:8], *more, self.label_name]]
        for number, x, label in zip(self.row_numbers[:3], self.X[:, :8], self.y, strict=False):
            rows.append([str(number), *(brief(cell, 12) for cell in x), *more, self.name_of(label)])
        return f"<div><b>{summary}</b><ul>{items}</ul>{Table(rows)._repr_html_()}</div>"


def load_table(
    path: str | PathLike[str],
    features: Sequence[str | int] | str | int | None = None,
    label: str | int | None = None,
    classes: Sequence[Any] | None = None,
    skip_incomplete: bool = False,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
) -> LoadedTable:
    """Read a CSV, text, xlsx, xls or ods file. Display the result to see what was read.

    features: columns, by name or by position from 0. If left out, the columns of numbers.
    label: the column of classes. If left out, the last one.
    classes: the two classes to keep, when there are more.
    skip_incomplete: leave out rows with a missing value or a word for a number, and list them.
    sheet: a workbook's sheet. If left out, the first that holds a table.
    decimal: "." or ",", for a table in which 1,200 or 1.200 could mean either.
    encoding: a text file's encoding, such as "big5", if the names come out garbled.
    header_row: the row of headings, counted from 1 as in a spreadsheet, or 0 if there is none.
    """
    if decimal not in (None, ".", ","):
        raise refusal("decimal", value=decimal)
    file = read_file(path)
    if is_workbook(file):
        from .workbooks import read_workbook  # a web page reads text files, but has no calamine

        separator, (rows, file_notes) = "", read_workbook(file, sheet, decimal or ".")
    elif sheet is None:
        rows, separator, file_notes = read_text(file, encoding)
    else:
        raise refusal("no_sheets", name=file.name)
    columns, notes = find_table(rows, header_row)

    labels = choose_label(columns, label, classes)
    is_sample = _without_totals(columns, labels, notes)
    columns, labels = [column.only(is_sample) for column in columns], labels.only(is_sample)
    is_wanted = labels.holds(two_classes(labels, columns, classes) | {""})
    if len(others := labels.cells[~is_wanted]):
        notes.append(note("other_classes", count=len(others), found=counted(others)))
    chosen, column_notes = choose_features(columns, labels, features)
    chosen, labels = [column.only(is_wanted) for column in chosen], labels.only(is_wanted)

    decimal = decimal or decimal_mark(chosen, separator)
    values, number_notes = zip(*(read_numbers(column, decimal) for column in chosen), strict=True)
    notes += column_notes + at_most(sum(number_notes, []))
    X = np.column_stack(values)
    # A workbook stores 55% as 0.55, and calamine does not tell how a cell is shown.
    for column, x, explained in zip(chosen, values, number_notes, strict=True):
        shares = x[(x >= 0.001) & (x < 1)]
        if is_workbook(file) and not explained and len(shares) > np.sum(abs(x) > 1):
            notes.append(note("share", name=column.name, shown=100 * shares[0], value=shares[0]))

    how_read = file_notes[:1] if is_workbook(file) else file_notes[1:]
    is_complete, skipped = _complete_rows([*chosen, labels], X, skip_incomplete, how_read)
    y, class_names = read_labels(labels.only(is_complete))
    return LoadedTable(
        X=X[is_complete],
        y=y,
        feature_names=[column.name for column in chosen],
        class_names=class_names,
        file_name=file.name,
        label_name=labels.name,
        row_numbers=labels.rows[is_complete],
        notes=file_notes + notes + skipped,
    )


def _without_totals(columns: list[Column], labels: Column, notes: list[Note]) -> Array:
    """False for rows that begin with a word like Total, unless the word is one of many grades."""
    firsts = columns[0].cells
    for column in columns[1:]:
        firsts = firsts if all(firsts) else np.where(firsts == "", column.cells, firsts)
    is_total = np.zeros(len(firsts), dtype=bool)
    for word, count in Counter(firsts).items():
        if not word[-1:].isdigit() and TOTAL.fullmatch(word):
            is_total |= (firsts == word) & ((labels.cells == "") | (count == 1))
    if is_total.any():
        words = dict.fromkeys(firsts[is_total])
        notes.append(note("totals", rows=listed(labels.rows[is_total]), cells=listed(words)))
    return ~is_total


def _complete_rows(
    columns: list[Column], X: Array, may_skip: bool, how_read: list[Note]
) -> tuple[Array, list[Note]]:
    """Name the first few unusable cells. Offer only those remedies that leave two classes."""
    *features, labels = columns
    is_bad: Any = np.column_stack([~(abs(X) <= LARGEST_VALUE), labels.cells == ""])
    is_complete, faults = ~is_bad.any(axis=1), []
    for down, across in np.argwhere(is_bad)[:MOST_LISTED]:
        column, cell = columns[across], columns[across].cells[down]
        key = "odd_number" if is_number(cell) else "missing" if cell in MISSING else "word"
        key = key if cell else "no_label" if column is labels else "empty_cell"
        faults.append(note(key, row=column.rows[down], name=column.name, cell=quoted([cell])))
    count, faults = (~is_complete).sum(), at_most(faults, total=is_bad.sum())
    can_skip = len(set(labels.cells[is_complete])) == 2
    if not faults or (may_skip and can_skip):
        return is_complete, faults and [note("skipped", count=count), *faults]
    advice = [note("try_skip" if can_skip else "cannot_skip", count=count)]
    if all(labels.cells) and (whole := list(compress(features, ~is_bad.any(axis=0)))):
        advice.append(note("try_features", features=as_argument(whole)))
    raise TableError("\n".join(words() for words in faults + advice + how_read))
