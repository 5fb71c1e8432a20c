"""perceptron-lab worksheets. Each key is worked out again here from what its sheet gives."""

import pickle
import re
from functools import cache
from itertools import product
from math import ceil, exp, log, prod
from statistics import mean, pstdev

import pytest
from bs4 import BeautifulSoup
from pytest import approx
from scipy.optimize import linprog
from sklearn.metrics import log_loss, precision_score, recall_score, roc_curve

from perceptron_lab.course import cli
from perceptron_lab.course.location import LESSONS
from perceptron_lab.course.paper.printing import far_ends, worksheets, write_worksheets

CORNERS = list(product([0, 1], repeat=2))


@cache
def versions():
    return [
        {name.split("_")[0]: sheet for name, _, sheet in worksheets(seed)} for seed in range(40)
    ]


def every(lesson, number):
    """In each version: the question, its numbers, and its table's rows as (given, asked)."""
    for version in versions():
        question = version[lesson][number - 1]
        sides = (zip(*side.values(), strict=True) for side in (question.given, question.asked))
        yield question, question.numbers, list(zip(*sides, strict=False))


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def sigmoid(z):
    return 1 / (1 + exp(-z))


def slope(f, at):
    return (f(at + 1e-5) - f(at - 1e-5)) / 2e-5


def is_separable(points):
    rows = [[(-1 if label > 0 else 1) * x for x in (1, a, b)] for a, b, label in points]
    return linprog([0] * 3, rows, [-1] * len(rows), bounds=(None, None)).success


def separates(w, points):
    return all((dot(w, (1, a, b)) >= 0) == (label > 0) for a, b, label in points)


@pytest.mark.parametrize("place", [("00", 1), ("00", 2), ("01", 1), ("01", 2)])
def test_weighted_sums(place):
    for question, n, rows in every(*place):
        for x, asked in rows:
            assert asked == (dot(n["w"], x), dot(n["w"], x) >= n["θ"])
        assert {output for _, (_, output) in rows} == {0, 1}
        assert not question.grid or separates(question.grid.lines[0], question.grid.answers)
        assert "input" not in n or n["w"][n["input"] - 1] < 0


@pytest.mark.parametrize(
    "lesson, number, batch, error",
    [
        ("02", 3, 4, lambda y, z: y - (1 if z >= 0 else -1)),
        ("03", 1, 1, lambda y, z: y - (1 if z >= 0 else -1)),
        ("03", 3, 1, lambda y, z: y * (y * z <= 0)),
        ("04", 4, 3, lambda y, z: y - z),
        ("05", 1, 1, lambda y, z: y - z),
        ("05", 2, 2, lambda y, z: y - z),
        ("06", 4, 3, lambda y, z: y - sigmoid(z)),
    ],
)
def test_updates(lesson, number, batch, error):
    rounding = 0.00051 if lesson == "06" else 1e-9
    for question, n, rows in every(lesson, number):
        w = moved = list(n["w"])
        for count, ((*x, y), (z, middle, after)) in enumerate(rows, start=1):
            assert z == approx(dot(w, (1, *x)))
            assert middle == approx(y * z if "y·z" in question.asked else error(y, z), abs=rounding)
            moved = [a + n["η"] * error(y, z) * b for a, b in zip(moved, (1, *x), strict=True)]
            if count % batch:
                assert after is None
            else:
                assert list(after) == approx(w := moved, abs=rounding)
        assert len(rows) >= 3 and w != list(n["w"])
        assert not question.grid or list(map(list, question.grid.lines)) == [w, list(n["w"])]


def test_lines_and_neurons():
    for question, _, _ in [*every("00", 3), *every("01", 3)]:
        assert separates(question.grid.lines[0], question.grid.points)
    for _, n, _ in every("00", 4):
        assert [dot(n["w"], x) for x in n["solid"] + n["dashed"]] == [n["low"]] * 2 + [
            n["high"]
        ] * 2
    for question, n, _ in every("01", 3):
        assert [dot(n["w"], x) >= n["θ"] for x in CORNERS] == list(question.given["Output"])
    for question, n, _ in every("01", 4):
        assert not is_separable(question.grid.points)
        assert (n["outer"] == "≥") == question.given["Output"][0]


def test_the_perceptron():
    for _, n, rows in every("02", 1):
        for x, asked in rows:
            assert asked == (dot(n["w"], x) - n["θ"], 1 if dot(n["w"], x) >= n["θ"] else -1)
        assert [x for x, (z, _) in rows if z == 0] == [tuple(n["on"])]
    for question, n, _ in every("02b", 1):
        assert [dot(n["w"], (1, x, n["k"] * x + n["d"])) for x in (0, 1)] == [0, 0]
        assert (dot(n["w"], (1, 0, n["d"] + 1)) > 0) == (n["side"] == ">")
        assert separates(n["w"], question.grid.answers)
    for _, n, rows in every("02", 4):
        for (y, o), (error, change) in rows:
            assert [error, *change] == approx([y - o, *(n["η"] * (y - o) * x for x in n["x"])])
    for _, n, _ in every("03", 2):
        w, count = [n["z"], 0, 0], 0
        while dot(w, n["x"]) < 0:
            w, count = [a + 2 * n["η"] * b for a, b in zip(w, n["x"], strict=True)], count + 1
        assert (count, dot(w, n["x"])) == (n["count"], n["z"] + count * n["rise"])
    for _, _, rows in every("03", 3):
        assert sum(margin <= 0 for _, (_, margin, _) in rows) >= 2
    for _, n, _ in every("03b", 2):
        assert list(n["end"]) == approx([w / 0.1 * n["η"] for w in n["w"]])


def test_gradient_descent():
    for _, n, rows in every("04", 1):

        def loss(w, n=n):
            return sum((y - w * x) ** 2 for x, y in zip(n["x"], n["y"], strict=True)) / 2

        assert [asked[1] for _, asked in rows] == approx([loss(w) for (w,), _ in rows])
        assert slope(loss, n["best"]) == approx(0, abs=1e-6)
    for _, n, _ in every("04", 3):
        assert n["slope"] == approx(slope(lambda w, n=n: (1 - w * n["x"]) ** 2 / 2, n["w"]))
    for _, n, rows in every("04b", 1):
        for column, eta in enumerate([n["small"], n["large"]]):
            w = 0
            for _, asked in rows:
                assert asked[column] == approx(w := w - eta * n["a"] * (w - n["b"]))
        assert n["small"] < n["limit"] < n["large"] and n["limit"] * n["a"] == approx(2)
    for question, n, rows in every("04b", 3):
        x = question.given["x"].tolist()
        assert (n["μ"], n["σ"]) == approx((mean(x), pstdev(x)))
        assert [asked[1] for _, asked in rows] == approx([(a - mean(x)) / pstdev(x) for a in x])
    for _, n, rows in every("05", 3):
        w = n["w"]
        for (_, y), (asked,) in rows:
            assert asked == approx(w := (w + y) / 2)
    for _, n, rows in every("05", 4):
        for (size,), asked in rows:
            assert asked == (ceil(n["n"] / size), n["epochs"] * len(range(0, n["n"], size)))
    for _, n, _ in every("05", 5):
        assert n["same"] / n["size"] == approx(n["η"])


def test_probabilities():
    for _, n, rows in every("06", 3):
        for (x,), (z, p) in rows:
            assert (z, p) == (dot(n["w"], (1, x)), round(sigmoid(z), 3))
        assert dot(n["w"], (1, n["middle"])) == 0
    for question, n, rows in every("06", 1):
        assert n["loss"] == round(log_loss(*question.given.values(), normalize=False), 3)
        assert n["likelihood"] == approx(prod(p**y * (1 - p) ** (1 - y) for (y, p), _ in rows))
        assert all(loss == round(-log(q), 3) for _, (q, loss) in rows)
    for _, n, rows in every("06b", 2):
        for (t,), asked in rows:
            scores = [score(n["y"], n["p"] >= t) for score in (precision_score, recall_score)]
            assert asked == approx(tuple(scores), abs=0.0051) and asked != (1, 1)


def test_one_rule_and_xor():
    for _, _, rows in every("07", 1):
        for (z,), asked in rows:
            assert asked == approx((2 * (z < 0), 1 - z, round(1 - sigmoid(z), 3)))
    for _, _, rows in every("07", 2):
        for (m,), asked in rows:
            assert asked == approx((-min(m, 0), (m - 1) ** 2 / 2, round(-log(sigmoid(m)), 3)))
    for _, n, rows in every("07b", 3):
        assert not is_separable([given for given, _ in rows])
        assert all(c == a * b and y * dot(n["w"], (1, a, b, c)) > 0 for (a, b, y), (c,) in rows)
    for _, n, rows in every("07b", 4):
        for x, asked in rows:
            hidden = [int(dot(n["w"], x) >= n[threshold]) for threshold in ("first", "second")]
            assert asked == (*hidden, dot(n["v"], hidden) >= n["θ"])
        assert not is_separable([(*x, o) for x, (*_, o) in rows])


def test_lines_from_weights_and_weights_from_lines():
    for _, n, rows in every("02", 2):
        assert all(z == dot(n["w"], (1, a, b)) and y * z > 0 for (a, b, y), (z,) in rows)
    for _, n, rows in every("02b", 2):
        assert all(dot(w, (1, x, k * x + d)) == approx(0) for (w,), (k, d) in rows for x in (0, 1))
        lines = {tuple(w): line for (w,), line in rows}
        a, b, parallel = (lines[tuple(n[name])] for name in ("a", "b", "parallel"))
        assert a == b and a[0] == parallel[0] and len(set(lines.values())) == 3
    for _, n, _ in every("02b", 3):
        assert dot(n["w"], (1, *n["a"])) == dot(n["w"], (1, *n["b"])) == 0 < n["w"][0]
    for _, n, rows in every("02b", 4):
        for (eta,), (w, z) in rows:
            assert [*w, z] == approx([*(n["w"] + 2 * eta * n["x"]), dot(w, n["x"])])
            assert dot(n["w"], n["x"]) < 0 and (z > 0) == (eta == 1)
    for question, n, _ in every("03", 4):
        assert separates(n["w"], question.grid.points)


def test_a_class_and_its_test_set():
    for _, n, rows in every("03b", 1):
        assert all(z == dot(n["w"], (1, *x)) and o * z > 0 for x, (z, o) in rows)
    for _, n, _ in every("03b", 3):
        assert list(n["end"]) == approx([n["a"] * (-1 - 1) * x for x in (1, *n["sample"])])
    for question, n, rows in [*every("03b", 4), *every("07", 4)]:
        for (*x, y), (z, last) in rows:
            assert z == dot(n["w"], (1, *x))
            assert last == (y * z if "m" in question.asked else z / abs(z))
        assert n["accuracy"] == mean(int(y * z > 0) for (*_, y), (z, _) in rows) < 1


def test_slopes_and_scales():
    for _, n, rows in every("04", 2):

        def loss(w, n=n):
            return (1 - w * n["x"]) ** 2 / 2

        for (h,), asked in rows:
            assert asked == approx((loss(n["w"] + h), (loss(n["w"] + h) - loss(n["w"])) / h))
        assert n["slope"] == approx(slope(loss, n["w"])) and (n["way"] == "<") == (n["slope"] > 0)
    for _, n, rows in every("04b", 2):
        assert all(asked == approx((dot(x, x), 2 / dot(x, x))) for (x,), asked in rows)
        assert rows[1][1][1] < n["η"] < rows[0][1][1]
    for _, n, rows in every("04b", 4):
        assert all(list(asked) == approx((x - n["μ"]) / n["σ"]) for x, asked in rows)


def test_thresholds_and_confidence():
    for _, _, rows in every("06", 2):
        assert all(
            asked == approx((-log(p), (1 - p) ** 2 / 2), abs=0.00051) for (p,), asked in rows
        )
    for _, n, rows in every("06b", 1):
        for (c,), (z, x) in rows:
            assert (sigmoid(z), sigmoid(dot(n["w"], (1, x)))) == approx((c, c), abs=0.003)
    for question, n, rows in every("06b", 3):
        false, true, _ = roc_curve(n["y"], range(8, 0, -1), drop_intermediate=False)
        assert question.grid.curves[0].T.tolist() == [list(false), list(true)]
        assert all(asked == (false[count], true[count]) for (count,), asked in rows)
    for _, n, rows in every("06b", 4):
        for (k,), (z, *rest) in rows:
            assert (z, *rest) == approx((k * n["z"], sigmoid(z), -log(sigmoid(z))), abs=0.00051)


def test_what_one_neuron_can_and_cannot_do():
    for _, n, rows in every("07", 3):
        assert [(y, f) for _, (y, f, _) in rows] == [(-1, 1), (-1, 0), (0, sigmoid(0))]
        assert all(list(w) == approx(n["η"] * (y - f) * n["x"]) for _, (y, f, w) in rows)
    for question, _, _ in every("07b", 1):
        assert not is_separable(question.grid.points)
        assert sum(separates(question.grid.lines[0], [one]) for one in question.grid.points) == 3
    for _, n, _ in every("07b", 2):
        for x in [(1, *corner) for corner in CORNERS]:
            assert dot(n["w"], x) == dot(n["v"], (dot(n["a"], x), dot(n["b"], x)))


def test_everything_to_draw_is_on_its_grid():
    for version in versions():
        for grid in [q.grid for sheet in version.values() for q in sheet if q.grid]:
            for x, y, _ in [*grid.points, *grid.answers]:
                assert grid.x[0] <= x <= grid.x[-1] and grid.y[0] <= y <= grid.y[-1]
            for w in grid.lines:
                z = [dot(w, (1, x, y)) for x, y in product(grid.x, grid.y)]
                assert min(z) < 0 < max(z)
                assert [dot(w, (1, *end)) for end in far_ends(w)] == approx([0, 0], abs=1e-9)


def test_each_core_lesson_has_a_sheet_that_the_seed_changes():
    assert list(versions()[0]) == [
        path.name.split("_")[0] for path in sorted(LESSONS.glob("0[0-7]*"))
    ]
    for lesson in versions()[0]:
        assert len({pickle.dumps(version[lesson]) for version in versions()}) > 35


def test_a_seed_gives_the_same_numbers_everywhere():
    numbers = versions()[7]["02"][2].numbers
    assert [*numbers["w"], *numbers["end"]] == [2, -2, 1, 1, -1, 4]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    cli.main(["worksheets", str(folder), "--seed", "918273645"])
    return folder


def test_a_sheet_holds_neither_answers_nor_its_seed(folder):
    sheets = list(folder.glob("sheets/*/*.html"))
    assert len(sheets) == 26
    for path in sheets:
        html = path.read_text(encoding="utf-8")
        answers = BeautifulSoup(html, "html.parser").select(".answer")
        assert all(answer.name == "td" and not answer.text for answer in answers)
        assert "918273645" not in html + path.name


def test_each_sheet_and_key_prints_on_two_sides_of_a4(browser, folder):
    with browser.new_page() as page:
        for path in folder.rglob("*.html"):
            page.goto(path.as_uri())
            page.evaluate("document.fonts.ready")
            too_wide = "all => all.some(part => part.scrollWidth > part.clientWidth)"
            assert not page.locator("section").evaluate_all(too_wide), path
            has_grown = "page => page.offsetHeight > (268 + 2 * 13 + 0.5) * 96 / 25.4"  # from mm
            assert not page.locator(".page").evaluate_all(f"all => all.some({has_grown})"), path
            if path.name.startswith("03_"):  # printing is slow, and the others are no larger
                pdf = page.pdf(prefer_css_page_size=True)
                assert len(re.findall(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", pdf)) == 2, path


def test_an_edited_sheet_is_not_replaced(tmp_path):
    write_worksheets(tmp_path)
    write_worksheets(tmp_path)
    sheet = next(tmp_path.glob("sheets/zh/*"))
    sheet.write_text("mine", encoding="utf-8")
    with pytest.raises(SystemExit, match="Nothing has been written"):
        cli.main(["worksheets", str(tmp_path), "--lang", "en"])
    write_worksheets(tmp_path, seed=1)
    assert sheet.read_text(encoding="utf-8") == "mine"


def test_keys_and_exported_pages_never_share_a_folder(folder, tmp_path):
    (tmp_path / "perceptron-lab-assets").mkdir()
    with pytest.raises(SystemExit, match="keys would be published"):
        cli.main(["worksheets", str(tmp_path / "paper"), "--lang", "en"])
    assert not (tmp_path / "paper").exists()
    with pytest.raises(SystemExit, match="is a worksheet's key"):
        cli.main(["export", str(folder), "--lang", "en"])
