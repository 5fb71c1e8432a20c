"""What every exercise has, and two kinds: give a value, or reach a goal."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import numpy as np

from ..guard import CodeError, TookTooLong
from ..language import Words, catalogue, text
from .advice import advice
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
    except TypeError, ValueError:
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
        except CodeError as error:
            return self.say_failed(error)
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

    def say_failed(self, error: CodeError, shown: Any = ()) -> Feedback:
        key = "endless" if isinstance(error, TookTooLong) else "raised"
        said = self.say("wrong", key, shown, problem=error)
        return replace(said, advice=advice(error.__cause__))


@dataclass
class Value(Exercise):
    """Predict or work out a value. `given` names the question's numbers, for the feedback."""

    expected: Any
    given: dict[str, Any] | None = None
    tolerance: float = 1e-3

    def assess(self, answer: Any) -> Feedback:
        if same(answer, self.expected, self.tolerance):
            return self.say("correct", "correct")
        known = (one.name for one in self.mistakes if same(answer, one.answer, self.tolerance))
        shown = evidence(self.given, self.expected, answer)
        said = self.say("wrong", next(known, "differs"), shown)
        return replace(said, folds_expected=True)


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

    With `in_explorer`, the answer is an explorer, and `fixed` holds the settings that the question
    does not let the learner change.
    """

    judge: Callable[[Any], Miss | None]
    in_explorer: bool = False
    fixed: dict[str, Any] = field(default_factory=dict)

    def assess(self, answer: Any) -> Feedback:
        if self.in_explorer and not hasattr(answer, "touched"):
            return self.say("wrong", "not_an_explorer")
        for setting, wanted in self.fixed.items():
            found, wanted = _plain(getattr(answer, setting)), _plain(wanted)
            if not (found is None if wanted is None else same(found, wanted)):
                shown = evidence(None, wanted, found)
                return self.say("wrong", "changed_setting", shown, setting=setting)
        miss = self.judge(answer)
        if miss is None:
            return self.say("correct", "correct")
        if self.in_explorer and not answer.touched:
            return self.say("not_attempted", "untouched")
        known = ["differs", *(mistake.name for mistake in self.mistakes)]
        if not isinstance(miss, Miss) or miss.mistake not in known:
            return self.say("not_attempted", "faulty_judge", value=miss)
        if miss.expected is None:
            return self.say("wrong", miss.mistake)
        expected, actual = miss.with_unit(miss.expected), miss.with_unit(miss.actual)
        return self.say("wrong", miss.mistake, evidence(miss.given, expected, actual))


def _plain(setting: Any) -> Any:
    """A model or its class as its name, and data without its labels' language."""
    if hasattr(setting, "fit"):
        return getattr(setting, "__name__", type(setting).__name__)
    return (setting.X, setting.y == setting.y[0]) if hasattr(setting, "X") else setting
