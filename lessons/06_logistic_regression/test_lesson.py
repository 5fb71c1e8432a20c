"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab import check
from tests.running import Lesson, moved

LESSON = Lesson(__file__)

PREDICT = "def predict(w, X, cutoff):\n    z = X @ w\n    return "
LOSS = "def log_loss(z, y):\n    p, q = sigmoid(z), sigmoid((2 * y - 1) * z)\n    "
BY_THE_BOOK = "; return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))"

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "06-hours": [
        ("hours = 3.31", "p_for_z"),
        ("hours = 2.71", "even_odds"),
        ("hours = 3.34", "base_ten"),
        ("hours = 2.2", "stopped_at_z"),
    ],
    "06-predict": [
        (PREDICT + "np.where(sigmoid(z) > cutoff, 1, 0)", "wrong_tie"),
        (PREDICT + "np.where(sigmoid(z) >= cutoff, 1, -1)", "wrong_labels"),
        (PREDICT + "np.where(z >= cutoff, 1, 0)", "z_for_p"),
        (PREDICT + "np.where(z >= 0, 1, 0)", "fixed_cutoff"),
    ],
    "06-bug": [
        (LOSS + "return -np.sum(np.log(np.where(y == 1, p, 1 - p)))", "still_subtracts"),
        (LOSS + "p = sigmoid(np.clip(z, -36, 36))" + BY_THE_BOOK, "tighter_clip"),
        (LOSS + "p = np.clip(p, 1e-15, 1 - 1e-15)" + BY_THE_BOOK, "differs"),
        (LOSS + "return np.sum(np.log(q))", "flipped_sign"),
        (LOSS + "return -np.mean(np.log(q))", "mean_for_sum"),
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


def test_the_three_rates_on_hours_studied():
    view = LESSON.explorers()[0]
    assert [round(moved(view, eta=eta).loss, 2) for eta in (0.005, 0.05)] == [10.38, 8.07]
    loss = moved(view, eta=0.5).model.history_.loss
    assert abs(np.diff(loss[-20:])).min() > 10 and loss[50:].max() < 2 * loss[:50].max()
    assert LESSON.names()["chances"][2].round(2) == 0.61


@pytest.mark.parametrize(("cutoff", "misses", "false_alarms"), [(0.1, 0, 21), (0.9, 18, 0)])
def test_the_cut_off_trades_misses_for_false_alarms(cutoff, misses, false_alarms):
    view = moved(LESSON.explorers()[1], cutoff=cutoff)
    flagged = view.model.predict_proba(view.data.X)[:, 1] >= cutoff
    positive = view.data.y == view.model.classes_[1]
    assert ((positive & ~flagged).sum(), (~positive & flagged).sum()) == (misses, false_alarms)
    assert view.errors == misses + false_alarms


def test_weights_keep_growing_once_the_irises_are_separated():
    view = moved(LESSON.explorers()[2], epoch=100)
    history = view.model.history_
    assert history.errors.argmin() == 36
    assert (np.diff(np.linalg.norm(history.weights, axis=1)) > 0).all()
    assert 0 < moved(view, eta=1).loss < history.loss[-1]
