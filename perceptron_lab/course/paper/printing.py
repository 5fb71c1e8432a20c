"""Every lesson's worksheet and key, as pages that print on two sides of A4."""

import re
from collections.abc import Iterator
from pathlib import Path
from runpy import run_path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from ...homework.student import Draws
from ...language import LANGUAGES, speaking, text
from ..files import is_taken, write_whole
from ..location import FONT_FOLDER, LESSONS
from .questions import Grid, Question, written

SIDE = 200  # of a grid, in the units of its picture


class PaperError(Exception):
    """Something that the user can put right, said in their language."""


def place(grid: Grid, x: float, y: float) -> tuple[float, float]:
    across = (x - grid.x[0]) / (grid.x[-1] - grid.x[0])
    down = (grid.y[-1] - y) / (grid.y[-1] - grid.y[0])
    return round(SIDE * float(across), 1), round(SIDE * float(down), 1)


def far_ends(w: Any) -> list[Any]:
    """Two points of the line w0 + w1*x + w2*y = 0, beyond any grid."""
    normal = np.array(w[1:], dtype=float)
    nearest, along = -w[0] * normal / (normal @ normal), np.array([-w[2], w[1]]) / np.hypot(*normal)
    return [nearest - 20 * along, nearest + 20 * along]


def unbroken(words: str) -> str:
    """No line ends in the middle of a formula or a vector."""
    return re.sub(r" (?=[=+−←≥≤/Σ] )|(?<=[=+−←≥≤/Σ]) |(?<=\d,) (?=[−\d])", "\u00a0", words)


templates = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(text=text, place=place, side=SIDE, zip=zip)
templates.filters.update(written=written, far_ends=far_ends, unbroken=unbroken)


def worksheets(seed: int) -> Iterator[tuple[str, str, list[Question]]]:
    """Each lesson's name, title and questions."""
    for path in sorted(LESSONS.glob("*/worksheet.py")):
        sheet, lesson = run_path(str(path)), path.parent.name
        questions = [
            ask(Draws(str(seed), f"{lesson} {ask.__name__}")) for ask in sheet["QUESTIONS"]
        ]
        yield lesson, f"{lesson.split('_')[0]} {sheet['TITLE']}", questions


def pages(seed: int) -> Iterator[tuple[Path, bytes]]:
    # The seed would give a student the key, so a sheet shows these letters in its place.
    version = "".join(Draws(str(seed), "version").several("BCDFGHJKLMNPQRSTVWXZ", 4))
    for language in LANGUAGES:
        with speaking(language):
            for lesson, title, questions in worksheets(seed):
                for folder, ending in (("sheets", "html"), ("keys", "key.html")):
                    page = templates.get_template("sheet.html").render(
                        title=title,
                        questions=questions,
                        version=version,
                        seed=seed,
                        is_key=folder == "keys",
                    )
                    yield Path(folder, language, f"{lesson}-{version}.{ending}"), page.encode()


def write_worksheets(folder: Path, seed: int = 0) -> None:
    for above in (folder, *folder.parents):
        if (above / "perceptron-lab-assets").is_dir():
            raise PaperError(text("paper.in_a_site", folder=above))
    files = {folder / "font" / path.name: path.read_bytes() for path in FONT_FOLDER.glob("*.*")}
    files |= {folder / name: page for name, page in pages(seed)}
    for path, content in files.items():
        if is_taken(path) and not (path.is_file() and path.read_bytes() == content):
            raise PaperError(text("paper.in_the_way", path=path))  # even ours, if edited
    for path, content in files.items():
        write_whole(path, content)
