"""Exported pages in Chromium, from a plain host on loopback, beside bare Pyodide."""

import gzip
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from perceptron_lab.course.export import export_course
from perceptron_lab.course.location import NOTEBOOKS
from perceptron_lab.course.runtime import NUMPY_WHEEL, get_runtime
from tests import jupyterlab, pages

from .explorer import DATA, SLIDERS, Bench
from .measuring import Row, compare

LESSONS = ["00_start_here", "02_perceptron"]
BARE_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("worker.js", {type: "module"}).onmessage = () => document.body.append("imported")
</script><body>"""
BARE_WORKER = f"""import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{packages: [new URL("{NUMPY_WHEEL}", location).href]}});
pyodide.runPython("import numpy");
postMessage("");"""
EXPLORERS = [f"from perceptron_lab import *\n{DATA}\nexplore(model, data, edit=True)"]


def web_pages() -> Iterator[Row]:
    runtime = get_runtime()
    with TemporaryDirectory() as scratch, jupyterlab.chromium() as browser:
        host = Path(scratch)
        others = [path.name for path in NOTEBOOKS.rglob("*.ipynb") if path.stem not in LESSONS]
        shutil.copytree(NOTEBOOKS, host / "chosen", ignore=shutil.ignore_patterns(*others))
        export_course(host / "live", host / "chosen", runtime)
        export_course(host / "reading", host / "chosen")
        export_course(host / "bench", pages.course_of(host / "course", *EXPLORERS), runtime)
        shutil.copytree(runtime, host / "bare")
        (host / "bare/index.html").write_text(BARE_PAGE, encoding="utf-8")
        (host / "bare/worker.js").write_text(BARE_WORKER, encoding="utf-8")
        with pages.serving(host) as (address, sent):
            yield from _opening(browser, address, host)
            yield from _downloads(browser, address, sent)
            yield from _pictures(browser, address)


def _opening(browser: Any, address: str, host: Path) -> Iterator[Row]:
    """Each time in a new browser profile, with nothing cached."""

    def bare() -> None:
        with browser.new_page() as page:
            page.goto(f"{address}/bare/")
            page.get_by_text("imported").wait_for()

    def sliders(url: str) -> None:
        with browser.new_page() as page:
            page.goto(url, wait_until="commit")
            page.wait_for_function("document.querySelector('[data-area]')")

    def first_check(url: str) -> None:
        with browser.new_page() as page:
            page.goto(url, wait_until="domcontentloaded")
            section = page.locator("[data-exercise]:has(textarea)").first
            section.locator(".run").dispatch_event("click")
            section.locator(".output").wait_for()

    for name in LESSONS:
        live, reading = (f"{address}/{kind}/en/{name}.html" for kind in ("live", "reading"))
        what = f"Opening `{name}`, to its first"
        peer = "the page exported without Python"
        yield compare(f"{what} explorer", partial(sliders, live), peer, partial(sliders, reading))
        peer = "Pyodide importing numpy"
        yield compare(f"{what} check", partial(first_check, live), peer, bare)
    from_disk = partial(first_check, (host / f"live/en/{LESSONS[0]}.html").as_uri())
    yield compare(f"Opening `{LESSONS[0]}` from disk, to its first check", from_disk, peer, bare)


def _downloads(browser: Any, address: str, sent: list[tuple[str, bytes]]) -> Iterator[Row]:
    def megabytes(page: Any, url: str, ready: str) -> float:
        sent.clear()
        page.goto(url)
        page.locator(ready).wait_for()
        return sum(len(gzip.compress(content, 6)) for _, content in sent) / 1e6

    with browser.new_page() as page:
        bare = megabytes(page, f"{address}/bare/", "text=imported")
        for which, name in zip(("first", "next"), LESSONS, strict=False):
            url = f"{address}/live/zh/{name}.html"
            ours = megabytes(page, url, "[data-python=ready]")
            what = f"Download for the {which} lesson, in Chinese, compressed"
            yield Row(what, ours, bare, "Pyodide and numpy", "MB")


def _pictures(browser: Any, address: str) -> Iterator[Row]:
    with browser.new_page(viewport={"width": 1200, "height": 1000}) as page:
        page.goto(f"{address}/bench/en/00_lesson.html")
        page.locator("[data-python=ready]").wait_for()
        bench = Bench(page)
        for name, slider in SLIDERS.items():
            yield Row(f"{name}: pictures a second", bench.slide(slider)[1], 50, "the aim", "/s")
        yield Row("Dragging a point: pictures a second", bench.drag()[1], 30, "the aim", "/s")
