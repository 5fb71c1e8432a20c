"""The wait for a verdict on a right answer, which is tried on every one of a check's inputs."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from statistics import median
from typing import Any

from lessons import build
from perceptron_lab.exercises.finding import CHECK_CALL
from perceptron_lab.guard import SECONDS
from tests import running

from .measuring import Row, seconds


def every_check() -> Iterator[Row]:
    times: dict[str, float] = {}
    for source in build.lessons():
        names: dict[str, Any] = {}
        for cell in running.code_cells(source, solved=True):
            with redirect_stdout(StringIO()):
                taken = seconds(partial(running.run, cell.source, names))
            times |= dict.fromkeys(CHECK_CALL.findall(cell.source), taken)
    limit = SECONDS, "the limit on an answer"
    yield Row(f"The median of {len(times)} solutions' cells", median(times.values()), *limit)
    for name in sorted(times, key=times.__getitem__)[-3:]:
        yield Row(f"`{name}`", times[name], *limit)
