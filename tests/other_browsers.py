"""Firefox, WebKit and Jupyter Notebook 7. They need installing, so only .ci/run names this file."""

import shutil
import time
from contextlib import suppress

import nbformat
import numpy as np
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from numpy.testing import assert_allclose, assert_equal
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from perceptron_lab import Adaline, datasets
from perceptron_lab.course.export import export_course
from perceptron_lab.explorer.rates import rates_around
from tests import jupyterlab
from tests.pages import course_of, serving
from tests.pixels import assert_shows, eventually, on_screen
from tests.test_explorer_in_browser import SIX, SIX_VIEW, drag, plot, press, weights
from tests.test_pages_in_browser import CELLS, RIGHT

PATIENCE_MS = 600_000  # on a busy machine, these browsers take minutes to start a page's Python
MODEL = Adaline(0.002, 6, init=[-0.9, 0, 0.6])
EXPLORER = f"""\
from perceptron_lab import Adaline, check, datasets, explore
view = explore({MODEL!r}, datasets.six_points(), edit=True, switches=["batch_size"])
view"""
MOVED = np.array([[1.5, 4], *SIX.X[1:]])
MOVE = SIX_VIEW.to_view(np.array([SIX.X[0], MOVED[0]]))


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    # The driver would let files share their storage, which a reader's Firefox does not.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.set_capability("browserName", "MiniBrowser")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def threads_of(browser):
    processes = psutil.Process(browser.service.process.pid).children(recursive=True)
    names = []
    for process in processes:
        for thread in process.threads():
            with suppress(psutil.NoSuchProcess):  # it has just ended
                names.append(psutil.Process(thread.id).name())
    return names


@pytest.fixture(scope="module")
def homes(tmp_path_factory, runtime):
    folder = tmp_path_factory.mktemp("pages")
    export_course(folder / "site", course_of(folder / "course", *CELLS[:5]), runtime)
    with serving(folder) as (address, _):
        yield {"disk": (folder / "site").as_uri(), "host": f"{address}/site"}


@pytest.mark.parametrize("place", ["disk", "host"])
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_lesson_can_be_done(start, place, homes):
    with start() as browser:

        def find(selector):
            found = browser.find_element("css selector", selector)
            browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
            return found

        def wait_for(selector, words):
            waiting = WebDriverWait(browser, PATIENCE_MS / 1000)
            waiting.until(lambda _: words in find(selector).get_property("innerText"))

        def run(cell, code):
            editor = find(f"[data-cell={cell}] textarea")
            editor.clear()
            editor.send_keys(code.replace("\n", Keys.ENTER))  # WebKit's driver drops a plain "\n"
            editor.send_keys(Keys.SHIFT, Keys.ENTER)

        browser.get(f"{homes[place]}/en/00_lesson.html")
        wait_for(".pl-numbers", "η = 0.3")
        find(".pl-eta [type=range]").send_keys(Keys.LEFT)
        find("[data-cell=cell4] .run").click()
        wait_for("[data-cell=cell4] .outputs", "✓")
        wait_for(".status", "ready")
        run("cell2", "while True: pass")  # nothing else is left to run, so Stop meets this cell
        wait_for(".status", "Running")
        time.sleep(2)  # so that the browser has compiled the loop
        find(".toolbar .stop").click()
        wait_for("[data-cell=cell2] .outputs", "Stopped")
        run("cell2", RIGHT)
        wait_for("[data-cell=cell2] .outputs", "✓")
        if start is webkit:  # which can leave a stopped loop running unseen
            eventually(lambda: assert_equal(threads_of(browser).count("WebCore: Worker"), 1))
        find(".pl-reset").click()
        wait_for(".pl-numbers", "η = 0.3")

        browser.refresh()
        assert find("[data-cell=cell2] textarea").get_property("value") == RIGHT
        find(".site .name").click()
        wait_for(".progress", "2 / 2")


class Tab:
    """The few methods of a Playwright page that tests/jupyterlab.py calls, for Selenium."""

    def __init__(self, browser):
        self.browser, self.goto = browser, browser.get

    def evaluate(self, code, *values):
        call = f"const it = ({code}); return typeof it === 'function' ? it(...arguments) : it"
        return self.browser.execute_script(call, *values)

    def wait_for_function(self, code, timeout=PATIENCE_MS):
        return WebDriverWait(self.browser, timeout / 1000).until(lambda _: self.evaluate(code))

    def find(self, selector):
        return self.wait_for_function(f"document.querySelector({selector!r})")


class Canvas:
    """The same for tests/pixels.py."""

    def __init__(self, tab):
        self.tab, self.element = tab, tab.find(".pl-plot[data-area]")
        self.get_attribute = self.element.get_dom_attribute

    def evaluate(self, code, *values):
        return self.tab.evaluate(code, self.element, *values)

    def bounding_box(self):
        return self.evaluate("canvas => canvas.getBoundingClientRect().toJSON()")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with jupyterlab.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running


def follows_the_moved_point(notebook, canvas, **settings):
    """Python has the new points, and the picture is of a model trained on them."""
    eventually(lambda: assert_allclose(notebook.value("view.data.X"), MOVED, atol=0.04))
    edited = datasets.as_dataset(notebook.value("view.data.X"), SIX.y)
    assert_shows(canvas, weights(MODEL, edited, **settings), edited.X, SIX_VIEW)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_explorer_in_jupyterlab(start, server):
    with start() as browser:
        browser.set_window_size(1200, 1000)
        tab = Tab(browser)
        notebook = server.new(tab, EXPLORER)
        notebook.run(0)
        canvas = Canvas(tab)
        assert_shows(canvas, weights(MODEL, SIX), SIX.X)

        # A slider by its keys, the other by the mouse, and the explorer's own keys.
        tab.find(".pl-epoch [type=range]").send_keys(Keys.LEFT * 3)
        assert_shows(canvas, weights(MODEL, SIX, epochs=3), SIX.X)
        mouse = ActionChains(browser).click_and_hold(tab.find(".pl-eta [type=range]"))
        mouse.move_by_offset(30, 0).release().perform()
        eta = float(tab.find(".pl-eta .pl-readout").get_property("value"))
        assert eta > MODEL.eta
        assert_shows(canvas, weights(MODEL, SIX, epochs=3, eta=eta), SIX.X)
        tab.find(".pl-panels").send_keys(Keys.LEFT * 2)
        assert tab.find(".pl-epoch .pl-readout").text == "1"
        settings = {"epochs": 1, "eta": eta}
        assert_shows(canvas, weights(MODEL, SIX, **settings), SIX.X)

        # These two need Python to train again.
        Select(tab.find(".pl-batch_size select")).select_by_visible_text("1")
        settings["batch_size"] = 1
        assert_shows(canvas, weights(MODEL, SIX, **settings), SIX.X)
        mouse = ActionChains(browser)
        pointer = mouse.w3c_actions.pointer_action
        begin, end = (map(round, on_screen(canvas, place)) for place in MOVE)
        pointer.move_to_location(*begin).pointer_down().move_to_location(*end).pointer_up()
        mouse.perform()
        follows_the_moved_point(notebook, canvas, **settings)


def test_the_explorer_and_a_check_in_jupyter_notebook(browser, tmp_path):
    answer = 'check("00-final-mark", lambda marks: marks @ [0.2, 0.3, 0.5])'
    lesson = new_notebook(cells=[new_code_cell(EXPLORER), new_code_cell(answer)])
    lesson.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    with (
        jupyterlab.jupyterlab(tmp_path, app="notebook") as server,
        browser.new_page(viewport={"width": 1200, "height": 1200}) as page,
    ):
        page.goto(f"{server.address}/notebooks/lesson.ipynb?token={server.token}")
        notebook = jupyterlab.Notebook(page)
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        notebook.run_all()
        expect(page.locator(".jp-OutputArea").nth(1)).to_contain_text("✓")
        assert_shows(plot(page), weights(MODEL, SIX), SIX.X)
        press(page, "pl-epoch", "ArrowLeft", 3)
        press(page, "pl-eta", "ArrowRight", 4)
        settings = {"epochs": 3, "eta": rates_around(MODEL.eta)[34]}
        assert_shows(plot(page), weights(MODEL, SIX, **settings), SIX.X)
        drag(page, *MOVE)
        follows_the_moved_point(notebook, plot(page), **settings)

        page.locator(".pl-panels").press("a")  # the notebook's key for a new cell
        page.keyboard.press("Shift+Enter")  # but this one is still the notebook's
        expect(page.locator(".jp-InputPrompt")).to_have_text(["[3]:", "[2]:"])
