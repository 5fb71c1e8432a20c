"""The manual's examples run."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
# One holds JupyterHub's configuration, which test_classroom.py runs; the other, pieces of a lesson.
NOT_PROGRAMS = {"classroom-server.md", "writing-lessons.md"}


def python_blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if python_blocks(page) and page.name not in NOT_PROGRAMS],
    ids=lambda page: page.name,
)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(python_blocks(page))
    exec(code, {})
    for saved in re.findall(r'\.save\w+\("(.+?)"', code):
        assert (tmp_path / saved).stat().st_size > 1000


def test_the_api_page_shows_real_results():
    result = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed
