"""Running a notebook as its page will: in a Python that can import only what the page can."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from nbformat import NotebookNode

from ...explorer.wire import Json

# Started with no site-packages. Their folder is on the path only while numpy is imported.
START = """
import sys
sys.path.append(sys.argv[1])
import numpy
sys.path[-1] = sys.argv[2]
from perceptron_lab.course.in_browser.rehearsal import main
main()
"""


class CellError(Exception):
    pass


def rehearse(
    every_cell: list[NotebookNode], language: str, course: Path, is_live: bool
) -> dict[str, Json]:
    """How each code cell finished, by its id. `course` is the unpacked course archive."""
    cells = [{"id": c.id, "source": c.source} for c in every_cell if c.cell_type == "code"]
    if not cells:
        return {}
    asked = json.dumps({"cells": cells, "language": language, "is_live": is_live})
    command = [
        sys.executable,
        "-ISXutf8",
        "-c",
        START,
        str(Path(np.__file__).parents[1]),
        str(course),
    ]
    settings = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # several pages are run at once
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # for files that cells write
        done = subprocess.run(
            command, input=asked, capture_output=True, encoding="utf-8", cwd=folder, env=settings
        )
    if done.returncode:
        raise CellError(done.stderr)
    finished: dict[str, Json] = json.loads(done.stdout)
    for event in finished.values():
        if "failedAbove" in event:
            raise CellError(event["outputs"][-1]["text"])
    return finished
