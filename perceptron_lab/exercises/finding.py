"""An exercise by its name: one defined in this notebook, or else one of the course's."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from ..course.location import LESSONS, NOTEBOOKS
from ..language import get_language, text
from .kinds import Exercise

CHECK_CALL = re.compile(r'^check\("([^"]+)"', re.MULTILINE)

defined: dict[str, Exercise] = {}


def find(name: str) -> Exercise:
    if isinstance(name, str) and name in defined:
        return defined[name]
    folders = (path.parent for path in LESSONS.glob("*/exercises.py"))
    names = list(defined)
    for folder in _likeliest_first(folders, name):
        for exercise in load(folder.name).EXERCISES:
            if exercise.name == name:
                return exercise
            names.append(exercise.name)
    for nearest in get_close_matches(str(name).lower(), names, n=1):
        raise LookupError(text("exercises.nearest", name=name, nearest=nearest))
    raise LookupError(text("exercises.unknown", name=name))


@cache
def load(lesson: str) -> ModuleType:
    """The exercises.py of a lesson, such as "04_adaline"."""
    spec = spec_from_file_location(f"{lesson}.exercises", LESSONS / lesson / "exercises.py")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    for exercise in module.EXERCISES:
        exercise.solution = WorkedAnswer(exercise.name)
    return module


@dataclass
class WorkedAnswer:
    """Words that are read, when asked for, from the solutions edition of the lesson."""

    name: str

    def __str__(self) -> str:
        notebooks = (NOTEBOOKS / get_language() / "solutions").glob("*.ipynb")
        for path in _likeliest_first(notebooks, self.name):
            cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
            solved = (cell for cell in cells if "solution" in cell["metadata"].get("tags", []))
            sources = ("".join(cell["source"]) for cell in solved)
            for code in sources:
                if CHECK_CALL.findall(code) == [self.name]:
                    return f"```python\n{code}\n```\n\n{next(sources)}"
        return text("exercises.no_solution")


def _likeliest_first(paths: Iterable[Path], name: str) -> list[Path]:
    """Those with the exercise's number come first, so that the rest are seldom read."""
    return sorted(paths, key=lambda path: (path.name[:2] != str(name)[:2], path))
