"""The path of a learner's `fit`, from one run of it and with no change to their code."""

import dis
from collections import defaultdict
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from ..net_input import Array

EPOCH_NAMES = ("n_iter", "epochs")


class EpochSpy:
    """Copies w_ each time `fit` comes to the head of its epoch loop, so one run gives the path."""

    def __init__(self, fit: Any) -> None:
        self.code = getattr(fit, "__code__", None)
        self.names_on: dict[int | None, set[str]] = defaultdict(set)
        for step in dis.get_instructions(self.code) if self.code else ():
            if step.positions and isinstance(step.argval, str):
                self.names_on[step.positions.lineno].add(step.argval)
        self.visits: dict[int, int] = defaultdict(int)
        self.seen: dict[int, list[Any]] = defaultdict(list)

    def note(self, frame: FrameType) -> None:
        if frame.f_code is self.code:
            line = frame.f_lineno
            self.visits[line] += 1
            if not self.names_on[line].isdisjoint(EPOCH_NAMES):
                model = frame.f_locals.get(frame.f_code.co_varnames[0])
                self.seen[line].append(deepcopy(getattr(model, "w_", None)))

    def path(self, last: Array, epochs: int) -> Array | None:
        """None unless w_ held the weights all along, and nothing replaced it after the loop."""
        heads = [line for line, seen in self.seen.items() if 1 < len(seen) <= epochs + 1]
        if not heads:
            return None
        head = min(heads)
        once = (line for line, visits in self.visits.items() if visits == 1 and line > head)
        seen = self.seen[head]
        if any("w_" in self.names_on[line] for line in once):
            return None
        if any(weights is None or np.size(weights) != len(last) for weights in seen):
            return None
        path = np.array([np.ravel(weights) for weights in seen], dtype=float)
        if len(path) <= epochs:  # it left the loop early
            return np.vstack([path, last])
        return path if np.array_equal(path[-1], last, equal_nan=True) else None
