"""Where a boundary falls in a picture. The figures and the explorer both draw from here.

Positions are in view units: (0, 0) is the picture's lower left corner and (1, 1) its upper right.
Nothing divides by a weight, so a vertical line and zero weights need no care from the caller.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from .language import text
from .net_input import Array, drop_rounding

PADDING = 0.14
MOST_POINTS = 10_000  # drawn; training always uses them all
RAMP_Z = 8.0  # the sigmoid is flat, to the eye, beyond this z


class Visibility(IntEnum):
    """What there is to see of a boundary."""

    LINE = 0
    VERTICAL = 1
    OUT_OF_VIEW = 2
    ALL_ZERO = 3
    BIAS_ONLY = 4


@dataclass(frozen=True)
class View:
    low: Array
    span: Array

    @classmethod
    def around(cls, points: Array) -> View:
        """A padded box. Similar ranges get one scale, so that right angles look right."""
        low, high = points.min(axis=0), points.max(axis=0)
        middle = (low + high) / 2
        span = np.where(high > low, high - low, np.where(middle == 0, 1, abs(middle)))
        if span.max() < 2.5 * span.min():
            span = np.full(2, span.max())
        span = span * (1 + 2 * PADDING)
        return cls(middle - span / 2, span)

    @classmethod
    def along(cls, x: Array, negative_target: float) -> View:
        """For one feature: x across, and the model's output upwards."""
        across = cls.around(np.column_stack([x, x]))
        height = 1 - negative_target
        low = [across.low[0], negative_target - height / 4]
        return cls(np.array(low), np.array([across.span[0], 1.5 * height]))

    def to_view(self, points: Array) -> Array:
        return (points - self.low) / self.span

    def to_data(self, positions: Array) -> Array:
        return self.low + positions * self.span

    def limits(self, axis: int) -> tuple[float, float]:
        return float(self.low[axis]), float(self.low[axis] + self.span[axis])


def lay_out(X: Array, is_positive: Array, negative_target: float) -> tuple[Array, View]:
    """Where each sample is drawn, in the data's units, and a view that holds them all."""
    if X.shape[1] > 2:
        raise ValueError(text("figures.too_many_features", count=X.shape[1]))
    if X.shape[1] == 2:
        return X, View.around(X)
    heights = np.where(is_positive, 1, negative_target)
    return np.column_stack([X, heights]), View.along(X[:, 0], negative_target)


def rows_to_draw(is_positive: Array, most: int = MOST_POINTS) -> Array:
    """All rows, or `most` of them spread evenly over each class. A rare class keeps more."""
    if len(is_positive) <= most:
        return np.arange(len(is_positive))
    rare, common = sorted(map(np.flatnonzero, (is_positive, ~is_positive)), key=len)
    kept = min(len(rare), max(most // 10, most * len(rare) // len(is_positive)))
    spread = [
        rows[np.linspace(0, len(rows) - 1, count).astype(int)]
        for rows, count in ((rare, kept), (common, most - kept))
    ]
    return np.sort(np.concatenate(spread))


class Boundaries:
    """The lines z = level for many weights (w0, w1, w2), or (w0, w1), in one view."""

    def __init__(self, weights: Array, view: View, level: float = 0.0) -> None:
        self._has_w2 = weights.shape[1] == 3
        self.weights = np.zeros((len(weights), 3))
        self.weights[:, : weights.shape[1]] = weights
        middle = np.append(1, view.to_data(np.full(2, 0.5)))
        self._z = drop_rounding(self.weights @ middle, abs(self.weights) @ abs(middle))
        gradient = self.weights[:, 1:] * view.span
        steepness = np.hypot(*gradient.T)
        self._is_flat = steepness == 0
        # A flat z becomes a barely tilted one, with its boundary far out of view.
        side = np.where(self._z == level, 1, abs(self._z - level))
        self._steepness = np.where(self._is_flat, 1e-4 * side, steepness)
        self.normal = np.where(self._is_flat[:, None], [1, 0], gradient / self._steepness[:, None])
        self._along = self.normal[:, ::-1] * [1, -1]
        self._z = np.where(self._is_flat & (self._z == level), level + 1e-4, self._z)
        self._distance = np.clip((self._z - level) / self._steepness, -1, 1)
        self.foot = 0.5 - self._distance[:, None] * self.normal  # nearest to the view's middle

    def positive_side(self) -> Array:
        """Four corners that cover the view's positive part. The first two are on the boundary."""
        start, end = self.foot - self._along, self.foot + self._along
        return np.stack([start, end, end + 2 * self.normal, start + 2 * self.normal], axis=1)

    def visibility(self) -> Array:
        seen = np.where(
            self._has_w2 & (self.weights[:, 2] == 0), Visibility.VERTICAL, Visibility.LINE
        )
        seen[abs(self._distance) > abs(self.normal).sum(axis=1) / 2] = Visibility.OUT_OF_VIEW
        seen[self._is_flat] = Visibility.BIAS_ONLY
        seen[~self.weights.any(axis=1)] = Visibility.ALL_ZERO
        return seen

    def ramp(self) -> Array:
        """Two points in line with the view's middle, where z = -RAMP_Z and z = +RAMP_Z."""
        reach = (np.array([-RAMP_Z, RAMP_Z]) - self._z[:, None]) / self._steepness[:, None]
        return 0.5 + np.clip(reach, -1e6, 1e6)[:, :, None] * self.normal[:, None]

    def chord(self, shares: tuple[float, ...]) -> Array:
        """Points at these shares of the way along the boundary's visible part."""
        step = np.where(abs(self._along) < 1e-9, 1e-9, self._along)
        at_edges = np.stack([-self.foot / step, (1 - self.foot) / step])
        enters, leaves = at_edges.min(axis=0).max(axis=1), at_edges.max(axis=0).min(axis=1)
        reach = np.clip(enters[:, None] + np.outer(leaves - enters, shares), -1, 1)
        return self.foot[:, None] + reach[:, :, None] * self._along[:, None]


def weights_through(start: Array, end: Array, length: float) -> Array:
    """The weights of the line through two points, positive on its left, with |(w1, w2)| given."""
    normal = np.array([start[1] - end[1], end[0] - start[0]])
    normal *= length / np.hypot(*normal)
    return np.append(-normal @ start, normal)
