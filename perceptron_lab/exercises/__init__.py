"""Exercises that check themselves: the kinds of check, and `check`, `hint` and `solution`.

The course's own are in lessons/*/exercises.py. `define` adds one from a notebook cell.
"""

from ..language import Words
from .asking import check, define, hint, solution
from .cases import labels, numbers
from .choice import Choice, Option
from .feedback import Feedback
from .finding import find
from .function import Function
from .kinds import Exercise, Goal, Miss, Mistake, Value, same
from .method import Method
from .overview import progress, review

__all__ = [
    "Choice",
    "Exercise",
    "Feedback",
    "Function",
    "Goal",
    "Method",
    "Miss",
    "Mistake",
    "Option",
    "Value",
    "Words",
    "check",
    "define",
    "find",
    "hint",
    "labels",
    "numbers",
    "progress",
    "review",
    "same",
    "solution",
]
