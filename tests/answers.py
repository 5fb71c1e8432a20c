"""Answers that several tests need: found without our code, or too odd to foresee."""

import numpy as np
from scipy.optimize import linprog

ODD_ANSWERS = [0, "text", [], [[1], [2, 3]], {"a": 1}, object(), np.nan, print, lambda: 1 / 0]


def is_separable(X, y):
    """By linear programming, for labels of -1 and +1."""
    signed = np.column_stack([np.ones(len(X)), X]) * np.array(y)[:, None]
    costs, limits = np.zeros(signed.shape[1]), -np.ones(len(X))
    return linprog(costs, -signed, limits, bounds=(None, None)).success
