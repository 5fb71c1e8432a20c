"""For the MP neuron: truth tables as the corners of a square."""

from collections.abc import Collection
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from .. import palette
from ..datasets import gate
from ..geometry import View
from ..language import text
from .basic import draw_line
from .charts import charts
from .sketch import PALE_NEGATIVE
from .style import Picture, styled

CORNERS = gate("and").X
SQUARE = View(low=np.full(2, -0.45), span=np.full(2, 1.9))


@styled()
def sixteen_tables(found: Collection[tuple[int, ...]]) -> Picture:
    """Every two-input truth table, with a line across those that a neuron was found for."""
    figure, panels = charts(8.6, 3.0, columns=8, rows=2)
    tables = product((0, 1), repeat=4)
    for axes, outputs in zip(panels, tables, strict=True):
        draw_corners(axes, outputs, size=45)
        axes.set(xticks=[], yticks=[])
        axes.set_title(" ".join(map(str, outputs)))
        axes.spines[:].set(visible=True, color=palette.FAINT)
        if outputs in found:
            draw_line(axes, _parting_line(outputs), SQUARE, lw=1.5)
        else:
            axes.set_facecolor(PALE_NEGATIVE)
            axes.text(0.5, 0.5, "?", ha="center", va="center", size=18, color=palette.WRONG)
    figure.supxlabel(text("logic.key"), size=10)
    return figure


def draw_corners(axes: Axes, outputs: tuple[int, ...], size: float) -> None:
    fires = np.array(outputs) == 1
    x1, x2 = CORNERS.T
    axes.scatter(x1[fires], x2[fires], size, palette.POSITIVE, marker="^", zorder=3)
    axes.scatter(x1[~fires], x2[~fires], size, palette.NEGATIVE, marker="o", zorder=3)
    axes.set(xlim=SQUARE.limits(0), ylim=SQUARE.limits(1), aspect=1)


def _parting_line(outputs: tuple[int, ...]) -> np.ndarray:
    """Weights (w0, w1, w2) of a line that stays well clear of the corners."""
    fires = np.array(outputs) == 1
    weights = np.sign(fires @ (CORNERS - 0.5))  # does switching this input on help it to fire?
    sums = CORNERS @ weights
    lowest_firing = sums[fires].min(initial=sums.max() + 1)
    highest_silent = sums[~fires].max(initial=sums.min() - 1)
    return np.append(-(lowest_firing + highest_silent) / 2, weights)
