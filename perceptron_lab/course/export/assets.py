"""The files that pages share: style, fonts, the script, and Python itself."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.metadata import files as installed_files
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

from pygments.formatters import HtmlFormatter

from ...explorer import page
from ..files import visible_files
from ..location import FONT_FOLDER, LESSONS
from ..runtime import NUMPY_WHEEL, PYODIDE_FILES, REVEAL_FILES
from .cells import tagged

FOLDER = Path("perceptron-lab-assets")
STATIC = Path(__file__).parent / "static"
PACKAGE = Path(__file__).parents[2]
COURSE = "perceptron_lab/course"  # where a wheel keeps the lessons and notebooks
OWN_FILES = (".py", ".toml", ".csv", ".gz", ".js", ".css")
LEFT_OUT = ("course/export/", "course/lessons/", "marking/", "strings/marking.toml")
PURE_PYTHON = ("mistune", "charset_normalizer")  # to show Markdown, and to read the user's files


class Assets:
    """Named for their content, so they replace no other file and no browser keeps an old one."""

    def __init__(self) -> None:
        self.files: dict[Path, bytes] = {}
        style = (STATIC / "pages.css").read_text(encoding="utf-8")
        for path in [*FONT_FOLDER.glob("*.*"), *STATIC.glob("STIX*")]:  # with their licences
            style = style.replace(path.name, self.add(path.name, path.read_bytes()).name)
        code = HtmlFormatter().get_style_defs(".highlight")
        self.style = self.add("pages.css", "\n".join([code, page.stylesheet(), style]).encode())
        self.script = self.add("pages.js", _bundle("main.js"))
        self.python: list[Path] = []
        self.slides: list[Path] = []

    def add(self, name: str, content: bytes) -> Path:
        path = FOLDER / name
        path = path.with_stem(f"{path.stem}-{sha256(content).hexdigest()[:10]}")
        self.files[path] = content
        return path

    def add_python(self, runtime: Path, course: bytes) -> None:
        """As scripts, since a page opened from disk may load no other kind of file."""
        contents = {name: (runtime / name).read_bytes() for name in PYODIDE_FILES}
        contents["worker.js"] = page.script(STATIC / "worker.js").encode()
        contents["numpy.zip"] = _archive(_numpy(runtime / NUMPY_WHEEL))
        contents["course.zip"] = course
        for name, content in contents.items():
            packed = b64encode(gzip.compress(content, 6, mtime=0)).decode("ascii")
            script = f'document.currentScript.file = ["{name}", "{packed}"];'
            self.python.append(self.add(f"{name}.js", script.encode()))

    def add_slides(self, reveal: Path) -> None:
        contents = {f"reveal-{name}": (reveal / name).read_bytes() for name in REVEAL_FILES}
        contents["slides.css"] = (STATIC / "slides.css").read_bytes()
        contents["slides.js"] = _bundle("slides.js")
        self.slides = [self.add(name, content) for name, content in contents.items()]


def _bundle(entry: str) -> bytes:
    return f'(() => {{\n"use strict";\n{page.script(STATIC / entry)}}})();'.encode()


def course_archive(notebooks: Path) -> bytes:
    """What a page's Python can import beside numpy."""
    own = [
        (f"perceptron_lab/{name.as_posix()}", (PACKAGE / name).read_bytes())
        for name in visible_files(PACKAGE)
        if name.suffix in OWN_FILES and not name.as_posix().startswith(LEFT_OUT)
    ]
    exercises = [
        (f"{COURSE}/lessons/{path.parent.name}/{path.name}", path.read_bytes())
        for path in LESSONS.glob("*/exercises.py")
    ]
    return _archive([*own, *exercises, *_solutions(notebooks), *_libraries()])


def _solutions(notebooks: Path) -> Iterator[tuple[str, bytes]]:
    """`solution()` reads these cells of the solved editions."""
    for path in notebooks.glob("*/solutions/*.ipynb"):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        kept = [cell | {"outputs": []} for cell in cells if tagged(cell, "solution")]
        name = f"{COURSE}/notebooks/{path.relative_to(notebooks).as_posix()}"
        yield name, json.dumps({"cells": kept}).encode()


def _libraries() -> Iterator[tuple[str, bytes]]:
    for library in PURE_PYTHON:
        spec = find_spec(library)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for path in folder.rglob("*.py"):
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()
        for file in installed_files(library) or ():
            if file.name.startswith("LICENSE"):
                yield f"{library}/{file.name}", file.read_binary()


def _numpy(wheel: Path) -> Iterator[tuple[str, bytes]]:
    """Without what only its developers use, which is half of it."""
    with ZipFile(wheel) as archive:
        for path in map(PurePosixPath, archive.namelist()):
            is_needed = path.suffix in (".py", ".so") and not {"tests", "f2py"} & set(path.parts)
            if is_needed or (path.suffix and "licenses" in path.parts):
                yield str(path), archive.read(str(path))


def _archive(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Not compressed, because the browser undoes gzip faster than its Python would."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, file in sorted(files):
            archive.writestr(ZipInfo(name), file)
    return content.getvalue()
