"""Faults in the definition of an exercise, found before a learner meets them."""

import re
from numbers import Real
from typing import Any

from ..language import Words, catalogue, text
from .choice import LETTERS, Choice, Option
from .function import Function
from .kinds import Exercise, Goal, Mistake, Value, is_blank, same
from .method import Method


def validate(exercise: Exercise) -> None:
    """Raise a ValueError that names the first fault."""
    if not isinstance(exercise, Value | Function | Goal | Choice):
        raise ValueError(text("exercises.faults.kind", value=exercise))

    def require(condition: object, fault: str, value: Any = None) -> None:
        if not condition:
            cause = text(f"exercises.faults.{fault}", value=value)
            raise ValueError(text("exercises.faulty", name=exercise.name, cause=cause))

    name, hints, mistakes = exercise.name, exercise.hints, exercise.mistakes
    require(isinstance(name, str) and re.fullmatch(r"[\w. -]+", name), "name")
    require(isinstance(hints, list | tuple), "hints")
    require(_is_list_of(Mistake, mistakes), "mistakes")
    said = [exercise.correct, exercise.wrong, exercise.solution]
    if isinstance(exercise, Choice):
        options = exercise.options
        require(_is_list_of(Option, options) and 2 <= len(options) <= len(LETTERS), "options")
        require(sum(bool(option.right) for option in options) == 1, "one_right")
        require(all(option.reply for option in options), "no_reply")
        said += [exercise.question, *(words for o in options for words in (o.words, o.reply))]
    for words in [*hints, *said, *(mistake.words for mistake in mistakes)]:
        versions = [words.en, words.zh] if isinstance(words, Words) else [words]
        require(_is_list_of(str, versions), "words", words)
    names = [mistake.name for mistake in mistakes]
    for mistake in mistakes:
        require(isinstance(mistake.name, str), "mistakes")
        require(names.count(mistake.name) == 1, "repeated", mistake.name)
        is_usual = mistake.name in catalogue("exercises")["mistakes"]
        require(mistake.words or is_usual, "no_words", mistake.name)

    if isinstance(exercise, Choice):
        return
    if isinstance(exercise, Goal):
        require(callable(exercise.judge), "not_callable", "judge")
        return
    tolerance = exercise.tolerance
    require(isinstance(tolerance, Real) and 0 <= tolerance < 1, "tolerance")
    if isinstance(exercise, Value):
        require(isinstance(exercise.given, dict | str | None), "given")
        right = [exercise.expected]
    else:
        require(callable(exercise.reference), "not_callable", "reference")
        require(exercise.buggy is None or callable(exercise.buggy), "not_callable", "buggy")
        if isinstance(exercise, Method):
            require(isinstance(exercise.reference, type), "not_a_class")
            require(hasattr(exercise.reference, exercise.method), "no_method", exercise.method)
        makes_cases = exercise.random_case is None or callable(exercise.random_case)
        require(makes_cases, "not_callable", "random_case")
        require(_is_list_of(dict, exercise.chosen_cases()), "cases")
        cases = exercise.all_cases()
        require(cases and _is_list_of(dict, cases), "cases")
        results = [exercise.attempt(exercise.reference, case) for case in cases]
        for result in results:
            require(not result.error, "reference_raised", result.problem)
        right = [result.value for result in results]
        for mistake in mistakes:
            require(callable(mistake.answer), "not_callable", mistake.name)
    for value in right:
        require(_can_be_compared(value), "not_comparable", value)
    for mistake in mistakes:
        require(mistake.answer is not None, "no_answer", mistake.name)
        wrong = mistake.answer
        if isinstance(exercise, Method):
            wrong = exercise.as_class(wrong)
        require(not exercise.check(wrong), "is_right", mistake.name)


def _is_list_of(kind: type, values: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, kind) for value in values)


def _can_be_compared(value: Any) -> bool:
    try:
        return value is not None and not is_blank(value) and same(value, value)
    except TypeError:
        return False
