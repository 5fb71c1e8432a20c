"""How homework's tasks differ from a lesson's exercises."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

from ..exercises.feedback import Feedback
from ..exercises.kinds import Exercise, Goal, Miss, Value, is_blank, same
from ..language import text
from ..notebook import brief


@dataclass
class ByHand(Value):
    """A calculation on `given` and a table of `columns`. Its check keeps the answer back."""

    columns: dict[str, Any] = field(default_factory=dict)

    @property
    def tells_mistakes_apart(self) -> bool:
        """Whether the answer and the usual mistakes all differ, on these numbers."""
        values = [self.expected, *(mistake.answer for mistake in self.mistakes)]
        return not any(same(*pair, 3 * self.tolerance) for pair in combinations(values, 2))

    def assess(self, answer: Any) -> Feedback:
        return replace(super().assess(answer), evidence=())


@dataclass
class TypedGoal(Exercise):
    """A goal in the explorer, answered by typing its settings: a restart resets the sliders."""

    question: str
    settings: tuple[str, ...]
    new_explorer: Callable[[], Any]
    judge: Callable[[Any], Miss | None]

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
