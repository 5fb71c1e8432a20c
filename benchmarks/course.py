"""Importing the package, and launching the course."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory

from tests import jupyterlab

from .measuring import Row, compare


def python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


def serve(*command: str) -> None:
    """Start a server, wait until it listens, and end it."""
    port = jupyterlab.free_port()
    with TemporaryDirectory() as folder:
        options = [f"--port={port}", "--no-browser", "--allow-root"]
        with subprocess.Popen(
            [sys.executable, "-m", *command, *options],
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
