"""The upload button and lesson 10, in real JupyterLab."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from perceptron_lab.course.location import NOTEBOOKS
from perceptron_lab.language import speaking, text
from perceptron_lab.tables.files import MB
from tests.spreadsheets import HEAD, PLAIN, ROWS, as_text, workbook

SET_UP = """import os; os.chdir({!r})
from perceptron_lab import load_table, start_lesson
from perceptron_lab.tables import Upload
start_lesson({!r})
upload = Upload()
upload"""
FORMULA = "from IPython.display import Math; Math('x_2')"


class Reader:
    """Someone with the button in the first cell and load_table(upload.file) in the second."""

    def __init__(self, notebook, folder):
        self.notebook, self.page, self.folder = notebook, notebook.page, folder
        outputs = self.page.locator(".jp-Cell-outputArea")
        self.report, self.below = outputs.nth(0), outputs.nth(1)

    def choose(self, name, content, expected):
        (self.folder / name).write_bytes(content)
        with self.page.expect_file_chooser() as chooser:
            self.page.locator(".widget-upload").click()
        chooser.value.set_files(self.folder / name)
        self.report.get_by_text(expected).first.wait_for()


@pytest.fixture(params=["en", "zh"])
def reader(request, lab, browser, tmp_path):
    cells = SET_UP.format(str(tmp_path), request.param), "load_table(upload.file)", FORMULA
    notebook = lab.new(browser.new_page(), *cells)
    notebook.run(0)
    reader = Reader(notebook, tmp_path)
    with speaking(request.param):
        reader.report.get_by_text(text("tables.upload.limit", most=5)).wait_for()
        yield reader
    notebook.close()


def test_files_are_read_and_their_names_shown_as_typed(reader):
    for name, content in [
        ("水果.csv", as_text([HEAD, *ROWS]).encode("gbk")),
        ("水果.xlsx", workbook(a=[HEAD, *ROWS])),
    ]:
        reader.choose(name, content, name)
        assert reader.notebook.value("load_table(upload.file).X") == [row[:2] for row in ROWS]
        assert reader.notebook.value("load_table(upload.file).y") == [row[2] for row in ROWS]

    gap = text("tables.empty_cell", row=6, name="b")
    reader.choose("gap.csv", (PLAIN + "5,,no").encode(), gap)

    head = ["<b>", "</script>", "$x_1$", "_a"]
    rows = [[1.5, 2, 3, "$a$"], [4.5, 5, 6, "<i>b</i>"]]
    reader.choose("names.csv", as_text([head, *rows]).encode(), "names.csv")
    reader.notebook.run(1)
    reader.below.get_by_text("names.csv").wait_for()
    # Once a later formula is typeset, the reports have had their turn.
    reader.notebook.run(2)
    reader.page.locator("mjx-container").first.wait_for()
    for shown in (reader.report, reader.below):
        assert shown.locator("th").all_inner_texts()[1:] == head
        assert "<b>, </script>, $x_1$" in shown.inner_text()
        assert "$a$ × 1, <i>b</i> × 1" in shown.inner_text()
        assert not shown.locator("mjx-container, i:not(.fa), script").count()


def test_a_file_over_the_limit_gets_a_message_and_the_kernel_stays_connected(reader):
    reader.page.evaluate(
        """() => {
            window.drops = 0;
            const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
            kernel.connectionStatusChanged.connect(() => window.drops++);
        }"""
    )
    at_the_limit = (b"1,a".ljust(1023) + b"\n" + b"2,b".ljust(1023) + b"\n") * (5 * MB // 2048)
    reader.choose("full.csv", at_the_limit, "a × 2560")
    for size in (5 * MB + 1, 30 * MB):  # the second is more than Jupyter's socket carries
        message = text("tables.upload.too_large", name=f"{size}.csv", most=5)
        reader.choose(f"{size}.csv", b"1" * size, message)
    reader.notebook.run(1)
    reader.below.get_by_text(message).wait_for()  # the earlier file is not used instead
    reader.choose("small.csv", PLAIN.encode(), "no × 2")
    assert reader.page.evaluate("window.drops") == 0


def as_percentages(sheet):
    for cell in sheet["B"][1:]:
        cell.number_format = "0%"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_lesson_10_shows_the_readers_own_file_to_the_end(lab, browser, tmp_path, language):
    (lab.folder / language).mkdir()
    path = shutil.copy(NOTEBOOKS / language / "10_your_own_data.ipynb", lab.folder / language)
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    button, load, score, predict = (
        next(at for at, source in enumerate(sources) if source.startswith(start))
        for start in ("upload =", "mine =", "wanted =", "new =")
    )
    notebook = lab.open(browser.new_page(), f"{language}/10_your_own_data.ipynb")

    def output(at):
        return notebook.page.locator(".jp-Notebook .jp-Cell").nth(at).locator(".jp-OutputArea")

    def shows(at, words):
        expect(output(at)).to_contain_text(words, timeout=120_000)

    notebook.run(next(at for at, source in enumerate(sources) if "start_lesson(" in source))
    notebook.run(button)
    reader = Reader(notebook, tmp_path)
    reader.report = output(button)
    # Attendance decides, with a wide gap, and three in four pass.
    rows = [[n % 7, 0.3 + n / 200, "落選"] for n in range(12)]
    rows += [[n % 7, 0.8 + n / 200, "錄取"] for n in range(36)]
    content = workbook(as_percentages, a=[["體重", "出勤率", "結果"], *rows])
    reader.choose("mine.xlsx", content, "mine.xlsx")

    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.run_all()
    with speaking(language):
        shows(predict, "mine.xlsx")
        shows(button, "mine.xlsx")
        shows(load, text("tables.share", name="出勤率", shown=30, value=0.3))
        assert output(score).locator("td").all_inner_texts() == ["mine.xlsx", "1", "0.75"]
        assert not notebook.page.locator(
            "[data-mime-type$=stderr], [data-mime-type$=error]"
        ).count()
        assert not output(predict).get_by_role("alert").count()

        notebook.run(predict, sources[predict].replace("mine.X[0]", "[4, 55]"))
        shows(predict, text("tables.new.far", name="出勤率", x=55, low=0.3, high=0.975))
        notebook.run(predict, sources[predict].replace("mine.X[0]", "[4, 75, 7]"))
        wanted = {"file": "mine.xlsx", "names": "體重, 出勤率", "example": "[0, 0.3]"}
        shows(predict, text("tables.new.length", **wanted))
        assert "Traceback" not in output(predict).inner_text()

    reader.choose("marks.csv", b"a,b\n1,50\n2,70\n3,90", "=IF(")
    notebook.run(load)
    shows(load, "=IF(")
    notebook.run(score)
    shows(score, "NoneType")
    assert "mine.xlsx" not in output(load).inner_text() + output(score).inner_text()
    notebook.close()
