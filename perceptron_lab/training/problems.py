"""What is known of each learner's loss: how to pick a rate, when to stop, and how a run ended."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ..net_input import BLOCK, Array, blocks, net_input
from .batches import Batch, to_next_mistake
from .newton import Minimum, Newton
from .outcome import Outcome, round_down
from .problem import History, Problem
from .rates import BoldDriver, Schedule
from .scaling import Scaling

BLOWN_UP = 10  # times the first loss
EPOCHS_ONCE_SEPARATED = 100


class Separation(Problem):
    """The perceptron's: any weights that leave no mistake will do."""

    progress = "errors"
    safe_rate = 0.1  # any rate works

    @property
    def shuffles(self) -> bool:
        # On sorted rows, each epoch would end knowing only the last class.
        is_wanted = self.model.eta is None if self.model.shuffle is None else self.model.shuffle
        return is_wanted and not self.is_full_batch

    def batches(self, inputs: Array, targets: Array, w: Array) -> Iterable[Batch]:
        if self.batch_size == 1:
            return to_next_mistake(inputs, targets, w, self._length)
        return super().batches(inputs, targets, w)

    @cached_property
    def _length(self) -> float:
        return float(np.linalg.norm(self.inputs))

    def rounding_noise(self, start: Array, eta: Any) -> Array:
        step = np.multiply.outer(abs(self.inputs[:BLOCK]).max(axis=0), eta)
        return 1e-13 * (abs(start) + step)

    def is_solved(self, weights: Array) -> Array:
        is_solved = np.ones(weights.shape[1:], dtype=bool)
        for rows in blocks(len(self.inputs)):
            z = net_input(self.inputs[rows], weights).T
            is_solved &= ~self.model.errors(z, self.targets[rows]).any(axis=-1)
        return is_solved

    def should_stop(self, path: list[Array]) -> bool:
        return False

    def kept_epoch(self, history: History) -> int:
        """Left to choose, it keeps its best weights, as the pocket algorithm does."""
        if self.model.eta is None:
            return 1 + int(history.errors[1:].argmin())
        return super().kept_epoch(history)

    def judge(self, history: History, end: Array, rate: float | None, overflow: bool) -> Outcome:
        kept = self.kept_epoch(history)
        values = {"epochs": len(history.updates), "kept": kept, "errors": history.errors[kept]}
        if history.errors[-1]:
            return Outcome("max_epochs", "best_kept" if rate is None else "errors_remain", values)
        if self.model.convention == "lihang" and not self.is_solved(end):
            return Outcome("max_epochs", "on_boundary", values)
        return Outcome("converged", "no_errors", values)


class Bowl(Problem):
    """A smooth, convex loss. Newton's method finds its bottom."""

    first_damping: float
    minimum: Minimum | None = None  # once Newton's method has come to its end

    def own_schedule(self) -> Schedule:
        if self.is_full_batch:
            return Newton(self, self.first_damping)
        return BoldDriver(self.safe_rate, self.loss)

    def is_bottomless(self, weights: Array) -> bool:
        """Whether these weights show that larger ones would always be better."""
        return False

    def find_minimum(self, start: Array) -> Minimum:
        if self.minimum is None:
            scaling = Scaling(self.inputs[:, 1:], is_strict=False)
            scaled = replace(self, inputs=scaling.inputs, scaling=scaling)
            found = Newton(scaled, self.first_damping / 100).descend(scaling.to_scaled(start))
            self.minimum = replace(found, weights=scaling.to_original(found.weights))
        return self.minimum

    def bottom(self) -> Array | None:
        minimum = self.find_minimum(np.zeros(self.inputs.shape[1]))
        return minimum.weights if minimum.exists else None

    def is_near_minimum(self, weights: Array, tolerance: float) -> bool:
        """A small gradient is not enough: the weights may be in a long valley, or on a ledge."""
        if self.minimum is None and not super().is_near_minimum(weights, tolerance):
            return False
        minimum = self.find_minimum(weights)
        return minimum.exists and self.loss(weights) <= minimum.loss + tolerance


class LeastSquares(Bowl):
    """Adaline's. One step of Newton's method reaches the bottom."""

    first_damping = 0

    def slope(self, z: Array) -> Array:
        return np.ones_like(z)

    @property
    def condition_number(self) -> float:
        return float(np.linalg.cond(self.inputs) ** 2)

    @property
    def stability_limit(self) -> float | None:
        return self.stable_rate if self.is_full_batch else None

    def should_stop(self, path: list[Array]) -> bool:
        return not self.loss(path[-1]) <= BLOWN_UP * self.loss(path[0]) or super().should_stop(path)

    def judge(self, history: History, end: Array, rate: float | None, overflow: bool) -> Outcome:
        if rate and self.stability_limit and rate > self.stability_limit:
            safe = round_down(self.safe_rate)
            return Outcome.diverged("above_limit", limit=self.stability_limit, safe=safe)
        blew_up = overflow or history.loss[-1] > BLOWN_UP * history.loss[0]
        return super().judge(history, end, rate, blew_up)


class MaximumLikelihood(Bowl):
    """Logistic regression's. It has no bottom if a line separates the classes."""

    first_damping = 12

    def slope(self, z: Array) -> Array:
        tail = np.exp(-abs(z))  # p * (1 - p) would round to 0 too soon
        return tail / (1 + tail) ** 2

    def is_bottomless(self, weights: Array) -> bool:
        """Whether every point is on its own side, and none on the boundary."""
        for rows in blocks(len(self.inputs)):  # on overlapping classes the first block settles it
            if not ((self.targets[rows] - 0.5) * net_input(self.inputs[rows], weights) > 0).all():
                return False
        return True

    def should_stop(self, path: list[Array]) -> bool:
        if len(path) > EPOCHS_ONCE_SEPARATED and self.is_bottomless(path[-EPOCHS_ONCE_SEPARATED]):
            return self.is_bottomless(path[-1])
        return super().should_stop(path)

    def judge(self, history: History, end: Array, rate: float | None, overflow: bool) -> Outcome:
        if not overflow and history.errors[-1] == 0 and self.is_bottomless(end):
            mistaken = np.flatnonzero(history.errors)
            since = int(mistaken[-1]) + 1 if len(mistaken) else 0
            return Outcome("max_epochs", "separated", {"since": since})
        if self.minimum and not self.minimum.exists and rate is None:
            return Outcome("max_epochs", "no_optimum")
        return super().judge(history, end, rate, overflow)
