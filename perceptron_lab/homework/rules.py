"""Textbooks' conventions. An assignment follows one, and knows the others by name."""

from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Any

from ..exercises import Mistake, same
from ..language import text

CONVENTIONS = ("course", "lihang", "zhou")
REDUCTIONS = ("sum", "mean")
OR = "_or_"  # joins the names of rules that give one answer on a student's numbers


@dataclass
class OtherRule:
    """What to say, in the language of the moment."""

    theirs: list[str]
    asked: str

    def __str__(self) -> str:
        return f"{text('homework.other_rule', theirs=named(self.theirs))} {stated(self.asked)}"


def named(rules: list[str]) -> str:
    return text("homework.or").join(text(f"homework.rules.{rule}.name") for rule in rules)


def stated(rule: str) -> str:
    return text("homework.rule", name=named([rule]), how=text(f"homework.rules.{rule}.how"))


def share(reduction: str, samples: Sized) -> float:
    """How much each sample counts."""
    return 1 / len(samples) if reduction == "mean" else 1.0


def other_rules(asked: str, answer_by: Callable[[str], Any]) -> list[Mistake]:
    """A mistake for each other convention. `answer_by(rule)` is a value or a function."""
    family = CONVENTIONS if asked in CONVENTIONS else REDUCTIONS
    answers = {rule: answer_by(rule) for rule in family if rule != asked}
    mistakes = {}
    for rule, answer in answers.items():
        alike = [rule] if callable(answer) else [r for r in answers if same(answers[r], answer)]
        words: Any = OtherRule(alike, asked)
        mistakes[OR.join(alike)] = Mistake(OR.join(alike), answer, words)
    return list(mistakes.values())
