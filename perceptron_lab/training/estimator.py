"""All that a learner does besides learning: taking data in, keeping results, scikit-learn."""

from __future__ import annotations  # so that Shift + Tab can show every signature

import sys
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import fields, replace
from random import randrange
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..language import entry, text
from ..net_input import Array, blocks, net_input, with_ones
from . import checks
from .outcome import Outcome, TrainingWarning
from .problem import History, Problem
from .run import Run
from .scaling import Scaling

if TYPE_CHECKING:
    from .trace import Trace

FITTED = {"w_", "coef_", "intercept_", "classes_", "history_", "status_", "message_"}
FITTED |= {"n_epochs_", "kept_epoch_", "n_features_in_", "_replay"}
MOST_TRACED = 500_000  # numbers: rows, times columns, times epochs


class Estimator:
    problem_type: ClassVar[type[Problem]] = Problem

    def __init_subclass__(cls) -> None:
        # A parent's short cuts, such as skipping rows, need not hold for another rule.
        if "problem_type" not in vars(cls) and {"activation", "errors", "net_input"} & {*vars(cls)}:
            cls.problem_type = Problem

    @staticmethod
    def activation(z: Array) -> Array:
        raise NotImplementedError(text("models.subclass"))

    @staticmethod
    def loss(z: Array, y: Array) -> Array:
        raise NotImplementedError(text("models.subclass"))

    @property
    def negative_target(self) -> float:
        """-1, or 0 for an activation that is never negative."""
        return -1.0 if self.activation(np.array([-30.0]))[0] < 0 else 0.0

    def output(self, z: Array) -> Array:
        """The activation, in the range of the targets, for drawing."""
        return self.activation(z) if self.negative_target else np.maximum(self.activation(z), 0)

    def problem(self, X: Array, is_positive: Array, standardize: bool = False) -> Problem:
        """This model, with its settings as they are now, on checked data."""
        scaling = Scaling(X) if standardize else None
        targets = np.where(is_positive, 1.0, self.negative_target)
        inputs = scaling.inputs if scaling else with_ones(X)
        settings = copy(self)
        vars(settings).pop("_replay", None)  # or each fit would keep all the earlier ones
        return self.problem_type(settings, inputs, targets, scaling)

    def first_weights(self, problem: Problem) -> Array:
        """In the units that training sees."""
        count: int = problem.inputs.shape[1]
        if self.init is None:
            return np.zeros(count)
        if isinstance(self.init, str):
            return np.random.default_rng(self.random_state).uniform(-1, 1, count)
        given = np.array(self.init, dtype=float)
        return problem.scaling.to_scaled(given) if problem.scaling else given

    @contextmanager
    def fitting(self, X: ArrayLike, y: ArrayLike) -> Iterator[Run]:
        names, X = checks.column_names(X), checks.features(X)
        y = checks.labels(y, len(X))
        checks.settings(self, X.shape[1])
        classes = checks.two_classes(y, self.positive)
        problem = as_given = self.problem(X, y == classes[1])
        if self.eta is None:
            problem = self.problem(X, y == classes[1], standardize=True)
        start, eta = self.first_weights(problem), self.eta and float(self.eta)
        seed = randrange(2**32) if self.random_state is None else self.random_state
        run = Run(problem, start, eta, self.epochs, seed)

        with np.errstate(all="ignore"):  # overflow is a result here: the run is called diverged
            yield run
            weights = run.weights
            [(history, overflow)] = run.histories(as_given, weights)
            outcome = problem.judge(history, weights[0, len(history.updates)], eta, overflow)
        self.keep(problem, classes, history, outcome, (start, eta, seed))
        self._columns = names
        if self.epochs is None:
            self._outcome = self._with_advice(as_given)
        if self._outcome.needs_attention:
            warnings.warn(self.message_, TrainingWarning, stacklevel=4)

    def keep(
        self,
        problem: Problem,
        classes: Array,
        history: History,
        outcome: Outcome,
        begun: tuple[Array, float | None, int | None],
    ) -> None:
        """Become the fitted model. `begun` is the run's start, rate and seed."""
        self.classes_, self.history_, self.status_ = classes, history, outcome.status
        self.n_epochs_, self.kept_epoch_ = len(history.updates), problem.kept_epoch(history)
        self.w_ = history.weights[self.kept_epoch_].copy()
        self.n_features_in_ = len(self.w_) - 1
        self._outcome, self._columns = outcome, None
        can_trace = begun[1] is not None and problem.inputs.size <= MOST_TRACED
        self._replay: Any = (problem, *begun) if can_trace else None

    def _with_advice(self, as_given: Problem) -> Outcome:
        """Whoever leaves `epochs` out expects a finished, useful model. Speak up if it is not."""
        if self.status_ != "converged":
            return replace(self._outcome, needs_attention=True)
        positives = np.count_nonzero(as_given.targets > 0)
        for label, errors in enumerate((positives, len(as_given.targets) - positives)):
            could_be = self.history_.errors[-1] == errors
            if could_be and ((net_input(as_given.inputs, self.w_) >= 0) == label).all():
                values = {"label": self.classes_.item(label)}
                return Outcome("converged", "one_class", values, needs_attention=True)
        return self._outcome

    def trace(self, epochs: int | None = None, unchanged: bool = False) -> Trace:
        """The updates of the last `fit`, or of its first `epochs`, with their arithmetic.

        unchanged: also list the steps that left the weights as they were.
        """
        from .trace import Steps, Trace

        if self._replay is None:
            raise ValueError(text("models.trace.unavailable", most=MOST_TRACED))
        if epochs is not None and not checks.is_count(epochs):
            raise ValueError(text("models.trace.epochs", value=epochs))
        problem, start, eta, seed = self._replay
        epochs = min(epochs or self.n_epochs_, self.n_epochs_)
        if epochs > (most := MOST_TRACED // problem.inputs.size):
            raise ValueError(text("models.trace.too_long", most=most))
        return Trace(Steps(problem, start, eta, epochs, seed), unchanged)

    @property
    def name(self) -> str:
        """What the model is called in the chosen language. A subclass goes by its own name."""
        own = type(self).__name__
        return text(f"models.names.{own}") if own in entry("models.names") else own

    @property
    def coef_(self) -> Array:
        return self.w_[1:]

    @property
    def intercept_(self) -> float:
        return float(self.w_[0])

    @property
    def message_(self) -> str:
        """How training ended, in a sentence."""
        return self._outcome.message

    def decision_function(self, X: ArrayLike) -> Array:
        """The net input z of each row."""
        weights = self.w_
        checks.same_columns(X, self._columns)
        X = checks.features(X, len(weights) - 1, type(self).__name__)
        if self.positive is not None and self.classes_[0] > self.classes_[1]:
            _refuse_scorers(self.classes_)
        return np.concatenate([net_input(with_ones(X[rows]), weights) for rows in blocks(len(X))])

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == checks.known_labels(y, len(predicted), self.classes_)))

    def __getattr__(self, name: str) -> Any:
        if name in FITTED:
            raise checks.not_fitted()
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __repr__(self) -> str:
        changed = [
            f"{field.name}={value!r}"
            for field in fields(self)  # type: ignore[arg-type]
            if repr(value := getattr(self, field.name)) != repr(field.default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    # scikit-learn's clone, Pipeline and cross_val_score need the three methods below.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]

    def set_params(self, **settings: Any) -> Self:
        for name in settings.keys() - self.get_params().keys():
            raise ValueError(text("models.setting", name=name, known=", ".join(self.get_params())))
        vars(self).update(settings)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(multi_class=False),
        )


def _refuse_scorers(classes: Array) -> None:
    """scikit-learn's scorers read z as evidence for the label that sorts last, whatever we say."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_name == "predict":  # labels are right either way
            return
        if frame.f_globals.get("__name__") == "sklearn.metrics._scorer":
            raise ValueError(text("models.scorer", label=classes.item(1)))
