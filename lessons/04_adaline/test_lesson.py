"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab import Adaline, check, datasets
from perceptron_lab.exercises import find
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.figures import bowls, slopes
from tests.running import Lesson, losses, slide

LESSON = Lesson(__file__)
RAW = datasets.iris()
STANDARD = RAW.standardized()

GRADIENT = "def quartic_gradient(w, X, y):\n    r = y - X @ w\n    return "
EPOCH = "def adaline_epoch(w, X, y, eta):\n    z = X @ w\n    return "

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "04-limit": [
        ("limit = 0.2 / 2", "not_squared"),
        ("limit = 0.2", "same_limit"),
        ("limit = 0.2 * 2", "doubled"),
        ("limit = 1 / 40", "one_step_rate"),
    ],
    "04-chain": [
        (GRADIENT + "r**3 @ X", "flipped_sign"),
        (GRADIENT + "-(r**3) @ X / len(y)", "mean_for_sum"),
        (GRADIENT + "-r @ X", "old_last_link"),
        (GRADIENT + "-sum(r**3)", "forgot_input"),
        (GRADIENT + "-np.sum(r**3 * X.T)", "one_number"),
        (GRADIENT + "0.25 * np.sum(r**4)", "gave_loss"),
    ],
    "04-bug": [
        (EPOCH + "w + eta * (y - np.where(z >= 0, 1, 0)) @ X", "thresholded_output"),
        (EPOCH + "w + eta * (z - y) @ X", "flipped_sign"),
        (EPOCH + "w + eta * (y - z) @ X / len(X)", "mean_for_sum"),
        (EPOCH + "w + (y - z) @ X", "forgot_rate"),
    ],
    "04-goal": [
        ("view.eta = 0.0002", "not_standardized"),
        ("view.standardize = True; view.eta = 0.02", "too_large"),
        ("view.standardize = True; view.eta = 0.002", "not_there_yet"),
    ],
}


def test_bowls_are_titled_with_their_condition_numbers():
    raw, standard = (axes.get_title() for axes in bowls.shapes(RAW, STANDARD).axes)
    assert raw.endswith(" 6,278") and standard.endswith(" 9.7")


def test_both_paths_zigzag_near_the_limit_and_not_at_half_that_rate():
    def turns_back(raw_eta, eta):
        panels = bowls.zigzags(RAW, raw_eta, STANDARD, eta).axes
        paths = [max((line.get_xydata() for line in axes.lines), key=len) for axes in panels]
        moves = [np.diff(path[:12, 0]) for path in paths]
        return [int((move[1:] * move[:-1] < 0).sum()) for move in moves]

    assert turns_back(0.00048, 0.01) == [10, 10]
    assert max(turns_back(0.00024, 0.005)) <= 1


def test_a_gradient_found_by_nudging_is_accepted():
    def nudged(w, X, y):
        def loss(w):
            return np.sum((y - X @ w) ** 4) / 4

        return [(loss(w + h) - loss(w - h)) / 2e-5 for h in 1e-5 * np.eye(len(w))]

    assert check("04-chain", nudged)


def test_the_limit_asked_for_is_where_adaline_starts_to_diverge():
    X, y = find("04-limit").given["x"][:, None], [-1, -1, 1, 1]
    limit = find("04-limit").expected
    below = Adaline(eta=0.99 * limit, epochs=50).fit(X, y).history_.loss
    with pytest.warns(UserWarning, match="Diverged"):
        above = Adaline(eta=1.01 * limit, epochs=50).fit(X, y).history_.loss
    assert below[-1] < below[0] < above[-1]


def test_the_steps_drawn_on_the_bowl_are_adalines():
    x, y, rates = np.array([-2, -1, 1, 2]), np.array([-1, -1, 1, 1]), [0.02, 0.1, 0.15]
    figure = slopes.descents(lambda w: np.sum((y - w * x) ** 2) / 2, lambda w: 10 * w - 6, rates)
    for axes, eta in zip(figure.axes, rates, strict=True):
        history = Adaline(eta=eta, epochs=slopes.STEPS).fit(x[:, None], y).history_
        drawn = axes.lines[-1].get_xydata().T
        assert np.allclose(drawn, [history.weights[:, 1], history.loss])


def test_what_lesson_04_says_of_its_explorers():
    one_weight, raw, standard, goal = LESSON.explorers()
    for eta, factor in [(0.02, 0.8), (0.1, 0), (0.15, -0.5), (0.2, -1), (0.25, -1.5)]:
        bias, weight = slide(one_weight, eta, 12).model.history_.weights.T
        assert np.allclose(bias, 0) and np.allclose(weight - 0.6, -0.6 * factor ** np.arange(13))

    [near], [half], [over] = (losses(raw, eta, 60) for eta in (0.00048, 0.0002, 0.0005))
    assert near[-1].round(1) == 2.6 < half[-1] and over[0] > over.min() < over[-1]
    assert slide(raw, 0.00048, 60).model.w_[0].round(2) == -0.15

    epochs_above = [(losses(standard, eta, 30)[0] >= 2.6).sum() for eta in (0.001, 0.005, 0.01)]
    assert epochs_above == [31, 20, 14]
    assert slide(standard, 0.012, 30).model.status_ == "diverged"

    assert not any(check("04-goal", slide(goal, eta, 15)) for eta in rates_around(goal.eta))
    goal.standardize = True
    assert all(check("04-goal", slide(goal, eta, 15)) for eta in (0.006, 0.008, 0.01))
