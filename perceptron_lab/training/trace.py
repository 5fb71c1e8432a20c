"""Every single update of a run, with the numbers that explain it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..language import text
from ..net_input import Array, drop_rounding
from ..notebook import Table, brief
from .batches import Batch
from .problem import Problem
from .run import Run

MOST_SHOWN = 1_000  # updates
MOST_LISTED = 12  # samples in one cell


class Steps(Run):
    """A run at one rate that skips no row and keeps the weights after each batch."""

    def __init__(
        self, problem: Problem, start: Array, eta: float, epochs: int, seed: int | None
    ) -> None:
        super().__init__(problem, start, eta, 1, seed)
        self.epochs, self._path, self._orders = epochs, [self.start], list[Array]()
        with np.errstate(all="ignore"):
            problem.model.train(self)
            self.path = problem.tidied(np.array(self._path))
            self.rows = np.array(self._orders, dtype=int).ravel()  # in the order of their use
            place = np.arange(len(self.rows)) % len(problem.inputs)
            self.update_of_row = np.cumsum(place % problem.batch_size == 0) - 1
            terms = problem.inputs[self.rows] * self.path[self.update_of_row]
            self.z = drop_rounding(terms.sum(axis=1), abs(terms).sum(axis=1))
            self.targets = problem.targets[self.rows]
            self.errors = problem.model.errors(self.z, self.targets)
            self.changes = np.diff(self.path, axis=0)

    def batches(self, w: Array) -> Iterable[Batch]:
        return Problem.batches(self.problem, *self._next_rows(), w)

    def is_over_after(self, epoch: int) -> bool:
        self._path += self.by_update[1:]
        self._orders.append(np.arange(len(self.problem.inputs))[self.order])
        self.by_update = self.by_update[-1:]
        return False


@dataclass(frozen=True)
class Update:
    epoch: int  # from 1
    rows: Array  # of X, from 0. The next four have an entry for each.
    x: Array  # with x0 = 1
    y: Array
    z: Array
    errors: Array
    change: Array
    weights: Array  # after the update


class Trace(Sequence[Update]):
    """The updates that changed the weights, in order. It displays and prints as a table."""

    def __init__(self, steps: Steps, unchanged: bool) -> None:
        self.start, self._problem = steps.start, steps.problem
        self._updates = list(self._read(steps, unchanged))

    def __len__(self) -> int:
        return len(self._updates)

    def __getitem__(self, index: Any) -> Any:
        return self._updates[index]

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()

    def _read(self, steps: Steps, unchanged: bool) -> Iterator[Update]:
        edges = np.searchsorted(steps.update_of_row, np.arange(len(steps.path)))
        for k in np.flatnonzero(steps.changes.any(axis=1) | unchanged).tolist():
            used, epoch = slice(edges[k], edges[k + 1]), 1 + k // self._problem.batch_count
            rows = steps.rows[used]
            sums = self._problem.inputs[rows], steps.targets[used], steps.z[used]
            yield Update(
                epoch, rows, *sums, steps.errors[used], steps.changes[k], steps.path[k + 1]
            )

    def _table(self) -> Table:
        def cell(values: Any) -> str:
            listed = [brief(value) for value in values[:MOST_LISTED]]
            return "; ".join(listed + ["…"] * (len(values) > MOST_LISTED))

        is_lihang = getattr(self._problem.model, "convention", None) == "lihang"
        headings = [text(f"models.trace.{key}") for key in ("update", "epoch", "sample")]
        headings += ["x", "y", "z", "y·z" if is_lihang else "y − o", "Δw", "w"]
        rows = [headings, ["0", *[""] * 7, brief(self.start)]]
        for number, update in enumerate(self._updates[:MOST_SHOWN], start=1):
            samples = [f"X[{row}]" for row in update.rows]
            errors = update.y * update.z if is_lihang else update.errors
            sums = map(cell, (samples, update.x, update.y, update.z, errors))
            rows.append([str(number), str(update.epoch), *sums])
            rows[-1] += [brief(update.change), brief(update.weights)]
        if len(self) > MOST_SHOWN:
            rows.append([text("models.trace.more", count=len(self) - MOST_SHOWN), *[""] * 8])
        return Table(rows)
