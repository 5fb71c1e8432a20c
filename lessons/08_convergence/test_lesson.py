"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn import linear_model

from perceptron_lab import Perceptron, datasets
from perceptron_lab.net_input import with_ones
from tests.running import Lesson, moved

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
MOVE = "view.data = datasets.as_dataset([[3, 3], [4, 3], {}], [1, 1, -1])\nview.epoch = 100"

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "08-bound": [
        ("with_200, with_2000 = 12, 12", "forgot_square"),
        ("with_200, with_2000 = 144, 1440", "counts_samples"),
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
    "08-hard": [
        (MOVE.format([1.5, 1.5]), "too_easy"),
        (MOVE.format([3.5, 3]), "not_converged"),
    ],
}


def test_li_hangs_example_takes_seven_updates():
    names, data = LESSON.names(), datasets.three_points()
    assert names["rows"] == [0, 2, 2, 2, 0, 2, 2]
    assert names["path"][-1].tolist() == [-3, 1, 1]
    ours = Perceptron(eta=0.5).fit(data.X, data.y)
    assert (ours.w_.tolist(), ours.history_.updates.sum()) == ([-3, 1, 1], 7)


def test_li_hangs_example_in_the_dual_form():
    names = LESSON.names()
    assert names["alpha"].tolist() == [2, 0, 5]
    assert names["train_dual"](names["gram"], names["y"], 10).tolist() == [2, 0, 5]


def test_the_bound_is_117_with_the_best_separator():
    names = LESSON.names()
    assert (names["R"] ** 2, names["gamma"] ** -2) == pytest.approx((26, 4.5))
    assert names["bound"] == pytest.approx(117)
    margins_of_1 = {"type": "ineq", "fun": lambda w: names["y"] * (names["X"] @ w) - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(3), constraints=margins_of_1).x
    assert names["best"] == pytest.approx(shortest, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_primal_dual_and_scikit_learn_agree_within_the_bound(seed):
    names, data = LESSON.names(), datasets.blobs(30, margin=0.1, seed=seed)
    X = with_ones(data.X)
    path, rows = names["train"](X, data.y, 50)
    assert (names["train_dual"](X @ X.T, data.y, 50) * data.y) @ X == pytest.approx(path[-1])
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=50).fit(data.X, data.y)
    assert np.append(theirs.intercept_, theirs.coef_) == pytest.approx(path[-1])
    gamma = names["margin"](np.array([0, 1, 1]), X, data.y)
    assert gamma == pytest.approx(0.1)
    assert names["margin"](path[-1], X, data.y) > 0
    assert len(rows) <= (X**2).sum(axis=1).max() / gamma**2


def test_the_numbers_in_the_prose_of_the_convergence_lesson():
    names = LESSON.names()
    assert (len(names["far_apart"]) - 1, len(names["close_together"]) - 1) == (4, 13)
    assert (names["counts"][2::2], names["bounds"][2::2]) == ([10, 18], [290, 26375])
    assert (names["wanted"] * names["z"] > 0).all()
    history = moved(LESSON.explorers()[0], epoch=10).model.history_
    assert history.errors.tolist() == [1, 2, 1, 2, 1, 0]
    assert [-2, 0, 0] in history.weights.tolist()
    solved = names["view"].model
    assert (solved.history_.updates.sum(), solved.n_epochs_) == (57, 32)
    very_close = datasets.as_dataset([[3, 3], [4, 3], [2.95, 2.95]], [1, 1, -1])
    assert moved(LESSON.explorers()[1], data=very_close).errors > 0


def test_the_pocket_keeps_the_best_weights_on_the_path():
    names = LESSON.names()
    assert (names["errors"][-1], min(names["errors"])) == (11, 4)
    kept = names["train_pocket"](names["inputs"], names["mixed"].y, 10)
    assert kept == pytest.approx(names["pocket"])
