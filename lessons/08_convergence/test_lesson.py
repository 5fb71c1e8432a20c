"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn import linear_model

from perceptron_lab import datasets
from perceptron_lab.net_input import with_ones
from tests.running import Lesson, moved

LESSON = Lesson(__file__)

RULE = """
class LiHangPerceptron:
    def __init__(self, eta, n_iter):
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X, y):
        self.w_ = np.zeros(1 + X.shape[1])
        for epoch in range(self.n_iter):
            for x, target in zip(with_ones(X), y):
                if {}:
                    self.w_ = self.w_ {} target * x
        return self
"""
MOVE = "view.data = datasets.as_dataset([[3, 3], [4, 3], {}], [1, 1, -1])\nview.epoch = 100"

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "08-bound": [
        ("with_200, with_2000 = 12, 12", "forgot_square"),
        ("with_200, with_2000 = 144, 1440", "counts_samples"),
    ],
    "08-rule": [
        (RULE.format("target * (self.w_ @ x) < 0", "+ self.eta *"), "never_starts"),
        (RULE.format("target * (self.w_ @ x) <= 0", "+"), "forgot_rate"),
        (RULE.format("target * (self.w_ @ x) <= 0", "- self.eta *"), "flipped_sign"),
        (RULE.format("self.w_ @ x <= 0", "+ self.eta *"), "not_the_margin"),
    ],
    "08-hard": [
        (MOVE.format([1.5, 1.5]), "too_easy"),
        (MOVE.format([3.5, 3]), "not_converged"),
    ],
}


def stepping_and_editing():
    *_, stepping, editing = LESSON.explorers()
    return stepping, editing


def test_the_table_and_the_explorer_take_li_hangs_seven_updates():
    names = LESSON.names()
    trace = names["model"].trace()
    assert [update.rows[0] for update in trace] == [0, 2, 2, 2, 0, 2, 2]
    assert names["path"][[4, 7]].tolist() == [[-2, 0, 0], [-3, 1, 1]]
    wrong = (names["path"] @ names["X"].T >= 0) != (names["y"] > 0)
    assert wrong.sum(axis=1)[3:5].tolist() == [1, 2]
    shown = moved(stepping_and_editing()[0], epoch=10).model.history_
    assert shown.weights[1:].tolist() == names["path"][[2, 3, 4, 6, 7]].tolist()


def test_the_bound_is_117_with_the_best_separator():
    names = LESSON.names()
    assert (names["R"] ** 2, names["gamma"] ** -2) == pytest.approx((26, 4.5))
    assert names["bound"] == pytest.approx(117)
    margins_of_1 = {"type": "ineq", "fun": lambda w: names["y"] * (names["X"] @ w) - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(3), constraints=margins_of_1).x
    assert names["best"] == pytest.approx(shortest, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_the_learners_class_and_scikit_learn_agree_within_the_bound(seed):
    names, data = LESSON.names(), datasets.blobs(30, margin=0.1, seed=seed)
    X = with_ones(data.X)
    path = names["path_of"](data.X, data.y)
    assert names["LiHangPerceptron"](1, 50).fit(data.X, data.y).w_ == pytest.approx(path[-1])
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=50).fit(data.X, data.y)
    assert np.append(theirs.intercept_, theirs.coef_) == pytest.approx(path[-1])
    gamma = names["margin"](np.array([0, 1, 1]), X, data.y)
    assert gamma == pytest.approx(0.1)
    assert names["margin"](path[-1], X, data.y) > 0
    assert len(path) - 1 <= (X**2).sum(axis=1).max() / gamma**2


def test_the_numbers_in_the_prose_of_the_convergence_lesson():
    names = LESSON.names()
    assert [len(names["path_of"]([[1], [x1]], [-1, 1])) - 1 for x1 in (4, 2)] == [4, 13]
    assert names["counts"][1::2] == [6, 24]
    assert names["bounds"][3] / names["bounds"][1] == pytest.approx(100, rel=0.1)
    solved = names["view"].model
    assert (solved.history_.updates.sum(), solved.n_epochs_) == (57, 32)
    very_close = datasets.as_dataset([[3, 3], [4, 3], [2.95, 2.95]], [1, 1, -1])
    assert moved(stepping_and_editing()[1], data=very_close).errors > 0
