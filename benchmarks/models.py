"""fit and predict, beside mlxtend (which keeps a history, as we do) and scikit-learn."""

import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from mlxtend import classifier as mlxtend
from sklearn import linear_model as sklearn

from perceptron_lab import Adaline, LogisticRegression, Perceptron, datasets
from perceptron_lab.explorer.panel import Panel
from perceptron_lab.explorer.rates import COUNT
from perceptron_lab.models import Learner
from perceptron_lab.net_input import Array

from .measuring import Job, Row, compare

SEED = 2027
PEERS = {Adaline: mlxtend.Adaline, LogisticRegression: mlxtend.LogisticRegression}


def noisy(rows: int, features: int = 2) -> tuple[Array, Array]:
    random = np.random.default_rng(SEED)
    X = random.normal(size=(rows, features))
    z = X.sum(axis=1) / np.sqrt(features)
    return X, (z + 0.5 * random.normal(size=rows) > 0).astype(int)


def separable(rows: int, features: int, margin: float = 0.1) -> tuple[Array, Array]:
    """Standard normal rows, without those nearer than `margin` to a plane through the origin."""
    X = np.random.default_rng(SEED).normal(size=(2 * rows, features))
    z = X.sum(axis=1) / np.sqrt(features)
    kept = np.flatnonzero(abs(z) >= margin)[:rows]
    return X[kept], (z[kept] > 0).astype(int)


def training() -> Iterator[Row]:
    for kind, peer_kind in PEERS.items():
        for mode, size, epochs in (
            ("batch", None, 100),
            ("10 a batch", 10, 20),
            ("per sample", 1, 20),
        ):
            for rows in (100, 1000) if size else (100, 1000, 100_000):
                X, y = noisy(rows)
                ours = kind(0.1 / rows, epochs, size)
                peer = peer_kind(0.1 / rows, epochs, minibatches=rows // (size or rows))
                what = f"{kind.__name__}, {mode}, {rows:,} rows, {epochs} epochs"
                yield compare(what, partial(ours.fit, X, y), "mlxtend", partial(peer.fit, X, y))
    yield from perceptrons()

    for rows, features in ((100, 2), (100_000, 20)):
        X, y = noisy(rows, features)
        for ours, peer in (
            (Adaline(), sklearn.LinearRegression()),
            (LogisticRegression(), sklearn.LogisticRegression(alpha=0)),
        ):
            what = f"`{ours}` to the optimum, {rows:,} × {features}"
            yield compare(what, partial(ours.fit, X, y), "scikit-learn", partial(peer.fit, X, y))
    X, y = noisy(100_000, 20)
    ours = LogisticRegression(0.001, 2, 1)
    peer = sklearn.SGDClassifier(
        "log_loss", penalty=None, learning_rate="constant", eta0=0.001, max_iter=2, tol=None
    )
    what = "LogisticRegression, per sample, noisy 100,000 × 20, 2 epochs"
    yield compare(what, partial(ours.fit, X, y), "scikit-learn", partial(peer.fit, X, y))


def perceptrons() -> Iterator[Row]:
    iris, blobs, digits = datasets.iris(), datasets.blobs(200, seed=SEED), datasets.digits(0, 1)
    for name, (X, y), most_epochs in (
        ("Iris", (iris.X, iris.y), 50),
        ("200 separable points", (blobs.X, blobs.y), 50),
        ("digits 0 and 1", (digits.X, digits.y), 50),
        ("separable 100,000 × 20", separable(100_000, 20), 50),
        ("noisy 100,000 × 20", noisy(100_000, 20), 2),
    ):
        epochs = Perceptron(0.1, most_epochs).fit(X, y).n_epochs_
        ours = Perceptron(0.1, epochs)
        peer = sklearn.Perceptron(eta0=0.1, max_iter=epochs, tol=None, shuffle=False)
        what = f"Perceptron, {name}, to epoch {epochs}"
        yield compare(what, partial(ours.fit, X, y), "scikit-learn", partial(peer.fit, X, y))
    X, y = noisy(100)
    for mode, size in (("batch", None), ("10 a batch", 10), ("per sample", 1)):
        ours, peer = Perceptron(0.1, 20, size), mlxtend.Perceptron(0.1, 20)
        what = f"Perceptron, {mode}, 100 noisy rows, 20 epochs"
        fits = partial(ours.fit, X, y), partial(peer.fit, X, y)
        yield compare(what, fits[0], "mlxtend (per sample)", fits[1])


def many_rates() -> Iterator[Row]:
    """What an explorer trains ahead, beside one `fit`."""

    def every_rate(model: Learner, X: Array, y: Array) -> None:
        Panel(model, X, y, np.unique(y), standardize=False).runs(list(range(COUNT)))

    def row(what: str, model: Learner, X: Array, y: Array) -> Row:
        jobs = partial(every_rate, model, X, y), partial(model.fit, X, y)
        return compare(f"{COUNT} rates, {what}", jobs[0], "one rate", jobs[1])

    for kind in (Perceptron, Adaline, LogisticRegression):
        for mode, size in (("per sample", 1), ("batch", None)):
            what = f"{kind.__name__}, {mode}, 100 noisy rows, 50 epochs"
            yield row(what, kind(0.001, 50, size, init="random"), *noisy(100))
    iris = datasets.iris()
    yield row("Perceptron, per sample, Iris", Perceptron(0.1, 50), iris.X, iris.y)


def traces() -> Iterator[Row]:
    for rows, epochs in ((10, 5), (300, 20)):
        model = Perceptron(1, epochs, convention="lihang")
        fit = partial(model.fit, *noisy(rows))
        fit()
        what = f"`trace()` as text, Li Hang's rule, {rows} noisy rows, {epochs} epochs"
        yield compare(what, partial(lambda model: str(model.trace()), model), "`fit`", fit)


def prediction() -> Iterator[Row]:
    for rows, features in ((100, 2), (1_000_000, 20)):
        X, y = noisy(rows, features)
        ours = LogisticRegression().fit(X[:1000], y[:1000])
        peer = sklearn.LogisticRegression().fit(X[:1000], y[:1000])
        for method in ("predict", "predict_proba"):
            calls = [partial(getattr(model, method), X) for model in (ours, peer)]
            yield compare(f"`{method}`, {rows:,} × {features}", calls[0], "scikit-learn", calls[1])


def peak_megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def growth() -> Iterator[Row]:
    for model, rows in (
        (Perceptron(0.1, 5), 2000),
        (Adaline(1e-6, 100), 10_000),
        (LogisticRegression(1e-4, 5, 1), 2000),
    ):
        small, longer = noisy(rows), replace(model, epochs=10 * (model.epochs or 1))
        usual = partial(model.fit, *small)
        for grown, job in (
            ("rows", partial(model.fit, *noisy(10 * rows))),
            ("epochs", partial(longer.fit, *small)),
        ):
            what, before = f"`{model}`, ten times the {grown}", f"{rows:,} rows"
            yield compare(f"{what}: time", job, before, usual)
            yield Row(f"{what}: memory", peak_megabytes(job), peak_megabytes(usual), before, "MB")
