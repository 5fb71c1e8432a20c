"""Every control, in real JupyterLab or a saved page, against a model trained here."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from perceptron_lab import (
    Adaline,
    LogisticRegression,
    Perceptron,
    TrainingWarning,
    datasets,
    explore,
    explore_neuron,
)
from perceptron_lab.explorer.jupyter import CLOSING_DELAY
from perceptron_lab.explorer.page import pack, script, stylesheet
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.geometry import View
from tests.pixels import GRID, assert_shows, colours, eventually, on_screen, ringed

IRIS, SIX = datasets.iris(), datasets.six_points()
SIX_VIEW = View.around(SIX.X)
START = [-0.9, 0, 0.6]
IMPORTS = "from perceptron_lab import *; IRIS, SIX = datasets.iris(), datasets.six_points()"
expect.set_options(timeout=20_000)


def weights(model, data, **settings):
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        return replace(model, **settings).fit(data.X, data.y).w_


@pytest.fixture(scope="module")
def notebook(lab, browser):
    context = browser.new_context(viewport={"width": 1200, "height": 1500}, has_touch=True)
    opened = lab.new(context.new_page(), IMPORTS, "", "", "")
    opened.run(0)
    yield opened
    opened.close()


@pytest.fixture
def show(notebook):
    """Run `view = ...` in the notebook, and return the page."""
    page, errors = notebook.page, []
    page.on("pageerror", lambda error: errors.append(error))

    def run(code):
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.run(1, f"view = {code}\nview")
        page.locator(".pl-plot[data-area]").first.wait_for()
        return page

    yield run
    notebook.run(2, "pass")
    assert not errors


def plot(page, place=0):
    return page.locator(".pl-plot").nth(place)


def press(page, slider, key, times=1):
    page.locator(f".{slider} input").first.focus()
    for _ in range(times):
        page.keyboard.press(key)


def drag(page, start, end, canvas=None):
    canvas = canvas or plot(page)
    page.mouse.move(*on_screen(canvas, start))
    page.mouse.down()
    page.mouse.move(*on_screen(canvas, end), steps=25)
    page.mouse.up()


def python_has(notebook, expression, expected, tolerance=1e-9):
    eventually(lambda: assert_allclose(notebook.value(expression), expected, atol=tolerance))


@pytest.mark.parametrize(
    "model",
    [Perceptron(0.03, 6, None, START), Adaline(0.002, 6, init=START), LogisticRegression(0.02, 6)],
    ids=repr,
)
def test_both_sliders_and_play_draw_the_models_boundary(show, notebook, model):
    page = show(f"explore({model!r}, SIX)")
    assert_shows(plot(page), weights(model, SIX), SIX.X)
    press(page, "pl-epoch", "ArrowLeft", 3)
    assert_shows(plot(page), weights(model, SIX, epochs=3), SIX.X)
    press(page, "pl-eta", "ArrowRight", 4)
    eta = rates_around(model.eta)[34]
    w = weights(model, SIX, epochs=3, eta=eta)
    assert_shows(plot(page), w, SIX.X)
    expect(page.locator(".pl-eta .pl-readout")).to_have_value(str(eta))
    wrong = (w[0] + SIX.X @ w[1:] >= 0) != (SIX.y > 0)
    assert ringed(plot(page), SIX_VIEW.to_view(SIX.X)) == wrong.tolist()
    python_has(notebook, "view.model.w_", w)

    page.locator(".pl-play").click()
    expect(page.locator(".pl-epoch .pl-readout")).to_have_text("6")
    assert_shows(plot(page), weights(model, SIX, eta=eta), SIX.X)


def test_sliders_work_while_the_kernel_is_busy_and_never_end_on_a_stale_picture(show, notebook):
    model = Adaline(0.00001, 80, init=[1, -1, 1])
    page = show(f"explore({model!r}, IRIS)")
    notebook.value("setattr(view, 'gate', __import__('threading').Lock()) or view.gate.acquire()")
    notebook.run(2, "pass")
    page.evaluate(
        "void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code: 'view.gate.acquire(timeout=60)'})"
    )
    press(page, "pl-epoch", "ArrowLeft", 70)
    press(page, "pl-eta", "ArrowRight", 12)
    w = weights(model, IRIS, epochs=10, eta=0.00015)
    assert_shows(plot(page), w, IRIS.X)
    notebook.command("notebook:interrupt-kernel")
    python_has(notebook, "view.model.w_", w)
    page.wait_for_timeout(500)
    expect(page.locator(".pl-numbers")).to_contain_text("epoch 10 · η = 0.00015 ")
    assert_shows(plot(page), w, IRIS.X)


@pytest.mark.parametrize(
    ("init", "words"),
    [([-3, 1, 0], "vertical"), ([0, 0, 0], "All weights are 0"), ([-99, 1, 1], "out of view")],
)
def test_special_boundaries_are_drawn_and_named(show, init, words):
    page = show(f"explore(Perceptron(eta=0.1, epochs=3, init={init}), SIX, epoch=0)")
    assert_shows(plot(page), init, SIX.X)
    expect(page.locator(".pl-outcome")).to_contain_text(words)


def test_divergence_starts_at_the_marked_limit(show):
    page = show("explore(Adaline(eta=0.0004, epochs=200), IRIS)")
    at = page.locator(".pl-explorer").evaluate("box => box.style.getPropertyValue('--pl-limit')")
    assert 30 / 60 < float(at) < 31 / 60
    expect(page.locator(".pl-outcome")).not_to_contain_text("Diverged")
    for _ in range(2):
        press(page, "pl-eta", "ArrowRight")
        expect(page.locator(".pl-outcome")).to_contain_text("Diverged")
        expect(page.locator(".pl-status")).not_to_contain_text("NaN")
        press(page, "pl-eta", "ArrowRight", 28)


def check_stepping(page):
    """Iris from zeros at 0.1: the first two mistakes are rows 0 and 50."""
    page.locator(".pl-next").click()
    expect(page.locator(".pl-arithmetic")).to_contain_text("0.1 × (−2) × (1, 5.1, 1.4)")
    assert_shows(plot(page), [-0.2, -1.02, -0.28], IRIS.X)
    page.locator(".pl-next-change").click()
    expect(page.locator(".pl-numbers")).to_contain_text("step 51 of 100")
    assert_shows(plot(page), [0, 0.38, 0.66], IRIS.X)
    beside_sample = View.around(IRIS.X).to_view(IRIS.X[50]) + [0.03, 0]
    assert colours(plot(page), [beside_sample]).tolist() == [[240, 228, 66, 255]]
    page.locator(".pl-previous").click()
    expect(page.locator(".pl-arithmetic")).to_contain_text("stay as they are")
    press(page, "pl-eta", "ArrowRight", 3)
    page.locator(".pl-next").click()
    expect(page.locator(".pl-numbers")).to_contain_text("η = 0.2 · w = (0, 0.76, 1.32)")


def test_stepping(show, notebook):
    check_stepping(show("explore(Perceptron(eta=0.1), IRIS, steps=True, epoch=0)"))
    python_has(notebook, "view.model.w_", [0, 0.76, 1.32])
    press(notebook.page, "pl-epoch", "End")
    assert_shows(plot(notebook.page), [-0.4, -0.68, 1.82], IRIS.X)


def test_drawing_and_dragging_the_line_then_training_from_it(show, notebook):
    model = Perceptron(0.01, 5)
    page = show(f"explore({model!r}, SIX, drag_line=True, epoch=0)")

    def line_is_level_at(height, upwards=1):
        x2 = SIX_VIEW.to_data(np.array([0, height]))[1]
        assert_shows(plot(page), upwards * np.array([-x2, 0, 1]), SIX.X)

    drag(page, (0.1, 0.3), (0.9, 0.3))
    line_is_level_at(0.3)
    drag(page, (0.5, 0.3), (0.5, 0.6))
    line_is_level_at(0.6)
    page.locator(".pl-swap_sides").click()
    line_is_level_at(0.6, -1)
    drag(page, (0.8, 0.6), (0.8, 0.9))
    ends = SIX_VIEW.to_data(np.array([[0.2, 0.6], [0.8, 0.9]]))
    python_has(notebook, f"view.model.decision_function({ends.tolist()})", [0, 0], 0.04)
    page.wait_for_timeout(300)
    start = notebook.value("view.init")
    assert_shows(plot(page), start, SIX.X)
    press(page, "pl-epoch", "End")
    assert_shows(plot(page), weights(model, SIX, init=start), SIX.X)


def test_editing_points_with_mouse_touch_and_keys(show, notebook):
    model = Adaline(0.005, 60)
    page = show(f"explore({model!r}, SIX, edit=True)")

    def picture_follows(X, y):
        python_has(notebook, "view.data.X", X, 0.04)
        python_has(notebook, "view.data.y", y)
        edited = datasets.as_dataset(notebook.value("view.data.X"), y)
        assert_shows(plot(page), weights(model, edited), edited.X, SIX_VIEW)
        return edited

    def tap(tool, point):
        page.locator(".pl-tool button", has_text=tool).click()
        page.touchscreen.tap(*on_screen(plot(page), SIX_VIEW.to_view(np.array(point))))

    X, y = SIX.X.tolist(), SIX.y.tolist()
    drag(page, *SIX_VIEW.to_view(np.array([X[0], [1.5, 4]])))
    X[0] = [1.5, 4]
    edited = picture_follows(X, y)
    press(page, "pl-eta", "ArrowLeft", 5)
    assert_shows(plot(page), weights(model, edited, eta=0.0015), edited.X, SIX_VIEW)
    press(page, "pl-eta", "ArrowRight", 5)
    tap("Add ●", [5, 1])
    picture_follows([*X, [5, 1]], [*y, -1])
    tap("Relabel", [5, 1])
    picture_follows([*X, [5, 1]], [*y, 1])
    tap("Remove", X[0])
    picture_follows([*X[1:], [5, 1]], [*y[1:], 1])
    for _ in range(3):
        page.locator(".pl-undo").click()
    picture_follows(X, y)
    page.locator(".pl-reset").click()
    picture_follows(SIX.X, y)

    page.locator(".pl-panels").focus()
    for key in ("n", "r", "n", "Delete"):
        page.keyboard.press(key)
    picture_follows(np.delete(SIX.X, 1, axis=0), [-1, 1, -1, -1, -1])
    for key in ("n", "n", "Delete"):
        page.keyboard.press(key)
    expect(page.locator(".pl-problem")).to_contain_text("last point of its class")

    page.get_by_role("button", name="Move", exact=True).click()
    finger = page.context.new_cdp_session(page)
    for kind, point in (("touchStart", [1, 1]), ("touchMove", [1, 2]), ("touchMove", [1, 3])):
        x, y = on_screen(plot(page), SIX_VIEW.to_view(np.array(point)))
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    picture_follows([[4, 3], [4, 5], [1, 3], [2, 1], [3, 2]], [-1, 1, -1, -1, -1])


def test_clicking_weight_space_chooses_the_start(show, notebook):
    model = Adaline(0.0003, 10)
    page = show(f"explore({model!r}, IRIS, weight_space=True)")
    best, bowl = weights(Adaline(), IRIS), page.locator(".pl-bowl")
    for label, shown, held in (("w1, w2", [1, 2], 0), ("w0, w1", [0, 1], 2)):
        page.locator(".pl-slice select").select_option(label=label)
        expect(page.locator(".pl-panel .pl-caption")).to_contain_text(f"Slice at w{held}")
        page.mouse.click(*on_screen(bowl, (0.7, 0.25)))
        python_has(notebook, f"view.init[{held}] if view.init else 9", best[held], 1e-6)
        start = np.array(notebook.value("view.init"))
        across, up = (start - best)[shown]
        assert across > 0 and up / across == pytest.approx(-1.25, abs=0.05)
        end = weights(model, IRIS, init=start)
        assert_shows(plot(page), end, IRIS.X)
        place = 0.5 + (end - best)[shown] * 0.2 / across
        assert_allclose(colours(bowl, [place])[0, 1] - colours(bowl, [place])[0, 0], 158, atol=110)


def test_switches(show, notebook):
    model = Adaline(0.0002, 5)
    page = show(f"explore({model!r}, IRIS, switches=['standardize', 'batch_size', 'init'])")
    page.locator(".pl-batch_size select").select_option(label="10")
    assert_shows(plot(page), weights(model, IRIS, batch_size=10), IRIS.X)
    page.locator(".pl-init select").select_option(label="Random")
    model = replace(model, batch_size=10, init="random")
    assert_shows(plot(page), weights(model, IRIS), IRIS.X)
    page.locator(".pl-standardize input").check()
    w = weights(model, IRIS.standardized())
    slopes = w[1:] / IRIS.X.std(axis=0)
    assert_shows(plot(page), [w[0] - slopes @ IRIS.X.mean(axis=0), *slopes], IRIS.X)
    expect(page.locator(".pl-stage")).to_contain_text("Training uses standardised features")


def test_one_feature_with_its_sigmoid_and_cut_off(show, notebook):
    hours = datasets.hours_studied()
    page = show("explore(LogisticRegression(), datasets.hours_studied())")
    view, (w0, w1) = View.along(hours.X[:, 0], 0), weights(LogisticRegression(), hours)
    x = np.array([0.3, 2, 3, 3.7])
    on_curve = view.to_view(np.column_stack([x, 1 / (1 + np.exp(-w0 - w1 * x))]))
    assert (colours(plot(page), on_curve)[:, 3] > 200).all()
    press(page, "pl-cutoff", "ArrowRight", 30)
    assert_shows(plot(page), [w0 - np.log(0.8 / 0.2), w1], hours.X, view)
    expect(page.locator(".pl-numbers")).to_contain_text("4 of 20")
    python_has(notebook, "view.cutoff", 0.8)


def test_probability_shading_deepens_with_the_probability(show):
    model, data = LogisticRegression(0.01, 50), datasets.blobs(12, overlap=0.3)
    page = show(f"explore({model!r}, datasets.blobs(12, overlap=0.3))")
    p = model.fit(data.X, data.y).predict_proba(View.around(data.X).to_data(GRID))[:, 1]
    assert np.median(abs(colours(plot(page), GRID)[:, 3] - 170 * abs(p - 0.5))) < 2


def test_comparing_models(show):
    models = [Perceptron(0.1, 9, init=START), Adaline(0.005, 9), LogisticRegression(0.05, 9, 2)]
    page = show(f"explore({models!r}, SIX)")
    press(page, "pl-epoch", "ArrowLeft", 6)
    press(page, "pl-eta", "ArrowLeft", 10)
    for place, model in enumerate(models):
        assert_shows(plot(page, place), weights(model, SIX, epochs=3, eta=model.eta / 10), SIX.X)


def test_picking_two_of_many_features(show, notebook):
    names = datasets.bundled.IRIS_FEATURES
    page = show(f"explore(Adaline(0.0001, 30), datasets.iris({names}))")
    page.locator(".pl-up select").select_option(index=3)
    page.locator(".pl-across select").select_option(index=2)
    petals = datasets.iris(names[2:])
    assert_shows(plot(page), weights(Adaline(0.0001, 30), petals), petals.X)
    notebook.run(2, "view.data = SIX")
    expect(page.locator(".pl-up")).to_be_hidden()
    assert_shows(plot(page), weights(Adaline(0.0001, 30), SIX), SIX.X)


def test_two_explorers_and_one_shown_twice(show, notebook):
    model = Perceptron(0.03, 6, None, START)
    page = show(f"explore({model!r}, SIX)")
    notebook.run(2, f"display(view, explore({model!r}, SIX))")
    expect(page.locator(".pl-plot[data-area]")).to_have_count(3)
    press(page, "pl-epoch", "ArrowLeft", 5)
    for place, epochs in enumerate([1, 1, 6]):
        assert_shows(plot(page, place), weights(model, SIX, epochs=epochs), SIX.X)


def test_running_a_cell_many_times_leaves_no_widgets_or_timers(show, notebook):
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    page = show("explore(Adaline(epochs=1000), SIX)")
    page.wait_for_timeout(2000 * CLOSING_DELAY)
    before = notebook.value(count)
    page.evaluate("""() => {
        const {setInterval: start, clearInterval: stop} = window;
        window.intervals = new Set();  // those at the pace of Play
        window.setInterval = (action, delay) => {
            const id = start(action, delay);
            if (delay === 20) intervals.add(id);
            return id;
        };
        window.clearInterval = (id) => (intervals.delete(id), stop(id));
    }""")
    for _ in range(5):
        page.locator(".pl-play").click()
        assert page.evaluate("intervals.size") == 1
        show("explore(Adaline(epochs=1000), SIX)")
    page.wait_for_timeout(2000 * CLOSING_DELAY)
    assert notebook.value(count) == before
    assert page.evaluate("intervals.size") == 0


def test_keyboard_full_screen_and_dark_theme(show, notebook):
    model = Perceptron(0.03, 6, None, START)
    page = show(f"explore({model!r}, SIX)")
    page.locator(".pl-panels").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", ","):
        page.keyboard.press(key)
    w = weights(model, SIX, epochs=3, eta=0.04)
    assert_shows(plot(page), w, SIX.X)
    assert "epoch 3" in plot(page).get_attribute("aria-label")

    small = plot(page).bounding_box()["height"]
    page.locator(".pl-full-screen").click()
    expect(page.locator(".pl-explorer:fullscreen .pl-eta")).to_be_visible()
    assert plot(page).bounding_box()["height"] > 1.5 * small
    assert_shows(plot(page), w, SIX.X)
    page.locator(".pl-full-screen").click()

    def ink_is(lightness):
        opaque = [c for c in colours(plot(page), GRID) if c[3] > 200 and np.ptp(c[:3]) < 40]
        assert abs(np.median(opaque) - lightness) < 40

    change = "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})"
    for theme, lightness in (("JupyterLab Dark", 255), ("JupyterLab Light", 0)):
        page.evaluate(change, theme)
        eventually(lambda lightness=lightness: ink_is(lightness))
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def check_neuron(page):
    view = View(np.full(2, -0.5), np.full(2, 2.0))
    press(page, "pl-threshold", "ArrowLeft", 3)
    press(page, "pl-w1", "ArrowLeft", 4)
    assert_shows(plot(page), [-0.5, -1, 1], datasets.xor().X, view)
    page.locator(".pl-x1 input").uncheck()
    page.locator(".pl-x2 input").check()
    expect(page.locator(".pl-current td")).to_have_text(["0", "1", "1", "1", "1 ✓"])
    expect(page.locator(".pl-outcome")).to_contain_text("differ from the target: 1")


def test_the_neuron(show, notebook):
    check_neuron(show("explore_neuron(target=datasets.xor())"))
    python_has(notebook, "view.neuron.w_", [-0.5, -1, 1])


@pytest.fixture
def open_saved(browser, tmp_path):
    """A narrow, high-density screen. Any request or console error fails the test."""
    page = browser.new_page(viewport={"width": 380, "height": 1100}, device_scale_factor=2)
    trouble = []
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))

    def save_and_open(view):
        view.save_html(tmp_path / "演示.html")
        page.goto((tmp_path / "演示.html").as_uri())
        page.locator(".pl-plot[data-area]").first.wait_for()
        return page

    yield save_and_open
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    page.close()
    assert not trouble


def test_a_saved_page_slides_plays_and_leaves_out_what_needs_python(open_saved):
    model = Adaline(0.002, 6, init=START)
    page = open_saved(explore(model, SIX, edit=True, drag_line=True, switches="init"))
    press(page, "pl-epoch", "ArrowLeft", 4)
    press(page, "pl-eta", "ArrowRight", 3)
    page.locator(".pl-previous").click()
    assert_shows(plot(page), weights(model, SIX, epochs=1, eta=0.004), SIX.X)
    page.locator(".pl-play").click()
    expect(page.locator(".pl-epoch output")).to_have_text("6")
    assert_shows(plot(page), weights(model, SIX, eta=0.004), SIX.X)
    assert plot(page).evaluate("canvas => canvas.width / canvas.clientWidth") == pytest.approx(
        2, 0.01
    )
    buttons = ["▶ Play", "■ Stop", "Previous epoch", "Next epoch", "Full screen"]
    assert page.locator("button:visible, select").all_inner_texts() == [*"−+−+", *buttons]
    page.locator(".pl-full-screen").click()
    expect(page.locator(".pl-explorer:fullscreen")).to_be_visible()


def test_a_saved_page_steps(open_saved):
    check_stepping(open_saved(explore(Perceptron(eta=0.1), IRIS, steps=True, epoch=0)))


def test_a_saved_neuron(open_saved):
    check_neuron(open_saved(explore_neuron(target=datasets.xor())))


def test_a_page_with_python_behind_it_can_host_every_control(browser):
    model, changes = Adaline(0.002, 6, init=START), {}
    view = explore(model, SIX, edit=True, switches="batch_size")
    view.observe(changes.update)

    def receive(message):
        changes.clear()
        return pack({"reply": view.receive(message), "changes": changes})

    page = browser.new_page()
    page.expose_function("receive", receive)
    page.set_content(f"""<style>{stylesheet()}</style><div class="pl-explorer"></div>
        <script type="module">{script("page.js")}
        const model = new PageModel(await readState("{pack(view.state())}"), async (message) => {{
            const {{ reply, changes }} = await readState(await receive(message));
            for (const [name, value] of Object.entries(changes)) model.set(name, value);
            return reply;
        }});
        openView(document.querySelector(".pl-explorer"), model);</script>""")
    page.locator(".pl-batch_size select").select_option(label="2")
    expect(page.locator(".pl-numbers")).to_contain_text("epoch 6")
    press(page, "pl-eta", "ArrowRight", 3)
    assert_shows(plot(page), weights(model, SIX, batch_size=2, eta=0.004), SIX.X)
    expect(page.locator(".pl-numbers")).to_contain_text("η = 0.004")
    assert (view.batch_size, view.eta) == (2, 0.004)
    page.locator(".pl-reset").click()
    expect(page.locator(".pl-numbers")).to_contain_text("η = 0.002")
    page.close()


def test_names_stay_text(show, open_saved):
    names = (["<b>x</b>", "_a", "$x_1$"], ["</script><i>", "$y$ <img src=x>"])
    X = np.column_stack([SIX.X, SIX.y])
    code = f"explore(Adaline(), datasets.Dataset({X.tolist()}, SIX.y, *{names}))"
    saved = open_saved(explore(Adaline(), datasets.Dataset(X, SIX.y, *names)))
    live = show(code)
    for page in (saved, live):
        expected = ["$y$ <img src=x> (positive)", "</script><i> (negative)", "misclassified"]
        expect(page.locator(".pl-name")).to_have_text(expected)
        assert plot(page).get_attribute("aria-label").startswith("_a against <b>x</b>.")
    options = live.locator(".pl-up option").all_inner_texts()
    assert [option.split(maxsplit=1)[1] for option in options] == names[0]
