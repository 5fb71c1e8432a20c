"""Three ways to hand out the rows of an epoch."""

from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

import numpy as np

from ..net_input import ROUNDING, Array

Batch = tuple[Array, Any]  # some rows, and their targets

SHORTEST_LOOK_AHEAD = 128
LONGEST_LOOK_AHEAD = 8192
LONG_STREAK = 6  # after this many looks that skip next to nothing, rows are taken unseen


def in_slices(inputs: Array, targets: Array, size: int) -> Iterator[Batch]:
    for first in range(0, len(inputs), size):
        yield inputs[first : first + size], targets[first : first + size]


def one_by_one(inputs: Array, targets: Array) -> Iterable[Batch]:
    # With one rate, a flat row and a plain number cost numpy far less than a table of one row.
    rows = inputs if targets.ndim == 1 else inputs[:, None]
    return zip(rows, targets.ravel().tolist(), strict=True)


def to_next_mistake(inputs: Array, targets: Array, w: Array, length: float) -> Iterator[Batch]:
    """Skip the rows that are clearly right: the perceptron learns nothing from them.

    The loop changes `w` in place between rows. No row is longer than `length`.
    """
    rates, sides = w[0].size, 2 * targets - 1
    rows = inputs if targets.ndim == 1 else inputs[:, None]
    row, look_ahead, streak = 0, SHORTEST_LOOK_AHEAD, 0
    while row < len(inputs):
        ahead = slice(row, row + look_ahead)
        margins = inputs[ahead].dot(w) * sides[ahead]
        doubtful = margins <= ROUNDING * length * sqrt(np.vdot(w, w))  # so no tie is skipped
        first = int(doubtful.argmax())
        if not doubtful.item(first):
            row, look_ahead = ahead.stop, min(2 * look_ahead, LONGEST_LOOK_AHEAD)
            continue
        row += first // rates
        streak = streak + 1 if first < 2 * rates else 0
        if streak < LONG_STREAK:
            yield rows[row], targets.item(row)
            row += 1
        else:
            yield from one_by_one(inputs[row : row + streak], targets[row : row + streak])
            row += streak
        if look_ahead > SHORTEST_LOOK_AHEAD:
            look_ahead //= 2
