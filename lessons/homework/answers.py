"""For teachers only: python lessons/homework/answers.py 20240001 [--homework 2] [--lang zh]"""

import argparse
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from perceptron_lab import homework
from perceptron_lab.homework.rules import CONVENTIONS, REDUCTIONS
from perceptron_lab.homework.student import tidied
from perceptron_lab.language import LANGUAGES, set_language, text
from perceptron_lab.marking import key
from perceptron_lab.net_input import Array


def count_firing(weights: list[float], threshold: float) -> int:
    return sum(bool(np.dot(weights, x) >= threshold) for x in product([0, 1], repeat=len(weights)))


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


def print_answers(work: homework.Assignment) -> None:
    view = key.solved_explorer(work)
    print(work.title, work, sep="\n")
    answers = {1: key.working(work), 3: key.one_way(work, view), 4: key.explanation(work, view)}
    for number, answer in answers.items():
        print(text("homework.task", number=number), answer, sep="\n")
    print()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=text("homework.answers.about"))
    parser.add_argument("numbers", nargs="+", help=text("homework.answers.numbers"))
    parser.add_argument(
        "--homework", type=int, choices=range(1, 5), help=text("homework.answers.homework")
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help=text("homework.answers.language")
    )
    rule = text("homework.answers.rule")
    parser.add_argument("--convention", choices=CONVENTIONS, help=rule)
    parser.add_argument("--reduction", choices=REDUCTIONS, default="sum", help=rule)
    options = parser.parse_args(arguments)
    set_language(options.lang)
    for number in options.numbers:
        if not tidied(number):
            parser.error(text("homework.answers.not_a_number", value=number))
        for place, assignment in enumerate(ASSIGNMENTS, start=1):
            if options.homework in (None, place):
                print_answers(assignment(number, options.convention, options.reduction))


if __name__ == "__main__":
    main()
