"""Fetching Pyodide and numpy, with a stand-in for Deno and pip."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from perceptron_lab.course import runtime
from perceptron_lab.course.runtime import (
    NUMPY_WHEEL,
    PYODIDE_FILES,
    RuntimeUnavailable,
    get_runtime,
)


@pytest.fixture
def registry(tmp_path, monkeypatch):
    registry = SimpleNamespace(asked=[], down="nothing")

    def run(command, cwd, env):
        registry.asked.append((command[-1], env.get("NPM_CONFIG_REGISTRY")))
        names = [f"node_modules/pyodide/{name}" for name in PYODIDE_FILES]
        for name in names if "pyodide" in command[-1] else [NUMPY_WHEEL]:
            (cwd / name).parent.mkdir(parents=True, exist_ok=True)
            (cwd / name).touch()
        return SimpleNamespace(returncode=registry.down in command[-1])

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_: tmp_path)
    monkeypatch.setitem(sys.modules, "deno", SimpleNamespace(find_deno_bin=lambda: "deno"))
    return registry


def test_it_is_fetched_once_by_exact_version_with_the_users_mirror(registry, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", "mirror")
    folder = get_runtime()
    monkeypatch.setitem(sys.modules, "deno", None)
    assert get_runtime() == folder
    assert {path.name for path in folder.iterdir()} == {*PYODIDE_FILES, NUMPY_WHEEL}
    assert registry.asked == [("npm:pyodide@314.0.8", "mirror"), ("numpy==2.6.0", "mirror")]


@pytest.mark.parametrize("package", ["pyodide", "numpy"])
def test_a_failure_is_named_and_leaves_nothing_to_mistake_for_a_cache(registry, package, tmp_path):
    registry.down = package
    with pytest.raises(RuntimeUnavailable, match=rf"{package}\S+ could not be fetched"):
        get_runtime()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_without_deno_it_says_how_to_get_it(registry, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    with pytest.raises(RuntimeUnavailable, match="--extra deno"):
        get_runtime()
