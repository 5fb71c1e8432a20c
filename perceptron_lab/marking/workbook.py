"""The teacher's workbook. Only `Formula`s are formulas: all else is a number or stays text."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import xlsxwriter
from xlsxwriter.utility import xl_col_to_name

from ..homework.student import identity
from ..language import text
from .judging import FULL_MARKS, Marked
from .marks import Marks

LONGEST_TEXT = 5_000  # characters; a row cannot grow to show even this many
LINE_HEIGHT, TALLEST_ROW = 15, 409  # points
# Each sheet's columns, with their widths.
MARKS = {"student": 14, "name": 10, "homework": 12, "total": 8, "flags": 26}
MARKS |= {"mark1": 10, "result1": 26, "working": 40, "key1": 58, "working_mark": 12}
MARKS |= {"mark2": 8, "result2": 30, "code": 52, "mark3": 8, "result3": 30, "key3": 30}
MARKS |= {"explanation": 46, "key4": 46, "mark4": 12, "file": 30}
MISTAKES = {"homework": 11, "task": 7, "mistake": 70, "count": 10, "share": 10, "who": 60}
TEACHERS = {"working_mark": 2, "mark4": 3}  # the most that each can be
ADDED_UP = ["mark1", "working_mark", "mark2", "mark3", "mark4"]
STYLES: dict[str, dict[str, Any]] = {
    "student": {"num_format": "@"},
    "flags": {"font_color": "#B03A00"},
    "total": {"bold": True},
    "share": {"num_format": "0%"},
    "code": {"font_name": "Consolas", "font_size": 9},
    **{column: {"bg_color": "#FFF6CC"} for column in TEACHERS},
}
LETTER = {column: xl_col_to_name(place) for place, column in enumerate(MARKS)}


class Formula(NamedTuple):
    formula: str
    value: Any  # for programs that show a workbook without working it out


def save(marks: Marks, wanted: Path) -> Path:
    """Under that name, or the next free one: an existing workbook may hold a teacher's marks."""
    content = BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        rows = [_row(marks, one, line) for line, one in enumerate(marks.marked, start=2)]
        sheet = _sheet(book, "marks", MARKS, rows)
        sheet.freeze_panes(1, 3)
        for column, most in TEACHERS.items():
            allowed = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": most}
            sheet.data_validation(f"{LETTER[column]}2:{LETTER[column]}{len(rows) + 1}", allowed)
        _sheet(book, "mistakes", MISTAKES, list(_mistakes(marks)))
        _sheet(book, "class", *_class(marks))
        if marks.unread:
            unread = [{"file": file.name, "why": file.problem} for file in marks.unread]
            _sheet(book, "unread", {"file": 60, "why": 80}, unread)
    for copy in count(1):
        path = wanted.with_stem(f"{wanted.stem}-{copy}") if copy > 1 else wanted
        if not path.exists():
            break
    with path.open("xb") as opened:
        opened.write(content.getvalue())
    return path


def _sheet(book: Any, name: str, widths: dict[str, int], rows: list[dict[str, Any]]) -> Any:
    sheet = book.add_worksheet(text(f"marking.sheets.{name}"))
    common = {"text_wrap": True, "valign": "top", "border": 1, "border_color": "#CCCCCC"}
    heading = book.add_format(common | {"bold": True, "bg_color": "#E4EAF1"})
    headings = {column: text(f"marking.columns.{column}") for column in widths}
    for line, row in enumerate([headings, *rows]):  # LibreOffice does not fit a row to its text
        lines = max(_lines(value, widths[column]) for column, value in row.items())
        sheet.set_row(line, min(LINE_HEIGHT * lines + 4, TALLEST_ROW))
    for place, (column, width) in enumerate(widths.items()):
        is_number = any(not isinstance(row.get(column, ""), str) for row in rows)
        align = {"align": "center"} if is_number or column in TEACHERS else {}
        style = book.add_format(common | align | STYLES.get(column, {}))
        sheet.set_column(place, place, width)
        sheet.write_string(0, place, headings[column], heading)
        for line, row in enumerate(rows, start=1):
            value = row.get(column, "")
            if isinstance(value, Formula):
                sheet.write_formula(line, place, value.formula, style, value.value)
            elif not isinstance(value, str):
                sheet.write_number(line, place, value, style)
            elif value:
                sheet.write_string(line, place, _fitted(value), style)
            else:
                sheet.write_blank(line, place, None, style)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(widths) - 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    return sheet


def _lines(value: Any, width: int) -> int:
    """Roughly, once wrapped. A Chinese character is two wide, and words leave gaps at the ends."""
    lines = value[:LONGEST_TEXT].split("\n") if isinstance(value, str) else [""]
    lengths = (sum(1 + (east_asian_width(c) in "WF") for c in line) for line in lines)
    return sum(1 + int(length / (0.9 * width)) for length in lengths)


def _fitted(words: str) -> str:
    words = words.encode(errors="replace").decode()
    if len(words) > LONGEST_TEXT:
        return words[:LONGEST_TEXT] + text("marking.cut")
    return words + " " * words.endswith("</r>")  # XlsxWriter takes <r>...</r> for its own XML


def _total(marked: Marked) -> int:
    return sum(outcome.marks for outcome in marked.outcomes.values())


def _row(marks: Marks, marked: Marked, line: int) -> dict[str, Any]:
    hand_in, student = marked.hand_in, marks.student_of(marked)
    parts = ",".join(f"{LETTER[column]}{line}" for column in ADDED_UP)
    row = {"student": student.number, "name": student.name, "homework": hand_in.homework}
    row |= {"total": Formula(f"=SUM({parts})", _total(marked)), "flags": "\n".join(marked.flags)}
    for task, outcome in enumerate(marked.outcomes.values(), start=1):
        row[f"mark{task}"] = outcome.marks
        row[f"result{task}"] = f"{outcome.said}\n{outcome.detail}".strip()
    row |= {f"key{task}": words for task, words in marked.keys.items()}
    row |= {"working": hand_in.prose(1), "explanation": hand_in.prose(4)}
    return row | {"code": marked.outcomes["code"].code, "file": hand_in.file}


def _mistakes(marks: Marks) -> Iterator[dict[str, Any]]:
    """For each homework, the commonest first."""
    made, sizes = defaultdict(list), defaultdict[int, int](int)
    for one in marks.marked:
        sizes[one.hand_in.homework] += 1
        for task, (name, outcome) in enumerate(one.outcomes.items(), start=1):
            if outcome.marks < FULL_MARKS[name]:
                who = marks.student_of(one).number or one.hand_in.file
                made[one.hand_in.homework, task, outcome.said].append(who)
    for homework, task, said in sorted(made, key=lambda key: (key[0], -len(made[key]), key[1])):
        students = made[homework, task, said]
        row = {"homework": homework, "task": task, "mistake": said, "count": len(students)}
        yield row | {"share": len(students) / sizes[homework], "who": ", ".join(students)}


def _class(marks: Marks) -> tuple[dict[str, int], list[dict[str, Any]]]:
    """A row for each student. It follows the first sheet as the teacher fills that in."""
    homeworks = sorted({one.hand_in.homework for one in marks.marked})
    numbers, kinds, totals = (
        f"'{text('marking.sheets.marks')}'!${LETTER[c]}$1:${LETTER[c]}${len(marks.marked) + 1}"
        for c in ("student", "homework", "total")
    )
    missing, several = text("marking.missing"), text("marking.several")
    handed_in, named, rows = defaultdict(list), marks.files_named_for(), []
    for one in marks.marked:
        handed_in[identity(one.work.student), one.hand_in.homework].append(_total(one))
    for line, (key, student) in enumerate(marks.students.items(), start=2):
        row: dict[str, Any] = {"student": student.number, "name": student.name}
        for homework in homeworks:
            # COUNTIFS would read the numbers as numbers, and keep only 15 digits.
            theirs = f"({numbers}=$A{line})*({kinds}={homework})"
            formula = (
                f'=IF(SUMPRODUCT({theirs})=0,"{missing}",IF(SUMPRODUCT({theirs})>1,"{several}",'
            )
            found = handed_in[key, homework]
            shown = several if len(found) > 1 else found[0] if found else missing
            row[f"homework{homework}"] = Formula(f"{formula}SUMPRODUCT({theirs},{totals})))", shown)
        so_far = [row[f"homework{homework}"].value for homework in homeworks]
        added = sum(value for value in so_far if not isinstance(value, str))
        row["sum"] = Formula(f"=SUM(C{line}:{xl_col_to_name(1 + len(homeworks))}{line})", added)
        rows.append(row | {"other_files": "\n".join(named[key])})
    widths = {"student": 14, "name": 16, **{f"homework{homework}": 17 for homework in homeworks}}
    return widths | {"sum": 9, "other_files": 60}, rows
