"""A real JupyterLab on loopback, and Chromium to drive it. Tests and benchmarks share this."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import nbformat

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}
DRAW_EVERY_CELL = {"@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}}


def find_browser():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET_CHROMIUM)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"Nothing is listening on port {port}.")


@contextmanager
def jupyterlab(folder, as_installed=False, app="jupyterlab"):
    """Serve `folder`, with settings of its own so that the user's are neither read nor changed."""
    port, token = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory() as home:
        for plugin, values in (SETTINGS if as_installed else SETTINGS | DRAW_EVERY_CELL).items():
            file = Path(
                home, "lab/user-settings", plugin.replace(":", "/") + ".jupyterlab-settings"
            )
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        command = [sys.executable, "-m", app, str(folder), f"--port={port}"]
        command += ["--no-browser", "--allow-root", "--expose-app-in-browser", "--log-level=ERROR"]
        own = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home, "JUPYTER_TOKEN": token}
        log = Path(home, "server.log").open("wb")  # noqa: SIM115
        server = subprocess.Popen(command, env=os.environ | own, stdout=log, stderr=log)
        try:
            wait_for_port(port, server)
            yield Lab(Path(folder), f"http://127.0.0.1:{port}", token)
        finally:
            server.terminate()
            server.wait(30)
            log.close()


class Lab:
    def __init__(self, folder, address, token):
        self.folder, self.address, self.token = folder, address, token

    def open(self, page, path):
        """Open a notebook in a workspace of its own."""
        workspace = f"{self.address}/lab/workspaces/{secrets.token_hex(4)}"
        page.goto(f"{workspace}/tree/{quote(path)}?token={self.token}")
        return Notebook(page)

    def new(self, page, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.open(page, name)


class Notebook:
    def __init__(self, page):
        """The notebook that `page` is opening, once its kernel is ready."""
        self.page = page
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            " === 'idle'",
            timeout=120_000,
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def edit(self, index, code=None):
        """Select one cell, and replace its code if any is given."""
        self.page.evaluate(
            """([index, code]) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.deselectAll();
                notebook.activeCellIndex = index;
                if (code !== null) notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            [index, code],
        )

    def run(self, index, code=None):
        self.edit(index, code)
        self.command("notebook:run-cell")

    def value(self, expression):
        """Evaluate Python in the notebook's kernel. Arrays come back as lists."""
        dumped = f"__import__('json').dumps(({expression}), default=lambda array: array.tolist())"
        reply = self.page.evaluate(
            """async dumped => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = {code: '', silent: true, user_expressions: {dumped}};
                return (await kernel.requestExecute(request).done).content.user_expressions.dumped;
            }""",
            f"__import__('IPython').display.Pretty({dumped})",
        )
        assert reply["status"] == "ok", reply
        return json.loads(reply["data"]["text/plain"])

    def close(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()
