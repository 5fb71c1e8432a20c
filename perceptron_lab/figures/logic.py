"""Pictures for the MP neuron: a nerve cell, and truth tables as the corners of a square."""

from collections.abc import Collection
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import palette
from ..datasets import gate
from ..geometry import View
from ..language import text
from .basic import draw_line
from .charts import charts, fix_ticks
from .sketch import PALE_NEGATIVE, PALE_POSITIVE, arrow, node, sheet, write
from .style import Picture, styled

CORNERS = gate("and").X
SQUARE = View(low=np.full(2, -0.45), span=np.full(2, 1.9))


@styled()
def nerve_cell() -> Picture:
    """Signals arrive at the dendrites, meet in the cell body, and leave along the axon."""
    figure, axes = sheet(8.2, 2.9)
    body = np.array([2.9, 1.85])
    fibre: dict[str, Any] = {"color": palette.POSITIVE, "solid_capstyle": "round", "zorder": 1}

    def branch(start: np.ndarray, angle: float, length: float, width: float) -> np.ndarray:
        end = start + length * np.array([np.cos(angle), np.sin(angle)])
        axes.plot(*np.transpose([start, end]), lw=width, **fibre)
        return end

    for angle in np.pi + np.array([-0.6, 0, 0.6]):
        fork = branch(body, angle, 1.05, 5)
        for turn in (-0.4, 0.4):
            tip = branch(fork, (angle + np.pi) / 2 + turn, 0.5, 2.5)
            axes.plot(*tip, "o", color=palette.NEGATIVE, markersize=8)
            arrow(axes, (tip[0] - 0.6, tip[1]), (tip[0] - 0.1, tip[1]), color=palette.FAINT)
    node(axes, tuple(body), radius=0.5, fill=PALE_POSITIVE)
    node(axes, tuple(body), radius=0.15, fill=palette.POSITIVE)
    fork = branch(body, 0, 3.9, 6)
    for angle in (-0.7, 0, 0.7):
        axes.plot(*branch(fork, angle, 0.6, 2.5), "o", color=palette.NEGATIVE, markersize=8)
    arrow(axes, (4.5, 2.15), (5.9, 2.15), color=palette.FAINT)
    for x, part in ((1.25, "dendrites"), (3.2, "body"), (5.25, "axon"), (7.2, "synapses")):
        write(axes, (x, 0.42), text(f"logic.{part}"))
    return figure


@styled()
def sixteen_tables(found: Collection[tuple[int, ...]]) -> Picture:
    """Every two-input truth table, with a line across those that a neuron was found for."""
    figure, panels = charts(8.6, 3.0, columns=8, rows=2, free_below=0.25)
    tables = product((0, 1), repeat=4)
    for axes, outputs in zip(panels, tables, strict=True):
        _corners(axes, outputs, size=45)
        fix_ticks(axes, [])
        axes.set_title(" ".join(map(str, outputs)))
        axes.spines[:].set(visible=True, color=palette.FAINT)
        if outputs in found:
            draw_line(axes, _parting_line(outputs), SQUARE, lw=1.5)
        else:
            axes.set_facecolor(PALE_NEGATIVE)
            axes.text(0.5, 0.5, "?", ha="center", va="center", size=18, color=palette.WRONG)
    figure.supxlabel(text("logic.key"), size=10)
    return figure


@styled()
def crossed_diagonals() -> Picture:
    """XOR's two classes, each joined by a diagonal. The point where they cross is in both."""
    figure, [axes] = charts(5.6, 3.3)
    _corners(axes, tuple(gate("xor").y), size=130)
    axes.plot([0, 1], [1, 0], "--", color=palette.POSITIVE)
    axes.plot([0, 1], [0, 1], "--", color=palette.NEGATIVE)
    axes.plot(0.5, 0.5, "o", color=palette.INK)
    pointer = {"arrowstyle": "->", "shrinkB": 6}
    axes.annotate(text("logic.which_side"), (0.5, 0.5), (1.2, 0.5), va="center", arrowprops=pointer)
    axes.set(xticks=[0, 1], yticks=[0, 1], xlabel="$x_1$", ylabel="$x_2$")
    return figure


def _corners(axes: Axes, outputs: tuple[int, ...], size: float) -> None:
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
