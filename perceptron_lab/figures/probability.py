"""A straight line and sigmoids, each read as a probability."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..models import LogisticRegression
from .basic import class_legend, draw_points
from .charts import charts
from .style import Picture, styled

sigmoid = LogisticRegression.activation


@styled()
def straight_line(data: Dataset, weights: ArrayLike) -> Picture:
    """The line w0 + w1 * x read as a probability, with the impossible heights shaded."""
    figure, [axes] = charts(6, 3.7)
    view = draw_points(axes, data, legend=False)
    class_legend(axes, outside=True)
    ends = np.array(view.limits(0))
    w0, w1 = np.asarray(weights)
    axes.plot(ends, w0 + w1 * ends, color=palette.INK)
    low, high = view.limits(1)
    for band, key in (((low, 0), "below_zero"), ((1, high), "above_one")):
        axes.axhspan(*band, color=palette.WRONG, alpha=0.1, lw=0)
        words = text(f"probability.{key}")
        axes.text(ends.mean(), sum(band) / 2, words, ha="center", va="center", color=palette.WRONG)
    axes.set_ylabel(text("probability.line_as_chance"))
    return figure


@styled()
def candidates(data: Dataset, weights: Mapping[str, ArrayLike]) -> Picture:
    """Sigmoids over one feature. Each stick is the probability given to what did not happen."""
    figure, panels = charts(8.4, 3.5, len(weights), sharey=True)
    for axes, (name, pair) in zip(panels, weights.items(), strict=True):
        w0, w1 = np.asarray(pair)
        view = draw_points(axes, data, legend=False)
        x = np.linspace(*view.limits(0), 200)
        axes.plot(x, sigmoid(w0 + w1 * x), color=palette.INK, lw=2)
        axes.vlines(data.X[:, 0], sigmoid(w0 + w1 * data.X[:, 0]), data.y, palette.WRONG, lw=1)
        axes.set_ylim(-0.08, 1.08)
        axes.set_ylabel(text("probability.of_positive"), parse_math=True)
        axes.label_outer()
        axes.set_title(f"{name}:  w = ({w0:g}, {w1:g})".replace("-", "−"), parse_math=False)
    class_legend(axes, outside=True)
    return figure
