"""A figure with a grid of charts."""

from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .style import Picture


def charts(
    width: float,
    height: float,
    columns: int = 1,
    rows: int = 1,
    count: int | None = None,
    sharey: bool = False,
) -> tuple[Picture, list[Axes]]:
    """A figure, in inches, and its charts row by row. With `count`, the later cells stay empty.

    Keep the width under 9, so that JupyterLab does not shrink it.
    """
    # Without these two settings, a square chart's title can be cut off.
    layout = ConstrainedLayoutEngine(compress=True, h_pad=0.08)
    figure = Picture(figsize=(width, height), layout=layout)
    panels = list(figure.subplots(rows, columns, sharey=sharey, squeeze=False).flat)
    for spare in [] if count is None else panels[count:]:
        spare.remove()
    return figure, panels[:count]
