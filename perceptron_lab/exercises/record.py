"""What a learner has solved, with which settings, and what they missed at the first try."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from ..language import text
from .feedback import Feedback
from .finding import defined
from .kinds import Exercise, Goal
from .settings import apply, settings_of
from .stores import Store, default_store

FORMAT = 1

store = default_store()


@dataclass(frozen=True)
class Entry:
    format: int = FORMAT
    missed: bool = False  # at the first try
    solved: bool = False  # at any time
    settings: Any = None  # of the explorer that last solved it


def use(other: Store) -> None:
    """Keep progress in this store from now on."""
    global store
    store = other


def read(name: str) -> Entry | None:
    """None if it has not been tried, or its entry is damaged. A later format's says nothing."""
    with suppress(ValueError, TypeError, KeyError):
        found = json.loads(store.read(name) or "")
        return Entry(found["format"]) if found["format"] > FORMAT else Entry(**found)
    return None


def check(exercise: Exercise, answer: Any) -> Feedback:
    """Judge the answer, and remember the outcome. No verdict ever comes from memory."""
    name = f"own {exercise.name}" if exercise.name in defined else exercise.name
    feedback, before = exercise.check(answer), read(name)
    in_explorer = isinstance(exercise, Goal) and exercise.in_explorer
    if feedback.verdict == "not_attempted":
        if in_explorer and before and before.settings and not getattr(answer, "touched", True):
            return _check_restored(exercise, answer, before.settings) or feedback
        return feedback
    entry = before or Entry(missed=not feedback)
    if feedback:
        entry = replace(entry, solved=True, settings=settings_of(answer) if in_explorer else None)
    if entry != before and entry.format == FORMAT:
        store.write(name, json.dumps(asdict(entry)))
    return feedback


def _check_restored(exercise: Exercise, view: Any, settings: Any) -> Feedback | None:
    """Put the settings back, as after a restart. If they no longer solve it, take them away."""
    opening = settings_of(view)
    with suppress(ValueError, TypeError, LookupError, AttributeError):
        apply(settings, view)
        if feedback := exercise.check(view):
            return replace(feedback, message=f"{text('exercises.restored')} {feedback.message}")
    apply(opening, view)
    view.touched = False
    return None
