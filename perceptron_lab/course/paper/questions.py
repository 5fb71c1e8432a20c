"""A question on paper, and the kinds that several lessons ask."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from ...homework.student import Draws
from ...language import Words, text
from ...models import Learner
from ...net_input import Array, with_ones
from ...training.outcome import TrainingWarning

Columns = dict[str, Any]


@dataclass
class Grid:
    """Squared paper. Only the key shows `answers`, `lines` and `curves`."""

    x: Sequence[float] = range(-4, 5)
    y: Sequence[float] = range(-4, 5)
    names: tuple[str, str] = ("x₁", "x₂")
    points: Any = ()  # (x, y, label), drawn filled if the label is positive
    answers: Any = ()
    lines: Sequence[Any] = ()  # (w0, w1, w2). Lines, and curves, are solid, dashed, then dotted.
    curves: Sequence[Any] = ()  # each a list of (x, y)


@dataclass
class Question:
    """`numbers` fills the blanks of `words` and `working`. The table has `given`, then `asked`."""

    words: Words
    numbers: dict[str, Any] = field(default_factory=dict)
    given: Columns = field(default_factory=dict)
    asked: Columns = field(default_factory=dict)
    grid: Grid | None = None
    working: Sequence[Words | str] = ()

    def filled(self, words: Words | str) -> str:
        return words.format(**{name: written(value) for name, value in self.numbers.items()})


def written(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if np.ndim(value):
        return f"({', '.join(map(written, value))})"
    return f"{round(float(value), 4) + 0:.8g}".replace("-", "−")


def products(a: Any, b: Any) -> str:
    """A dot product, written out."""

    def factor(value: float) -> str:
        return f"({written(value)})" if value < 0 else written(value)

    return " + ".join(f"{factor(p)}×{factor(q)}" for p, q in zip(a, b, strict=True))


def features(X: Any) -> Columns:
    return dict(zip(["x₁", "x₂", "x₃"], np.transpose(X), strict=False))


def marked(X: Any, labels: Any) -> Any:
    return np.column_stack([X, labels])


def points(draws: Draws, count: int, reach: int = 3) -> Array:
    """Different points with whole coordinates, none at the origin."""
    square = [x for x in product(range(-reach, reach + 1), repeat=2) if any(x)]
    return np.array(draws.several(square, count))


def weights(draws: Draws) -> Array:
    """A line that is neither horizontal nor vertical, and passes near the origin."""
    return np.array([draws.one([-2, -1, 1, 2]) for _ in range(3)])


def two_classes(draws: Draws, count: int, reach: int = 3) -> tuple[Array, Array, Array]:
    """Points, their labels, and the weights of a line that separates them and touches none."""
    while True:
        X, w = points(draws, count, reach), weights(draws)
        z = with_ones(X) @ w
        if z.all() and abs(np.sign(z).sum()) <= 1:
            return X, np.sign(z), w


def held_out(draws: Draws) -> tuple[Array, Array, Array, int]:
    """Five points, their labels, a line that gets one or two wrong, and how many it gets right."""
    X, y, w = two_classes(draws, 5)
    wrong = draws.several(range(5), draws.one([1, 2]))
    y[wrong] *= -1
    return X, y, w, 5 - len(wrong)


def neuron(words: Words, w: Any, threshold: int, X: Any) -> Question:
    """The weighted sum and output for each row, and the line if there are two inputs."""
    sums = np.dot(X, w)
    outputs = (sums >= threshold).astype(int)
    working = [
        f"{products(w, x)} = {written(total)} {'≥' if output else '<'} {{θ}}"
        for x, total, output in zip(X, sums, outputs, strict=True)
    ]
    grid = Grid(answers=marked(X, outputs), lines=[[-threshold, *w]]) if len(w) == 2 else None
    asked = {"w·x": sums, text("paper.output"): outputs}
    return Question(words, {"w": w, "θ": threshold}, features(X), asked, grid, working)


def one_epoch(words: Words, model: Learner, X: Array, y: Array, places: int = 4) -> Question:
    """Every sample's net input and error, and the weights after each update."""
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        trace = model.fit(X, y).trace(epochs=1, unchanged=True)
    is_lihang = getattr(model, "convention", None) == "lihang"
    w, rows, working = trace.start, [], []
    for update in trace:
        errors, after = update.errors.round(places), update.weights.round(places)
        for x, label, z, error in zip(update.x, update.y, update.z, errors, strict=True):
            rows.append([z, label * z if is_lihang else error, None])
            working.append(f"z = {products(w, x)} = {written(z)}")
        rows[-1][-1] = w = after
        terms = (f"{written(e)}×{written(x)}" for e, x in zip(errors, update.x, strict=True))
        step = f"{{η}}×[{' + '.join(terms)}] = ".replace("+ −", "− ") if errors.any() else ""
        step = f"Δw = {step}{written(update.change.round(places))}"
        working.append(step if len(errors) > 1 else f"{working.pop()};  {step}")
    headings = ["z", "y·z" if is_lihang else text("paper.error"), text("paper.weights_after")]
    asked = dict(zip(headings, zip(*rows, strict=True), strict=True))
    numbers = {"w": trace.start, "η": model.eta, "end": w}
    return Question(words, numbers, features(X) | {"y": y}, asked, working=working)


def perceptron_epoch(words: Words, draws: Draws, model: Learner, count: int) -> Question:
    """From a start that gets some points wrong, with the line before and after to draw."""
    while True:
        X, y, _ = two_classes(draws, count)
        start = model.init = weights(draws)
        wrong = np.sum(y * (with_ones(X) @ start) < 0)
        if not 0 < wrong < count:
            continue
        question = one_epoch(words, model, X, y)
        end = question.numbers["end"]
        if abs(end[0]) < 2 * abs(end[1:]).max() and np.cross(start, end).any():  # on the grid
            question.grid = Grid(points=marked(X, y), lines=[end, start])
            return question
