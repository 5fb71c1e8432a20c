"""The explorer's Python side. test_explorer_in_browser.py checks what is drawn."""

import asyncio
import gc
import json
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import ipywidgets
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import perceptron_lab
from lessons import build
from perceptron_lab import (
    Adaline,
    LogisticRegression,
    Perceptron,
    TrainingWarning,
    datasets,
    explore,
    explore_neuron,
    set_language,
)
from perceptron_lab.explorer import Shown, rates, still
from perceptron_lab.explorer.jupyter import CLOSING_DELAY
from tests.running import code_cells, run

IRIS = datasets.iris()
each_learner = pytest.mark.parametrize("learner", [Perceptron, Adaline, LogisticRegression])


def quietly(model, data):
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        return model.fit(data.X, data.y)


def bytes_sent(view):
    """The size of the drawing widget's state. Its arrays must be finite."""
    arrays = []
    state = view.widget.get_state()
    header = json.dumps(state, allow_nan=False, default=lambda array: arrays.append(array))
    return len(header) + sum(map(len, arrays))


@pytest.mark.parametrize("eta", [0.3, 0.00048, 1, 7e-23, 0.123456789])
def test_the_slider_holds_the_rate_asked_for_and_shows_each_exactly(eta):
    grid = rates.rates_around(eta)
    assert len(grid) == 61 and grid[30] == eta and grid == sorted(set(grid))
    assert [float(rates.written(rate)) for rate in grid] == grid


@each_learner
@pytest.mark.parametrize(("size", "shuffle"), [(1, False), (1, True), (7, True), (None, False)])
def test_rates_trained_together_equal_rates_trained_alone(learner, size, shuffle):
    data = datasets.blobs(25, overlap=0.1)
    model = learner(0.001, 8, size, "random", shuffle)
    view = explore(model, data)
    view.state()
    for eta in rates.rates_around(0.001)[::4]:
        view.eta = eta
        alone = quietly(replace(model, eta=eta), data)
        assert view.model.status_ == alone.status_
        for name, expected in vars(alone.history_).items():
            assert_allclose(getattr(view.model.history_, name), expected, rtol=1e-7, atol=1e-12)
    assert not hasattr(model, "w_")


@each_learner
@pytest.mark.parametrize("init", [None, "random", [1, -1, 0.5]])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("epoch", "step"), [(4, 0), (0, 0), (0, 3), (1, 6), (1, 4)])
def test_the_call_reproduces_the_picture(learner, init, standardize, epoch, step):
    model = learner(epochs=9, init=init, batch_size=25 if step else learner.batch_size)
    view = explore(model, IRIS, standardize=standardize, steps=True)
    view.receive({"kind": "slide", "position": {"epoch": epoch, "step": step}})
    names = {**vars(perceptron_lab), "data": view.data}
    *setup, last = view.call.splitlines()
    exec("\n".join(setup), names)
    z = eval(last, names).decision_function(names["data"].X)
    assert_allclose(z, view.model.decision_function(IRIS.X), atol=1e-9)


def test_settings_can_be_read_and_set_with_or_without_widgets():
    for is_shown in (False, True):
        view = explore(Adaline(eta=0.0001, epochs=20), IRIS, switches=["batch_size", "init"])
        assert (not is_shown or view.widget) and not view.touched
        view.eta, view.epoch, view.batch_size, view.init = 0.00037, 7, 33, np.array([1, 0, 0])
        expected = Adaline(0.00037, 7, 33, [1, 0, 0]).fit(IRIS.X, IRIS.y)
        assert view.touched and view.eta == 0.00037 and "eta=0.00037, epoch=7" in view.summary
        assert_allclose(view.model.w_, expected.w_)
        assert view.errors == expected.history_.errors[-1]
        assert view.loss == pytest.approx(expected.history_.loss[-1])
        with pytest.raises(ValueError, match="batch_size"):
            view.batch_size = -1
        assert view.batch_size == 33


def test_condition_numbers_of_iris():
    view = explore(Adaline(eta=0.0001, epochs=5), IRIS, weight_space=True)
    assert "6,278" in view.state()["scene"]["panels"][0]["bowl"]["caption"]
    view.standardize = True
    assert "9.7." in view.state()["scene"]["panels"][0]["bowl"]["caption"]


ODD_DATA = {
    "tiny": (IRIS.X * 1e-9, IRIS.y),
    "huge": (IRIS.X * 1e9, IRIS.y),
    "offset": (IRIS.X + 1e9, IRIS.y),
    "constant column": (IRIS.X * [0, 1] + 0.1, IRIS.y),
    "all the same": ([[0, 0], [0, 0]], [True, False]),
    "two points": ([[1, 2], [3, 4]], ["是", "否"]),
    "opposite twins": ([[1], [1], [2], [0]], [99, 100, 100, 99]),
    "99 to 1": (IRIS.X, np.arange(100) == 70),
    "many features": (datasets.digits().X[:40], datasets.digits().y[:40]),
}


@each_learner
@pytest.mark.parametrize("eta", [None, 0.1])
@pytest.mark.parametrize("kind", ODD_DATA)
def test_any_data_gives_a_picture_and_a_message(learner, eta, kind):
    X, y = ODD_DATA[kind]
    before = np.array(X).copy()
    view = explore(learner(eta, 12), X, y, steps=True, weight_space=True, edit=True)
    assert bytes_sent(view) and view.figure()._repr_png_() and view.model.message_
    assert view.errors == (view.model.predict(view.data.X) != view.data.y).sum()
    assert_array_equal(X, before)
    view.close()


def test_many_points_are_thinned_with_a_note_but_all_are_trained_on():
    data = datasets.blobs(30_000, overlap=0.1)
    view = explore(Adaline(eta=1e-5, epochs=3), data)
    assert "10,000 of 30,000" in view.state()["scene"]["note"]
    assert_allclose(view.model.w_, Adaline(eta=1e-5, epochs=3).fit(data.X, data.y).w_)


@pytest.mark.parametrize("source", build.sources(), ids=build.name_of)
def test_every_explorer_in_the_course_is_under_a_megabyte(source, monkeypatch, tmp_path):
    made, make = [], Shown.__init__
    monkeypatch.setattr(Shown, "__init__", lambda view, **at: made.append(view) or make(view, **at))
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in code_cells(source, "zh", solved=source in build.lessons()):
        run(cell.source, names)
    assert made
    for view in made:
        view.save_html("page.html")
        assert bytes_sent(view) < 1e6 and (tmp_path / "page.html").stat().st_size < 1e6, view
        view.close()


def test_running_a_cell_again_frees_its_last_explorer():
    shell = InteractiveShell.instance()
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.push(vars(perceptron_lab) | {"explore": explore, "IRIS": IRIS})

    async def as_a_kernel_would(cell, code):
        shell.run_cell(code, store_history=True, cell_id=cell).raise_error()
        await asyncio.sleep(CLOSING_DELAY + 0.01)

    def run(cell, code):
        with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
            thread.submit(asyncio.run, as_a_kernel_would(cell, code)).result()
        gc.collect()
        return len(ipywidgets.widgets.widget._instances)

    try:
        code = "view = explore(Adaline(epochs=3), IRIS, edit=True); view"
        assert len({run("a", code) for _ in range(4)}) == 1
        run("b", "kept = view; kept")
        run("a", code)
        assert shell.user_ns["kept"]._widget.comm is not None
        run("b", "pass")
        assert shell.user_ns["kept"]._widget is None and shell.user_ns["kept"].widget.comm
    finally:
        InteractiveShell.clear_instance()


def test_a_view_keeps_its_language():
    set_language("zh")
    view = explore(Adaline(epochs=3), IRIS)
    set_language("en")
    assert view.state()["controls"][0][0]["label"] == "学习率" and "分错" in view.summary


def test_a_gif_has_one_different_picture_per_epoch(tmp_path):
    view = explore(Perceptron(eta=0.1), IRIS)
    view.save_gif(tmp_path / "动画.gif")
    with Image.open(tmp_path / "动画.gif") as gif:
        assert gif.n_frames == 6
    with pytest.raises(FileNotFoundError, match="does not exist"):
        view.save_gif(tmp_path / "nowhere" / "a.gif")


def test_a_stepping_gif_has_the_start_and_each_of_li_hangs_updates_in_view(tmp_path, monkeypatch):
    drawn, draw = [], still.still
    monkeypatch.setattr(still, "still", lambda *at: drawn.append(draw(*at)) or drawn[-1])
    model = Perceptron(eta=1, convention="lihang")
    explore(model, datasets.three_points(), steps=True).save_gif(tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 8
    table = [(1, 3, 3), (0, 2, 2), (-1, 1, 1), (-2, 0, 0), (-1, 3, 3), (-2, 2, 2), (-3, 1, 1)]
    _for_layout, _start, *updates = drawn
    for count, (figure, (b, *w)) in enumerate(zip(updates, table, strict=True), 1):
        axes = figure.axes[0]
        assert f"update {count} (" in axes.get_title() and str([b, *w]) in axes.get_title()
        if any(w):
            assert_allclose(axes.lines[0].get_xydata() @ w, -b, atol=1e-9)
            corners = np.array([axes.get_xlim(), axes.get_ylim()]).T
            assert (corners @ w + b).prod() < 0  # the line runs between them


def test_a_long_stepping_run_is_thinned_and_goes_to_its_end(tmp_path, monkeypatch):
    drawn, draw = [], still.still
    monkeypatch.setattr(still, "still", lambda *at: drawn.append(at[2:]) or draw(*at))
    monkeypatch.setattr(still, "MOST_GIF_FRAMES", 4)
    explore(Adaline(0.001, 40, batch_size=1), IRIS, steps=True).save_gif(tmp_path / "a.gif")
    _for_layout, *frames = drawn
    assert len(frames) == 4 and (frames[0], frames[-1]) == ((0, 0), (40, 0))


def test_a_picture_states_standardising_and_the_threshold():
    view = explore(LogisticRegression(0.01, 5), IRIS)
    assert "standardised" not in view.figure().axes[0].get_title()
    view.standardize, view.cutoff = True, 0.8
    heading = view.figure().axes[0].get_title()
    assert "standardised" in heading and "decision threshold 0.8" in heading


def test_the_neuron_view_can_be_set_and_read():
    view = explore_neuron(target=datasets.gate("nand"))
    assert not view.touched
    view.weights, view.threshold = [-1, -1], -1.5
    assert view.touched and view.neuron.predict(datasets.xor().X).tolist() == [1, 1, 1, 0]
    with pytest.raises(ValueError, match="steps of 0.5"):
        view.threshold = 0.3


def test_rounding_dust_is_shown_as_zero_but_a_small_weight_is_not():
    assert explore(Adaline(0.001, 5), IRIS.standardized()).model.w_[0] == 0
    assert explore(Adaline(0.0001, 5), IRIS.X * [1e-4, 1], IRIS.y).model.w_.all()


def test_exactly_at_the_limit_the_weights_bounce_for_ever():
    view = explore(Adaline(eta=0.2, epochs=12), [[-2], [-1], [1], [2]], [-1, -1, 1, 1])
    assert view.model.w_.tolist() == [0, 0] and view.errors == 2
    assert "back and forth" in view.model.message_


def test_compared_models_are_told_apart_in_the_readers_language():
    class Mine(Adaline):
        pass

    def titles(*models):
        return [panel["title"] for panel in explore(models, IRIS).state()["scene"]["panels"]]

    set_language("zh")
    assert titles(*(Adaline(1e-4, 2, batch_size=size) for size in (None, 10, 1))) == [
        "Adaline · 全批量",
        "Adaline · 每批 10 个",
        "Adaline · 逐样本",
    ]
    assert titles(Perceptron(0.1, 2), Mine(1e-4, 2)) == ["感知机", "Mine"]


def test_an_unseeded_model_is_one_run_however_often_it_is_retrained():
    model = Adaline(1e-4, 3, batch_size=1, init="random", shuffle=True, random_state=None)
    view = explore(model, IRIS)
    shown = view.model.w_
    view.close()
    assert_array_equal(view.model.w_, shown)
    assert_allclose(eval(view.call, {"Adaline": Adaline, "data": IRIS}).w_, shown)
