"""The three losses on one scale, why no line solves XOR, and a hidden layer that does."""

import numpy as np
from matplotlib.axes import Axes

from perceptron_lab import (
    Adaline,
    Learner,
    LogisticRegression,
    MPNeuron,
    Perceptron,
    datasets,
    palette,
)
from perceptron_lab.figures import sketch
from perceptron_lab.figures.basic import (
    LINE_STYLES,
    draw_model,
)
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.figures.xor import four_points
from perceptron_lab.language import Words

LEARNERS: dict[str, type[Learner]] = {
    "perceptron": Perceptron,
    "adaline": Adaline,
    "logistic": LogisticRegression,
}

WORDS = {
    "perceptron": Words(en="perceptron", zh="感知机"),
    "adaline": Words(en="Adaline", zh="Adaline"),
    "logistic": Words(en="logistic regression", zh="逻辑回归"),
    "margin": Words(en="margin $m$", zh="间隔 $m$"),
    "loss": Words(en="loss of one sample", zh="一个样本的损失"),
    "pull": Words(en="error (the pull)", zh="误差（拉力）"),
    "wrong": Words(en="← wrong", zh="← 分错"),
    "right": Words(en="right →", zh="分对 →"),
    "which_side": Words(en="on which side?", zh="该在哪一侧？"),
    "hidden_view": Words(en="Where each input lands", zh="四种输入被搬到了哪里"),
    "or": Words(en="OR: threshold 1", zh="或：阈值 1"),
    "and": Words(en="AND: threshold 2", zh="与：阈值 2"),
    "output": Words(en="threshold 0.5", zh="阈值 0.5"),
    "inputs": Words(en="inputs", zh="输入"),
    "hidden_layer": Words(en="hidden layer", zh="隐藏层"),
    "output_layer": Words(en="output layer", zh="输出层"),
}


@styled()
def against_margin() -> Picture:
    """The loss and the error of a positive sample, whose margin is its net input."""
    figure, [loss_axes, error_axes] = charts(8.6, 3.9, columns=2)
    margins = np.linspace(-3, 4, 701)
    targets = np.ones_like(margins)
    for (name, learner), style in zip(LEARNERS.items(), LINE_STYLES, strict=False):
        label = str(WORDS[name])
        loss_axes.plot(margins, learner.loss(margins, targets), style, lw=2.4, label=label)
        error_axes.plot(margins, targets - learner.activation(margins), style, lw=2.4)
    loss_axes.set(ylim=(-0.3, 5), ylabel=str(WORDS["loss"]))
    error_axes.set(ylim=(-3.2, 5), ylabel=str(WORDS["pull"]))
    for axes in (loss_axes, error_axes):
        axes.set(xlim=(-3, 4), xlabel=str(WORDS["margin"]))
        axes.axvspan(-3, 0, color=palette.FAINT, alpha=0.12, lw=0)
        axes.axhline(0, color=palette.FAINT, lw=0.6, zorder=1)
        axes.text(-0.15, 4.5, str(WORDS["wrong"]), ha="right")
        axes.text(0.15, 4.5, str(WORDS["right"]))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, handlelength=3)
    return figure


@styled()
def crossing() -> Picture:
    """The segments that join the points of each class meet in the middle."""
    figure, axes, _ = four_points()
    axes.plot([0, 1], [1, 0], color=palette.POSITIVE, lw=2)
    axes.plot([0, 1], [0, 1], "--", color=palette.NEGATIVE, lw=2)
    axes.plot(0.5, 0.5, "s", color=palette.INK)
    axes.text(0.58, 0.5, str(WORDS["which_side"]), va="center")
    return figure


@styled()
def two_layers() -> Picture:
    """The OR and AND network, beside the four points as its output neuron sees them."""
    figure, diagram = sketch.sheet(8.8, 3.9)
    _draw_network(diagram)
    gate = datasets.xor()
    hidden = np.column_stack([datasets.gate(name).y for name in ("or", "and")])
    axes = figure.add_axes((0.66, 0.24, 0.32, 0.66))
    output = MPNeuron([1, -1], threshold=0.5)
    draw_model(axes, output, datasets.Dataset(hidden, gate.y, ["h1", "h2"], gate.class_names))
    axes.set(xticks=[0, 1], yticks=[0, 1], title=str(WORDS["hidden_view"]))
    axes.text(0.06, -0.02, "(0,0)", va="center", size=10)
    axes.text(0.94, 1, "(1,1)", ha="right", va="center", size=10)
    axes.text(1, 0.07, "(0,1)\n(1,0)", ha="center", size=10)
    return figure


def _draw_network(axes: Axes) -> None:
    inputs = [sketch.node(axes, (0.5, y), name) for y, name in ((2.7, "$x_1$"), (1.1, "$x_2$"))]
    output = sketch.node(axes, (4.2, 1.9), "$o$", 0.32, sketch.PALE_POSITIVE)
    sketch.write(axes, (4.2, 1.3), str(WORDS["output"]))
    for y, name, weight, caption, caption_y in (
        (2.7, "$h_1$", "1", "or", 3.22),
        (1.1, "$h_2$", "−1", "and", 0.58),
    ):
        hidden = sketch.node(axes, (2.4, y), name, 0.32, sketch.PALE_POSITIVE)
        sketch.write(axes, (2.4, caption_y), str(WORDS[caption]))
        sketch.join(axes, hidden, output, weight)
        for source in inputs:
            sketch.join(axes, source, hidden, "1", share=0.3)
    for x, layer in ((0.5, "inputs"), (2.4, "hidden_layer"), (4.2, "output_layer")):
        sketch.write(axes, (x, 3.68), str(WORDS[layer]), color=palette.FAINT)
