"""The files in a folder or zip of hand-ins. Nothing is unpacked on to the disk."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from ..language import text

MB = 1024 * 1024
LARGEST_FILE = 50 * MB  # a notebook with photographs of its working, or one student's zip
MOST_IN_ALL = 4_000 * MB
MOST_FILES = 20_000
DEEPEST_ZIP = 3  # a platform's zip of each student's zip, and one to spare
LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__"}
UTF8_NAME = 0x800  # a flag of a zip's entry
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class MarkingError(Exception):
    """Why marking cannot go on, said in the teacher's language."""


class File(NamedTuple):
    name: str  # its path inside what the teacher gave
    content: bytes = b""
    problem: str = ""


def files_in(source: Path) -> Iterator[File]:
    if not source.exists():
        raise MarkingError(text("marking.errors.not_found", path=source))
    size = 0
    for count, file in enumerate(_everything(source), start=1):
        size += len(file.content)
        if count > MOST_FILES or size > MOST_IN_ALL:
            raise MarkingError(
                text("marking.errors.too_much", files=MOST_FILES, size=MOST_IN_ALL // MB)
            )
        yield file


def _everything(source: Path) -> Iterator[File]:
    if source.is_file() and source.suffix.lower() == ".zip":  # the whole class: of any size
        yield from _unzipped(source, "", 1)
        return
    top = source if source.is_dir() else source.parent
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = _decoded(os.fsencode(path.relative_to(top).as_posix()))
        if path.is_file() and not path.is_symlink():
            yield from _opened(name, partial(path.open, "rb"), 0)


def _opened(name: str, open_it: Callable[[], IO[Any]], depth: int) -> Iterator[File]:
    if any(part in LITTER or part.startswith((".", "~$")) for part in PurePosixPath(name).parts):
        return  # the dot covers .ipynb_checkpoints and .DS_Store
    try:
        with open_it() as opened:
            if name.lower().endswith(".zip") and depth == 0:
                yield from _unzipped(opened, name, 1)
                return
            content = opened.read(LARGEST_FILE + 1)
    except DAMAGE as error:
        yield File(name, problem=text("marking.unread.damaged", error=error))
        return
    if len(content) > LARGEST_FILE:
        yield File(name, content, text("marking.unread.too_large", most=LARGEST_FILE // MB))
    elif name.lower().endswith(".zip") and depth < DEEPEST_ZIP:
        yield from _unzipped(BytesIO(content), name, depth + 1)
    else:
        yield File(name, content)


def _unzipped(source: Path | IO[bytes], name: str, depth: int) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(source)
    except DAMAGE as error:
        yield File(name or str(source), problem=text("marking.unread.damaged", error=error))
        return
    with archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            inner = entry.filename
            if not entry.flag_bits & UTF8_NAME:
                inner = _decoded(entry.orig_filename.encode("cp437"))
            inner = inner.replace("\\", "/").lstrip("/")
            if not inner.endswith("/"):
                inside = str(PurePosixPath(name, inner))
                yield from _opened(inside, partial(archive.open, entry), depth)


def _decoded(name: bytes) -> str:
    """A zip does not say: macOS writes its names in UTF-8, and Chinese Windows in GBK."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode("gb18030", "replace")
