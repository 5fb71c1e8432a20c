"""Whether this Python runs in a learner's work folder, and where in it."""

from contextlib import suppress
from pathlib import Path

PROGRESS = ".perceptron-lab-progress"  # the command makes this folder, so it marks a work folder


def locate() -> tuple[Path | None, tuple[str, ...]]:
    """The folder of progress, and the way from the work folder to here, such as ("zh",)."""
    with suppress(OSError):
        here = Path.cwd()
        for folder in (here, *here.parents):
            if (folder / PROGRESS).is_dir():
                return folder / PROGRESS, here.relative_to(folder).parts
    return None, ()
