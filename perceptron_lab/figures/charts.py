"""A figure with a grid of charts."""

from matplotlib.axes import Axes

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
    figure = Picture(figsize=(width, height), layout="constrained")
    panels = list(figure.subplots(rows, columns, sharey=sharey, squeeze=False).flat)
    for spare in [] if count is None else panels[count:]:
        spare.remove()
    return figure, panels[:count]
