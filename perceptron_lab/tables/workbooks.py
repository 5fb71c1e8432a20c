"""One sheet of an Excel, WPS or LibreOffice workbook as rows of text."""

import re
import zlib
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from .errors import Note, TableError, listed, note, position, refusal
from .files import MB, ZIP_START, File, check_size
from .layout import column_letter, is_sample

LARGEST_UNPACKED = 100 * MB
SHEET_PART = re.compile(r"xl/worksheets/[^/]+\.xml")
# <c r="B7"/> has only a colour or a border, and takes no room.
FILLED_CELL = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d+)[^<>]*+(?<!/)>""")
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)([\s/][^<>]*+|)>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")
VISIBLE = calamine.SheetVisibleEnum.Visible
ZIP_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


def read_workbook(file: File, sheet: Any, decimal: str) -> tuple[list[Any], list[Note]]:
    """The sheet asked for, or else the first visible one that holds a table."""
    try:
        is_ods = file.content.startswith(ZIP_START) and _check_archive(file) == "ods"
        book = calamine.CalamineWorkbook.from_filelike(BytesIO(file.content))
        names = book.sheet_names
        tried = [s.name for s in book.sheets_metadata if s.visible == VISIBLE]
        if sheet is not None:
            tried = [names[position(sheet, names, "sheet")]]
        for name in tried:
            found = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            check_size(*(last + 1 for last in found.end or (0, 0)))
            cells = found.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [[_as_typed(cell, decimal) for cell in row] for row in cells]
            if len(list(islice(filter(is_sample, rows), 2))) == 2:
                others = [repr(other) for other in names if other != name]
                key = "one_of_the_sheets" if others else "only_sheet"
                merged = [] if is_ods else _unmerge(found, rows)
                return rows, [note(key, name=name, others=listed(others)), *merged]
    except calamine.PasswordError:
        raise refusal("password", name=file.name) from None
    except TableError:
        raise
    except (calamine.CalamineError, *ZIP_DAMAGE):
        raise refusal("not_a_table", name=file.name) from None
    raise refusal("no_samples")


def _as_typed(cell: Any, decimal: str) -> str:
    """A cell as it would be in a CSV file, so that both kinds of file are read alike."""
    if isinstance(cell, float):
        return str(cell).removesuffix(".0").replace(".", decimal)
    cell = cell.value if isinstance(cell, calamine.CellError) else cell
    return str(cell).upper() if isinstance(cell, bool) else str(cell).strip()


def _unmerge(sheet: calamine.CalamineSheet, rows: list[list[str]]) -> list[Note]:
    """A cell that is merged down a column belongs to each of its rows. Copy it into them."""
    copied = []
    for (top, left), (bottom, right) in sorted(sheet.merged_cell_ranges):
        if left == right < len(rows[0]) and top < len(rows) and rows[top][left]:
            for row in filter(any, rows[top + 1 : bottom + 1]):
                row[left] = rows[top][left]
            copied.append(f"{column_letter(left)}{top + 1}:{column_letter(left)}{bottom + 1}")
    return [note("merged", cells=listed(copied))] if copied else []


def _check_archive(file: File) -> str:
    """calamine makes room for every cell up to the last, so one far cell can fill the memory."""
    with ZipFile(BytesIO(file.content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
            raise refusal("unpacks_too_large", name=file.name, most=LARGEST_UNPACKED // MB)
        if "xl/workbook.xml" not in archive.namelist():
            _check_ods(archive.read("content.xml"))
            return "ods"
        for name in filter(SHEET_PART.fullmatch, archive.namelist()):
            _check_xlsx(archive.read(name))
        return "xlsx"


def _check_xlsx(sheet: bytes) -> None:
    """The size that a sheet declares is often wrong, so go by the names of its cells."""
    last_row, last_column = 0, b""
    for cell in FILLED_CELL.finditer(sheet):
        last_row, last_column = max(last_row, int(cell[2])), max(last_column, cell[1].rjust(3))
    check_size(last_row, sum(26**k * (c - 64) for k, c in enumerate(last_column.strip()[::-1])))


def _check_ods(sheets: bytes) -> None:
    """Its cells have no names, so count them. One tag can stand for a million rows."""
    row = column = width = 0
    for tag in ODS_TAG.finditer(sheets):
        repeats = int(found[1]) if (found := ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"-cell":
            column += repeats
            if b"value-type" in tag[2]:
                check_size(row, width := max(width, column))
        elif tag[1] == b"-row":
            row, column = row + repeats, 0
        else:
            row = width = 0
