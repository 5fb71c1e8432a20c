"""Runs inside the sandbox, on its own. It has a student's program and inputs, and no answers."""

import gc
import json
import linecache
import traceback
from typing import Any

import numpy as np

gc.freeze()  # so that collecting after each program is quick


def answer(request: str) -> str:
    """The program's value, or its results on the cases if there are any, or its error."""
    job = json.loads(request)
    source = "\n".join([*job["statements"], f"answer = ({job['expression']})"])
    linecache.cache["answer"] = len(source), None, source.splitlines(), "answer"
    try:
        return json.dumps({"value": _value(source, job["cases"])}, default=_plain)
    except BaseException as error:
        lines = [
            at.line for at in traceback.extract_tb(error.__traceback__) if at.filename == "answer"
        ]
        return json.dumps(
            {"error": "\n".join([f"{type(error).__name__}: {error}", *map(str, lines[-1:])])}
        )
    finally:
        gc.collect()


def _value(source: str, cases: list[list[tuple[bool, Any]]]) -> Any:
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    exec(compile(source, "answer", "exec"), names)
    if not cases:
        return names["answer"]
    results = (
        names["answer"](*(np.array(value) if is_array else value for is_array, value in case))
        for case in cases
    )
    return [
        json.loads(json.dumps(result, default=_plain)) for result in results
    ]  # as they were then


def _plain(value: Any) -> Any:
    if value is ...:
        return {"blank": "..."}
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return float(value) if hasattr(value, "__float__") else f"<{type(value).__name__}>"
