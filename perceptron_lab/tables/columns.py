"""Which column is the label, which two classes it has, and which columns are features."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any
from unicodedata import normalize

import numpy as np

from ..net_input import Array
from .errors import Note, TableError, at_most, listed, note, position, quoted, refusal
from .numbers import HALF_WIDTH, MISSING, Column, is_number

ID_HEADING = re.compile(
    r"(.*[ _.])?(id|date)|(?-i:.*[^A-Z]I[Dd])|#|no\.?|nr\.?|index|row|obs|student|pupil|sample"
    r"|(student|sample|patient|roll|serial|row|phone)[ _.]?(id|no\.?|number|names?)|tel|phone"
    r"|unnamed: [\d.]+|level_0|\.\.\.1|学生|样本|.*((?<![信鞋])[号號][码碼]?|电话|手机|日期)",
    re.IGNORECASE,
)
GROUP_HEADING = re.compile(r"class|group|section|zip|postcode|班[级級别]?|小?[组組][别別]?", re.I)
CODE = re.compile(r"[A-Za-z].*\d")  # such as QX 771
PLAIN_NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,14})(\.\d+)?")  # a label of 01 stays text


def choose_label(columns: list[Column], choice: Any, classes: Any) -> Column:
    """The column asked for, or else the last, with one spelling for each class."""
    names = [column.name for column in columns]
    label = columns[-1 if choice is None else position(choice, names, "column")]
    if choice is None and 2 * np.count_nonzero(label.cells) < len(label.cells):
        raise refusal("few_labels", *_other_labels(columns, label), name=label.name)
    tidy = {cell: _tidy(cell) for cell in label.distinct}
    if classes is None and len(label.distinct - MISSING) >= 2:  # otherwise NA may be a class
        tidy |= dict.fromkeys(MISSING, "")
    return replace(label, cells=np.array([tidy[cell] for cell in label.cells], dtype=object))


def _tidy(label: str) -> str:
    """１, 1 and numpy's 1.000e+00 are one class, and so are Unicode's two ways to store é."""
    if re.fullmatch(r"-?\d\.\d+e[+-]\d\d", label):
        return f"{float(label):.15g}"
    return label.translate(HALF_WIDTH) if is_number(label) else normalize("NFC", label)


def two_classes(label: Column, columns: list[Column], classes: Any) -> set[str]:
    found = sorted(label.distinct - {""})
    if classes is None and len(found) == 2:
        return set(found)
    if classes is None or len(found) < 2:
        raise _not_two_classes(label, columns)
    numbers = {float(name): name for name in found if PLAIN_NUMBER.fullmatch(name)}
    chosen = set()
    for choice in _as_list(classes):
        if numbers and isinstance(choice, Real):  # then it means that label, and never a position
            choice = numbers.get(float(choice), str(choice))
        chosen.add(found[position(choice, found, "class")])
    if len(chosen) != 2:
        raise refusal("two_classes", classes=classes, found=counted(label.cells))
    return chosen


def read_labels(label: Column) -> tuple[Array, list[str]]:
    """y, and the classes as typed, in the order of the sorted labels."""
    names: list[Any] = sorted(label.distinct)
    values = names
    if all(map(PLAIN_NUMBER.fullmatch, names)) and float(names[0]) != float(names[1]):
        names.sort(key=float)
        values = [int(value) if value.is_integer() else value for value in map(float, names)]
    return np.where(label.cells == names[0], *values), names


def counted(labels: Array) -> str:
    counts = Counter(filter(None, labels)).most_common()
    return listed(f"{quoted([name])!r} × {count}" for name, count in counts)


def _not_two_classes(label: Column, columns: list[Column]) -> TableError:
    counts, advice = Counter(filter(None, label.cells)), _other_labels(columns, label)
    marks = sorted(float(cell) for cell in counts if PLAIN_NUMBER.fullmatch(cell))
    # Classes repeat. Of numbers, only a few small whole ones, such as the ten digits, are classes.
    if 2 < len(counts) <= counts.total() / 2 and set(marks) <= set(range(-1, 11)):
        advice.insert(0, note("try_classes", two=[name for name, _ in counts.most_common(2)]))
    if len(marks) > 2:
        mark = 60 if marks[0] < 60 <= marks[-1] <= 100 else marks[len(marks) // 2]
        cell = f"{label.letter}{label.rows[0]}"
        advice.append(note("make_label", name=label.name, cell=cell, mark=mark))
    key = {0: "no_class", 1: "one_class"}.get(len(counts), "many_classes")
    found = {"name": label.name, "count": len(counts), "found": counted(label.cells)}
    return refusal(key, *advice or [note("add_label")], **found)


def _other_labels(columns: list[Column], label: Column) -> list[Note]:
    names = [c.name for c in columns if c.name != label.name and len(c.distinct - MISSING) == 2]
    return at_most([note("try_label", name=name) for name in names])


def choose_features(
    columns: list[Column], label: Column, choices: Any
) -> tuple[list[Column], list[Note]]:
    """The columns asked for, or else those that measure something, and notes on the others."""
    others = [column for column in columns if column.name != label.name]
    if choices is not None:
        names = [column.name for column in columns]
        chosen = [columns[position(choice, names, "column")] for choice in _as_list(choices)]
        if label.name in [column.name for column in chosen]:
            raise refusal("label_as_feature", name=label.name)
        if not chosen or len(set(chosen)) < len(chosen):
            raise refusal("features", value=choices)
        unused = [column.name for column in others if column not in chosen]
        return chosen, [note("not_chosen", names=listed(unused))] if unused else []

    reasons = {column: _why_left_out(column, columns) for column in others}
    chosen = [column for column in others if not reasons[column]]
    notes = []
    for column, reason in reasons.items():
        is_doubtful = GROUP_HEADING.fullmatch(column.heading) or _counts_up(column)
        if reason or (is_doubtful and len(chosen) > 1):
            changed = as_argument([c for c in others if (not reasons[c]) != (c is column)])
            where = column.first(column.words)
            notes.append(note(reason or "may_be_id", features=changed, **where))
    if not chosen:
        raise refusal("no_features", *at_most(notes), label=label.name)
    return chosen, notes


def as_argument(columns: list[Column]) -> list[str | int]:
    return [column.name if len(columns) <= 6 else column.position for column in columns]


def _why_left_out(column: Column, columns: list[Column]) -> str | None:
    if column.plain is None:
        are_codes = sum(map(bool, map(CODE.match, column.words))) > max(1, len(column.rows) / 50)
        if are_codes or 2 * column.holds(column.words | MISSING).sum() > len(column.rows):
            key = "two_word_column" if column.is_two_words() else "text_column"
            return key if column.words else "missing_column"
    is_id = _are_ids(column) and any(re.match(r"0\d", cell) for cell in column.cells)  # 007
    if not column.heading and any(other.heading for other in columns):  # as pandas and R write
        is_id |= column.position == 0 and all(map(str.isdecimal, column.distinct - MISSING))
    if not column.heading and len(columns) > 2 and _are_ids(column):
        by_one = column.plain is not None and set(np.diff(column.plain)) == {1}
        is_id |= column.position == 0 or by_one
    return "id_column" if is_id or ID_HEADING.fullmatch(column.heading) else None


def _are_ids(column: Column) -> bool:
    """Five or more whole numbers that hardly ever repeat. A patient may come twice."""
    are_whole = all(cell.isdecimal() or cell in MISSING for cell in column.cells)
    return are_whole and len(column.distinct) >= max(5, 0.9 * len(column.rows))


def _counts_up(column: Column) -> bool:
    """IDs that are close together, as in 1, 2, 4 or in 2024001, 2024107."""
    if column.plain is None or not _are_ids(column):
        return False
    return np.ptp(column.plain) < max(2 * len(column.rows), column.plain.min() / 1000)


def _as_list(choices: Any) -> list[Any]:
    is_several = isinstance(choices, Iterable) and not isinstance(choices, str)
    return list(choices) if is_several else [choices]
