"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import inspect
import re

import numpy as np

from perceptron_lab import Adaline, Learner, Perceptron, check, datasets
from tests.running import Lesson, slide

LESSON = Lesson(__file__)
STANDARD = datasets.iris().standardized()

GRADIENT = "def quartic_gradient(w, X, y):\n    r = y - X @ w\n    return "
DESCEND, FIT = LESSON.answer("04-descend"), LESSON.answer("04-fit")

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "04-descend": [
        (DESCEND.replace("w +=", "w -="), "flipped_sign"),
        (DESCEND.replace("eta * ", ""), "forgot_rate"),
        (DESCEND.replace("np.sum", "np.mean"), "mean_for_sum"),
        (DESCEND.replace("return", "    return"), "returned_early"),
        (DESCEND.replace("np.sum", ""), "not_summed"),
        (DESCEND.replace("w * x", "0 * x"), "old_errors"),
        (DESCEND.replace("errors * x", "errors"), "forgot_input"),
        (DESCEND.replace("np.sum(errors * x)", "-derivative(w)"), "fixed_samples"),
    ],
    "04-chain": [
        (GRADIENT + "r**3 @ X", "flipped_sign"),
        (GRADIENT + "-(r**3) @ X / len(y)", "mean_for_sum"),
        (GRADIENT + "-r @ X", "old_last_link"),
        (GRADIENT + "-sum(r**3)", "forgot_input"),
        (GRADIENT + "-np.sum(r**3 * X.T)", "one_number"),
        (GRADIENT + "0.25 * np.sum(r**4)", "gave_loss"),
    ],
    "04-fit": [
        (FIT.replace("y - z", "y - self.predict(X)"), "thresholded_output"),
        (FIT.replace("y - z", "z - y"), "flipped_sign"),
        (FIT.replace("self.eta * ", ""), "forgot_rate"),
        (FIT.replace("errors.sum()", "0"), "forgot_bias"),
        (FIT.replace("self.eta * ", "self.eta / len(y) * "), "mean_for_sum"),
        (FIT.replace("return self", "    return self"), "returned_early"),
        (FIT.replace("self.eta * errors.sum()", "errors.sum()"), "bias_without_rate"),
        (FIT.replace("0.5 * ", ""), "not_halved"),
        (FIT.replace("(errors ** 2)", "(errors) ** 2"), "squared_the_sum"),
        (FIT.replace("errors ** 2", "(y - self.net_input(X)) ** 2"), "cost_after_update"),
    ],
}


def test_a_gradient_found_by_nudging_is_accepted():
    def nudged(w, X, y):
        def loss(w):
            return np.sum((y - X @ w) ** 4) / 4

        return [(loss(w + h) - loss(w - h)) / 2e-5 for h in 1e-5 * np.eye(len(w))]

    assert check("04-chain", nudged)


def test_the_worked_gradient_agrees_with_nudging():
    names = LESSON.names()
    assert names["errors"].tolist() == [-2, -4, 1] and names["gradient"].tolist() == [5, 3, 15]
    assert np.allclose(names["nudged"], [5, 3, 15], atol=1e-4)


def test_the_lessons_classes_learn_as_ours_do():
    names, X, y = LESSON.names(), STANDARD.X, STANDARD.y
    assert np.allclose(names["Perceptron"]().fit(X, y).w_, Perceptron(0.1, 10).fit(X, y).w_)
    costs = names["Adaline"]().fit(X, y).cost_
    assert np.allclose(costs, Adaline(0.01, 15).fit(X, y).history_.loss[:-1])


def test_the_lines_quoted_from_our_loop_are_in_it():
    comparison = LESSON.source.read_text(encoding="utf-8").split("| Yours | Ours |")[1]
    quoted = re.findall(r"^\|.+?\| `(.+?)`", comparison, re.MULTILINE)
    assert len(quoted) == 4 and all(line in inspect.getsource(Learner.train) for line in quoted)


def test_the_weights_move_on_after_every_flower_is_right():
    alone, beside_ours = LESSON.explorers(solved=True)
    history = slide(alone, 0.005, 30).model.history_
    assert np.flatnonzero(history.errors)[-1] == 7 and 2.43 < history.loss[-1] < 2.46
    steps = np.linalg.norm(np.diff(history.weights, axis=0), axis=1)
    assert (np.diff(steps) < 0).all() and steps[-1] > 0
    assert np.allclose(*(model.history_.weights for model in beside_ours.models))
