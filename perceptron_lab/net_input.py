"""The net input z, and the rule for ties that training, prediction and pictures share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

ROUNDING = 1e-12
BLOCK = 2048  # rows that fit in the processor's cache


def blocks(rows: int, size: int = BLOCK) -> list[slice]:
    return [slice(first, first + size) for first in range(0, rows, size)]


def with_ones(X: Array) -> Array:
    """Put x0 = 1 in front of every row, so that the bias w0 is a weight like the others."""
    inputs = np.empty((len(X), X.shape[1] + 1))
    inputs[:, 0] = 1
    inputs[:, 1:] = X
    return inputs


def drop_rounding(total: Array, size_of_terms: Array) -> Any:
    """Make a sum exactly 0 where its terms cancel on paper, as 0.1 + 0.2 - 0.3 does."""
    is_noise = abs(total) < ROUNDING * size_of_terms
    if is_noise.ndim == 0:  # one number, for which plain Python is quicker
        return 0.0 if is_noise else float(total)
    return np.where(is_noise, 0.0, total) if np.count_nonzero(is_noise) else total


def net_input(inputs: Array, weights: Array) -> Array:
    """z = w0*x0 + w1*x1 + ... for each row. The positive class is z >= 0."""
    return drop_rounding(inputs.dot(weights), abs(inputs).dot(abs(weights)))


def round_as_on_paper(weights: Array, noise: Array) -> None:
    """In place, turn 0.30000000000000004 into 0.3. Such errors would add up and break ties."""
    on_paper = np.rint(weights * 1e9) / 1e9
    np.putmask(weights, abs(weights - on_paper) < noise, on_paper)
