"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import warnings

import numpy as np
import pytest

from perceptron_lab import Adaline, TrainingWarning, check, datasets
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.figures import batches
from tests.running import Lesson, losses, slide

LESSON = Lesson(__file__)
STANDARD = datasets.iris().standardized()

ONLINE = """
def learn_online(w, X, y, eta):
    first_errors, rate = y - X @ w, eta
    for i, x in enumerate(X):
        rate = {rate}
        w = w + rate * ({error}) * x
    return w
"""
SHUFFLED = """
def shuffled_epoch(w, X, y, eta, order):
    for sample, target in zip({}):
        w = w + eta * (target - sample @ w) * sample
    return w
"""
FIT = LESSON.answer("05-fit")

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "05-fit": [
        (FIT.replace("random.permutation", "range"), "not_shuffled"),
        (FIT.replace("random.perm", "np.random.default_rng(self.seed).perm"), "one_order"),
        (FIT.replace("self.net_input(X[i])", "self.predict(X[i])"), "thresholded_output"),
        (FIT.replace("+=", "-="), "flipped_sign"),
        (FIT.replace("self.eta * ", ""), "forgot_rate"),
        (FIT.replace("[0] += self.eta * error", "[0] += 0"), "forgot_bias"),
        (FIT.replace("return self", "    return self"), "returned_early"),
    ],
    "05-count": [
        ("updates = 250 // 32 * 5", "dropped_last"),
        ("updates = 250 / 32 * 5", "part_update"),
        ("updates = 8", "one_epoch"),
        ("updates = 1250", "counted_samples"),
    ],
    "05-online": [
        (ONLINE.format(rate="eta", error="y[i] - x @ w"), "no_decay"),
        (ONLINE.format(rate="rate / (i + 1)", error="y[i] - x @ w"), "divided_again"),
        (ONLINE.format(rate="eta / (i + 1)", error="first_errors[i]"), "old_weights"),
        (ONLINE.format(rate="eta / (i + 1)", error="x @ w - y[i]"), "flipped_sign"),
        (
            ONLINE.format(rate="eta", error="y[i] - x @ w").replace("return", "    return"),
            "returned_early",
        ),
    ],
    "05-bug": [
        (SHUFFLED.format("X, y"), "not_shuffled"),
        (SHUFFLED.format("X, y[order]"), "labels_only"),
    ],
    "05-goal": [
        ("view.eta = 0.008", "full_batch"),
        ("view.batch_size = 10; view.eta = 0.15", "too_large"),
        ("view.batch_size = 1; view.eta = 0.3", "too_large"),
        ("view.batch_size = 10; view.eta = 0.01", "not_there_yet"),
    ],
}


@pytest.mark.parametrize("size", [100, 10, 1])
def test_drawn_updates_pass_through_the_models_epochs(size):
    [axes] = batches.paths(STANDARD, 0.01, 3, [size]).axes
    drawn = axes.lines[-2].get_xydata()  # the last is the mark at the start
    model = Adaline(eta=0.01, epochs=3, batch_size=size, shuffle=True).fit(STANDARD.X, STANDARD.y)
    assert np.allclose(drawn[:: 100 // size], model.history_.weights[:, 1:])


def test_what_lesson_05_says_of_its_explorers():
    orders, sizes, goal = LESSON.explorers()

    def last(view, eta, epoch, places):
        return [curve[-1].round(places) for curve in losses(view, eta, epoch)]

    assert last(sizes, 0.001, 1, places=1) == [36.6, 37.5, 37.6]
    assert last(sizes, 0.05, 1, places=1) == [2588.3, 3.4, 3.6]

    assert last(orders, 0.1, 30, places=2) == [7.78, 2.98]
    in_order, shuffled = losses(orders, 0.1, 30)
    assert np.ptp(in_order[-10:]) < 0.001 and np.ptp(shuffled[-10:]) > 0.5

    assert not any(check("05-goal", slide(goal, eta, 3)) for eta in rates_around(goal.eta))
    for size in (10, 1):
        goal.batch_size = size
        assert check("05-goal", slide(goal, 0.04, 3))
        assert not check("05-goal", slide(goal, 0.005, 3))


@pytest.mark.parametrize("seed", range(5))
def test_the_learners_class_is_ours_with_shuffled_single_samples(seed):
    theirs = LESSON.names()["StochasticAdaline"](seed=seed).fit(STANDARD.X, STANDARD.y)
    ours = Adaline(0.01, 15, batch_size=1, shuffle=True, random_state=seed)
    assert np.allclose(theirs.w_, ours.fit(STANDARD.X, STANDARD.y).w_)


@pytest.mark.parametrize("seed", range(5))
def test_the_sum_and_the_mean_diverge_at_opposite_batch_sizes(seed):
    def diverges(eta, size, reduction):
        model = Adaline(eta, 20, size, shuffle=True, random_state=seed, reduction=reduction)
        with warnings.catch_warnings(action="ignore", category=TrainingWarning):
            return model.fit(STANDARD.X, STANDARD.y).status_ == "diverged"

    assert [diverges(0.05, size, "sum") for size in (100, 10, 1)] == [True, False, False]
    assert [diverges(0.8, size, "mean") for size in (100, 10, 1)] == [False, False, True]
