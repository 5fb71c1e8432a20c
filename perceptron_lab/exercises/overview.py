"""What a learner has done in the whole course, and what to go back to."""

from ..course.location import LESSONS
from ..language import text
from . import record
from .asking import Note
from .choice import Choice
from .finding import load


def progress() -> Note:
    """A table of the lessons, with the exercises that are solved and those that are left."""
    rows = [text("exercises.overview.heading"), "|:--|:--|:--|"]
    for lesson in _lessons():
        entries = {exercise.name: record.read(exercise.name) for exercise in load(lesson).EXERCISES}
        left = [f"`{name}`" for name, entry in entries.items() if not (entry and entry.solved)]
        if any(entries.values()):
            state = f"{len(entries) - len(left)} / {len(entries)} "
            state += f"| {', '.join(left)}" if left else "✓ |"
        else:
            state = f"{text('exercises.overview.not_begun')} |"
        rows.append(f"| {_link(lesson)} | {state} |")
    if record.store.has_failed:
        rows += ["", text("exercises.overview.not_saved")]
    return Note("\n".join(rows))


def review() -> Note:
    """The questions that were missed at the first try, each with the lesson that explains it."""
    lessons, parts = _lessons(), []
    by_number = {_number(lesson): lesson for lesson in lessons}
    for lesson in lessons:
        for exercise in load(lesson).EXERCISES:
            entry = record.read(exercise.name)
            if isinstance(exercise, Choice) and entry and entry.missed:
                link = _link(by_number.get(exercise.lesson, lesson))
                again = f'`check("{exercise.name}", "...")`'
                parts.append(f"{link} · {again}\n\n{exercise.markdown()}")
    if not parts:
        return Note(text("exercises.overview.nothing_missed"))
    return Note("\n\n---\n\n".join([text("exercises.overview.missed"), *parts]))


def _lessons() -> list[str]:
    return sorted(path.parent.name for path in LESSONS.glob("*/exercises.py"))


def _number(lesson: str) -> str:
    return lesson.partition("_")[0]


def _link(lesson: str) -> str:
    return f"[{text('exercises.overview.lesson', number=_number(lesson))}]({lesson}.ipynb)"
