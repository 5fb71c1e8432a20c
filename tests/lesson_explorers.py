"""A lesson's own explorers, moved as its reader would move them."""

import warnings

import matplotlib
import numpy as np

from lessons import build
from tests.test_exercises import run


def explorers(number):
    """Run the learner's edition, and return the explorers that it shows, in order."""
    [source] = build.LESSONS.glob(f"{number}_*.md")
    cells, names = build.edition(source, "en", solved=False).cells, {}
    with warnings.catch_warnings(), np.printoptions(), matplotlib.rc_context():
        shown = [run(cell.source, names) for cell in cells if cell.cell_type == "code"]
    return [view for view in shown if hasattr(view, "touched")]


def slide(view, eta, epoch):
    """Move both sliders. Python could set any rate, but a reader has only the slider's."""
    assert eta in view.rates, f"{eta} is not on the slider"
    view.eta, view.epoch = eta, epoch
    return view
