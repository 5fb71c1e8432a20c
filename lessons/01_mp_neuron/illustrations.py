"""A nerve cell, and why no line separates XOR."""

from typing import Any

import numpy as np

from perceptron_lab import palette
from perceptron_lab.datasets import gate
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.logic import draw_corners
from perceptron_lab.figures.sketch import PALE_POSITIVE, arrow, node, sheet, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

WORDS = {
    "dendrites": Words(en="dendrites\nreceive signals", zh="树突\n接收信号"),
    "body": Words(en="the cell body\nadds them up", zh="细胞体\n汇总信号"),
    "axon": Words(en="the axon\ncarries a pulse, or none", zh="轴突\n传出脉冲，或者不传"),
    "synapses": Words(en="synapses\npass it to other cells", zh="突触\n交给下一个细胞"),
    "which_side": Words(en="Which side\nis this point on?", zh="这个点\n该在哪一侧？"),
}


@styled()
def nerve_cell() -> Picture:
    """Signals arrive at the dendrites, meet in the cell body, and leave along the axon."""
    figure, axes = sheet(8.2, 2.9)
    body: np.ndarray = np.array([2.9, 1.85])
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
    for turn in (-0.7, 0, 0.7):
        axes.plot(*branch(fork, turn, 0.6, 2.5), "o", color=palette.NEGATIVE, markersize=8)
    arrow(axes, (4.5, 2.15), (5.9, 2.15), color=palette.FAINT)
    for x, part in ((1.25, "dendrites"), (3.2, "body"), (5.25, "axon"), (7.2, "synapses")):
        write(axes, (x, 0.42), str(WORDS[part]))
    return figure


@styled()
def crossed_diagonals() -> Picture:
    """XOR's two classes, each joined by a diagonal. The point where they cross is in both."""
    figure, [axes] = charts(5.6, 3.3)
    draw_corners(axes, tuple(gate("xor").y), size=130)
    axes.plot([0, 1], [1, 0], "--", color=palette.POSITIVE)
    axes.plot([0, 1], [0, 1], "--", color=palette.NEGATIVE)
    axes.plot(0.5, 0.5, "o", color=palette.INK)
    pointer = {"arrowstyle": "->", "shrinkB": 6}
    axes.annotate(str(WORDS["which_side"]), (0.5, 0.5), (1.2, 0.5), va="center", arrowprops=pointer)
    axes.set(xticks=[0, 1], yticks=[0, 1], xlabel="$x_1$", ylabel="$x_2$")
    return figure
