"""Adaline's loss over weight space, for data with two features."""

import numpy as np
from matplotlib.axes import Axes

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..models import Adaline
from ..net_input import Array, with_ones
from .charts import charts
from .style import Picture, styled

RINGS = 7
GRID = 81


@styled()
def shapes(raw: Dataset, standardized: Dataset) -> Picture:
    """Each bowl cut along its flattest and steepest directions, at the same scale and heights."""
    figure, panels = charts(8.4, 3.3, columns=2, sharey=True)
    # The grid is finest along the middle, where a narrow valley lies.
    along, across = np.meshgrid(np.linspace(-1.6, 1.6, GRID), np.linspace(-1, 1, GRID) ** 3)
    for axes, data, name in zip(panels, (raw, standardized), ("raw", "standardized"), strict=True):
        inputs = with_ones(data.X)
        flattest, *_, steepest = np.linalg.eigvalsh(inputs.T @ inputs)
        rise = 0.5 * (flattest * along**2 + steepest * across**2)
        levels = [0, 0.6, 2.5, 6, 11, 18]
        axes.contourf(along, across, rise, levels, cmap="Blues_r", alpha=0.7)
        axes.contour(along, across, rise, levels[-1:], colors=palette.INK, linewidths=0.8)
        ratio = steepest / flattest
        shown = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.1f}"
        title = text("bowls.condition", data=text(f"bowls.{name}"), ratio=shown)
        axes.set(xlabel=text("bowls.flattest"), aspect="equal", title=title)
    panels[0].set_ylabel(text("bowls.steepest"))
    return figure


@styled()
def zigzags(raw: Dataset, raw_eta: float, standardized: Dataset, eta: float) -> Picture:
    """Thirty epochs of gradient descent on each version of the data."""
    figure, panels = charts(8.4, 4.3, columns=2)
    runs = [("raw", raw, raw_eta), ("standardized", standardized, eta)]
    for axes, (name, data, rate) in zip(panels, runs, strict=True):
        path = Adaline(eta=rate, epochs=30).fit(data.X, data.y).history_.weights
        in_view = np.vstack([path[:, 1:], _slice_bottom(data, path[-1, 0])])
        low, high = in_view.min(axis=0), in_view.max(axis=0)
        draw_contours(axes, data, path[-1, 0], (low + high) / 2, 0.62 * (high - low).max())
        draw_path(axes, path)
        axes.set_title(text("bowls.run", data=text(f"bowls.{name}"), eta=rate))
    return figure


def lowest_point(data: Dataset) -> Array:
    return Adaline().fit(data.X, data.y).w_


def draw_contours(axes: Axes, data: Dataset, w0: float, middle: Array, reach: float) -> None:
    """The loss in a square of the (w1, w2) plane, with a star at this slice's lowest point."""
    w1, w2 = square(middle, reach)
    loss = slice_loss(data, w0, w1, w2)
    axes.contour(
        w1, w2, loss, ring_levels(loss, loss.max() / 2), colors=palette.FAINT, linewidths=0.7
    )
    axes.set(xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
    axes.autoscale(False)
    mark_bottom(axes, _slice_bottom(data, w0))


def draw_path(axes: Axes, path: Array, mark_start: bool = True) -> None:
    """Weights (w0, w1, w2), one row after another, as a line in the (w1, w2) plane."""
    size = 3.5 if len(path) <= 60 else 0
    axes.plot(*path[:, 1:].T, "o-", color=palette.WRONG, lw=1.1, markersize=size)
    if mark_start:
        axes.plot(*path[0, 1:], "s", color=palette.INK, markersize=5)
        axes.annotate(text("bowls.start"), tuple(path[0, 1:]), (6, -12), textcoords="offset points")


def square(middle: Array, reach: float) -> tuple[Array, ...]:
    offsets = np.linspace(-reach, reach, GRID)
    return tuple(np.meshgrid(middle[0] + offsets, middle[1] + offsets))


def _slice_bottom(data: Dataset, w0: float) -> Array:
    return np.linalg.lstsq(data.X, data.y - w0)[0]


def slice_loss(data: Dataset, w0: float, w1: Array, w2: Array) -> Array:
    weights = np.stack([np.full_like(w1, w0), w1, w2], axis=-1)
    return Adaline().problem(data.X, data.y > 0).measure(weights)[0]


def ring_levels(loss: Array, highest: float) -> Array:
    """Heights whose rings are evenly spaced, since the loss grows as the distance squared."""
    return loss.min() + (highest - loss.min()) * np.linspace(1 / RINGS, 1, RINGS) ** 2


def mark_bottom(axes: Axes, place: Array) -> None:
    axes.plot(*place, "*", color=palette.POSITIVE, markersize=13, mec="white", mew=0.5, zorder=5)
