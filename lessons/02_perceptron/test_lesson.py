"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np

from perceptron_lab import explore
from tests.running import Lesson

LESSON = Lesson(__file__)

BY_HAND = """
rows, old = np.array([[1, 2, 1], [1, 3, 2], [1, 1, 0]]), np.array([0, -1, 1])
change = 0.5 * (np.array([1, 1, -1]) - step(rows @ old)) @ rows
new_weights = """
ONE_AT_A_TIME = "Perceptron(eta=0.5, epochs=1, init=old).fit(rows[:, 1:], [1, 1, -1]).w_"


def count_classes(result):
    return f"def count_classes(X, w):\n    O = np.sign(X @ w)\n    return {result}"


def train(old, new):
    return LESSON.answer("02-train").replace(old, new)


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
    "02-vanishing-points": [
        (count_classes("(O != 1).sum(), (O == 1).sum()"), "wrong_tie"),
        (count_classes("(O <= 0).sum(), (O >= 0).sum()"), "counted_twice"),
        (count_classes("[(np.sign(X @ w + 0.1) == c).sum() for c in (-1, 1)]"), "differs"),
    ],
    "02-train": [
        (train("w + eta", "w - eta"), "flipped_sign"),
        (train("eta * ", ""), "forgot_rate"),
        (train("step(", "np.sign("), "used_sign"),
        (train("step(inputs @ w)", "(inputs @ w >= 0)"), "zero_one_outputs"),
        (train("step(inputs @ w)", "np.where(inputs @ w > 0, 1, -1)"), "wrong_tie"),
        (train("step(", "("), "no_step"),
        (train("    return", "        return"), "returned_early"),
        (train("w = w +", "w +="), "same_array"),
    ],
}


def test_the_learners_loop_gives_every_row_of_the_table():
    names = LESSON.names()
    six, inputs, step = names["six"], names["inputs"], names["step"]
    path = names["train"](six.X, six.y, 0.3, 27)
    assert np.allclose(path, names["path"]) and np.allclose(path[-1], [-13.5, -1.8, 7.2])
    assert np.array_equal([step(inputs @ w) for w in path], names["outputs"])
    assert set(names["history"].errors[:27]) == {1, 2, 3}
    assert explore(names["train"], six, eta=0.3, epochs=40).errors == 0


def test_the_first_update_makes_one_wrong_point_three():
    names = LESSON.names()
    assert names["history"].errors[:2].tolist() == [1, 3]
    assert np.allclose(names["w_next"], names["path"][1])
