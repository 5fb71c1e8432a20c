"""The export's run of a page's cells. It gives the outputs that show before Python has loaded,
and finds the cells that need more than the page has."""

import json
import sys
from typing import Any

from ...explorer import Explorer, Shown
from ...explorer.wire import Json
from . import outputs
from .session import Session
from .upload import Upload


def before_python(value: Any) -> Json:
    if isinstance(value, Explorer):
        value.train_ahead()
    return outputs.output(value)


def without_python(value: Any) -> Json:
    if isinstance(value, Upload):
        return {"needs_python": True}
    if isinstance(value, Shown):
        has_switches = isinstance(value, Explorer) and len(value.state()["controls"]) > 1
        return {"html": value.to_html(), "needs_python": has_switches}
    return outputs.output(value)


def main() -> None:
    """JSON in and out: the cells, and the event with which each finished."""
    asked = json.load(sys.stdin)
    events: list[Json] = []
    output = before_python if asked["is_live"] else without_python
    session = Session(asked["language"], events.append, output)
    cells = asked["cells"]
    for cell in cells:
        answer = session.handle({"kind": "run", "cell": cell["id"], "cells": cells})
        cell["shown"] = answer["fingerprints"][cell["id"]]
    json.dump({event["finished"]: event for event in events if "finished" in event}, sys.stdout)
