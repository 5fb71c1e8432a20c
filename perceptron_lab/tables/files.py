"""A file's bytes, and a text file's rows, within limits that keep time and memory small."""

import csv
import re
from collections import Counter
from difflib import get_close_matches
from io import StringIO
from itertools import islice
from math import inf
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

from ..language import get_language, text
from .errors import MissingFile, Note, note, refusal
from .numbers import is_number

ZIP_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MB = 1024 * 1024
LARGEST_FILE = 20 * MB
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 200_000, 1_000, 2_000_000

# Left to choose from every encoding, charset-normalizer reads small GBK files as Korean.
ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]
SEPARATORS = "\t;,， \u3000"
NOT_CSV = re.compile(r'(?i)\s*+((%.*+\s++)*+@relation|[\[{]\s*["{\[]|<(!doc|html|table|\?xml))')


class File(NamedTuple):
    name: str
    content: bytes


def example_file() -> Path:
    """The marks of a made-up class, in the chosen language."""
    return Path(__file__).parent / f"made_up_marks_{get_language()}.csv"


def is_workbook(file: File) -> bool:
    return file.content.startswith((ZIP_START, XLS_START))


def read_file(source: str | PathLike[str]) -> File:
    if not isinstance(source, str | PathLike):
        raise refusal("not_a_path", kind=type(source).__name__)
    path = Path(source).expanduser()
    if any(character < " " for character in str(path)):  # "C:\new" holds a line break
        raise MissingFile(text("tables.backslash", path=str(source)))
    try:
        with path.open("rb") as opened:
            content = opened.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        message = text("tables.not_found", name=path.name, folder=path.absolute().parent)
        for name in get_close_matches(path.name, [p.name for p in path.parent.glob("*")], n=1):
            message += text("tables.did_you_mean", path=path.with_name(name).as_posix())
        raise MissingFile(message) from None
    except OSError as error:
        key = "folder" if path.is_dir() else "cannot_open"
        raise refusal(key, path=path, problem=error.strerror) from None
    if len(content) > LARGEST_FILE:
        raise refusal("file_too_large", name=path.name, most=LARGEST_FILE // MB)
    return File(path.name, content)


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        limits = MOST_ROWS, MOST_COLUMNS, MOST_CELLS
        raise refusal("too_many_cells", row=rows, column=columns, most=limits)


def read_text(file: File, encoding: str | None) -> tuple[list[tuple[str, ...]], str, list[Note]]:
    """The rows, their separator, and how they were read."""
    content, used = _decode(file, encoding)
    if NOT_CSV.match(content):  # ARFF, JSON, HTML or XML
        raise refusal("other_format", name=file.name)
    separator = max(SEPARATORS, key=lambda separator: _digits_found(content, separator))
    lines = StringIO(content.replace("\t", " ") if separator == " " else content, newline="")
    rows, width = [], 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(tuple(map(str.strip, row)))  # the garbage collector soon skips tuples
            if len(row) > width or len(rows) > MOST_ROWS or len(rows) * width > MOST_CELLS:
                width = max(width, len(row))
                check_size(len(rows), width)
    except csv.Error:
        raise refusal("quotes", row=len(rows) + 1) from None
    kind = {"\t": "tabs", ";": "semicolons", ",": "commas", "，": "commas"}.get(separator, "spaces")
    doubt = [note("garbled")] if used in ("GB18030", "CP1252") and not encoding else []
    return rows, separator, [note(f"separated.{kind}", encoding=used), *doubt]


def _decode(file: File, encoding: str | None) -> tuple[str, str]:
    if encoding is not None:
        try:
            return file.content.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError, TypeError, ValueError:
            raise refusal("encoding", name=file.name, encoding=encoding) from None
    # Judge by the first words. Rows of digits and repeated labels look like noise in any encoding.
    best = charset_normalizer.from_bytes(
        file.content, steps=1, chunk_size=32, threshold=inf, cp_isolation=ENCODINGS
    ).best()
    if best is None:
        raise refusal("not_a_table", note("other_encoding"), name=file.name)
    return str(best), best.encoding.replace("_", "-").upper()


def _digits_found(content: str, separator: str) -> int:
    """The right separator gives rows of one length, and puts the most digits into numbers."""
    by_length: Counter[int] = Counter()
    lines = content[:100_000].splitlines() if separator in content else []
    for row in islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 100):
        if len(row) > 1:
            by_length[len(row)] += sum(map(len, filter(is_number, map(str.strip, row))))
    return max(by_length.values(), default=0)
