import os

import matplotlib
import numpy as np
import pytest

from perceptron_lab import set_language
from perceptron_lab.course import cli
from perceptron_lab.course.runtime import RuntimeUnavailable, get_runtime
from perceptron_lab.exercises import record, stores
from tests import jupyterlab

matplotlib.use("agg")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers, which already use every core


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "site"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def settings_as_new():
    """Lessons change the language, print options and plot style, and checks record progress."""
    record.use(stores.Store())
    with np.printoptions(legacy=False), matplotlib.rc_context():
        yield
    set_language("en")


@pytest.fixture(scope="session")
def browser():
    if not jupyterlab.find_browser():
        reason = "No Chromium or Chrome on PATH. Install one, or set CHROMIUM to its full path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with jupyterlab.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def runtime():
    """The folder with Pyodide and numpy's wheel."""
    try:
        return get_runtime()
    except RuntimeUnavailable as reason:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(reason))


@pytest.fixture(scope="session")
def site(tmp_path_factory, runtime):
    """The whole course, exported once."""
    folder = tmp_path_factory.mktemp("host") / "a teacher" / "课程"
    cli.main(["export", str(folder)])
    return folder


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyterlab.jupyterlab(tmp_path_factory.mktemp("lab")) as running:
        yield running
