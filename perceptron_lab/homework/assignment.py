"""What every assignment does: show a student's questions, check the answers, and report."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from ..exercises.asking import Note
from ..exercises.feedback import Feedback
from ..exercises.function import Function
from ..exercises.kinds import Exercise
from ..language import Words, text
from ..notebook import brief
from .rules import CONVENTIONS, REDUCTIONS, stated
from .student import Draws, tidied
from .tasks import ByHand, TypedGoal


class Assignment:
    """Three checked tasks. With no student number it shows sample numbers and marks nothing.

    convention, reduction: as the models take them. They set the rule of tasks 1 and 2, where
    the model has such a choice, and change no student's numbers.
    """

    words: ClassVar[str]  # seeds the draws: another string gives every student other questions
    title: ClassVar[Words]
    rules: ClassVar[tuple[str, ...]] = ()  # those that a teacher can choose from

    def __init__(
        self, student_number: object = "", convention: str | None = None, reduction: str = "sum"
    ) -> None:
        chosen = convention or CONVENTIONS[0], reduction
        if chosen[0] not in CONVENTIONS or reduction not in REDUCTIONS:
            raise ValueError(text("homework.no_such_rule"))
        self.rule = next((rule for rule in chosen if rule in self.rules), "")
        self.student = tidied(student_number)
        draws = Draws(self.student, f"{self.words} by hand")
        drawn = self._by_hand(draws)
        while not drawn.tells_mistakes_apart:
            drawn = self._by_hand(draws)
        self.by_hand = self._by_the_rule(drawn)
        self.code = self._code(Draws(self.student, f"{self.words} code"))
        self.goal = self._goal(Draws(self.student, f"{self.words} goal"))
        self._view: Any = None

    def __repr__(self) -> str:
        if not self.student:
            return text("homework.no_number")
        student = text("homework.student", number=self.student)
        return f"{student}\n{stated(self.rule)}" if self.rule else student

    def show_numbers(self) -> Note:
        given, columns = self.by_hand.given or {}, self.by_hand.columns
        rows = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
        table = "\n".join(f"| {' | '.join(map(brief, row))} |" for row in rows)
        values = ", ".join(f"{name} = {brief(value)}" for name, value in given.items())
        return self._note(f"{values}\n\n{table}")

    def show_goal(self) -> Note:
        return self._note(self.goal.question)

    def explorer(self) -> Any:
        self._view = self.goal.new_explorer()
        return self._view

    def check_by_hand(self, answer: Any) -> Feedback:
        return self._check(self.by_hand, answer)

    def check_code(self, function: Any) -> Feedback:
        return self._check(self.code, function)

    def check_goal(self, settings: Any, *reading: Any) -> Feedback:
        """Only typed settings count. An untouched explorer, as after a restart, takes them up."""
        feedback, view, typed = self._check(self.goal, settings), self._view, self._at(settings)
        if feedback and reading:
            feedback = self.goal.check_reading(typed, *reading)
        if view and typed and not view.touched:
            self.goal.set_up(view, settings).touched = False
        if not view or not view.touched or (typed and typed.summary == view.summary):
            return feedback
        if reading and view.epoch == 1:  # moved there for the reading
            return feedback
        reminder = text("homework.not_typed", settings=self.goal.settings_of(view))
        return replace(feedback, message=f"{feedback.message} {reminder}".strip())

    def report(self, by_hand: Any, function: Any, settings: Any, *reading: Any) -> None:
        """Check everything again, and print plain text, which a saved notebook keeps."""
        results = [self.check_by_hand(by_hand), self.check_code(function)]
        results.append(self.check_goal(settings, *reading))
        print(self.title, self, sep="\n")
        for number, result in enumerate(results, start=1):
            words = result.message if self.student else ""
            print(text("homework.task", number=number), f"{result.heading} {words}".strip())
        print(text("homework.task", number=4), text("homework.written"))
        print(text("homework.passed", count=sum(map(bool, results))))
        if typed := self._at(settings):
            print(text("homework.typed"), typed.summary, sep="\n")
        else:
            print(text("homework.none_typed"), (self._view or self.explorer()).summary, sep="\n")

    def _at(self, settings: Any) -> Any:
        """A new explorer at these settings, or None. The check says what is wrong with them."""
        with suppress(TypeError, ValueError, OverflowError):
            return self.goal.set_up(self.goal.new_explorer(), settings)
        return None

    def _check(self, task: Exercise, answer: Any) -> Feedback:
        if not self.student:
            return Feedback(task.name, "not_attempted", text("homework.no_number"))
        return task.check(answer)

    def _note(self, markdown: str) -> Note:
        return Note(markdown if self.student else f"> {text('homework.sample')}\n\n{markdown}")

    def _by_hand(self, draws: Draws) -> ByHand:
        raise NotImplementedError

    def _by_the_rule(self, drawn: ByHand) -> ByHand:
        """The same numbers under the chosen rule. Only the course's own decides what is drawn."""
        return drawn

    def _code(self, draws: Draws) -> Function:
        raise NotImplementedError

    def _goal(self, draws: Draws) -> TypedGoal:
        raise NotImplementedError
