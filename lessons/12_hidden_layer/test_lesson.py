"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from perceptron_lab import datasets
from tests.running import Lesson

LESSON = Lesson(__file__)

PENALTY = f"""{LESSON.answer("12-penalty")}
class Regularised(Regularised):
    def update(self, X, y):
        errors = y - self.activation(self.net_input(X))
        step, pull = X.T.dot(errors), self.penalty * self.w_[1:]
        self.w_[1:] += {{}}
        self.w_[0] += self.eta * errors.sum()
"""
FORWARD = f"""{LESSON.answer("12-forward")}
class Forward(Forward):
    def net_input(self, X):
        f, v, w = self.activation, self.v_, self.w_
        return {{}}
"""
BACKWARD = f"""{LESSON.answer("12-backward")}
class Network(Network):
    def update(self, X, y):
        H = self.hidden(X)
        errors = y - self.activation(self.net_input(X))
        deltas = {{}}
        self.w_[1:] += self.eta * H.T.dot(errors)
        self.w_[0] += self.eta * errors.sum()
        self.v_[1:] += self.eta * X.T.dot(deltas)
        self.v_[0] += self.eta * deltas.sum({{}})
"""

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "12-penalty": [
        (PENALTY.format("self.eta * step"), "no_penalty"),
        (PENALTY.format("self.eta * (step + pull)"), "grows"),
        (PENALTY.format("self.eta * step - pull"), "outside_rate"),
    ],
    "12-forward": [
        (FORWARD.format("(X @ v[1:] + v[0]) @ w[1:] + w[0]"), "no_sigmoid"),
        (FORWARD.format("f(f(X @ v[1:] + v[0]) @ w[1:] + w[0])"), "probability"),
        (FORWARD.format("f(X @ v[1:]) @ w[1:] + w[0]"), "forgot_bias"),
    ],
    "12-backward": [
        (BACKWARD.format("np.outer(errors, self.w_[1:])", "axis=0"), "no_slope"),
        (BACKWARD.format("errors[:, None] * H * (1 - H)", "axis=0"), "no_weight"),
        (BACKWARD.format("errors * self.w_[1:] * H * (1 - H)", "axis=0"), "no_outer"),
        (BACKWARD.format("np.outer(errors, self.w_[1:]) * H * (1 - H)", ""), "one_bias"),
    ],
}


def samples(seed):
    data = datasets.moons(20, noise=0.4, seed=seed)
    return data.X, (data.y == 1).astype(int)


def final_errors(train, eta, training, *others):
    *_, last = train(training.X, training.y, eta, 200)
    score = last if callable(last) else last[0]
    return [((score(data.X) >= 0) != (data.y == 1)).sum() for data in (training, *others)]


@pytest.mark.parametrize("penalty", [0.5, 1, 4])
def test_the_penalty_is_scikit_learns(penalty):
    X, y = samples(0)
    model = LESSON.names()["Regularised"](0.05, penalty)
    model.w_ = np.zeros(3)
    for _ in range(1000):
        model.update(X, y)
    theirs = LogisticRegression(alpha=penalty, tol=1e-10).fit(X, y)
    assert model.w_ == pytest.approx(np.append(theirs.intercept_, theirs.coef_), abs=1e-5)


@pytest.mark.parametrize("units", [1, 2, 5])
def test_an_update_steps_against_the_measured_gradient(units):
    X, y = samples(units)
    model = LESSON.names()["Network"](0.1, units, seed=units)
    start = np.append(model.v_, model.w_)

    def loss(weights):
        v, w = weights[: 3 * units].reshape(3, units), weights[3 * units :]
        z = w[0] + 1 / (1 + np.exp(-v[0] - X @ v[1:])) @ w[1:]
        return (np.logaddexp(0, z) - y * z).sum()

    slopes = [(loss(start + d) - loss(start - d)) / 2e-5 for d in 1e-5 * np.eye(len(start))]
    model.update(X, y)
    assert (start - np.append(model.v_, model.w_)) / 0.1 == pytest.approx(slopes, abs=1e-6)


def test_the_network_takes_the_same_steps_as_scikit_learns():
    X, y = samples(0)
    model = LESSON.names()["Network"](0.1, units=3)
    plain = {"solver": "sgd", "alpha": 0, "momentum": 0, "learning_rate_init": 0.1 * len(y)}
    theirs = MLPClassifier([3], "logistic", **plain).partial_fit(X, y, classes=[0, 1])
    theirs.coefs_ = [model.v_[1:].copy(), model.w_[1:, None].copy()]
    theirs.intercepts_ = [model.v_[0].copy(), model.w_[:1].copy()]
    for _ in range(30):
        model.update(X, y)
        theirs.partial_fit(X, y)
    assert model.activation(model.net_input(X)) == pytest.approx(theirs.predict_proba(X)[:, 1])


def test_the_numbers_in_the_prose():
    names = LESSON.names()
    ring = names["training"], names["test"]
    assert [len(data.y) for data in ring] == [40, 200]
    assert names["bumps"](ring[0].X).shape == (40, 44)
    assert final_errors(names["with_squares"], 0.1, *ring) == [4, 36]
    assert final_errors(names["with_bumps"], 0.1, *ring) == [1, 38]
    assert final_errors(names["with_penalty"], 0.1, *ring) == [3, 34]
    assert final_errors(names["starting_with"](4, 0), 0.15, *ring) == [4, 46]
    assert names["slope"] == pytest.approx(-names["delta"] * names["x"], abs=1e-5)


def test_the_penalty_helps_as_much_on_most_other_rings(monkeypatch):
    names, changes = LESSON.names(), []
    for seed in range(30):
        ring = datasets.ring(240, noise=0.4, seed=seed).split(200 / 240)
        monkeypatch.setitem(names, "training", ring[0])
        before, after = (final_errors(names[f], 0.1, *ring) for f in ("with_bumps", "with_penalty"))
        changes.append(np.subtract(after, before))
    assert np.median(changes, axis=0) == pytest.approx([2, -4], abs=1)


def test_some_starts_fail_on_xor_with_two_units_and_none_with_four():
    names = LESSON.names()

    def errors(units):
        starts = (names["starting_with"](units, seed) for seed in range(10))
        return [final_errors(train, 1, names["xor"])[0] for train in starts]

    assert errors(2) == [0, 2, 0, 0, 0, 2, 0, 0, 2, 0]
    assert not any(errors(4))


def test_more_epochs_do_not_rescue_the_start_that_fails():
    names = LESSON.names()
    xor, model = names["xor"], names["Network"](1, units=2, seed=1)
    for _ in range(5000):
        model.update(xor.X, xor.y)
    assert ((model.net_input(xor.X) >= 0) != xor.y).any()
