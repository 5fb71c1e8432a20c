"""The four assignments: fair for many students, discreet about answers, and safe to hand in."""

import inspect
import math
import os
import re
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from lessons import build
from lessons.homework import answers
from lessons.homework.answers import ASSIGNMENTS
from perceptron_lab import Adaline, MPNeuron, Perceptron, hint, solution
from perceptron_lab.exercises import Mistake
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.homework import (
    AdalineHomework,
    LogisticHomework,
    NeuronHomework,
    PerceptronHomework,
)
from perceptron_lab.homework.logistic_regression import to_three_places
from perceptron_lab.language import LANGUAGES, set_language, text
from perceptron_lab.marking import key
from perceptron_lab.marking.key import solved_explorer
from perceptron_lab.notebook import brief
from tests.answers import ODD_ANSWERS
from tests.running import code_cells, run

STUDENTS = range(20240001, 20240301)
SOURCES = dict(zip(ASSIGNMENTS, sorted(build.LESSONS.glob("homework/*.md")), strict=True))
each_assignment = pytest.mark.parametrize("assignment", ASSIGNMENTS, ids=lambda kind: kind.words)
each_language = pytest.mark.parametrize("language", LANGUAGES)


@cache
def whole_class(assignment):
    return [assignment(number) for number in STUDENTS]


def questions(work):
    return f"{work.show_numbers()}\n{work.goal.question}"


def settings_of(work, view):
    return {name: getattr(view, name) for name in work.goal.settings}


def answer_from_the_models(work):
    """Task 1, worked out by the course's models from the numbers that the student is shown."""
    given, columns = work.by_hand.given, dict(work.by_hand.columns)
    y = columns.pop("y", None)
    X, w = np.column_stack(list(columns.values())), given["w"]
    if isinstance(work, NeuronHomework):
        return X @ w, MPNeuron(w, given["θ"]).predict(X)
    if isinstance(work, LogisticHomework):
        z = w[0] + X[0] @ w[1:]
        p = round(1 / (1 + np.exp(-z)), 3)  # rounded on the way, as on a calculator
        return [round(z, 3), p, round(-np.log(p if y == [1] else 1 - p), 3)]
    learner = Perceptron if isinstance(work, PerceptronHomework) else Adaline
    model = learner(eta=given["η"], epochs=1, init=w).fit(X, y)
    return model.w_ if learner is Perceptron else (model.history_.loss[0], model.w_)


@each_assignment
@pytest.mark.filterwarnings("ignore::perceptron_lab.TrainingWarning")
def test_every_student_can_solve_every_task_and_starts_short_of_the_goal(assignment):
    for work in whole_class(assignment):
        assert work.check_by_hand(answer_from_the_models(work)), work
        assert work.check_code(ASSIGNMENTS[assignment]), work
        start = work.goal.new_explorer()
        assert work.goal.judge(start) is not None, work
        settings = settings_of(work, solved_explorer(work))
        assert work.goal.check(settings), work
        assert "eta" not in settings or settings["eta"] in rates_around(start.eta)


@each_assignment
def test_students_get_different_questions(assignment):
    works = whole_class(assignment)
    assert len({str(work.show_numbers()) for work in works}) >= 0.99 * len(works)
    if assignment is not NeuronHomework:  # two inputs allow only a few truth tables
        assert len({work.goal.new_explorer().data.X.tobytes() for work in works}) == len(works)


def test_adalines_goal_is_out_of_reach_without_standardising():
    for work in whole_class(AdalineHomework)[:20]:
        view = work.goal.new_explorer()
        for eta in rates_around(view.eta):
            view.eta = eta
            assert work.goal.judge(view) is not None


@pytest.mark.parametrize(
    "spellings",
    [
        [20240001, np.int64(20240001), "20240001", " 2024 0001\n", "２０２４０００１\u3000"],
        [123, "00123", "\ufeff123\u200b"],
        [0, "000"],
        ["pb2024x01", "PB2024X01", "ＰＢ２０２４ｘ０１"],
        [10**40 + 1, str(10**40 + 1)],
    ],
)
def test_one_student_however_the_number_is_typed(spellings):
    works = [LogisticHomework(number) for number in spellings]
    assert all(work.student for work in works)
    assert len(set(map(questions, works))) == 1


def test_every_digit_counts_and_the_report_keeps_leading_zeros():
    assert questions(LogisticHomework(10**40)) != questions(LogisticHomework(10**40 + 1))
    assert "00123" in repr(LogisticHomework("00123"))


@pytest.mark.parametrize("number", ["", "  ", "...", ..., None, True, 2.024e7, [20240001]])
def test_without_a_student_number_nothing_is_marked(number):
    work = NeuronHomework(number)
    feedback = work.check_by_hand(work.by_hand.expected)
    assert feedback.verdict == "not_attempted" and "no student number" in feedback.message
    assert "sample numbers" in questions(work)


def test_another_python_process_draws_the_same_homework(capsys):
    answers.main(["20240001", "--lang", "zh"])
    command = [sys.executable, "-X", "utf8", answers.__file__, "20240001", "--lang", "zh"]
    other = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.run(command, env=other, capture_output=True, encoding="utf-8", check=True)
    assert printed.stdout == capsys.readouterr().out
    assert printed.stdout.count("学号：20240001") == len(ASSIGNMENTS)


@each_assignment
@each_language
def test_usual_mistakes_are_named_and_the_hand_answer_is_kept_back(assignment, language):
    set_language(language)
    for work in whole_class(assignment)[:10]:
        for slip in [*work.by_hand.mistakes, Mistake("differs", 99)]:
            feedback = work.check_by_hand(slip.answer)
            assert (feedback.verdict, feedback.mistake) == ("wrong", slip.name)
            assert not feedback.evidence and not feedback.footer
        for slip in work.code.mistakes:
            assert work.check_code(slip.answer).mistake == slip.name


@each_assignment
def test_odd_answers_never_raise(assignment, capsys):
    work = assignment(7)
    view = work.explorer()
    odd_settings = [dict.fromkeys(work.goal.settings, odd) for odd in [*ODD_ANSWERS, None, 10**400]]
    for odd in [*ODD_ANSWERS, *odd_settings, view]:
        work.report(odd, odd, odd)
        assert text("homework.passed", count=0) in capsys.readouterr().out


@each_assignment
def test_no_hints_and_no_solutions(assignment):
    work = assignment(7)
    for task in (work.by_hand, work.code, work.goal):
        for ask in (hint, solution):
            assert repr(ask(task.name)) == text("exercises.unknown", name=task.name)
    cells = build.read(SOURCES[assignment])
    assert not any("solution" in cell.metadata.get("tags", []) for cell in cells)
    assert not list(build.NOTEBOOKS.rglob("answers*"))


@each_assignment
def test_slider_work_is_offered_for_copying_and_comes_back_after_a_restart(assignment):
    work = assignment(7)
    found = settings_of(work, solved_explorer(work))
    view = work.goal.set_up(work.explorer(), found)
    feedback = work.check_goal(dict.fromkeys(found, ...))
    assert feedback.verdict == "not_attempted"
    names = {}
    exec(feedback.message.split("`")[-2], names)
    assert work.check_goal(names["settings"]).message == ""

    restarted = assignment(7)
    fresh = restarted.explorer()
    assert restarted.check_goal(names["settings"]) and fresh.summary == view.summary


def test_checking_does_not_undo_later_slider_work():
    work = LogisticHomework(7)
    view, typed = work.explorer(), settings_of(work, solved_explorer(work))
    view.cutoff = 0.55
    feedback = work.check_goal(typed)
    assert feedback and '"cutoff": 0.55' in feedback.message and view.cutoff == 0.55


def test_three_decimals_means_three_decimals():
    for work in whole_class(LogisticHomework):
        z, p, loss = (round(float(value), 3) for value in work.by_hand.expected)
        assert work.check_by_hand([z, p, loss])
        for rough in ([z + 0.001, p, loss], [z, p + 0.002, loss], [z, p, loss * 1.009 + 0.001]):
            assert not work.check_by_hand(rough), work
        assert work.check_by_hand([z * 1.007, p * 1.007, loss * 1.005]).mistake is not None
    assert to_three_places(1.42, 1, [1.42, 0.805, 0.216])
    for rough in ([1.43, 0.813, 0.218], [1.42, 0.81, 0.216], [1.42, 0.805, 0.22]):
        assert not to_three_places(1.42, 1, rough)


@pytest.mark.parametrize("places", [3, 4, 5, 10])
@pytest.mark.parametrize("y", [0, 1])
def test_rounding_every_step_on_a_calculator_passes(places, y):
    for z in (hundredths / 100 for hundredths in range(-185, 186)):
        e = round(math.exp(-z), places)
        p = round(1 / (1 + e), places)
        loss = -math.log(p if y else 1 - p)
        assert to_three_places(z, y, [z, round(p, 3), round(loss, 3)]), z


def test_under_one_in_twenty_copies_of_adalines_task_3_pass():
    works = whole_class(AdalineHomework)[:30]
    views = [solved_explorer(work) for work in works]
    answered = []
    for work, view in zip(works, views, strict=True):
        settings, view.epoch = settings_of(work, view), 1
        answered.append((settings, float(f"{view.loss:.4g}")))  # as the explorer shows it
    passes = np.array([[bool(work.check_goal(*answer)) for work in works] for answer in answered])
    assert passes.diagonal().all()
    assert (passes.sum(axis=1) - 1).max() / (len(works) - 1) < 0.05  # even the luckiest answer
    assert works[0].check_goal(answered[0][0], ...).verdict == "not_attempted"
    assert works[0].check_goal(answered[0][0], 1).mistake == "wrong_reading"


def book_walk(X, y, w, eta, epochs, book):
    """Each textbook's rule as it prints it: the last weights, and the number of updates."""
    updates = 0
    for x, target in [*zip(X, y, strict=True)] * epochs:
        if book == "lihang":
            sign = 1 if target > 0 else -1
            change = sign if sign * (w @ x) <= 0 else 0
        else:
            change = (int(target > 0) - int(w @ x >= 0)) * (1 if book == "zhou" else 2)
        w, updates = w + eta * change * x, updates + (change != 0)
    return w, updates


@pytest.mark.parametrize("asked", [None, "lihang", "zhou"])
def test_the_teachers_convention_passes_and_the_others_are_named(asked):
    for usual in whole_class(PerceptronHomework)[:15]:
        work = PerceptronHomework(usual.student, convention=asked)
        x1, x2, y = work.by_hand.columns.values()
        assert set(y) == ({0, 1} if asked == "zhou" else {-1, 1})
        assert questions(work).replace("| 0 |", "| -1 |") == questions(usual)
        X, (w, eta) = np.column_stack([np.ones(4), x1, x2]), work.by_hand.given.values()
        right = book_walk(X, y, w, eta, 1, asked)[0]
        assert key.working(work).count(f"w = {brief(right)}")
        for book, name in {"course": "course", "lihang": "Li Hang", "zhou": "Zhou"}.items():
            weights = book_walk(X, y, w, eta, 1, book)[0]
            by_hand = work.check_by_hand(weights)
            code = work.check_code(lambda *run, book=book: book_walk(*run, book)[1])
            assert bool(by_hand) == (weights == right).all()
            assert by_hand or name in by_hand.message.split(". ")[0]
            assert code if book == (asked or "course") else code.mistake == book


def test_the_teacher_can_ask_for_the_mean():
    def mean_epoch(w, X, y, eta):
        return w + eta * np.mean((y - 1 / (1 + np.exp(-X @ w)))[:, None] * X, axis=0)

    def mean_curve(X, y, eta, epochs):
        return np.array(answers.loss_curve(X, y, eta / len(y), epochs)) / len(y)

    for kind, function in {LogisticHomework: mean_epoch, AdalineHomework: mean_curve}.items():
        usual, work = kind(7), kind(7, reduction="mean")
        assert questions(work) == questions(usual) and "mean" in repr(work)
        assert work.check_code(function) and usual.check_code(function).mistake == "mean"
        assert work.check_code(ASSIGNMENTS[kind]).mistake == "sum"
    (loss, summed), w = usual.by_hand.expected, usual.by_hand.given["w"]
    averaged = (loss / 3, w + (summed - w) / 3)
    assert work.check_by_hand(averaged) and usual.check_by_hand(averaged).mistake == "mean"
    assert f"/ 3 = {brief(loss / 3)}" in key.working(work)
    with pytest.raises(ValueError, match="lihang"):
        PerceptronHomework(7, convention="Li Hang")


def test_the_key_has_task_4s_numbers_as_the_explorer_shows_them():
    work = AdalineHomework(7)
    view = solved_explorer(work)
    said = key.explanation(work, view)
    for view.standardize in (False, True):
        [limit] = re.findall(r"[\d.]*\d", view.state()["scene"]["limit"]["text"])
        assert limit in said

    work = PerceptronHomework(7)
    view = solved_explorer(work)
    runs = re.findall(r"([\d.]+)(?:–([\d.]+))?: ≥?(\d+)", key.explanation(work, view))
    assert len(runs) > 2
    for first, last, epochs in runs:
        for view.eta in (float(first), float(last or first)):
            assert view.model.n_epochs_ == int(epochs)

    work = LogisticHomework(7)
    view = solved_explorer(work)
    misses, alarms = re.findall(r"(\d+) → (\d+)", key.explanation(work, view))[-2:]
    assert int(misses[1]) + int(alarms[1]) == view.errors
    view.cutoff = 0.5
    assert int(misses[0]) + int(alarms[0]) == view.errors


def run_notebook(assignment, language, number="", answered=()):
    """Run the learner's cells, with each stub's first lines replaced by the next answer."""
    names, verdicts, answered = {}, [], iter(answered)
    for cell in code_cells(SOURCES[assignment], language):
        code = cell.source.replace('student_number=""', f'student_number="{number}"')
        if cell.metadata.get("tags"):
            stub, check = code.rsplit("\n", 1)
            verdicts.append(run(f"{next(answered, stub)}\n{check}", names).verdict)
        else:
            run(code, names)
    return verdicts


@each_assignment
@each_language
@pytest.mark.parametrize("number", ["", "20240001"])
def test_untouched_notebook_runs_and_says_what_is_missing(assignment, language, number, capsys):
    assert run_notebook(assignment, language, number) == ["not_attempted"] * 3
    report = capsys.readouterr().out
    assert report.count(text("exercises.not_attempted")) == 3
    assert (text("homework.no_number") in report) == (not number)
    assert text("homework.none_typed") in report


@each_assignment
@each_language
def test_solved_notebook_reports_the_student_the_checks_and_the_settings(
    assignment, language, capsys
):
    set_language(language)
    work = assignment("20240001")
    view = solved_explorer(work)
    variables = {
        NeuronHomework: "sums, outputs",
        PerceptronHomework: "final_weights",
        AdalineHomework: "loss, new_weights",
        LogisticHomework: "z, p, loss",
    }
    answered = [
        f"{variables[assignment]} = {brief(work.by_hand.expected)}",
        "Array = np.ndarray\n" + inspect.getsource(ASSIGNMENTS[assignment]),
        key.one_way(work, view).partition("\n")[2],
    ]
    assert run_notebook(assignment, language, "20240001", answered) == ["correct"] * 3
    report = capsys.readouterr().out
    assert "20240001" in report and view.summary in report
    assert report.count(text("exercises.correct")) == 3
