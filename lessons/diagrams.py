"""The four neurons, drawn alike so that their differences stand out."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from perceptron_lab import Adaline, LogisticRegression, Perceptron, palette
from perceptron_lab.figures.sketch import PALE_POSITIVE, arrow, box, join, node, sheet, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words
from perceptron_lab.net_input import Array

MIDDLE = 2.3  # the height of the path from the sum to the output
FEEDBACK = 0.4  # the height of the path that the error takes back
WEIGHTS_X = 1.55

WORDS = {
    "inputs": Words(en="inputs", zh="输入"),
    "weights": Words(en="weights", zh="权重"),
    "sum": Words(en="weighted\nsum", zh="加权求和"),
    "net_input": Words(en="weighted sum\n(net input)", zh="加权求和\n（净输入）"),
    "target": Words(en="label $y$", zh="标签 $y$"),
    "update": Words(en="update the weights", zh="更新权重"),
    "no_learning": Words(
        en="A person sets the weights and the threshold.", zh="权重和阈值都由人来定。"
    ),
    "mp.unit": Words(en="threshold\n$s \\geq \\theta$ ?", zh="与阈值比较\n$s \\geq \\theta$ ?"),
    "mp.output": Words(en="$o$", zh="$o$"),
    "mp.result": Words(en="output\n0 or 1", zh="输出\n0 或 1"),
    "perceptron.unit": Words(en="step function\n$z \\geq 0$ ?", zh="阶跃函数\n$z \\geq 0$ ?"),
    "perceptron.output": Words(en="$o$", zh="$o$"),
    "perceptron.result": Words(en="output\n−1 or +1", zh="输出\n−1 或 +1"),
    "perceptron.error": Words(en="error $y - o$", zh="误差 $y - o$"),
    "adaline.activation": Words(en="activation:\n$z$ unchanged", zh="激活函数：\n原样输出 $z$"),
    "adaline.unit": Words(en="threshold\n$z \\geq 0$ ?", zh="与阈值比较\n$z \\geq 0$ ?"),
    "adaline.output": Words(en="$o = z$", zh="$o = z$"),
    "adaline.result": Words(en="prediction\n−1 or +1", zh="预测\n−1 或 +1"),
    "adaline.error": Words(en="error $y - z$", zh="误差 $y - z$"),
    "logistic.activation": Words(
        en="activation:\nsigmoid $\\sigma(z)$", zh="激活函数：\nsigmoid $\\sigma(z)$"
    ),
    "logistic.unit": Words(en="threshold\n$p \\geq 0.5$ ?", zh="与阈值比较\n$p \\geq 0.5$ ?"),
    "logistic.output": Words(en="$p$", zh="$p$"),
    "logistic.result": Words(en="prediction\n0 or 1", zh="预测\n0 或 1"),
    "logistic.error": Words(en="error $y - p$", zh="误差 $y - p$"),
}


@styled()
def neuron(kind: str) -> Picture:
    """Inputs, weights, sum, activation, threshold, and where the error is fed back from."""
    figure, axes = sheet(8.6, 4.1)
    total = _weighted_sum(axes, has_bias=kind != "mp")
    if kind in ("mp", "perceptron"):
        last = _unit(axes, 5.3, Perceptron.activation, f"{kind}.unit")
        join(axes, total, last, "$s$" if kind == "mp" else "$z$")
        tap_x = 6.6
    else:
        model = Adaline if kind == "adaline" else LogisticRegression
        middle = _unit(axes, 4.6, model.activation, f"{kind}.activation")
        last = _unit(axes, 6.55, Perceptron.activation, f"{kind}.unit")
        join(axes, total, middle)
        join(axes, middle, last)
        write(axes, (3.8, MIDDLE + 0.2), "$z$", 13)
        tap_x = 5.55
    arrow(axes, (5.3 if kind in ("mp", "perceptron") else 6.55, MIDDLE), (7.55, MIDDLE))
    write(axes, (8.05, MIDDLE), str(WORDS[f"{kind}.result"]))
    write(axes, (tap_x, MIDDLE + 0.2), str(WORDS[f"{kind}.output"]), 13)
    if kind == "mp":
        write(axes, (4.3, FEEDBACK), str(WORDS["no_learning"]), color=palette.WRONG)
    else:
        _feedback(axes, tap_x, str(WORDS[f"{kind}.error"]))
    return figure


def _weighted_sum(axes: Axes, has_bias: bool) -> Patch:
    total = node(axes, (3.1, MIDDLE), r"$\Sigma$", 0.38, PALE_POSITIVE)
    rows = (
        {"0": 3.45, "1": 2.75, "2": 2.05, "n": 1.1} if has_bias else {"1": 3.3, "2": 2.5, "n": 1.3}
    )
    for index, height in rows.items():
        source = node(axes, (0.6, height), "$1$" if index == "0" else f"$x_{index}$")
        join(axes, source, total, f"$w_{index}$", share=(WEIGHTS_X - 0.6) / 2.5)
    write(axes, (0.6, (rows["2"] + rows["n"]) / 2), r"$\vdots$", 13)
    write(axes, (0.6, 3.92), str(WORDS["inputs"]))
    write(axes, (WEIGHTS_X, 3.92), str(WORDS["weights"]))
    write(axes, (3.1, 3.2), str(WORDS["net_input" if has_bias else "sum"]))
    return total


def _unit(axes: Axes, x: float, function: Callable[[Array], Array], caption: str) -> Patch:
    """A box with the graph of its function inside."""
    shape = box(axes, (x, MIDDLE), (0.95, 0.85))
    z = np.linspace(-6, 6, 241)
    height = function(z)
    height = (height - height.min()) / np.ptp(height) - 0.5
    axes.plot(x + z / 17, MIDDLE + 0.52 * height, color=palette.POSITIVE, lw=2.2, zorder=3)
    write(axes, (x, 3.2), str(WORDS[caption]))
    return shape


def _feedback(axes: Axes, tap_x: float, formula: str) -> None:
    look = {"color": palette.WRONG, "lw": 1.6}
    axes.plot(tap_x, MIDDLE, "o", color=palette.WRONG, markersize=7, zorder=4)
    box(axes, (tap_x, FEEDBACK), (1.5, 0.5), formula, fc="white", ec=palette.WRONG)
    arrow(axes, (tap_x, MIDDLE), (tap_x, FEEDBACK + 0.25), **look)
    arrow(axes, (7.7, FEEDBACK), (tap_x + 0.75, FEEDBACK))
    write(axes, (8.1, FEEDBACK), str(WORDS["target"]))
    corner = "angle,angleA=180,angleB=90,rad=8"
    arrow(axes, (tap_x - 0.75, FEEDBACK), (WEIGHTS_X, 1.35), connectionstyle=corner, **look)
    write(axes, (3.2, FEEDBACK + 0.2), str(WORDS["update"]), color=palette.WRONG)
