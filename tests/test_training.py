"""Training against independent references, on seeded data."""

import subprocess
import sys
import warnings
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from perceptron_lab import (
    Adaline,
    LogisticRegression,
    MPNeuron,
    Perceptron,
    TrainingWarning,
    datasets,
)
from perceptron_lab.explorer.rates import rates_around

LEARNERS = [Perceptron, Adaline, LogisticRegression]
each_learner = pytest.mark.parametrize("learner", LEARNERS)
each_seed = pytest.mark.parametrize("seed", range(6))
ACTIVATIONS = {
    Perceptron: lambda z: 1 if z >= 0 else -1,
    Adaline: lambda z: z,
    LogisticRegression: lambda z: 1 / (1 + np.exp(-z)),
}


def noisy(seed, rows=60, columns=3):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    return X, (X.sum(axis=1) + 1.5 * random.normal(size=rows) > 0).astype(int)


def ones(X):
    return np.column_stack([np.ones(len(X)), X])


def quietly(model, X, y):
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        return model.fit(X, y)


def plain_loop(learner, X, y, eta, epochs, size, w):
    """The textbook rule in plain Python. With Fractions it is exact."""
    low = 0 if learner is LogisticRegression else -1
    rows = [([1, *x], 1 if label else low) for x, label in zip(X, y, strict=True)]
    for _, first in product(range(epochs), range(0, len(rows), size)):
        change = [0] * len(w)
        for x, target in rows[first : first + size]:
            error = target - ACTIVATIONS[learner](sum(a * b for a, b in zip(w, x, strict=True)))
            change = [c + eta * error * a for c, a in zip(change, x, strict=True)]
        w = [a + c for a, c in zip(w, change, strict=True)]
    return w


@each_learner
@each_seed
@pytest.mark.parametrize("size", [1, 7, None])
def test_every_batch_size_follows_the_textbook_rule(learner, seed, size):
    (X, y), start = noisy(seed), [0.3, -0.2, 0.1, 0.5]
    model = learner(eta=0.005, epochs=4, batch_size=size, init=start).fit(X, y)
    expected = plain_loop(learner, X, y, 0.005, 4, size or len(X), start)
    assert_allclose(model.w_, expected, atol=1e-12)
    history = model.history_
    assert_array_equal(history.weights[0], start)
    assert len(history.loss) == len(history.errors) == len(history.updates) + 1 == 5
    assert history.errors[-1] == (model.predict(X) != y).sum()


def test_skipping_to_the_next_mistake_misses_none_on_long_data():
    data = datasets.blobs(20_000, margin=0.01, seed=3)
    model = Perceptron(eta=0.1, epochs=2).fit(data.X, data.y)
    expected = plain_loop(Perceptron, data.X.tolist(), data.y > 0, 0.1, model.n_epochs_, 1, [0] * 3)
    assert_allclose(model.w_, expected)


@pytest.mark.parametrize("seed", range(40))
def test_ties_fall_as_they_do_on_paper(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(0, 3, (6, 2)), random.permutation([0, 0, 0, 1, 1, 1])
    start, eta = (
        [Fraction(int(k), 10) for k in random.integers(-9, 10, 3)],
        Fraction(1 + seed % 3, 10),
    )
    size = [1, 6][seed % 2]
    model = Perceptron(float(eta), 25, size, [float(w) for w in start]).fit(X, y)
    exact = plain_loop(Perceptron, X.tolist(), y, eta, model.n_epochs_, size, start)
    assert_allclose(model.w_, np.array(exact, dtype=float), atol=1e-12)
    assert_array_equal(model.predict(X), ones(X).astype(int).astype(object) @ exact >= 0)


@pytest.mark.parametrize("size", [1, None])
def test_from_zeros_every_slider_rate_gives_one_boundary(size):
    data = datasets.six_points()
    models = [Perceptron(eta, batch_size=size).fit(data.X, data.y) for eta in rates_around(0.1)]
    for model in models:
        assert_allclose(model.w_ / model.eta, models[0].w_ / models[0].eta)
        assert model.status_ == "converged" and model.score(data.X, data.y) == 1


@pytest.mark.parametrize("learner", [Adaline, LogisticRegression])
@each_seed
def test_an_update_is_minus_the_gradient_of_the_recorded_loss(learner, seed):
    (X, y), w = noisy(seed), np.random.default_rng(seed).normal(size=4)

    def run(start):
        return learner(eta=0.001, epochs=1, init=start).fit(X, y).history_

    slopes = [(run(w + h).loss[0] - run(w - h).loss[0]) / 2e-6 for h in 1e-6 * np.eye(4)]
    assert_allclose(run(w).weights[1] - w, -0.001 * np.array(slopes), rtol=1e-5)


@each_seed
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e6), (1e3, 1e9)])
def test_default_fits_reach_the_optimum_in_any_units(seed, scale, offset):
    plain, y = noisy(seed)
    mixed = plain @ np.array([[1, 1, 0], [0, 0.01, 0], [0, 0, 100]])
    X = np.column_stack([mixed * scale + offset, np.full(len(y), 0.1), mixed[:, 0]])
    least_squares = ones(plain) @ np.linalg.lstsq(ones(plain), 2 * y - 1)[0]
    reference = linear_model.LogisticRegression(alpha=0, tol=1e-12).fit(plain, y)
    for model, z in (
        (Adaline(), least_squares),
        (LogisticRegression(init="random"), reference.decision_function(plain)),
    ):
        assert model.fit(X, y).status_ == "converged"
        assert_allclose(model.decision_function(X), z, atol=2e-3)
    assert_allclose(model.predict_proba(X), reference.predict_proba(plain), atol=1e-3)


@each_seed
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_default_perceptron_separates_in_any_units(seed, scale):
    data = datasets.blobs(80, margin=0.05, seed=seed)
    X = (data.X + 50) * [scale, 1]
    model = Perceptron(init="random", random_state=seed).fit(X, data.y)
    assert model.status_ == "converged" and model.score(X, data.y) == 1


@pytest.mark.parametrize("learner", [Adaline, LogisticRegression])
@pytest.mark.parametrize(("size", "shuffle"), [(1, False), (1, True), (8, False), (8, True)])
@each_seed
def test_noisy_descent_with_its_own_rate_ends_near_the_least_loss(learner, size, shuffle, seed):
    X, y = noisy(seed)
    X, y = 1000 * X[np.argsort(y)], np.sort(y)
    model = learner(batch_size=size, shuffle=shuffle).fit(X, y)
    assert model.status_ == "converged"
    assert model.history_.loss[-1] < 1.002 * learner().fit(X, y).history_.loss[-1]


def test_nearly_separable_classes_still_reach_the_logistic_optimum():
    data = datasets.iris(datasets.bundled.IRIS_FEATURES, ["versicolor", "virginica"])
    reference = linear_model.LogisticRegression(alpha=0, tol=1e-12, solver="newton-cg")
    reference.fit(data.X, data.y)
    assert_allclose(LogisticRegression().fit(data.X, data.y).coef_, reference.coef_[0], rtol=1e-3)


def test_a_loss_that_barely_changes_is_not_convergence():
    X, y = noisy(0)
    assert Adaline(eta=1e-15, epochs=5).fit(X, y).status_ == "max_epochs"
    assert Adaline(eta=0.001, epochs=2000).fit(X * 1e-9, y).status_ == "max_epochs"


def test_unfinished_default_fits_name_the_cause():
    iris, xor = datasets.iris(), datasets.xor()
    with pytest.warns(TrainingWarning, match="no finite optimum"):
        assert LogisticRegression().fit(iris.X, iris.y).status_ == "max_epochs"
    with pytest.warns(TrainingWarning, match="needs more epochs"):
        assert Perceptron(batch_size=None).fit(xor.X, xor.y).status_ == "max_epochs"
    with pytest.warns(TrainingWarning, match="one class only"):
        Adaline().fit(np.arange(100)[:, None], np.arange(100) == 50)


def test_given_epochs_all_run_even_when_mistakes_cancel():
    xor = datasets.xor()
    for size in (1, None):
        assert Perceptron(eta=1, epochs=30, batch_size=size).fit(xor.X, xor.y).n_epochs_ == 30


@pytest.mark.parametrize("size", [1, 10, None])
@pytest.mark.parametrize(("eta", "epochs"), [(0.5, 2000), (0.5, None), (1e40, 3)])
def test_divergence_keeps_finite_frames_and_names_a_rate_that_works(size, eta, epochs):
    iris = datasets.iris()
    with pytest.warns(TrainingWarning) as caught:
        model = Adaline(eta, epochs, size).fit(iris.X, iris.y)
    assert len(caught) == 1 and model.status_ == "diverged"
    assert all(np.isfinite(array).all() for array in vars(model.history_).values())
    assert np.isfinite(model.decision_function(iris.X)).all()
    advised = float(model.message_.split("eta=")[1].rstrip("."))
    assert Adaline(advised, 200, size).fit(iris.X, iris.y).status_ != "diverged"


@each_learner
@pytest.mark.parametrize("labels", [("否", "是"), (False, True), (99, 100), (0.5, 1.5)])
def test_any_two_labels_come_back(learner, labels):
    data = datasets.blobs(30, margin=2)
    y = [labels[int(label > 0)] for label in data.y]
    for positive, classes in ((None, labels), (labels[0], labels[::-1])):
        model = quietly(learner(positive=positive), data.X.tolist(), y)
        assert tuple(model.classes_) == classes and model.predict(data.X).tolist() == y
        assert_array_equal(model.decision_function(data.X) >= 0, np.array(y) == classes[1])


@each_learner
@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0, 0], [1, 1]], [0, 1]),
        ([[1, 1], [1, 1]], [0, 1]),
        ([[1, 2], [1, 2], [3, 4], [0, 0]], [0, 1, 1, 0]),
        (np.eye(4, 30, dtype=int), [0, 1, 0, 1]),
        (pd.DataFrame({"a": [1, 2, 3], "b": [True, False, True]}), pd.Series(["x", "y", "y"])),
    ],
)
def test_odd_data_gives_finite_results_and_is_left_unchanged(learner, X, y):
    before = np.array(X).copy()
    model = quietly(learner(), X, y)
    assert np.isfinite(model.history_.weights).all() and model.message_
    assert model.history_.errors[-1] == round((1 - model.score(X, y)) * len(y))
    assert_array_equal(X, before)


@each_learner
def test_a_given_start_is_in_the_units_of_x_even_with_no_rate(learner):
    X, y = noisy(1)
    model = learner(epochs=2, init=[1, 2, 3, 4]).fit(X * 7 + 3, y)
    assert_allclose(model.history_.weights[0], [1, 2, 3, 4])


@each_learner
def test_seeds_decide_shuffling_and_random_starts(learner):
    X, y = noisy(2)
    a, b, c = (learner(0.01, 3, 1, None, True, seed).fit(X, y).w_ for seed in (1, 1, 2))
    assert (a == b).all() and (a != c).any()
    start = learner(0.001, 1, init="random", random_state=5).fit(X, y).history_.weights[0]
    assert_array_equal(start, np.random.default_rng(5).uniform(-1, 1, 4))


@each_learner
def test_scikit_learn_tools_work(learner):
    data, model = datasets.blobs(60, margin=1), learner(eta=0.01, epochs=20)
    assert clone(model).get_params() == model.get_params()
    assert cross_val_score(make_pipeline(StandardScaler(), model), data.X, data.y).min() == 1


def test_mp_neurons_make_14_of_the_16_two_input_functions():
    inputs, levels = datasets.xor().X, range(-2, 3)
    made = {tuple(MPNeuron([a, b], t).predict(inputs)) for a, b, t in product(levels, repeat=3)}
    assert set(product((0, 1), repeat=4)) - made == {(0, 1, 1, 0), (1, 0, 0, 1)}
    assert MPNeuron([0.1, 0.7], 0.8).predict([[1, 1]]).tolist() == [1]


@each_seed
def test_generators_keep_their_promises(seed):
    data = datasets.blobs(50, margin=0.3, seed=seed)
    distances = data.y * data.X.sum(axis=1) / np.sqrt(2)
    assert_allclose([distances[data.y == label].min() for label in (-1, 1)], 0.3)
    mixed = datasets.blobs(20_000, overlap=0.2, seed=seed)
    assert np.mean(mixed.y * mixed.X.sum(axis=1) < 0) == pytest.approx(0.2, abs=0.015)
    training, test = data.split(0.2, seed)
    assert (len(training.y), len(test.y), test.y.sum()) == (40, 10, 0)
    assert not set(training.X[:, 0]) & set(test.X[:, 0])


def test_importing_and_fitting_load_numpy_alone():
    code = (
        "import sys, perceptron_lab as lab; lab.Adaline().fit([[0], [1]], [0, 1]);"
        "print({'matplotlib', 'ipywidgets', 'pandas', 'sklearn', 'IPython'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
