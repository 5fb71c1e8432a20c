"""Standardising. Training sees scaled inputs; the caller sees weights in the units of X."""

import numpy as np

from ..language import text
from ..net_input import Array, blocks, drop_rounding

CONSTANT = 1e-15  # a column that varies by less than this share of its size is rounding noise
TOO_FINE = 1e-10  # below this share, weights in the column's own units lose the differences


class Scaling:
    """`inputs` is X with its column of ones, and every other column at mean 0 and deviation 1."""

    def __init__(self, X: Array, is_strict: bool = True) -> None:
        # numpy works far faster on a column that lies in one piece.
        self.inputs = np.empty((len(X), X.shape[1] + 1), order="F")
        self.inputs[:, 0] = 1
        columns = self.inputs[:, 1:]
        for rows in blocks(len(X)):
            columns[rows] = X[rows]
        low, high = columns.min(axis=0), columns.max(axis=0)
        span, size = high - low, np.maximum(-low, high)
        varies = span > CONSTANT * size
        too_fine = varies & ((span < TOO_FINE * size) | (span < 1e-50))
        if is_strict and too_fine.any():
            raise ValueError(text("models.too_fine", column=too_fine.argmax()))
        self.mean = columns.sum(axis=0) / len(X)
        columns -= self.mean
        self.deviation = np.sqrt(np.einsum("ij,ij->j", columns, columns) / len(X)) * varies
        self.factor = np.divide(1, self.deviation, out=np.zeros_like(span), where=varies)
        columns *= self.factor
        # A column far from zero has few digits left for its differences.
        self.resolution = 1e-14 * float((size * self.factor).max(initial=1))

    def to_original(self, weights: Array) -> Array:
        """The weights, along the last axis, that give the same z from the unscaled X."""
        bias, slopes, mean = weights[..., :1], weights[..., 1:] * self.factor, self.mean[:, None]
        bias = drop_rounding(bias - slopes @ mean, abs(bias) + abs(slopes) @ abs(mean))
        return np.concatenate([bias, slopes], axis=-1)

    def to_scaled(self, weights: Array) -> Array:
        return np.append(weights[0] + weights[1:] @ self.mean, weights[1:] * self.deviation)
