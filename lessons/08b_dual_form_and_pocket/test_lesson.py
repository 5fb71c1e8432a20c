"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from sklearn import linear_model

from perceptron_lab import datasets, explore
from perceptron_lab.net_input import with_ones
from tests.running import Lesson

LESSON = Lesson(__file__)

DUAL = "dual_net_input = lambda alpha, X, y, x: {}"
POCKET = """
def train_pocket(X, y, epochs):
    w = np.zeros(X.shape[1])
    pocket, fewest = {start}, count_errors(w, X, y)
    for epoch in range(epochs):
        for x, target in zip(X, y):
            if target * (w @ x) <= 0:
                w += target * x
                if count_errors(w, X, y) {beats} fewest:
                    pocket, fewest = w.copy(), count_errors(w, X, y)
    return pocket
"""
FIT = """
class PocketPerceptron:
    def __init__(self, eta, n_iter):
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X, y):
        X = with_ones(X)
        self.w_ = w = np.zeros(X.shape[1])
        for x, target in list(zip(X, y)) * self.n_iter:
            if target * (w @ x) <= 0:
                w = w + self.eta * target * x
                if count_errors(w, X, y) {}:
                    self.w_ = w
        return self
"""

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "08b-pocket-fit": [
        (FIT.format("<= count_errors(self.w_, X, y)"), "keeps_later"),
        (FIT.format("> count_errors(self.w_, X, y)"), "keeps_worst"),
        (FIT.format(">= 0"), "keeps_last"),
    ],
    "08-dual": [
        (DUAL.format("alpha @ (X @ x)"), "forgot_labels"),
        (DUAL.format("y @ (X @ x)"), "forgot_counts"),
        (DUAL.format("alpha * y * (X @ x)"), "forgot_sum"),
        (DUAL.format("(alpha * y) @ (X[:, 1:] @ x[1:])"), "forgot_bias"),
    ],
    "08-pocket": [
        (POCKET.format(start="w.copy()", beats="<="), "keeps_later"),
        (POCKET.format(start="w", beats="<"), "start_shared"),
    ],
}


def test_li_hangs_example_in_the_dual_form():
    names = LESSON.names()
    assert names["alpha"].tolist() == [2, 0, 5]
    assert names["train_dual"](names["gram"], names["y"], 10).tolist() == [2, 0, 5]


@pytest.mark.parametrize("seed", range(10))
def test_the_dual_form_agrees_with_scikit_learn(seed):
    data = datasets.blobs(30, margin=0.1, seed=seed)
    X = with_ones(data.X)
    w = (LESSON.names()["train_dual"](X @ X.T, data.y, 50) * data.y) @ X
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=50).fit(data.X, data.y)
    assert np.append(theirs.intercept_, theirs.coef_) == pytest.approx(w)


def test_only_the_squared_gram_matrix_solves_xor():
    margins, plain = LESSON.names()["margins"], LESSON.names()["plain"]
    assert margins(plain).min() <= 0 < margins(plain**2).min()


def test_the_learners_pocket_only_improves_while_the_perceptron_goes_up_and_down():
    names = LESSON.names()
    errors, mixed = names["errors"], names["mixed"]
    assert (errors[-1], min(errors)) == (6, 4)
    view = explore([names["PocketPerceptron"](), names["ordinary"]], mixed)
    pocket, ordinary = (np.diff(model.history_.errors) for model in view.models)
    assert pocket.max() <= 0 and ordinary[3:].min() < 0 < ordinary[3:].max()
    best = names["path"][np.argmin(errors)]
    assert view.weights == pytest.approx(best)
    assert names["train_pocket"](with_ones(mixed.X), mixed.y, 10) == pytest.approx(best)
