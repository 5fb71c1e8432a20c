"""`explore` shows what the learner's own code computes, or says plainly why it cannot."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from perceptron_lab import Adaline, Perceptron, datasets, explore, set_language
from perceptron_lab.explorer import own_code, rates
from perceptron_lab.guard import CodeError

IRIS = datasets.iris().standardized()
MIXED = datasets.blobs(30, overlap=0.2)


def train(X, y, eta, epochs):
    inputs, w = np.column_stack([np.ones(len(X)), X]), np.zeros(X.shape[1] + 1)
    path = [w]
    for _ in range(epochs):
        w = w + eta * (y - inputs @ w) @ inputs
        path.append(w)
    return path


def yielding_in_place(X, y, eta, epochs):
    inputs, w = np.column_stack([np.ones(len(X)), X]), np.zeros(3)
    X *= 100
    yield w
    for _ in range(epochs):
        print("one more epoch")
        w += eta * (y - inputs @ w) @ inputs
        yield w
    y[:] = 0


class Mine:
    def __init__(self, eta=0.01, n_iter=8):
        self.eta, self.n_iter = eta, n_iter

    def start(self, X):
        return np.zeros(1 + X.shape[1])

    def fit(self, X, y):
        self.w_ = self.start(X)
        for _ in range(self.n_iter):
            errors = y - self.net_input(X)
            self.w_[1:] += self.eta * X.T.dot(errors)
            self.w_[0] += self.eta * errors.sum()
        return self

    def net_input(self, X):
        return X @ self.w_[1:] + self.w_[0]

    def predict(self, X):
        return np.where(self.net_input(X) >= 0, 1, -1)


class Averaged(Mine):
    def fit(self, X, y):
        self.w_, seen = self.start(X), []
        for _ in range(self.n_iter):
            self.w_ = self.w_ + self.eta * (y - self.predict(X)) @ np.c_[np.ones(len(X)), X]
            seen.append(self.w_)
        self.w_ = np.mean(seen, axis=0)


class StopsEarly(Mine):
    def fit(self, X, y):
        self.w_, epoch = np.array([0.5, 1, -1]), 0
        while epoch < self.n_iter:
            epoch += 1
            errors = y - self.predict(X)
            self.w_ += self.eta / epoch * errors @ np.c_[np.ones(len(X)), X]
            if (self.predict(X) == y).all():
                break


class Pocket(Perceptron):
    def fit(self, X, y):
        super().fit(X, y)
        self.w_ = self.history_.weights[self.history_.errors.argmin()]
        return self


class Decaying(Adaline):
    def train(self, run):
        steps = iter(range(1, 10_000))
        run.learning_rate = lambda w: self.eta / next(steps)
        super().train(run)


def path_on_show(view, epochs):
    found = []
    for view.epoch in range(epochs + 1):
        found.append(view.weights)
    return np.array(found)


@pytest.mark.parametrize(
    "code", [train, yielding_in_place, Mine()], ids=["returns", "yields", "object"]
)
def test_each_form_shows_the_path_at_each_rate(code):
    before = IRIS.X.copy(), IRIS.y.copy()
    view = explore(code, IRIS, eta=0.01, epochs=8, weight_space=True, steps=True)
    for view.eta in (0.01, 0.002, 0.0037):
        expected = Adaline(view.eta, 8).fit(IRIS.X, IRIS.y).history_
        assert_allclose(path_on_show(view, 8), expected.weights, atol=1e-12)
        assert (view.errors, view.loss) == (expected.errors[-1], pytest.approx(expected.loss[-1]))
    assert [steps["count"] for steps in view.state()["steps"].values()] == [0]
    assert_array_equal(view.data.X, before[0])
    assert_array_equal(view.data.y, before[1])
    assert not hasattr(code, "w_")


@pytest.mark.parametrize("data", [IRIS, MIXED], ids=["separable", "overlapping"])
@pytest.mark.parametrize("kind", [Averaged, StopsEarly, Pocket, Decaying])
def test_epoch_k_shows_what_their_fit_gives_for_k_epochs(kind, data):
    shown = path_on_show(explore(kind(0.01, 12), data), 12)
    for epochs in range(1, 13):
        model = kind(0.01, epochs)
        model.fit(data.X, data.y)
        assert_allclose(shown[epochs], model.w_, atol=1e-12)


def test_a_fit_with_no_weights_for_0_epochs_gets_no_made_up_start():
    assert "start is left blank" in explore(Averaged(), IRIS).summary


@pytest.mark.parametrize("form", [list, np.array, iter, lambda path: [tuple(w) for w in path]])
def test_a_path_has_no_rate_and_stays_while_points_are_edited(form):
    path = train(IRIS.X, IRIS.y, 0.01, 5)
    view = explore(form(path), IRIS, edit=True)
    assert [control["name"] for control in view.state()["controls"][0]] == ["epoch"]
    assert view.receive({"kind": "relabel", "point": 0}) == {"problem": ""}
    assert_allclose(path_on_show(view, 5), path, atol=1e-14)
    assert (
        view.errors == ((view.data.X @ path[-1][1:] + path[-1][0] >= 0) != (view.data.y > 0)).sum()
    )
    with pytest.raises(ValueError, match="no learning rate"):
        view.eta = 1


def test_only_the_rate_on_show_is_trained_and_edits_retrain_it(capsys):
    asked = []

    def counted(X, y, eta, epochs):
        asked.append((eta, len(X)))
        print("training")
        return train(X, y, eta, epochs)

    view = explore(counted, IRIS, eta=0.01, edit=True)
    view.observe(lambda changes: None)
    view.state()
    for place in (29, 30, 29):
        view.receive({"kind": "train", "position": {"rate": place, "epoch": 3, "step": 0}})
    view.receive({"kind": "remove", "point": 0})
    assert asked == [(0.01, 100), (0.008, 100), (0.01, 99)]
    assert capsys.readouterr().out == "training\n"
    assert_allclose(view.weights, train(IRIS.X[1:], IRIS.y[1:], 0.01, 20)[-1], atol=1e-12)


def test_an_object_is_fitted_once_for_its_whole_path():
    fits = []

    class Counted(Mine):
        def start(self, X):
            fits.append(self.n_iter)
            return super().start(X)

    explore(Counted(n_iter=50), IRIS).state()
    assert fits == [50]


def test_an_unseeded_start_is_one_run_and_leaves_the_notebooks_numbers_alone():
    class Global(Mine):
        def start(self, X):
            return np.random.uniform(-1, 1, 3)  # noqa: NPY002

    class Fresh(Mine):
        def start(self, X):
            return np.random.default_rng().uniform(-1, 1, 3)

    for kind in (Global, Fresh):
        shown = path_on_show(explore(kind(), IRIS), 8)
        expected = Adaline(0.01, 8, init=shown[0]).fit(IRIS.X, IRIS.y).history_.weights
        assert_allclose(shown, expected, atol=1e-12)
    view, state = explore(Global(), IRIS, epoch=0), np.random.get_state()[1:3]  # noqa: NPY002
    start, view.eta = view.weights, 0.002
    assert_array_equal(view.weights, start)
    np.testing.assert_equal(np.random.get_state()[1:3], state)  # noqa: NPY002
    assert (explore(Global(), IRIS, epoch=0).weights != start).all()


def test_beside_ours_it_says_where_they_first_differ():
    def slows_down(X, y, eta, epochs):
        path = train(X, y, eta, epochs)
        return path[:3] + [w / 2 for w in path[3:]]

    ours = Adaline(eta=0.005, epochs=6)
    assert (
        "same weights as the built-in Adaline in every epoch"
        in explore([train, ours], IRIS).summary
    )
    assert (
        "differs from the built-in Adaline after epoch 3"
        in explore([ours, slows_down], IRIS).summary
    )
    assert "from the start" in explore([StopsEarly(), ours], IRIS).summary
    path = train(IRIS.X, IRIS.y, 0.005, 6)
    view = explore([path, ours], IRIS)
    assert "same weights" in view.summary
    view.eta = 0.0011
    assert "after epoch 1" in view.summary and view.models[1].eta == 0.0011


def test_a_predict_that_disagrees_with_the_line_is_pointed_out():
    class Shifted(Mine):
        def predict(self, X):
            return np.where(self.net_input(X) >= 0.9, 1, -1)

    assert "your predict disagrees" in explore(Shifted(), IRIS).summary
    assert "predict" not in explore(Mine(), IRIS).summary


def test_weights_that_become_nan_end_the_run_and_point_to_the_line():
    def divides(X, y, eta, epochs):
        return [np.ones(3) / np.float64(3 - epoch) for epoch in range(epochs + 1)]

    view = explore(divides, IRIS)
    assert "in epoch 3 the weights became NaN" in view.summary and "np.float64(3" in view.summary
    assert_allclose(view.weights, 1)
    assert explore(train, IRIS, eta=1e30).figure()._repr_png_()


def appends_the_same_array(X, y, eta, epochs):
    w = np.zeros(3)
    path = [w.copy()]
    for _ in range(epochs):
        w += eta
        path.append(w)
    return path


def never_ends(X, y, eta, epochs):
    while eta:
        pass


class Unseeded(Averaged):
    def start(self, X):
        return np.random.default_rng().uniform(-1, 1, 3)


class NoBias(Mine):
    def fit(self, X, y):
        self.w_ = np.zeros(X.shape[1])


FAULTS = {
    r"w.copy\(\).*in appends_the_same_array": appends_the_same_array,
    r"w.copy\(\)": [np.zeros(3)] * 4,
    "stopped after.*in never_ends": never_ends,
    r"ValueError.*lambda X, y, eta, epochs: \[X @": lambda X, y, eta, epochs: [X @ np.ones(3)],
    "needs a path.*It got None": lambda X, y, eta, epochs: print(eta),
    r"needs a path.*It got \[0, 0, 0\]": lambda X, y, eta, epochs: np.zeros(3),
    r"path\[0\] is \[0, 0\].*needs 3 weights": lambda X, y, eta, epochs: [[0, 0]],
    "more weights than": lambda X, y, eta, epochs: iter(lambda: [0, 0, 1], None),
    "four arguments": lambda X, y: [],
    "first weights are": lambda X, y, eta, epochs: [[np.nan, 0, 0]],
    r"w_ is \[0, 0\].*in fit": NoBias(),
    "a seed": Unseeded(),
    "Make an object": Mine,
    "needs the attributes eta and n_iter": type("Bare", (), {"fit": print})(),
    r"path\[1\] is": [[0, 0, 0], [0, 0]],
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_beginners_fault_gets_a_plain_message(cause, monkeypatch):
    monkeypatch.setattr(own_code, "SECONDS", 0.2 if "stopped" in cause else 60)
    with pytest.raises(CodeError, match=cause):
        explore(FAULTS[cause], IRIS)
    set_language("zh")
    with pytest.raises(CodeError, match="[\u4e00-\u9fff]"):
        explore(FAULTS[cause], IRIS)


def test_a_stub_gets_a_reminder_and_an_index_is_no_blank():
    class Stub(Mine):
        def net_input(self, X):
            z = ...
            return z

    def stub(X, y, eta, epochs):
        return ...

    def indexes(X, y, eta, epochs):
        return [np.append(0, X[..., k][:2]) for k in range(2)] + [np.zeros(3)[...]]

    for code in (Stub(), stub, [Stub(), Adaline()], ..., [[0, 0, 0], ...]):
        assert "Finish the exercise" in repr(explore(code, IRIS))
    assert not explore(indexes, IRIS).weights.any()


@pytest.mark.parametrize(("body", "waits"), [("...", True), ("[[0, 1, 1]]", False)])
def test_a_blank_counts_in_what_a_function_uses_and_nowhere_else(body, waits):
    notebook = f"""
class Parent:
    def path(self): return {body}
class Child(Parent): pass
def path(): return ...
def helper(again): return helper(False) if again else Child().path()
def train(X, y, eta, epochs): return helper(True)
"""
    exec(notebook, names := {})
    assert ("Finish the exercise" in repr(explore(names["train"], IRIS))) == waits


def test_an_array_that_repeats_because_nothing_changed_is_no_fault():
    def settles(X, y, eta, epochs):
        return [np.zeros(3), *[np.array([0, 0, eta])] * epochs]

    assert explore(settles, IRIS).weights.tolist() == [0, 0, 0.1]


def test_a_fault_at_another_rate_is_that_rates_outcome():
    def picky(X, y, eta, epochs):
        assert eta < 0.02, "too fast"
        return train(X, y, eta, epochs)

    view = explore(picky, IRIS, eta=0.01)
    view.eta = 0.05
    assert (
        "too fast" in view.state()["scene"]["panels"][0]["runs"][view.rates.index(0.05)]["outcome"]
    )
    assert "too fast" in view.summary and not view.weights.any()
    view.eta = 0.005
    assert_allclose(view.weights, train(IRIS.X, IRIS.y, 0.005, 20)[-1], atol=1e-12)


@pytest.mark.parametrize("part", [{"drag_line": True}, {"switches": "init"}, {"curve": "updates"}])
def test_parts_that_their_code_would_ignore_are_refused(part):
    with pytest.raises(ValueError, match="Leave out"):
        explore(Mine(), IRIS, **part)
    with pytest.raises(ValueError, match="chooses its start"):
        explore(Mine(), IRIS).init = [1, 1, 1]


def test_standardising_gives_their_code_standardised_features():
    view = explore(Mine(), datasets.iris(), standardize=True)
    z = Mine().fit(IRIS.X, IRIS.y).net_input(IRIS.X)
    assert_allclose(view.weights[0] + view.data.X @ view.weights[1:], z)


def test_it_can_be_saved_and_repeated(tmp_path):
    view = explore(train, datasets.outlier(), eta=0.001, epochs=3, weight_space=True)
    assert_allclose(eval(view.call, {"train": train, "data": view.data})[-1], view.weights)
    view.save_gif(tmp_path / "mine.gif")
    with Image.open(tmp_path / "mine.gif") as gif:
        assert gif.n_frames == 4
    assert len(view.to_html()) > len(explore([[0, 1]], datasets.outlier()).to_html())
    assert len(view._experiment.panels[0].recordings) == rates.COUNT


def test_the_screen_says_why_fit_can_end_elsewhere():
    def note(model, data):
        return explore(model, data).state()["scene"]["note"]

    assert "fit() chooses for itself" in note(Adaline(), IRIS)
    assert "would use all 64" in note(Adaline(1e-5, 2), datasets.digits())
    assert "epochs left out" in note(Adaline(0.0001), IRIS)
    assert note(Adaline(0.01, 5), IRIS) == note(Perceptron(0.1), IRIS) == ""


@pytest.mark.parametrize(
    ("activation", "expected"),
    [
        (lambda self, z: 1 / (1 + np.exp(-z)), [0.25, 0.75]),
        (lambda self, X: self.net_input(X), [0, 1]),  # it takes samples, so the step is drawn
    ],
)
def test_one_feature_is_drawn_with_the_learners_own_activation(activation, expected):
    model = type("Activated", (Mine,), {"activation": activation})()
    view = explore(model, datasets.hours_studied())
    assert_allclose(view.model.output(np.log([1 / 3, 3])), expected)
