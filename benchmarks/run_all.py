"""Restart and Run All in real JupyterLab, lesson by lesson, beside a notebook with one plot."""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from perceptron_lab.course.location import NOTEBOOKS
from tests import jupyterlab

from .measuring import Row

ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);"
ROUNDS = 3
RESTART_AND_RUN_ALL = """async () => {
    const start = performance.now();
    await jupyterapp.shell.currentWidget.sessionContext.restartKernel();
    await jupyterapp.commands.execute("notebook:run-all-cells");
    return (performance.now() - start) / 1000;
}"""


def restart_and_run_all(browser: Any, lab: Any, path: Path) -> list[float]:
    """Seconds until the last cell has finished, in each round."""
    notebook = lab.open(browser.new_page(viewport={"width": 1200, "height": 1000}), path.name)
    notebook.page.wait_for_timeout(2000)  # the page is still typesetting
    seconds = [notebook.page.evaluate(RESTART_AND_RUN_ALL) for _ in range(ROUNDS)]
    notebook.close()
    return seconds


def lessons() -> Iterator[Row]:
    with TemporaryDirectory() as parent, jupyterlab.chromium() as browser:
        folder = shutil.copytree(NOTEBOOKS / "zh", Path(parent, "zh"))
        paths, peer = sorted(folder.glob("*.ipynb")), folder / "one_plot.ipynb"
        one_plot = nbformat.read(paths[0], 4)
        one_plot.cells = [nbformat.v4.new_code_cell(ONE_PLOT)]
        nbformat.write(one_plot, peer)
        times: dict[Path, list[float]] = defaultdict(list)
        with jupyterlab.jupyterlab(folder, as_installed=True) as lab:
            for path in [peer, *paths[:10], peer, *paths[10:], peer]:  # in case the machine slows
                times[path] += restart_and_run_all(browser, lab, path)
    for path in paths:
        what = f"{path.stem}: restart and Run All"
        yield Row(what, median(times[path]), median(times[peer]), "one plot")
