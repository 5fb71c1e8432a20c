"""Run notebook cells in this process, as a kernel would, and move their explorers."""

import ast
import warnings
from functools import cache
from pathlib import Path

from lessons import build
from perceptron_lab import TrainingWarning


def run(code, names):
    """Run a cell and return the value of its last line, as Jupyter shows it."""
    *body, last = ast.parse(code).body
    # Lessons diverge on purpose. Elsewhere in the tests, that is an error.
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        if not isinstance(last, ast.Expr):
            return exec(code, names)
        exec(compile(ast.Module(body, []), "cell", "exec"), names)
        return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def code_cells(source, language="en", solved=False):
    return [c for c in build.edition(source, language, solved).cells if c.cell_type == "code"]


class Lesson:
    """The lesson in the folder of this file."""

    def __init__(self, beside):
        self.source = Path(beside).with_name("lesson.md")

    def names(self):
        """What its solved edition leaves behind. It is run once, so change nothing in it."""
        return _solved(self.source)

    def answer(self, name):
        """An exercise's solution without its check, from which to make wrong answers."""
        cells = (cell.source for cell in code_cells(self.source, solved=True))
        return next(code for code in cells if f'check("{name}"' in code).rpartition("check(")[0]

    def explorers(self, solved=False):
        """Run an edition afresh, and return the explorers that it shows, in order."""
        names = {}
        shown = [run(cell.source, names) for cell in code_cells(self.source, solved=solved)]
        return [view for view in shown if hasattr(view, "touched")]


@cache
def _solved(source):
    names = {}
    for cell in code_cells(source, solved=True):
        run(cell.source, names)
    return names


def moved(view, **controls):
    for name, value in controls.items():
        setattr(view, name, value)
    return view


def slide(view, eta, epoch):
    """Move both sliders. Python could set any rate, but a reader has only the slider's."""
    assert eta in view.rates, f"{eta} is not on the slider"
    return moved(view, eta=eta, epoch=epoch)


def losses(view, eta, epoch):
    """Each panel's loss curve, up to this epoch."""
    return [model.history_.loss for model in slide(view, eta, epoch).models]


def epochs_needed(view, rates, last=40):
    return [slide(view, eta, last).model.n_epochs_ for eta in rates]
