"""For teachers only: python lessons/homework/answers.py 20240001 [--homework 2] [--lang zh]"""

import argparse
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from perceptron_lab import homework
from perceptron_lab.explorer.neuron import WEIGHTS
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.homework.student import tidied
from perceptron_lab.language import LANGUAGES, set_language, text
from perceptron_lab.net_input import Array
from perceptron_lab.notebook import brief


def count_firing(weights: list[float], threshold: float) -> int:
    return sum(np.dot(weights, x) >= threshold for x in product([0, 1], repeat=len(weights)))


def count_updates(X: Array, y: Array, w: Array, eta: float, epochs: int) -> int:
    updates = 0
    for _ in range(epochs):
        for x, target in zip(X, y, strict=True):
            output = 1 if x @ w >= 0 else -1
            if output != target:
                w = w + eta * (target - output) * x
                updates += 1
    return updates


def loss_curve(X: Array, y: Array, eta: float, epochs: int) -> list[float]:
    w, losses = np.zeros(X.shape[1]), []
    for _ in range(epochs):
        w = w + eta * (y - X @ w) @ X
        losses.append(0.5 * float(np.sum((y - X @ w) ** 2)))
    return losses


def one_epoch(w: Array, X: Array, y: Array, eta: float) -> Array:
    p = 1 / (1 + np.exp(-(X @ w)))
    return w + eta * (y - p) @ X


ASSIGNMENTS: dict[type[homework.Assignment], Callable[..., Any]] = {
    homework.NeuronHomework: count_firing,
    homework.PerceptronHomework: count_updates,
    homework.AdalineHomework: loss_curve,
    homework.LogisticHomework: one_epoch,
}


def slider_positions(view: Any, names: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    """Moves that a student could make, one after another."""
    if "weights" in names:
        yield from (("weights", pair) for pair in product(WEIGHTS, repeat=2))
    elif "cutoff" in names:
        yield from (("cutoff", percent / 100) for percent in range(1, 100))
    else:
        if "standardize" in names:
            yield "standardize", True
        yield from (("eta", eta) for eta in reversed(rates_around(view.eta)))


def solved_explorer(work: homework.Assignment) -> Any:
    view = work.goal.new_explorer()
    for name, value in slider_positions(view, work.goal.settings):
        setattr(view, name, value)
        if work.goal.judge(view) is None:
            return view
    raise LookupError(work.goal.question)


def print_answers(work: homework.Assignment) -> None:
    view = solved_explorer(work)
    print(work.title, work, sep="\n")
    print(text("homework.task", number=1), work.show_numbers())
    print(text("homework.answers.answer", value=brief(work.by_hand.expected)))
    print(text("homework.task", number=3), work.goal.question.replace("**", ""))
    print(text("homework.answers.one_way", value=work.goal.settings_of(view)))
    print(view.summary, end="\n\n")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=text("homework.answers.about"))
    parser.add_argument("numbers", nargs="+", help=text("homework.answers.numbers"))
    parser.add_argument(
        "--homework", type=int, choices=range(1, 5), help=text("homework.answers.homework")
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help=text("homework.answers.language")
    )
    options = parser.parse_args(arguments)
    set_language(options.lang)
    for number in options.numbers:
        if not tidied(number):
            parser.error(text("homework.answers.not_a_number", value=number))
        for place, assignment in enumerate(ASSIGNMENTS, start=1):
            if options.homework in (None, place):
                print_answers(assignment(number))


if __name__ == "__main__":
    main()
