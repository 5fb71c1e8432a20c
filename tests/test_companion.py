"""The companion to the articles: its copies, the sections that it names, and its claims."""

import re

import numpy as np
import pytest

from lessons import build
from tests.running import run
from tests.test_known_answers import SIX_POINT_ROWS

SECTION = re.compile(r"\[(\d\d[a-z]?)(?:: |：)(.+?)\]\((\w+)\.ipynb\)")
each_language = pytest.mark.parametrize("language", build.COMPANIONS)


def page(language):
    return build.COMPANIONS[language].read_text(encoding="utf-8")


def sections(language):
    """Each section that the page names, as its lesson and its place among the headings there."""
    found = []
    for number, heading, lesson in SECTION.findall(page(language)):
        cells = build.edition(build.LESSONS / lesson / "lesson.md", language, solved=False).cells
        prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
        assert lesson.startswith(f"{number}_") and heading in headings, (lesson, heading)
        found.append((lesson, headings.index(heading)))
    assert len(found) == page(language).count(".ipynb") > 0
    return found


def test_each_section_exists_and_is_the_same_one_in_both_languages():
    assert sections("en") == sections("zh")


@each_language
def test_the_copies_beside_the_notebooks_are_fresh(language):
    for folder in (build.NOTEBOOKS / language, build.NOTEBOOKS / language / "solutions"):
        assert (folder / "companion.md").read_text(encoding="utf-8") == page(language)


@each_language
def test_its_code_gives_the_27_printed_rows_and_so_does_a_start_nearby(language):
    [code] = re.findall(r"```python\n(.*?)```", page(language), re.DOTALL)
    for start in ("-0.9", "-0.89"):
        signs = np.where(run(code.replace("-0.9", start), {}) == 1, "+", "-")
        assert ["".join(row) for row in signs] == SIX_POINT_ROWS.split()


def test_the_sigmoid_rounds_to_1_at_37():
    assert 1 / (1 + np.exp(-36)) < 1 / (1 + np.exp(-37)) == 1
