"""The learner's own code as a model: a path of weights, a training function, or an object."""

import inspect
import random
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NoReturn

import numpy as np

from ..guard import CodeError, guarded, line_of
from ..language import text
from ..models import Adaline, Learner
from ..net_input import Array, net_input, with_ones
from ..notebook import brief
from ..training.problem import Problem
from .epoch_spy import EPOCH_NAMES, EpochSpy

SECONDS = 5.0  # for one run


class YieldsScores(CodeError):
    """A function gave ways to score points, where weights were expected. See regions.py."""


@dataclass
class Recording:
    weights: Array  # the start, then a row for each epoch
    printed: str = ""
    first_overflow: str = ""  # a sentence that points to the line
    remark: str = ""


@dataclass(eq=False, repr=False)
class OwnCode(Learner):
    """It stands where one of our models would, but its weights come only from `record`."""

    code: Any = None
    reference: Learner = field(default_factory=Adaline)  # whose loss measures the weights
    progress: str = "errors"  # the curve that it gets unless another is asked for
    seed: int = field(default_factory=lambda: int(np.random.randint(2**31)))  # noqa: NPY002

    has_rate = True

    def record(self, X: Array, y: Array, eta: float, epochs: int) -> Recording:
        raise NotImplementedError

    def source(self, eta: float, epochs: int) -> str:
        """Python that runs the code on `data`."""
        raise NotImplementedError

    def problem(self, X: Array, is_positive: Array, standardize: bool = False) -> Problem:
        return self.reference.problem(X, is_positive, standardize)

    @property
    def negative_target(self) -> float:
        return self.reference.negative_target

    def activation(self, z: Array) -> Array:  # type: ignore[override]
        """Theirs is not known, so pictures show the predicted class."""
        return np.where(z >= 0, 1.0, self.negative_target)

    def train(self, *_: Any, **__: Any) -> NoReturn:
        raise ValueError(text("own.not_ours"))

    trace = train

    def __repr__(self) -> str:
        return self.name

    @contextmanager
    def running(self, runs: int = 1, on_line: Any = None) -> Iterator[Any]:
        """An unseeded start is the same at every rate, and the notebook's own draws are kept."""
        states = np.random.get_state(), random.getstate()  # noqa: NPY002
        self.reseed()
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                guarded(runs * SECONDS, on_line) as watch,
            ):
                yield watch
        finally:
            np.random.set_state(states[0])  # noqa: NPY002
            random.setstate(states[1])

    def reseed(self) -> None:
        np.random.seed(self.seed)  # noqa: NPY002
        random.seed(self.seed)


class OwnPath(OwnCode):
    """`code` is the weights themselves."""

    has_rate = False

    @property
    def name(self) -> str:
        return text("own.path")

    def record(self, X: Array, y: Array, eta: float, epochs: int) -> Recording:
        return self.code

    def source(self, eta: float, epochs: int) -> str:
        return repr(self.code.weights[: epochs + 1].tolist())


class OwnFunction(OwnCode):
    """`code` is train(X, y, eta, epochs), which returns or yields a path."""

    @property
    def name(self) -> str:
        return getattr(self.code, "__name__", "train")

    def record(self, X: Array, y: Array, eta: float, epochs: int) -> Recording:
        where = defined_at(self.code)
        try:
            inspect.signature(self.code).bind(X, y, eta, epochs)
        except TypeError:
            raise CodeError(text("own.signature") + where) from None
        with self.running() as watch:
            path = self.code(X.copy(), y.copy(), eta, epochs)
            weights = read_path(path, X.shape[1] + 1, epochs + 2, where)
        if len(weights) > epochs + 1:
            raise CodeError(text("own.too_long", epochs=epochs) + where)
        if (entry := first_shared(path)) is not None:
            # That is harmless if the weights had stopped changing, which a shorter run shows.
            with self.running():
                shorter = self.code(X.copy(), y.copy(), eta, entry)
                true_entry = read_path(shorter, X.shape[1] + 1, entry + 1, where)[-1]
            if not np.array_equal(true_entry, weights[entry], equal_nan=True):
                raise CodeError(text("own.shared", entry=entry) + where)
        return Recording(weights, watch.getvalue(), watch.first_overflow)

    def source(self, eta: float, epochs: int) -> str:
        return f"{self.name}(data.X, data.y, {eta!r}, {epochs})"


class OwnObject(OwnCode):
    """`code` has eta, n_iter or epochs, fit(X, y) and w_. Only copies of it are fitted."""

    @property
    def name(self) -> str:
        return type(self.code).__name__

    @property
    def epoch_name(self) -> str:
        return next(name for name in EPOCH_NAMES if hasattr(self.code, name))

    def activation(self, z: Array) -> Array:  # type: ignore[override]
        """Their own `activation(z)`, if they have one that works on net inputs."""
        with suppress(CodeError), self.running():
            output = np.asarray(self.code.activation(z.copy()), dtype=float)
            if output.shape == z.shape and np.isfinite(output).all():
                return output
        return super().activation(z)

    def record(self, X: Array, y: Array, eta: float, epochs: int) -> Recording:
        spy, where = EpochSpy(self.code.fit), defined_at(self.code.fit)
        with self.running(on_line=spy.note) as watch:
            fitted = self._fitted(X, y, eta, epochs)
            last = read_weights(getattr(fitted, "w_", None), X.shape[1] + 1, "w_", where)
        weights, remark = spy.path(last, epochs), ""
        if weights is None:
            weights, remark = self._by_refitting(X, y, eta, epochs, last)
        remark = remark or self._about_predict(fitted, X, y, last)
        return Recording(weights, watch.getvalue(), watch.first_overflow, remark)

    def source(self, eta: float, epochs: int) -> str:
        settings = f"model.eta, model.{self.epoch_name} = {eta!r}, {epochs}"
        return f"{settings}  # your {self.name}\nmodel.fit(data.X, data.y)"

    def _fitted(self, X: Array, y: Array, eta: float, epochs: int) -> Any:
        twin = deepcopy(self.code)
        twin.eta = eta
        setattr(twin, self.epoch_name, epochs)
        self.reseed()
        twin.fit(X.copy(), y.copy())
        return twin

    def _by_refitting(
        self, X: Array, y: Array, eta: float, epochs: int, last: Array
    ) -> tuple[Array, str]:
        """Epoch k shows what `fit` gives for k epochs, as a pocket or an average needs."""
        where = defined_at(self.code.fit)
        with self.running(runs=3):
            fits = (self._fitted(X, y, eta, k) for k in range(1, epochs + 1))
            path = [read_weights(fit.w_, len(last), "w_", where) for fit in fits]
        if not np.array_equal(path[-1], last, equal_nan=True):
            raise CodeError(text("own.unseeded") + where)
        with suppress(CodeError), self.running():
            if isinstance(self.code, Learner):  # ours refuses 0 epochs
                start = self._fitted(X, y, eta, 1).history_.weights[0]
            else:
                start = self._fitted(X, y, eta, 0).w_
            if np.isfinite(start := read_weights(start, len(last), "w_", where)).all():
                return np.array([start, *path]), ""
        return np.array([np.zeros_like(last), *path]), text("own.no_start")

    def _about_predict(self, fitted: Any, X: Array, y: Array, last: Array) -> str:
        """The picture goes by the sign of z. Say so if their `predict` goes by something else."""
        with suppress(CodeError), self.running():
            theirs = np.ravel(fitted.predict(X.copy())) == np.unique(y)[-1]
            z = net_input(with_ones(X), last)
            differs = (theirs != (z >= 0)) & (abs(z) > 0)
            if len(theirs) == len(X) and differs.any() and not isinstance(fitted, Learner):
                return text("own.predict", count=differs.sum()) + defined_at(fitted.predict)
        return ""


def read_path(path: Any, count: int, most: int, where: str = "") -> Array:
    """Up to `most` entries, each copied as it comes: a generator may change them in place."""
    if not isinstance(path, Iterable) or isinstance(path, str):
        raise CodeError(text("own.no_path", value=_short(path)) + where)
    weights = []
    for place, entry in enumerate(islice(path, most)):
        if scores_points(entry):
            raise YieldsScores(text("own.mixed") + where)
        if np.isscalar(entry):
            raise CodeError(text("own.no_path", value=_short(path)) + where)
        weights.append(read_weights(entry, count, f"path[{place}]", where))
    if not weights:
        raise CodeError(text("own.no_path", value="[]") + where)
    return np.array(weights)


def read_weights(weights: Any, count: int, name: str, where: str) -> Array:
    with suppress(TypeError, ValueError):
        found = np.array(weights, dtype=float)
        if found.size == count == max(found.shape, default=0):
            return found.ravel()
    raise CodeError(text("own.shape", name=name, value=_short(weights), count=count) + where)


def scores_points(entry: Any) -> bool:
    return callable(entry) or (isinstance(entry, tuple) and len(entry) == 2 and callable(entry[0]))


def first_shared(path: Any) -> int | None:
    """The first entry that is the very same list or array as the next."""
    entries = path if isinstance(path, list | tuple) else ()
    for place, (entry, following) in enumerate(zip(entries, entries[1:], strict=False)):
        if not isinstance(entry, tuple) and (
            entry is following or np.shares_memory(entry, following)
        ):
            return place
    return None


def defined_at(function: Any) -> str:
    code = getattr(function, "__code__", None)
    return line_of(code.co_filename, code.co_firstlineno, code.co_name) if code else ""


def _short(value: Any) -> str:
    shown = brief(value, figures=3)
    return shown if len(shown) <= 60 else shown[:60] + "…"
