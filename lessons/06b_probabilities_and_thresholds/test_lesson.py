"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from sklearn import metrics

from perceptron_lab import LogisticRegression, check, datasets
from tests.running import Lesson, moved

LESSON = Lesson(__file__)

PREDICT = "def predict(w, X, threshold):\n    z = X @ w\n    return "
LOSS = "def log_loss(z, y):\n    p, q = sigmoid(z), sigmoid((2 * y - 1) * z)\n    "
BY_THE_BOOK = "; return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))"
SHARES = "def precision_and_recall(predicted, y):\n    hits = predicted @ y\n    return "
ROC = """def roc(p, y, thresholds):
    flags = [p {} threshold for threshold in thresholds]
    return [np.mean({}) for f in flags], [np.mean({}) for f in flags]"""

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "06-hours": [
        ("hours = 3.31", "p_for_z"),
        ("hours = 2.71", "even_odds"),
        ("hours = 3.34", "base_ten"),
        ("hours = 2.2", "stopped_at_z"),
    ],
    "06-predict": [
        (PREDICT + "np.where(sigmoid(z) > threshold, 1, 0)", "wrong_tie"),
        (PREDICT + "np.where(sigmoid(z) >= threshold, 1, -1)", "wrong_labels"),
        (PREDICT + "np.where(z >= threshold, 1, 0)", "z_for_p"),
        (PREDICT + "np.where(z >= 0, 1, 0)", "fixed_threshold"),
    ],
    "06-bug": [
        (LOSS + "return -np.sum(np.log(np.where(y == 1, p, 1 - p)))", "still_subtracts"),
        (LOSS + "p = sigmoid(np.clip(z, -36, 36))" + BY_THE_BOOK, "tighter_clip"),
        (LOSS + "p = np.clip(p, 1e-15, 1 - 1e-15)" + BY_THE_BOOK, "differs"),
        (LOSS + "return np.sum(np.log(q))", "flipped_sign"),
        (LOSS + "return -np.mean(np.log(q))", "mean_for_sum"),
    ],
    "06b-precision-recall": [
        (SHARES + "hits / sum(y), hits / sum(predicted)", "swapped"),
        (SHARES + "hits / len(y), hits / len(y)", "all_samples"),
    ],
    "06b-roc": [
        (ROC.format(">=", "f[y == 1]", "f[y == 0]"), "swapped"),
        (ROC.format(">", "f[y == 0]", "f[y == 1]"), "wrong_tie"),
        (ROC.format(">=", "f & (y == 0)", "f & (y == 1)"), "all_samples"),
    ],
    "06-goal": [
        ("view.cutoff = 0.6", "false_promise"),
        ("view.cutoff = 0.95", "too_cautious"),
    ],
}


def test_other_right_answers_are_accepted():
    assert check("06-bug", lambda z, y: np.sum(np.logaddexp(0, z) - y * z))
    assert check("06-predict", lambda w, X, c: X @ w >= np.log(c / (1 - c)))
    assert check("06-hours", 4.17)


@pytest.mark.parametrize(("threshold", "misses", "false_alarms"), [(0.1, 0, 21), (0.9, 18, 0)])
def test_the_threshold_trades_misses_for_false_alarms(threshold, misses, false_alarms):
    view = moved(LESSON.explorers()[0], cutoff=threshold)
    flagged = view.model.predict_proba(view.data.X)[:, 1] >= threshold
    positive = view.data.y == view.model.classes_[1]
    assert ((positive & ~flagged).sum(), (~positive & flagged).sum()) == (misses, false_alarms)
    assert view.errors == misses + false_alarms


@pytest.mark.parametrize("seed", range(20))
def test_precision_recall_and_the_roc_curve_are_scikit_learns(seed):
    names, random = LESSON.names(), np.random.default_rng(seed)
    p, y = random.random(30).round(1), random.integers(0, 2, 30)
    fpr, tpr, thresholds = metrics.roc_curve(y, p, drop_intermediate=False)
    assert np.allclose(names["roc"](p, y, thresholds), [fpr, tpr])
    predicted = np.where(p >= 0.5, 1, 0)
    theirs = metrics.precision_score(y, predicted), metrics.recall_score(y, predicted)
    assert names["precision_and_recall"](predicted, y) == pytest.approx(theirs)


def test_the_drawn_curve_has_every_corner_and_the_dot_is_at_the_slider():
    names = LESSON.names()
    roc, p, y = names["roc"], names["p"], names["students"].y
    area = metrics.auc(*roc(p, y, np.linspace(0, 1, 1001)))
    assert area == pytest.approx(metrics.roc_auc_score(y, p))
    assert roc(p, y, [names["view"].cutoff]) == ([0], [0.6])


def test_the_weights_of_exercise_2_have_the_least_loss():
    students = datasets.hours_studied()
    assert LogisticRegression().fit(students.X, students.y).w_.round(4).tolist() == [
        -4.0777,
        1.5046,
    ]


def test_weights_keep_growing_once_the_irises_are_separated():
    history = LESSON.names()["history"]
    assert not history.errors[100:].any()
    assert (np.diff(np.linalg.norm(history.weights, axis=1)) > 0).all()


def test_where_exp_overflows_and_the_sigmoid_rounds():
    names = LESSON.names()
    assert np.isfinite(names["powers"]).tolist() == [True, True, True, False]
    assert (names["sigmoid"](names["z"]) == 1).tolist() == [False, True, True, True]
