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

EPOCH = "def adaline_epoch(w, X, y, eta):\n    z = X @ w\n    return "
STANDARDIZE = "def standardize(X):\n    return "

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "04-bug": [
        (EPOCH + "w + eta * (y - np.where(z >= 0, 1, 0)) @ X", "thresholded_output"),
        (EPOCH + "w + eta * (z - y) @ X", "flipped_sign"),
        (EPOCH + "w + eta * (y - z) @ X / len(X)", "mean_for_sum"),
        (EPOCH + "w + (y - z) @ X", "forgot_rate"),
    ],
    "04-limit": [
        ("limit = 0.2 / 2", "not_squared"),
        ("limit = 0.2", "same_limit"),
        ("limit = 0.2 * 2", "doubled"),
        ("limit = 1 / 40", "one_step_rate"),
    ],
    "04b-standardize": [
        (STANDARDIZE + "(X - np.mean(X)) / np.std(X)", "whole_table"),
        (STANDARDIZE + "(X - X.mean(0)) / X.std()", "one_deviation"),
        (STANDARDIZE + "X - X.mean(0) / X.std(0)", "no_brackets"),
        (STANDARDIZE + "X - X.mean(0)", "only_centred"),
        (STANDARDIZE + "X / X.std(0)", "not_centred"),
        (STANDARDIZE + "(X - X.mean(0)) / X.var(0)", "used_variance"),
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


def test_each_step_multiplies_the_distance_by_the_factor_in_the_table():
    names = LESSON.names()
    for eta, factor in [(0.02, 0.8), (0.1, 0), (0.15, -0.5), (0.2, -1), (0.25, -1.5)]:
        model = names["Adaline"](eta, 5).fit(names["x"][:, None], names["y"])
        assert np.allclose(model.w_, [0, 0.6 - 0.6 * factor**5])


def test_the_epochs_needed_and_the_limits():
    names = LESSON.names()
    costs = np.array([model.cost_ for model in names["models"]])
    assert (costs < 2.44).argmax(axis=1).tolist() == [3831, 21]
    assert costs[:, -1].round(2).tolist() == [2.43, 2.43]
    assert [f"{2 / c.max():.2g}" for c in names["curvatures"]] == ["0.00049", "0.011"]


def test_what_the_lesson_says_of_its_explorers():
    raw, standard, goal = LESSON.explorers()
    [near], [half], [over] = (losses(raw, eta, 60) for eta in (0.00048, 0.0002, 0.0005))
    assert near[-1] < half[-1] and over[0] > over.min() < over[-1]
    assert slide(raw, 0.00048, 60).weights[0].round(2) == -0.15

    falls = [losses(standard, eta, 30)[0][-1] < 50 for eta in (0.001, 0.005, 0.01, 0.012)]
    assert falls == [True, True, True, False]

    assert not any(check("04-goal", slide(goal, eta, 15)) for eta in rates_around(goal.eta))
    goal.standardize = True
    assert all(check("04-goal", slide(goal, eta, 15)) for eta in (0.006, 0.008, 0.01))
