"""Other books' rules, the mean in place of the sum, and the table of updates."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from perceptron_lab import Adaline, LogisticRegression, Perceptron, datasets, set_language

THREE = datasets.three_points()


def on_paper(convention, X, y, w, eta, epochs):
    """The weights after each update, by the book's own words, in exact fractions."""
    path = []
    for _ in range(epochs):
        for x, is_positive in zip(X, y, strict=True):
            x, sign = [1, *x], 1 if is_positive else -1
            z = sum(a * b for a, b in zip(w, x, strict=True))
            factor = {
                None: sign - (1 if z >= 0 else -1),
                "lihang": sign if sign * z <= 0 else 0,
                "zhou": int(is_positive) - int(z >= 0),
            }[convention]
            if factor:
                w = [a + eta * factor * b for a, b in zip(w, x, strict=True)]
                path.append(w)
    return np.array(path, dtype=float).reshape(-1, len(w))


@pytest.mark.parametrize("convention", [None, "lihang", "zhou"])
@pytest.mark.parametrize("seed", range(40))
def test_every_update_is_the_books_ties_and_all(convention, seed):
    random = np.random.default_rng(seed)
    unit, eta = Fraction(1, [1, 10][seed % 2]), Fraction(1, [1, 3, 10, 1000, 10_000][seed % 5])
    X, y = random.integers(-2, 4, (6, 2)).astype(object) * unit, random.permutation(6) < 3
    start = [Fraction(int(k), 10) * (seed % 3 > 0) for k in random.integers(-3, 4, 3)]
    model = Perceptron(float(eta), 150, init=[float(w) for w in start], convention=convention)
    model.fit(X.astype(float), y)
    path = on_paper(convention, X.tolist(), y, start, eta, 150)
    traced = np.reshape([update.weights for update in model.trace()], (-1, 3))
    assert_allclose(traced, path, atol=1e-11)
    assert model.history_.updates.sum() == len(path)
    assert_allclose(model.w_, np.vstack([np.array(start, dtype=float), path])[-1], atol=1e-11)


@pytest.mark.parametrize("seed", range(10))
def test_li_hangs_rule_is_scikit_learns(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(-3, 4, (300, 3)), random.integers(0, 2, 300)
    peer = linear_model.Perceptron(eta0=0.5, max_iter=3, tol=None, shuffle=False).fit(X, y)
    ours = Perceptron(0.5, 3, convention="lihang").fit(X, y)
    assert ours.w_.tolist() == [*peer.intercept_, *peer.coef_[0]]


def test_li_hangs_example_has_his_seven_updates():
    trace = Perceptron(eta=1, convention="lihang").fit(THREE.X, THREE.y).trace()
    assert [update.rows.item() + 1 for update in trace] == [1, 3, 3, 3, 1, 3, 3]
    his = [[1, 3, 3], [0, 2, 2], [-1, 1, 1], [-2, 0, 0], [-1, 3, 3], [-2, 2, 2], [-3, 1, 1]]
    assert [update.weights.tolist() for update in trace] == his
    second = "2 | 1 | X[2] | [1, 1, 1] | -1 | 7 | -7 | [-1, -1, -1] | [0, 2, 2]"
    assert str(trace).splitlines()[3] == second and trace._repr_html_().count("<tr>") == 9
    set_language("zh")
    assert str(trace).startswith("更新")


def test_a_point_on_the_boundary_is_not_the_end_for_li_hang():
    model = Perceptron(1, 1, init=[-1, 1], convention="lihang").fit([[0], [-1]], [1, -1])
    assert (model.w_.tolist(), model.history_.errors[-1]) == ([0, 1], 0)
    assert model.status_ == "max_epochs" and "on the boundary" in model.message_


@pytest.mark.parametrize("learner", [Perceptron, Adaline, LogisticRegression])
@pytest.mark.parametrize("size", [1, 7, None])
def test_the_mean_divides_each_batch_by_its_own_size(learner, size):
    data = datasets.blobs(30, overlap=0.2)
    model = learner(0.1, 3, size, "random", reduction="mean").fit(data.X, data.y)
    inputs, w = np.column_stack([np.ones(30), data.X]), model.history_.weights[0]
    y = (data.y + 1) / 2 if learner is LogisticRegression else data.y
    for first in 3 * [*range(0, 30, size or 30)]:
        rows = slice(first, first + (size or 30))
        errors = y[rows] - learner.activation(inputs[rows] @ w)
        w = w + 0.1 * np.mean(errors[:, None] * inputs[rows], axis=0)
    assert_allclose(model.w_, w)
    assert model.history_.loss[-1] == pytest.approx(learner.loss(inputs @ w, y).mean())


def test_the_stability_limit_follows_the_reduction():
    data = datasets.iris().standardized()
    assert Adaline(1.103, 5, reduction="mean").fit(data.X, data.y).status_ == "max_epochs"
    with pytest.warns(UserWarning, match="limit, 1.1035"):
        Adaline(1.104, 5, reduction="mean").fit(data.X, data.y)


@pytest.mark.parametrize("size", [1, 4, None])
def test_a_trace_repeats_the_fit_whatever_has_changed_since(size):
    data = datasets.blobs(10, overlap=0.2)
    X = data.X.copy()
    model = Adaline(0.01, 3, size, "random", True, random_state=None).fit(X, data.y)
    X[:], model.eta, model.batch_size = 0, 5, 2
    trace, w = model.trace(), model.history_.weights[0]
    for update in trace:
        assert_allclose(update.x[:, 1:], data.X[update.rows])
        assert_allclose(update.errors, data.y[update.rows] - update.x @ w)
        w = w + 0.01 * update.errors @ update.x
        assert_allclose(update.weights, w)
    assert_allclose(w, model.w_)
    assert {update.epoch for update in model.trace(epochs=2)} == {1, 2}


def test_a_trace_can_list_the_steps_that_changed_nothing():
    model = Perceptron(eta=1, convention="lihang").fit(THREE.X, THREE.y)
    assert [update.rows.item() for update in model.trace(unchanged=True)] == 5 * [0, 1, 2]
