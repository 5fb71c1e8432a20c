"""Python for a browser or for Deno: Pyodide and numpy's wheel, fetched once and kept.

Deno and pip do the fetching, by name, so each follows the mirror that its user has set.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from ..language import text

PYODIDE = "314.0.8"
NUMPY = "2.6.0"
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]  # of that Pyodide
NUMPY_WHEEL = f"numpy-{NUMPY}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


class RuntimeUnavailable(Exception):
    """Why it could not be fetched, said in the user's language."""


def get_runtime() -> Path:
    """The folder that holds PYODIDE_FILES and NUMPY_WHEEL."""
    folder = user_cache_path("perceptron-lab", False) / f"pyodide-{PYODIDE}-numpy-{NUMPY}"
    missing = [name for name in (*PYODIDE_FILES, NUMPY_WHEEL) if not (folder / name).is_file()]
    if missing:
        deno = find_deno()
        print(text("course.runtime.fetching", folder=folder), flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        # Files arrive by being renamed, so an interrupted download leaves no half of one.
        with TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            _download(deno, Path(scratch))
            for name in missing:
                Path(scratch, name).replace(folder / name)
    return folder


def find_deno() -> str:
    try:
        from deno import find_deno_bin
    except ImportError:
        raise RuntimeUnavailable(text("course.runtime.no_deno")) from None
    return str(find_deno_bin())


def _download(deno: str, folder: Path) -> None:
    def fetch(package: str, *command: str) -> None:
        settings = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ}  # a campus has its own
        settings |= {"DENO_DIR": os.fspath(folder / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
        if subprocess.run([*command, package], cwd=folder, env=settings).returncode:
            raise RuntimeUnavailable(text("course.runtime.failed", package=package))

    install = ["install", "--no-config", "--no-lock", "--node-modules-dir=auto", "--entrypoint"]
    fetch(f"npm:pyodide@{PYODIDE}", deno, *install)
    for name in PYODIDE_FILES:
        shutil.copyfile(folder / "node_modules" / "pyodide" / name, folder / name)
    fetch(f"numpy=={NUMPY}", sys.executable, "-m", "pip", "download", "--no-deps", *PLATFORM)
