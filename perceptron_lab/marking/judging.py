"""One hand-in's marks. The sandbox gives values, and the notebook's own checks judge them here."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ..exercises import Feedback
from ..exercises.kinds import is_blank
from ..homework import Assignment
from ..homework.rules import CONVENTIONS, OR, REDUCTIONS, named
from ..language import text
from ..notebook import brief
from . import key
from .handin import HandIn
from .programs import Program
from .sandbox import SECONDS, Reply

FULL_MARKS = {"by_hand": 1, "code": 2, "goal": 2}
NOT_SLIPS = {"every_sample", "never_learns"}  # named mistakes with no learning rule in them
NEEDS_A_LOOK = {"model", "key", "library", "time", "memory", "crashed"}

Run = Callable[[Program, list[dict[str, Any]] | None], Reply]


@dataclass
class Outcome:
    marks: int
    kind: str  # "correct", "blank", a mistake's name, or how the program failed
    said: str = ""  # the same for everyone who made this mistake
    detail: str = ""
    code: str = ""
    value: Any = None


@dataclass
class Marked:
    hand_in: HandIn
    work: Assignment
    outcomes: dict[str, Outcome]
    keys: dict[int, str]  # by task
    flags: list[str] = field(default_factory=list)


def _failed(kind: str, detail: str = "") -> Outcome:
    return Outcome(0, kind, text(f"marking.outcomes.{kind}", seconds=SECONDS), detail)


@dataclass
class Judge:
    hand_in: HandIn
    work: Assignment
    run: Run
    accepted: Collection[str]  # other rules that also get full marks

    def mark(self) -> Marked:
        work = self.work
        outcomes = {
            "by_hand": self._best("by_hand", self._by_hand),
            "code": self._best("code", self._code),
            "goal": self._best("goal", self._goal),
        }
        goal, theirs = outcomes["goal"], None
        if goal.marks:  # so the settings are usable
            theirs = work.goal.set_up(work.goal.new_explorer(), goal.value)
        view = theirs if goal.kind == "correct" else key.solved_explorer(work)
        if goal.kind == "correct" and self.hand_in.asks_for_reading:
            reading = self._best("reading", lambda value: self._reading(view, value))
            if not reading.marks:
                detail = f"{goal.detail}\n{reading.detail}".strip()
                goal = replace(goal, marks=1, kind=reading.kind, said=reading.said, detail=detail)
        outcomes["goal"] = goal
        keys = {1: key.working(self._as_worked(outcomes["by_hand"])), 3: key.one_way(work, view)}
        return Marked(
            self.hand_in, work, outcomes, keys | {4: key.explanation(work, theirs or view)}
        )

    def _best(self, task: str, judge: Callable[[Any], Outcome]) -> Outcome:
        """A student may check as often as they like, so a second try in the notebook is fair."""
        programs, outcomes = self.hand_in.programs(task), []
        for program in programs:
            outcomes.append(replace(self._outcome(task, program, judge), code=program.shown))
            if outcomes[-1].kind == "correct":
                return outcomes[-1]
        if broken := self.hand_in.syntax_error(task, programs):
            outcomes.insert(0, replace(_failed("syntax", broken.error), code=broken.source))
        return max(outcomes, key=lambda outcome: (outcome.marks, outcome.kind != "blank"))

    def _outcome(self, task: str, program: Program, judge: Callable[[Any], Outcome]) -> Outcome:
        if program.borrowed:
            return _failed(program.borrowed, program.shown * (task != "code"))
        reply = self.run(program, self.work.code.all_cases() if task == "code" else None)
        is_deleted = program.expression in program.undefined and task == "reading"
        if is_deleted or is_blank(reply.value) or "ellipsis" in reply.error.lower():
            return _failed("no_reading" if task == "reading" else "blank")
        if reply.error.startswith("ModuleNotFoundError"):
            return _failed("library", reply.error.partition("\n")[0])
        if reply.failure:
            return _failed(reply.failure, reply.error)
        return replace(judge(reply.value), value=reply.value)

    def _by_hand(self, value: Any) -> Outcome:
        return self._from("by_hand", self.work.by_hand.check(value), 0, brief(value))

    def _code(self, results: Any) -> Outcome:
        code = self.work.code
        cases = [brief(list(case.values()), 17) for case in code.all_cases()]
        if not isinstance(results, list) or len(results) != len(cases):
            return _failed("crashed")
        recorded = dict(zip(cases, results, strict=True))
        feedback = code.check(lambda *case: recorded[brief(case, 17)])
        is_slip = feedback.mistake in {mistake.name for mistake in code.mistakes} - NOT_SLIPS
        return self._from("code", feedback, int(is_slip))

    def _goal(self, settings: Any) -> Outcome:
        feedback = self.work.goal.check(settings)
        falls_short = feedback.mistake in {mistake.name for mistake in self.work.goal.mistakes}
        return self._from("goal", feedback, int(falls_short), brief(settings))

    def _reading(self, view: Any, value: Any) -> Outcome:
        if self.work.goal.check_reading(view, value):
            return Outcome(1, "correct")
        return _failed("wrong_reading", f"first_loss = {brief(value)}")

    def _from(self, task: str, feedback: Feedback, part_marks: int, given: str = "") -> Outcome:
        kind = feedback.mistake or ("correct" if feedback else "blank")
        if feedback:
            return Outcome(FULL_MARKS[task], kind, feedback.heading, given)
        for rule in set(kind.split(OR)).intersection(self.accepted):
            said = text("marking.outcomes.accepted", name=named([rule]))
            return Outcome(FULL_MARKS[task], rule, said, given)
        detail = "\n".join(filter(None, [given, *map(" ".join, feedback.evidence)]))
        if kind in ("differs", "blank"):  # their words are advice to the student
            return _failed(kind, detail)
        if kind == "unreadable":
            return _failed(kind, f"{detail}\n{feedback.message}")
        said = feedback.message.replace("`", "")
        if {*kind.split(OR)} <= {*CONVENTIONS, *REDUCTIONS}:
            said = text("marking.outcomes.other_rule", theirs=named(kind.split(OR)))
        return Outcome(part_marks, kind, said, detail)

    def _as_worked(self, by_hand: Outcome) -> Assignment:
        """With the rule that the student followed, if the teacher accepts it."""
        if by_hand.kind not in self.accepted:
            return self.work
        setting = "convention" if by_hand.kind in CONVENTIONS else "reduction"
        return self.hand_in.kind(self.work.student, **{setting: by_hand.kind})
