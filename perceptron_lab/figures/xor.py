"""Why no line solves XOR, and the two remedies: a product feature and a hidden layer."""

import numpy as np
from matplotlib.axes import Axes

from .. import MPNeuron, datasets, palette
from ..geometry import View
from ..language import text
from ..net_input import Array
from . import sketch
from .basic import class_legend, draw_model, draw_points
from .charts import add_scales, charts
from .style import Picture, styled


@styled()
def crossing() -> Picture:
    """The segments that join the points of each class meet in the middle."""
    figure, axes, _ = _four_points()
    axes.plot([0, 1], [1, 0], color=palette.POSITIVE, lw=2)
    axes.plot([0, 1], [0, 1], "--", color=palette.NEGATIVE, lw=2)
    axes.plot(0.5, 0.5, "s", color=palette.INK)
    axes.text(0.58, 0.5, text("xor.which_side"), va="center")
    return figure


@styled()
def product_regions(weights: Array) -> Picture:
    """Where z = w0 + w1*x1 + w2*x2 + w3*x1*x2 is positive."""
    figure, axes, view = _four_points()
    x1, x2 = np.meshgrid(*(np.linspace(*view.limits(axis), 300) for axis in (0, 1)))
    w0, w1, w2, w3 = weights
    z = w0 + w1 * x1 + w2 * x2 + w3 * x1 * x2
    axes.contourf(x1, x2, z >= 0, [-1, 0.5, 2], colors=[sketch.PALE_NEGATIVE, sketch.PALE_POSITIVE])
    axes.contour(x1, x2, z, [0], colors=palette.INK, linewidths=2)
    axes.set_title(f"$z = {w0:.3g} {w1:+.3g} x_1 {w2:+.3g} x_2 {w3:+.3g} x_1 x_2$")
    return figure


@styled()
def two_layers() -> Picture:
    """The OR and AND network, beside the four points as its output neuron sees them."""
    figure, diagram = sketch.sheet(8.8, 3.9)
    _draw_network(diagram)
    gate = datasets.xor()
    hidden = np.column_stack([datasets.gate(name).y for name in ("or", "and")])
    axes = figure.add_axes((0.66, 0.24, 0.32, 0.66))
    add_scales(axes)
    output = MPNeuron([1, -1], threshold=0.5)
    draw_model(axes, output, datasets.Dataset(hidden, gate.y, ["h1", "h2"], gate.class_names))
    axes.set(xticks=[0, 1], yticks=[0, 1], title=text("xor.hidden_view"))
    axes.text(0.06, -0.02, "(0,0)", va="center", size=10)
    axes.text(0.94, 1, "(1,1)", ha="right", va="center", size=10)
    axes.text(1, 0.07, "(0,1)\n(1,0)", ha="center", size=10)
    return figure


def _four_points() -> tuple[Picture, Axes, View]:
    figure, [axes] = charts(4.6, 4.2)
    view = draw_points(axes, datasets.xor(), legend=False)
    class_legend(axes, outside=True)
    axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return figure, axes, view


def _draw_network(axes: Axes) -> None:
    inputs = [sketch.node(axes, (0.5, y), name) for y, name in ((2.7, "$x_1$"), (1.1, "$x_2$"))]
    output = sketch.node(axes, (4.2, 1.9), "$o$", 0.32, sketch.PALE_POSITIVE)
    sketch.write(axes, (4.2, 1.3), text("xor.output"))
    for y, name, weight, caption, caption_y in (
        (2.7, "$h_1$", "1", "or", 3.22),
        (1.1, "$h_2$", "−1", "and", 0.58),
    ):
        hidden = sketch.node(axes, (2.4, y), name, 0.32, sketch.PALE_POSITIVE)
        sketch.write(axes, (2.4, caption_y), text(f"xor.{caption}"))
        sketch.join(axes, hidden, output, weight)
        for source in inputs:
            sketch.join(axes, source, hidden, "1", share=0.3)
    for x, layer in ((0.5, "inputs"), (2.4, "hidden_layer"), (4.2, "output_layer")):
        sketch.write(axes, (x, 3.68), text(f"xor.{layer}"), color=palette.FAINT)
