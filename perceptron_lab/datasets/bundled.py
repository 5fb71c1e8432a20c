"""Fixed data sets. Their names are in the language chosen when they are made."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..language import text
from .dataset import Dataset, as_dataset

HERE = Path(__file__).parent
GATES = {
    "and": [0, 0, 0, 1],
    "or": [0, 1, 1, 1],
    "nand": [1, 1, 1, 0],
    "nor": [1, 0, 0, 0],
    "xor": [0, 1, 1, 0],
}
IRIS_FEATURES = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
IRIS_SPECIES = ["setosa", "versicolor", "virginica"]


def signed(X: Any, y: Any) -> Dataset:
    """Plain points labelled -1 and +1."""
    data = as_dataset(X, y)
    return Dataset(data.X, data.y, data.feature_names, ["−1", "+1"])


def six_points() -> Dataset:
    """Three points labelled +1 and three labelled -1: few enough to follow by hand."""
    return signed([[4, 3], [5, 4], [4, 5], [1, 1], [2, 1], [3, 2]], [1, 1, 1, -1, -1, -1])


def three_points() -> Dataset:
    """Example 2.1 of Li Hang's Statistical Learning Methods."""
    return signed([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def gate(name: str) -> Dataset:
    """The truth table of "and", "or", "nand", "nor" or "xor", with labels 0 and 1."""
    [known] = _positions([str(name).lower()], list(GATES))
    return as_dataset([[0, 0], [0, 1], [1, 0], [1, 1]], list(GATES.values())[known])


def xor() -> Dataset:
    return gate("xor")


def iris(
    features: Sequence[str] = ("sepal_length", "petal_length"),
    species: Sequence[str] = ("setosa", "versicolor"),
) -> Dataset:
    """Fisher's irises, 50 of each species. Two species are -1 and +1; three are 0, 1 and 2."""
    kinds = _classes(species, IRIS_SPECIES)
    table = np.loadtxt(HERE / "iris.csv", delimiter=",", skiprows=1, encoding="utf-8")
    table = table[np.isin(table[:, -1], kinds)]
    return Dataset(
        table[:, _positions(features, IRIS_FEATURES)],
        np.array([-1, 1] if len(kinds) == 2 else range(3))[(table[:, -1:] == kinds).argmax(axis=1)],
        [text(f"datasets.{name}") for name in features],
        [text(f"datasets.{name}") for name in species],
    )


def hours_studied() -> Dataset:
    """Twenty students: hours of study, and whether they failed (0) or passed (1)."""
    hours = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 1.75, 2, 2.25, 2.5]
    hours += [2.75, 3, 3.25, 3.5, 4, 4.25, 4.5, 4.75, 5, 5.5]
    passed = [0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1]
    return Dataset(
        np.array(hours)[:, None],
        np.array(passed),
        [text("datasets.hours")],
        [text("datasets.failed"), text("datasets.passed")],
    )


def digits(first: int = 3, second: int = 8, *more: int) -> Dataset:
    """Handwritten digits, labelled by the digit: 8 x 8 pixels, row by row, from 0 to 16."""
    chosen = sorted(_classes([first, second, *more], list(range(10))))
    table = np.loadtxt(HERE / "digits.csv.gz", delimiter=",", dtype=int, encoding="utf-8")
    table = table[np.isin(table[:, -1], chosen)]
    return as_dataset(table[:, :-1], table[:, -1])


def _positions(chosen: Sequence[Any], known: list[Any]) -> list[int]:
    for choice in chosen:
        if choice not in known:
            raise ValueError(text("datasets.unknown", value=choice, known=known))
    return [known.index(choice) for choice in chosen]


def _classes(chosen: Sequence[Any], known: list[Any]) -> list[int]:
    if len(chosen) < 2 or any(list(chosen).count(choice) > 1 for choice in chosen):
        raise ValueError(text("datasets.pair", value=chosen, known=known))
    return _positions(chosen, known)
