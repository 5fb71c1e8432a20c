"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import inspect

import numpy as np
import pytest

from perceptron_lab import Adaline, Learner, LogisticRegression, Perceptron, check, datasets
from perceptron_lab.exercises.finding import find, load
from tests.running import Lesson, moved

LESSON = Lesson(__file__)

LOG_LOSS = "def log_loss(z, y):\n    return np.log(1 + np.exp(-({}))).{}()"
MATCH = "matched = LogisticRegression({}).fit(X_train, y_train)"

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "07-pull": [
        ("errors = [0, -3, 0.018]", "flipped_sign"),
        ("errors = [0, 3, -1 - 0.018]", "wrong_labels"),
        ("errors = [0, 4, -0.018]", "zero_for_adaline"),
        ("errors = [1 - (-1), 1 - (-4), 1 - 0.018]", "positive_targets"),
        ("errors = [0, 0, -0.018]", "thresholded_output"),
        ("errors = [0, 3, 0.018]", "probability_for_error"),
    ],
    "07-log-loss": [
        (LOG_LOSS.format("(1 - 2 * y) * z", "sum"), "flipped_sign"),
        (LOG_LOSS.format("(2 * y - 1) * z", "mean"), "mean_for_sum"),
        (LOG_LOSS.format("z", "sum"), "ignores_labels"),
    ],
    "07-unseen": [
        ("accuracy = np.mean(mine.predict(X_train) == y_train)", "training_set"),
        ("accuracy = np.sum(mine.predict(X_test) == y_test)", "counted"),
        ("accuracy = np.mean(mine.predict(X_test) != y_test)", "error_rate"),
    ],
    "07-match": [
        ("matched = LogisticRegression(0.3, 1000)", "not_fitted"),
        ("matched = mine.w_", "not_fitted"),
        (MATCH.format("0.01, 1000"), "on_its_way"),
        (MATCH.format("2, 1000"), "overshoots"),
    ],
    "07-read": [
        ("lines = [3, 6, 8, 11, 11]", "batch_loop"),
        ("lines = [3, 4, 8, 11, 12]", "record_for_bias"),
        ("lines = [3, 4, 7, 11, 11]", "net_input_for_errors"),
    ],
}


def test_only_the_perceptron_stops_once_every_point_is_correct():
    view = moved(LESSON.explorers()[0], epoch=40)
    still_moves = []
    for history in (model.history_ for model in view.models):
        assert history.errors[-1] == 0
        still_moves.append((history.weights[history.errors.argmin()] != history.weights[-1]).any())
    assert still_moves == [False, True, True]


def test_the_far_point_draws_adalines_boundary_past_4():
    view = LESSON.explorers()[1]
    slope, intercept = np.polyfit(view.data.X[:, 0], view.data.y, 1)
    assert -view.weights[0] / view.weights[1] == pytest.approx(-intercept / slope, abs=0.01)
    assert 4 < -intercept / slope < 5 and view.errors == 1
    assert moved(view, data=datasets.outlier(7)).errors == 0


def test_the_losses_in_terms_of_the_margin_are_the_models_own():
    random = np.random.default_rng(0)
    z, y = random.normal(0, 3, 50), random.choice([-1, 1], 50)
    m = y * z
    assert Perceptron.loss(z, y) == pytest.approx(np.maximum(0, -m))
    assert Adaline.loss(z, y) == pytest.approx((1 - m) ** 2 / 2)
    assert LogisticRegression.loss(z, (y + 1) / 2) == pytest.approx(np.log(1 + np.exp(-m)))


def test_the_learners_class_matches_scikit_learn():
    names = LESSON.names()
    theirs, X_test = names["theirs"], names["X_test"]
    weights = np.append(theirs.intercept_, theirs.coef_)
    assert weights == pytest.approx(load("07_one_rule").LEAST_LOSS_WEIGHTS, abs=0.0005)
    assert names["matched"].w_ == pytest.approx(weights, abs=0.0005)
    assert (names["matched"].predict(X_test) == theirs.predict(X_test)).all()


def test_the_line_numbers_are_those_of_the_model_file():
    source = ["", *map(str.strip, inspect.getsource(Learner.train).splitlines())]
    numbers = [*find("07-read").expected, 6, 7, 12]
    starts = ["w = ", "for epoch", "errors = self", "w += ", "w += ", "for X", "z = ", "run.record"]
    for number, start in zip(numbers, starts, strict=True):
        assert source[number].startswith(start)


def test_scikit_learns_own_model_is_no_answer():
    assert not check("07-match", LESSON.names()["theirs"])
