"""`perceptron-lab mark`, from a folder to the workbook, with the real sandbox."""

import json
import socket
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from perceptron_lab.course.cli import main
from perceptron_lab.course.export.assets import course_archive
from perceptron_lab.homework import PerceptronHomework
from perceptron_lab.marking import sandbox, workbook
from perceptron_lab.marking.files import MarkingError
from perceptron_lab.marking.marks import mark
from perceptron_lab.notebook import brief
from tests.handins import cell_with, new_cell, solved, untouched, write
from tests.test_released import NOTEBOOKS

TASK_MARKS = ["Task 1 answer (1)", "Task 2 (2)", "Task 3 (2)"]
BECAUSE = "Because the start is not zero, the rate matters."
EPOCH = (
    "def one_epoch(w, X, y, eta):\n    {}\n    return w + eta * (y - 1 / (1 + np.exp(-X @ w))) @ X"
)
DEEP = "final_weights = 1\nfor _ in range(700):\n    final_weights = [final_weights]"
LI_HANG = """def count_updates(X, y, w, eta, epochs):
    count = 0
    for x, label in list(zip(X, y)) * epochs:
        if label * (w @ x) <= 0:
            w, count = w + eta * label * x, count + 1
    return count"""


def edited(notebook, old, new):
    return json.loads(json.dumps(notebook).replace(json.dumps(old)[1:-1], json.dumps(new)[1:-1]))


def by_li_hang(number):
    weights = PerceptronHomework(number, convention="lihang").by_hand.expected
    return solved(2, number, by_hand=f"final_weights = {brief(weights)}", code=LI_HANG)


def a_class():
    helper = solved(
        4, 20240004, code="def one_epoch(w, X, y, eta):\n    return w + eta * (y - s(X @ w)) @ X"
    )
    helper["cells"].append(new_cell("def s(z):\n    return 1 / (1 + np.exp(-z))\nloss = 9"))
    for cell in helper["cells"]:
        cell["metadata"] = {}
    second_try = solved(2, 20240005, by_hand="final_weights = [9, 9, 9]")
    second_try["cells"].insert(
        6, new_cell(cell_with(solved(2, 20240005), "check_by_hand")["source"])
    )
    forged = untouched(1, 20240006)
    forged["cells"][-1]["outputs"] = [{"output_type": "stream", "text": "Checks passed: 3 of 3"}]
    copied = cell_with(solved(3, 20240001), "check_goal")["source"].rpartition("\n")[0]
    dropped = solved(3, 20240008)
    goal = cell_with(dropped, "check_goal")
    goal["source"] = goal["source"].splitlines()[0] + "\nwork.check_goal(settings)"
    released = {
        f"released {name[9]}.ipynb": {
            "cells": [new_cell(c.replace("20240001", "020240001")) for c in cells]
        }
        for name, cells in NOTEBOOKS["solved"].items()
        if name.startswith("homework")
    }
    return released | {
        "一班/张三 20240002.ipynb": solved(2, 20240002, "zh", working="=1+1", explanation=BECAUSE),
        "一班/张三 20240002 (1).ipynb": solved(
            2, 20240002, "zh", working="=1+1", explanation=BECAUSE
        ),
        "renamed.txt": solved(2, 20240003, working="<r>007</r>", explanation=f" {BECAUSE}\n"),
        "helper.ipynb": helper,
        "second try.ipynb": second_try,
        "forged.ipynb": forged,
        "colon.ipynb": edited(solved(1, 20240007), "-> int:", "-> int"),
        "copied.ipynb": solved(3, 20240002, goal=copied),
        "dropped.ipynb": dropped,
        "mean.ipynb": solved(4, 20240003, code=EPOCH.format("eta /= len(y)")),
        "key.ipynb": solved(4, 20240005, by_hand="z, p, loss = work.by_hand.expected"),
        "library.ipynb": solved(4, 20240006, code=EPOCH.format("import sklearn")),
        "li hang.ipynb": by_li_hang(20240006),
        "told.ipynb": edited(by_li_hang(20240007), '"20240007"', '"20240007", convention="lihang"'),
        "20240009.ipynb": solved(2, 20240003),
        "20240004 no number.ipynb": edited(solved(1, 20240004), '"20240004"', '""'),
        "deep.ipynb": solved(2, 20240010, by_hand=DEEP),
        "stranger.ipynb": solved(1, 99999999),
        "20240009 cut short.ipynb": b'{"cells": [',
    }


@pytest.fixture(scope="module")
def out(runtime, tmp_path_factory):
    top = tmp_path_factory.mktemp("class")
    roster = "".join(f"\n0202400{n:02},Student {n}" for n in range(1, 11))
    write(top, {"roster.csv": f"Student number,Name{roster}".encode(), "marks.xlsx": b"my marks"})
    folder = write(top / "in", a_class())
    options = ["--roster", str(top / "roster.csv"), "--out", str(top / "marks.xlsx")]
    main(["mark", str(folder), *options, "--lang", "en"])
    return top / "marks-2.xlsx"


def sheet(path, name):
    headings, *rows = openpyxl.load_workbook(path, data_only=True)[name].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


@pytest.fixture(scope="module")
def rows(out):
    return {row["File"]: row for row in sheet(out, "Marks")}


@pytest.mark.parametrize(
    ("file", "marks", "words"),
    [
        *((f"released {n}.ipynb", [1, 2, 2], "Correct") for n in (1, 2, 3, 4)),
        ("renamed.txt", [1, 2, 2], "Correct"),
        ("helper.ipynb", [1, 2, 2], "def s(z)"),
        ("second try.ipynb", [1, 2, 2], "Correct"),
        ("forged.ipynb", [0, 0, 0], "Not attempted"),
        ("colon.ipynb", [1, 0, 2], "expected ':'"),
        ("dropped.ipynb", [1, 2, 1], "first_loss is not filled in"),
        ("copied.ipynb", [1, 2, 1], "first_loss is not from this student's data"),
        ("mean.ipynb", [1, 1, 2], "right by the mean"),
        ("key.ipynb", [0, 2, 2], "Task 1: It reads the checker's own key"),
        ("library.ipynb", [1, 0, 2], "Task 2: It imports a library"),
        ("li hang.ipynb", [0, 1, 2], "right by Li Hang's rule"),
        ("told.ipynb", [1, 2, 2], "this notebook is set to Li Hang's rule"),
        ("20240004 no number.ipynb", [1, 2, 2], "No number in the notebook"),
    ],
)
def test_each_task_is_marked_afresh_and_on_its_own(rows, file, marks, words):
    assert [rows[file][column] for column in TASK_MARKS] == marks
    assert rows[file]["Total (10)"] == sum(marks)
    assert words in " ".join(map(str, rows[file].values()))


@pytest.mark.parametrize(
    ("file", "flag"),
    [
        ("stranger.ipynb", "not on the roster"),
        ("20240009.ipynb", "name has another number: 20240009"),
        ("renamed.txt", "same number is in 20240009.ipynb"),
        ("renamed.txt", "Same explanation as 20240002."),
        ("second try.ipynb", "Same code as 020240001, 20240002, 20240003."),
        ("一班/张三 20240002 (1).ipynb", "also in 一班/张三 20240002.ipynb"),
        ("released 3.ipynb", "0.1.0 notebook"),
    ],
)
def test_flags(rows, file, flag):
    assert flag in rows[file]["Look at this"]


def test_an_honest_hand_in_has_no_flag_and_has_its_own_key(rows):
    assert rows["helper.ipynb"]["Look at this"] is None
    assert "L = ½(1.5² + 0.5² + 0²) = 1.25" in rows["released 3.ipynb"]["Key for their numbers"]


def test_students_text_stays_text_and_the_teachers_cells_are_empty(out, rows):
    row = rows["一班/张三 20240002 (1).ipynb"]
    assert [row["Student number"], row["Their working"]] == ["020240002", "=1+1"]
    assert rows["renamed.txt"]["Their working"].strip() == "<r>007</r>"
    assert row["Their explanation"] == BECAUSE
    assert row["Your mark: working (2)"] is row["Your mark: task 4 (3)"] is None
    cells = [cell for row in openpyxl.load_workbook(out)["Marks"] for cell in row]
    assert {cell.column_letter for cell in cells if cell.data_type == "f"} == {"D"}


def test_an_existing_workbook_is_left_alone(out):
    assert out.with_name("marks.xlsx").read_bytes() == b"my marks"


def test_the_other_sheets(out):
    students = {row["Student number"]: list(row.values())[2:] for row in sheet(out, "Class")}
    assert students["020240001"] == [5, 5, 5, 5, 20, None]
    assert students["020240003"][1] == "several hand-ins"
    assert students["020240010"] == [*["not handed in"] * 4, 0, None]
    assert students["020240009"][-1] == "20240009 cut short.ipynb\n20240009.ipynb"
    assert [row["File"] for row in sheet(out, "Not marked")] == [
        "20240009 cut short.ipynb",
        "deep.ipynb",
    ]
    [mean] = [row for row in sheet(out, "Common mistakes") if "right by the mean" in row["Mistake"]]
    assert list(mean.values())[3:] == [1, 1 / 5, "020240003"]


def test_the_teacher_can_accept_another_rule_in_chinese(runtime, tmp_path, capsys):
    write(tmp_path, {"in/a.ipynb": by_li_hang(20240006)})
    options = ["--accept", "lihang", "--lang", "zh", "--out", str(tmp_path / "成绩.xlsx")]
    main(["mark", str(tmp_path / "in"), *options])
    [row] = sheet(tmp_path / "成绩.xlsx", "批改")
    assert row["总分（10）"] == 5 and "李航" in row["第 2 题结果"]
    assert "yz = " in row["按其数据算出的参考过程"]
    printed = capsys.readouterr()
    assert "1/1" in printed.err and "已批改 1 份" in printed.out


def test_nothing_to_mark_is_said_before_anything_starts(tmp_path):
    with pytest.raises(SystemExit, match="no folder or file"):
        main(["mark", str(tmp_path / "absent"), "--lang", "en"])
    with pytest.raises(SystemExit, match="a.pdf: It is not a notebook"):
        main(["mark", str(write(tmp_path, {"a.pdf": b"%PDF"})), "--lang", "en"])


def test_careless_code_costs_its_own_task_and_harms_nothing(runtime, tmp_path):
    private, written = write(tmp_path, {"private.txt": b"1"}) / "private.txt", tmp_path / "new.txt"
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        tries = [
            f"open({str(written)!r}, 'w').write('x')",
            f"open({str(private)!r}).read()",
            f"__import__('urllib.request').request.urlopen({address!r}, timeout=1)",
        ]
        outside = "".join(
            f"try: {one}; return 'reached'\n    except Exception: pass\n    " for one in tries
        )
        lines = {
            "time": "while True: pass",
            "memory": "np.ones((20_000, 10_000))",
            "differs": "np.exp = abs",  # which every later student needs
            "correct": outside + "print('x' * 10**6)",
        }
        codes = [*lines.values(), "pass", "pass", "pass", "pass"]
        notebooks = {
            f"{n}.ipynb": solved(4, n, code=EPOCH.format(c)) for n, c in enumerate(codes, 1)
        }
        marks = mark(write(tmp_path / "in", notebooks))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not written.exists()
    assert [one.outcomes["code"].kind for one in marks.marked] == [*lines, *["correct"] * 4]
    assert all(one.outcomes[task].marks for one in marks.marked for task in ("by_hand", "goal"))
    assert workbook.save(marks, tmp_path / "marks.xlsx").exists()


def test_deno_itself_is_given_no_files_and_no_network(runtime, tmp_path, monkeypatch):
    """Python's own files are only in memory, so this puts a script in the place of ours."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = f"""
        const tries = [
          () => Deno.readTextFile({json.dumps(str(tmp_path / "private.txt"))}),
          () => Deno.writeTextFile({json.dumps(str(tmp_path / "new.txt"))}, "x"),
          () => Deno.connect({{ hostname: "127.0.0.1", port: {server.getsockname()[1]} }}),
        ];
        const results = await Promise.allSettled(tries.map((one) => one()));
        console.log(results.map((result) => result.reason?.name).join());
        """
        write(tmp_path, {"private.txt": b"1", "sandbox.js": script.encode()})
        monkeypatch.setattr(sandbox, "HERE", tmp_path)
        with pytest.raises(MarkingError, match="not start.* NotCapable,NotCapable,NotCapable"):
            sandbox.Interpreter(runtime)


def test_a_students_notebook_never_loads_the_key():
    code = "import sys, perceptron_lab.homework; sys.exit('perceptron_lab.marking' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_exported_pages_carry_no_key(tmp_path):
    names = ZipFile(BytesIO(course_archive(tmp_path))).namelist()
    assert "perceptron_lab/homework/adaline.py" in names
    assert not [name for name in names if "marking" in name or "answers" in name]
