"""The installed course on Windows' Python. Only .ci/windows names this file, and sets up Wine."""

import json
import os
import re
import subprocess
import urllib.request

import openpyxl
import pytest
from playwright.sync_api import expect

from perceptron_lab import Perceptron
from perceptron_lab.course.files import visible_files
from perceptron_lab.course.location import NOTEBOOKS
from tests import jupyterlab
from tests.handins import solved, write
from tests.pages import PATIENCE_MS, course_of, run, watched
from tests.pixels import assert_shows, eventually
from tests.test_explorer_in_browser import IRIS, weights
from tests.test_marking import TASK_MARKS, sheet

PYTHON = ["wine", os.environ["WINDOWS_PYTHON"]]
COMMAND = [*PYTHON, "-m", "perceptron_lab.course"]
ANSWER = 'def final_mark(marks):\n    {}\ncheck("00-final-mark", final_mark)'
RIGHT = ANSWER.format("return marks @ [0.2, 0.3, 0.5]")
expect.set_options(timeout=PATIENCE_MS)


def output_of(command, folder):
    """What it prints into a pipe. It must succeed."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=900
    )
    printed = (done.stdout + done.stderr).decode("utf-8", "backslashreplace")
    assert done.returncode == 0, printed
    return printed


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "机器 学习").mkdir()
    return tmp_path / "机器 学习"


def test_this_is_windows_with_a_western_code_page_and_a_chinese_user(folder):
    code = "import os, sys; print(sys.platform, sys.stdout.encoding, '张 三' in os.getenv('TEMP'))"
    assert output_of([*PYTHON, "-c", code], folder).split() == ["win32", "cp1252", "True"]


def test_the_launcher_copies_the_course_and_its_chinese_can_be_redirected(folder):
    printed = output_of([*COMMAND, "--copy-only", "--lang", "zh"], folder)
    assert "你的笔记本在 Z:\\" in printed and "机器 学习\\perceptron-lab-work" in printed
    assert visible_files(folder / "perceptron-lab-work") == visible_files(NOTEBOOKS)


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    """Lesson 00 as the launcher opens it in Chinese, run to its end."""
    top, port = tmp_path_factory.mktemp("lab"), jupyterlab.free_port()
    command = [*COMMAND, "--dir", "机器 学习", "--lang", "zh", f"--port={port}"]
    command += ["--no-browser", "--expose-app-in-browser"]
    # Wine 8 cannot give Python a file of Linux's for its output, so `cat` does the writing.
    with (top / "log").open("wb") as log:
        cat = subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=log)
    with cat.stdin as pipe:
        server = subprocess.Popen(
            command, cwd=top, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
        )
    try:
        jupyterlab.wait_for_port(port, server, 300)
        link = eventually(lambda: link_in(top / "log"), 120)
        with browser.new_page(viewport={"width": 1200, "height": 1000}) as page:
            page.goto(link[0])
            notebook = jupyterlab.Notebook(page)
            notebook.run_all()
            yield notebook
        stop = f"http://127.0.0.1:{port}/api/shutdown?token={link[1]}"
        urllib.request.urlopen(stop, data=b"").close()
        assert server.wait(120) == 0
    finally:
        server.kill()
        print((top / "log").read_text(encoding="utf-8"))  # pytest shows it if a test fails


def link_in(log):
    link = re.search(r"http://127\.0\.0\.1:\S+token=(\w{20,})", log.read_text(encoding="utf-8"))
    assert link
    return link


def cells_of(notebook):
    return notebook.page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")


def answer_to(notebook, code):
    """Run `code` in place of the lesson's exercise, and return the outputs as text."""
    tags = [cell["metadata"].get("tags", []) for cell in cells_of(notebook)]
    place = next(place for place, some in enumerate(tags) if "exercise" in some)
    notebook.run(place, code)
    return json.dumps(cells_of(notebook)[place]["outputs"], ensure_ascii=False)


def test_a_lesson_runs_in_chinese_without_errors_or_warnings(lesson):
    assert lesson.page.locator(".lm-MenuBar-itemLabel").first.inner_text() == "文件"
    assert lesson.value("__import__('os').getcwd()").endswith("\\机器 学习\\zh")
    code = [cell for cell in cells_of(lesson) if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code)
    outputs = [output for cell in code for output in cell["outputs"]]
    assert any("image/png" in output.get("data", ()) for output in outputs)
    assert not [o for o in outputs if o["output_type"] == "error" or "Warning" in o.get("text", "")]


def test_the_explorer_draws_what_the_kernel_trains(lesson):
    first = [cell["cell_type"] for cell in cells_of(lesson)].index("code")
    page, plot = lesson.page, lesson.page.locator(".pl-plot[data-area]").first
    page.evaluate("place => jupyterapp.shell.currentWidget.content.scrollToItem(place)", first)
    page.locator(".pl-epoch input").first.press("ArrowRight")
    for eta in (0.001, 0.0123):  # the second is not on the slider, so Python has to train it
        page.locator(".pl-eta .pl-readout").fill(str(eta))
        page.keyboard.press("Enter")
        expect(page.locator(".pl-numbers")).to_contain_text(f"η = {eta}")
        assert_shows(plot, weights(Perceptron(eta, epochs=1, init=[-3, 1, -1]), IRIS), IRIS.X)


def test_a_looping_answer_is_stopped_and_a_right_one_is_recorded(lesson):
    stopped = answer_to(lesson, ANSWER.format("while True: marks = marks + 1"))
    assert "while True" in stopped and "秒" in stopped
    assert "✓" in answer_to(lesson, RIGHT)
    progress = "__import__('pathlib').Path('../.perceptron-lab-progress')"
    entries = lesson.value(f"[p.read_text() for p in {progress}.glob('*final-mark*')]")
    assert [json.loads(entry)["solved"] for entry in entries] == [True]


@pytest.mark.parametrize("kind", ["gbk", "utf-8-sig", "xlsx"])
def test_load_table_reads_what_excel_saves(kind, folder):
    rows = [["身高", "体重", "结果"]]
    rows += [[150 + n * 7 % 10, 40.5 + n, "通过" if n % 2 else "未通过"] for n in range(6)]
    if kind == "xlsx":
        name, book = "成绩 单.xlsx", openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(folder / name)
    else:
        name, lines = "成绩 单.csv", [",".join(map(str, row)) + "\r\n" for row in rows]
        (folder / name).write_bytes("".join(lines).encode(kind))
    code = f"""import json, perceptron_lab
data = perceptron_lab.load_table({name!r})
print(json.dumps([data.feature_names, data.X.tolist(), data.y.tolist()]))"""
    names, X, y = json.loads(output_of([*PYTHON, "-c", code], folder))
    assert names == rows[0][:2]
    assert [[*x, label] for x, label in zip(X, y, strict=True)] == rows[1:]


def test_export_warns_of_nothing_and_its_pages_work(folder, browser):
    """Of a short course: one lesson, and a page whose picture needs a kernel."""
    course = course_of(folder / "course", "import matplotlib.pyplot as plt\nplt.plot([0, 1]);")
    for name in ("zh/00_start_here.ipynb", "zh/solutions/00_start_here.ipynb"):
        write(course, {name: (NOTEBOOKS / name).read_bytes()})
    code = """from perceptron_lab.course import cli, location
location.NOTEBOOKS = location.Path("course").resolve()
cli.main(["export", "网 页", "--lang", "zh"])"""
    printed = output_of([*PYTHON, "-c", code], folder)
    assert "Warning" not in printed and "网 页\\index.html" in printed
    assert (folder / "网 页/zh/slides/00_start_here.html").is_file()
    assert "data:image/png" in (folder / "网 页/en/00_lesson.html").read_text(encoding="utf-8")
    with watched(browser, offline=True) as page:
        page.goto((folder / "网 页/index.html").as_uri())
        page.locator(".contents a").first.click()
        assert "✓" in run(page.locator('[data-exercise="00-final-mark"]'), RIGHT)


def test_mark_runs_answers_in_the_sandbox_and_stops_a_loop(folder):
    loop = "def one_epoch(w, X, y, eta):\n    while True: pass"
    handins = {"一班/张 三.ipynb": solved(2, 1001, "zh"), "李四.ipynb": solved(4, 1002, code=loop)}
    write(folder / "作 业", handins)
    output_of([*COMMAND, "mark", "作 业", "--out", "成 绩.xlsx", "--lang", "en"], folder)
    rows = {row["File"]: row for row in sheet(folder / "成 绩.xlsx", "Marks")}
    marks = {name: [row[task] for task in TASK_MARKS] for name, row in rows.items()}
    assert marks == {"一班/张 三.ipynb": [1, 2, 2], "李四.ipynb": [1, 0, 2]}
    assert "seconds" in rows["李四.ipynb"]["Task 2 result"]
