"""Newton's method as a learning rate: small where the bowl is steep, and large where it is flat.

Undamped, it would stretch directions in which a small table holds only noise. So it starts close
to gradient descent, and the damping fades only while the classes still overlap.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..net_input import Array, blocks
from .rates import Schedule

if TYPE_CHECKING:
    from .problems import Bowl

MOST_STEPS = 200
SETTLED = 1e-7  # at the bottom, a full step changes no z by more than this share
NO_GAIN = 1e-14  # per sample
ILL_CONDITIONED = 1e-10  # the least curvature as a share of the greatest


@dataclass(frozen=True)
class Minimum:
    weights: Array
    loss: float
    exists: bool  # if not, the loss falls for ever, and the weights are only where the search ended


@dataclass(frozen=True)
class Rates:
    """A learning rate for each axis of the bowl. It multiplies a vector as `eta` does."""

    axes: Array
    along: Array

    def __mul__(self, downhill: Array) -> Array:
        return (self.along * self.axes.dot(downhill)).dot(self.axes)


class Newton(Schedule):
    def __init__(self, problem: Bowl, damping: float) -> None:
        assert problem.scaling
        self.problem, self.damping, self.resolution = problem, damping, problem.scaling.resolution
        self.steps = 0

    def rate(self, w: Array) -> Any:
        problem = self.problem
        if problem.minimum:  # the caller asked for more epochs than were needed
            return problem.safe_rate
        if not self.steps:
            self._stand_at(w)
            self.loss = problem.loss(w)
        self.steps += 1
        self.axes, self.curvatures = self._axes_of_the_bowl()
        while True:
            along = 1 / (self.curvatures + self.damping)
            step = Rates(self.axes, along) * self.downhill
            loss = problem.loss(w + step)
            # Near the bottom rounding hides a fall in the loss, but the slope still shows it.
            if loss < self.loss or not problem.downhill(w + step).dot(step) < 0:
                self.loss, self.damping = loss, self.damping / 4
                return Rates(self.axes, along * problem.divisor)
            self.damping = max(4 * self.damping, self.curvatures.min() / 4)

    def has_arrived(self, w: Array) -> bool:
        problem = self.problem
        if problem.minimum is None:
            self._stand_at(w)
            step = Rates(self.axes, 1 / self.curvatures) * self.downhill
            gain = step.dot(self.downhill) / 2 / len(self.z)
            if problem.is_bottomless(w):
                problem.minimum = Minimum(w.copy(), self.loss, exists=False)
            elif gain < 1e4 * NO_GAIN or self.steps == MOST_STEPS:
                # Where there is no bottom, each step still adds about 1 to some z.
                change = (abs(problem.inputs.dot(step)) / (1 + abs(self.z))).max()
                if change < SETTLED or gain < NO_GAIN or self.steps == MOST_STEPS:
                    problem.minimum = Minimum(w.copy(), self.loss, exists=change < 1e-3)
        return problem.minimum is not None

    def descend(self, w: Array) -> Minimum:
        while self.problem.minimum is None:
            w = w + self.rate(w) * (self.downhill / self.problem.divisor)
            self.has_arrived(w)
        return self.problem.minimum

    def _stand_at(self, w: Array) -> None:
        problem = self.problem
        self.z = problem.inputs.dot(w)
        self.downhill = problem.inputs.T.dot(problem.model.errors(self.z, problem.targets))

    def _axes_of_the_bowl(self) -> tuple[Array, Array]:
        """The directions, as rows, in which the loss curves here, and by how much."""
        inputs, slope = self.problem.inputs, self.problem.slope(self.z) + 1e-30
        if len(inputs) > inputs.shape[1]:
            # The first steps are rough anyway, so a sample of a long table will do for them.
            every = blocks(len(inputs))
            used = every[:: 1 + len(every) // 8] if self.damping > 0.5 else every
            parts = ((inputs[rows].T * slope[rows]) @ inputs[rows] for rows in used)
            square = np.asarray(sum(parts)) * (len(every) / len(used))
            unused = np.flatnonzero(square.diagonal() == 0)  # constant columns have no gradient
            square[unused, unused] = square[0, 0]
            curvatures, axes = np.linalg.eigh(square)
            if curvatures[0] > ILL_CONDITIONED * curvatures[-1]:
                return axes.T, curvatures
        # Slower, but it keeps twice the digits, and suits a table with more columns than rows.
        _, spread, axes = np.linalg.svd(inputs * np.sqrt(slope)[:, None], full_matrices=False)
        is_real = spread > self.resolution * spread[0]  # and not a column repeating the others
        return axes[is_real], spread[is_real] ** 2
