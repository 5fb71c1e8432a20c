"""Every figure is plain matplotlib: it fits its frame, and takes the user's changes."""

from base64 import b64decode
from io import BytesIO

import matplotlib.style
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from lessons import build
from perceptron_lab import Adaline, TrainingWarning, datasets, explore, figures
from perceptron_lab.figures import first_steps, single_layer, slopes
from tests.running import code_cells, run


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


def general_figures():
    data = datasets.iris()
    with pytest.warns(TrainingWarning):
        model = Adaline(eta=0.001, epochs=9).fit(data.X, data.y)
    return [
        figures.points(data),
        figures.boundary(model, data),
        figures.boundaries([[0, 1, -1], [-3, 0, 1]], data),
        figures.curves([model], log=True),
    ]


def figures_in(source):
    """What a lesson's cells return, with each explorer as its picture."""
    names = {}
    shown = [run(cell.source, names) for cell in code_cells(source, solved=True)]
    pictures = [value.figure() if hasattr(value, "touched") else value for value in shown]
    return [picture for picture in pictures if isinstance(picture, Figure)]


@pytest.mark.parametrize("source", [None, *build.lessons()], ids=lambda s: s and build.name_of(s))
def test_a_grid_and_a_log_scale_are_drawn_where_matplotlib_puts_them(source):
    found = figures_in(source) if source else general_figures()
    assert found
    for figure in found:
        panels = [axes for axes in figure.axes if axes.axison and axes.get_label() != "<colorbar>"]
        for axes in panels:
            axes.set(ylim=(1, 100), aspect="auto", yscale="log")
            axes.set_yticks([10])
            axes.set_axisbelow(False)
            axes.grid(axis="y", color="#00FF00", lw=3)
        is_grid = (np.asarray(figure.pixels())[::-1] == (0, 255, 0)).all(axis=-1)
        for box in (axes.bbox for axes in panels):  # 10 is halfway from 1 to 100
            assert is_grid[int((box.y0 + box.y1) / 2), int(box.x0) : int(box.x1)].mean() > 0.3


def test_a_dark_style_changes_nothing_in_our_figures_shown_or_saved():
    def drawn():
        view = explore(Adaline(eta=0.0001, epochs=5), datasets.iris(), weight_space=True)
        found = [*general_figures(), view.figure(), first_steps.dot_product([1], [2])]
        return [(one._repr_png_(), saved(one, format="png").getvalue()) for one in found]

    usual = drawn()
    with matplotlib.style.context("dark_background"):
        assert drawn() == usual
        assert matplotlib.rcParams["text.color"] == "white"


@pytest.mark.filterwarnings("ignore::perceptron_lab.TrainingWarning")
@pytest.mark.parametrize("eta, scale", [(0.0001, "linear"), (0.01, "log")])
def test_an_explorers_curve_has_the_real_losses(eta, scale):
    data, model = datasets.iris(), Adaline(eta=eta, epochs=10)
    axes = explore(model, data, epoch=4).figure().axes[-1]
    whole, so_far = (line.get_ydata() for line in axes.lines)
    loss = model.fit(data.X, data.y).history_.loss
    assert whole == pytest.approx(loss) and so_far == pytest.approx(loss[:5])
    assert axes.get_yscale() == scale


def test_the_wildest_divergence_can_still_be_drawn():
    figure = explore(Adaline(eta=1000, epochs=300), datasets.iris()).figure()
    assert not touches_its_edge(figure.pixels())


def test_no_snapshots_is_a_clear_error():
    with pytest.raises(ValueError, match="weights"):
        single_layer.snapshots([np.zeros(3)], [], datasets.six_points())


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


def test_a_figure_is_saved_in_other_formats():
    figure = figures.points(datasets.xor())
    assert not touches_its_edge(Image.open(saved(figure, format="png", bbox_inches="tight")))
    assert b"<svg" in saved(figure, format="svg").getvalue()
    assert saved(figure, format="pdf").getvalue().startswith(b"%PDF")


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
