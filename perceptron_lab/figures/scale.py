"""The marks, numbers and name along one axis.

matplotlib makes five objects for every tick, and works them all out again whenever it measures
a chart. That took longer than drawing everything else.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import AutoLocator
from matplotlib.transforms import Affine2D, Bbox

from ..ticks import Ticks, round_ticks

# Lengths are in points.
FONT = FontProperties(family=["DejaVu Sans"], size=9.5)  # it has every raised digit
DIGIT_HEIGHT = 7
MARK = 3
GAP = 3.5
LINE_HEIGHT = 1.35  # times the font's size
BLACK = (0, 0, 0)


@lru_cache(1024)
def outline(number: str) -> Any:
    if not number.strip():  # TextPath fails when there is nothing to draw
        return Path(np.empty((0, 2)))
    return TextPath((0, 0), number, prop=FONT).deepcopy()


@lru_cache(1024)
def width_of(number: str) -> float:
    return float(outline(number).vertices[:, 0].max(initial=0))


def height_of(words: Any) -> float:
    """The room for a title or an axis's name."""
    return len(words.get_text().splitlines()) * LINE_HEIGHT * words.get_fontsize()


class Scale(Artist):
    """Stands in for a chart's `xaxis` or `yaxis`, and follows its limits, ticks and label."""

    axes: Axes
    zorder = 2.5

    def __init__(self, axis: Any, parts: int) -> None:
        super().__init__()
        self.axis, self.parts = axis, parts
        self.is_upright, self.is_labelled = axis.axis_name == "y", True
        self.set_clip_on(False)
        axis.set_visible(False)

    def ticks(self) -> Ticks:
        low, high = self.axis.get_view_interval()
        if isinstance(self.axis.get_major_locator(), AutoLocator):
            ticks = round_ticks(min(low, high), max(low, high), parts=self.parts)
            return ticks if low < high else [(1 - at, label) for at, label in ticks]
        places = self.axis.get_majorticklocs()
        labels = self.axis.get_major_formatter().format_ticks(places)
        found = zip((places - low) / (high - low), labels, strict=True)
        return [(at, label) for at, label in found if 0 <= at <= 1]

    def depth(self) -> float:
        """How far it reaches out from the chart."""
        if not self.is_labelled:
            return MARK
        name = height_of(self.axis.label)
        return self._depth_of(self.ticks()) + (GAP + name if name else 0)

    def overhang(self) -> float:
        """How far a number under the chart can reach past its side."""
        return max((width_of(label) / 2 for _, label in self.ticks()), default=0)

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        (left, bottom), (right, top) = self.axes.bbox.get_points()
        point = self.axes.figure.dpi / 72
        depth = self.depth() * point
        if self.is_upright:
            return Bbox.from_extents(left - depth, bottom, left, top + DIGIT_HEIGHT * point)
        return Bbox.from_extents(left, bottom - depth, right + self.overhang() * point, bottom)

    def draw(self, renderer: Any) -> None:
        # Positions are measured from the chart's lower left corner.
        point, box = renderer.points_to_pixels(1), self.axes.bbox
        width, height = box.size / point
        ticks = self.ticks() if self.is_upright else _uncrowded(self.ticks(), width)
        marks, numbers = [], []
        for at, label in ticks:
            if self.is_upright:
                marks.append(Path([(0, at * height), (-MARK, at * height)]))
                corner = (-MARK - GAP - width_of(label), at * height - DIGIT_HEIGHT / 2)
            else:
                marks.append(Path([(at * width, 0), (at * width, -MARK)]))
                corner = (at * width - width_of(label) / 2, -MARK - GAP - DIGIT_HEIGHT)
            numbers.append(Path(outline(label).vertices + corner, outline(label).codes))

        placed = Affine2D().scale(point).translate(box.x0, box.y0)
        pen = renderer.new_gc()
        pen.set_linewidth(0.8)
        renderer.draw_path(pen, Path.make_compound_path(*marks), placed)
        if self.is_labelled:
            pen.set_linewidth(0)
            pen.set_snap(False)
            renderer.draw_path(pen, Path.make_compound_path(*numbers), placed, BLACK)
            out = self._depth_of(ticks) + GAP
            middle = (-out / width, 0.5) if self.is_upright else (0.5, -out / height)
            self.axis.set_label_coords(*middle)
            self.axis.label.draw(renderer)
        pen.restore()

    def _depth_of(self, ticks: Ticks) -> float:
        sizes = (width_of(label) if self.is_upright else DIGIT_HEIGHT for _, label in ticks)
        return max((MARK + GAP + size for size in sizes), default=0)


def _uncrowded(ticks: Ticks, width: float) -> Ticks:
    """Every tick, or every second or third, so that the numbers do not touch."""
    if len(ticks) < 2:
        return ticks
    widest = max(width_of(label) for _, label in ticks)
    return ticks[:: 1 + int((widest + GAP) / abs(ticks[1][0] - ticks[0][0]) / width)]
