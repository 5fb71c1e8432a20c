"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import pytest

from perceptron_lab import check
from tests.running import Lesson, epochs_needed

LESSON = Lesson(__file__)

BY_HAND = """
rows, old = np.array([[1, 2, 1], [1, 3, 2], [1, 1, 0]]), np.array([0, -1, 1])
change = 0.5 * (np.array([1, 1, -1]) - step(rows @ old)) @ rows
new_weights = """
ONE_AT_A_TIME = "Perceptron(eta=0.5, epochs=1, init=old).fit(rows[:, 1:], [1, 1, -1]).w_"


def weights_for(result):
    return f"def weights_for(k, d):\n    return {result}"


def count_classes(result):
    return f"def count_classes(X, w):\n    O = np.sign(X @ w)\n    return {result}"


def race(settings):
    return f"race = explore(Perceptron(eta=0.05, epochs=40, {settings}), six)"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "02-one-epoch": [
        (BY_HAND + "old - change", "flipped_sign"),
        (BY_HAND + "old + change * [0, 1, 1]", "forgot_bias"),
        (BY_HAND + "old + change / 0.5", "forgot_rate"),
        (BY_HAND + "old + change / 3", "mean_for_sum"),
        (BY_HAND + "change", "change_only"),
        (BY_HAND + ONE_AT_A_TIME, "one_at_a_time"),
        (BY_HAND + "old + change / 2", "error_of_one"),
    ],
    "02-line-to-weights": [
        (weights_for("[d, k, -1]"), "sides_swapped"),
        (weights_for("d, k, 1"), "signs_kept"),
        (weights_for("np.array([-k, -d, 1])"), "bias_not_first"),
        (weights_for("[-d, -k]"), "wrong_count"),
        (weights_for("[-abs(d), -k, 1]"), "differs"),
        (weights_for("[-d, -k, 0]"), "differs"),
    ],
    "02-vanishing-points": [
        (count_classes("(O != 1).sum(), (O == 1).sum()"), "wrong_tie"),
        (count_classes("(O <= 0).sum(), (O >= 0).sum()"), "counted_twice"),
        (count_classes("[(np.sign(X @ w + 0.1) == c).sum() for c in (-1, 1)]"), "differs"),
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
    by_hand, rates, bad_start = LESSON.explorers()
    assert by_hand.errors == 1
    assert epochs_needed(rates, [0.001, 0.02, 0.3, 1]) == [11, 1, 27, 11]
    assert epochs_needed(bad_start, [0.01, 0.04, 0.05, 0.06]) == [36, 12, 11, 21]
