"""Exported pages in Chromium. Tests and benchmarks share this."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 120_000


def course_of(folder, *cells, name="00_lesson"):
    """One English lesson. A string is a cell of code, whose id is cell0, cell1 and so on."""
    made = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    for number, cell in enumerate(made):
        cell.id = f"cell{number}"
    (folder / "en").mkdir(parents=True, exist_ok=True)
    notebook = new_notebook(cells=[new_markdown_cell("# A lesson"), *made])
    nbformat.write(notebook, folder / "en" / f"{name}.ipynb")
    return folder


def stub(source):
    return new_code_cell(source, metadata={"tags": ["exercise"]})


@contextmanager
def serving(folder):
    """A plain static host on loopback: its address, and the (path, bytes) that it has sent."""
    sent = []

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source, to):
            content = source.read()
            sent.append((self.path, content))
            to.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a page that closes drops its connections
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()


@contextmanager
def watched(browser, home="file:", **options):
    """A new browser's tab. It fails if a page asks for anything outside `home`, or complains."""
    problems = []

    def note(request):
        if not request.url.startswith((home, "data:", "blob:")):
            problems.append(request.url)

    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", note)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        context.on("console", lambda said: said.type == "error" and problems.append(said.text))
        yield context.new_page()
    assert problems == []


def cell(page, number):
    return page.locator(f'[data-cell="cell{number}"]')


def outputs_of(section):
    """Once the cell has finished."""
    section.and_(section.page.locator('[aria-busy="false"]')).wait_for()
    return section.locator(".outputs").inner_text().strip()


def run(section, code=None):
    editor = section.locator("textarea")
    if code is not None:
        editor.fill(code)
    editor.press("Shift+Enter")
    return outputs_of(section)


def downloaded(page):
    with page.expect_download() as download:
        page.locator(".toolbar .download").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    return download.value.suggested_filename, notebook


def wait_for_explorers(page):
    page.wait_for_function(
        """() => !document.querySelector('[data-state]') &&
        [...document.querySelectorAll('.pl-explorer')].every(e => e.querySelector('[data-area]'))"""
    )
