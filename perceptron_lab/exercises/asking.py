"""The three things that a learner can ask of an exercise, and how a teacher adds one."""

import re
from collections import Counter
from typing import Any

from ..language import text
from . import record
from .choice import Choice
from .feedback import Feedback
from .finding import defined, find
from .kinds import Exercise
from .validation import validate

CODE_MATHS_OR_TAG = re.compile(r"(`+).*?\1|(\$+).*?\2|<", re.DOTALL)

_hints_shown: Counter[str] = Counter()


class Note:
    """Markdown that a notebook renders and a terminal prints."""

    def __init__(self, markdown: str) -> None:
        self.markdown = markdown

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        """With no HTML, so that a<b is not taken for the start of a tag."""
        return CODE_MATHS_OR_TAG.sub(lambda m: "&lt;" if m[0] == "<" else m[0], self.markdown)


def define(exercise: Exercise) -> Note | None:
    """Let `check`, `hint` and `solution` find this exercise, in place of any of the same name.

    A choice gives back its question and options, for the cell to show.
    """
    validate(exercise)
    defined[exercise.name] = exercise
    del _hints_shown[exercise.name]
    return Note(exercise.markdown()) if isinstance(exercise, Choice) else None


def check(name: str, answer: Any = ...) -> Feedback:
    """Say whether an answer is right, wrong or not attempted yet. It never raises."""
    try:
        exercise = find(name)
    except LookupError as unknown:
        return Feedback("", "not_attempted", str(unknown))
    return record.check(exercise, answer)


def hint(name: str) -> Note:
    """One more hint each time it is called, each telling more than the last."""
    try:
        exercise = find(name)
    except LookupError as unknown:
        return Note(str(unknown))
    hints = exercise.hints
    if not hints:
        return Note(text("exercises.no_hints"))
    _hints_shown[name] += 1
    shown = [
        f"**{text('exercises.hint', number=number, total=len(hints))}** {words}"
        for number, words in enumerate(hints[: _hints_shown[name]], start=1)
    ]
    if len(shown) < len(hints):
        shown.append(text("exercises.more_hints"))
    elif exercise.solution:
        shown.append(text("exercises.no_more_hints", name=name))
    return Note("\n\n".join(shown))


def solution(name: str) -> Note:
    """The worked solution."""
    try:
        exercise = find(name)
    except LookupError as unknown:
        return Note(str(unknown))
    return Note(str(exercise.solution or text("exercises.no_solution")))
