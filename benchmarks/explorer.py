"""The explorer in real JupyterLab and Chromium, beside `interact` and bqplot."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from perceptron_lab import datasets
from perceptron_lab.geometry import View
from tests import jupyterlab
from tests.pixels import on_screen

from .measuring import Row, compare

HERE = Path(__file__).parent
DATA = 'data, model = datasets.blobs(100, overlap=0.1), Adaline(0.0002, 50, init="random")'
SET_UP = f"""
import gc, sys, time, psutil
sys.path.append({str(HERE.parent)!r})
from benchmarks.peers import train, train_curved, with_bqplot, with_interact
from perceptron_lab import *
{DATA}
"""
LARGE = {
    "10,000 points": 'Adaline(2e-6, 50, init="random"), datasets.blobs(10_000, overlap=0.1)',
    "1,000 epochs": 'Adaline(1e-5, 1000, init="random"), data',
}
SLIDERS = {"Learning rate": "pl-eta", "Epoch": "pl-epoch"}
MEMORY_HELD = "(gc.collect(), psutil.Process().memory_info().rss)[1]"
FRAME = 1 / 60
SWEEP = 24  # notches before a slider turns back


class Bench:
    def __init__(self, page: Any, notebook: Any = None) -> None:
        self.page, self.notebook = page, notebook
        self.page.evaluate((HERE / "pictures.js").read_text(encoding="utf-8"))

    def settle(self) -> None:
        """Wait until no new picture comes, and forget the earlier ones."""
        while True:
            self.page.evaluate("inputs.length = pictures.length = 0")
            self.page.wait_for_timeout(450)
            if not self.page.evaluate("pictures.length"):
                return

    def response(self, act: Callable[[int], object], times: int = 25) -> float:
        """Seconds from an input to the first frame that shows it."""
        waits = []
        for number in range(times):
            self.settle()
            act(number)
            self.page.wait_for_function("pictures.length")
            waits.append(self.page.evaluate("pictures[0] - inputs.at(-1)") / 1000)
        return median(waits)

    def pictures_a_second(self, act: Callable[[int], object]) -> float:
        """The best over several paces of input, because a flood can choke a slow widget."""
        return max(self._pictures_at(pace, act) for pace in (10, 30, 120))

    def _pictures_at(self, pace: int, act: Callable[[int], object], seconds: int = 3) -> float:
        self.settle()
        start, numbers = time.perf_counter(), count()
        while (elapsed := time.perf_counter() - start) < seconds:
            number = next(numbers)
            time.sleep(max(0, number / pace - elapsed))
            act(number)
        return self.page.evaluate("pictures.length") / (time.perf_counter() - start)

    def show(self, code: str) -> None:
        self.notebook.run(1, code)
        self.page.locator(".pl-epoch [role=slider]").wait_for()
        self.settle()

    def slide(self, slider: str) -> tuple[float, float]:
        """(response, pictures a second)."""
        self.page.locator(f".{slider} [role=slider]").focus()

        place, way = 0, -1

        def press(_: int, sweep: int = SWEEP) -> None:
            nonlocal place, way
            way = 1 if place <= -sweep else -1 if place == 0 else way
            place += way
            self.page.keyboard.press("ArrowRight" if way > 0 else "ArrowLeft")

        measured = self.response(partial(press, sweep=6)), self.pictures_a_second(press)
        for _ in range(-place):  # back to where it was
            self.page.keyboard.press("ArrowRight")
        return measured

    def new_rate(self) -> float:
        """The response to a rate that the learner's code has yet to be run with."""
        self.page.locator(".pl-eta [role=slider]").focus()
        return self.response(lambda _: self.page.keyboard.press("ArrowRight"), times=9)

    def drag(self) -> tuple[float, float]:
        """Take a point round in a circle, with retraining."""
        X = datasets.blobs(100, overlap=0.1).X
        x, y = on_screen(self.page.locator(".pl-plot"), View.around(X).to_view(X[0]))
        self.page.mouse.move(x, y)
        self.page.mouse.down()

        def move(number: int) -> None:
            self.page.mouse.move(x + 40 * np.cos(number / 5), y + 40 * np.sin(number / 5))

        response = self.response(move)
        self.settle()
        rate = self.page.evaluate("([x, y]) => circle(x, y, 3)", [x, y])
        self.page.mouse.up()
        return response, rate

    @contextmanager
    def busy_kernel(self) -> Iterator[None]:
        self.notebook.edit(2, "try:\n    while True: pass\nexcept KeyboardInterrupt: pass")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
        yield
        self.notebook.command("notebook:interrupt-kernel")
        self.page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
        self.settle()


@contextmanager
def new_bench() -> Iterator[Bench]:
    with (
        TemporaryDirectory() as folder,
        jupyterlab.chromium() as browser,
        jupyterlab.jupyterlab(folder) as lab,
    ):
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        notebook = lab.new(page, SET_UP, "", "")
        notebook.run(0)
        yield Bench(page, notebook)


def both_rows(
    what: str, ours: tuple[float, float], peer_name: str, peer: tuple[float, float]
) -> Iterator[Row]:
    yield Row(f"{what}: response", ours[0], peer[0], peer_name)
    yield Row(f"{what}: pictures a second", ours[1], peer[1], peer_name, "/s")


def sliders() -> Iterator[Row]:
    with new_bench() as bench:

        def measure(code: str) -> dict[str, tuple[float, float]]:
            bench.show(code)
            return {name: bench.slide(slider) for name, slider in SLIDERS.items()}

        peers = {peer: measure(f"with_{peer}(model, data)") for peer in ("interact", "bqplot")}
        ours = measure("explore(model, data)")
        bench.show("explore(model, data)")
        with bench.busy_kernel():
            busy = {name: bench.slide(slider) for name, slider in SLIDERS.items()}
        for name in SLIDERS:
            for peer, theirs in peers.items():
                yield from both_rows(name, ours[name], peer, theirs[name])
            what = f"{name}, kernel busy"
            yield from both_rows(what, busy[name], "bqplot, kernel idle", peers["bqplot"][name])

        retraining = peers["interact"]["Learning rate"]
        bench.show("explore(model, data, edit=True)")
        yield from both_rows("Dragging a point", bench.drag(), "interact", retraining)
        for size, arguments in LARGE.items():
            for name, (_, rate) in measure(f"explore({arguments})").items():
                what = f"{name}, {size}: pictures a second"
                yield Row(what, rate, ours[name][1], "ours, 100 points, 50 epochs", "/s")


def own_code() -> Iterator[Row]:
    with new_bench() as bench:
        short = "Adaline(0.0002, 20, batch_size=1)"
        bench.show(f"with_interact({short}, data, is_own=True)")
        peer = {name: bench.slide(slider) for name, slider in SLIDERS.items()}
        bench.show("explore(train, data, eta=0.0002)")
        untrained = bench.new_rate()
        bench.slide("pl-eta")  # trains the rates that the next sweep meets
        for name, slider in SLIDERS.items():
            yield from both_rows(
                f"Own function: {name}", bench.slide(slider), "interact", peer[name]
            )
        yield Row("Own function: a new rate", untrained, peer["Learning rate"][0], "interact")

        def first_picture(code: str) -> None:
            bench.notebook.command("notebook:clear-all-cell-outputs")
            bench.notebook.run(1, code)
            bench.page.wait_for_function("document.querySelector('.pl-plot[data-area]')")

        own = partial(first_picture, "explore(train, data, eta=0.0002)")
        ours = partial(first_picture, f"explore({short}, data)")
        yield compare("Own function: the first picture", own, "our model", ours)


def regions() -> Iterator[Row]:
    with new_bench() as bench:
        for points, epochs in ((100, 50), (2000, 200)):
            data = f"datasets.ring({points}), test=datasets.ring({points}, seed=1)"
            bench.show(f"explore(train_curved, {data}, eta=0.01, epochs={epochs})")
            what = f"Regions, {points:,} points and as many held out, {epochs} epochs"
            yield Row(f"{what}: epochs a second", bench.slide("pl-epoch")[1], 50, "the aim", "/s")
            yield Row(f"{what}: a new rate", bench.new_rate(), FRAME, "a frame")


def memory() -> Iterator[Row]:
    with new_bench() as bench:

        def after(runs: int) -> float:
            for _ in range(runs):
                bench.notebook.run(1, "explore(model, data, edit=True)")
            bench.settle()
            return bench.notebook.value(MEMORY_HELD) / 1e6

        before = after(100)
        yield Row("Kernel after 500 runs of a cell", after(400), before, "after 100 runs", "MB")
