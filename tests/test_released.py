"""What learners stored with the first release (4548b55) still works.

released/ holds that commit's code cells, and the homework that it drew for each of 40 students.
It was written by that commit's code. Never rewrite it.
"""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from perceptron_lab import check, hint, homework, solution
from perceptron_lab.language import LANGUAGES
from tests.running import run

RELEASED = Path(__file__).parent / "released"
NOTEBOOKS = json.loads((RELEASED / "notebooks.json").read_text(encoding="utf-8"))
HOMEWORK = json.loads((RELEASED / "homework.json").read_text(encoding="utf-8"))

each_language = pytest.mark.parametrize("language", LANGUAGES)


def shown_by(cells, language):
    """The value of each cell, drawn if it is a picture."""
    names, shown = {}, []
    for code in cells:
        shown.append(run(code.replace('start_lesson("en")', f'start_lesson("{language}")'), names))
        if hasattr(shown[-1], "savefig"):
            assert shown[-1]._repr_png_()
    return shown


def verdicts(shown):
    return [value.verdict for value in shown if hasattr(value, "verdict")]


def numbers_of(work):
    """What a student was given, apart from its wording."""
    view = work.explorer()
    numbers = re.findall(r"-?\d+(?:\.\d+)?", f"{work.show_numbers()} {work.show_goal()}")
    points = [view.data.X.tolist(), view.data.y.tolist()] if hasattr(view, "data") else None
    start = view.init if hasattr(view, "init") else view.threshold
    return [" ".join(numbers), start, sha256(json.dumps(points).encode()).hexdigest()[:12]]


@each_language
@pytest.mark.parametrize("name", NOTEBOOKS["solved"])
def test_a_solved_notebook_passes_every_check(name, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = NOTEBOOKS["solved"][name]
    checks = re.findall(r"^(?:check\(|\w+\.check_)", "\n".join(cells), re.MULTILINE)
    assert checks and verdicts(shown_by(cells, language)) == ["correct"] * len(checks)


@pytest.mark.parametrize("name", NOTEBOOKS["untouched"])
def test_an_untouched_notebook_runs_and_its_exercises_keep_their_help(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = NOTEBOOKS["untouched"][name]
    assert set(verdicts(shown_by(cells, "en"))) <= {"not_attempted"}
    for exercise in re.findall(r'^check\("(.+?)"', "\n".join(cells), re.MULTILINE):
        assert check(exercise).name == exercise
        assert repr(hint(exercise)) and exercise in repr(solution(exercise))


@pytest.mark.parametrize("assignment", HOMEWORK)
def test_each_student_keeps_their_numbers_and_their_right_answers(assignment):
    for student, (numbers, by_hand, settings) in HOMEWORK[assignment].items():
        work = getattr(homework, assignment)(student)
        assert numbers_of(work) == numbers, student
        assert work.check_by_hand(by_hand) and work.check_goal(settings), student
