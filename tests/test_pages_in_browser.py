"""What a page does, on a small lesson of our own that is opened from disk."""

import json

import numpy as np
import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from perceptron_lab import Perceptron, datasets
from perceptron_lab.course.export import export_course
from perceptron_lab.geometry import View
from tests.pages import PATIENCE_MS, PHONE, cell, course_of, downloaded, run, stub, watched
from tests.pixels import assert_shows, on_screen

SIX = datasets.six_points()
SET_UP = """\
import matplotlib.pyplot as plt
import numpy as np
from perceptron_lab import Perceptron, check, datasets, explore, hint, load_table, start_lesson
from perceptron_lab.exercises import Goal, Miss, Value, define
from perceptron_lab.tables import Upload

start_lesson("en")
define(Value("double", 6, hints=["Try **adding**."]))
define(Goal("slow", lambda view: None if view.eta < 0.3 else Miss(), in_explorer=True))
six = datasets.six_points()"""
OWN_CLASS = """\
class Mine:
    eta, epochs = 0.5, 4
    def fit(self, X, y):
        self.w_ = np.zeros(3)
        for _ in range(self.epochs):
            self.w_ = self.w_ + ...
        return self"""
CELLS = [
    SET_UP,
    "size = 3\nplt.plot([0, size]);",
    stub('answer = ...\n\ncheck("double", answer)'),
    "view = explore(Perceptron(eta=0.3, epochs=40), six, edit=True)\nview",
    stub('check("slow", view)'),
    OWN_CLASS,
    "explore(Mine(), six)",
    "upload = Upload()\nupload",
    "len(load_table(upload.file, skip_incomplete=True).y)",
    new_markdown_cell("**My answer** (double-click here to write):"),
]
RIGHT = 'answer = 2 * size\ncheck("double", answer)'


@pytest.fixture(scope="module")
def site(tmp_path_factory, runtime):
    folder = tmp_path_factory.mktemp("pages")
    export_course(folder / "张 三" / "机器 学习", course_of(folder / "course", *CELLS), runtime)
    return folder / "张 三" / "机器 学习"


@pytest.fixture
def open_lesson(browser, site, request):
    expect.set_options(timeout=PATIENCE_MS)

    def open_lesson(before="", **options):
        tab = watched(browser, offline=True, **options)
        page = tab.__enter__()
        request.addfinalizer(lambda: tab.__exit__(None, None, None))
        page.add_init_script(before)
        page.goto((site / "index.html").as_uri())
        page.locator(".contents a").click()
        page.locator(".editor").first.wait_for()
        return page

    yield open_lesson
    expect.set_options(timeout=5000)


def test_work_is_checked_kept_counted_and_downloaded(open_lesson):
    page = open_lesson()
    expect(cell(page, 1)).to_contain_text("This cell needs matplotlib")
    expect(cell(page, 1).locator("img")).to_be_visible()
    assert run(cell(page, 2), RIGHT.replace("2 *", "3 *")).startswith("✗")
    assert run(cell(page, 2), RIGHT).startswith("✓")
    page.locator(".add").click()
    added = page.locator("[data-cell^=added]")
    assert "Try adding." in run(added, 'hint("double")')
    cell(page, 5).locator("textarea").fill("half = (")
    page.locator(".answer").fill("因为 <b>")

    page.reload()
    expect(cell(page, 2)).to_have_attribute("data-solved", "✓ Solved")
    name, notebook = downloaded(page)
    sources = [getattr(source, "source", source) for source in CELLS]
    sources[2], sources[5], sources[9] = RIGHT, "half = (", f"{sources[9]}\n\n因为 <b>"
    sources.insert(3, 'hint("double")')
    assert (name, [cell.source for cell in notebook.cells[1:]]) == ("00_lesson.ipynb", sources)

    page.get_by_role("link", name="Contents").click()
    expect(page.locator(".progress")).to_have_text("1 / 2")
    page.once("dialog", lambda question: question.accept())
    page.locator(".forget").click()
    expect(page.locator(".progress")).to_have_text("0 / 2")


def test_stopping_an_endless_loop_loses_neither_code_nor_what_was_done_in_an_explorer(open_lesson):
    page = open_lesson()
    cell(page, 3).locator(".pl-eta [type=range]").press("ArrowLeft")  # before Python has loaded
    cell(page, 3).get_by_role("button", name="Remove").click()
    plot = cell(page, 3).locator(".pl-plot")
    plot.scroll_into_view_if_needed()
    page.mouse.click(*on_screen(plot, View.around(SIX.X).to_view(SIX.X[0])))
    assert run(cell(page, 4), "len(view.data.y), view.eta < 0.3") == "(5, True)"

    cell(page, 2).locator("textarea").fill("while True:\n    pass")
    cell(page, 2).locator(".run").click()
    expect(page.locator(".status")).to_have_text("Running…")
    page.locator(".toolbar .stop").click()
    expect(cell(page, 2)).to_contain_text("Stopped.")
    expect(cell(page, 2).locator("textarea")).to_have_value("while True:\n    pass")
    assert run(cell(page, 4)) == "(5, True)"


def test_stopping_the_lessons_own_set_up_does_not_break_the_cells_below(open_lesson):
    page = open_lesson(
        """new MutationObserver((_, observer) => {
            if (document.body.dataset.python !== "running") return;
            observer.disconnect();
            document.querySelector(".toolbar .stop").click();
        }).observe(document, {subtree: true, attributeFilter: ["data-python"]})"""
    )
    cell(page, 2).locator(".run").click()
    expect(cell(page, 0)).to_contain_text("Stopped.")
    assert run(cell(page, 2), RIGHT).startswith("✓")


def test_an_explorer_exercise_stays_solved_and_gets_its_settings_back(open_lesson):
    page = open_lesson()
    rate = cell(page, 3).locator(".pl-eta .pl-readout")
    rate.fill("0.0123")
    rate.press("Enter")
    assert run(cell(page, 4)).startswith("✓")
    page.reload()
    cell(page, 4).scroll_into_view_if_needed()
    expect(cell(page, 4).locator(".outputs")).to_contain_text("✓")
    expect(rate).to_have_value("0.0123")
    assert "type , in its place" in run(cell(page, 2), "answer = [1，2]")


def test_the_learners_own_class_and_own_file_reach_the_cells_below(open_lesson):
    page = open_lesson()
    run(cell(page, 5), OWN_CLASS.replace("...", "self.eta * np.array([-5, 1, 1])"))
    cell(page, 6).scroll_into_view_if_needed()
    expect(cell(page, 6).locator(".pl-numbers")).to_contain_text("w = (−10, 2, 2)")
    cell(page, 6).locator(".pl-eta [type=range]").press("End")
    expect(cell(page, 6).locator(".pl-numbers")).not_to_contain_text("w = (−10, 2, 2)")

    def choose(name, content):
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        cell(page, 7).locator("[type=file]").set_input_files(file)
        cell(page, 8).scroll_into_view_if_needed()

    choose("成绩.csv", "时长,出勤,结果\n1,5,挂科\n2,7,挂科\n8,4,通过\n9,9,通过\n".encode("gbk"))
    expect(cell(page, 7)).to_contain_text("挂科")
    expect(cell(page, 8).locator(".outputs")).to_have_text("4")
    choose("marks.xlsx", b"PK\x03\x04")
    expect(cell(page, 8).locator(".outputs")).to_contain_text("Save it as CSV")


def test_a_finger_can_step_drag_and_type(open_lesson):
    page = open_lesson(**PHONE)
    explorer = cell(page, 3)
    assert explorer.locator(".pl-eta [type=range]").bounding_box()["width"] > 61 * 4
    explorer.get_by_role("button", name="Learning rate +").tap()
    eta = float(explorer.locator(".pl-eta .pl-readout").input_value())
    assert 0.3 < eta < 0.5

    plot, view, X = explorer.locator(".pl-plot"), View.around(SIX.X), SIX.X.astype(float)
    plot.scroll_into_view_if_needed()
    screen = page.context.new_cdp_session(page)
    path = [("touchStart", X[5]), ("touchMove", [2.5, 2.5]), ("touchMove", [2, 3])]
    for kind, place in path:
        x, y = on_screen(plot, view.to_view(np.array(place)))
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    X = np.array(json.loads(run(cell(page, 4), "view.data.X.tolist()")))
    assert X[5] == pytest.approx([2, 3], abs=0.06)
    assert_shows(plot, Perceptron(eta, 40).fit(X, SIX.y).w_, X, view)

    editor = cell(page, 2).locator("textarea")
    editor.tap()
    editor.clear()
    page.keyboard.type("if size:\nanswer = 6\n")
    page.keyboard.press("Backspace")
    page.keyboard.insert_text('check("double", answer)')  # as an input method does
    expect(editor).to_have_value('if size:\n    answer = 6\ncheck("double", answer)')
    cell(page, 2).locator(".run").tap()
    expect(cell(page, 2).locator(".outputs")).to_contain_text("✓")


def test_a_browser_that_will_not_store_is_named_and_the_download_still_has_the_work(open_lesson):
    page = open_lesson("Storage.prototype.setItem = () => { throw new Error('full') }")
    expect(page.locator(".warning")).to_contain_text("not keeping your work")
    cell(page, 2).locator("textarea").fill(RIGHT)
    assert downloaded(page)[1].cells[3].source == RIGHT
    with page.expect_download():
        page.keyboard.press("Control+s")


def test_a_python_that_cannot_start_is_named_and_tried_again(open_lesson):
    page = open_lesson("window.RealWorker = Worker; Worker = undefined")
    expect(page.locator(".warning")).to_contain_text("Python could not start")
    page.evaluate("Worker = RealWorker; null")
    assert run(cell(page, 2), RIGHT).startswith("✓")
    expect(page.locator(".warning")).to_be_empty()


def test_work_in_another_format_is_left_alone(open_lesson):
    key, later = "perceptron-lab:exercise/double", '{"format":2,"draft":["new"]}'
    page = open_lesson(f"localStorage[{key!r}] ??= {later!r}")
    cell(page, 2).locator("textarea").fill(RIGHT)
    expect(page.locator(".warning")).to_contain_text("another version")
    assert page.evaluate("key => localStorage[key]", key) == later


def test_work_survives_a_new_export_in_which_cells_have_changed(browser, runtime, tmp_path):
    def export(*cells):
        export_course(tmp_path / "site", course_of(tmp_path / "course", *cells), runtime)
        page.goto((tmp_path / "site/en/00_lesson.html").as_uri())

    with watched(browser) as page:
        export(SET_UP, CELLS[2], "'soon gone'")
        cell(page, 1).locator("textarea").fill(RIGHT)
        cell(page, 2).locator("textarea").fill("my = 'notes'")
        export(stub('from perceptron_lab import check\ncheck("double", ...)'))
        expect(page.locator('[data-exercise="double"] textarea')).to_have_value(RIGHT)
        expect(cell(page, 2).locator("textarea")).to_have_value("my = 'notes'")
        expect(cell(page, 2)).to_contain_text("no longer has")
