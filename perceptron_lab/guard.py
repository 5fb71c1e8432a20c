"""Run a learner's code: stop it if it never ends, and say on which of their lines it failed.

It works by tracing, because Windows has no alarm signal and a web page has no threads.
"""

import dis
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from time import monotonic, process_time
from types import FrameType
from typing import Any

import numpy as np

from .language import text

SECONDS = 3.0
PATIENCE = 5  # time spent waiting, as for a turn on a busy server, may stretch a limit this much
MOST_PRINTED = 2_000  # characters
LIBRARIES = {*sys.stdlib_module_names, "numpy", "perceptron_lab"}


class CodeError(ValueError):
    """A fault in the learner's code, said plainly. Any exception of theirs is its `__cause__`."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows the message alone, because our part of the traceback would not help."""
        return [str(self)]


class TookTooLong(CodeError):
    """The code was stopped."""


class _Stop(BaseException):
    """Not an Exception, which the learner's code might catch."""


class Watch(StringIO):
    """What the code printed, and where its arithmetic first went wrong."""

    first_overflow = ""

    def write(self, words: str) -> int:
        super().write(words[: MOST_PRINTED - self.tell()])
        return len(words)

    def note_overflow(self, *_: Any) -> None:
        if not self.first_overflow:
            self.first_overflow = _their_line(traceback.walk_stack(sys._getframe()))


@contextmanager
def guarded(
    seconds: float = SECONDS, on_line: Callable[[FrameType], None] | None = None
) -> Iterator[Watch]:
    """Whatever goes wrong in the functions that the block calls becomes a CodeError."""
    watch, outer_trace = Watch(), sys.gettrace()
    start, worked = monotonic(), process_time()

    def follow(frame: FrameType, event: str, _: Any) -> Any:
        passed = monotonic() - start
        if passed > seconds and (process_time() - worked > seconds or passed > PATIENCE * seconds):
            raise _Stop
        if on_line and event == "line":
            on_line(frame)
        return follow

    numbers = np.errstate(all="call", under="ignore", call=watch.note_overflow)
    try:
        with redirect_stdout(watch), numbers:
            sys.settrace(lambda frame, *_: follow if _is_theirs(frame) else None)
            try:
                yield watch
            finally:
                sys.settrace(outer_trace)
    except _Stop as stop:
        raise TookTooLong(text("guard.endless", seconds=seconds) + _failing_line(stop)) from None
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}"
        raise CodeError(text("guard.raised", problem=problem) + _failing_line(error)) from error


def has_blank(function: Any) -> bool:
    """Whether a stub's `...` is left in it, or is all that it holds. X[..., 0] is no blank."""
    code = getattr(function, "__code__", None)
    if code is None:
        return False
    if code.co_code == _empty.__code__.co_code and code.co_consts == (None,):
        return True
    loads = [step for step in dis.get_instructions(code) if step.argval is ...]
    return any(not _is_in_an_index(code.co_filename, step.positions) for step in loads)


def _is_in_an_index(filename: str, place: Any) -> bool:
    line = linecache.getline(filename, place.lineno or 0)
    return bool(re.search(r"[\w)]\[[^\]]*\.\.\.", line))


def _empty() -> None: ...


def line_of(filename: str, number: int, function: str) -> str:
    """A sentence that points to a line, and quotes it where its text is known."""
    quoted = linecache.getline(filename, number).strip()
    place = text("guard.line", number=number, function=function)
    return place + (text("guard.quote", code=quoted) if quoted else text("guard.full_stop"))


def _is_theirs(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in LIBRARIES and "site-packages" not in frame.f_code.co_filename


def _their_line(innermost_first: Iterable[tuple[FrameType, int]]) -> str:
    for frame, number in innermost_first:
        if _is_theirs(frame):
            return line_of(frame.f_code.co_filename, number, frame.f_code.co_name)
    return ""


def _failing_line(error: BaseException) -> str:
    return _their_line(reversed(list(traceback.walk_tb(error.__traceback__))))
