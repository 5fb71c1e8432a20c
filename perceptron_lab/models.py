"""The four models. Three of them learn, all by one rule: find it in `Learner.train`."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .net_input import Array, net_input, with_ones
from .training import checks, problems
from .training.estimator import Estimator
from .training.run import Run


@dataclass(eq=False)
class MPNeuron:
    """McCulloch and Pitts, 1943: fires when the weighted sum of 0/1 inputs reaches a threshold."""

    weights: ArrayLike
    threshold: float

    def __post_init__(self) -> None:
        checks.neuron(self.weights, self.threshold)

    @property
    def w_(self) -> Array:
        """(w0, w1, ...) with w0 = -threshold: "sum >= threshold" is "sum - threshold >= 0"."""
        return np.append(-float(self.threshold), self.weights)

    def predict(self, X: ArrayLike) -> Array:
        z = net_input(with_ones(checks.signals(X, len(self.w_) - 1)), self.w_)
        return np.where(z >= 0, 1, 0)


@dataclass(eq=False, repr=False)
class Learner(Estimator):
    """A neuron that learns. A subclass gives it an `activation` and a `loss`.

    eta: the learning rate. If left out, the model standardises the data and picks its own.
    epochs: passes over the data. If left out, it trains until it converges.
    batch_size: samples per update; 1 for each sample, None for all of them.
    init: None for zeros, "random" for uniform(-1, 1), or the weights (w0, w1, ...).
    shuffle: whether each epoch has a new order. If left out, only for a perceptron with no eta.
    random_state: the seed for `init="random"` and `shuffle`.
    positive: the label of the positive class. If left out, the one that sorts last.
    reduction: "sum" adds up the samples of a batch, and "mean" averages them.
    """

    eta: float | None = None
    epochs: int | None = None
    batch_size: int | None = None
    init: ArrayLike | str | None = None
    shuffle: bool | None = None
    random_state: int | None = 0
    positive: Any = None
    reduction: str = "sum"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of X and their labels y, which take any two values."""
        with self.fitting(X, y) as run:  # checks the data first, and keeps the result afterwards
            self.train(run)
        return self

    def train(self, run: Run) -> None:
        """The epoch loop. `run` hands out the samples and writes down what happens."""
        w = run.start.copy()
        for epoch in range(run.epochs):
            eta = run.learning_rate(w)
            for X, y in run.batches(w):  # each row of X begins with 1, the input of the bias w0
                z = self.net_input(X, w)
                errors = self.errors(z, y)
                if self.reduction == "mean":
                    errors = errors / np.size(y)
                w += eta * X.T.dot(errors)  # the same sum as errors @ X
                run.record(w)
            if run.is_over_after(epoch):
                break

    def net_input(self, X: Array, w: Array) -> Array:
        return X.dot(w)

    def errors(self, z: Array, y: Array) -> Array:
        return y - self.activation(z)

    def predict(self, X: ArrayLike) -> Array:
        """The positive label where z >= 0, otherwise the negative one."""
        z = self.decision_function(X)
        return self.classes_[(z >= 0).astype(int)]


@dataclass(eq=False, repr=False)
class Perceptron(Learner):
    """Rosenblatt, 1958: learns from the thresholded output, so only from its mistakes.

    convention: None for targets of -1 and +1, "zhou" for 0 and 1, or "lihang" for Li Hang's rule.
    """

    batch_size: int | None = 1
    convention: str | None = None

    problem_type = problems.Separation

    @staticmethod
    def activation(z: Array) -> Array:
        """The step: +1 where z >= 0, otherwise -1."""
        return (z >= 0) * 2.0 - 1.0

    @staticmethod
    def loss(z: Array, y: Array) -> Array:
        """How far each point is on the wrong side."""
        return np.maximum(0, np.where(y > 0, -z, z))

    def net_input(self, X: Array, w: Array) -> Array:
        return net_input(X, w)  # the step jumps at 0, so rounding must not decide a tie

    def errors(self, z: Array, y: Array) -> Array:
        if self.convention == "lihang":
            return y * (y * z <= 0)
        if self.convention == "zhou":
            return y - (z >= 0)
        return y - self.activation(z)

    @property
    def negative_target(self) -> float:
        return 0.0 if self.convention == "zhou" else super().negative_target


class Adaline(Learner):
    """Widrow and Hoff, 1960: learns from z itself, before the threshold. Targets are -1 and +1."""

    problem_type = problems.LeastSquares

    @staticmethod
    def activation(z: Array) -> Array:
        return z

    @staticmethod
    def loss(z: Array, y: Array) -> Array:
        """Half the squared error of each point."""
        return 0.5 * (y - z) ** 2


class LogisticRegression(Learner):
    """Squeezes z into a probability, with no regularisation. Targets are 0 and 1."""

    problem_type = problems.MaximumLikelihood

    @staticmethod
    def activation(z: Array) -> Array:
        """The sigmoid. The cap keeps exp from overflowing, where the result is 0 anyway."""
        return 1 / (1 + np.exp(np.minimum(-z, 700)))

    @staticmethod
    def loss(z: Array, y: Array) -> Array:
        """-log(the probability given to each point's true class).

        It is computed from z, because the sigmoid rounds to 0 or 1 and log(0) is not finite.
        """
        against = (1 - 2 * y) * z
        return np.maximum(against, 0) + np.log1p(np.exp(-abs(against)))

    def predict_proba(self, X: ArrayLike) -> Array:
        """One row per sample: the probabilities of the negative class and of the positive one."""
        z = self.decision_function(X)
        return np.column_stack([self.activation(-z), self.activation(z)])
