"""The curves behind logistic regression: exp, the sigmoid, the logarithm and the two losses."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..logistic_regression import LogisticRegression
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
def exp_and_sigmoid() -> Picture:
    figure, [left, right] = charts(8.4, 3.1, columns=2)
    z = np.linspace(-3, 2.2, 100)
    left.plot(z, np.exp(z), color=palette.INK, lw=2)
    _mark(left, 0, 1, "$e^0 = 1$")
    left.set(xlabel="$z$", ylabel="$e^z$", ylim=(0, None), title=text("probability.exp"))
    z = np.linspace(-7, 7, 200)
    right.plot(z, sigmoid(z), color=palette.INK, lw=2)
    right.hlines([0, 1], z[0], z[-1], palette.FAINT, ":")
    _mark(right, 0, 0.5, r"$\sigma(0) = 0.5$")
    right.set(xlabel="$z$", ylabel=r"$\sigma(z)$", title=text("probability.sigmoid"))
    return figure


@styled()
def candidates(data: Dataset, weights: Mapping[str, ArrayLike]) -> Picture:
    """Sigmoids over one feature. Each stick is the probability given to what did not happen."""
    figure, panels = charts(8.4, 3.5, len(weights), same_heights=True)
    for axes, (name, pair) in zip(panels, weights.items(), strict=True):
        w0, w1 = np.asarray(pair)
        view = draw_points(axes, data, legend=False)
        x = np.linspace(*view.limits(0), 200)
        axes.plot(x, sigmoid(w0 + w1 * x), color=palette.INK, lw=2)
        axes.vlines(data.X[:, 0], sigmoid(w0 + w1 * data.X[:, 0]), data.y, palette.WRONG, lw=1)
        axes.set_ylim(-0.08, 1.08)
        axes.set_ylabel(text("probability.of_positive"), parse_math=True)
        axes.set_title(f"{name}:  w = ({w0:g}, {w1:g})".replace("-", "−"), parse_math=False)
    class_legend(axes, outside=True)
    return figure


@styled()
def minus_log() -> Picture:
    """One sample's log loss against the probability given to its true class."""
    figure, [axes] = charts(5.6, 3.1)
    q = np.linspace(0.005, 1, 300)
    axes.plot(q, -np.log(q), color=palette.INK, lw=2)
    for chance, key in ((0.01, "sure_and_wrong"), (0.5, "unsure"), (0.99, "sure_and_right")):
        axes.plot(chance, -np.log(chance), "o", color=palette.WRONG)
        words = text(f"probability.{key}", loss=-np.log(chance))
        side = "left" if chance < 0.5 else "center"
        shift = (10, -4) if chance < 0.5 else (0, 12)
        axes.annotate(words, (chance, -np.log(chance)), shift, textcoords="offset points", ha=side)
    axes.set(xlabel=text("probability.of_truth"), ylabel=r"$-\ln q$", xlim=(-0.02, 1.15))
    return figure


@styled()
def two_losses() -> Picture:
    """The squared error and the log loss of one positive sample, against its net input."""
    figure, panels = charts(8.4, 3.1, columns=2)
    z = np.linspace(-8, 6, 200)
    losses = {
        "squared": 0.5 * (1 - sigmoid(z)) ** 2,
        "log_loss": LogisticRegression.loss(z, np.ones_like(z)),
    }
    for axes, (name, loss) in zip(panels, losses.items(), strict=True):
        axes.plot(z, loss, color=palette.INK, lw=2)
        axes.axvspan(z[0], 0, color=palette.WRONG, alpha=0.1, lw=0)
        axes.text(0.03, 0.08, text("probability.wrong_side"), transform=axes.transAxes)
        axes.set(xlabel="$z$", ylabel=text("figures.loss"), xlim=(z[0], z[-1]), ylim=(0, None))
        axes.set_title(text(f"probability.{name}"))
    return figure


def _mark(axes: Axes, x: float, y: float, words: str) -> None:
    axes.plot(x, y, "o", color=palette.WRONG)
    axes.annotate(words, (x, y), (-8, 6), textcoords="offset points", ha="right")
