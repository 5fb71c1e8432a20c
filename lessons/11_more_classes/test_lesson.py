"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from tests.running import Lesson

LESSON = Lesson(__file__)

PREDICT = """
class OneAgainstRest(LogisticRegression):
    def predict(self, X):
        return self.net_input(X).{}
"""
FIT = """
class OneAgainstRest(LogisticRegression):
    def fit(self, X, y):
        Y = np.eye(y.max() + 1)[y]
        self.w_ = np.zeros((1 + X.shape[1], Y.shape[1]))
        for epoch in range(self.n_iter):
            Z = self.net_input(X)
            errors = {}
            self.w_[1:] += self.eta * X.T.dot(errors)
            self.w_[0] += self.eta * errors.sum({})
        return self
"""
SOFTMAX = """
class Softmax(OneAgainstRest):
    def activation(self, Z):
        E = np.exp(Z - Z.max(axis=1, keepdims=True))
        return {}
"""

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "11-choose": [
        (PREDICT.format("argmax(axis=0)"), "down_columns"),
        (PREDICT.format("argmax()"), "whole_table"),
        (PREDICT.format("max(axis=1)"), "score_itself"),
    ],
    "11-fit": [
        (FIT.format("Y - self.activation(Z)", ""), "one_bias"),
        (FIT.format("Y - Z", "axis=0"), "no_activation"),
        (FIT.format("self.activation(Z) - Y", "axis=0"), "flipped_sign"),
    ],
    "11-softmax": [
        (SOFTMAX.format("E"), "not_divided"),
        (SOFTMAX.format("E / E.sum()"), "whole_table"),
        (SOFTMAX.format("E / E.sum(axis=0)"), "down_columns"),
        (SOFTMAX.format("E / E.sum(axis=1)"), "no_keepdims"),
    ],
}


def overlapping_classes(seed):
    random = np.random.default_rng(seed)
    y = np.arange(60) % (3 + seed % 2)
    return random.normal(size=(60, 2)) + 0.5 * random.normal(size=(4, 2))[y], y


@pytest.mark.parametrize("seed", range(4))
def test_both_models_end_where_scikit_learn_does(seed):
    names, (X, y) = LESSON.names(), overlapping_classes(seed)
    theirs = LogisticRegression(alpha=0, tol=1e-10, max_iter=1000)
    rest = names["OneAgainstRest"](0.02, 1500).fit(X, y)
    scores = OneVsRestClassifier(theirs).fit(X, y).decision_function(X)
    assert rest.net_input(X) == pytest.approx(scores, abs=1e-4)
    shared = names["Softmax"](0.02, 1500).fit(X, y)
    p = shared.activation(shared.net_input(X))
    assert p == pytest.approx(theirs.fit(X, y).predict_proba(X), abs=1e-4)
    assert (shared.predict(X) == theirs.predict(X)).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_softmax_epoch_steps_against_the_measured_gradient(seed):
    X, y = overlapping_classes(seed)
    before, after = (LESSON.names()["Softmax"](0.01, n).fit(X, y).w_ for n in (3, 4))

    def loss(W):
        return -log_softmax(X @ W[1:] + W[0], axis=1)[range(len(y)), y].sum()

    nudges = 1e-5 * np.eye(before.size).reshape(-1, *before.shape)
    slopes = [(loss(before + nudge) - loss(before - nudge)) / 2e-5 for nudge in nudges]
    assert (before - after).ravel() / 0.01 == pytest.approx(slopes, abs=1e-6)


def test_the_numbers_in_the_prose_about_the_irises():
    names = LESSON.names()
    iris, answers = names["iris"], names["answers"]
    assert (answers != names["Y"]).sum(axis=0).argmax() == 1
    assert np.bincount(answers.sum(axis=1)).tolist() == [45, 93, 12]
    assert sum(names["p"]) < 0.6
    assert softmax(names["z"]) == pytest.approx([0.25, 0.25, 0.5])
    assert names["slopes"] == pytest.approx([-0.75, 0.25, 0.5], abs=1e-5)
    for train, errors in (("one_against_rest", 13), ("softmax", 6)):
        assert names["explore"](names[train], iris, eta=0.02, epochs=60).errors == errors
    together = names["OneAgainstRest"](0.02, 60).fit(iris.X, iris.y)
    assert np.allclose(together.w_.T, [neuron.w_ for neuron in names["neurons"]])


def test_the_loop_for_the_digits_is_the_learners_softmax():
    names = LESSON.names()
    model = names["Softmax"](0.001, 300).fit(names["pixels"], names["training"].y)
    assert model.w_ == pytest.approx(names["W"])
    assert (names["guesses"] == names["test"].y).mean().round(2) == 0.97
    assert (model.w_[1:, 0].reshape(8, 8)[3:5, 3:5] < 0).all(), "a 0 has no ink in its middle"
