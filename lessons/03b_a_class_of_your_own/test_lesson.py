"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np

import perceptron_lab as lab
from perceptron_lab.explorer.rates import rates_around
from tests.running import Lesson

LESSON = Lesson(__file__)

NET_INPUT, STEP = "X @ self.w_[1:] + self.w_[0]", "np.where(self.net_input(X) >= 0, 1, -1)"
FITTED = "model = lab.Perceptron(eta=0.1).fit(training.X, training.y)\n"


def changed(exercise, *edits):
    """For each (old, new, mistake), the solution with that one change."""
    return [(LESSON.answer(exercise).replace(old, new), name) for old, new, name in edits]


def scored(data, count):
    return f"{FITTED}guesses = model.predict({data}.X)\nnumber_right = {count}"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "03-init": changed(
        "03-init",
        ("eta\n        self.n_iter = n_iter", "0.1\n        self.n_iter = 10", "fixed_numbers"),
        ("self.eta =", "eta =", "no_attribute"),
    ),
    "03-net-input": changed(
        "03-net-input",
        (NET_INPUT, "np.dot(X, self.w_[1:])", "forgot_bias"),
        (NET_INPUT, "self.w_[0] + self.w_[1:] @ X", "wrong_order"),
        (NET_INPUT, "X @ self.w_", "all_weights"),
        ("@", "*", "not_added"),
        ("self.w_", "w_", "no_self_dot"),
    ),
    "03-predict": changed(
        "03-predict",
        (STEP, "np.sign(self.net_input(X))", "used_sign"),
        (STEP, "self.net_input(X) >= 0", "zero_one_outputs"),
        (">=", ">", "wrong_tie"),
        ("1, -1", "-1, 1", "sides_swapped"),
        (STEP, "1 if self.net_input(X) >= 0 else -1", "one_sample_only"),
        ("self.net_input", "net_input", "no_self_dot"),
    ),
    "03-fit": changed(
        "03-fit",
        ("target - self.predict(x)", "self.predict(x) - target", "flipped_sign"),
        ("self.eta * ", "", "forgot_rate"),
        ("self.w_[0] += change", "pass", "forgot_bias"),
        ("self.predict(x)", "np.sign(self.net_input(x))", "used_sign"),
        ("1, -1", "1, 0", "zero_one_outputs"),
        (">=", ">", "wrong_tie"),
        ("return self", "    return self", "returned_early"),
        ("if change != 0:", "return self\n                if change != 0:", "returned_at_once"),
        ("change = self.eta", "change = 0", "weights_unchanged"),
        ("append(updates)", "append(sum(self.predict(X) != y))", "counted_afterwards"),
        ("updates += 1", "pass", "counted_nothing"),
        ("change != 0", "True", "counted_all"),
    ),
    "03-unseen": [
        (scored("test", "sum(guesses != test.y)"), "counted_wrong"),
        (scored("test", "np.mean(guesses == test.y)"), "gave_share"),
        (scored("training", "sum(guesses == training.y)"), "scored_training"),
    ],
}


def test_the_class_learns_as_ours_does_and_the_rate_only_rescales_its_weights():
    Perceptron, iris = LESSON.names()["Perceptron"], lab.datasets.iris()
    for eta in rates_around(0.1):
        model = Perceptron(eta=eta).fit(iris.X, iris.y)
        assert model.errors_ == [2, 2, 3, 2, 1, 0, 0, 0, 0, 0]
        assert np.allclose(model.w_ / eta, [-4, -6.8, 18.2])


def test_a_full_score_on_the_unseen_flowers_is_typical():
    assert LESSON.names()["number_right"] == 10
    splits = [lab.datasets.iris().split(test_share=0.1, seed=seed) for seed in range(20)]
    scores = [lab.Perceptron(eta=0.1).fit(a.X, a.y).score(b.X, b.y) for a, b in splits]
    assert np.median(scores) == 1
