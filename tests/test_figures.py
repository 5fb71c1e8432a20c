"""Geometry and the general figures."""

import logging

import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.text import Text

from perceptron_lab import (
    Adaline,
    LogisticRegression,
    datasets,
    explore_neuron,
    figures,
    set_language,
)
from perceptron_lab.geometry import Boundaries, View, Visibility

AWKWARD_NAMES = ["<b>", "</script>", "$x_1$", "_hidden", r"$\nonsense$", "{0}"]


@pytest.mark.parametrize("seed", range(30))
def test_the_shaded_side_is_where_z_is_positive(seed):
    random = np.random.default_rng(seed)
    scale = 10.0 ** random.integers(-9, 10, 2)
    view = View.around((random.normal(size=(9, 2)) + 3) * scale)
    weights = random.normal(size=(20, 3)) * random.integers(0, 2, (20, 3)) / np.append(1, scale)
    probes = random.random((300, 2))
    for w, corners in zip(weights, Boundaries(weights, view).positive_side(), strict=True):
        z = w[0] + view.to_data(probes) @ w[1:]
        assert (Path(corners).contains_points(probes) == (z >= 0)).all()


def test_special_boundaries_are_recognised():
    view = View(np.zeros(2), np.ones(2))
    weights = np.array([[-1, 1, 1], [-0.5, 1, 0], [5, 1, 1], [0, 0, 0], [-1, 0, 0]])
    assert Boundaries(weights, view).visibility().tolist() == list(Visibility)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_appear_as_typed(name):
    points = datasets.blobs(10)
    data = datasets.Dataset(points.X, points.y, [name, "up"], [name, "other"])
    figure = figures.boundaries({name: [0, 1, 1]}, data)
    figure._repr_png_()
    shown = [text for text in figure.findobj(Text) if name in text.get_text()]
    assert len(shown) == 3 and not any(text.get_parse_math() for text in shown)


@pytest.mark.filterwarnings("error")
def test_chinese_figures_lack_no_glyph(caplog):
    set_language("zh")
    iris, hours = datasets.iris().standardized(), datasets.hours_studied()
    model = Adaline(eta=0.001, epochs=30).fit(iris.X, iris.y)
    with caplog.at_level(logging.WARNING):
        figures.boundaries([model, [0, 0, 0], [9, 1, 0]], iris)._repr_png_()
        figures.boundary(LogisticRegression().fit(hours.X, hours.y), hours)._repr_png_()
        figures.curves({"学习率": model}, log=True)._repr_png_()
    assert not caplog.records


def test_a_huge_data_set_is_thinned_with_a_note():
    [axes] = figures.boundary([0, 1, 1], datasets.blobs(300_000)).axes
    assert "10,000 of 300,000" in axes.texts[0].get_text()
    assert sum(len(dots.get_offsets()) for dots in axes.collections) == 10_000


def test_logistic_regression_is_shaded_by_its_probability():
    data = datasets.blobs(60, overlap=0.2)
    model = LogisticRegression().fit(data.X, data.y)
    [image] = figures.boundary(model, data).axes[0].images
    left, right, bottom, top = image.get_extent()
    depth = np.asarray(image.get_array())[..., 3]
    across, up = np.meshgrid(np.linspace(left, right, 100), np.linspace(bottom, top, 100))
    p = model.predict_proba(np.column_stack([across.ravel(), up.ravel()]))[:, 1]
    assert depth.ravel() / depth.max() == pytest.approx(abs(2 * p - 1), abs=0.02)


def test_a_saved_neuron_shows_its_targets_and_rings_the_rows_that_differ():
    view = explore_neuron((1, 1), 1, target=datasets.xor())
    zeros, ones, ringed = (
        dots.get_offsets().tolist() for dots in view._figure().axes[0].collections
    )
    assert (zeros, ones, ringed) == ([[0, 0], [1, 1]], [[0, 1], [1, 0]], [[1, 1]])
