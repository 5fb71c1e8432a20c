"""What a check says."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from ..language import text
from ..notebook import as_text, brief

Verdict = Literal["correct", "wrong", "not_attempted"]

COLOURS = {"correct": "#009E73", "wrong": "#D55E00", "not_attempted": "#8A8A8A"}
LONGEST_VALUE = 400


@dataclass(frozen=True, repr=False)
class Feedback:
    name: str
    verdict: Verdict
    message: str = ""
    mistake: str | None = None  # the key of a recognised mistake
    evidence: tuple[tuple[str, str], ...] = ()  # (heading, value): input, expected, actual
    offers: tuple[str, ...] = ()  # "hint" and "solution", where the exercise has them
    folds_expected: bool = False  # where the expected value is the whole answer
    advice: str = ""  # on the error that the answer raised

    def __bool__(self) -> bool:
        return self.verdict == "correct"

    @property
    def heading(self) -> str:
        return text(f"exercises.{self.verdict}")

    @property
    def footer(self) -> str:
        if self or not self.offers:
            return ""
        return text(f"exercises.help.{'_and_'.join(self.offers)}", name=self.name)

    def __repr__(self) -> str:
        evidence = [f"  {heading} {value}" for heading, value in self.evidence]
        lines = [f"{self.heading} {self.message}".strip(), self.advice, *evidence, self.footer]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{self.heading}</b> {_with_code(self.message)}</div>"]
        if self.advice:
            parts.append(f"<div>{_with_code(self.advice)}</div>")
        for heading, value in self.evidence:
            line = f"{heading} <code>{as_text(value)}</code>".replace("\n", "<br>")
            if self.folds_expected and heading == text("exercises.expected"):
                line = f"<details><summary>{text('exercises.unfold')}</summary>{line}</details>"
            parts.append(f"<div>{line}</div>")
        if self.footer:
            parts.append(f'<div style="opacity:.75">{_with_code(self.footer)}</div>')
        return _box("".join(parts), COLOURS[self.verdict])


@dataclass(frozen=True, repr=False)
class Advice:
    """What to do about an error that came before any check."""

    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return _box(_with_code(self.message), COLOURS["wrong"])


def evidence(given: Any, expected: Any, actual: Any) -> tuple[tuple[str, str], ...]:
    """The input (named values, a sentence, or None), the right value and the learner's."""
    if isinstance(given, dict):
        given = ", ".join(f"{name} = {_shortened(value)}" for name, value in given.items())
    rows = {"given": given, "expected": _shortened(expected), "actual": _shortened(actual)}
    return tuple((text(f"exercises.{key}"), value) for key, value in rows.items() if value)


def printed(words: str) -> tuple[tuple[str, str], ...]:
    """A further row of evidence, for a learner who looks for a bug with `print`."""
    return ((text("exercises.printed"), _shortened(words.strip())),) if words.strip() else ()


def _box(html: str, colour: str) -> str:
    style = f"border-left:4px solid {colour};padding:4px 12px;line-height:1.8"
    return f'<div style="{style}">{html}</div>'


def _shortened(value: Any) -> str:
    shown = brief(value)
    return shown if len(shown) <= LONGEST_VALUE else shown[:LONGEST_VALUE] + " …"


def _with_code(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", as_text(message))
