"""The explorer's state and messages, as any host sees them."""

import ast
import graphlib
import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from perceptron_lab import Adaline, LogisticRegression, Perceptron, datasets, explore, explorer
from perceptron_lab.explorer.bowl import Bowl
from perceptron_lab.explorer.experiment import Experiment
from perceptron_lab.explorer.panel import Panel

IRIS = datasets.iris()
ON_NUMPY_ALONE = """
import sys

class OnlyNumpy:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in {"numpy", "perceptron_lab", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumpy())
from perceptron_lab import LogisticRegression, datasets, explore, explore_neuron

view = explore(
    LogisticRegression(0.01, 5), datasets.iris(datasets.bundled.IRIS_FEATURES), steps=True,
    edit=True, drag_line=True, weight_space=True, switches=["standardize", "batch_size", "init"],
)
state, opening = view.state(), view.summary
view.observe(state.update)
messages = [
    {"kind": "move", "point": 0, "at": [0.5, 0.5]},
    {"kind": "add", "isPositive": True, "at": [0.1, 0.9]},
    {"kind": "relabel", "point": 1},
    {"kind": "remove", "point": 2},
    {"kind": "line", "ends": [[0.1, 0.2], [0.8, 0.9]]},
    {"kind": "swap_sides"},
    {"kind": "start", "panel": 0, "at": [0.3, 0.3]},
    {"kind": "set", "name": "eta", "value": "0.0123"},
]
values = dict(standardize=True, batch_size=5, init="random", cutoff=0.7)
values |= dict(across=2, up=3, slice=[0, 1])
assert [switch["name"] for switch in state["controls"][1] if "value" in switch] == list(values)
messages += [{"kind": "set", "name": name, "value": value} for name, value in values.items()]
messages.append({"kind": "reset"})
for message in [*messages, *[{"kind": "undo"}] * len(messages)]:
    before = state["scene"]
    assert view.receive(message) == {"problem": ""}, message
    assert state["scene"] != before and not state["scene"]["isSettled"], message
    assert view.receive({"kind": "train"}) == {"problem": ""}
    assert all(state["scene"]["panels"][0]["runs"]) and state["steps"]
assert view.summary == opening and view.call and view.to_html()

neuron = explore_neuron()
neuron.receive({"kind": "slide", "position": {"w1": -1}})
assert neuron.weights == [-1, 1] and neuron.touched and neuron.state()["scene"] and neuron.to_html()
"""


def test_every_message_is_handled_on_numpy_alone():
    done = subprocess.run([sys.executable, "-c", ON_NUMPY_ALONE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_no_modules_import_each_other_in_a_circle():
    imports = {}
    for file in Path(explorer.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        own = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level == 1]
        imports[file.stem] = {node.module or name.name for node in own for name in node.names}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("shown") < order.index("view")


def test_rates_that_are_not_trained_ahead_are_trained_when_asked_for(monkeypatch):
    monkeypatch.setattr(Experiment, "rates_ahead", ())
    view = explore(Adaline(0.0001, 5), IRIS)
    state = view.state()
    view.observe(state.update)
    view.receive({"kind": "train", "position": state["position"] | {"rate": 7}})
    assert [k for k, run in enumerate(state["scene"]["panels"][0]["runs"]) if run] == [7, 30]
    assert state["scene"]["isSettled"] and not view.touched


@pytest.mark.parametrize("learner", [Perceptron, Adaline, LogisticRegression])
@pytest.mark.parametrize("data", [IRIS, datasets.blobs(40, overlap=0.3)], ids=["iris", "blobs"])
def test_the_loss_is_the_same_all_along_a_contour(learner, data):
    panel = Panel(learner(0.001, 20), data.X, data.y, np.unique(data.y), False)
    bowl = Bowl(panel, (1, 2))
    # Halfway along each stroke, where it strays the most.
    rings = [(ring[1:] + ring[:-1]) / 2 for ring in bowl.contours()]
    seen = [ring[(abs(ring - 0.5) <= 0.5).all(axis=1)] for ring in rings]
    losses = [[panel.problem.loss(w) for w in bowl.weights_at(ring)] for ring in seen if len(ring)]
    assert len(losses) >= 8 and all(np.diff([np.median(ring) for ring in losses]) > 0)
    for ring in losses:
        assert_allclose(ring, np.median(ring), atol=0.02 * losses[-1][0])


def unpacked(packed):
    values = np.frombuffer(packed["bytes"], packed["dtype"])
    return values / packed.get("unit", 1)


def test_the_weight_arrow_stays_in_the_picture_at_every_step():
    [steps] = explore(Perceptron(0.1, 10), IRIS, steps=True).state()["steps"].values()
    ends = unpacked(steps["frames"]["arrow"])
    assert ends.min() >= 0 and ends.max() <= 1


def test_a_curve_of_updates_comes_with_their_running_total():
    model = Perceptron(1, 10, convention="lihang")
    state = explore(model, [[3, 3], [4, 3], [1, 1]], [1, 1, -1], curve="updates").state()
    [panel] = state["scene"]["panels"]
    run = panel["runs"][state["position"]["rate"]]
    totals = unpacked(panel["frames"]["updates"])[run["first"] :]
    assert (totals[0], totals[run["last"]]) == (0, 7)  # Li Hang's example 2.1


def test_every_public_method_has_a_signature_for_shift_tab():
    for thing in (Perceptron(), explore(Adaline(0.0001, 2), IRIS), explorer.explore_neuron()):
        methods = inspect.getmembers(type(thing), inspect.isfunction)
        assert all("(" in str(inspect.signature(method)) for _, method in methods)
