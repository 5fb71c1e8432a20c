"""Importing the package, and the command: launching, updating and writing worksheets."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import jupyterlab

from .measuring import Row, compare, seconds

RELEASED = Path(__file__).parents[1] / "tests/released/00_start_here.ipynb"


def python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


def command(*arguments: str) -> None:
    whole = [sys.executable, "-m", "perceptron_lab.course", *arguments]
    subprocess.run(whole, check=True, capture_output=True)


def serve(module: str) -> None:
    """Start a server, wait until it listens, and end it."""
    port = jupyterlab.free_port()
    with TemporaryDirectory() as folder:
        options = [f"--port={port}", "--no-browser", "--allow-root"]
        with subprocess.Popen(
            [sys.executable, "-m", module, *options],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as server:
            jupyterlab.wait_for_port(port, server)
            server.terminate()


def starting() -> Iterator[Row]:
    ours, peer = (partial(python, f"import {name}") for name in ("perceptron_lab", "numpy"))
    yield compare("`import perceptron_lab`", ours, "`import numpy`", peer)
    ours, peer = (partial(serve, module) for module in ("perceptron_lab.course", "jupyterlab"))
    yield compare("`perceptron-lab`, in a new folder", ours, "`jupyter lab`", peer)

    with TemporaryDirectory() as folder:
        copy = partial(command, "--copy-only", "--dir", f"{folder}/work")
        first = seconds(copy), "the first copy"
        yield Row("Looking for newer editions", seconds(copy), *first)
        for notebook in Path(folder).rglob("*.ipynb"):
            notebook.write_bytes(RELEASED.read_bytes())
        yield Row("`--update` of every notebook", seconds(partial(copy, "--update")), *first)
        worksheets = partial(command, "worksheets", f"{folder}/paper")
        yield Row("`worksheets`", seconds(worksheets), *first)
