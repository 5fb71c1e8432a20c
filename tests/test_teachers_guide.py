"""The teacher's guide: the same in both languages, with demos that show what it says they do."""

import re

import mistune
import numpy as np
import pytest

from lessons import build
from perceptron_lab.language import speaking, text
from tests.running import code_cells, run

SUFFIXES = {"en": ".md", "zh": ".zh.md"}
DEMOS = build.LESSONS / "demos" / "four_models.md"
LESSONS = build.lessons()
BLOCK = re.compile(r"^```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
PYTHON = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
CONTROLS = ["eta", "epoch", "standardize", "cutoff", "neuron.w1", "neuron.w2", "neuron.threshold"]
each_language = pytest.mark.parametrize("language", SUFFIXES)


def guide(language):
    return (build.LESSONS / f"teachers-guide{SUFFIXES[language]}").read_text(encoding="utf-8")


def notes(lesson, language):
    return lesson.with_name(f"teaching{SUFFIXES[language]}").read_text(encoding="utf-8")


def read(language):
    return "\n".join([guide(language), *(notes(lesson, language) for lesson in LESSONS)])


def tables(markdown):
    """Each table as a list of rows, headings first."""
    found = re.findall(r"(?:^\|.*\n)+", markdown.replace("−", "-"), re.MULTILINE)
    rows = [[line for line in table.splitlines() if "---" not in line] for table in found]
    return [[[cell.strip() for cell in row.split("|")[1:-1]] for row in table] for table in rows]


def sights(markdown):
    """The tables of what the class will see."""
    return [table for table in tables(markdown) if table[0][-1] == "What to point out"]


def mistakes_on(view, positive):
    model, data = view.model, view.data
    flagged = model.predict_proba(data.X)[:, 1] >= view.cutoff
    is_positive = data.y == model.classes_[1]
    return [np.sum((is_positive == positive) & (flagged != positive))]


def misclassified(view):
    others = view.models[1:]
    return [view.errors, *(model.history_.errors[-1] for model in others)]


RESULTS = {
    "Misclassified": misclassified,
    "Training errors": lambda view: [view.errors],
    "Test errors": lambda view: [view.test_errors],
    "Loss": lambda view: [model.history_.loss[-1] for model in view.models],
    "Weights": lambda view: view.model.w_,
    "w2 of each": lambda view: [model.w_[2] for model in view.models],
    "Updates so far": lambda view: [view.model.history_.updates.sum()],
    "Misses": lambda view: mistakes_on(view, positive=True),
    "False alarms": lambda view: mistakes_on(view, positive=False),
    "Probability at 3 hours": lambda view: [view.model.predict_proba([[3]])[0, 1]],
    "Outputs": lambda view: view.neuron.predict([[0, 0], [0, 1], [1, 0], [1, 1]]),
}


def move(view, control, cell):
    if control == "standardize":
        view.standardize = {"on": True, "off": False}[cell]
    elif control in ("neuron.w1", "neuron.w2"):
        weights = list(view.weights)
        weights[int(control[-1]) - 1] = float(cell)
        view.weights = weights
    else:
        setattr(view, control.removeprefix("neuron."), (int if control == "epoch" else float)(cell))


def check_sight(table, shown, names):
    """Set the controls as each row says, and compare its results to the places that it gives."""
    with speaking("en"):
        controls = {text(f"explorer.{control}"): control for control in CONTROLS}
    headings, *rows = table
    for *cells, remark in rows:
        assert not NUMBER.search(re.sub(r"w\d", "", remark)), "numbers belong in checked columns"
        row = dict(zip(headings[:-1], cells, strict=True))
        if not hasattr(shown, "summary"):  # the film of the weights, which has only epochs
            assert names["model"].history_.errors[int(row["Epoch"])] == int(row["Misclassified"])
            continue
        for heading, cell in row.items():
            if heading in controls:
                move(shown, controls[heading], cell)
                continue
            for stated, actual in zip(NUMBER.findall(cell), RESULTS[heading](shown), strict=True):
                assert float(stated) == round(actual, len(stated.partition(".")[2])), row


def test_both_guides_have_the_same_code_structure_and_numbers():
    en, zh = read("en"), read("zh")
    assert BLOCK.findall(en) == BLOCK.findall(
        zh.replace('start_lesson("zh")', 'start_lesson("en")').replace(" --lang zh", " --lang en")
    )
    outline = re.compile(r"^(?:#+ |- |\d\. |\|)", re.MULTILINE)
    assert outline.findall(en) == outline.findall(zh)
    for english, chinese in zip(tables(en), tables(zh), strict=True):
        if english[0][-1] == "What to point out":
            in_english = [
                [{"开": "on", "关": "off"}.get(c, c) for c in row[:-1]] for row in chinese
            ]
            assert [row[:-1] for row in english[1:]] == in_english[1:]


def test_the_chinese_guide_names_the_controls_as_the_explorer_does():
    labels = {}
    for control in CONTROLS:
        with speaking("en"):
            english = text(f"explorer.{control}")
        with speaking("zh"):
            labels[english] = text(f"explorer.{control}")
    for english, chinese in zip(tables(read("en")), tables(read("zh")), strict=True):
        for heading, translation in zip(english[0], chinese[0], strict=True):
            assert labels.get(heading, translation) == translation


@each_language
def test_every_lesson_has_a_plan_and_the_minutes_add_up(language):
    def minutes(page):
        plans = [table for table in tables(page) if table[0][0] in ("Minutes", "分钟")]
        return [sum(int(row[0]) for row in plan[1:]) for plan in plans]

    assert minutes(guide(language)) == [90]
    for lesson in LESSONS:
        assert minutes(notes(lesson, language)) == [45]
        assert f"({lesson.parent.name}/teaching{SUFFIXES[language]})" in guide(language)


@each_language
def test_the_marking_scheme_agrees_with_the_homework(language):
    [scheme] = [table for table in tables(read(language)) if table[0][1] in ("Marks", "分值")]
    for source in build.LESSONS.glob("homework/*.md"):
        marks = re.findall(r"\((\d+) marks\)", source.read_text(encoding="utf-8"))
        assert marks == [row[1] for row in scheme[1:]]


@each_language
def test_bold_renders(language):
    assert "**" not in mistune.html(BLOCK.sub("", read(language)))


@pytest.mark.parametrize("lesson", LESSONS, ids=build.name_of)
def test_the_class_sees_what_the_guide_says(lesson):
    section = notes(lesson, "en")
    names, blocks = {}, PYTHON.findall(section)
    run(PYTHON.findall(read("en"))[0], names)
    assert blocks
    for block, table in zip(blocks, sights(section), strict=True):
        check_sight(table, run(block, names), names)


def test_the_route_describes_each_explorer_of_the_demo_notebook():
    set_up, *demos = (cell.source for cell in code_cells(DEMOS))
    [route] = [section for section in guide("en").split("\n## ") if DEMOS.stem in section]
    names = {}
    run(set_up, names)
    for demo, table in zip(demos, sights(route), strict=True):
        check_sight(table, run(demo, names), names)


@each_language
def test_the_opening_saves_a_page_and_an_animation(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in PYTHON.findall(guide(language)):
        run(block, names)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".gif", ".html"]


@each_language
def test_a_teachers_own_exercise_and_key(language):
    opening, *_, definition, answer, key = PYTHON.findall(guide(language))
    names = {}
    run(opening, names), run(definition, names)
    assert run(answer, names).mistake == "forgot_bias"
    assert run(answer.replace("[0, 2, 1]", "[0, 0, -1]"), names).mistake == "unchanged"
    assert {"en": "Work out z", "zh": "先算 z"}[language] in repr(run('hint("my-update")', names))
    right = np.array([0, 0, -1]) + 0.5 * (1 - -1) * np.array([1, 2, 2])
    assert names["check"]("my-update", right)
    trace = run(key, names)
    assert trace[-1].weights.tolist() == [-3, 1, 1] and "[-3, 1, 1]" in repr(trace)
    assert sum(update.change.any() for update in trace) == 7  # as in Li Hang's book
