"""A student's number, and the random numbers that it seeds."""

import random
import unicodedata
from collections.abc import Sequence
from numbers import Integral

import numpy as np

from ..datasets.bundled import signed
from ..datasets.dataset import Dataset


def tidied(number: object) -> str:
    """In capitals and ordinary digits, with no spaces. Empty if it is no student number."""
    if isinstance(number, bool) or not isinstance(number, str | Integral):
        return ""
    plain = unicodedata.normalize("NFKC", str(number)).upper()
    visible = "".join(c for c in plain if c.isprintable() and not c.isspace())
    return visible if any(c.isalnum() for c in visible) else ""


def identity(student: str) -> str:
    """A spreadsheet drops leading zeros, so they must not make another student."""
    return student.lstrip("0") or student[:1]


class Draws:
    """The same on every machine: Python promises that of `random()` alone, and numpy of nothing."""

    def __init__(self, student: str, task: str) -> None:
        self._random = random.Random(f"{task} {identity(student)}").random

    def one[Option](self, options: Sequence[Option]) -> Option:
        return options[int(self._random() * len(options))]

    def several[Option](self, options: Sequence[Option], count: int) -> list[Option]:
        """From different places in `options`."""
        return sorted(options, key=lambda option: self._random())[:count]

    def bell(self) -> float:
        """Roughly normal, with mean 0 and deviation 1."""
        return 2 * (self._random() + self._random() + self._random()) - 3

    def clouds(self, rows: int, apart: float, centre: Sequence[float] = (0, 0)) -> Dataset:
        """Two classes whose middles differ by `apart` in each feature."""
        y = np.resize([-1, 1], rows)
        scatter = np.array([[self.bell(), self.bell()] for _ in y])
        return signed((np.array(centre) + apart / 2 * y[:, None] + scatter).round(1), y)
