"""XOR, solved with the product of its inputs as a third feature."""

import numpy as np
from matplotlib.axes import Axes

from .. import datasets, palette
from ..geometry import View
from ..net_input import Array
from . import sketch
from .basic import class_legend, draw_points
from .charts import charts
from .style import Picture, styled


@styled()
def product_regions(weights: Array) -> Picture:
    """Where z = w0 + w1*x1 + w2*x2 + w3*x1*x2 is positive."""
    figure, axes, view = four_points()
    x1, x2 = np.meshgrid(*(np.linspace(*view.limits(axis), 300) for axis in (0, 1)))
    w0, w1, w2, w3 = weights
    z = w0 + w1 * x1 + w2 * x2 + w3 * x1 * x2
    axes.contourf(x1, x2, z >= 0, [-1, 0.5, 2], colors=[sketch.PALE_NEGATIVE, sketch.PALE_POSITIVE])
    axes.contour(x1, x2, z, [0], colors=palette.INK, linewidths=2)
    axes.set_title(f"$z = {w0:.3g} {w1:+.3g} x_1 {w2:+.3g} x_2 {w3:+.3g} x_1 x_2$")
    return figure


def four_points() -> tuple[Picture, Axes, View]:
    figure, [axes] = charts(4.6, 4.2)
    view = draw_points(axes, datasets.xor(), legend=False)
    class_legend(axes, outside=True)
    axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return figure, axes, view
