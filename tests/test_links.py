"""Every link in the manual, the teacher's guide and the notebooks leads somewhere."""

from pathlib import Path

import pytest

from tests.links import broken_links

ROOT = Path(__file__).parents[1]
PATTERNS = [
    "*.md",
    "docs/*.md",
    "lessons/**/teach*.md",
    "notebooks/**/*.md",
    "notebooks/**/*.ipynb",
]
PAGES = sorted(path.relative_to(ROOT) for pattern in PATTERNS for path in ROOT.glob(pattern))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "checkpoint" not in p.name], ids=Path.as_posix
)
def test_links_lead_somewhere(page):
    assert broken_links(ROOT / page) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    good = "[a](page.md#one-two) [b](#One,-two) `[c](code.md)` [d](https://example.org/x.md)"
    page.write_text(f"# One, two\n\n{good} [e](gone.md) ![f](gone.png) [g](#three)")
    assert broken_links(page) == ["gone.md", "gone.png", "#three"]
