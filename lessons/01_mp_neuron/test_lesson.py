"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np

from perceptron_lab import MPNeuron, datasets
from tests.running import Lesson

LESSON = Lesson(__file__)


def fire_1943(result):
    return f"def fire_1943(excitatory, inhibitory, threshold):\n    return {result}"


def majority(threshold):
    return f"def majority(votes):\n    return fire(votes, [1] * len(votes), {threshold})"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "01-truth-table": [
        ("outputs = [int(a - 2 * b > -1) for a, b in pairs]", "wrong_tie"),
        ("outputs = [a - 2 * b for a, b in pairs]", "gave_sums"),
        ("outputs = [fire(x, [-2, 1], -1) for x in pairs]", "swapped_inputs"),
        ("outputs = [0, 0, 1, 1]", "zero_is_silent"),
        ("outputs = [2 * fire(x, [1, -2], -1) - 1 for x in pairs]", "wrong_labels"),
    ],
    "01-nand": [
        ("nand.threshold = -2", "needs_inhibition"),
        ("nand.weights = (-1, -1); nand.threshold = 2", "silent_at_zero"),
        ("nand.weights = (-1, -1); nand.threshold = -2", "move_threshold"),
    ],
    "01-veto": [
        (fire_1943("int(sum(excitatory) - sum(inhibitory) >= threshold)"), "subtracted"),
        (fire_1943("int(sum(excitatory) >= threshold)"), "no_veto"),
        (fire_1943("int(inhibitory != 1 and sum(excitatory) >= threshold)"), "no_veto"),
        (fire_1943("0 if inhibitory else int(sum(excitatory) >= threshold)"), "always_vetoed"),
        (fire_1943("1 not in inhibitory and sum(excitatory) > threshold"), "wrong_tie"),
        (fire_1943("int(not inhibitory[-1] and sum(excitatory) >= threshold)"), "differs"),
    ],
    "01-majority": [
        ("def majority(votes):\n    return votes[len(votes) // 2]", "differs"),
        (majority("0.55 * len(votes)"), "differs"),
        (majority("len(votes) / 2"), "half_passes"),
        (majority("2"), "only_three"),
        (majority("len(votes) / 2 + 1"), "too_strict"),
    ],
}


def test_only_the_threshold_turns_and_into_or_and_xor_starts_from_or():
    to_or, _, to_xor = LESSON.explorers()
    wanted = datasets.gate("or")

    def works(weights, threshold):
        return (MPNeuron(weights, threshold).predict(wanted.X) == wanted.y).all()

    notches = np.arange(-4, 4.5, 0.5)
    assert [value for value in notches if works(to_or.weights, value)] == [0.5, 1]
    assert not any(works((value, to_or.weights[1]), to_or.threshold) for value in notches)
    assert works(to_xor.weights, to_xor.threshold)
