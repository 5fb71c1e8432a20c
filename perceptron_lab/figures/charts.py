"""A grid of charts for the lessons' figures and the explorer's picture, made to draw quickly."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.layout_engine import LayoutEngine
from matplotlib.ticker import FixedLocator

from .scale import Scale, height_of
from .style import Picture

PARTS_PER_INCH = 2.2

# In points
EDGE = 5
LEAST_GAP = 12
LEGEND = 24


def charts(
    width: float,
    height: float,
    columns: int = 1,
    rows: int = 1,
    same_heights: bool = False,
    free_right: float = 0,
    free_below: float = 0,
) -> tuple[Picture, list[Axes]]:
    """A figure, in inches, and its charts row by row.

    Keep the width under 9, so that JupyterLab does not shrink it.
    With `same_heights`, the charts share an upright scale, which is numbered once on the left.
    The inches left free are for a colour bar or a caption.
    """
    figure = Picture(figsize=(width, height), layout=GridLayout(free_right, free_below))
    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    for place, axes in enumerate(panels):
        _, up = add_scales(axes, width / columns, height / rows)
        if same_heights and place % columns:
            axes.sharey(panels[0])
            up.is_labelled = False
    return figure, panels


def add_scales(axes: Axes, width: float = 0, height: float = 0) -> tuple[Scale, Scale]:
    """Quick scales in place of matplotlib's. Charts of more inches get finer ones."""
    across, up = (
        Scale(axis, parts=min(max(round(PARTS_PER_INCH * inches), 6), 10))
        for axis, inches in ((axes.xaxis, width), (axes.yaxis, height))
    )
    axes.add_artist(across)
    axes.add_artist(up)
    axes.set_title("", y=1)  # a fixed height spares matplotlib the search for one
    return across, up


def fix_ticks(axes: Axes, places: Sequence[float]) -> None:
    """Number both scales at these places. `set_xticks` would make matplotlib's own ticks too."""
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(FixedLocator(places))


class GridLayout(LayoutEngine):
    """Leaves room for scales, titles and a legend below, without a trial drawing."""

    _adjust_compatible = True
    _colorbar_gridspec = True

    def __init__(self, free_right: float, free_below: float) -> None:
        super().__init__()
        self.free_right, self.free_below = 72 * free_right, 72 * free_below

    def execute(self, figure: Any) -> None:
        panels = [axes for axes in figure.axes if _scales(axes)]
        if not panels:
            return
        rows, columns = _cell(panels[0])[:2]
        beside, below, above = [0.0] * columns, [0.0] * rows, [0.0] * rows
        overhang: float = LEAST_GAP
        for axes in panels:
            row, column = divmod(_cell(axes)[2], columns)
            above[row] = max(above[row], height_of(axes.title) + EDGE)
            level, upright = _scales(axes)
            below[row] = max(below[row], level.depth())
            beside[column] = max(beside[column], upright.depth())
            overhang = max(overhang, level.overhang() + 1)

        width, height = 72 * figure.get_size_inches()
        left, top = EDGE + max(beside[0], overhang - EDGE), EDGE + above[0]
        right = overhang + self.free_right
        bottom = EDGE + below[-1] + LEGEND * len(figure.legends) + self.free_below
        across = overhang + max(beside[1:], default=0)
        down = EDGE + max((a + b for a, b in zip(above[1:], below, strict=False)), default=0)
        figure.subplots_adjust(
            left=left / width,
            right=1 - right / width,
            bottom=bottom / height,
            top=1 - top / height,
            wspace=_share(across, columns, width - left - right),
            hspace=_share(down, rows, height - top - bottom),
        )


def _cell(axes: Any) -> tuple[int, ...]:
    """The grid's rows and columns, and the chart's place in it, even beside a colour bar."""
    return tuple(axes.get_subplotspec().get_topmost_subplotspec().get_geometry())


def _scales(axes: Axes) -> list[Scale]:
    return [artist for artist in axes.artists if isinstance(artist, Scale)]


def _share(gap: float, count: int, room: float) -> float:
    """The gap between `count` charts as a share of one of them, and at most as much again."""
    return gap / max((room - gap * (count - 1)) / count, gap)
