"""A model with the rows that it trains on, and what can be said there of any loss."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ..net_input import ROUNDING, Array, blocks, net_input
from .batches import Batch, in_slices, one_by_one
from .outcome import Outcome, round_down
from .rates import Schedule
from .scaling import Scaling

CELLS_AT_ONCE = 16_384  # keeps the working arrays in the processor's cache
# How far above its least value the loss may be in a converged run.
EXACT_TOLERANCE = 1e-14  # per sample
NOISY_TOLERANCE = 1e-3  # as a share of the loss: single samples never let the weights settle


@dataclass(frozen=True)
class History:
    """Row k is the state after k epochs, and row 0 is the start."""

    weights: Array
    loss: Array
    errors: Array  # points misclassified
    updates: Array  # weight changes made during each epoch, so one entry fewer

    def until(self, epoch: int) -> History:
        rows = slice(epoch + 1)
        return History(self.weights[rows], self.loss[rows], self.errors[rows], self.updates[:epoch])


def net_inputs(inputs: Array, weights: Array) -> Iterator[tuple[slice, slice, Array]]:
    """z of every point under every row of `weights`, a tile at a time to keep memory small."""
    for points in blocks(len(inputs)):
        for rows in blocks(len(weights), CELLS_AT_ONCE // len(inputs[points])):
            yield rows, points, net_input(weights[rows], inputs[points].T)


@dataclass(eq=False)
class Problem:
    """It assumes nothing of the activation. problems.py adds what is known of our three."""

    model: Any  # a Learner
    inputs: Array  # with the column of ones
    targets: Array  # -1/+1 or 0/1
    scaling: Scaling | None = None  # what made the inputs, if they are standardised

    progress: ClassVar[str] = "loss"  # the part of a history that shows how training goes

    @cached_property
    def batch_size(self) -> int:
        return min(self.model.batch_size or len(self.inputs), len(self.inputs))

    @cached_property
    def is_full_batch(self) -> bool:
        return self.batch_size == len(self.inputs)

    @property
    def batch_count(self) -> int:
        return -(-len(self.inputs) // self.batch_size)

    def in_data_units(self, weights: Array) -> Array:
        return self.scaling.to_original(weights) if self.scaling else weights

    def tidied(self, path: Array) -> Array:
        """Make a weight 0, and not 4.8e-17, if it is only what rounding left of the last step."""
        reach = abs(self.inputs).max(axis=0)
        terms = abs(path) * reach
        largest = terms.max(axis=-1, keepdims=True)
        largest[..., 1:, :] = np.maximum(largest[..., 1:, :], largest[..., :-1, :])
        return np.where((terms < ROUNDING * largest) & (reach > 0), 0.0, path)

    # Measuring

    def loss(self, weights: Array) -> float:
        """Always the sum, whatever the reduction."""
        return float(self.model.loss(self.inputs.dot(weights), self.targets).sum())

    def downhill(self, weights: Array) -> Array:
        """The rule's sum over all the rows: minus the gradient of the loss."""
        z = self.model.net_input(self.inputs, weights)
        return self.inputs.T.dot(self.model.errors(z, self.targets))

    def measure(self, weights: Array) -> tuple[Array, Array]:
        """The loss and the number of misclassified points, for weights along the last axis."""
        flat = weights.reshape(-1, weights.shape[-1])
        loss, errors = np.zeros(len(flat)), np.zeros(len(flat), dtype=int)
        for rows, points, z in net_inputs(self.inputs, flat):
            targets = self.targets[points]
            loss[rows] += self.model.loss(z, targets).sum(axis=1)
            errors[rows] += ((z >= 0) != (targets > 0)).sum(axis=1)
        if self.model.reduction == "mean":
            loss /= len(self.inputs)
        return loss.reshape(weights.shape[:-1]), errors.reshape(weights.shape[:-1])

    def slope(self, z: Array) -> Array:
        """The derivative of the activation, roughly."""
        return self.model.activation(z + 0.5) - self.model.activation(z - 0.5)

    @cached_property
    def column_squares(self) -> Array:
        return np.einsum("ij,ij->j", self.inputs, self.inputs)

    def bottom(self) -> Array | None:
        """The weights with the least loss, where they are known."""
        return None

    @property
    def condition_number(self) -> float | None:
        """How many times as steep the bowl is across as along, if that is the same everywhere."""
        return None

    # The learning rate

    @cached_property
    def divisor(self) -> int:
        """What the reduction divides a full batch's sum by."""
        return self.batch_size if self.model.reduction == "mean" else 1

    @cached_property
    def steepest_slope(self) -> float:
        return float(self.slope(np.arange(-2.0, 3)).max()) or 1.0

    @cached_property
    def stable_rate(self) -> float:
        """Full-batch descent is stable below this rate."""
        rows, columns = self.inputs.shape
        # Both products have the same largest eigenvalue, so take the smaller one.
        square = self.inputs.T @ self.inputs if rows > columns else self.inputs @ self.inputs.T
        return 2 * self.divisor / (self.steepest_slope * float(np.linalg.eigvalsh(square)[-1]))

    @property
    def stability_limit(self) -> float | None:
        """The rate above which training is sure to diverge, where one is known."""
        return None

    @cached_property
    def safe_rate(self) -> float:
        """A rate at which no update of this batch size overshoots."""
        longest_row = float(np.einsum("ij,ij->i", self.inputs, self.inputs).max())
        for_any_batch = self.divisor / (self.steepest_slope * self.batch_size * longest_row)
        for_all_rows = self.stable_rate / (2 if self.is_full_batch else 2 * self.divisor)
        return max(for_all_rows, for_any_batch)

    def own_schedule(self) -> Schedule:
        """For when `eta` is left out."""
        return Schedule(self.safe_rate)

    # During training

    @property
    def shuffles(self) -> bool:
        return bool(self.model.shuffle) and not self.is_full_batch

    def batches(self, inputs: Array, targets: Array, w: Array) -> Iterable[Batch]:
        if self.batch_size == 1:
            return one_by_one(inputs, targets)
        return in_slices(inputs, targets, self.batch_size)

    def rounding_noise(self, start: Array, eta: Any) -> Array | None:
        """How large an error to round out of each weight. A smooth activation does not mind."""
        return None

    def is_solved(self, weights: Array) -> Array:
        """Whether to stop, even with epochs to go. One answer for each column of `weights`."""
        return np.zeros(weights.shape[1:], dtype=bool)

    def should_stop(self, path: list[Array]) -> bool:
        """For when `epochs` is left out. `path` has the start and the weights after each epoch."""
        loss = self.loss(path[-1])
        return not np.isfinite(loss) or self.has_converged(path[-1], loss)

    def kept_epoch(self, history: History) -> int:
        return len(history.updates)

    # How a run ended

    def is_near_minimum(self, weights: Array, tolerance: float) -> bool:
        """Whether no weight could lower the loss by `tolerance`: it gains slope² / 2 curvature."""
        return bool((self.downhill(weights) ** 2 <= 2 * tolerance * self.column_squares).all())

    def has_converged(self, weights: Array, loss: float) -> bool:
        tolerance = EXACT_TOLERANCE * len(self.inputs)
        if not self.is_full_batch:
            tolerance += NOISY_TOLERANCE * (loss + NOISY_TOLERANCE * len(self.inputs))
        return self.is_near_minimum(weights, tolerance)

    def judge(self, history: History, end: Array, rate: float | None, overflow: bool) -> Outcome:
        """`end` and `rate` are in the units of training. `rate` is None if the model chose."""
        if overflow:
            return Outcome.diverged("blew_up", safe=round_down(self.safe_rate))
        epochs, loss = len(history.updates), self.loss(end)
        if self.has_converged(end, loss):
            return Outcome("converged", "least_loss", {"epochs": epochs})
        reason = self._why_unfinished(history.loss[-5:], end, loss, rate)
        return Outcome("max_epochs", reason, {"epochs": epochs})

    def _why_unfinished(self, recent: Array, end: Array, loss: float, rate: float | None) -> str:
        """What the last few losses say of a run that has neither converged nor diverged."""
        if rate is None:
            return "unfinished"
        if (recent[1:] > recent[:-1] * (1 + 1e-9)).any():
            return "bouncing"
        if self.is_near_minimum(end, NOISY_TOLERANCE * loss):
            return "almost"
        if len(recent) > 1 and loss:
            fall, downhill = loss * (recent[-2] / recent[-1] - 1), self.downhill(end)
            if not self.is_full_batch and fall < 0.1 * rate / self.divisor * downhill @ downhill:
                return "stalled"  # the slope promises far more than the last epoch gave
            if fall <= 1e-9 * loss and rate > self.stable_rate / 1.01:
                return "oscillating"
        if rate < self.stable_rate / 20:
            return "too_slow"
        sizes = (self.column_squares / len(self.inputs)).tolist()
        return "still_falling" if all(0.3 < size < 3 for size in sizes if size) else "unscaled"
