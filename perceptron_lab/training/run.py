"""One training: it hands the epoch loop its rate and rows, and records the weights.

Weights have the shape (n + 1,) for one learning rate, or (n + 1, rates) to train many at once.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..net_input import Array, round_as_on_paper
from .batches import Batch
from .problem import History, Problem
from .rates import Schedule

LARGEST_WEIGHT = 1e200  # beyond this, a prediction could overflow

# With `epochs` left out, these keep a run that will not converge to a few seconds.
MOST_EPOCHS = 10_000
FEWEST_EPOCHS = 10
MOST_WORK = 300_000  # updates
CELLS_PER_UPDATE = 2_000  # reading this many numbers takes about as long as one update


class Run:
    def __init__(
        self, problem: Problem, start: Array, eta: Any, epochs: int | None, seed: int | None
    ) -> None:
        """`eta` is one rate, an array of them, or None. With None, the problem chooses."""
        self.problem, self.epochs, self.is_open_ended = problem, epochs or MOST_EPOCHS, not epochs
        self.start = np.multiply.outer(start, np.ones(np.shape(eta)))
        rates = eta * np.ones_like(self.start) if np.ndim(eta) else eta  # quicker to multiply
        self.schedule = problem.own_schedule() if eta is None else Schedule(rates)
        self.learning_rate = self.schedule.rate
        self._noise = problem.rounding_noise(self.start, 1.0 if eta is None else eta)
        if self._noise is not None:
            round_as_on_paper(self.start, self._noise)
        self.by_epoch, self.by_update = [self.start], [self.start]  # the second: this epoch's
        self.updates: list[Array] = []
        self.work, self.is_solved = 0, False
        self.order: Array | slice = slice(None)
        self._shuffler = np.random.default_rng(seed) if problem.shuffles else None
        self._targets = problem.targets[:, None] if np.ndim(eta) else problem.targets
        self._inputs = problem.inputs
        if not problem.is_full_batch:
            self._inputs = np.ascontiguousarray(problem.inputs)  # each row in one piece

    def batches(self, w: Array) -> Iterable[Batch]:
        if self.problem.is_full_batch:
            return [(self._inputs, self._targets)]
        return self.problem.batches(*self._next_rows(), w)

    def record(self, w: Array) -> None:
        if self._noise is not None:
            round_as_on_paper(w, self._noise)
        self.by_update.append(w.copy())

    def is_over_after(self, epoch: int) -> bool:
        path, problem, w = self.by_update, self.problem, self.by_update[-1]
        self.by_epoch.append(w)
        self.by_update = [w]
        if not problem.is_full_batch:
            self.updates.append(_changed(np.array(path)).sum(axis=0))
        # Weights also come back to where they were when mistakes cancel, as they do on XOR.
        if w.tobytes() == path[0].tobytes() and (len(path) == 1 or problem.is_solved(w).all()):
            self.is_solved = True
            return True
        has_arrived = self.schedule.has_arrived(w)
        if not self.is_open_ended:
            return False
        self.work += len(path) + problem.inputs.size // CELLS_PER_UPDATE
        is_tired = self.work > MOST_WORK and epoch + 1 >= FEWEST_EPOCHS
        if has_arrived is None:
            return is_tired or problem.should_stop(self.by_epoch)
        return has_arrived

    def _next_rows(self) -> tuple[Array, Array]:
        if self._shuffler is None:
            return self._inputs, self._targets
        self.order = self._shuffler.permutation(len(self._inputs))
        return self._inputs.take(self.order, axis=0), self._targets.take(self.order, axis=0)

    @property
    def weights(self) -> Array:
        """As training saw them, with the shape (rates, epochs + 1, n + 1)."""
        by_epoch = np.array(self.by_epoch) + 0.0  # 0, and never -0
        return by_epoch.reshape(*by_epoch.shape[:2], -1).transpose(2, 0, 1)

    def histories(self, as_given: Problem, weights: Array) -> list[tuple[History, bool]]:
        """For each rate: its history in the data's units, and whether overflow cut it short."""
        counts = self.updates or _changed(weights.transpose(1, 2, 0))
        updates = np.array(counts, dtype=int).reshape(len(counts), -1).T
        in_data_units = self.problem.in_data_units(weights)
        loss, errors = as_given.measure(in_data_units)
        is_finite = np.isfinite(loss) & (abs(in_data_units).max(axis=2) < LARGEST_WEIGHT)
        found = []
        for rate, counted in enumerate(updates):
            last, overflow = len(counted), not is_finite[rate].all()
            if overflow:
                last = int(is_finite[rate, 1:].argmin())
            elif not counted[-1] and (self.is_solved or self._solves(weights[rate], errors[rate])):
                last = 1 + int(counted.nonzero()[0].max(initial=0))  # its last change ended it
            history = History(in_data_units[rate], loss[rate], errors[rate], counted)
            found.append((history.until(last), overflow))
        return found

    def _solves(self, weights: Array, errors: Array) -> bool:
        return not errors[-1] and bool(self.problem.is_solved(weights[-1]))


def _changed(path: Array) -> Array:
    return np.logical_or.reduce(path[1:] != path[:-1], axis=1)
