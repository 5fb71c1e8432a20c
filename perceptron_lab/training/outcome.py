"""How a run ended, in a word and in a sentence."""

from dataclasses import dataclass, field
from typing import Any

from ..language import text


class TrainingWarning(UserWarning):
    """Training ended in a way that the caller should know about."""


@dataclass(frozen=True)
class Outcome:
    status: str  # "converged", "max_epochs" or "diverged"
    reason: str  # a key under [outcome] in strings/models.toml
    values: dict[str, Any] = field(default_factory=dict)
    needs_attention: bool = False

    @classmethod
    def diverged(cls, reason: str, **values: object) -> Outcome:
        return cls("diverged", reason, values, needs_attention=True)

    @property
    def message(self) -> str:
        return text(f"models.outcome.{self.reason}", **self.values)


def round_down(rate: float) -> float:
    """To one significant figure, for a rate that people will type."""
    digits, power = f"{rate:e}".split("e")
    return float(f"{digits[0]}e{power}")
