"""Awkward data gives the model's own optimum or a message, in models, figures and the explorer."""

import re
import warnings
from html import unescape

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model
from sklearn.metrics import confusion_matrix

from perceptron_lab import (
    Adaline,
    LogisticRegression,
    Perceptron,
    TrainingWarning,
    datasets,
    explore,
    figures,
)
from perceptron_lab.figures import confusion
from perceptron_lab.training import run

pytestmark = pytest.mark.filterwarnings("error")
each_learner = pytest.mark.parametrize("learner", [Perceptron, Adaline, LogisticRegression])
each_batch_size = pytest.mark.parametrize("size", [1, 8, None])

KINDS = {
    "tiny": lambda X, y: (X * 1e-9, y),
    "huge": lambda X, y: (X * 1e9, y),
    "tiny beside huge": lambda X, y: (X * [1e-9, 1e9], y),
    "far from zero": lambda X, y: (X * 1e3 + 1e9, y),
    "constant column": lambda X, y: (X * [1, 0] + 0.1, y),
    "all constant": lambda X, y: (X * 0 + 1e9, y),
    "repeated column": lambda X, y: (X[:, [0, 0]], y),
    "one feature": lambda X, y: (X[:, :1] * 1e-9, y),
    "opposite twins": lambda X, y: (np.r_[X, X[:15]], np.r_[y, ~y[:15]]),
    "only twins": lambda X, y: (np.r_[X, X], np.r_[y, ~y]),
    "two points": lambda X, y: (X[:2], np.array([False, True])),
    "99 to 1": lambda X, y: (np.r_[X, X[::-1] * 0.9], np.arange(100) == abs(X).sum(1).argmin()),
    "small integers": lambda X, y: ((X * 30).clip(-127, 127).astype(np.int8), y),
    "large integers": lambda X, y: ((X * 1e18).astype(np.int64), y),
    "single precision": lambda X, y: ((X + 1000).astype(np.float32), y),
}
each_kind = pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
LABELS = [("否", "是"), (False, True), (99, 100)]


def overlapping(seed, rows=50, noise=1.5):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, 2))
    return X, X.sum(axis=1) + noise * random.normal(size=rows) > 0


def awkward(seed, kind):
    """X and y in a container and with labels that depend on the seed, and where y is positive."""
    X, is_positive = KINDS[kind](*overlapping(seed))
    y = np.array(LABELS[seed // 3 % 3])[is_positive.astype(int)]
    X.flags.writeable = y.flags.writeable = False  # any write to the caller's arrays now raises
    backwards = np.arange(len(y))[::-1]
    frame = pd.DataFrame(X, backwards), pd.Series(y, backwards, "category")
    return *[(X, y), (X.tolist(), y.tolist()), frame][seed % 3], is_positive


def least_loss(learner, X, is_positive):
    """By least squares or scikit-learn, on standardised features."""
    X = np.array(X, dtype=float)
    X = X[:, np.ptp(X, axis=0) > 0]
    inputs = np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / X.std(axis=0)])
    signs = 2 * is_positive - 1
    if learner is Adaline:
        return ((inputs @ np.linalg.lstsq(inputs, signs)[0] - signs) ** 2).sum() / 2
    peer = linear_model.LogisticRegression(
        alpha=0, tol=1e-10, solver="newton-cg", fit_intercept=False
    )
    with warnings.catch_warnings(action="ignore"):
        z = peer.fit(inputs, is_positive).decision_function(inputs)
    return np.logaddexp(0, -signs * z).sum()


def fitted(model, X, y):
    """The model, and what it warned of."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", TrainingWarning)
        model.fit(X, y)
    return model, " ".join(str(warning.message) for warning in caught)


@pytest.fixture
def low_cap(monkeypatch):
    """For runs that are meant to reach the cap on epochs."""
    monkeypatch.setattr(run, "MOST_EPOCHS", 200)


@pytest.mark.parametrize("learner", [Adaline, LogisticRegression])
@each_batch_size
@each_kind
def test_default_descent_reaches_the_least_loss_or_says_why_not(learner, size, seed, kind):
    X, y, is_positive = awkward(seed, kind)
    model, warning = fitted(learner(batch_size=size), X, y)
    if kind == "two points" and learner is LogisticRegression:
        assert "no finite optimum" in warning and model.score(X, y) == 1
        return
    assert model.status_ == "converged"
    z, signs = model.decision_function(X), 2 * is_positive - 1
    losses = (z - signs) ** 2 / 2 if learner is Adaline else np.logaddexp(0, -signs * z)
    least = least_loss(learner, X, is_positive)
    assert losses.sum() == pytest.approx(least, rel=2e-3 if size else 1e-8, abs=1e-5)
    assert ("one class only" in warning) == (len(set(model.predict(X))) == 1)


@each_batch_size
@each_kind
def test_the_default_perceptron_is_right_everywhere_or_says_so(size, seed, kind, low_cap):
    X, y, _ = awkward(seed, kind)
    model, warning = fitted(Perceptron(batch_size=size), X, y)
    wrong = (model.predict(X) != np.asarray(y)).sum()
    assert (wrong == 0) == (kind == "two points") == (not warning)
    assert not wrong or f"with {wrong} misclassified" in warning


@pytest.mark.parametrize("size", [1, 8])
@pytest.mark.parametrize("seed", range(3))
def test_noisy_descent_reaches_the_optimum_of_nearly_separated_classes(size, seed):
    X, y = overlapping(seed, rows=100, noise=0.15)
    model = LogisticRegression(batch_size=size).fit(X, y)
    assert model.history_.loss[-1] < 1.002 * least_loss(LogisticRegression, X, y)


@pytest.mark.parametrize("size", [1, 8])
@pytest.mark.parametrize("distance", [1e4, 1e6])
def test_small_batches_stuck_beside_a_far_sample_say_so_and_their_advice_works(
    size, distance, low_cap
):
    X, y = overlapping(0)
    far_X, far_y = np.insert(X, 7, distance, axis=0), np.insert(y, 7, True)
    model, warning = fitted(LogisticRegression(batch_size=size), far_X, far_y)
    assert (model.status_, model.n_epochs_) == ("max_epochs", 200)
    assert "Leave out epochs and batch_size" in warning
    least = least_loss(LogisticRegression, X, y)
    assert LogisticRegression().fit(far_X, far_y).history_.loss[-1] == pytest.approx(least)


def test_a_feature_that_only_one_class_has_is_said_to_leave_no_bottom():
    X, y = overlapping(0)
    X[:, 1] = y & (np.arange(len(y)) % 3 == 0)
    assert "no finite optimum" in fitted(LogisticRegression(), X, y)[1]


@each_kind
def test_a_figure_rings_the_wrong_points_and_holds_them_all(seed, kind):
    X, y, _ = awkward(seed, kind)
    data = datasets.as_dataset(X, y)
    model, _ = fitted(Adaline(), X, y)
    figure = figures.boundary(model, data)
    assert figure._repr_png_()
    [axes] = figure.axes
    *classes, rings = (np.asarray(dots.get_offsets()) for dots in axes.collections)
    assert_array_equal(rings[:, 0], data.X[model.predict(X) != data.y, 0])
    on_axes = axes.transLimits.transform(np.vstack(classes))
    assert len(on_axes) == len(data.y) and ((on_axes > 0) & (on_axes < 1)).all()


@each_learner
@each_batch_size
@each_kind
def test_the_explorer_shows_what_training_on_standardised_data_gives(learner, size, seed, kind):
    X, y, _ = awkward(seed, kind)
    view = explore(learner(epochs=6, batch_size=size), X, y)
    scaled = view.data.standardized().X
    alone, _ = fitted(learner(view.eta, 6, size), scaled, y)
    if not (learner is Perceptron and kind == "only twins"):  # rounding decides those ties
        assert_allclose(view.model.history_.loss, alone.history_.loss, rtol=1e-6, atol=1e-8)
    assert view.errors == (view.model.predict(view.data.X) != view.data.y).sum()
    assert view.widget and view.to_html()
    assert not re.search(r"\b(nan|inf)\b", view.summary)
    view.close()


@pytest.mark.parametrize("name", ["<b>", "</script>", "$x_1$", "_a", r"$\nonsense$"])
def test_names_stay_text_in_every_picture_and_page(name):
    X, y = overlapping(0)
    X, y = pd.DataFrame(X, columns=[name, "up"]), np.where(y, name, "other")
    view = explore(LogisticRegression(epochs=3), X, y)
    assert view.to_html().count("</script>") == view.to_html().count("<script")
    assert view.data.feature_names[0] == name and name in unescape(repr(view.data))
    for figure, places in ((view.figure(), 2), (confusion.matrix(view.data, y), 2)):
        assert figure._repr_png_()
        shown = [text for text in figure.findobj(Text) if name in text.get_text()]
        shown = [text for text in shown if text.get_visible()]
        assert len(shown) >= places and not any(text.get_parse_math() for text in shown)


@pytest.mark.parametrize("log", [False, True])
def test_a_loss_that_overflowed_can_be_drawn(log):
    iris = datasets.iris()
    model, _ = fitted(Adaline(eta=1, epochs=2000), iris.X, iris.y)
    figure = figures.curves(model, log=log)
    assert figure._repr_png_() and np.isfinite(figure.axes[0].get_ylim()).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Adaline().fit(np.ma.masked_equal([[1], [-99]], -99), [0, 1]), r"X\[1, 0\] is nan"),
        (lambda: Adaline().fit([[1], [10**400]], [0, 1]), "beyond the limit"),
        (lambda: figures.boundary([0, 1], np.ones((2, 1))), "Pass a Dataset"),
        (lambda: figures.boundaries([], datasets.xor()), "Give a fitted model"),
        (lambda: figures.boundaries([0, 1, 1], datasets.xor()), "Give a fitted model"),
    ],
)
def test_what_cannot_be_used_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_thinning_keeps_a_rare_class_in_the_picture():
    X, _ = overlapping(0, rows=100_000)
    data = datasets.as_dataset(X, np.arange(len(X)) < 30)
    rare, common = (dots.get_offsets() for dots in figures.points(data).axes[0].collections)
    assert len(rare) == 30 and len(rare) + len(common) == 10_000


def test_the_explorer_does_not_follow_later_changes_to_the_callers_arrays():
    X, y = overlapping(0)
    view, before = explore(Adaline(epochs=3), X, y), X.copy()
    X *= 2
    assert_array_equal(view.data.X, before)


@pytest.mark.parametrize("seed", range(3))
def test_the_confusion_matrix_agrees_with_scikit_learn(seed):
    y, predicted = np.random.default_rng(seed).choice(["a", "b"], (2, 50))
    data = datasets.as_dataset(np.zeros((50, 1)), y)
    [axes] = confusion.matrix(data, predicted, positive="a").axes
    drawn = {t.get_position(): int(t.get_text()) for t in axes.texts if t.get_text().isdigit()}
    counts = [drawn[place] for place in sorted(drawn, key=lambda place: place[::-1])]
    assert counts == confusion_matrix(y, predicted, labels=["b", "a"]).ravel().tolist()
