"""Reading hand-ins as people send them. No student's code runs here."""

import json
import zipfile
from io import BytesIO

import openpyxl
import pytest

from perceptron_lab.language import LANGUAGES
from perceptron_lab.marking import files
from perceptron_lab.marking.files import File, MarkingError, files_in
from perceptron_lab.marking.handin import Unreadable, read
from perceptron_lab.marking.plain import is_plain
from perceptron_lab.marking.roster import numbers_in, read_roster
from tests.handins import cell_with, new_cell, solved, untouched, write


def handed_in(notebook, encoding="utf-8"):
    return read(File("a.ipynb", json.dumps(notebook, ensure_ascii=False).encode(encoding)))


def zipped(entries, encoding):
    """With names in this encoding and no flag to say so, as Windows and macOS write them."""
    content, stand_ins = BytesIO(), {}
    with zipfile.ZipFile(content, "w") as archive:
        for letter, (name, data) in zip("QRSTUVWXYZ", entries.items(), strict=False):
            stand_ins[name] = letter * len(name.encode(encoding))
            archive.writestr(stand_ins[name], data)
    whole = content.getvalue()
    for name, stand_in in stand_ins.items():
        whole = whole.replace(stand_in.encode(), name.encode(encoding))
    return whole


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_zip_of_zips_with_chinese_names_and_litter(encoding, tmp_path):
    inner = BytesIO()
    with zipfile.ZipFile(inner, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("作业.ipynb", "inner")
    entries = {
        "一班/张三/作业2.ipynb": b"outer",
        "一班\\李四.zip": inner.getvalue(),
        "一班/王五.zip": b"PK cut short",
        "__MACOSX/一班/._作业2.ipynb": b"",
        "一班/.ipynb_checkpoints/作业2-checkpoint.ipynb": b"",
    }
    write(tmp_path, {"class.zip": zipped(entries, encoding)})
    found = {
        file.name: file.content or "damaged" in file.problem
        for file in files_in(tmp_path / "class.zip")
    }
    assert found == {
        "一班/张三/作业2.ipynb": b"outer",
        "一班/李四.zip/作业.ipynb": b"inner",
        "一班/王五.zip": True,
    }
    assert {file.name for file in files_in(tmp_path)} == {f"class.zip/{name}" for name in found}


def test_past_the_limits_a_file_or_the_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    write(tmp_path, {"a.ipynb": b" " * 11, "b.ipynb": b""})
    assert "larger than" in next(files_in(tmp_path)).problem
    monkeypatch.setattr(files, "MOST_FILES", 1)
    with pytest.raises(MarkingError, match="one homework at a time"):
        list(files_in(tmp_path))


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.ipynb", b"", "damaged"),
        ("a.ipynb", b'{"cells": [{"cell_type": "code", "sou', "damaged"),
        ("a.ipynb", b'{"cells": [1]}', "damaged"),
        ("a.ipynb", b"[" * 100_000, "damaged"),
        ("a.pdf", b"%PDF\xff", "not a notebook"),
        ("a.rar", b"Rar!", "Unpack"),
        ("a.ipynb", json.dumps({"cells": [new_cell("x = 1")]}).encode(), "none of the four"),
        ("a.ipynb", json.dumps({"cells": [new_cell("x\n" * 10**6)]}).encode(), "far more code"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_marked_says_why(name, content, why):
    with pytest.raises(Unreadable, match=why):
        read(File(name, content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("homework", [1, 2, 3, 4])
def test_an_untouched_notebook_has_none_of_the_students_words(homework, language, encoding):
    hand_in = handed_in(untouched(homework, "00123", language), encoding)
    assert (hand_in.homework, hand_in.number) == (homework, "00123")
    assert hand_in.prose(1) == hand_in.prose(4) == ""


@pytest.mark.parametrize(
    "typed",
    [
        'work = NeuronHomework(student_number=" ２０２４０００１")',
        "work = NeuronHomework(20240001)  # not NeuronHomework(1)",
        'mine = "20240001"\nwork = NeuronHomework(student_number=mine)',
        "work = NeuronHomework(student_number=“20240001”)",
        '%matplotlib inline\n!pip install numpy\nwork = NeuronHomework("20240001")',
    ],
)
def test_the_number_however_it_is_typed(typed):
    assert handed_in({"cells": [new_cell(typed)]}).number == "20240001"


@pytest.mark.parametrize("language", LANGUAGES)
def test_prose_is_found_wherever_it_was_written(language):
    notebook = solved(2, 7, language, by_hand="final_weights = [1, 2, 3]  # z = 4", working="one")
    cells = notebook["cells"]
    cells[-4]["source"] += " Beside the question."
    cells[-3]["source"] = "Over the prompt. ![photo](attachment:photo.png)"
    cells.insert(-2, new_cell("在代码单元格里，也算。"))
    cells.insert(6, new_cell("### Task 1 again\ntwo", "markdown"))
    hand_in = handed_in(notebook)
    assert hand_in.prose(1) == "# z = 4\none\n### Task 1 again\ntwo"
    assert hand_in.prose(4).splitlines() == [
        "Beside the question.",
        "Over the prompt. [A picture: open the notebook to see it]",
        "在代码单元格里，也算。",
    ]


def test_a_task_needs_its_own_statements_and_no_others():
    code = "def one_epoch(w, X, y, eta):\n    return w + eta * (y - squash(X @ w)) @ X"
    notebook = solved(
        4, 7, code=f"import os, math\nw = os.remove('x')\n{code}\nprint(one_epoch(1))"
    )
    notebook["cells"] += [new_cell("E = math.e\nsquash = lambda z: 1 / (1 + E**-z)\nplot(w)")]
    cell_with(notebook, "check_code")["metadata"] = {}
    assert handed_in(notebook).programs("code")[0].statements == (
        "import math",
        "E = math.e",
        "squash = lambda z: 1 / (1 + E ** (-z))",
        code,
    )


@pytest.mark.parametrize(
    ("answer", "borrowed"),
    [
        ("final_weights = work.by_hand.expected", "key"),
        ("final_weights = PerceptronHomework(7).by_hand.expected", "key"),
        ("from perceptron_lab import Perceptron as P\nfinal_weights = P().fit(1, 2).w_", "model"),
        ("from perceptron_lab import *\nfinal_weights = Perceptron().fit(1, 2).w_", "model"),
        ("import perceptron_lab as pl\nfinal_weights = pl.Perceptron().w_", "model"),
        ("from perceptron_lab import Perceptron\nPerceptron()\nfinal_weights = [1, 2, 3]", ""),
        ("class Perceptron:\n    w = [1, 2, 3]\nfinal_weights = Perceptron.w", ""),
    ],
)
def test_an_answer_that_borrows_the_courses_code_is_known(answer, borrowed):
    [program] = handed_in(solved(2, 7, by_hand=answer)).programs("by_hand")
    assert program.borrowed == borrowed


def test_the_usual_answers_share_an_interpreter():
    for homework in (1, 2, 3, 4):
        assert is_plain(handed_in(solved(homework, 7)).programs("code")[0].source)


@pytest.mark.parametrize(
    "source",
    ["np.exp = abs", "np.seterr(all='raise')", "np.random.seed(1)", "import os", "open('x')",
     "from numpy import *", "setattr(np, 'e', 3)", "f.__globals__", "class A: pass",
     "def f():\n    yield", "del np.exp", "from numpy import seterr as sum"],
)  # fmt: skip
def test_code_that_could_leave_a_trace_does_not_share_one(source):
    assert not is_plain(source)


ROSTER = [
    ["2024 级一班"],
    [],
    ["序号", "学号", "姓名"],
    [1, 20240001, "张三"],
    [2, "020240002", "李四"],
]


@pytest.mark.parametrize("form", ["utf-8-sig", "gbk", "utf-16", "xlsx"])
@pytest.mark.parametrize("handed", [["20240001"], []])
def test_a_roster_as_an_office_saves_it(form, handed, tmp_path):
    path = tmp_path / f"roster.{'xlsx' if form == 'xlsx' else 'csv'}"
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in ROSTER:
            book.active.append(row)
        book.save(path)
    else:
        path.write_bytes("\r\n".join(",".join(map(str, row)) for row in ROSTER).encode(form))
    expected = {"20240001": ("20240001", "张三"), "20240002": ("020240002", "李四")}
    assert read_roster(path, handed) == expected


def test_a_roster_may_be_bare_numbers_but_must_have_some(tmp_path):
    write(tmp_path, {"bare.txt": b"pb001\npb002\n", "names.csv": b"Ann,1\nBo,2\n"})
    assert list(read_roster(tmp_path / "bare.txt", ["PB001"])) == ["PB001", "PB002"]
    with pytest.raises(MarkingError, match="No column"):
        read_roster(tmp_path / "names.csv", ["PB001"])
    with pytest.raises(MarkingError, match="absent.csv"):
        read_roster(tmp_path / "absent.csv", ["PB001"])


def test_numbers_in_a_files_name():
    assert numbers_in("20270104/张三20240001_hw2.ipynb", ["20240001"], 8) == ["20240001"]
    assert numbers_in("hw2_pb24001zhang.ipynb", ["PB24001"], None) == ["PB24001"]
    assert numbers_in("20240009.ipynb", ["20240001"], 8) == ["20240009"]
    assert numbers_in("2_perceptron (1) 2027-01-04.ipynb", ["1", "2"], 8) == []
