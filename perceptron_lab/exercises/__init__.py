"""Exercises that check themselves: the kinds of check, and `check`, `hint` and `solution`.

The course's own are in lessons/*/exercises.py. `define` adds one from a notebook cell.
"""

from ..language import Words
from .asking import check, define, hint, solution
from .feedback import Feedback
from .finding import find
from .kinds import Exercise, Function, Goal, Miss, Mistake, Value, same

__all__ = [
    "Exercise",
    "Feedback",
    "Function",
    "Goal",
    "Miss",
    "Mistake",
    "Value",
    "Words",
    "check",
    "define",
    "find",
    "hint",
    "same",
    "solution",
]
