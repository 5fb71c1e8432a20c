"""The three kinds of exercise: give a value, write a function, or reach a goal."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from ..language import Words, catalogue, text
from .feedback import Feedback, Verdict, evidence


def same(actual: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Equal as a teacher sees it: a list is as good as an array, and 2 as good as 2.0."""
    if isinstance(expected, str):
        return isinstance(actual, str) and actual.strip().casefold() == expected.casefold()
    if isinstance(expected, tuple):  # several results, perhaps of different shapes
        actual = actual.tolist() if isinstance(actual, np.ndarray) else actual
        if not isinstance(actual, tuple | list):
            return False
        pairs = zip(actual, expected, strict=False)
        return len(actual) == len(expected) and all(same(*pair, tolerance) for pair in pairs)
    try:
        found, wanted = np.squeeze(np.asarray(actual, dtype=float)), np.squeeze(expected)
    except (TypeError, ValueError):
        return False
    return found.shape == wanted.shape and np.allclose(found, wanted, tolerance, 1e-9, True)


def is_blank(answer: Any) -> bool:
    """Whether the `...` of the stub is still there."""
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.tolist()
    return answer is ... or (isinstance(answer, list | tuple) and any(map(is_blank, answer)))


@dataclass
class Mistake:
    """A typical wrong answer, and what to say about it.

    `answer` is the wrong value or function. A goal's mistakes have none: its judge names them.
    The usual mistakes in strings/exercises.toml, such as "forgot_bias", need no words.
    """

    name: str
    answer: Any = None
    words: Words | str = ""


@dataclass
class Exercise:
    """What every kind has. A new kind overrides `assess`."""

    name: str  # such as "02-update"
    _: KW_ONLY
    hints: Sequence[Words | str] = ()  # the gentlest first
    mistakes: Sequence[Mistake] = ()
    correct: Words | str = ""  # said of a right answer
    wrong: Words | str = ""  # said of a wrong one that is none of the mistakes
    solution: Words | str = ""

    def check(self, answer: Any) -> Feedback:
        if answer is None or is_blank(answer):
            return self.say("not_attempted", "blank")
        try:
            with np.errstate(all="ignore"):
                return self.assess(answer)
        except (Exception, SystemExit) as error:  # an answer of a shape that nobody foresaw
            return self.say("wrong", "unreadable", problem=f"{type(error).__name__}: {error}")

    def assess(self, answer: Any) -> Feedback:
        raise NotImplementedError

    def say(self, verdict: Verdict, key: str, shown: Any = (), /, **values: Any) -> Feedback:
        """Feedback in this exercise's own words for `key`, or else in the usual ones."""
        own = {"correct": self.correct, "differs": self.wrong}
        own |= {mistake.name: mistake.words for mistake in self.mistakes}
        table = "mistakes" if key in catalogue("exercises")["mistakes"] else "messages"
        message = str(own.get(key) or text(f"exercises.{table}.{key}", **values))
        mistake = key if verdict == "wrong" else None
        helps = {"hint": self.hints, "solution": self.solution}
        offers = tuple(name for name, words in helps.items() if words)
        return Feedback(self.name, verdict, message, mistake, shown, offers)


@dataclass
class Value(Exercise):
    """Predict or work out a value. `given` names the question's numbers, for the feedback."""

    expected: Any
    given: dict[str, Any] | None = None
    tolerance: float = 1e-3

    def assess(self, answer: Any) -> Feedback:
        if same(answer, self.expected, self.tolerance):
            return self.say("correct", "correct")
        known = (slip.name for slip in self.mistakes if same(answer, slip.answer, self.tolerance))
        shown = evidence(self.given, self.expected, answer)
        said = self.say("wrong", next(known, "differs"), shown)
        return replace(said, folds_expected=True)


@dataclass
class Function(Exercise):
    """Write or fix a function. It must agree with `reference` on every case, simplest first.

    Each case names the arguments in order. Cases that take time to make can come from a function.
    `buggy` is the function that a find-the-bug exercise starts from.
    """

    reference: Callable[..., Any]
    cases: list[dict[str, Any]] | Callable[[], list[dict[str, Any]]]
    buggy: Callable[..., Any] | None = None
    tolerance: float = 1e-6

    def all_cases(self) -> list[dict[str, Any]]:
        return self.cases() if callable(self.cases) else self.cases

    def assess(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self.say("wrong", "not_a_function")
        cases = self.all_cases()
        results = [attempt(answer, case) for case in cases]
        for case, actual in zip(cases, results, strict=True):
            expected = attempt(self.reference, case)
            if not same(actual, expected, self.tolerance):
                verdict, key = self._diagnose(actual, cases, results)
                return self.say(
                    verdict, key, () if key == "blank" else evidence(case, expected, actual)
                )
        return self.say("correct", "correct")

    def _diagnose(self, actual: Any, cases: list[Any], results: list[Any]) -> tuple[Verdict, str]:
        def behaves_like(other: Callable[..., Any]) -> bool:
            theirs = (attempt(other, case) for case in cases)
            return all(same(*pair, self.tolerance) for pair in zip(results, theirs, strict=True))

        if is_blank(actual) or (isinstance(actual, Raised) and "ellipsis" in actual.lower()):
            return "not_attempted", "blank"
        if self.buggy and behaves_like(self.buggy):
            return "not_attempted", "unchanged"
        for mistake in self.mistakes:
            if behaves_like(mistake.answer):
                return "wrong", mistake.name
        if isinstance(actual, Raised):
            return "wrong", "raised"
        return "wrong", "no_return" if actual is None else "differs"


class Raised(str):
    """The error that a function raised, in place of its result."""


def attempt(function: Callable[..., Any], case: dict[str, Any]) -> Any:
    try:
        return function(*deepcopy(list(case.values())))
    except (Exception, SystemExit) as error:
        return Raised(f"{type(error).__name__}: {error}")


@dataclass
class Miss:
    """How an answer falls short of a goal: which of its mistakes, and any evidence to show."""

    mistake: str = "differs"
    given: Any = None
    expected: Any = None
    actual: Any = None
    unit: str = ""  # what both count: "misclassified", "epochs" or "updates"

    def with_unit(self, value: Any) -> Any:
        return text(f"exercises.{self.unit}", count=value) if self.unit else value


@dataclass
class Goal(Exercise):
    """Many answers are right. `judge` returns None for any of them, and otherwise a Miss.

    With `in_explorer`, the answer is an explorer, and one that nobody has touched is not attempted.
    """

    judge: Callable[[Any], Miss | None]
    in_explorer: bool = False

    def assess(self, answer: Any) -> Feedback:
        if self.in_explorer and not hasattr(answer, "touched"):
            return self.say("wrong", "not_an_explorer")
        if self.in_explorer and not answer.touched:
            return self.say("not_attempted", "untouched")
        miss = self.judge(answer)
        if miss is None:
            return self.say("correct", "correct")
        known = ["differs", *(mistake.name for mistake in self.mistakes)]
        if not isinstance(miss, Miss) or miss.mistake not in known:
            return self.say("not_attempted", "faulty_judge", value=miss)
        if miss.expected is None:
            return self.say("wrong", miss.mistake)
        expected, actual = miss.with_unit(miss.expected), miss.with_unit(miss.actual)
        return self.say("wrong", miss.mistake, evidence(miss.given, expected, actual))
