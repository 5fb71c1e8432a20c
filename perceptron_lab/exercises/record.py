"""What a learner has solved, and what they missed at the first try."""

from typing import Any

from .feedback import Feedback
from .kinds import Exercise

entries: dict[str, dict[str, Any]] = {}


def check(exercise: Exercise, answer: Any) -> Feedback:
    feedback = exercise.check(answer)
    if feedback.verdict != "not_attempted":
        entry = entries.setdefault(exercise.name, {"missed": not feedback})
        entry["solved"] = bool(feedback) or entry.get("solved", False)
    return feedback
