"""Run All in real JupyterLab, lesson by lesson.

Playwright copies every message from the kernel, which slows a notebook with many pictures. So it
opens the notebook and leaves, and the page times itself.
"""

import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
from playwright.sync_api import sync_playwright

from perceptron_lab.course.location import NOTEBOOKS
from tests import jupyterlab

from .measuring import Row

ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);"
ROUNDS = 7
LESSONS_PER_PEER = 3  # every ratio depends on the peer, so it runs more often
AWAY = 6.5  # seconds
TIME_ITSELF = """() => {
    const runAll = () => jupyterapp.commands.execute("notebook:run-all-cells");
    const restart = () => jupyterapp.shell.currentWidget.sessionContext.restartKernel();
    const seconds = async (action) => {
        const start = performance.now();
        await action();
        return (performance.now() - start) / 1000;
    };
    setTimeout(async () => {
        window.times = [await seconds(runAll), await seconds(restart) + await seconds(runAll)];
    }, 2000); // the page is still typesetting
}"""


@contextmanager
def lone_chromium() -> Iterator[Callable[[], Any]]:
    """Yields a way to connect to a browser that stays open between connections."""
    port = jupyterlab.free_port()
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile, sync_playwright() as playwright:
        command = [jupyterlab.find_browser(), *jupyterlab.QUIET_CHROMIUM, "--headless"]
        command += ["--no-sandbox", "--window-size=1200,1000", f"--user-data-dir={profile}"]
        command += [f"--remote-debugging-port={port}", "about:blank"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                jupyterlab.wait_for_port(port, browser)
                yield partial(playwright.chromium.connect_over_cdp, f"http://127.0.0.1:{port}")
            finally:
                browser.terminate()


def run_all(connect: Callable[[], Any], lab: Any, path: Path) -> list[float]:
    """Seconds until the last cell has finished: with a new kernel waiting, and with a restart."""
    with connect() as browser:
        lab.open(browser.contexts[0].new_page(), path.name).page.evaluate(TIME_ITSELF)
    time.sleep(AWAY)
    with connect() as browser:
        [page] = (page for page in browser.contexts[0].pages if lab.address in page.url)
        times: list[float] = page.wait_for_function("window.times").json_value()
        jupyterlab.Notebook(page).close()
    return times


def lessons() -> Iterator[Row]:
    with TemporaryDirectory() as parent, lone_chromium() as connect:
        folder = shutil.copytree(NOTEBOOKS / "zh", Path(parent, "zh"))
        paths, peer_path = sorted(folder.glob("*.ipynb")), folder / "one_plot.ipynb"
        one_plot = nbformat.read(paths[0], 4)
        one_plot.cells = [nbformat.v4.new_code_cell(ONE_PLOT)]
        nbformat.write(one_plot, peer_path)
        times: dict[Path, list[list[float]]] = defaultdict(list)
        with jupyterlab.jupyterlab(folder, as_installed=True) as lab:
            for turn, path in enumerate(paths * ROUNDS):  # so that a slow minute is shared out
                if turn % LESSONS_PER_PEER == 0:
                    times[peer_path].append(run_all(connect, lab, peer_path))
                times[path].append(run_all(connect, lab, path))
    peer = np.median(times[peer_path], axis=0)
    for path in paths:
        waiting, restarted = np.median(times[path], axis=0)
        yield Row(f"{path.stem}: restart and Run All", restarted, peer[1], "one plot")
        yield Row(f"{path.stem}: Run All alone", waiting, peer[0], "one plot")
