"""The learner's own code, and other books' arithmetic, in real JupyterLab."""

import inspect

import numpy as np
import pytest
from playwright.sync_api import expect

from perceptron_lab import explore
from tests.pixels import assert_shows
from tests.test_explorer_in_browser import SIX, SIX_VIEW, drag, plot, press
from tests.test_explorer_in_browser import notebook as notebook
from tests.test_explorer_in_browser import show as show


def train(X, y, eta, epochs):
    inputs, w = np.column_stack([np.ones(len(X)), X]), np.array([-0.9, 0, 0.6])
    yield w
    assert eta < 0.03, "too fast"
    for _ in range(epochs):
        w += eta * (y - np.where(inputs @ w >= 0, 1, -1)) @ inputs
        yield w


def last(X, eta, epochs):
    return list(train(X, SIX.y, eta, epochs))[-1]


@pytest.fixture(autouse=True)
def their_code(notebook):
    notebook.run(3, "import numpy as np\n" + inspect.getsource(train))


def test_both_sliders_and_a_dragged_point_run_their_code(show, notebook):
    page = show("explore(train, SIX, eta=0.012, epochs=6, edit=True)")
    assert_shows(plot(page), last(SIX.X, 0.012, 6), SIX.X)
    press(page, "pl-epoch", "ArrowLeft")
    assert_shows(plot(page), last(SIX.X, 0.012, 5), SIX.X)
    press(page, "pl-eta", "ArrowLeft", 7)
    expect(page.locator(".pl-numbers")).to_contain_text("η = 0.0025")
    assert_shows(plot(page), last(SIX.X, 0.0025, 5), SIX.X)
    press(page, "pl-eta", "ArrowRight", 12)
    expect(page.locator(".pl-outcome")).to_contain_text('line 5, in train: assert eta < 0.03, "too')
    press(page, "pl-eta", "ArrowLeft", 5)
    drag(page, SIX_VIEW.to_view(SIX.X[5]), (0.8, 0.8))
    expect(page.locator(".pl-outcome")).not_to_contain_text("Training")
    moved = np.array(notebook.value("view.data.X"))
    assert (moved[5] != SIX.X[5]).all()
    assert_shows(plot(page), last(moved, 0.012, 5), moved, SIX_VIEW)


def test_their_steps_are_whole_epochs_with_no_arithmetic(show):
    page = show("explore(train, SIX, eta=0.012, epochs=6, steps=True, epoch=0)")
    page.locator(".pl-next").click()
    expect(page.locator(".pl-numbers")).to_contain_text("epoch 1 ·")
    expect(page.locator(".pl-arithmetic")).to_contain_text("move a whole epoch")


def test_beside_ours_the_difference_is_on_screen(show):
    page = show("explore([train, Adaline(0.012, 6, init=[-0.9, 0, 0.6])], SIX)")
    expect(page.locator(".pl-outcome").first).to_contain_text("built-in Adaline after epoch 1")


def test_a_saved_page_has_their_other_rates(browser, tmp_path):
    explore(train, SIX, eta=0.012, epochs=6).save_html(tmp_path / "mine.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "mine.html").as_uri())
        press(page, "pl-eta", "ArrowLeft", 7)
        assert_shows(plot(page), last(SIX.X, 0.0025, 6), SIX.X)


def test_li_hangs_seven_updates_appear_in_order_in_his_own_terms(show):
    page = show(
        "explore(Perceptron(1, convention='lihang'), datasets.three_points(), steps=True, epoch=0)"
    )
    for after in ("1, 3, 3", "0, 2, 2", "−1, 1, 1", "−2, 0, 0", "−1, 3, 3", "−2, 2, 2", "−3, 1, 1"):
        page.locator(".pl-next-change").click()
        expect(page.locator(".pl-arithmetic")).to_contain_text(f"Δw = ({after})")
        expect(page.locator(".pl-arithmetic")).to_contain_text("Δw = η y x = 1 ×")
        expect(page.locator(".pl-outcome")).not_to_contain_text("out of")


@pytest.mark.parametrize(
    ("model", "written"),
    [
        ("Perceptron(1, convention='zhou', init=[1, 0, 0])", "(y − o) x = 1 × (−1) × (1, 1, 1)"),
        ("Adaline(0.03, 2, reduction='mean')", "η (1/n) Σ (y − o) x = (0.01, 0.06, 0.05)"),
    ],
)
def test_the_arithmetic_follows_the_convention_and_the_reduction(show, model, written):
    page = show(f"explore({model}, datasets.three_points(), steps=True, epoch=0)")
    page.locator(".pl-next-change").click()
    expect(page.locator(".pl-arithmetic")).to_contain_text(written)
