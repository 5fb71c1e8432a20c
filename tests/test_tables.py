"""load_table on files as people save them. Every file is made here, or by LibreOffice in saved/."""

import ast
import datetime
import io
import re
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont

from perceptron_lab import LogisticRegression, datasets, load_table, set_language
from perceptron_lab.figures import confusion
from perceptron_lab.figures.style import FONT_FILE
from perceptron_lab.tables import TableError, Upload, example_file
from tests.spreadsheets import HEAD, PLAIN, ROWS, as_text, with_sheet_xml, workbook

SAVED = Path(__file__).parent / "saved"


@pytest.fixture
def load(tmp_path):
    """Save text, bytes or rows as a file, and load it."""

    def save_and_load(content, **options):
        content = as_text(content) if isinstance(content, list) else content
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return load_table(path, **options)

    return save_and_load


def assert_holds(data, rows=ROWS, head=HEAD):
    assert data.X.tolist() == [row[:-1] for row in rows]
    assert data.y.tolist() == [row[-1] for row in rows]
    assert data.class_names == [str(label) for label in sorted({row[-1] for row in rows})]
    assert head is None or [*data.feature_names, data.label_name] == head


def random_table(random):
    names = [
        "语文",
        "数学",
        "身高",
        "体重",
        "年龄",
        "价格",
        "平时成绩",
        "mass",
        "leaf width",
        "x_1",
    ]
    pairs = [
        ("是", "否"),
        ("男", "女"),
        ("及格", "不及格"),
        ("NA", "EU"),
        (0, 1),
        (-1, 1),
        (99, 100),
    ]
    width, height = random.integers(1, 5), random.integers(4, 40)
    head = [*random.choice(names, width, replace=False).tolist(), "类别"]
    labels = pairs[random.integers(len(pairs))]
    X = random.normal(0, 10 ** random.uniform(0, 4), (height, width)).round(2)
    return head, [[*x, labels[row % 2]] for row, x in enumerate(X.tolist())]


@pytest.mark.parametrize("seed", range(200))
def test_the_way_a_text_file_is_saved_does_not_change_the_data(load, seed):
    random = np.random.default_rng(seed)
    head, rows = random_table(random)
    separator = str(random.choice(list(",;\t ")))
    has_head, has_title, has_gap, commas, wide, padded, quote_all = random.random(7) < 0.5
    full_width = str.maketrans("0123456789.", "０１２３４５６７８９．")

    def typed(number):
        cell = str(number).replace(".", ",") if commas else str(number)
        cell = cell.translate(full_width) if wide and random.random() < 0.2 else cell
        return f" {cell} " if padded else cell

    lines = [[*map(typed, row[:-1]), row[-1]] for row in rows]
    if has_gap:
        lines.insert(random.integers(len(lines)), [])
    lines = [["二〇二六年统计表"], []] * int(has_title) + [head] * int(has_head) + lines
    ending = str(random.choice(["\n", "\r\n", "\r"]))
    saved = as_text(lines, delimiter=separator, lineterminator=ending, quoting=int(quote_all))
    data = load(saved.encode(random.choice(["utf-8", "utf-8-sig", "gbk", "utf-16"])))
    assert_holds(data, rows, head if has_head else None)
    assert [lines[number - 1][-1] for number in data.row_numbers] == data.y.tolist()
    assert ("统计表" in repr(data)) == has_title


@pytest.mark.parametrize("seed", range(40))
def test_a_spoilt_cell_is_always_named_and_only_skipped_on_request(load, seed):
    random = np.random.default_rng(seed)
    head, rows = random_table(random)
    row, column = random.choice([0, len(rows) - 1, 2]), random.integers(len(head) - 1)
    rows[row][column] = str(
        random.choice(["", "缺考", "NaN", "inf", "#N/A", "10²", "1e999", "1_0"])
    )
    lines = [["Title"], [], head, *rows]
    content = workbook(marks=lines) if seed % 2 else lines
    place = f"Row {row + 4}, column “{head[column]}”"
    with pytest.raises(TableError, match=f"(?s){place}.*skip_incomplete=True"):
        load(content)
    data = load(content, skip_incomplete=True)
    assert_holds(data, rows[:row] + rows[row + 1 :], head)
    assert place in repr(data)


@pytest.mark.parametrize("seed", range(100))
def test_damaged_files_give_data_or_a_message(load, seed):
    random = np.random.default_rng(seed)
    head, rows = random_table(random)
    content = bytearray(workbook(a=[head, *rows]) if seed % 2 else as_text([head, *rows]).encode())
    for place in random.integers(len(content), size=4):
        content[place] = random.choice(list(b'\0\n",;% a\xff'))
    try:
        data = load(bytes(content), skip_incomplete=True)
    except TableError as error:
        assert "{" not in str(error)
    else:
        assert np.isfinite(data.X).all() and len(set(data.y)) == 2


def test_a_gbk_file_full_of_symbols_and_names(load):
    head = ["面积（㎡）", "温度（℃）", "结果"]
    rows = [[*row[:2], "√" if row[2] == "梨" else "×"] for row in ROWS]
    lines = [["姓名", *head], *[["郑梓涵", *row] for row in rows]]
    assert_holds(load(as_text(lines).encode("gbk")), rows, head)


@pytest.mark.parametrize(
    ("labels", "encoding"),
    [
        (["郑梓涵", "√"], "utf-8"),
        (["×", "吴昊"], "utf-8"),
        (["Zoë", "échoué"], "utf-8"),
        (["José", "€"], "utf-8"),
        (["温度℃", "面积（㎡）"], "gbk"),
    ],
)
def test_words_that_look_like_noise_are_still_decoded(load, labels, encoding):
    for height in range(3, 31):
        rows = [[n * 7 % 10 + 0.5, n * 37 % 100, labels[n % 2]] for n in range(height)]
        assert_holds(load(as_text([["a", "b", "c"], *rows]).encode(encoding)), rows, None)


def test_a_western_windows_file_keeps_its_accents(load):
    head = ["Größe", "durée", "catégorie"]
    rows = [[*row[:2], "réussi" if row[2] == "梨" else "échoué"] for row in ROWS]
    assert_holds(load(as_text([head, *rows]).encode("cp1252")), rows, head)


def test_iris_without_headings_needs_two_of_its_three_classes(load):
    lines = []
    for species in (("setosa", "versicolor"), ("virginica", "setosa")):
        iris = datasets.iris(species=species)
        lines += [[*x, iris.class_names[int(y > 0)]] for x, y in zip(iris.X, iris.y, strict=True)]
    with pytest.raises(TableError, match="(?s)3 different.*'versicolor' × 50.*classes="):
        load(lines)
    for classes in (["virginica", "versicolor"], [1, 2]):
        data = load(lines, classes=classes)
        assert data.X.tolist() == datasets.iris(species=("versicolor", "virginica")).X.tolist()
        assert data.class_names == ["versicolor", "virginica"]
        assert data.feature_names == ["column A", "column B"] and "'setosa' × 100" in repr(data)


@pytest.mark.parametrize(
    "head", [["2024", "2025", "kind"], ["0", "1", "label"], ["mass", "2025", "kind"]]
)
def test_headings_may_be_numbers(load, head):
    assert_holds(load([head, *ROWS]), head=head)


@pytest.mark.parametrize(
    "lines",
    [
        [["Class 3", "Term 1", "Ms Li"], HEAD, *ROWS],
        [["测量值", "", "品种"], ["重量", "甜度", ""], *ROWS],
        [HEAD, *ROWS[:2], HEAD, *ROWS[2:]],
        [HEAD, *ROWS, ["及格率", "50%", ""]],
    ],
    ids=["title as wide as the table", "two tiers", "headings on each page", "pass rate"],
)
def test_layouts_made_for_reading(load, lines):
    assert_holds(load(lines))
    assert_holds(load(workbook(a=lines)))


def test_an_absent_first_student_is_not_taken_for_headings(load):
    lines = [["分数", "及格"], ["缺考", "不及格"], [70, "及格"], [40, "不及格"]]
    with pytest.raises(TableError, match="Row 2, column “分数” holds “缺考”"):
        load(lines)


def test_full_width_spaces_separate_cells(load):
    assert_holds(load(as_text([HEAD, *ROWS], delimiter="\u3000")))


@pytest.mark.parametrize(
    ("heading", "column", "is_kept", "is_mentioned"),
    [
        ("pupil", [2024001, 2024002, 2024015, 2024107, 2024108], False, True),
        ("tel", [13912345678, 15011112222, 18600001234, 13700000001, 17799998888], False, True),
        ("考试日期", [20240101, 20240101, 20240302, 20240302, 20240402], False, True),
        ("考试号", [7, 31, 2, 90, 15], False, True),
        ("Unnamed: 0", [26, 86, 2, 55, 75], False, True),
        ("row.names", [1, 2, 3, 4, 5], False, True),
        ("", [26, 86, 2, 26, 75], False, True),
        ("", [0.5, 1.5, 0.25, 3, 7], True, False),
        ("code", ["007", "012", "100", "031", "002"], False, True),
        ("learner", [2024001, 2024002, 2024015, 2024107, 2024108], True, True),
        ("班级", [1, 1, 2, 3, 3], True, True),
        ("信号", [7, 31, 2, 90, 15], True, False),
        ("pressure", [101325, 101100, 101780, 101020, 101550], True, False),
        ("GDP", [125487704030, 703561973224, 68247056041, 445309798835, 99748894221], True, False),
        ("", [1, 2, 4, 5, 7], False, True),
        ("hours", [1, 2, 3, 4, 5], True, True),
        ("people", [1000000007, 1091234574, 1364938275, 1821111110, 2459753079], True, False),
    ],
)
def test_ids_are_told_from_measurements(load, heading, column, is_kept, is_mentioned):
    data = load([[heading, *HEAD], *[[n, *row] for n, row in zip(column, ROWS, strict=True)]])
    assert data.feature_names == [heading or "column A"] * is_kept + HEAD[:2]
    assert ("row number" in repr(data)) == is_mentioned


def test_choosing_classes_does_not_hide_a_row_number(load):
    lines = [[7 * n % 12, n / 4, "abc"[n % 3]] for n in range(12)]
    assert load(lines, classes=["a", "b"]).feature_names == ["column B"]


def test_one_label_typed_in_two_ways_is_one_class(load):
    assert load("1.5,1\n2.5,１\n3.5,0").y.tolist() == [1, 1, 0]
    assert load("1.5,é\n2.5,e\u0301\n3.5,a").y.tolist() == ["é", "é", "a"]


def test_a_spoilt_first_row_is_not_taken_for_headings(load):
    with pytest.raises(TableError, match="Row 1, column “column A” holds “n/a”"):
        load([["n/a", 5, "梨"], *ROWS])


def test_whatever_is_left_out_is_said(load):
    lines = [["Fruit"], ["Rows", 5], ["", "学号", "code", "name", "blank", *HEAD, ""]]
    for n, row in enumerate(ROWS):
        lines.append([4 - n, 7 * n, f"00{2 * n}", "Max" + "x" * n, "", *row, "ask" * (n == 1)])
    lines += [["合计", "", "", "", "", 661, 45, 3, ""], ["Signed", "", "today"]]
    data = load(lines)
    assert_holds(data)
    for words in ["Fruit", "Rows | 5", "“column A”", "“学号”", "“code”", "“name”", "“blank”"]:
        assert words in repr(data)
    assert "row 9 (合计)" in repr(data) and "ask" in repr(data) and "Signed" in repr(data)
    assert load(lines, features="学号").X.ravel().tolist() == [0, 7, 14, 21, 28]


def test_measurements_that_only_resemble_ids_or_totals_are_kept(load):
    rows = [[n, "Average" if n % 2 else "Good"] for n in range(1, 7)]
    assert_holds(load([["acid", "grade"], *rows]), rows, ["acid", "grade"])
    assert len(load([row[::-1] for row in rows], label=0).y) == 6


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["1,234", "5,678"], {"decimal": "."}, [1234, 5678]),
        (["1,234", "5,678"], {"decimal": ","}, [1.234, 5.678]),
        (["1,234", "5,6"], {}, [1.234, 5.6]),
        (["1,234", "5.6"], {}, [1234, 5.6]),
        (["1.234,5", "0,125"], {}, [1234.5, 0.125]),
        (["1.200", "980"], {"decimal": ","}, [1200, 980]),
        (["1 200,5", "15\xa0300"], {}, [1200.5, 15300]),
        (["62%", "７．５％"], {}, [0.62, 0.075]),
        (["−1e-9", "+.5"], {}, [-1e-9, 0.5]),
    ],
)
def test_ways_to_write_a_number(load, cells, options, values):
    data = load(workbook(a=[["x", "y"], *zip(cells, "ab", strict=True)]), **options)
    assert data.X.ravel().tolist() == values
    assert ("In “x”" in repr(data)) == ("e" not in cells[0])


@pytest.mark.parametrize(
    ("typed", "labels", "names"),
    [
        (["NA", "None"], ["NA", "None"], ["NA", "None"]),
        (["1", "01"], ["1", "01"], ["01", "1"]),
        (["1.1", "1.10"], ["1.1", "1.10"], ["1.1", "1.10"]),
        (["100", "99"], [100, 99], ["99", "100"]),
        (["+1", "-1"], [1, -1], ["-1", "+1"]),
    ],
)
def test_labels_stay_the_files_own(load, typed, labels, names):
    data = load([["x", "y"], [1.5, typed[0]], [2.5, typed[1]], [3.5, "?"]], classes=labels)
    assert data.y.tolist() == labels and data.class_names == names
    assert [data.name_of(label) for label in labels] == typed


def test_columns_that_share_a_heading_are_told_apart(load):
    data = load([["mark", "mark", "kind"], *ROWS])
    assert_holds(data, head=["mark (A)", "mark (B)", "kind"])
    assert "share a heading" in repr(data)


def test_columns_are_chosen_by_name_or_position(load):
    data = load("kind,a,b\nno,1,2\nyes,3,4", features=[-1, "a"], label=0)
    assert data.X.tolist() == [[2, 1], [4, 3]] and data.feature_names == ["b", "a"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "No table"),
        ("a,b,kind\n", {}, "No table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), {}, "save it as"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (PLAIN + "5,5,60,no", {}, "Row 6 has 4 cells"),
        (PLAIN + '5,"60,no\n6,70,yes', {}, "Row 6 has a quotation mark"),
        (PLAIN + "5,60,", {}, "Row 6, column “kind” is empty"),
        (PLAIN + ",,no", {}, "Row 6, column “a” is empty"),
        (PLAIN + '"5,5",60,no', {}, "Row 6.*different decimal mark"),
        (PLAIN + "5,60%,no", {}, "percent sign in row 6 but none in row 2"),
        (PLAIN + "5,,no\n5,6,no\n" * 30, {}, "18 more"),
        ('x,y\n"1,234",a\n900,b', {}, "Row 2.*1,234.*decimal="),
        ("x;y\n1.250;a\n3,5;b\n2.125;a", {}, "Row 2.*1.250.*two ways"),
        ("x,y,note\n1,a,ill\n2,b,\n3,a,\n4,b,late\n5,a,", {}, "(?s)“note”.*label='y'"),
        ("x,y,,x,y\n1,a,,3,b\n2,b,,4,a", {}, "side by side"),
        ("x,z,y\n1,5,a\n2,缺考,b", {}, "Row 3, column “z”"),
        ("x;z;y\n950;23;a\n1.200;31;b", {}, "Row 3.*1.200.*decimal="),
        ("x\ty\n950\ta\n1.200\tb", {}, "Row 3.*1.200.*decimal="),
        ("x;y\n" + "7;a\n" * 300 + "1.234;b", {}, "Row 302.*1.234.*decimal="),
        ("?,?,a\n1,2,b\n3,4,a", {}, "Row 1, column “column A” holds “.”, a missing value"),
        (PLAIN + "5,60,NA", {}, "Row 6, column “kind”.*no label"),
        ("% plants\n@RELATION plants\n@data\n1,a\n2,b", {}, "not read: ARFF"),
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', {}, "not read.*JSON"),
        ("<html><table><tr><td>1</td></tr></table>", {}, "not read.*HTML"),
        ("a,b,kind\n1,5,60,no\n1,5,70,yes", {}, "Row 2 has 4 cells"),
        (PLAIN, {"encoding": "chinese big"}, "cannot be read with the encoding"),
        ([HEAD, *ROWS], {"encoding": "ascii"}, "cannot be read with the encoding"),
        (PLAIN, {"header_row": 9}, "header_row must"),
        ("x,y\n1,a\n2,a", {}, "only one class"),
        ("x,y\n1,a\n2,a\n,b", {"skip_incomplete": True}, "no longer remain"),
        ("id,y\n1,a\n2,b", {}, "(?s)no column can be a feature.*“id”"),
        (PLAIN, {"label": "a"}, "label='kind'"),
        (PLAIN, {"label": "Kind"}, "0: 'a', 1: 'b', 2: 'kind'"),
        (PLAIN, {"features": [3]}, "no column 3"),
        (PLAIN, {"features": ["a", 0]}, "each once"),
        (PLAIN, {"features": ["a", "kind"]}, "is the label"),
        (PLAIN, {"classes": ["no", "maybe"]}, "no class 'maybe'"),
        (PLAIN, {"classes": "no"}, "two different classes"),
        (PLAIN, {"label": "b", "classes": [0, 1]}, "no class '0'"),
        (PLAIN, {"sheet": 1}, "no sheets"),
        (PLAIN, {"decimal": ";"}, "decimal must"),
    ],
)
def test_refusals_name_the_cause_in_both_languages(load, content, options, message):
    with pytest.raises(TableError, match=message):
        load(content, **options)
    set_language("zh")
    with pytest.raises(TableError, match="^[^\n]*[\u4e00-\u9fff]"):
        load(content, **options)


def test_a_mistyped_path(tmp_path):
    (tmp_path / "marks.xlsx").touch()
    with pytest.raises(FileNotFoundError, match="Did you mean .*marks.xlsx"):
        load_table(tmp_path / "mark.xls")
    for path, message in [(tmp_path, "is a folder"), ("C:\new.csv", "backslash"), (7, "a path")]:
        with pytest.raises(TableError, match=message):
            load_table(path)


def test_a_wps_workbook_that_declares_its_size_as_a1(load):
    content = workbook(fruit=[HEAD, *ROWS])
    assert_holds(load(with_sheet_xml(content, rb'dimension ref="[^"]*"', b'dimension ref="A1"')))


def test_workbook_cells_keep_their_meaning_and_their_place(load):
    rows = [[None, 1 / 3, True], [None, "2", False], [None, "#DIV/0!", True]]
    data = load(workbook(a=[[], [], [None, "x", "y"], *rows]), skip_incomplete=True)
    assert data.X.tolist() == [[1 / 3], [2]] and data.y.tolist() == ["TRUE", "FALSE"]
    assert "Row 6, column “x” holds “#DIV/0!”" in repr(data)


def test_merged_headings_and_labels(load):
    def merge(sheet):
        for cells in ("A1:C1", "A2:B2", "C2:C3", "C4:C6", "C7:C8"):
            sheet.merge_cells(cells)

    rows = sorted(ROWS, key=lambda row: row[2] == "杏")
    data = load(workbook(merge, a=[["水果"], ["测量值", None, "品种"], HEAD, *rows]))
    assert_holds(data, rows)
    assert "C4:C6, C7:C8" in repr(data)


def test_dates_are_left_out_and_named(load):
    rows = [[datetime.date(2026, 3, day), *row] for day, row in enumerate(ROWS, start=1)]
    data = load(workbook(a=[["picked", *HEAD], *rows]))
    assert_holds(data)
    assert "“picked”" in repr(data) and "2026-03-01" in repr(data)


def test_formulas_give_their_saved_results(load):
    unsaved = workbook(a=[["x", "z", "y"], *[[n / 2, 7, f"=MOD({n},2)"] for n in range(4)]])
    with pytest.raises(TableError, match="formulas"):
        load(unsaved)
    saved = with_sheet_xml(
        unsaved,
        rb"(MOD\((\d),2\)</f>)<v ?(/>|></v>)",
        lambda found: found[1] + b"<v>%d</v>" % (int(found[2]) % 2),
    )
    assert load(saved).y.tolist() == [0, 1, 0, 1]


def test_the_sheets_that_were_not_read_are_named(load):
    content = workbook(notes=[["Read me"]], first=[HEAD, *ROWS], second=[HEAD, *ROWS[:2]])
    assert_holds(load(content))
    assert "Not read: 'notes', 'second'" in repr(load(content))
    assert_holds(load(content, sheet="second"), ROWS[:2])
    with pytest.raises(TableError, match="(?s)Row 7.*the sheet 'gap'"):
        load(workbook(notes=[["Read me"]], gap=[HEAD, *ROWS, [1, None, "梨"]]))
    with pytest.raises(TableError, match="2: 'second'"):
        load(content, sheet="third")


def test_files_that_would_fill_the_memory_are_refused(load):
    small = workbook(a=[HEAD, *ROWS])
    for content, message in [
        (b"1,a\n" * 6_000_000, "limit of 20 MB"),
        ("1,a\n2,b\n" * 100_001, "200,000 rows"),
        (PLAIN + "," * 1000, "row 6 and column 1,001"),
        (PLAIN * 1000 + "," * 500, "row 5,001 and column 501"),
        (workbook(lambda sheet: sheet.cell(1_048_576, 16_384, 1), a=ROWS), "row 1,048,576"),
        (workbook(lambda sheet: sheet.cell(9, 1_001, "x"), a=ROWS), "column 1,001"),
        (with_sheet_xml(small, b"<sheetData>", b"<sheetData>" + b" " * 110_000_000), "unpacks"),
    ]:
        with pytest.raises(TableError, match=message):
            load(content)


def test_a_far_cell_with_only_a_format_does_no_harm(load):
    def format_corner(sheet):
        sheet.cell(1_048_576, 16_384).number_format = "0.0"

    assert_holds(load(workbook(format_corner, a=[HEAD, *ROWS])))


def test_names_stay_text_and_the_display_follows_the_language(load):
    head = ["<b>{x}</b>", "$x_1$", "_</script>"]
    data = load([head, *[[*row[:2], f"<i>${row[2]}^$"] for row in ROWS]])
    html = data._repr_html_()
    assert not re.search(r"<i>|</script>|<b>\{|\$x", html)
    assert all(name in unescape(re.sub("<[^>]*>", "", html)) for name in head + data.class_names)
    assert confusion.matrix(data, data.y)._repr_png_()
    set_language("zh")
    assert "表头在第 1 行" in repr(data)


def test_the_example_is_the_same_in_both_languages_and_trains():
    english = load_table(example_file(), skip_incomplete=True)
    set_language("zh")
    chinese = load_table(example_file(), skip_incomplete=True)
    assert "Made-up" in repr(english) and "虚构" in repr(chinese)
    assert np.array_equal(english.X, chinese.X)
    assert np.array_equal(english.y == "pass", chinese.y == "通过")
    training, test = chinese.standardized().split()
    assert LogisticRegression().fit(training.X, training.y).score(test.X, test.y) > 0.8


@pytest.mark.parametrize("seed", range(20))
def test_what_pandas_and_numpy_write_comes_back(load, seed):
    random = np.random.default_rng(seed)
    X = random.normal(50, 20, (random.integers(4, 40), random.integers(1, 5))).round(2)
    names = [*"abcd"[: X.shape[1]], "y"]
    frame = pd.DataFrame(X).assign(y=np.arange(len(X)) % 2).sample(frac=1, random_state=seed)
    named, numbered = frame.set_axis(names, axis=1), frame.set_axis(range(len(names)), axis=1)
    saved_twice = pd.read_csv(io.StringIO(named.to_csv())).to_csv()
    like_r = named.to_csv(sep=" ", index_label=False, quoting=2)
    files = [named.to_csv(), saved_twice, like_r, numbered.to_csv(), numbered.to_csv(index=False)]
    for delimiter in " ,":
        np.savetxt(saved := io.StringIO(), frame, delimiter=delimiter, header=delimiter.join(names))
        files.append(saved.getvalue())
    for content in files:
        data = load(content)
        assert np.column_stack([data.X, data.y]).tolist() == frame.to_numpy().tolist()
        assert [*data.feature_names, data.label_name] in (names, list(map(str, numbered)))
        assert data.class_names == ["0", "1"]


def test_spaces_and_tabs_together_separate_cells(load):
    assert_holds(load("".join(f"{a} {b}\t{kind}\n" for a, b, kind in ROWS)), head=None)


def test_three_decimals_are_no_thousands_in_what_programs_write(load):
    rows = [[1.125, "a"], [2, "b"], [3.375, "a"]]
    for content, options in [(rows, {}), (workbook(a=rows), {"decimal": ","})]:
        assert_holds(load(content, **options), rows, None)


def test_true_and_false_are_one_and_zero(load):
    lines = [["member", "age", "y"], [True, 30, "a"], [False, 40, "b"]]
    for content in (lines, workbook(a=lines)):
        assert load(content).X.tolist() == [[1, 30], [0, 40]]


def test_codes_and_mostly_missing_columns_cost_no_rows(load):
    extra = [[48213, "?"], ["QX 771", 2.1], [90155, "?"], [7742, ""], ["LM 20", 3.3]]
    data = load([["ticket", "depth", *HEAD], *[a + b for a, b in zip(extra, ROWS, strict=True)]])
    assert_holds(data)
    assert re.search("“ticket”.*QX 771.*\n.*“depth”.*missing", repr(data))


def test_a_short_gbk_file_that_is_also_valid_utf_8(load):
    assert load("小时,状态\n3,1\n5,0\n8,0".encode("gbk")).label_name == "状态"


def advice_in(message):
    """Each argument that a message spells out, as options for load_table."""
    found = re.findall(r"""(\w+)=(\[.*?\]|'.*?'|".*?"|True|\d+)""", str(message))
    return [{name: ast.literal_eval(value)} for name, value in found]


WIDE = [[*"abcdefghijklmno"], *[[*range(n, n + 13), "?" if n == 0 else n, n % 2] for n in range(4)]]
MARKS = [["姓名", "语文", "总分"], *[[f"学生{n}号", 50 + n % 7, 40 + n % 50] for n in range(400)]]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("content", "options", "offered"),
    [
        (PLAIN + "5,缺考,no", {}, ["skip_incomplete", "features"]),
        (PLAIN + "5,60,NA", {}, ["skip_incomplete"]),
        (WIDE, {}, ["skip_incomplete", "features"]),
        ("x,who,y\n1,Al,a\n2,Bo,b\n3,Cy,a", {"features": [0, 1]}, ["features"]),
        ("x,z,y\n1,5,a\n2,6,a\n3,,b", {"skip_incomplete": True}, ["features"]),
        ("x;y\n950;a\n1.200;b", {}, ["decimal", "decimal"]),
        ("0,1\n1,0\n2,1\n3,0", {}, ["header_row", "header_row"]),
        ([[n / 4, "abc"[n % 3]] for n in range(9)], {}, ["classes"]),
        ([[n / 4, n % 10] for n in range(40)], {}, ["classes"]),
        ("won,h,side,score\n1,1.7,l,12.5\n0,1.6,r,9.5\n1,1.8,r,11", {}, ["label", "label"]),
        ("x,y,note\n1,a,ill\n2,b,\n3,a,\n4,b,late\n5,a,", {}, ["label"]),
        ("id,y\n1,a\n2,b", {}, ["features"]),
        (MARKS, {}, []),
    ],
)
def test_every_piece_of_advice_works_when_followed(load, content, options, offered, language):
    set_language(language)
    with pytest.raises(TableError) as refused:
        load(content, **options)
    advice = advice_in(refused.value)
    assert [name for piece in advice for name in piece] == offered
    for piece in advice:
        assert len(set(load(content, **options | piece).y)) == 2


def test_the_advice_in_a_report_works_too(load):
    def followed(content):
        return load(content, **advice_in(repr(load(content)))[0])

    patients = [731204, 58113, 9402716, 660381, 12755, 8840023, 305519, 77402, 5512, 58113]
    lines = [[patient, n / 4, "ab"[n % 2]] for n, patient in enumerate(patients)]
    assert load(lines).feature_names == ["column B"]
    assert followed(lines).X[:, 0].tolist() == patients

    members = followed("hours,member,y\n1,yes,0\n2,no,1\n3,yes,1")
    assert members.X.tolist() == [[1, 1], [2, 0], [3, 1]]
    assert "“no” was read as 0 and “yes” as 1" in repr(members)

    assert followed("班级,分数,y\n1,50,a\n2,70,b").feature_names == ["分数"]
    assert followed("0,1\n2.5,0\n3.5,1").X.ravel().tolist() == [0, 2.5, 3.5]
    big5 = "身高,體重,結果\n170,60,錄取\n160,55,落選".encode("big5")
    assert followed(big5).feature_names == ["身高", "體重"]


def test_marks_alone_are_told_how_to_make_a_label(load):
    with pytest.raises(TableError, match=r'need a label(?s:.*)=IF\(C2>=60,"high","low"\)'):
        load(MARKS)
    lines = [[*MARKS[0], "y"], *[[*row, "high" if row[2] >= 60 else "low"] for row in MARKS[1:]]]
    assert load(lines, features="语文").class_names == ["high", "low"]


def test_header_row_decides_where_the_table_begins(load):
    lines = [["Term", 1, 2026], ["mass", 2.5, 3], *ROWS]
    assert_holds(load(lines, header_row=2), head=["mass", "2.5", "3"])


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_workbooks_that_libreoffice_saved(kind):
    """Each has a merged title, names, dates, a column shown as percentages, and formulas."""
    data = load_table(SAVED / f"marks.{kind}")
    rows = [[1.5, 0.55, 15, "未通过"], [2, 0.6, 20, "未通过"]]
    rows += [[4.25, 0.9, 42.5, "通过"], [6, 0.85, 60, "通过"]]
    assert_holds(data, rows, ["学时", "出勤率", "总评", "结果"])
    assert data.row_numbers.tolist() == [3, 4, 5, 6]
    assert repr(data).count("percentages") == 1 and "55% was read as 0.55" in repr(data)


def test_a_far_cell_in_an_ods_file_is_refused_before_it_is_opened(monkeypatch):
    monkeypatch.delattr("python_calamine.CalamineWorkbook")
    with pytest.raises(TableError, match="row 65,536 and column 256"):
        load_table(SAVED / "far_cell.ods")


def test_the_font_has_traditional_chinese():
    glyphs = TTFont(FONT_FILE).getBestCmap()
    assert all(ord(character) in glyphs for character in "錄取體重學號數國語歷臺灣產類別")


def send(upload, content):
    """As the browser does."""
    file = {"name": "marks.csv", "type": "", "size": len(content), "last_modified": 0}
    upload.button.set_state({"value": [file | {"content": memoryview(content.encode())}]})


def test_uploads_outlive_the_button_and_overwrite_nothing(tmp_path, monkeypatch):
    def choose(content):
        upload = Upload()
        send(upload, content)
        return upload

    monkeypatch.chdir(tmp_path)
    assert Upload().file == example_file() and not list(tmp_path.iterdir())
    (tmp_path / "marks.csv").write_text("the learner's own")
    first = choose(PLAIN).file
    report = choose(PLAIN + "5,缺考,no").report.value
    assert "Row 6" in report and "skip_incomplete" not in report
    assert Upload().report.value == report and Upload().file != first
    assert first.read_text() == PLAIN
    assert (tmp_path / "marks.csv").read_text() == "the learner's own"
    choose("1" * 6_000_000)
    with pytest.raises(TableError, match="Choose a file again"):
        load_table(Upload().file)


def test_an_upload_that_cannot_be_kept_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "perceptron-lab-uploads").touch()
    upload = Upload()
    send(upload, PLAIN)
    with pytest.raises(TableError, match="could not be saved"):
        load_table(upload.file)
