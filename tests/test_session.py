"""The Python behind a page, run here: what runs unasked, and what is left out."""

import random
import sys

import pytest

from perceptron_lab import tables  # noqa: F401 (loaded before a session puts its own button in)
from perceptron_lab.course.in_browser import outputs
from perceptron_lab.course.in_browser.session import Session
from tests.running import run


class Page:
    """As much of the page's script as a session needs."""

    def __init__(self, *sources):
        self.cells = [{"id": str(k), "source": s, "original": s} for k, s in enumerate(sources)]
        self.events = []
        self.session = Session("en", self.events.append, outputs.output)

    def run(self, place, source=None, **request):
        self.events.clear()
        self.cells[place]["source"] = source or self.cells[place]["source"]
        self.session.handle({"kind": "run", "cell": str(place), "cells": self.cells} | request)
        finished = [event for event in self.events if "finished" in event]
        for event in finished:
            self.cells[int(event["finished"])]["shown"] = event["fingerprint"]
        self.ran, self.last = [int(event["finished"]) for event in finished], finished[-1]
        return "\n".join(output["text"].rstrip() for output in self.last["outputs"])


@pytest.fixture(autouse=True)
def jupyters_button_comes_back(monkeypatch):
    name = "perceptron_lab.tables.upload"
    monkeypatch.setitem(sys.modules, name, sys.modules[name])


def test_only_what_a_cell_depends_on_runs_and_only_once():
    page = Page("import math", "a = [1]", "b = math.sqrt(4)", "a.append(2)", "sum(a)")
    assert (page.run(4), page.ran) == ("3", [0, 1, 3, 4])
    assert (page.run(4), page.ran) == ("3", [4])
    page.cells[1]["source"] = "a = [10]"
    assert (page.run(4), page.ran) == ("12", [1, 3, 4])


@pytest.mark.parametrize("seed", range(100))
def test_in_any_order_each_cell_shows_what_it_would_from_the_top(seed):
    draw = random.Random(seed)
    forms = ["{0} = {1} + {2} + 1", "def f():\n    return {0} * 2", "{0} = f() - {1}"]
    forms += ["{0} = sum([{1} * k for k in range(3)])", "if {1} > 9:\n    {0} = 0"]
    sources = ["a, b, c, d = 1, 2, 3, 4\nf = int\na"]
    for _ in range(10):
        letters = draw.sample("abcd", 3)
        sources.append(f"{draw.choice(forms).format(*letters)}\n{letters[0]}")
    names = {}
    from_the_top = [str(run(source, names)) for source in sources]
    page = Page(*sources)
    for place in draw.sample(range(1, 11), 10):
        assert page.run(place) == from_the_top[place]


def test_running_a_cell_again_goes_on_from_its_own_result():
    page = Page("n = 0", "n = n + 1\nn")
    assert [page.run(1) for _ in range(3)] == ["1", "2", "3"]
    assert page.run(1, "n") == "0"


def test_cells_go_on_past_a_missing_package_and_nothing_stale_stands_in():
    page = Page(
        "import math, no_such_package.pyplot as plt\nmodel = 'old'",
        "ys = []\nfor x in (1, 4):\n    ys.append(math.sqrt(x))\n    plt.plot(ys)\nprint('kept')",
        "ys",
        "figure, model = plt.subplots()",
        "print(model)",
    )
    assert (page.run(0), page.last["needs"]) == ("", "")
    assert (page.run(1), page.last["needs"]) == ("kept", "no_such_package")
    assert (page.run(2), page.last["needs"]) == ("[1.0, 2.0]", "")
    assert (page.run(4), page.last["needs"]) == ("", "no_such_package")


def test_an_error_quotes_the_learners_lines_and_names_a_failed_cell_above():
    page = Page("x = 1", "y = x", "def f():\n    return y / 0\nf()")
    said = page.run(2)
    assert "line 2, in f\n    return y / 0" in said and "running.py" not in said
    assert "ZeroDivisionError" in said and not page.last["failedAbove"]
    page = Page("x = 1", "y = x", "y")
    page.cells[1]["source"] = "y = (x"
    assert "NameError" in page.run(2) and page.last["failedAbove"] == "1"


def test_outputs_keep_their_order_stay_text_and_have_an_end():
    page = Page("from IPython.display import display\nprint('<b>')\ndisplay(1)\nprint(2)\n3")
    assert page.run(0) == "<b>\n1\n2\n3" and "&lt;b&gt;" in page.last["outputs"][0]["html"]
    assert page.run(0, "3;") == ""
    assert len(page.run(0, "for k in range(10**5): print(k)")) == 20_001
    assert "SystemExit" in page.run(0, "raise SystemExit")


def test_markdown_uses_the_formulas_that_the_export_typeset():
    html = outputs.markdown_as_html("$w$ $a<b$ <i> [x](01_a.ipynb)", {"w": "<math>w</math>"})
    assert '<math>w</math> <code>a&lt;b</code> &lt;i&gt; <a href="01_a.html">' in html
