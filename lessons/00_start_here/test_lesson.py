"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

from perceptron_lab import check
from tests.running import Lesson, epochs_needed

LESSON = Lesson(__file__)


def final_mark(result):
    return f"def final_mark(marks):\n    return {result}"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "00-final-mark": [
        (final_mark("np.array([0.2, 0.3, 0.5]) * marks"), "not_added"),
        (final_mark("np.array([20, 30, 50]) @ marks"), "percentages"),
        (final_mark("sum(marks) / 3"), "plain_mean"),
    ],
}


def test_the_warm_up_takes_any_right_sum():
    assert check("00-final-mark", lambda marks: (2 * marks[0] + 3 * marks[1] + 5 * marks[2]) / 10)


def test_the_opening_run():
    [view] = LESSON.explorers()
    assert view.errors == 99
    assert epochs_needed(view, [0.001, 0.002], last=60) == [47, 37]
