"""Regions of any shape, more than two classes, and held-out points."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn import datasets as sklearn_datasets

from perceptron_lab import Adaline, LogisticRegression, datasets, explore, palette
from perceptron_lab.explorer.regions import PIXELS
from perceptron_lab.geometry import View
from perceptron_lab.guard import CodeError
from tests.pixels import colours, eventually
from tests.test_explorer import bytes_sent
from tests.test_explorer_in_browser import notebook as notebook
from tests.test_explorer_in_browser import plot, press
from tests.test_explorer_in_browser import show as show

RING, HELD_OUT = datasets.ring(120, noise=0.25).split()
IRISES = datasets.iris(species=["setosa", "versicolor", "virginica"])


def growing_disc(X, y, eta, epochs):
    radius = np.zeros(1)
    for _ in range(epochs + 1):
        yield lambda points: radius**2 - (points**2).sum(axis=1), [[0, 1, 0], [radius[0], 0, 1]]  # noqa: B023
        radius += eta


def nearest_mean(X, y, eta, epochs):
    means = np.array([X[y == label].mean(axis=0) for label in np.unique(y)])
    yield lambda points: -((points[:, None] - means) ** 2).sum(axis=2)


def wrong_in_disc(data, radius):
    return ((np.hypot(*data.X.T) <= radius) != (data.y > 0)).sum()


def test_each_epoch_is_scored_before_the_next_changes_its_weights():
    view = explore(growing_disc, RING, eta=0.1, epochs=12, test=HELD_OUT)
    for view.eta, view.epoch in [(0.1, 3), (0.1, 8), (0.05, 12)]:
        radius = view.eta * view.epoch
        assert view.errors == wrong_in_disc(RING, radius)
        assert view.test_errors == wrong_in_disc(HELD_OUT, radius)
    panel = view._experiment.panels[0]
    middles = (np.arange(PIXELS) + 0.5) / PIXELS
    points = panel.view.to_data(np.stack(np.meshgrid(middles, middles[::-1]), axis=-1))
    distance = np.hypot(points[..., 0], points[..., 1])
    inside = panel.frames[view.rates.index(0.05)][12].pixels == 1
    assert inside[distance < 0.59].all() and not inside[distance > 0.61].any()
    assert view.figure()._repr_png_() and "misclassified" in view.summary
    with pytest.raises(ValueError, match="no single set of weights"):
        assert view.weights


@pytest.mark.parametrize("standardize", [False, True])
def test_three_classes_go_to_the_highest_score(standardize):
    X = IRISES.standardized().X if standardize else IRISES.X
    [score] = nearest_mean(X, IRISES.y, 1, 1)
    view = explore(nearest_mean, IRISES, standardize=standardize, test=IRISES)
    assert view.errors == view.test_errors == (score(X).argmax(axis=1) != IRISES.y).sum() > 0
    assert view.state()["scene"]["classes"] == IRISES.class_names and view.figure()._repr_png_()


def test_regions_follow_edited_points_and_stand_beside_a_line():
    view = explore([nearest_mean, Adaline(0.001, 5)], RING, edit=True, switches="standardize")
    view.observe(lambda changes: None)
    for message in (
        {"kind": "remove", "point": 0},
        {"kind": "set", "name": "standardize", "value": True},
    ):
        assert view.receive(message) == {"problem": ""}
    X = view.data.standardized().X
    [score] = nearest_mean(X, view.data.y, 1, 1)
    assert view.errors == ((score(X).argmax(axis=1) == 1) != (view.data.y > 0)).sum()


def test_visiting_every_rate_never_sends_or_saves_a_megabyte(tmp_path):
    view = explore(growing_disc, RING, eta=0.004, epochs=300)
    assert view.widget
    for rate in range(26, 34):
        view.receive({"kind": "train", "position": {"rate": rate, "epoch": 0, "step": 0}})
        assert view.widget.scene["panels"][0]["runs"][rate] and bytes_sent(view) < 1e6
    assert len(view.to_html()) < 1e6
    view.close()


@pytest.mark.parametrize(
    ("cause", "entry", "data"),
    [
        ("returned the shape", lambda points: points, IRISES),
        ("returned the shape", lambda points: 0, RING),
        ("must be a function", [0, 0, 0], IRISES),
        ("rows of", (lambda points: points[:, 0], [1, 2]), RING),
        ("ZeroDivisionError", lambda points: 1 / 0, RING),
    ],
)
def test_faulty_scores_are_named(cause, entry, data):
    with pytest.raises(CodeError, match=cause):
        explore(lambda X, y, eta, epochs: [entry], data)


def test_probabilities_and_functions_that_share_their_weights_are_pointed_out():
    def chances(X, y, eta, epochs):
        yield lambda points: 1 / (1 + np.exp(points[:, 0]))

    assert "p − 0.5" in explore(chances, RING).summary
    assert "yield each one" in explore(lambda *run: list(growing_disc(*run)), RING).summary


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        ("up to 4", lambda: explore(nearest_mean, datasets.digits(*range(5)))),
        ("Only binary", lambda: explore(Adaline(), IRISES)),
        ("the label 0", lambda: explore(Adaline(), RING, test=IRISES)),
        ("expecting 2", lambda: explore(Adaline(), RING, test=datasets.outlier())),
        ("leave out weight_space", lambda: explore(growing_disc, RING, weight_space=True)),
    ],
)
def test_what_cannot_be_drawn_is_refused(cause, call):
    with pytest.raises(ValueError, match=cause):
        call()


def test_held_out_points_are_scored_but_never_trained_on():
    training, test = datasets.blobs(60, overlap=0.2).split()
    view = explore(LogisticRegression(0.01, 9), training, test=test)
    view.cutoff = 0.7
    model = LogisticRegression(0.01, 9).fit(training.X, training.y)
    p = model.predict_proba(test.X)[:, 1]
    assert_allclose(view.weights, model.w_)
    assert view.test_errors == ((p >= 0.7) != (test.y > 0)).sum()
    *_, drawn = view.figure().axes[1].lines
    assert drawn.get_ydata()[-1] == pytest.approx(-np.log(np.where(test.y > 0, p, 1 - p)).mean())


def test_the_new_data_has_the_promised_shapes():
    moons, ring = datasets.moons(50, noise=0), datasets.ring(50, noise=0)
    assert_allclose(np.hypot(*(moons.X + moons.y[:, None] * [0.5, 0.25]).T), 1)
    assert ((np.hypot(*ring.X.T) <= 0.5) == (ring.y > 0)).all() and ring.y.sum() == 0
    assert (sklearn_datasets.load_iris().target == IRISES.y).all()
    assert (datasets.digits(*range(10)).y == sklearn_datasets.load_digits().target).all()


def test_the_regions_follow_both_sliders_in_jupyterlab(show, notebook):
    notebook.run(3, "import numpy as np\n" + inspect.getsource(growing_disc))
    sets = "(sets := datasets.ring(120, noise=0.25).split())[0], test=sets[1]"
    page = show(f"explore(growing_disc, {sets}, eta=0.1, epochs=18)")
    view = View.around(np.vstack([RING.X, HELD_OUT.X]))
    places = np.random.default_rng(0).uniform(0.02, 0.98, (400, 2))
    points = view.to_view(np.vstack([RING.X, HELD_OUT.X]))
    places = places[np.linalg.norm(places[:, None] - points, axis=2).min(axis=1) > 0.04]

    def shows_disc(radius):
        red, _, blue = np.array(colours(plot(page), places))[:, :3].T
        inside = np.hypot(*view.to_data(places).T) < radius
        assert inside.any() and ((blue > red) == inside).mean() > 0.93

    eventually(lambda: shows_disc(1.8))
    press(page, "pl-eta", "ArrowLeft", 3)
    eventually(lambda: shows_disc(0.9))
    press(page, "pl-epoch", "ArrowLeft", 4)
    wrong = wrong_in_disc(HELD_OUT, 0.7)
    expect(page.locator(".pl-numbers")).to_contain_text(f"test: {wrong} of {len(HELD_OUT.y)}")


def test_a_line_for_each_class_takes_its_colour_and_hidden_units_take_none():
    def three_lines(X, y, eta, epochs):
        classes = len(set(y))
        yield lambda points: np.ones((len(points), classes)), np.ones((3, 3))

    def colours(labels):
        view = explore(three_lines, [[0, 0], [1, 0], [0, 1]], labels)
        return view.state()["scene"]["panels"][0]["frames"]["lineColours"]

    assert colours([0, 1, 2]) == list(palette.CLASSES[:3])
    assert not set(colours([0, 1, 1])) & {*palette.CLASSES, palette.TEST}
