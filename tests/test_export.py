"""perceptron-lab export. The pages are opened from disk, as they would be from a USB stick."""

import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from perceptron_lab.course import cli
from perceptron_lab.course.export import ExportError, export_course
from perceptron_lab.course.export.prose import Prose
from perceptron_lab.course.files import visible_files
from perceptron_lab.course.location import NOTEBOOKS
from tests.links import broken_links

LEARNERS_NOTEBOOKS = [
    name
    for name in visible_files(NOTEBOOKS)
    if name.suffix == ".ipynb" and "solutions" not in name.parts
]
PHONE = {"width": 375, "height": 740}


def parse(html):
    return BeautifulSoup(html, "html.parser")


def read(path):
    return parse(path.read_text(encoding="utf-8"))


def course_of(folder, *cells):
    (folder / "en").mkdir(parents=True)
    notebook = new_notebook(cells=[new_markdown_cell("# A lesson"), *map(new_code_cell, cells)])
    nbformat.write(notebook, folder / "en" / "00_lesson.ipynb")
    return folder


@pytest.fixture
def page(browser):
    """A phone's window. The test fails if a page asks another host for anything, or complains."""
    problems = []

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    with browser.new_page(viewport=PHONE) as opened:
        opened.route(re.compile("^(?!file:)"), refuse)
        opened.on("requestfailed", lambda request: problems.append(request.url))
        opened.on("pageerror", lambda error: problems.append(error))
        opened.on("console", lambda note: note.type == "error" and problems.append(note.text))
        yield opened
    assert problems == []


def move_every_slider(page):
    """Take each to both ends, and see that its own explorer follows. Returns how many moved."""

    def look(explorer):
        drawing = "box => [...box.querySelectorAll('canvas')].map(c => c.toDataURL()).join()"
        # From zero weights, the perceptron's rate changes the weights but not the picture.
        weights = re.findall(r"w = \(.*?\)", explorer.inner_text())
        return explorer.evaluate(drawing), weights

    wait_for_explorers(page)
    explorers = page.locator(".pl-explorer:has(.pl-eta)")
    for explorer in explorers.all():
        for name in ("pl-epoch", "pl-eta"):
            slider = explorer.locator(f".{name} [type=range]")
            slider.press("Home")
            before = look(explorer)
            slider.press("End")
            assert look(explorer) != before
    return 2 * explorers.count()


def wait_for_explorers(page):
    page.wait_for_function(
        "[...document.querySelectorAll('.pl-explorer')].every(e => e.querySelector('[data-area]'))"
    )


def test_formulas_become_mathml_and_code_stays_code():
    html = parse(Prose().html("若 $z<0$，见 `$x$`。\n\n$$\n\\frac{a_1}{b_2}\n$$\n"))
    inline, block = html.select("math")
    assert inline.text == "z<0" and html.code.text == "$x$"
    assert block["display"] == "block" and len(block.select("mfrac msub")) == 2


@pytest.mark.parametrize(
    "link, target",
    [
        ("03_rule.ipynb#Recap", "03_rule.html#Recap"),
        ("../glossary.md", "../glossary.html"),
        ("solutions/03_rule.ipynb", "03_rule.html"),
        ("https://example.org/notes.md", "https://example.org/notes.md"),
    ],
)
def test_links_to_notebooks_become_links_to_pages(link, target):
    assert parse(Prose().html(f"[see]({link})")).a["href"] == target


def test_someone_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("my home page", encoding="utf-8")
    with pytest.raises(SystemExit, match="index.html 不是这条命令生成的"):
        cli.main(["export", str(tmp_path), "--lang", "zh"])
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["my home page"]


def test_exporting_again_replaces_our_pages_and_nothing_else(tmp_path):
    site, course = tmp_path / "site", tmp_path / "course"
    (course / "en").mkdir(parents=True)
    (site / "en").mkdir(parents=True)
    (site / "en/notes.html").write_text("mine", encoding="utf-8")
    for title in ("Old", "New"):
        (course / "en/glossary.md").write_text(f"# {title}", encoding="utf-8")
        export_course(site, course)
        assert read(site / "en/glossary.html").h1.text == title
    assert (site / "en/notes.html").read_text(encoding="utf-8") == "mine"


def test_a_failing_cell_stops_the_export_and_is_named(tmp_path):
    with pytest.raises(ExportError, match="(?s)00_lesson.ipynb.*ZeroDivisionError"):
        export_course(tmp_path / "site", course_of(tmp_path / "course", "1 / 0"))


def test_other_outputs(tmp_path):
    cells = [
        "print('<b>as typed</b>')",
        "import ipywidgets; ipywidgets.FileUpload()",
        "import pathlib; pathlib.Path('made.csv').touch()",
    ]
    export_course(tmp_path / "site", course_of(tmp_path / "course", *cells))
    printed, widget = read(tmp_path / "site/en/00_lesson.html").select(".output")
    assert printed.text.strip() == "<b>as typed</b>"
    assert "needs Python" in widget.text
    assert not list(tmp_path.rglob("made.csv"))


def test_a_reader_finds_a_lesson_moves_sliders_and_unfolds_a_solution(page, tmp_path):
    for name in visible_files(NOTEBOOKS):
        if name.name.startswith("02_"):
            (tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(NOTEBOOKS / name, tmp_path / "course" / name)
    site = tmp_path / "张 三" / "机器 学习"
    export_course(site, tmp_path / "course")

    page.goto((site / "index.html").as_uri())
    page.locator(".contents a").click()
    page.get_by_role("link", name="中文").click()
    page.wait_for_url("**/zh/02_perceptron.html")
    assert "感知机" in page.locator("h1").inner_text()
    assert move_every_slider(page) >= 2

    exercise = page.locator(".exercise").first
    assert not exercise.get_by_text("✓ 正确").is_visible()
    exercise.get_by_text("解答", exact=True).click()
    assert exercise.get_by_text("✓ 正确").is_visible()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    cli.main(["export", str(folder)])
    return folder


def test_whole_course_links_lead_somewhere(site):
    pages = list(site.rglob("*.html"))
    assert len(pages) > len(LEARNERS_NOTEBOOKS)
    assert [(page, link) for page in pages for link in broken_links(page)] == []


@pytest.mark.parametrize("name", LEARNERS_NOTEBOOKS, ids=lambda name: name.as_posix())
def test_whole_course_page(name, site, page):
    path, cells = site / name.with_suffix(".html"), nbformat.read(NOTEBOOKS / name, 4).cells
    html = read(path)
    shown = [
        block.text.strip() for block in html.select(".code") if not block.find_parent("details")
    ]
    assert shown == [cell.source.strip() for cell in cells if cell.cell_type == "code"]
    for prose in html.select(".prose"):
        words = [text for text in prose.strings if not text.find_parent(["code", "pre"])]
        assert not re.search(r"\$|\*\*", "".join(words)), "Markdown that was not rendered"

    page.goto(path.as_uri())
    explorers = sum(
        len(re.findall(r"\bexplore\(", cell.source)) for cell in cells if cell.cell_type == "code"
    )
    assert move_every_slider(page) >= 2 * explorers
    widths = page.locator(".prose img").evaluate_all("all => all.map(one => one.naturalWidth)")
    assert len(widths) == sum(len(cell.get("attachments", ())) for cell in cells) and all(widths)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_punctuation_stays_on_the_line_of_its_formula():
    [kept] = parse(Prose().html("若 $x$ 很大，就看 $y$。")).select(".unbroken")
    assert kept.text == "y。"
