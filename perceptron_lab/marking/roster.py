"""The class list, and the student numbers in files' names."""

import re
import unicodedata
from collections.abc import Collection
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from ..homework.student import identity, tidied
from ..language import text
from ..tables.files import is_workbook, read_file, read_text
from .files import MarkingError

NUMBER = re.compile(r"[A-Z-]*\d[A-Z\d-]*")
NUMBER_HEADING = re.compile(r"(?i)学号|學號|student.*(number|no|id)|^id$")
NAME_HEADING = re.compile(r"(?i)姓名|name")
SHORTEST_NUMBER = 5  # in a file's name, where no roster says what a number looks like


class Student(NamedTuple):
    number: str
    name: str = ""


def read_roster(path: Path, handed_in: Collection[str]) -> dict[str, Student]:
    """By identity. The numbers are in the column so headed, or else the one that hand-ins match."""
    columns = list(zip_longest(*_rows(path), fillvalue=""))

    def is_headed(column: tuple[str, ...], heading: re.Pattern[str]) -> bool:
        return any(heading.search(cell) for cell in column[:10])

    def likeness(column: tuple[str, ...]) -> tuple[int, bool]:
        known = {identity(tidied(cell)) for cell in column}.intersection(handed_in)
        return len(known), is_headed(column, NUMBER_HEADING)

    numbers = max(columns, key=likeness, default=())
    others = [column for column in columns if column is not numbers]
    headed = [column for column in others if is_headed(column, NAME_HEADING)]
    names = next(iter(headed or others * (len(others) == 1)), [""] * len(numbers))
    students = (Student(tidied(number), name) for number, name in zip(numbers, names, strict=True))
    roster = {identity(s.number): s for s in students if NUMBER.fullmatch(s.number)}
    if not roster or not any(likeness(numbers)):
        raise MarkingError(text("marking.errors.roster", name=path.name))
    return roster


def _rows(path: Path) -> list[tuple[str, ...]]:
    try:
        file = read_file(path)
        if not is_workbook(file):
            return read_text(file, None)[0]
        book = CalamineWorkbook.from_filelike(BytesIO(file.content))
        sheet = book.get_sheet_by_index(0, load_merged_cells=False)
        rows = sheet.to_python()
    except (ValueError, CalamineError) as error:
        raise MarkingError(f"{path.name}: {error}") from None
    return [tuple(str(cell).removesuffix(".0") for cell in row) for row in rows]


def numbers_in(file: str, known: Collection[str], length: int | None) -> list[str]:
    """The student numbers in a file's path: known ones, or else runs of digits of this length."""
    name = unicodedata.normalize("NFKC", file).upper()
    words = (
        re.findall(r"[A-Z\d]+", name) + re.findall(r"[A-Z]*\d+", name) + re.findall(r"\d+", name)
    )
    words = [word for word in dict.fromkeys(words) if len(word) >= SHORTEST_NUMBER]
    alike = [word for word in words if word.isdigit() and len(word) == length]
    return [word for word in words if identity(word) in known] or alike
