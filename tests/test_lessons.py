"""The lessons' sources, and the notebooks built from them."""

import re

import mistune
import nbformat
import pytest

from lessons import build

each_source = pytest.mark.parametrize("source", build.sources(), ids=build.name_of)
CHINESE = re.compile("[\u4e00-\u9fff]")
CODE_AND_MATHS = re.compile(r"```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$", re.DOTALL)


def tags(cell):
    return cell.metadata.get("tags", [])


def prose(source, language):
    return [cell.source for cell in build.read(source) if language in tags(cell)]


@each_source
def test_notebooks_equal_a_fresh_build(source):
    for language in ("zh", "en"):
        for path, solved in build.targets(source, language).items():
            saved = nbformat.read(path, 4)
            fresh = build.edition(source, language, solved)
            assert build.without_outputs(saved) == fresh, path
            assert solved or not any(cell.get("outputs") for cell in saved.cells)


@each_source
def test_every_illustration_is_attached_in_its_own_language(source):
    pictures = {"zh": set(), "en": set()}
    for language, found in pictures.items():
        for path in build.targets(source, language):
            for cell in nbformat.read(path, 4).cells:
                attached = cell.get("attachments", {})
                linked = re.findall(r"!\[.+\]\(attachment:(.+)\)", cell.source)
                assert sorted(linked) == sorted(attached)
                assert cell.source.count("attachment:") == len(attached), "it needs a description"
                found.update(picture["image/png"] for picture in attached.values())
    assert len(pictures["zh"]) == len(pictures["en"]) and not pictures["zh"] & pictures["en"]


@each_source
def test_every_chinese_cell_is_followed_by_its_english_twin(source):
    cells = build.read(source)
    for place, cell in enumerate(cells):
        assert "<!-- #" not in cell.source, "a missing #endregion has merged two cells"
        assert set(tags(cell)) <= {"zh", "en", "exercise", "solution"}
        if cell.cell_type == "code":
            assert not {"zh", "en"} & set(tags(cell)), cell.source
            assert not CHINESE.search(cell.source), cell.source
        elif "zh" in tags(cell):
            twin = cells[place + 1]
            assert tags(twin) == [tag.replace("zh", "en") for tag in tags(cell)], cell.source
            assert CHINESE.search(cell.source), cell.source
            for pattern in (r"^#+ ", r"^\|", r"\$\$", r"\]\(([^)#]+)"):
                zh, en = (re.findall(pattern, c.source, re.MULTILINE) for c in (cell, twin))
                assert zh == en, cell.source
        else:
            assert "en" in tags(cell) and "zh" in tags(cells[place - 1]), cell.source


@each_source
def test_prose_renders_cleanly(source):
    for markdown in prose(source, "zh") + prose(source, "en"):
        assert "**" not in mistune.html(CODE_AND_MATHS.sub("x", markdown)), markdown
        assert not re.search(r"^\d+\.$", markdown, re.MULTILINE), "an empty list item"
        bold = re.findall(r"\*\*(.+?)\*\*", CODE_AND_MATHS.sub("x", markdown))
        assert not [words for words in bold if words[-1] in "：，。；！？）”"], markdown
        assert not re.search("偏执|偏振|阀值|Rossenblatt|Signoid", markdown)
    for markdown in prose(source, "zh"):
        assert not re.search(r"[\u4e00-\u9fff][,;:?!]", CODE_AND_MATHS.sub("x", markdown)), markdown


@pytest.mark.parametrize(
    "path", sorted(build.NOTEBOOKS.glob("*/solutions/*.ipynb")), ids=lambda path: path.stem
)
def test_solutions_keep_pictures_and_nothing_broken(path):
    notebook = nbformat.read(path, 4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert "widgets" not in notebook.metadata
    assert any("image/png" in output.get("data", {}) for output in outputs)
    for output in outputs:
        assert output.output_type != "error" and output.get("name") != "stderr", output
        assert build.WIDGET not in output.get("data", {})


def test_every_notebook_has_a_source():
    built = {
        path
        for source in build.sources()
        for language in ("zh", "en")
        for path in build.targets(source, language)
    }
    found = {path for path in build.NOTEBOOKS.rglob("*.ipynb") if "checkpoint" not in path.name}
    assert found == built


@pytest.mark.parametrize(("language", "readme"), [("en", "README.md"), ("zh", "README.zh.md")])
def test_each_lesson_leads_to_the_next_and_the_maps_list_them_all(language, readme):
    lessons = build.lessons()
    names = [build.name_of(lesson) for lesson in lessons]
    for lesson, following in zip(lessons, names[1:], strict=False):
        assert f"({following}.ipynb)" in prose(lesson, language)[-1], lesson
    front_page = (build.LESSONS.parent / readme).read_text(encoding="utf-8")
    for page in (front_page, "\n".join(prose(lessons[0], language))):
        assert re.findall(r"^\| \[.+?(\w+)\.ipynb\)", page, re.MULTILINE) == names
