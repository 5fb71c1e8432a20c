"""Marking a class's hand-ins, beside executing each of them with nbconvert."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from perceptron_lab.course.runtime import get_runtime
from tests.handins import solved, write

from .measuring import Row, seconds

HAND_INS = 120
EXECUTED = 12  # by nbconvert, which starts a kernel for each, so its time is in proportion
ENDLESS = "def one_epoch(w, X, y, eta):\n    while True:\n        pass"
UNUSUAL = "def one_epoch(w, X, y, eta):\n    return w + np.random.rand()"


def timed(folder: Path, *command: str) -> float:
    whole = [sys.executable, "-m", *command]
    return seconds(lambda: subprocess.run(whole, cwd=folder, check=True, capture_output=True))


def a_class() -> Iterator[Row]:
    get_runtime()
    numbers = range(20240001, 20240001 + HAND_INS)
    notebooks = {f"in/{n}.ipynb": solved(1 + n % 4, n) for n in numbers}
    with TemporaryDirectory() as scratch:
        folder = write(Path(scratch), notebooks)
        execute = ["nbconvert", "--execute", "--to=notebook", "--output-dir=run"]
        peer = timed(folder, *execute, *list(notebooks)[:EXECUTED]) * HAND_INS / EXECUTED
        name = f"`nbconvert --execute`, scaled from {EXECUTED}"
        mark = ["perceptron_lab.course", "mark", "in"]
        yield Row(f"Mark {HAND_INS} hand-ins", timed(folder, *mark), peer, name)
        slow = zip(numbers[::20], [ENDLESS, UNUSUAL, UNUSUAL] * 2, strict=False)
        write(folder, {f"in/{n}.ipynb": solved(4, n, code=code) for n, code in slow})
        what = "The same, with 2 endless loops and 4 that need their own interpreter"
        yield Row(what, timed(folder, *mark), peer, f"{name}, with no loop")
