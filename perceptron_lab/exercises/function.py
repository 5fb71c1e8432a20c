"""An exercise whose answer is a function, which is tried on many inputs beside a reference."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from .. import guard
from ..guard import CodeError, TookTooLong, has_blank
from ..notebook import brief
from .cases import Case, RandomCase, random_cases
from .feedback import Feedback, evidence, printed
from .kinds import Exercise, is_blank, same


@dataclass
class Result:
    """What came of one call."""

    value: Any = None
    printed: str = ""
    error: CodeError | None = None

    @property
    def cause(self) -> BaseException | None:
        return self.error and self.error.__cause__

    @property
    def problem(self) -> str:
        return f"{type(self.cause).__name__}: {self.cause}" if self.cause else str(self.error)


@dataclass
class Function(Exercise):
    """Write or fix a function. It must agree with `reference` on every case.

    Each case names the arguments in order. Cases that take time to make can come from a function.
    `random_case(random, size)` makes one more. `buggy` is where a find-the-bug exercise starts.
    """

    reference: Callable[..., Any]
    cases: list[Case] | Callable[[], list[Case]]
    buggy: Callable[..., Any] | None = None
    tolerance: float = 1e-6
    random_case: RandomCase | None = None

    def chosen_cases(self) -> list[Case]:
        return self.cases() if callable(self.cases) else self.cases

    def all_cases(self) -> list[Case]:
        return [*self.chosen_cases(), *(random_cases(self.random_case) if self.random_case else [])]

    def call(self, function: Any, case: Case) -> Any:
        return function(*case.values())

    def attempt(self, function: Any, case: Case) -> Result:
        """Call it on a copy of the case, and stop it if it never ends."""
        case, result = deepcopy(case), Result()
        try:
            with guard.guarded(guard.SECONDS) as watch:
                result.value = self.call(function, case)
        except CodeError as error:
            result.error = error
        result.printed = watch.getvalue()
        return result

    def assess(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self.say("wrong", "not_a_function")

        @cache
        def result_of(index: int) -> Result:
            return self.attempt(answer, self._key[index][0])

        def behaves_like(other: Any) -> bool:
            theirs = (self.attempt(other, case) for case, _ in self._key)
            return all(self._agree(result_of(index), one) for index, one in enumerate(theirs))

        for index, (case, expected) in enumerate(self._key):
            result = result_of(index)
            if self._agree(result, expected):
                continue
            if self.is_stub(answer) or is_blank(result.value) or _met_a_blank(result):
                return self.say("not_attempted", "blank")
            yours = type(result.cause).__name__ if result.cause else result.value
            shown = evidence(case, self.shown(expected.value), self.shown(yours))
            if isinstance(result.error, TookTooLong):
                return self.say_failed(result.error, shown[:-1])
            shown += printed(result.printed)
            if self.buggy and behaves_like(self.buggy):
                return self.say("not_attempted", "unchanged", shown)
            for mistake in self.mistakes:
                if behaves_like(mistake.answer):
                    return self.say("wrong", mistake.name, shown)
            return self.diagnose(result, expected.value, shown)
        return self.say("correct", "correct")

    def diagnose(self, result: Result, expected: Any, shown: Any) -> Feedback:
        """The mistakes that can be made in any function."""
        if result.error:
            return self.say_failed(result.error, shown)
        if result.value is None:
            return self.say("wrong", "printed" if result.printed else "no_return", shown)
        wanted, found = _count(expected), _count(result.value)
        if isinstance(expected, tuple) and isinstance(result.value, tuple | list):
            wanted, found = len(expected), len(result.value)
        if wanted != found:
            return self.say("wrong", "wrong_count", shown, expected=wanted, actual=found)
        return self.say("wrong", "differs", shown)

    def is_stub(self, function: Any) -> bool:
        return has_blank(function)

    def shown(self, value: Any) -> Any:
        return value

    @cached_property
    def _key(self) -> list[tuple[Case, Result]]:
        """Each case with its right result, the shortest to write first."""
        cases = sorted(self.all_cases(), key=lambda case: len(brief(list(case.values()))))
        with np.errstate(all="ignore"):
            return [(case, Result(self.call(self.reference, deepcopy(case)))) for case in cases]

    def _agree(self, one: Result, other: Result) -> bool:
        if one.error or other.error:
            return bool(one.cause) and one.problem == other.problem
        return other.value is not None and same(one.value, other.value, self.tolerance)


def _met_a_blank(result: Result) -> bool:
    return "ellipsis" in str(result.cause).lower()


def _count(value: Any) -> int:
    return sum(map(_count, value)) if isinstance(value, tuple | list) else int(np.size(value))
