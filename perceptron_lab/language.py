"""Which language figures, controls and messages speak. The words are in strings/."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .course import work_folder

LANGUAGES = ("zh", "en")
STRINGS = Path(__file__).parent / "strings"

# A Chinese lesson stays Chinese even when its first cell has not been run.
_language = "zh" if work_folder.locate()[1][:1] == ("zh",) else "en"
_for_now: ContextVar[str] = ContextVar("language")  # widget callbacks run on another thread


def set_language(language: str) -> None:
    """Choose "zh" (Chinese) or "en" (English) for everything shown from now on."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(text("models.language", value=language))
    _language = language


def get_language() -> str:
    return _for_now.get(_language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language inside a `with` block."""
    token = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(token)


@dataclass(frozen=True)
class Words:
    """The same thing said in both languages. `str` gives it in the chosen one, as typed."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.zh if get_language() == "zh" else self.en

    def format(self, **values: object) -> str:
        return str(self).format(**values)


@cache
def catalogue(name: str) -> dict[str, Any]:
    """The contents of strings/NAME.toml."""
    import tomllib

    return tomllib.loads((STRINGS / f"{name}.toml").read_text(encoding="utf-8"))


def entry(key: str) -> dict[str, Any]:
    """The TOML table at "file.table.subtable"."""
    name, *path = key.split(".")
    found = catalogue(name)
    for part in path:
        found = found[part]
    return found


def text(key: str, /, **values: object) -> str:
    """The string at "file.key" in the chosen language, with any {blanks} filled in."""
    template: str = entry(key)[get_language()]
    return template.format(**values) if values else template
