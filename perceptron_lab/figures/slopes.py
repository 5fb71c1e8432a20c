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
from .sketch import arrow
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
        words = text(f"slopes.{advice}", slope=signed(slope))
        shift = (-26 * np.sign(slope), 22)
        axes.annotate(words, (w, loss(w)), shift, textcoords="offset points", ha="center")
    return figure


@styled()
def descents(loss: Loss, derivative: Loss, rates: Sequence[float]) -> Picture:
    """The first steps down the bowl from w = 0, at each of these rates."""
    columns = min(len(rates), 4)
    rows = -(-len(rates) // columns)
    figure, panels = charts(8.6, 2.7 * rows, columns, rows, len(rates))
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


def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"
