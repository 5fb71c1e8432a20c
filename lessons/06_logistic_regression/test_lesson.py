"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from sklearn.metrics import log_loss

from perceptron_lab import check, explore
from perceptron_lab.exercises import find
from tests.running import Lesson, moved, slide

LESSON = Lesson(__file__)

COST = "class WithLogLoss(Adaline):\n    def cost(self, y, p):\n        return "
ACTIVATION = "class WithSigmoid(Adaline):\n    def activation(self, z):\n        return "
PREDICT = (
    "class LogisticRegression(Adaline):\n    def predict(self, X):\n        z = self.net_input(X)\n"
)
PREDICT += "        return "

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "06-likelihood": [
        ("likelihood = 0.108", "all_passed"),
        ("likelihood = 2.1", "added"),
        ("likelihood = 0.012", "opposite"),
    ],
    "06-cost": [
        (COST + "np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))", "flipped_sign"),
        (COST + "-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))", "mean_for_sum"),
        (COST + "-y @ np.log(p)", "only_passes"),
        (COST + "-y @ np.log(p) + (1 - y) @ np.log(1 - p)", "missing_brackets"),
    ],
    "06-activation": [
        (ACTIVATION + "1 / (1 + np.exp(z))", "flipped_sign"),
        (ACTIVATION + "1 / 1 + np.exp(-z)", "missing_brackets"),
    ],
    "06-classes": [
        (PREDICT + "np.where(z >= 0, 1, -1)", "wrong_labels"),
        (PREDICT + "np.where(z > 0, 1, 0)", "wrong_tie"),
        (PREDICT + "np.where(z >= 0.5, 1, 0)", "z_for_p"),
        (PREDICT + "np.where(1 / (1 + np.exp(-z)) >= 0, 1, 0)", "always_one"),
        (PREDICT + "1 / (1 + np.exp(-z))", "probabilities"),
    ],
    "06-gradient": [
        ("gradient = [0.5, 3]", "flipped_sign"),
        ("gradient = [-2, -7]", "z_for_p"),
        ("gradient = [-(-1.5 + 0.5 + 0.5), -(-1.5 + 1.5 + 2)]", "wrong_labels"),
        ("gradient = [-0.1667, -1]", "mean_for_sum"),
    ],
}


def test_the_three_changes_give_our_model_and_scikit_learns_loss():
    names = LESSON.names()
    X, y = names["students"].X, names["students"].y
    mine = names["LogisticRegression"](eta=0.05, n_iter=101).fit(X, y)
    assert mine.cost_ == pytest.approx(names["ours"].history_.loss)
    p = names["ours"].predict_proba(X)
    assert mine.cost_[-1] == pytest.approx(log_loss(y, p, normalize=False))
    assert names["chances"][2].round(2) == 0.61


def test_predict_may_go_by_the_probability():
    class ByProbability(LESSON.names()["WithSigmoid"]):
        def predict(self, X):
            return self.activation(self.net_input(X)) >= 0.5

    assert check("06-classes", ByProbability)


def test_the_gradient_by_hand_is_the_slope_of_the_loss():
    X, y = np.array([[1, 1], [1, 3], [1, 4]]), [0, 1, 1]

    def loss(w):
        return log_loss(y, 1 / (1 + np.exp(-X @ w)), normalize=False)

    slopes = [(loss(nudge) - loss(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(2)]
    assert find("06-gradient").expected == pytest.approx(slopes)


def test_the_line_leaves_the_range_and_curve_b_is_likelier():
    names = LESSON.names()
    X, y = names["students"].X, names["students"].y
    assert names["line"].w_ == pytest.approx(np.polyfit(X[:, 0], y, 1)[::-1], rel=1e-4)
    assert names["line"].net_input(X).min() < 0 and names["line"].net_input(X).max() > 1
    a, b = (names["sigmoid"](w0 + w1 * X[:, 0]) for w0, w1 in ([-1, 0.4], [-4, 1.5]))
    assert log_loss(y, b) < log_loss(y, a) and abs(y - b).sum() < abs(y - a).sum()


def test_a_large_rate_jumps_but_does_not_explode():
    names = LESSON.names()
    view = explore([names["ours"], names["LogisticRegression"](0.05, 100)], names["students"])
    loss = slide(view, 0.5, 100).model.history_.loss
    assert abs(np.diff(loss[-20:])).min() > 10 and loss[50:].max() < 2 * loss[:50].max()
    for eta in (0.005, 0.05, 0.5):
        ours, mine = moved(view, eta=eta).models
        assert mine.history_.weights == pytest.approx(ours.history_.weights, rel=1e-9)
