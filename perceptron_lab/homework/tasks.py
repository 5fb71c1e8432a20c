"""How homework's tasks differ from a lesson's exercises."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from ..exercises.feedback import Feedback
from ..exercises.kinds import Exercise, Goal, Miss, Mistake, Value, is_blank, same
from ..language import text
from ..notebook import brief

READING_TOLERANCE = 6e-4  # the explorer shows four significant figures


@dataclass
class ByHand(Value):
    """A calculation on `given` and a table of `columns`. Its check keeps the answer back."""

    columns: dict[str, Any] = field(default_factory=dict)
    is_precise: Callable[[Any], bool] | None = None  # where being within the tolerance is too rough

    @property
    def tells_mistakes_apart(self) -> bool:
        """Whether the answer and the usual mistakes all differ, on these numbers."""
        values = [self.expected, *(mistake.answer for mistake in self.mistakes)]
        return not any(same(*pair, 3 * self.tolerance) for pair in combinations(values, 2))

    def assess(self, answer: Any) -> Feedback:
        if self.is_precise and self.is_precise(answer):
            return self.say("correct", "correct")
        feedback = replace(super().assess(answer), evidence=())
        if feedback and self.is_precise:
            return Feedback(self.name, "wrong", text("homework.too_rough"), "too_rough")
        return feedback

    def with_mistakes(self, first: list[Mistake]) -> ByHand:
        """These go before its own, and none is kept that repeats an earlier answer."""
        kept: list[Mistake] = []
        for mistake in [*first, *self.mistakes]:
            earlier = [self.expected, *(other.answer for other in kept)]
            if not any(same(mistake.answer, answer, self.tolerance) for answer in earlier):
                kept.append(mistake)
        return replace(self, mistakes=kept)


@dataclass
class TypedGoal(Exercise):
    """A goal in the explorer, answered by typing its settings: a restart resets the sliders."""

    question: str
    settings: tuple[str, ...]
    new_explorer: Callable[[], Any]
    judge: Callable[[Any], Miss | None]
    reading: Callable[[Any], float] | None = None  # a number to read off, which a copy gets wrong

    def check_reading(self, view: Any, answer: Any) -> Feedback:
        assert self.reading
        if answer is None or is_blank(answer):
            return Feedback(self.name, "not_attempted", text("homework.no_reading"))
        if same(answer, self.reading(view), READING_TOLERANCE):
            return self.say("correct", "correct")
        return Feedback(self.name, "wrong", text("homework.wrong_reading"), "wrong_reading")

    def settings_of(self, view: Any) -> str:
        """As the student should type them."""
        pairs = (f'"{name}": {brief(getattr(view, name), 12)}' for name in self.settings)
        return f"settings = {{{', '.join(pairs)}}}"

    def set_up(self, view: Any, settings: Any) -> Any:
        names = set(settings) if isinstance(settings, dict) else None
        if names != set(self.settings) or is_blank(settings):
            raise ValueError(text("homework.settings_form", names=", ".join(self.settings)))
        if isinstance(settings.get("standardize"), str):  # even "False" would turn it on
            raise ValueError(text("homework.true_or_false"))
        for name in self.settings:
            setattr(view, name, settings[name])
        return view

    def assess(self, answer: Any) -> Feedback:
        goal = Goal(self.name, self.judge, mistakes=self.mistakes)
        return goal.check(self.set_up(self.new_explorer(), answer))
