"""Seeded inputs for a function, small enough to work through by hand."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from ..net_input import Array

Case = dict[str, Any]
RandomCase = Callable[[Generator, int], Case]

SIZES = range(1, 9)
CASES_OF_EACH_SIZE = 15


def numbers(random: Generator, *shape: int) -> Any:
    """Whole numbers, halves or 64ths. Their sums are exact, so ties and near ties both occur."""
    step = random.choice([1, 1 / 2, 1 / 64], p=[0.5, 0.35, 0.15])
    return random.integers(-4, 5, shape or None) * step


def labels(random: Generator, count: int, classes: Sequence[int] = (-1, 1)) -> Array:
    """Labels in a random order. Two or more always include both classes."""
    both = random.permutation(classes)
    return random.permutation(np.append(both, random.choice(classes, count))[:count])


def random_cases(make: RandomCase, seed: int = 0, sizes: Iterable[int] = SIZES) -> list[Case]:
    random = np.random.default_rng(seed)
    return [make(random, size) for size in sizes for _ in range(CASES_OF_EACH_SIZE)]
