"""One model on one data set, trained at any of the slider's rates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..language import text
from ..models import Learner
from ..net_input import Array
from ..training import run as training
from ..training.outcome import Outcome
from ..training.problem import History
from ..training.trace import Steps
from . import rates


@dataclass(frozen=True)
class Run:
    history: History  # in the data's units
    trained: Array  # the same weights, as training saw them
    overflowed: bool

    @property
    def last(self) -> int:
        return len(self.history.updates)


class Panel:
    has_rate = True
    has_line = True  # and not regions of any shape
    knows_updates = True  # each one, and not only the weights after each epoch

    def __init__(self, model: Learner, X: Array, y: Array, classes: Array, standardize: bool):
        assert model.eta is not None and model.epochs is not None
        self.model, self.classes, self.epochs = model, classes, model.epochs
        self.rates = rates.rates_around(float(model.eta))
        self.problem = self.as_given = model.problem(X, y == classes[1])
        if standardize:
            self.problem = model.problem(X, y == classes[1], standardize=True)
        self.scaling, self.in_data_units = self.problem.scaling, self.problem.in_data_units
        self.progress, self.loss_name = self.problem.progress, text("figures.loss")
        self.gives_probability = hasattr(model, "predict_proba")
        self._runs: dict[int, Run] = {}

    @cached_property
    def start(self) -> Array:
        return self.model.first_weights(self.problem)

    @property
    def stability_limit(self) -> float | None:
        return self.problem.stability_limit

    def run(self, rate: int) -> Run:
        return self.runs([rate])[0]

    def runs(self, wanted: list[int]) -> list[Run]:
        """Rates that are not trained yet are trained together, which costs little more than one."""
        missing = [rate for rate in wanted if rate not in self._runs]
        if missing:
            etas = np.array(self.rates)[missing].squeeze()[()]
            run = training.Run(self.problem, self.start, etas, self.epochs, self.model.random_state)
            with np.errstate(all="ignore"):
                self.model.train(run)
                trained = self.problem.tidied(run.weights)
                found = run.histories(self.as_given, trained)
            for rate, path, (history, overflowed) in zip(missing, trained, found, strict=True):
                self._runs[rate] = Run(history, path[: len(history.loss)], overflowed)
        return [self._runs[rate] for rate in wanted]

    def outcome(self, rate: int, epoch: int) -> Outcome:
        run = self.run(rate)
        epoch = min(epoch, run.last)
        overflowed = run.overflowed and epoch == run.last
        with np.errstate(all="ignore"):
            history = run.history.until(epoch)
            return self.problem.judge(history, run.trained[epoch], self.rates[rate], overflowed)

    def try_out(self) -> None:
        """Ours cannot fail once its settings are checked."""

    def size(self, rate: int) -> int:
        """The bytes of a run's pictures, where they are many enough to matter."""
        return 0

    def remark(self, rate: int, panels: Sequence[Panel]) -> str:
        """Anything to say of the run at every epoch, given the panels on show."""
        return ""

    def fitted(self, rate: int, epoch: int) -> Learner:
        """The model as it stood after that epoch."""
        history = self.run(rate).history.until(epoch)
        own = History(*(array.copy() for array in vars(history).values()))
        model = replace(self.model, eta=self.rates[rate], epochs=max(epoch, 1))
        begun = self.run(rate).trained[0], self.rates[rate], model.random_state
        model.keep(self.problem, self.classes, own, self.outcome(rate, epoch), begun)
        return model

    def steps(self, rate: int, epochs: int) -> Steps:
        return Steps(self.problem, self.start, self.rates[rate], epochs, self.model.random_state)
