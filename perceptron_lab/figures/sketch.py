"""Circles, boxes, arrows and words for diagrams. Positions are in inches from the lower left."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyArrowPatch, FancyBboxPatch, Patch

from .. import palette
from .style import Picture

Point = tuple[float, float]

PALE = "#F3F3F3"
PALE_POSITIVE = "#DCECF6"
PALE_NEGATIVE = "#FBEED3"


def sheet(width: float, height: float) -> tuple[Picture, Axes]:
    figure = Picture(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes


def write(axes: Axes, at: Point, words: str, size: float = 11, **style: Any) -> None:
    look: dict[str, Any] = {
        "ha": "center",
        "va": "center",
        "color": palette.INK,
        "linespacing": 1.4,
    }
    axes.text(*at, words, fontsize=size, **(look | style))


def node(axes: Axes, at: Point, words: str = "", radius: float = 0.26, fill: str = PALE) -> Patch:
    write(axes, at, words, 13)
    return axes.add_patch(Circle(at, radius, fc=fill, ec=palette.INK, lw=1.2, zorder=2))


def box(axes: Axes, at: Point, size: Point, words: str = "", **style: Any) -> Patch:
    write(axes, at, words)
    corner = (at[0] - size[0] / 2, at[1] - size[1] / 2)
    look: dict[str, Any] = {"fc": PALE, "ec": palette.INK, "lw": 1.2, "zorder": 2} | style
    return axes.add_patch(FancyBboxPatch(corner, *size, "round,pad=0,rounding_size=0.07", **look))


def arrow(axes: Axes, start: Point, end: Point, **style: Any) -> None:
    look: dict[str, Any] = {
        "arrowstyle": "-|>",
        "color": palette.INK,
        "lw": 1.3,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    axes.add_artist(FancyArrowPatch(start, end, mutation_scale=13, **(look | style)))


def join(axes: Axes, start: Patch, end: Patch, words: str = "", share: float = 0.45) -> None:
    """An arrow from the edge of one shape to the edge of another, with `words` written on it."""
    (x0, y0), (x1, y1) = _centre(start), _centre(end)
    arrow(axes, (x0, y0), (x1, y1), patchA=start, patchB=end)
    if words:
        at = (x0 + share * (x1 - x0), y0 + share * (y1 - y0))
        write(axes, at, words, 13, bbox={"fc": "white", "ec": "none", "pad": 1.5})


def _centre(shape: Patch) -> Point:
    x, y = shape.get_path().get_extents(shape.get_patch_transform()).get_points().mean(axis=0)
    return x, y
