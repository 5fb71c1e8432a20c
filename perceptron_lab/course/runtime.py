"""What is fetched once and kept: Pyodide and numpy for a browser or Deno, and reveal.js for slides.

Deno and pip do the fetching, by name, so each follows the mirror that its user has set.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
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
REVEAL = "6.0.2"
REVEAL_FILES = {  # with their places in its package
    "reveal.css": "dist/reveal.css",
    "reveal.js": "dist/reveal.js",
    "notes.js": "dist/plugin/notes.js",
    "LICENSE": "LICENSE",
}


class RuntimeUnavailable(Exception):
    """Why it could not be fetched, said in the user's language."""


def get_runtime() -> Path:
    """The folder that holds PYODIDE_FILES and NUMPY_WHEEL."""

    def download(deno: str, folder: Path) -> None:
        _from_npm(deno, folder, "pyodide", PYODIDE, PYODIDE_FILES)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", *PLATFORM]
        _fetch(folder, pip, f"numpy=={NUMPY}")

    names = [*PYODIDE_FILES, NUMPY_WHEEL]
    return _kept(f"pyodide-{PYODIDE}-numpy-{NUMPY}", names, download, "course.runtime.fetching")


def get_reveal() -> Path:
    """The folder that holds REVEAL_FILES."""

    def download(deno: str, folder: Path) -> None:
        _from_npm(deno, folder, "reveal.js", REVEAL, REVEAL_FILES.values())

    return _kept(f"reveal.js-{REVEAL}", REVEAL_FILES, download, "slides.fetching")


def find_deno() -> str:
    try:
        from deno import find_deno_bin
    except ImportError:
        raise RuntimeUnavailable(text("course.runtime.no_deno")) from None
    return str(find_deno_bin())


def _kept(
    folder_name: str, names: Iterable[str], download: Callable[[str, Path], None], message: str
) -> Path:
    folder = user_cache_path("perceptron-lab", False) / folder_name
    missing = [name for name in names if not (folder / name).is_file()]
    if missing:
        deno = find_deno()
        print(text(message, folder=folder), flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        # Files arrive by being renamed, so an interrupted download leaves no half of one.
        with TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
            download(deno, Path(scratch))
            for name in missing:
                Path(scratch, name).replace(folder / name)
    return folder


def _from_npm(deno: str, folder: Path, package: str, version: str, paths: Iterable[str]) -> None:
    # Plain folders. Deno would otherwise use links, which not every Windows drive can hold.
    layout = ["--node-modules-dir=manual", "--node-modules-linker=hoisted"]
    install = [deno, "install", "--no-config", "--no-lock", *layout, "--entrypoint"]
    _fetch(folder, install, f"npm:{package}@{version}")
    for path in paths:
        shutil.copyfile(folder / "node_modules" / package / path, folder / Path(path).name)


def _fetch(folder: Path, command: list[str], package: str) -> None:
    settings = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ}  # a campus has its own
    settings |= {"DENO_DIR": os.fspath(folder / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
    if subprocess.run([*command, package], cwd=folder, env=settings).returncode:
        raise RuntimeUnavailable(text("course.runtime.failed", package=package))
