"""models.py is the code that runs, and a subclass can change it."""

import inspect
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from perceptron_lab import Adaline, Learner, Perceptron, TrainingWarning, datasets, explore, models

DATA = datasets.blobs(40, overlap=0.15)


@pytest.mark.parametrize("name", ["Perceptron", "Adaline", "LogisticRegression"])
@pytest.mark.parametrize("eta", [None, 0.001])
def test_the_update_in_the_file_is_the_one_that_moves_the_weights(name, eta):
    source, names = inspect.getsource(models), dict(vars(models))
    assert source.count("w += eta * ") == 1
    exec(source.replace("w += eta * ", "w -= eta * "), names)
    ours, reversed_ = (
        kind(eta, 1, batch_size=None).fit(DATA.X, DATA.y).history_.weights[1]
        for kind in (getattr(models, name), names[name])
    )
    assert ours.any()
    assert_allclose(reversed_, -ours)


def test_what_the_models_call_does_not_import_them():
    helpers = list(Path(models.__file__).parent.glob("training/*.py"))
    assert helpers
    for helper in helpers:
        assert not re.search(r"import.*\bmodels\b|models import", helper.read_text("utf-8"))


def tanh_loss(z, y):
    return np.logaddexp(z, -z) - y * z


@pytest.mark.parametrize("parent", [Learner, Perceptron, Adaline])
@pytest.mark.parametrize("size", [1, None])
def test_a_subclass_needs_only_an_activation_and_a_loss(parent, size):
    class Tanh(parent):
        def activation(self, z):
            return np.tanh(z)

        def loss(self, z, y):
            return tanh_loss(z, y)

    w, inputs = np.zeros(3), np.column_stack([np.ones(40), DATA.X])
    for rows in 5 * np.split(np.arange(40), 40 if size else 1):
        w += 0.05 * (DATA.y[rows] - np.tanh(inputs[rows] @ w)) @ inputs[rows]
    model = Tanh(0.05, 5, size).fit(DATA.X, DATA.y)
    assert_allclose(model.w_, w)
    assert_allclose(explore(model, DATA, weight_space=True, steps=True).model.w_, w)

    # tanh(z) is 2 * sigmoid(2 * z) - 1, so its optimum is half of logistic regression's.
    chosen = Tanh(batch_size=None).fit(DATA.X, DATA.y)
    assert_allclose(2 * chosen.w_, models.LogisticRegression().fit(DATA.X, DATA.y).w_, atol=1e-4)


def test_an_activation_that_is_never_negative_gets_targets_of_0_and_1():
    class Sigmoid(Learner):
        activation = staticmethod(models.LogisticRegression.activation)
        loss = staticmethod(models.LogisticRegression.loss)

    expected = models.LogisticRegression(0.01, 9).fit(DATA.X, DATA.y).w_
    assert_allclose(Sigmoid(0.01, 9).fit(DATA.X, DATA.y).w_, expected)
    with pytest.raises(NotImplementedError, match="activation"):
        Learner().fit(DATA.X, DATA.y)


def test_a_warning_points_to_the_callers_line():
    with pytest.warns(TrainingWarning) as caught:
        Adaline(eta=1, epochs=3).fit(DATA.X, DATA.y)
    assert caught[0].filename == __file__


def test_fitting_again_keeps_nothing_of_the_earlier_fits():
    model = Adaline(0.001, 5)
    sizes = [len(pickle.dumps(model.fit(DATA.X, DATA.y))) for _ in range(5)]
    assert sizes[-1] == sizes[1]
