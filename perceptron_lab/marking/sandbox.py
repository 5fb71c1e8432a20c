"""Students' programs, run by Pyodide in a Deno process that has no permissions."""

import json
import os
import subprocess
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic
from typing import Any

import numpy as np
import psutil

from ..course.runtime import NUMPY_WHEEL, find_deno
from ..language import text
from .files import MB, MarkingError
from .plain import is_plain
from .programs import Program

SECONDS = 5.0  # for one answer, which usually needs a hundredth of a second
PATIENCE = 4  # times as long by the clock, so that a busy machine costs no student a mark
SECONDS_TO_START = 120.0
PYTHON_MEMORY, PROCESS_MEMORY = 512 * MB, 1_500 * MB
LONGEST_REPLY = 200_000  # bytes
WASM_PAGE = 65_536  # bytes
HERE = Path(__file__).parent
WINDOWS_NEEDS = ("SYSTEMROOT",)


@dataclass
class Reply:
    value: Any = None
    failure: str = ""  # "raised", "time", "memory" or "crashed"
    error: str = ""


class Interpreter:
    def __init__(self, runtime: Path) -> None:
        self._home = TemporaryDirectory(ignore_cleanup_errors=True)  # for Deno's own caches
        inside = HERE / "inside.py"
        limits = f"--v8-flags=--wasm-max-mem-pages={PYTHON_MEMORY // WASM_PAGE}"
        nothing = [
            "--no-prompt",
            "--no-config",
            "--no-lock",
            "--no-remote",
            "--no-npm",
            "--deny-import",
        ]
        readable = ",".join(str(path).replace(",", ",,") for path in (runtime, inside))
        script = [
            HERE / "sandbox.js",
            (runtime / "pyodide.mjs").as_uri(),
            runtime,
            runtime / NUMPY_WHEEL,
            inside,
        ]
        settings = {name: os.environ[name] for name in WINDOWS_NEEDS if name in os.environ}
        settings |= {"DENO_DIR": self._home.name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        self._process = subprocess.Popen(
            [
                find_deno(),
                "run",
                "--quiet",
                *nothing,
                limits,
                f"--allow-read={readable}",
                *map(str, script),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self._home.name,
            env=settings,
        )
        line, _ = self._exchange(b"", SECONDS_TO_START)
        if line.strip() != b"ready":
            self.close()
            raise MarkingError(text("marking.errors.no_start", error=line.decode(errors="replace")))

    def run(self, program: Program, cases: list[dict[str, Any]] | None) -> Reply:
        inputs = [[(isinstance(v, np.ndarray), v) for v in case.values()] for case in cases or []]
        job = {"statements": program.statements, "expression": program.expression, "cases": inputs}
        request = json.dumps(job, default=lambda array: array.tolist()).encode() + b"\n"
        line, limit = self._exchange(request, SECONDS)
        try:
            reply = json.loads(line, object_hook=lambda o: ... if o == {"blank": "..."} else o)
            if "error" not in reply:
                return Reply(reply["value"])
            error = str(reply["error"])
        except ValueError, TypeError, LookupError, RecursionError:
            return Reply(failure=limit or "crashed")
        is_too_big = "MemoryError" in error or "array is too big" in error
        return Reply(failure="memory" if is_too_big else "raised", error=error)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # closes its pipes, and waits
            pass
        self._home.cleanup()

    def _exchange(self, request: bytes, seconds: float) -> tuple[bytes, str]:
        """The next line, and the limit at which the process was ended, if it was."""
        process, done, limit, start = self._process, Event(), "", monotonic()
        assert process.stdin and process.stdout

        def watch() -> None:
            nonlocal limit
            with suppress(psutil.Error):
                watched = psutil.Process(process.pid)
                used = sum(watched.cpu_times()[:2])
                while not limit and not done.wait(0.02):
                    waited, worked = monotonic() - start, sum(watched.cpu_times()[:2]) - used
                    if watched.memory_info().rss > PROCESS_MEMORY:
                        limit = "memory"
                    elif min(waited, worked) > seconds or waited > PATIENCE * seconds:
                        limit = "time"
            if limit:
                process.kill()

        watcher = Thread(target=watch, daemon=True)
        watcher.start()
        line = b""
        with suppress(OSError):
            process.stdin.write(request)
            process.stdin.flush()
            line = process.stdout.readline(LONGEST_REPLY)
        done.set()
        watcher.join()
        return (b"" if limit else line), limit


class Sandbox:
    """Runs one program at a time. Plain ones share an interpreter, until one of them strains it."""

    def __init__(self, runtime: Path) -> None:
        self._runtime = runtime
        self._shared: Interpreter | None = None

    def run(self, program: Program, cases: list[dict[str, Any]] | None = None) -> Reply:
        if not is_plain(program.source):
            with closing(Interpreter(self._runtime)) as alone:
                return alone.run(program, cases)
        self._shared = self._shared or Interpreter(self._runtime)
        reply = self._shared.run(program, cases)
        if reply.failure not in ("", "raised"):
            self.close()
        return reply

    def close(self) -> None:
        if self._shared:
            self._shared.close()
        self._shared = None
