"""Exported pages in Firefox and WebKit. It needs their drivers, so only .ci/run names this file."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from perceptron_lab.course.export import export_course
from tests.pages import PATIENCE_MS, course_of, serving
from tests.test_pages_in_browser import CELLS, RIGHT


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


@pytest.fixture(scope="module")
def homes(tmp_path_factory, runtime):
    folder = tmp_path_factory.mktemp("pages")
    export_course(folder / "site", course_of(folder / "course", *CELLS), runtime)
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
            editor.send_keys(code)
            editor.send_keys(Keys.SHIFT, Keys.ENTER)

        browser.get(f"{homes[place]}/en/00_lesson.html")
        wait_for(".pl-numbers", "η = 0.3")
        find(".pl-eta [type=range]").send_keys(Keys.LEFT)
        run("cell2", "while True: pass")
        wait_for(".status", "Running")
        find(".toolbar .stop").click()
        run("cell2", RIGHT)
        wait_for("[data-cell=cell2] .outputs", "✓")
        find("[data-cell=cell4] .run").click()
        wait_for("[data-cell=cell4] .outputs", "✓")
        find(".pl-reset").click()
        wait_for(".pl-numbers", "η = 0.3")

        browser.refresh()
        assert find("[data-cell=cell2] textarea").get_property("value") == RIGHT
        find(".site .name").click()
        wait_for(".progress", "2 / 2")
