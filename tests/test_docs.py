"""The manual's examples run, and its Chinese pages keep up with the English."""

import ast
import doctest
import re
from pathlib import Path

import pytest

from perceptron_lab.language import catalogue
from tests.links import as_page

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
# JupyterHub's configuration, which test_classroom.py runs, and pieces of a lesson.
NOT_PROGRAMS = {"classroom-server.md", "classroom-server.zh.md", "writing-lessons.md"}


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


@pytest.mark.parametrize("chinese", sorted(ROOT.glob("docs/*.zh.md")), ids=lambda page: page.name)
def test_twins_link_to_each_other_and_have_the_same_sections(chinese):
    english = chinese.with_name(chinese.name.replace(".zh", ""))
    zh, en = as_page(chinese), as_page(english)
    assert (zh.a["href"], en.a["href"]) == (english.name, chinese.name)
    assert "**" not in "".join(p.text for p in zh.select("p, td, li")), "bold did not render"
    if english.name != "troubleshooting.md":  # the Chinese README has its section on mirrors
        assert [h.name for h in zh.select("h2, h3")] == [h.name for h in en.select("h2, h3")]


def test_both_languages_give_the_same_jupyterhub_configuration():
    [english], [chinese] = map(python_blocks, ROOT.glob("docs/classroom-server*.md"))
    assert ast.dump(ast.parse(english)) == ast.dump(ast.parse(chinese))


def labels_in(table, language):
    if language in table:
        return {table[language].strip("▶■●▲ ")}
    return set().union(*(labels_in(t, language) for t in table.values() if isinstance(t, dict)))


@pytest.mark.parametrize(("language", "suffix"), [("en", ".md"), ("zh", ".zh.md")])
@pytest.mark.parametrize(("page", "strings"), [("explorer", "explorer"), ("web-pages", "pages")])
def test_words_in_bold_are_labels_on_the_screen(page, strings, language, suffix):
    bold = {words.text for words in as_page(ROOT / "docs" / f"{page}{suffix}").select("strong")}
    assert bold and bold - {"+", "■", "▶▶"} <= labels_in(catalogue(strings), language)
