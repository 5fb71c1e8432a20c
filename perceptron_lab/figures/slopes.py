"""Adaline with a single weight, z = w * x: its errors, its bowl and the bowl's slope."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from .. import palette
from ..datasets import as_dataset
from ..language import text
from ..net_input import Array
from .basic import draw_points
from .charts import charts
from .sketch import arrow, sheet
from .style import Picture, styled

Loss = Callable[[float], float]

NUDGE = 0.001
STEPS = 3
WEIGHT_RANGE = (-0.2, 1.4)


@styled()
def errors_and_bowl(x: Array, y: Array, loss: Loss, w: float) -> Picture:
    """The errors of the line z = w * x, and where that w lies in the bowl."""
    figure, [left, right] = charts(8.4, 3.4, columns=2)
    view = draw_points(left, as_dataset(x[:, None], y), negative_target=-1, legend=False)
    ends = np.array(view.limits(0))
    [line] = left.plot(ends, w * ends, color=palette.INK)
    errors = left.vlines(x, w * x, y, palette.WRONG, lw=2)
    left.legend([line, errors], [f"$z = {w:g}x$", text("slopes.error")])
    left.set_xlabel("$x$", parse_math=True)
    left.set_ylabel(text("slopes.target_and_z"), parse_math=True)
    left.set_title(text("slopes.one_w"))

    _draw_bowl(right, loss)
    right.plot(w, loss(w), "o", color=palette.WRONG, markersize=8)
    right.annotate(
        f"$w = {w:g},\\ L = {loss(w):g}$", (w, loss(w)), (10, 4), textcoords="offset points"
    )
    right.set_title(text("slopes.every_w"))
    return figure


@styled()
def tangents(loss: Loss, weights: Sequence[float]) -> Picture:
    """The bowl with its measured slope at each of these weights."""
    figure, [axes] = charts(6.4, 3.4)
    _draw_bowl(axes, loss)
    reach = np.array([-0.17, 0.17])
    for w in weights:
        slope = round((loss(w + NUDGE) - loss(w - NUDGE)) / (2 * NUDGE), 6) + 0.0
        axes.plot(w + reach, loss(w) + slope * reach, color=palette.WRONG, lw=2)
        axes.plot(w, loss(w), "o", color=palette.WRONG)
        advice = "go_right" if slope < 0 else "go_left" if slope > 0 else "stay"
        words = text(f"slopes.{advice}", slope=_signed(slope))
        shift = (-26 * np.sign(slope), 22)
        axes.annotate(words, (w, loss(w)), shift, textcoords="offset points", ha="center")
    return figure


@styled()
def chain(x: float = 2, y: float = 1, w: float = 2) -> Picture:
    """How a nudge to the weight passes through z and the error to one sample's loss."""

    def stages(w: float) -> Array:
        return np.array([w, w * x, y - w * x, 0.5 * (y - w * x) ** 2])

    values = stages(w)
    changes = stages(w + NUDGE) - values
    names = ["weight", "net_input", "error_r", "own_loss"]
    formulas = ["w", "z = wx", "r = y - z", r"\ell = \frac{1}{2}r^2"]
    factors = [("x", x), ("-1", -1), ("r", values[2])]

    figure, axes = sheet(8.4, 2.3)
    axes.set(xlim=(-0.88, 3.38), ylim=(-1.29, 0.94))
    box = {"boxstyle": "round,pad=0.5", "facecolor": "#EAF3F9", "edgecolor": palette.POSITIVE}
    for place, (name, formula) in enumerate(zip(names, formulas, strict=True)):
        axes.text(place, 0.68, text(f"slopes.{name}"), ha="center")
        axes.text(place, 0.2, f"${formula}$", ha="center", va="center", fontsize=13, bbox=box)
        axes.text(place, -0.55, _signed(values[place]).lstrip("+"), ha="center")
        axes.text(place, -1, _signed(round(changes[place], 4)), ha="center", color=palette.WRONG)
    for place, (symbol, factor) in enumerate(factors):
        link = {"arrowstyle": "->", "color": palette.INK}
        axes.annotate("", (place + 0.7, 0.2), (place + 0.3, 0.2), arrowprops=link)
        axes.text(place + 0.5, 0.33, f"${symbol}$", ha="center", fontsize=12)
        times = f"× ({_signed(factor)}) →"
        axes.text(place + 0.5, -1, times, ha="center", color=palette.INK)
    axes.text(-0.85, -0.55, text("slopes.value"))
    axes.text(-0.85, -1, text("slopes.change"), color=palette.WRONG)
    return figure


@styled()
def descents(loss: Loss, derivative: Loss, rates: Sequence[float]) -> Picture:
    """The first steps down the bowl from w = 0, at each of these rates."""
    figure, panels = charts(8.6, 2.7, len(rates))
    for axes, eta in zip(panels, rates, strict=True):
        path = [0.0]
        for _ in range(STEPS):
            path.append(path[-1] - eta * derivative(path[-1]))
        places = [(w, loss(w)) for w in path]
        _draw_bowl(axes, loss, (min(*path, WEIGHT_RANGE[0]), max(*path, WEIGHT_RANGE[1])))
        axes.plot(*np.transpose(places), "o", color=palette.WRONG, markersize=4)
        for start, end in pairwise(places):
            if not np.allclose(start, end):
                arrow(axes, start, end, color=palette.WRONG)
        axes.set_title(f"η = {eta:g}")
    return figure


def _draw_bowl(axes: Axes, loss: Loss, ends: tuple[float, float] = WEIGHT_RANGE) -> None:
    weights = np.linspace(*ends, 100)
    axes.plot(weights, [loss(w) for w in weights], color=palette.INK)
    axes.set(xlabel=text("slopes.weight_axis"), ylabel=text("slopes.loss_axis"), ylim=(0, None))


def _signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"
