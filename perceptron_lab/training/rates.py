"""The learning rate for each epoch."""

from collections.abc import Callable
from math import inf
from typing import Any

from ..net_input import Array


class Schedule:
    """The textbook's: the same rate in every epoch."""

    def __init__(self, eta: Any) -> None:
        self.eta = eta

    def rate(self, w: Array) -> Any:
        return self.eta

    def has_arrived(self, w: Array) -> bool | None:
        """Whether there is nowhere left to go. None if the schedule cannot tell."""
        return None


class BoldDriver(Schedule):
    """Speeds up a little while the loss falls, and brakes when the samples' noise raises it."""

    def __init__(self, eta: float, loss: Callable[[Array], float]) -> None:
        super().__init__(eta)
        self.loss, self.last_loss, self.fastest = loss, inf, 10 * eta

    def rate(self, w: Array) -> float:
        loss = self.loss(w)
        self.eta = min(self.eta * (1.05 if loss < self.last_loss else 0.7), self.fastest)
        self.last_loss = loss
        return self.eta
