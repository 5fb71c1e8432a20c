"""The chain rule, and the loss as a bowl."""

from typing import Any

import numpy as np

from perceptron_lab import palette
from perceptron_lab.datasets import Dataset, iris
from perceptron_lab.figures.bowls import lowest_point, mark_bottom, ring_levels, slice_loss, square
from perceptron_lab.figures.sketch import sheet
from perceptron_lab.figures.slopes import NUDGE, signed
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words, text
from perceptron_lab.net_input import Array

WORDS = {
    "weight": Words(en="weight", zh="权重"),
    "net_input": Words(en="net input", zh="净输入"),
    "error_r": Words(en="error", zh="误差"),
    "own_loss": Words(en="sample's loss", zh="这个样本的损失"),
    "value": Words(en="value", zh="原来的值"),
    "change": Words(en="change", zh="改变量"),
    "side": Words(en="From the side: a bowl", zh="从侧面看：一只碗"),
    "above": Words(en="From above: contours", zh="从上往下看：等高线"),
}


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
        axes.text(place, 0.68, str(WORDS[name]), ha="center")
        axes.text(place, 0.2, f"${formula}$", ha="center", va="center", fontsize=13, bbox=box)
        axes.text(place, -0.55, signed(values[place]).lstrip("+"), ha="center")
        axes.text(place, -1, signed(round(changes[place], 4)), ha="center", color=palette.WRONG)
    for place, (symbol, factor) in enumerate(factors):
        link = {"arrowstyle": "->", "color": palette.INK}
        axes.annotate("", (place + 0.7, 0.2), (place + 0.3, 0.2), arrowprops=link)
        axes.text(place + 0.5, 0.33, f"${symbol}$", ha="center", fontsize=12)
        times = f"× ({signed(factor)}) →"
        axes.text(place + 0.5, -1, times, ha="center", color=palette.INK)
    axes.text(-0.85, -0.55, str(WORDS["value"]))
    axes.text(-0.85, -1, str(WORDS["change"]), color=palette.WRONG)
    return figure


@styled()
def surface_and_map(data: Dataset | None = None) -> Picture:
    """The loss over (w1, w2) as a bowl in space, and as contours seen from above."""
    data = iris().standardized() if data is None else data
    bottom = lowest_point(data)
    w1, w2 = square(bottom[1:], 1.5)
    loss = slice_loss(data, bottom[0], w1, w2)
    levels = ring_levels(loss, loss[[0, -1]].min() * 3)

    figure = Picture(figsize=(8.2, 3.7))
    solid: Any = figure.add_axes((0, 0.06, 0.5, 0.86), projection="3d")
    solid.plot_surface(w1, w2, loss, rcount=20, ccount=20, cmap="Blues_r", alpha=0.75, lw=0.2)
    solid.contour(w1, w2, loss, levels, colors=palette.INK, linewidths=0.8)
    solid.set(xlabel="$w_1$", ylabel="$w_2$", zlabel=text("figures.loss"), title=str(WORDS["side"]))
    solid.locator_params(nbins=3)
    solid.zaxis.labelpad = 10
    solid.view_init(28, -55)
    solid.set_box_aspect(None, zoom=0.88)

    flat = figure.add_axes((0.56, 0.14, 0.42, 0.78))
    flat.clabel(flat.contour(w1, w2, loss, levels, colors=palette.INK, linewidths=0.8), fmt="%.0f")
    mark_bottom(flat, bottom[1:])
    flat.set(xlabel="$w_1$", ylabel="$w_2$", aspect="equal", title=str(WORDS["above"]))
    return figure
