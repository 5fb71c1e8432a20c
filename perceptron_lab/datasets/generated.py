"""Data made to order. The same seed gives the same points."""

import numpy as np

from ..language import text
from ..net_input import Array
from ..training import checks
from .bundled import signed
from .dataset import Dataset

MOST_POINTS = 10_000_000


def blobs(
    n: int = 40, *, margin: float | None = None, overlap: float | None = None, seed: int = 0
) -> Dataset:
    """Two clouds labelled -1 and +1, in random order, on either side of the line x1 + x2 = 0.

    margin: the distance from that line to the nearest point of each class (0.5 if left out).
    overlap: instead of a margin, the share of points expected on the wrong side, up to 0.5.
    """
    random, y = _labels(n, seed)
    along, across = random.normal(size=(2, n))
    if overlap is None:
        margin = 0.5 if margin is None else margin
        if not (checks.is_number(margin) and margin > 0):
            raise ValueError(text("datasets.margin", value=margin))
        across = abs(across)
        for label in (-1, 1):
            across[y == label] += margin - across[y == label].min()
    elif margin is None and checks.is_number(overlap) and 0 < overlap <= 0.5:
        from statistics import NormalDist

        across -= NormalDist().inv_cdf(overlap)
    else:
        raise ValueError(text("datasets.overlap", value=overlap))
    return signed(np.column_stack([y * across + along, y * across - along]) / np.sqrt(2), y)


def moons(n: int = 100, *, noise: float = 0.15, seed: int = 0) -> Dataset:
    """Two half circles of radius 1, each reaching into the other. `noise` is their scatter."""
    random, y = _labels(n, seed)
    angle = random.uniform(0, np.pi, n)
    X = y[:, None] * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return _scattered(X, y, noise, random)


def ring(n: int = 100, *, noise: float = 0.15, seed: int = 0) -> Dataset:
    """A disc of radius 0.5 (+1) inside a circle of radius 1.2 (-1)."""
    random, y = _labels(n, seed)
    angle, inside = random.uniform(0, 2 * np.pi, n), 0.5 * np.sqrt(random.random(n))
    X = np.where(y > 0, inside, 1.2)[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return _scattered(X, y, noise, random)


def outlier(far: float = 30) -> Dataset:
    """One feature: 1, 2, 3 are -1 and 4, 5, 6 are +1, as is one more point at `far`."""
    return signed([[1], [2], [3], [4], [5], [6], [far]], [-1, -1, -1, 1, 1, 1, 1])


def _labels(n: int, seed: int) -> tuple[np.random.Generator, Array]:
    if not checks.is_count(n, least=2) or n > MOST_POINTS:
        raise ValueError(text("datasets.size", value=n, most=MOST_POINTS))
    random = np.random.default_rng(seed)
    return random, random.permutation(np.resize([-1, 1], n))


def _scattered(X: Array, y: Array, noise: float, random: np.random.Generator) -> Dataset:
    if not (checks.is_number(noise) and noise >= 0):
        raise ValueError(text("datasets.noise", value=noise))
    return signed(X + noise * random.normal(size=X.shape), y)
