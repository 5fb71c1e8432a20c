"""A panel whose weights come from the learner's own code, one rate at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..guard import CodeError
from ..language import text
from ..net_input import Array
from ..notebook import brief
from ..training.outcome import Outcome
from ..training.problem import History
from ..training.run import LARGEST_WEIGHT
from . import rates
from .own_code import OwnCode, Recording
from .panel import Panel, Run


class OwnPanel(Panel):
    knows_updates = False

    def __init__(self, model: OwnCode, X: Array, y: Array, classes: Array, standardize: bool):
        super().__init__(model, X, y, classes, standardize and model.has_rate)
        self.code, self.has_rate, self.progress = model, model.has_rate, model.progress
        self.loss_name = text("own.loss", name=model.reference.name)
        self._X, self._y = np.ascontiguousarray(self.problem.inputs[:, 1:]), y
        self.recordings: dict[int, Recording | CodeError] = {}

    @cached_property
    def start(self) -> Array:
        return self.run(rates.MIDDLE).trained[0]

    @property
    def stability_limit(self) -> None:
        return None

    def runs(self, wanted: list[int]) -> list[Run]:
        for rate in wanted:
            if rate not in self._runs:
                self._runs[rate] = self._run(rate)
        return [self._runs[rate] for rate in wanted]

    def try_out(self) -> None:
        """Run the code once in the open: its prints appear, and its faults are raised."""
        self.run(rates.MIDDLE)
        recording = self.recordings[rates.MIDDLE]
        if isinstance(recording, CodeError):
            raise recording
        print(recording.printed, end="")

    def outcome(self, rate: int, epoch: int) -> Outcome:
        run, recording = self.run(rate), self.recordings[rate]
        if isinstance(recording, CodeError):
            return Outcome.diverged("own_fault", problem=recording)
        if run.overflowed and epoch >= run.last:
            where = recording.first_overflow
            return Outcome.diverged("own_overflow", epoch=run.last + 1, where=where)
        return Outcome("max_epochs", "own_end", {"epochs": run.last})

    def call(self, rate: int, epoch: int) -> str:
        return self.code.source(self.rates[rate], epoch)

    def remark(self, rate: int, panels: Sequence[Panel]) -> str:
        """What is odd about this run, and where it first leaves the first of our models."""
        run, recording = self.run(rate), self.recordings[rate]
        if isinstance(recording, CodeError):
            return ""
        ours = [panel for panel in panels if panel.knows_updates and self.has_line][:1]
        compared = [_difference(run, panel.run(rate), panel.model.name) for panel in ours]
        return text("explorer.script.space").join(filter(None, [*compared, recording.remark]))

    def _run(self, rate: int) -> Run:
        return self._measured(self._record(rate))

    def _record(self, rate: int) -> Array:
        """A fault at one rate, or after one edit, is that run's outcome."""
        try:
            recording = self.code.record(self._X, self._y, self.rates[rate], self.epochs)
            if recording.weights.shape[1] != self._X.shape[1] + 1:
                raise CodeError(text("own.other_features"))
            if not (abs(recording.weights[0]) < LARGEST_WEIGHT**0.25).all():
                raise CodeError(text("own.bad_start", w=brief(recording.weights[0])))
        except CodeError as fault:
            self.recordings[rate] = fault
            return np.zeros((1, self._X.shape[1] + 1))
        self.recordings[rate] = replace(recording, weights=recording.weights[:0])
        return recording.weights

    def _measured(self, trained: Array) -> Run:
        with np.errstate(all="ignore"):
            trained = self.problem.tidied(trained)
            weights = self.in_data_units(trained)
            loss, errors = self.as_given.measure(weights)
        is_finite = np.isfinite(loss) & (abs(weights).max(axis=1) < LARGEST_WEIGHT)
        last = int(np.append(is_finite, False).argmin()) - 1
        changed = (trained[1:] != trained[:-1]).any(axis=1).astype(int)
        history = History(weights, loss, errors, changed).until(last)
        return Run(history, trained[: last + 1], not is_finite.all())


def _difference(theirs: Run, ours: Run, name: str) -> str:
    size = 0.0  # of the weights so far, which sets how much is only rounding
    for epoch in range(max(theirs.last, ours.last) + 1):
        mine, other = (run.history.weights[min(epoch, run.last)] for run in (theirs, ours))
        size = max(size, abs(other).max())
        if abs(mine - other).max() > 1e-9 * size + 1e-14:
            key = "own.differs" if epoch else "own.other_start"
            return text(key, name=name, epoch=epoch, theirs=brief(mine), ours=brief(other))
    return text("own.same", name=name)
