"""perceptron-lab export: what it writes and what it leaves alone."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from perceptron_lab.course import cli, runtime
from perceptron_lab.course.export import ExportError, export_course
from perceptron_lab.course.export.prose import Prose
from tests.pages import course_of, stub, watched


def parse(html):
    return BeautifulSoup(html, "html.parser")


def read(path):
    return parse(path.read_text(encoding="utf-8"))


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


def test_punctuation_stays_on_the_line_of_its_formula():
    [kept] = parse(Prose().html("若 $x$ 很大，就看 $y$。")).select(".unbroken")
    assert kept.text == "y。"


def test_a_long_formula_can_break_and_loses_nothing():
    tex = r"w_0 + w_1 x_1 + w_2 x_2 = \frac{a = b}{c} + 12345 \qquad y = 67890"
    pieces = [math.text for math in parse(Prose().html(f"$${tex}$$")).select("math")]
    assert pieces == ["w0+w1x1+w2x2", "=a=bc+12345", "y=67890"]


def test_no_file_among_the_assets_is_replaced(tmp_path):
    site, course = tmp_path / "site", course_of(tmp_path / "course")
    (site / "perceptron-lab-assets").mkdir(parents=True)
    mine = site / "perceptron-lab-assets/pages.css"
    mine.write_text("mine", encoding="utf-8")
    export_course(site, course)
    assert mine.read_text(encoding="utf-8") == "mine"
    [copy] = site.glob("*/00_lesson-*.ipynb")
    copy.write_text("worked in", encoding="utf-8")
    with pytest.raises(ExportError, match=copy.name):
        export_course(site, course)
    assert copy.read_text(encoding="utf-8") == "worked in"


def test_other_outputs(tmp_path):
    cells = [
        "print('<b>as typed</b>')",
        "import pandas; frame = pandas.DataFrame({'height': [170]})",
        "len(frame) + 41",
        "import pathlib; pathlib.Path('made.csv').touch()",
    ]
    export_course(tmp_path / "site", course_of(tmp_path / "course", *cells))
    page = read(tmp_path / "site/en/00_lesson.html")
    assert [output.text.strip() for output in page.select(".output")] == ["<b>as typed</b>", "42"]
    assert [cell.get("data-needs") for cell in page.select(".cell")] == [
        None,
        *2 * ["pandas"],
        None,
    ]
    notebook = tmp_path / "site/en" / page.select_one("[data-needs] a")["href"]
    assert notebook.read_bytes() == (tmp_path / "course/en/00_lesson.ipynb").read_bytes()
    assert not list(tmp_path.rglob("made.csv"))


def test_with_no_runtime_it_says_so_and_writes_pages_to_read(
    tmp_path, monkeypatch, capsys, browser
):
    def offline():
        raise runtime.RuntimeUnavailable("There is no network.")

    course = course_of(
        tmp_path / "course",
        "from perceptron_lab import *\nexplore(Perceptron(0.1), datasets.iris())",
        "explore(Perceptron(0.1), datasets.iris(), drag_line=True)",
        stub('check("mine", ...)'),
    )
    monkeypatch.setattr(runtime, "get_runtime", offline)
    monkeypatch.setattr(export_course, "__defaults__", (course, None))
    cli.main(["export", str(tmp_path / "site"), "--lang", "en"])
    assert "no network.\nSo these pages can only be read" in capsys.readouterr().err
    with watched(browser) as page:
        page.goto((tmp_path / "site/en/00_lesson.html").as_uri())
        page.locator(".pl-epoch [type=range]").first.press("Home")
        expect(page.locator(".pl-numbers").first).to_contain_text("start")
        marked = ["needs Python" in text for text in page.locator(".cell").all_inner_texts()]
        assert marked == [False, True, True] and not page.locator("textarea, .toolbar").count()
