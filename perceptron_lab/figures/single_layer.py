"""Pictures of the single-layer perceptron: its matrix arithmetic and its training."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..datasets import Dataset
from ..language import text
from ..models import Perceptron
from ..net_input import Array, net_input
from .basic import boundaries
from .sketch import PALE, PALE_NEGATIVE, PALE_POSITIVE, Point, arrow, box, sheet, write
from .style import Picture, styled

CELL_WIDTH, CELL_HEIGHT = 0.56, 0.34


@styled()
def all_rows(X: Array, w: Array, row: int = 0) -> Picture:
    """X @ w and then the step, with one row worked out."""
    figure, axes, middle = _sheet_for(X)
    z = net_input(X, w)
    _grid(axes, (1.5, middle), X, "X", lit=[row], headings=True)
    write(axes, (2.75, middle), "@", 15)
    _grid(axes, (3.4, middle), w[:, None], "w", lit=range(len(w)), fill=PALE_NEGATIVE)
    write(axes, (4.1, middle), "=", 15)
    _grid(axes, (4.8, middle), z[:, None], "z", lit=[row])
    arrow(axes, (5.3, middle), (6.6, middle))
    write(axes, (5.95, middle + 0.22), text("single_layer.step"))
    _grid(axes, (7.1, middle), Perceptron.activation(z)[:, None], "O", lit=[row])
    terms = " + ".join(f"{_factor(a)} × {_factor(b)}" for a, b in zip(X[row], w, strict=True))
    write(axes, (4, 0.25), text("single_layer.worked", terms=terms, z=_number(z[row])))
    return figure


@styled()
def summed_corrections(X: Array, errors: Array) -> Picture:
    """errors @ X: each row times its error, then each column added up."""
    figure, axes, middle = _sheet_for(X)
    wrong = np.flatnonzero(errors).tolist()
    _grid(axes, (0.7, middle), errors[:, None], "Y − O", lit=wrong, fill=PALE_NEGATIVE)
    write(axes, (1.35, middle), "×", 15)
    _grid(axes, (2.55, middle), X, "X", lit=wrong, headings=True)
    write(axes, (3.8, middle), "=", 15)
    _grid(axes, (5.05, middle), errors[:, None] * X, text("single_layer.each_row"), lit=wrong)
    _grid(axes, (5.05, 0.25), (errors @ X)[None], "", lit=[0])
    write(axes, (4.05, 0.25), text("single_layer.add_columns"), ha="right")
    write(axes, (6.05, 0.25), "= (Y − O) @ X", ha="left")
    return figure


@styled()
def snapshots(path: Sequence[Array], epochs: Sequence[int], data: Dataset) -> Picture:
    """The boundary after each of these epochs. `path` holds the weights, starting at epoch 0."""
    titled = {text("single_layer.epoch", epoch=epoch): path[epoch] for epoch in epochs}
    return boundaries(titled, data)


def _sheet_for(X: Array) -> tuple[Picture, Axes, float]:
    """A sheet tall enough for the rows of X, and the height of their middle."""
    height = CELL_HEIGHT * len(X)
    return *sheet(8.0, height + 1.35), 0.6 + height / 2


def _grid(
    axes: Axes,
    middle: Point,
    values: Array,
    name: str,
    lit: Sequence[int],
    fill: str = PALE_POSITIVE,
    headings: bool = False,
) -> None:
    rows, columns = values.shape
    xs = middle[0] + CELL_WIDTH * (np.arange(columns) - (columns - 1) / 2)
    ys = middle[1] - CELL_HEIGHT * (np.arange(rows) - (rows - 1) / 2)
    for (row, column), value in np.ndenumerate(values):
        look = {"fc": fill if row in lit else PALE, "ec": "white"}
        box(axes, (xs[column], ys[row]), (CELL_WIDTH, CELL_HEIGHT), _number(value), **look)
    if headings:
        for column, x in enumerate(xs):
            write(axes, (x, ys[0] + 0.33), f"$x_{column}$")
    write(axes, (middle[0], ys[0] + (0.65 if headings else 0.4)), name, 12)


def _number(value: float) -> str:
    return f"{value + 0.0:.4g}".replace("-", "−")


def _factor(value: float) -> str:
    return f"({_number(value)})" if value < 0 else _number(value)
