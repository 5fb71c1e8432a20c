"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab import check
from perceptron_lab.exercises.finding import load
from tests.answers import is_separable
from tests.running import Lesson

LESSON = Lesson(__file__)
EXERCISES = load("07b_what_no_line_can_do")
TEMPERATURES = EXERCISES.TEMPERATURES

EDIT = "view.data = datasets.as_dataset({}, {})\nview.epoch = 100"

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "07-move-one": [
        (EDIT.format([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 1]), "other_points"),
        (EDIT.format([[0, 0], [0, 1], [1, 0]], [0, 1, 1]), "other_points"),
        (EDIT.format([[0, 0], [0, 1], [1, 1], [1, 0]], [0, 1, 1, 0]), "not_one"),
        (EDIT.format([[0, 0], [0, 1], [1, 0], [0.8, 0.8]], [0, 1, 1, 0]), "errors_remain"),
    ],
    "07-feature": [
        ("new_feature = lambda t: t - 22", "straight"),
        ("new_feature = lambda t: t * 1.8 + 32", "straight"),
        ("new_feature = lambda t: t > 22", "inseparable"),
        ("new_feature = lambda t: np.column_stack([t, t**2])", "one_each"),
    ],
    "07b-output": [
        ("w = [1, -1]", "three_weights"),
        ("w = [0, 1, -2]", "fires_at_rest"),
        ("w = [-2, 1, -1]", "stays_off"),
        ("w = [-1, 2, -1]", "fires_for_both"),
    ],
}


def test_logistic_regression_gives_every_point_of_xor_an_even_chance():
    names = LESSON.names()
    assert names["model"].predict_proba(names["gate"].X) == pytest.approx(0.5, abs=0.001)


def test_both_remedies_solve_xor():
    names = LESSON.names()
    assert names["lifted"].w_ == pytest.approx([-1, 2, 2, -4])
    assert (np.column_stack([names["h1"], names["h2"]]) == EXERCISES.HIDDEN).all()
    assert check("07b-output", [-1, 1, -2])


def test_a_feature_is_accepted_exactly_when_it_separates():
    random, verdicts = np.random.default_rng(0), []
    labels = [-1, -1, 1, 1, 1, -1, -1]
    for _ in range(100):
        feature = random.integers(-3, 4, 7) + random.integers(-2, 3) * np.array(labels)
        verdicts.append(bool(check("07-feature", lambda t, feature=feature: feature)))
        assert verdicts[-1] == is_separable(np.column_stack([TEMPERATURES, feature]), labels)
    assert 10 < sum(verdicts) < 90
    for right in (np.square, np.log, lambda t: abs(t - 22), lambda t: (t > 16) & (t < 28)):
        assert check("07-feature", right)


def test_a_feature_may_be_written_for_one_temperature_at_a_time():
    assert check("07-feature", lambda t: 1 if 18 <= t <= 26 else 0)
    assert check("07-feature", lambda t: 1 if t > 22 else 0).mistake == "inseparable"
