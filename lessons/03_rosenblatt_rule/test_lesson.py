"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np

from perceptron_lab.exercises import find, same
from perceptron_lab.exercises.finding import load
from tests.answers import is_separable
from tests.running import Lesson, slide

LESSON = Lesson(__file__)

RETURN_INSIDE_LOOP = """
def count_errors(X, y, w):
    wrong = 0
    for x, target in zip(X, y):
        wrong += predict(x, w) != target
        return wrong"""
SKIPS_THE_FIRST = """
def count_errors(X, y, w):
    return sum(predict(X[i], w) != y[i] for i in range(1, len(X)))"""


def by_hand(settings):
    model = f"lab.Perceptron(epochs=1, init=[0, 1, -1], {settings})"
    return f"final_weights = {model}.fit([[1, 2], [2, 3], [-1, -1]], [1, 1, -1]).w_"


def count_errors(term):
    return f"def count_errors(X, y, w):\n    return sum({term} for x, target in zip(X, y))"


def one_pass(test, rate):
    return f"""
def one_pass(X, y, w, eta):
    for x, target in zip(X, y):
        w = w + {rate} * (target - (1 if {test} else -1)) * x
    return w"""


def edited(points, labels):
    return f"puzzle.data = datasets.as_dataset({points}, {labels})"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "03-by-hand": [
        (by_hand("eta=0.5, batch_size=None"), "old_weights"),
        (by_hand("eta=1"), "forgot_rate"),
        (by_hand("eta=0.25"), "error_of_one"),
        (by_hand("eta=0.5") + " * [0, 1, 1]", "forgot_bias"),
    ],
    "03-count-errors": [
        (count_errors("predict(x, w) == target"), "counted_right"),
        (count_errors("target - predict(x, w)"), "errors_cancel"),
        (count_errors("abs(target - predict(x, w))"), "doubled"),
        (RETURN_INSIDE_LOOP, "returned_early"),
        (SKIPS_THE_FIRST, "differs"),
        ("def count_errors(X, y, w):\n    return one_epoch(X, y, w, 0.1)[1]", "counted_updates"),
        (count_errors("np.sign(net_input(x, w)) != target"), "used_sign"),
        (count_errors("(net_input(x, w) >= 0) != target"), "zero_one_outputs"),
        (count_errors("(1 if w[1:] @ x >= 0 else -1) != target"), "forgot_bias"),
        (count_errors("(1 if net_input(x, w) > 0 else -1) != target"), "wrong_tie"),
    ],
    "03-stale-outputs": [
        (one_pass("x @ w > 0", "eta"), "wrong_tie"),
        (one_pass("x @ w >= 0", "1"), "forgot_rate"),
        (one_pass("x @ w >= 0", "-eta"), "flipped_sign"),
    ],
    "03-never-rest": [
        (edited("six.X", "[1, -1, 1, -1, -1, -1]"), "originals_changed"),
        (edited("[*six.X, [4.3, 4], [4.4, 4]]", "[*six.y, -1, -1]"), "not_one_point"),
        (edited("[*six.X, [3.9, 3]]", "[*six.y, -1]"), "still_separable"),
    ],
}


def test_separability_agrees_with_linear_programming():
    random = np.random.default_rng(0)
    verdicts = set()
    for _ in range(150):
        size = random.integers(2, 8)
        points = random.integers(0, 5, (size, 2))  # a small grid, for repeats and points in line
        y = np.append([1, -1], random.choice([1, -1], size - 2))
        has_line = is_separable(points, y)
        assert load("03_rosenblatt_rule").is_separable(points, y == 1) == has_line
        verdicts.add(has_line)
    assert verdicts == {True, False}


def test_the_by_hand_answer_is_not_shown_by_the_bug_exercise():
    answer = find("03-by-hand").expected
    bug = find("03-stale-outputs")
    assert not any(same(bug.reference(**case), answer) for case in bug.all_cases())


def test_the_first_epoch_ends_by_calling_every_flower_versicolor():
    iris, *_ = LESSON.explorers()
    assert (slide(iris, 0.1, 1).model.predict(iris.data.X) == 1).all()


def test_the_fixed_loop_follows_ours():
    names = LESSON.names()
    path = names["train"](names["X"], names["y"], 0.1, 5)
    assert np.allclose(path, names["history"].weights)
    assert names["history"].updates.tolist() == [2, 2, 3, 2, 1]


def test_on_overlapping_flowers_the_last_line_is_usually_worse_than_the_best():
    assert sum(errors[-1] > errors.min() for errors in LESSON.names()["counts"]) >= 4
