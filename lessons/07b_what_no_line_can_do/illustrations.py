"""A hidden layer that solves XOR."""

import numpy as np
from matplotlib.axes import Axes

from perceptron_lab import (
    MPNeuron,
    datasets,
    palette,
)
from perceptron_lab.figures import sketch
from perceptron_lab.figures.basic import (
    draw_model,
)
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

WORDS = {
    "hidden_view": Words(en="Where each input lands", zh="四种输入被搬到了哪里"),
    "or": Words(en="OR: threshold 1", zh="或：阈值 1"),
    "and": Words(en="AND: threshold 2", zh="与：阈值 2"),
    "output": Words(en="threshold 0.5", zh="阈值 0.5"),
    "inputs": Words(en="inputs", zh="输入"),
    "hidden_layer": Words(en="hidden layer", zh="隐藏层"),
    "output_layer": Words(en="output layer", zh="输出层"),
}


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
