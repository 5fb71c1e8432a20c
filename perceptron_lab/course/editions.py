"""Which of a learner's copies have a newer edition, and swapping them without losing any work."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path

from .files import copy_missing, is_taken, visible_files

OUR_CELL = re.compile("[0-9a-f]{12}")  # the build's ids; Jupyter gives new cells another kind


def edition_of(cell_ids: Iterable[str]) -> str:
    """A cell's id is a hash of its words as built, and stays when a learner edits it."""
    ours = sorted(filter(OUR_CELL.fullmatch, cell_ids))
    return sha256("".join(ours).encode()).hexdigest()[:12]


def outdated(course: Path, work: Path) -> list[Path]:
    copies = (name for name in visible_files(course) if (work / name).is_file())
    return [name for name in copies if _edition(work / name) != _edition(course / name)]


def update(course: Path, work: Path, names: list[Path]) -> Path:
    """Move these copies to a new folder, which it returns. It can be run again if stopped."""
    today = f"{datetime.now():%Y-%m-%d}"
    choices = (work / "earlier" / (f"{today}-{k}" if k > 1 else today) for k in count(1))
    kept = next(folder for folder in choices if not is_taken(folder))
    for name in names:
        (kept / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).rename(kept / name)
    copy_missing(course, work)
    return kept


def _edition(path: Path) -> str | bytes:
    """The build stamps a notebook, so that deleting a cell does not make it look old."""
    content = path.read_bytes()
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        notebook = json.loads(content)
        ids = (cell.get("id", "") for cell in notebook["cells"])
        return notebook["metadata"].get("edition") or edition_of(ids)
    return content
