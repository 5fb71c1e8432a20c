"""Progress that outlasts a kernel, and advice on a beginner's errors."""

import json
import re
import subprocess
import sys

import pytest

from lessons import build
from perceptron_lab import (
    Perceptron,
    check,
    datasets,
    explore,
    hint,
    progress,
    review,
    set_language,
    solution,
)
from perceptron_lab.course import cli
from perceptron_lab.course.lab import notebook_to_open
from perceptron_lab.course.work_folder import PROGRESS
from perceptron_lab.exercises import (
    Choice,
    Goal,
    Miss,
    Option,
    Value,
    define,
    find,
    finding,
    record,
    stores,
)
from perceptron_lab.exercises.advice import advice
from tests.running import code_cells
from tests.test_released import NOTEBOOKS as RELEASED
from tests.test_released import shown_by


@pytest.fixture
def folder(tmp_path):
    record.use(stores.Files(tmp_path))
    yield tmp_path
    finding.defined.clear()


def released(edition, number):
    return next(cells for name, cells in RELEASED[edition].items() if name.startswith(number))


def goals(shown):
    checks = (value for value in shown if hasattr(value, "verdict"))
    return {c.name: c for c in checks if getattr(find(c.name), "in_explorer", False)}


def assert_restored(solved, untouched, folder):
    before = goals(shown_by(solved, "en"))
    record.use(stores.Files(folder))
    after = goals(shown_by(untouched, "zh"))
    assert before.keys() == after.keys()
    assert all(feedback and "已恢复" in feedback.message for feedback in after.values()), after


@pytest.mark.parametrize("source", build.lessons(), ids=build.name_of)
def test_every_explorer_exercise_stays_solved(source, folder, monkeypatch):
    monkeypatch.chdir(folder)
    editions = ([c.source for c in code_cells(source, solved=solved)] for solved in (True, False))
    assert_restored(*editions, folder)


@pytest.mark.parametrize("number", ["01", "03"])
def test_they_stay_solved_in_a_released_notebook(number, folder):
    assert_restored(released("solved", number), released("untouched", number), folder)


def race():
    model = Perceptron(eta=0.01, epochs=40, batch_size=None, init=[0, 1, -1])
    return explore(model, datasets.six_points())


def solve_race():
    view = race()
    view.eta = 0.05
    assert check("02-bad-start", view)


def test_restoring_moves_the_explorer_but_never_overrides_a_new_try(folder):
    solve_race()
    view = race()
    view.eta = 0.3
    assert check("02-bad-start", view).verdict == "wrong" and view.eta == 0.3
    assert check("02-bad-start", view := race()) and view.eta == 0.05


def test_a_position_between_epochs_comes_back(folder):
    def opened():
        return explore(Perceptron(eta=0.5), datasets.six_points(), steps=True, epoch=0)

    define(Goal("moved", lambda view: None if view.weights.any() else Miss(), in_explorer=True))
    solved = opened()
    solved.receive({"kind": "slide", "position": {"epoch": 0, "step": 5}})
    assert check("moved", solved) and check("moved", view := opened())
    assert view.step == 5 and view.summary == solved.summary


def test_a_goal_refuses_the_same_points_with_other_labels():
    view = race()
    view.data = datasets.as_dataset(view.data.X, view.data.X[:, 0] > view.data.X[:, 0].mean() + 1)
    assert check("02-bad-start", view).mistake == "changed_setting"


@pytest.mark.parametrize("change", [{"eta": 0.02}, {"epoch": 999}, {"points": 1}, {"init": "x"}])
def test_settings_that_no_longer_solve_it_earn_nothing_and_are_taken_away(change, folder):
    solve_race()
    entry = json.loads((file := folder / "02-bad-start.json").read_text())
    file.write_text(json.dumps(entry | {"settings": entry["settings"] | change}))
    view = race()
    assert check("02-bad-start", view).verdict == "not_attempted"
    assert view.summary == race().summary and not view.touched


@pytest.mark.parametrize("damage", [b"", b'{"form', b"\xff\xfe", b"[]", b'{"format": 1, "x": 2}'])
def test_a_damaged_entry_counts_as_not_tried(damage, folder):
    (folder / "02-bad-start.json").write_bytes(damage)
    assert check("02-bad-start", race()).verdict == "not_attempted" and "/" not in repr(progress())
    solve_race()
    assert record.read("02-bad-start").solved


def test_a_later_format_is_left_alone(folder):
    (file := folder / "02-bad-start.json").write_text('{"format": 2, "new": 1}')
    solve_race()
    assert file.read_text() == '{"format": 2, "new": 1}'


def test_where_nothing_can_be_written_checks_work_and_progress_says_so(folder):
    (folder / "a file").touch()
    record.use(stores.Files(folder / "a file"))
    solve_race()
    assert " 1 / " in repr(progress()) and "could not be saved" in repr(progress())


def test_two_kernels_keep_each_others_work_and_solved_stays_solved(folder):
    first, second = record.store, stores.Files(folder)
    for store, name in ((first, "02-one-epoch"), (second, "01-truth-table")):
        record.use(store)
        assert check(name, find(name).expected) and not check(name, 0)
    record.use(first)
    assert repr(progress()).count(" 1 / ") == 2 and "`02-one-epoch`" not in repr(progress())
    assert "`02-train`" in repr(progress())


def test_a_teachers_exercise_does_not_tick_the_courses(folder):
    define(Value("02-one-epoch", 1))
    assert check("02-one-epoch", 1) and record.read("02-one-epoch") is None


def test_the_review_asks_again_what_was_missed_at_the_first_try(monkeypatch):
    options = [Option("1", "No."), Option("2", "Yes.", right=True)]
    asked = [Choice(name, f"{name}?", options, lesson="01") for name in ("02-slip", "02-known")]
    monkeypatch.setattr(finding.load("02_perceptron"), "EXERCISES", asked)
    assert "Nothing to review" in repr(review())
    for name, letters in (("02-slip", ["...", "A", "B"]), ("02-known", ["...", "B", "A"])):
        for letter in letters:
            check(name, letter)
    shown = repr(review())
    assert "02-slip?" in shown and "(01_mp_neuron.ipynb)" in shown and "02-known" not in shown


@pytest.mark.parametrize(
    "place, heading, stored",
    [("work/zh", "正确", 1), ("work/zh/solutions", "正确", 0), ("zh", "Correct", 0)],
)
def test_only_a_learners_edition_stores_and_its_folder_sets_the_language(
    place, heading, stored, tmp_path
):
    cli.main(["--copy-only", "--dir", str(tmp_path / "work")])
    (tmp_path / place).mkdir(exist_ok=True)
    code = "from perceptron_lab import check; print(check('01-truth-table', [1, 0, 1, 1]))"
    command = [sys.executable, "-X", "utf8", "-c", code]
    assert heading in subprocess.check_output(command, cwd=tmp_path / place, encoding="utf-8")
    assert len(list(tmp_path.rglob(f"{PROGRESS}/*"))) == stored


@pytest.mark.parametrize(
    "front, language, opened",
    [
        ("notebook:zh/02_perceptron.ipynb", None, "zh/02_perceptron.ipynb"),
        ("notebook:zh/02_perceptron.ipynb", "en", "en/02_perceptron.ipynb"),
        ("notebook:zh/deleted.ipynb", None, "zh/01_mp_neuron.ipynb"),
        ("markdownviewer-widget:zh/glossary.md", "zh", "zh/01_mp_neuron.ipynb"),
        (["damaged"], "zh", "zh/00_start_here.ipynb"),
    ],
)
def test_which_notebook_the_launcher_opens(front, language, opened, tmp_path):
    cli.main(["--copy-only", "--dir", str(tmp_path)])
    data = {"layout-restorer:data": {"main": {"current": front}}}
    data["notebook:zh/01_mp_neuron.ipynb"] = {}
    (workspaces := tmp_path / ".jupyterlab/workspaces").mkdir(parents=True)
    (workspaces / "default.jupyterlab-workspace").write_text(json.dumps({"data": data}))
    assert notebook_to_open(tmp_path, language) == opened


@pytest.mark.parametrize("ask", [check, hint, solution])
def test_a_mistyped_name_gets_the_nearest(ask):
    assert '`"02-bad-start"`' in repr(ask("02_bad_strat"))
    assert "Copy the name" in repr(ask(print))


def advice_on(cell):
    with pytest.raises(Exception) as raised:
        exec(cell, {"check": check})
    return advice(raised.value, cell)


@pytest.mark.parametrize(
    "cell, said",
    [
        ("[1，0，1，1]", "`，`.*`,`"),
        ("x = 1\nx = −1", "2.*`−`.*`-`"),
        ("if True：\n    pass", "`：`.*`:`"),
        ("x = 0。5", r"`。`.*`\.`"),
        ("check(“01-veto”)", '`“`.*`"`'),
        ('check("01-veto”)', '`”`.*`"`'),
        ("x = √2", "`√`"),
        ("0.5 ^ 2", r"`\*\*`.*`\^`"),
        ("__import__('numpy').ones(2) ^ 2", r"`\*\*`.*`\^`"),
        ("x =\u30001", "full-width space|全角空格"),
        ("hint(03-by-hand)", '`"03-by-hand"`'),
        ('check("02-predict", B)', '`"B"`'),
        ('check("02-predict", Ｂ)', '`"B"`'),
        ('check("02-bad-start", race)', "`race`"),
        ("import numpy as np; np.ones((6, 2)) @ np.ones(3)", "`.shape`"),
        ("import numpy as np; np.ones((6, 2)).dot(np.ones(3))", "`.shape`"),
        ("import numpy as np; np.ones(6) * np.ones((6, 3))", "`.shape`"),
        ("import numpy as np; np.ones(3)[0] += np.ones(6)", "`.shape`"),
    ],
)
def test_advice_names_the_slip_in_both_languages(cell, said):
    assert re.search(said, advice_on(cell))
    set_language("zh")
    assert re.search(said, advice_on(cell)) and re.search("[\u4e00-\u9fff]", advice_on(cell))


@pytest.mark.parametrize("cell", ["1 / 0", "x = (  # 注意，括号", "print('你好，', 1 +)"])
def test_other_errors_get_no_guess(cell):
    assert advice_on(cell) == ""


def test_an_answer_that_needs_a_deleted_cell_says_how_to_get_it_back():
    assert "Undo Cell Operation" in repr(check("01-majority", eval("lambda votes: fire(votes)")))
