"""A student's key: task 1's working, settings that reach task 3's goal, and task 4's numbers.

For teachers. Nothing that a student's notebook or page imports may import this.
"""

import warnings
from collections.abc import Iterator
from itertools import groupby, product
from operator import itemgetter
from typing import Any

import numpy as np

from ..explorer.neuron import WEIGHTS
from ..explorer.rates import written
from ..homework import AdalineHomework, Assignment, NeuronHomework, PerceptronHomework
from ..homework.logistic_regression import found_and_false_alarms
from ..homework.perceptron import EPOCHS, by_rule, epochs_needed
from ..language import text
from ..models import Adaline, Perceptron
from ..net_input import Array, with_ones
from ..notebook import brief
from ..training.outcome import TrainingWarning


def working(work: Assignment) -> str:
    """Task 1: the question's numbers, each step, and the answer."""
    given, columns = dict(work.by_hand.given or {}), dict(work.by_hand.columns)
    y = columns.pop("y", None)
    X, w = np.column_stack(list(columns.values())), given["w"]
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        if isinstance(work, NeuronHomework):
            steps = _neuron(X, w, given["θ"], *work.by_hand.expected)
        elif isinstance(work, PerceptronHomework):
            steps = _perceptron(by_rule(work.rule, eta=given["η"], epochs=1, init=w).fit(X, y))
        elif isinstance(work, AdalineHomework):
            steps = _adaline(Adaline(given["η"], 1, init=w, reduction=work.rule).fit(X, y))
        else:
            steps = _logistic(X[0], y[0], w, *work.by_hand.expected)
        numbers = ", ".join(f"{name} = {brief(value)}" for name, value in given.items())
        answer = text("marking.key.answer", value=brief(work.by_hand.expected))
        return "\n".join([numbers, *steps, answer])


def _products(w: Any, x: Any) -> str:
    return " + ".join(f"{_operand(a)}×{_operand(b)}" for a, b in zip(w, x, strict=True))


def _operand(value: Any) -> str:
    return f"({brief(value)})" if value < 0 else brief(value)


def _neuron(X: Array, w: Any, threshold: int, sums: Array, outputs: Array) -> Iterator[str]:
    for x, total, output in zip(X, sums, outputs, strict=True):
        yield f"{_products(w, x)} = {total} {'≥' if output else '<'} {threshold} → {output}"


def _perceptron(model: Any) -> Iterator[str]:
    trace = model.trace(unchanged=True)
    w = trace.start
    for update in trace:
        [x], [y], [z], [error] = update.x, update.y, update.z, update.errors
        test = f"yz = {brief(y * z)}" if model.convention == "lihang" else f"y − o = {brief(error)}"
        yield f"x = {brief(x)}, y = {brief(y)}: z = {_products(w, x)} = {brief(z)}"
        w = update.weights
        yield f"    {test}, Δw = {brief(update.change)}, w = {brief(w)}"


def _adaline(model: Adaline) -> Iterator[str]:
    trace = model.trace(unchanged=True)
    [update], divided = trace, " / 3" if model.reduction == "mean" else ""
    for x, y, z, error in zip(update.x, update.y, update.z, update.errors, strict=True):
        net_input = f"z = {_products(trace.start, x)} = {brief(z)}"
        yield f"{net_input}, y = {brief(y)}, y − z = {brief(error)}"
    squares = " + ".join(f"{_operand(error)}²" for error in update.errors)
    yield f"L = ½({squares}){divided} = {brief(model.history_.loss[0])}"
    for j, (x, change) in enumerate(zip(update.x.T, update.change, strict=True)):
        yield f"Δw{j} = {model.eta}×({_products(update.errors, x)}){divided} = {brief(change)}"


def _logistic(x: Array, y: int, w: Array, z: float, p: float, loss: float) -> Iterator[str]:
    yield f"z = {_products(w, [1, *x])} = {brief(z)}"
    yield f"p = 1 / (1 + exp({brief(-z)})) = 1 / {1 + np.exp(-z):.4f} = {p:.3f}"
    yield f"y = {y}: L = −ln({'p' if y else '1 − p'}) = −ln({p if y else 1 - p:.4f}) = {loss:.3f}"


def _slider_positions(view: Any, names: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Moves that a student could make, one after another."""
    if "weights" in names:
        yield from (("weights", pair) for pair in product(WEIGHTS, repeat=2))
    elif "cutoff" in names:
        yield from (("cutoff", percent / 100) for percent in range(1, 100))
    else:
        if "standardize" in names:
            yield "standardize", True
        yield from (("eta", eta) for eta in reversed(view.rates))


def solved_explorer(work: Assignment) -> Any:
    view = work.goal.new_explorer()
    for name, value in _slider_positions(view, work.goal.settings):
        setattr(view, name, value)
        if work.goal.judge(view) is None:
            return view
    raise LookupError(work.goal.question)


def one_way(work: Assignment, view: Any) -> str:
    """Task 3's goal, and the answer that this explorer gives."""
    lines = [work.goal.question.replace("**", ""), work.goal.settings_of(view)]
    if work.goal.reading:
        lines.append(f"first_loss = {work.goal.reading(view):.4g}")
    return "\n".join(lines)


def explanation(work: Assignment, view: Any) -> str:
    """Task 4's three points, with the numbers that a student finds at this explorer's settings."""
    found: dict[str, Any]
    if isinstance(work, NeuronHomework):
        w, threshold = np.array(view.weights), view.threshold
        found = {"w": brief(w), "threshold": brief(threshold), "output": int(threshold <= 0)}
        found |= {"doubled": brief(2 * w), "twice": brief(2 * threshold)}
    elif isinstance(work, PerceptronHomework):
        found = {"epochs": "; ".join(_epochs_by_rate(work.goal.new_explorer()))}
    elif isinstance(work, AdalineHomework):
        both = {"raw": view.data, "standardized": view.data.standardized()}
        found = {name: f"{_stability_limit(data.X):.3g}" for name, data in both.items()}
    else:
        p, y = view.model.predict_proba(view.data.X)[:, 1], view.data.y
        counts = [found_and_false_alarms(p, y, cutoff) for cutoff in (0.5, view.cutoff)]
        found = {"misses": [y.sum() - hits for hits, _ in counts], "cutoff": view.cutoff}
        found |= {"alarms": [alarms for _, alarms in counts]}
        found |= {"level": f"{np.log(view.cutoff / (1 - view.cutoff)):.3g}"}
    return text(f"marking.key.{work.words}", **found)


def _stability_limit(X: Array) -> float:
    return float(2 / np.linalg.eigvalsh(with_ones(X).T @ with_ones(X))[-1])


def _epochs_by_rate(view: Any) -> Iterator[str]:
    """A student may try any two rates, so this covers the slider, in runs that agree."""
    needed = epochs_needed(Perceptron(view.eta, EPOCHS, init=view.init), view.data)
    for epochs, run in groupby(zip(needed, view.rates, strict=True), key=itemgetter(0)):
        first, *rest = (written(rate) for _, rate in run)
        rates = f"{first}–{rest[-1]}" if rest else first
        yield f"{rates}: {'≥' * int(epochs == EPOCHS)}{epochs}"
