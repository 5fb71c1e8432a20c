"""What a lesson's first cell sets up, and the small tables that lessons show."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from html import escape
from typing import Any

import numpy as np

from .course.kernel import advise_on_errors
from .language import catalogue, set_language, text
from .training.outcome import TrainingWarning

MOST_TABLE_ROWS = 200


def start_lesson(language: str) -> None:
    """Set the language, short numbers, the look of plots, plain messages, and advice on errors."""
    set_language(language)
    np.set_printoptions(precision=4, suppress=False, legacy="1.25")  # 0.5, not np.float64(0.5)
    with suppress(ModuleNotFoundError):  # a web page has no matplotlib
        import matplotlib

        from .figures.style import STYLE

        matplotlib.rcParams.update(STYLE)
    # Last in the list, it only stops Python from hiding a repeat. The user's filters come first.
    warnings.simplefilter("always", TrainingWarning, append=True)
    if getattr(warnings.showwarning, "func", None) is not _show_warning:
        warnings.showwarning = partial(_show_warning, warnings.showwarning)
    advise_on_errors()


def _show_warning(
    as_before: Callable[..., None], message: Any, category: Any, *where: Any, **more: Any
) -> None:
    """In a lesson, divergence is something to read about. It needs no red box or file name."""
    if issubclass(category, TrainingWarning):
        print(message)
    else:
        as_before(message, category, *where, **more)


def brief(value: Any, figures: int = 6) -> str:
    """A value as a person would write it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(brief(item, figures) for item in value)}]"
    if isinstance(value, float):
        return f"{value + 0.0:.{figures}g}"
    return str(value)


class Table:
    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row) for row in self.rows)

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{as_text(cell)}</{tag}>' for cell in cells)}</tr>"

        head, body = line("th", self.rows[0]), "".join(line("td", row) for row in self.rows[1:])
        return f'<table style="font-size:1em"><thead>{head}</thead><tbody>{body}</tbody></table>'


def as_text(words: str) -> str:
    """HTML that shows `words` as typed. MathJax cannot pair $ signs in separate elements."""
    return escape(words).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def table(**columns: Any) -> Table:
    """Columns of equal length, side by side. Familiar names appear in the chosen language."""
    lengths = {name: len(values) for name, values in columns.items()}
    if len(set(lengths.values())) != 1:
        raise ValueError(text("notebook.lengths", lengths=lengths))
    known = catalogue("columns")
    rows = [[text(f"columns.{name}") if name in known else name for name in columns]]
    for row in zip(*columns.values(), strict=True):
        if len(rows) > MOST_TABLE_ROWS:
            rows.append(["…"] * len(columns))
            break
        rows.append([brief(cell) for cell in row])
    return Table(rows)
