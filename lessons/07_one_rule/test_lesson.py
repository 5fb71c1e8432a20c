"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab import Adaline, LogisticRegression, Perceptron, check, datasets
from perceptron_lab.exercises.finding import load
from tests.answers import is_separable
from tests.running import Lesson, moved

LESSON = Lesson(__file__)
TEMPERATURES = load("07_one_rule").TEMPERATURES

LOG_LOSS = "def log_loss(z, y):\n    return np.log(1 + np.exp(-({}))).{}()"
EDIT = "view.data = datasets.as_dataset({}, {})\nview.epoch = 100"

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
}


def test_which_learner_still_moves_and_which_diverges():
    view = moved(LESSON.explorers()[0], eta=0.03, epoch=20)
    earlier = [model.w_ for model in view.models]
    later = [model.w_ for model in moved(view, epoch=40).models]
    assert (abs(np.subtract(later, earlier)).max(axis=1) > 1e-4).tolist() == [False, False, True]
    diverged = [model.status_ == "diverged" for model in moved(view, eta=0.1).models]
    assert diverged == [False, True, False]


def test_dragging_the_far_point_back_removes_the_ring():
    view = LESSON.explorers()[1]
    assert view.errors == 1
    assert moved(view, data=datasets.outlier(7)).errors == 0
    assert LESSON.names()["scores"] == [0.75, 0.5, 0.5]


def test_one_train_function_is_all_three_learners():
    names = LESSON.names()
    for weights, model in zip(names["by_hand"], names["models"], strict=True):
        assert weights == pytest.approx(model.w_)
    assert [model.history_.errors.argmin() for model in names["models"]] == [7, 5, 18]


def test_the_losses_in_terms_of_the_margin_are_the_models_own():
    random = np.random.default_rng(0)
    z, y = random.normal(0, 3, 50), random.choice([-1, 1], 50)
    m = y * z
    assert Perceptron.loss(z, y) == pytest.approx(np.maximum(0, -m))
    assert Adaline.loss(z, y) == pytest.approx((1 - m) ** 2 / 2)
    assert LogisticRegression.loss(z, (y + 1) / 2) == pytest.approx(np.log(1 + np.exp(-m)))


def test_a_far_correct_point_drags_only_adaline_past_4():
    boundary, data = LESSON.names()["boundary"], datasets.outlier(30)
    slope, intercept = np.polyfit(data.X[:, 0], data.y, 1)
    assert boundary(Adaline(), 30) == 4.4955 == round(-intercept / slope, 4)
    for far in LESSON.names()["places"]:
        assert 3 < boundary(Perceptron(), far) < 4
        assert 3 < boundary(LogisticRegression(epochs=100), far) < 4


def test_both_remedies_solve_xor():
    names = LESSON.names()
    assert not is_separable(datasets.xor().X, [-1, 1, 1, -1])
    assert names["mended"].w_ == pytest.approx([-1, 2, 2, -4])
    assert names["output"].tolist() == [0, 1, 1, 0]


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
