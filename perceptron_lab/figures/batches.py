"""Full-batch, mini-batch and per-sample descent on Adaline's bowl."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..models import Adaline
from ..net_input import Array, with_ones
from ..training.problem import Problem
from ..training.trace import Steps
from .basic import LINE_STYLES
from .bowls import draw_contours, draw_path, lowest_point
from .charts import charts
from .style import Picture, styled


@styled()
def pushes(data: Dataset, weights: Array) -> Picture:
    """Each sample's (y - z) * x at these weights as a thin arrow, and their mean as a thick one."""
    figure, [axes] = charts(5.2, 3.6)
    each = (data.y - with_ones(data.X) @ weights)[:, None] * data.X
    tails = np.zeros_like(each).T
    true_length: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1}
    axes.quiver(*tails, *each.T, color=palette.POSITIVE, alpha=0.4, width=0.004, **true_length)
    axes.quiver(0, 0, *each.mean(axis=0), color=palette.WRONG, width=0.018, **true_length)
    axes.update_datalim(each)
    axes.margins(0.06)
    axes.set_aspect("equal", adjustable="datalim")
    axes.set(xlabel=text("batches.on_w1"), ylabel=text("batches.on_w2"))
    return figure


@styled()
def paths(data: Dataset, eta: float, epochs: int, sizes: Sequence[int]) -> Picture:
    """Every update of shuffled descent with each batch size, on the same contours."""
    figure, panels = charts(8.8, 3.4, len(sizes), sharey=True)
    for axes, size in zip(panels, sizes, strict=True):
        path = _every_update(_problem(data, size), eta, epochs)
        bottom = lowest_point(data)
        draw_contours(axes, data, bottom[0], bottom[1:] / 2 + [0.3, 0], 0.85)
        draw_path(axes, path)
        axes.label_outer()
        axes.set_title(
            text("batches.updates", name=batch_name(size, len(data.y)), count=len(path) - 1)
        )
    return figure


@styled()
def race(data: Dataset, rates: dict[int, float], epochs: int = 2) -> Picture:
    """The loss against the samples read so far. `rates` gives each batch size its rate."""
    figure, [axes] = charts(6.8, 3.5)
    samples = len(data.y)
    for style, (size, eta) in zip(LINE_STYLES, rates.items(), strict=False):
        problem = _problem(data, size)
        path = _every_update(problem, eta, epochs)
        shown = np.arange(0, len(path), max(1, 50 // size))
        loss, _ = problem.measure(path[shown])
        label = text("batches.rate", name=batch_name(size, samples), eta=f"{eta:.5f}".rstrip("0"))
        axes.step(shown * size, loss, where="post", ls=style, lw=2, label=label)
    axes.set(xlabel=text("batches.read"), ylabel=text("figures.loss"), ylim=(0, None))
    axes.legend(loc="lower right")
    return figure


@styled()
def jitter(data: Dataset, rates: Sequence[float], epochs: int = 30) -> Picture:
    """A close view of the bottom, with the last three epochs of per-sample descent."""
    figure, panels = charts(8.8, 3.3, len(rates), sharey=True)
    bottom = lowest_point(data)
    for axes, eta in zip(panels, rates, strict=True):
        path = _every_update(_problem(data, 1), eta, epochs)
        draw_contours(axes, data, bottom[0], bottom[1:], 0.25)
        draw_path(axes, path[-3 * len(data.y) :], mark_start=False)
        axes.lines[0].set(markersize=8)
        axes.label_outer()
        axes.set_title(f"η = {eta:g}")
    return figure


def _problem(data: Dataset, size: int) -> Problem:
    return Adaline(batch_size=size, shuffle=True).problem(data.X, data.y > 0)


def _every_update(problem: Problem, eta: float, epochs: int) -> Array:
    """The weights at the start and after each update. A model's history keeps only the epochs."""
    return Steps(problem, np.zeros(problem.inputs.shape[1]), eta, epochs, seed=0).path


def batch_name(size: int, samples: int) -> str:
    kind = "per_sample" if size == 1 else "full" if size >= samples else "mini"
    return text(f"batches.{kind}", size=size)
