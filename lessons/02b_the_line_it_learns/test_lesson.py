"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab import check
from tests.running import Lesson, epochs_needed

LESSON = Lesson(__file__)


def slope(result):
    return f"def slope_and_intercept(w):\n    return {result}"


def weights_for(result):
    return f"def weights_for(k, d):\n    return {result}"


def train(old, new):
    return LESSON.answer("02-random-start").replace(old, new)


def race(settings):
    return f"race = explore(Perceptron(eta=0.05, epochs=40, {settings}), six)"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "02-slope": [
        (slope("w[1] / w[2], w[0] / w[2]"), "signs_kept"),
        (slope("-w[0] / w[2], -w[1] / w[2]"), "swapped"),
        (slope("-w[1], -w[0]"), "not_divided"),
    ],
    "02-line-to-weights": [
        (weights_for("[d, k, -1]"), "sides_swapped"),
        (weights_for("d, k, 1"), "signs_kept"),
        (weights_for("np.array([-k, -d, 1])"), "bias_not_first"),
        (weights_for("[-d, -k]"), "wrong_count"),
        (weights_for("[-abs(d), -k, 1]"), "differs"),
        (weights_for("[-d, -k, 0]"), "differs"),
    ],
    "02-random-start": [
        (train("w + eta", "w - eta"), "flipped_sign"),
        (train("eta * ", ""), "forgot_rate"),
        (train("rng(seed)", "rng(0)"), "fixed_seed"),
        (train("uniform(-1, 1, 3)", "random(3)"), "only_positive"),
        (train("not errors.any()", "False"), "never_stops"),
        (train("not errors.any()", "errors.sum() == 0"), "errors_cancel"),
        (train("w = w +", "w +="), "same_array"),
    ],
    "02-bad-start": [
        ("race.eta = 0.3; race.epoch = 8", "rate_too_large"),
        ("race.eta = 0.05; race.epoch = 3", "still_wrong"),
        ("race.eta = 0.1; race.epoch = 13", "too_slow"),
        (race("batch_size=None, init=[-5, 1, 1]"), "changed_setting"),
        (race("batch_size=1, init=[0, 1, -1]"), "changed_setting"),
    ],
}


@pytest.mark.parametrize("scale", [1, 2, 0.01])
def test_weights_for_a_line_may_have_any_positive_scale(scale):
    assert check("02-line-to-weights", lambda k, d: (-d * scale, -k * scale, scale))
    assert not check("02-line-to-weights", lambda k, d: (d * scale, k * scale, -scale))


def test_right_settings_count_when_typed_into_the_explorers_cell():
    exec(race("batch_size=None, init=[0, 1, -1]"), names := dict(LESSON.names()))
    assert check("02-bad-start", names["race"])


def test_the_six_points_at_other_rates_and_from_the_bad_start():
    rates, bad_start = LESSON.explorers()
    assert epochs_needed(rates, [0.001, 0.02, 0.3, 1]) == [11, 1, 27, 11]
    assert epochs_needed(bad_start, [0.01, 0.04, 0.05, 0.06]) == [36, 12, 11, 21]


def test_the_learners_loop_ends_on_another_line_from_each_seed_as_ours_does():
    names = LESSON.names()
    six, lines = names["six"], set()
    for seed, ours in enumerate(names["models"]):
        path = names["train"](six.X, six.y, 0.3, 40, seed)
        assert np.allclose(path, ours.history_.weights) and ours.status_ == "converged"
        lines.add(names["slope_and_intercept"](path[-1]))
    assert len(lines) == 5
    assert names["slope_and_intercept"](names["learnt"]) == pytest.approx((0.25, 1.875))
