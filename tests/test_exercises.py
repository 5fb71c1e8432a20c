"""Every exercise, run as a learner would: in its place in the lesson, in both languages."""

import subprocess
import sys
from dataclasses import replace
from runpy import run_path

import pytest

from lessons import build
from perceptron_lab import check, hint, solution
from perceptron_lab.exercises import Choice, Function, Words, find
from perceptron_lab.exercises.finding import CHECK_CALL, load
from perceptron_lab.exercises.validation import validate
from tests.answers import ODD_ANSWERS
from tests.mutants import wrong_but_passed
from tests.running import code_cells, run


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("source", build.lessons(), ids=build.name_of)
def test_stub_waits_mistakes_are_named_and_solution_passes(source, language):
    mistakes = run_path(source.with_name("test_lesson.py"))["MISTAKES"]
    solved = code_cells(source, language, solved=True)
    solutions = (cell.source for cell in solved if cell.metadata.get("tags"))
    names, classes, seen = {}, {}, []
    for cell in code_cells(source, language):
        shown = run(cell.source, names)
        if not cell.metadata.get("tags"):
            continue
        [name] = CHECK_CALL.findall(cell.source)
        seen.append(name)
        assert shown.verdict == "not_attempted" and shown.name == name, shown

        is_choice = isinstance(find(name), Choice)
        assert is_choice or mistakes[name], name
        for code, mistake in mistakes.get(name, []):
            shown = run(f"{code}\n{cell.source.splitlines()[-1]}", dict(names))
            assert (shown.verdict, shown.mistake) == ("wrong", mistake), shown
            assert shown.message and len(shown.evidence) >= 2, shown

        worked = next(solutions)
        shown = run(worked, scope := names | classes)  # it may use a class finished earlier
        classes = {key: value for key, value in scope.items() if isinstance(value, type)}
        assert shown.verdict == "correct" and shown.name == name, shown
        assert worked in solution(name).markdown
        hints = find(name).hints
        assert is_choice or (len(hints) >= 2 and str(hints[0]) in hint(name).markdown)

        for odd in ODD_ANSWERS:
            assert check(name, odd)._repr_html_()
    defined = [exercise.name for exercise in load(source.parent.name).EXERCISES]
    assert seen and sorted(seen) == sorted(defined) and set(mistakes) <= set(defined)


@pytest.mark.parametrize("source", build.lessons(), ids=build.name_of)
def test_no_small_change_to_a_solution_passes_unless_it_is_harmless(source):
    equivalent = run_path(source.with_name("test_lesson.py")).get("EQUIVALENT", {})
    names, passed = {}, {}
    for cell in code_cells(source, solved=True):
        run(cell.source, names)
        for name in CHECK_CALL.findall(cell.source):
            if isinstance(exercise := find(name), Function):
                assert exercise.random_case, f"{name} needs a random_case"
                passed[name] = wrong_but_passed(exercise, cell.source, names)
    assert {name: lines for name, lines in passed.items() if lines} == equivalent


@pytest.mark.parametrize("lesson", [source.parent.name for source in build.lessons()])
def test_each_exercise_is_well_defined_has_its_name_to_itself_and_is_in_both_languages(lesson):
    for exercise in load(lesson).EXERCISES:
        validate(replace(exercise, solution=""))
        assert find(exercise.name) is exercise
        said = [*exercise.hints, exercise.correct, exercise.wrong]
        said += [mistake.words for mistake in exercise.mistakes]
        if isinstance(exercise, Choice):
            said += [exercise.question, *(option.reply for option in exercise.options)]
            assert not exercise.lesson or any(build.LESSONS.glob(f"{exercise.lesson}_*"))
        assert all(isinstance(words, Words) for words in said if words)


def test_loading_every_exercise_needs_only_numpy():
    code = """
import sys, numpy
before = set(sys.modules)
from perceptron_lab import check, hint
check("no such exercise"), hint("04-limit"), check("10-rescale", max)
print(*{name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    allowed = {"numpy", "perceptron_lab", "_missing_stdlib_info"}  # the last is Python's own
    assert {name for name in loaded if "cython" not in name} <= allowed


def test_a_wrong_value_shows_the_right_one_only_when_unfolded():
    open_part, folded = check("05-count", 7)._repr_html_().split("<details>")
    assert "<code>40</code>" in folded.split("</details>")[0]
    assert "<code>40</code>" not in open_part
    assert "<details>" not in check("00-final-mark", sum)._repr_html_()
