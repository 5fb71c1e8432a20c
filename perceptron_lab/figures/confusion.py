"""The confusion matrix: how many samples of each class got each prediction."""

from itertools import product
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..training import checks
from .charts import charts
from .style import Picture, styled

OUTCOMES = [["true_negative", "false_positive"], ["false_negative", "true_positive"]]


@styled()
def matrix(data: Dataset, predicted: ArrayLike, positive: Any = None) -> Picture:
    """True classes down the side and predicted ones across, the negative class first."""
    classes = checks.two_classes(data.y, positive)
    guesses = checks.known_labels(predicted, len(data.y), classes)
    figure, [axes] = charts(5.6, 3.8)
    for row, column in product((0, 1), repeat=2):
        count = np.sum((data.y == classes[row]) & (guesses == classes[column]))
        colour = palette.SERIES[0] if row == column else palette.WRONG
        corner = (column - 0.49, row - 0.48)
        axes.add_patch(Rectangle(corner, 0.98, 0.96, color=colour, alpha=0.2, lw=0))
        axes.text(column, row, str(count), ha="center", fontsize=24)
        outcome = text(f"confusion.{OUTCOMES[row][column]}")
        axes.text(column, row + 0.1, outcome, ha="center", va="top", fontsize=10)
    names = [
        text(f"confusion.{side}", name=fill(data.name_of(label), 14))
        for side, label in zip(("negative", "positive"), classes, strict=True)
    ]
    axes.set_xticks([0, 1], names, parse_math=False)
    axes.set_yticks([0, 1], names, parse_math=False)
    axes.set(xlim=(-0.5, 1.5), xlabel=text("confusion.predicted"))
    axes.set(ylim=(1.5, -0.5), ylabel=text("confusion.actual"))
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
    return figure
