"""What reading a table has to say: errors that stop it, and notes that come with the result."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ..language import text

Note = Callable[[], str]  # worded when shown, so that it follows set_language
MOST_LISTED = 12


class TableError(ValueError):
    """The file cannot be read as asked. The message says where, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows the message alone, because the fault is not in the code."""
        return [f"TableError: {self}"]


class MissingFile(TableError, FileNotFoundError):
    """There is no file at that path."""


def refusal(key: str, /, *advice: Note, **values: object) -> TableError:
    return TableError("\n".join(words() for words in (note(key, **values), *advice)))


def note(key: str, /, **values: object) -> Note:
    return partial(text, f"tables.{key}", **values)


def at_most(notes: list[Note], total: int | None = None) -> list[Note]:
    """The first few of `total` notes of one kind, and how many more there are."""
    more = (total or len(notes)) - MOST_LISTED
    return notes[:MOST_LISTED] + ([note("more", count=more)] if more > 0 else [])


def listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    return ", ".join(words[:MOST_LISTED] + ["…"] * (len(words) > MOST_LISTED))


def quoted(cells: Iterable[str]) -> str:
    """Enough of a row, or of one cell, to recognise it."""
    words = " | ".join(filter(None, cells))
    return words[:60] + "…" * (len(words) > 60)


def position(choice: Any, names: list[str], kind: str) -> int:
    """Find a sheet, a column or a class by name or position, or else list those that exist."""
    if isinstance(choice, str) and choice.strip() in names:
        return names.index(choice.strip())
    if not isinstance(choice, bool) and choice in range(-len(names), len(names)):
        return int(choice) % len(names)
    known = listed(f"{place}: {name!r}" for place, name in enumerate(names))
    raise refusal(f"unknown.{kind}", choice=choice, known=known)
