"""The quick scales and layout of the lessons' figures and the explorer's picture."""

import subprocess
import sys
from base64 import b64decode
from io import BytesIO

import nbformat
import numpy as np
import pytest
from PIL import Image

from lessons import build
from perceptron_lab import Adaline, datasets, explore, figures
from perceptron_lab.figures import slopes
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.scale import Scale


def ink(image):
    """True where something is drawn, indexed [x, y] from the lower left as matplotlib counts."""
    return (np.asarray(image.convert("L")) < 160)[::-1].T


def touches_its_edge(image):
    drawn = ink(image)
    return drawn[[0, -1]].any() or drawn[:, [0, -1]].any()


def saved(figure, **options):
    file = BytesIO()
    figure.savefig(file, **options)
    return file


@pytest.mark.parametrize("seed", range(12))
def test_numbers_and_marks_stand_where_matplotlib_puts_those_values(seed):
    random = np.random.default_rng(seed)
    figure, [axes] = charts(*random.uniform(4, 8, 2))
    xlim, ylim = random.normal(size=(2, 2)) * 10.0 ** random.integers(-6, 9)  # some run backwards
    axes.set(xlim=xlim, ylim=ylim)
    image = figure.pixels()
    assert not touches_its_edge(image)
    for side, scale in enumerate(figure.findobj(Scale)):
        values = [float(label.replace("−", "-")) for _, label in scale.ticks()]
        places = axes.transData.transform(np.column_stack([values, values]))[:, side]
        beside = round(axes.bbox.min[1 - side]) - 3
        marks = np.flatnonzero(np.take(ink(image), beside, axis=1 - side))
        marks = marks[marks >= axes.bbox.min[side] - 1]  # not the other scale's first number
        assert len(marks) >= 2
        assert abs(marks[:, None] + 0.5 - places).min(axis=1).max() <= 1.5
        fractions = (places - axes.bbox.min[side]) / axes.bbox.size[side]
        assert [at for at, _ in scale.ticks()] == pytest.approx(fractions, abs=1e-6)


@pytest.mark.parametrize("scale, shift", [(1, 0), (1e6, 0), (1e-7, 0), (0.01, 2e7)])
def test_an_explorers_picture_has_room_for_any_numbers(scale, shift):
    data = datasets.blobs(30)
    view = explore(Adaline(epochs=5), data.X * scale + shift, data.y, weight_space=True)
    figure = view.figure()
    assert not touches_its_edge(figure.pixels())
    boxes = [axes.get_tightbbox() for axes in figure.axes]
    assert all(left.x1 <= right.x0 + 1 for left, right in zip(boxes, boxes[1:], strict=False))


@pytest.mark.parametrize("rates", [[0.1], [1000, 0.1], [0.01] * 20])
def test_a_lessons_figure_takes_the_readers_own_numbers(rates):
    figure = slopes.descents(lambda w: 5 * (w - 0.6) ** 2, lambda w: 10 * (w - 0.6), rates)
    assert ink(figure.pixels()).any()
    assert all(axes.bbox.width > 10 for axes in figure.axes)


def test_saving_keeps_the_scales():
    figure, [axes] = charts(4, 3)
    axes.set(xlim=(0, 5000), ylim=(0, 5000), xlabel="across", ylabel="up")
    axes.set_yticks([0, 2500], ["", "half"])
    shown = ink(figure.pixels())
    assert (ink(Image.open(saved(figure, format="png"))) == shown).all()
    cropped = Image.open(saved(figure, format="png", bbox_inches="tight"))  # as pyplot shows it
    assert ink(cropped).sum() == pytest.approx(shown.sum(), rel=0.1)
    assert not touches_its_edge(cropped)
    assert b"<svg" in saved(figure, format="svg").getvalue()
    assert saved(figure, format="pdf").getvalue().startswith(b"%PDF")


def test_one_picture_leaves_nothing_on_the_next():
    data = datasets.iris()
    first = figures.points(data).pixels()
    copy = first.copy()
    tall = figures.boundaries([[0, k, 1] for k in range(12)], data)
    assert tall.pixels().size == tall.canvas.get_width_height()
    figures.boundary([0, -1, 1], data).pixels()
    assert first == copy == figures.points(data).pixels()


@pytest.mark.parametrize(
    "path", sorted(build.NOTEBOOKS.glob("*/solutions/*.ipynb")), ids=lambda path: path.stem
)
def test_no_picture_in_a_lesson_is_cut_off(path):
    for cell in nbformat.read(path, 4).cells:
        outputs = [output.get("data", {}) for output in cell.get("outputs", [])]
        for bundle in [*outputs, *cell.get("attachments", {}).values()]:
            if "image/png" in bundle:
                image = Image.open(BytesIO(b64decode(bundle["image/png"])))
                assert not touches_its_edge(image), cell.source


@pytest.mark.parametrize("setting, expected", [("enable", "True"), ("disable", "False")])
def test_loading_the_figures_leaves_garbage_collection_as_it_was(setting, expected):
    code = f"import gc; gc.{setting}(); from perceptron_lab import explore; print(gc.isenabled())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == expected
