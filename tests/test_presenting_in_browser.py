"""What a teacher meets in class: keys, full screen, undo, restarts and saved notebooks."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from sklearn.metrics import precision_score, recall_score

from perceptron_lab import Adaline, LogisticRegression, Perceptron, datasets, palette
from perceptron_lab.geometry import View
from tests.pixels import assert_shows, colours, eventually, on_screen, ringed
from tests.test_explorer_in_browser import (
    IMPORTS,
    IRIS,
    SIX,
    SIX_VIEW,
    START,
    drag,
    plot,
    press,
    python_has,
    weights,
)
from tests.test_explorer_in_browser import notebook as notebook
from tests.test_explorer_in_browser import show as show

CELLS = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"
HOURS = datasets.hours_studied()
LECTURE = [
    "explore_neuron(target=datasets.xor())",
    f"explore(Perceptron(0.3, 20, init={START}), SIX, steps=True, edit=True, drag_line=True)",
    "explore(Adaline(0.001, 30), IRIS, weight_space=True, switches='standardize')",
    "explore(LogisticRegression(0.05, 100), datasets.hours_studied())",
    "explore([Learner(0.01, 40, None, [0.5, -1, 0.5]) for Learner in (Perceptron, Adaline,"
    " LogisticRegression)], datasets.blobs(40, margin=0.3, seed=1), curve='errors', cutoff=False)",
]


def epoch_is(page, epoch):
    expect(page.locator(".pl-epoch .pl-readout")).to_have_text(str(epoch))


def type_rate(page, rate):
    page.locator(".pl-eta .pl-readout").fill(rate)
    page.keyboard.press("Enter")


@pytest.fixture
def own_notebook(lab, browser):
    """One whose kernel a test may end."""
    switches = "explore(LogisticRegression(0.001, 9), IRIS, switches=['standardize', 'init'])"
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    opened = lab.new(page, IMPORTS, switches)
    opened.run_all()
    page.locator(".pl-plot[data-area]").wait_for()
    yield opened
    opened.close()


@pytest.mark.parametrize("ending", ["session.kernel.restart()", "shutdown()"])
def test_without_python_switches_go_back_and_say_what_to_do(own_notebook, ending):
    page, model = own_notebook.page, LogisticRegression(0.001, 9)
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{ending}")
    page.locator(".pl-standardize input").click()
    expect(page.locator(".pl-problem")).to_contain_text(re.compile("[Rr]un this cell again"))
    expect(page.locator(".pl-standardize input")).not_to_be_checked()
    press(page, "pl-cutoff", "ArrowRight", 5)
    expect(page.locator(".pl-cutoff input")).to_have_value("0.5")
    type_rate(page, "0.00123")
    expect(page.locator(".pl-eta .pl-readout")).to_have_value("0.001")
    press(page, "pl-epoch", "ArrowLeft", 6)
    assert_shows(plot(page), weights(model, IRIS, epochs=3), IRIS.X)


@pytest.mark.parametrize("has_kernel", [True, False])
def test_a_reopened_notebook_shows_the_picture_and_what_to_do(own_notebook, has_kernel):
    page = own_notebook.page
    expect(page.locator(".pl-saved")).to_be_hidden()
    own_notebook.command("docmanager:save")
    page.evaluate(
        """async (shouldStart) => {
            const {context, sessionContext} = jupyterapp.shell.currentWidget;
            await sessionContext.shutdown();
            jupyterapp.shell.currentWidget.dispose();
            const kernelPreference = {shouldStart, shouldReuse: false};
            const {path} = context;
            await jupyterapp.commands.execute("docmanager:open", {path, kernelPreference});
        }""",
        has_kernel,
    )
    output = page.locator(".jp-OutputArea").nth(1)

    def has_points_of_both_classes():
        pixels = np.array(Image.open(io.BytesIO(output.screenshot())).convert("RGB"), dtype=int)
        for colour in (palette.NEGATIVE, palette.POSITIVE):
            assert (abs(pixels - list(bytes.fromhex(colour[1:]))).max(axis=2) < 20).sum() > 200

    expect(output).to_contain_text("model not found" if has_kernel else "widget")  # unseen
    eventually(has_points_of_both_classes)
    assert "run this cell again" in output.inner_text() and "widget" not in output.inner_text()
    if has_kernel:
        own_notebook.run_all()
        page.locator(".pl-plot[data-area]").wait_for()
        expect(page.locator(".pl-saved")).to_be_hidden()


def test_a_typed_rate_is_the_rate_trained(show, notebook):
    model = Perceptron(0.02, 4, init=START)
    page = show(f"explore({model!r}, SIX)")
    for typed, eta in (("0.25", 0.25), ("0.0137", 0.0137), ("０。３３", 0.33)):
        type_rate(page, typed)
        expect(page.locator(".pl-numbers")).to_contain_text(f"η = {eta} ")
        assert_shows(plot(page), weights(model, SIX, eta=eta), SIX.X)
        python_has(notebook, "view.eta", eta)
    for typed, words in (("fast", "such as 0.25"), ("-1", "-1"), ("nan", "nan")):
        type_rate(page, typed)
        expect(page.locator(".pl-problem")).to_contain_text(words)
        expect(page.locator(".pl-eta .pl-readout")).to_have_value("0.33")


@pytest.mark.parametrize("clicked", [".pl-plot", ".pl-tool button", ".pl-epoch input"])
def test_keys_never_reach_the_notebook(show, notebook, clicked):
    page = show("explore(Adaline(0.005, 9), SIX, edit=True)")
    cells = page.evaluate(CELLS)
    page.locator(clicked).first.click()
    for key in ("r", "a", "m", "b", "d", "d", "x", "Delete", "n", "r"):
        page.keyboard.press(key)
    python_has(notebook, "view.data.y", [-SIX.y[0], *SIX.y[1:]])
    assert page.evaluate(CELLS) == cells


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_kind_of_explorer_fits_a_projector(show, notebook, language):
    usual = notebook.page.viewport_size
    try:
        for code in LECTURE:
            page = show(f"set_language({language!r}) or {code}; set_language('en')")
            for width, height in ((1280, 720), (1024, 768)):
                page.set_viewport_size({"width": width, "height": height})
                page.locator(".pl-full-screen").click()
                screen = page.locator(".pl-explorer:fullscreen")
                for key in ("ArrowRight", ",", "ArrowRight"):  # the verdicts, and the arithmetic
                    page.keyboard.press(key)
                    size = screen.evaluate("box => [box.scrollWidth, box.scrollHeight]")
                    assert size == [width, height], code
                    assert plot(page).bounding_box()["height"] > 200, code
                page.keyboard.press("f")
                expect(screen).to_have_count(0)
    finally:
        notebook.page.set_viewport_size(usual)


def test_undo_and_reset_cover_every_change(show, notebook):
    model = Adaline(0.002, 6, init=START)
    page = show(
        f"explore({model!r}, SIX, weight_space=True, drag_line=True, switches='batch_size')"
    )
    changes = [
        lambda: page.mouse.click(*on_screen(page.locator(".pl-bowl"), (0.7, 0.25))),
        lambda: page.locator(".pl-batch_size select").select_option(label="2"),
        lambda: type_rate(page, "0.0033"),
        lambda: page.locator(".pl-swap_sides").click(),
        lambda: (page.locator(".pl-panels").focus(), page.keyboard.press("]")),
        lambda: page.locator(".pl-reset").click(),
    ]
    numbers = page.locator(".pl-numbers")
    seen = [numbers.inner_text()]
    for change in changes:
        change()
        expect(numbers).not_to_have_text(seen[-1])
        seen.append(numbers.inner_text())
    assert seen.pop() == seen[0]
    for earlier in reversed(seen):
        page.locator(".pl-undo").click()
        expect(numbers).to_have_text(earlier)
    expect(page.locator(".pl-batch_size select")).to_have_value("null")
    assert_shows(plot(page), weights(model, SIX), SIX.X)


def test_one_undo_takes_back_a_whole_drag_of_the_line(show, notebook):
    page = show("explore(Perceptron(0.01, 5, init=[-3, 0, 1]), SIX, drag_line=True, epoch=0)")
    drag(page, (0.5, 0.5), (0.5, 0.8))
    eventually(lambda: np.testing.assert_array_less(notebook.value("view.init[0]"), -4.4))
    page.locator(".pl-undo").click()
    python_has(notebook, "view.init", [-3, 0, 1])
    assert_shows(plot(page), [-3, 0, 1], SIX.X)


def test_hints_and_problems_move_nothing(show):
    page = show("explore(Adaline(0.005, 9), SIX, edit=True)")
    box = page.locator(".pl-explorer").bounding_box()
    page.locator(".pl-undo").click()
    page.keyboard.press("n")
    expect(page.locator(".pl-keys")).to_be_visible()
    expect(page.locator(".pl-problem")).to_be_visible()
    assert page.locator(".pl-explorer").bounding_box() == box
    page.locator(".jp-Cell .cm-content").nth(2).click()
    expect(page.locator(".pl-keys")).to_be_hidden()
    assert page.locator(".pl-explorer").bounding_box() == box


@pytest.mark.parametrize("button", [".pl-full-screen", ".pl-play", ".pl-stop"])
def test_after_a_button_the_keys_drive_the_explorer(show, button):
    page = show("explore(Perceptron(0.1, 9), SIX)")
    page.locator(button).click()
    page.keyboard.press("ArrowUp")
    expect(page.locator(".pl-eta .pl-readout")).to_have_value("0.12")
    page.keyboard.press(" ")
    expect(page.locator(".pl-play")).to_contain_text("Play" if button == ".pl-play" else "Pause")
    page.evaluate("document.fullscreenElement && document.exitFullscreen()")


def test_the_keys_drive_the_neuron(show, notebook):
    page = show("explore_neuron()")
    page.locator(".pl-full-screen").click()
    for key in ("ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowUp", "2", "f"):
        page.keyboard.press(key)
    python_has(notebook, "view.neuron.w_", [-1.5, 0.5, 1.5])
    expect(page.locator(".pl-x2 input")).to_be_checked()
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_swapping_sides_during_play_ends_at_the_start(show, notebook):
    page = show(f"explore(Adaline(0.002, 1000, init={START}), SIX, drag_line=True, epoch=0)")
    page.locator(".pl-play").click()
    expect(page.locator(".pl-numbers")).to_contain_text("epoch")
    page.locator(".pl-swap_sides").click()
    eventually(lambda: np.testing.assert_array_less(notebook.value("view.init[2]"), 0))
    assert_shows(plot(page), notebook.value("view.init"), SIX.X)
    python_has(notebook, "view.epoch", 0)
    epoch_is(page, 0)
    expect(page.locator(".pl-play")).to_have_text("▶ Play")


def test_stop_within_the_first_epoch_goes_to_the_start(show, notebook):
    page = show(f"explore(Perceptron(0.3, 20, init={START}), SIX, steps=True, epoch=0)")
    page.locator(".pl-next-change").click()
    expect(page.locator(".pl-numbers")).to_contain_text("epoch 1, step")
    page.get_by_role("button", name="■ Stop").click()
    expect(page.locator(".pl-numbers")).to_contain_text("start")
    python_has(notebook, "view.model.w_", START)


def test_python_has_the_weights_on_show_between_epochs(show, notebook):
    """Iris from zeros at 0.1: the first mistake is row 0."""
    page = show("explore(Perceptron(eta=0.1), IRIS, steps=True, epoch=0)")
    page.locator(".pl-next").click()
    python_has(notebook, "view.model.w_", [-0.2, -1.02, -0.28])
    names = {"Perceptron": Perceptron, "data": IRIS}
    exec(notebook.value("view.call"), names)
    np.testing.assert_allclose(names["model"].w_, [-0.2, -1.02, -0.28])
    assert "w = [-0.2, -1.02, -0.28]" in notebook.value("view.figure().axes[0].get_title()")


def test_the_point_that_delete_removes_is_boxed_while_stepping(show, notebook):
    page = show("explore(Perceptron(0.3, 20), SIX, steps=True, edit=True, epoch=0)")
    places = View.around(np.vstack([SIX.X, [0, 0]])).to_view(SIX.X)
    for key in (".", "n", "n", "n", "n"):
        page.locator(".pl-panels").press(key)
    expect(page.locator(".pl-numbers")).to_contain_text("step 1 of 6")
    side = float(plot(page).get_attribute("data-area").split()[2])
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * 15 / side
    found = colours(plot(page), (places[:, None] + corners).reshape(-1, 2)).reshape(6, 4, 4)
    is_boxed = ((found[..., :3].max(axis=2) < 90) & (found[..., 3] > 150)).all(axis=1)
    assert np.flatnonzero(is_boxed).tolist() == [3]
    page.keyboard.press("Delete")
    python_has(notebook, "view.data.X", np.delete(SIX.X, 3, axis=0))


def test_rings_stand_out_from_both_classes(show):
    page = show("explore(Perceptron(0.1, 3), SIX, epoch=0)")
    assert ringed(plot(page), SIX_VIEW.to_view(SIX.X)) == (SIX.y < 0).tolist()
    ring, *classes = (
        np.array(list(bytes.fromhex(colour[1:])))
        for colour in (palette.RING, palette.NEGATIVE, palette.POSITIVE)
    )
    assert all(np.linalg.norm(ring - colour) > 150 for colour in classes)


def test_logistic_regression_reads_out_a_probability_and_both_kinds_of_mistake(show):
    model = LogisticRegression(0.05, 100).fit(HOURS.X, HOURS.y)
    page = show(f"explore({model!r}, datasets.hours_studied())")
    view = View.along(HOURS.X[:, 0], 0)

    def reads(hours):
        p = model.predict_proba([[hours]])[0, 1]
        expected = f"= {hours}, the probability of ▲ is {p:.2f}."
        expect(page.locator(".pl-probability")).to_contain_text(expected)

    page.mouse.click(*on_screen(plot(page), view.to_view(np.array([3, 0.2]))))
    reads(3)
    page.mouse.move(*on_screen(plot(page), view.to_view(np.array([1.5, 0.2]))))
    reads(1.5)
    page.mouse.move(0, 0)
    reads(3)
    page.keyboard.press("Shift+ArrowRight")
    reads(3.1)
    press(page, "pl-cutoff", "ArrowRight", 30)
    says_yes = model.predict_proba(HOURS.X)[:, 1] >= 0.8
    misses, alarms = (~says_yes & (HOURS.y == 1)).sum(), (says_yes & (HOURS.y == 0)).sum()
    expect(page.locator(".pl-numbers")).to_contain_text(f"misses {misses}, false alarms {alarms}")
    precision, recall = precision_score(HOURS.y, says_yes), recall_score(HOURS.y, says_yes)
    shares = f"precision {precision:.2f}, recall {recall:.2f}"
    expect(page.locator(".pl-numbers")).to_contain_text(shares)
    press(page, "pl-cutoff", "End", 1)
    expect(page.locator(".pl-numbers")).to_contain_text("precision –, recall 0.00")


def test_a_probability_is_read_at_two_features(show):
    model = LogisticRegression(0.01, 30).fit(IRIS.X, IRIS.y)
    page = show(f"explore({model!r}, IRIS)")
    page.touchscreen.tap(*on_screen(plot(page), View.around(IRIS.X).to_view(np.array([5.5, 2.8]))))
    p = model.predict_proba([[5.5, 2.8]])[0, 1]
    expect(page.locator(".pl-probability")).to_have_text(re.compile(f"5.5, .* 2.8, .* {p:.2f}"))


def test_li_hangs_lines_stay_in_view(show):
    page = show("explore(Perceptron(eta=0.5), datasets.three_points(), steps=True, epoch=0)")
    for _ in range(7):
        before = page.locator(".pl-numbers").inner_text()
        page.locator(".pl-next-change").click()
        expect(page.locator(".pl-numbers")).not_to_have_text(before)
        assert "out of view" not in page.locator(".pl-outcome").inner_text()
    expect(page.locator(".pl-numbers")).to_contain_text("w = (−3, 1, 1)")


def test_a_rate_that_is_not_trained_is_asked_for(show, notebook):
    model, experiment = Adaline(0.002, 6, init=START), "view._experiment.__class__"
    page = show(f"explore({model!r}, SIX)")
    notebook.run(2, f"usual, {experiment}.rates_ahead = {experiment}.rates_ahead, ()")
    try:
        page = show(f"explore({model!r}, SIX)")
        press(page, "pl-eta", "ArrowRight", 3)
        expect(page.locator(".pl-numbers")).to_contain_text("η = 0.004 ")
        assert_shows(plot(page), weights(model, SIX, eta=0.004), SIX.X)
        assert notebook.value("sum(map(bool, view.widget.scene['panels'][0]['runs']))") <= 4
    finally:
        notebook.run(2, f"{experiment}.rates_ahead = usual")


@pytest.mark.parametrize(
    ("model", "true_statement"),
    [
        ("Adaline(0.01, 30, batch_size=1)", "the loss has stopped falling"),
        ("LogisticRegression(0.01, 100)", "separated since epoch 36"),
    ],
)
def test_the_line_of_status_says_what_happened(show, model, true_statement):
    page = show(f"explore({model}, IRIS.standardized())")
    expect(page.locator(".pl-outcome")).to_contain_text(true_statement)
