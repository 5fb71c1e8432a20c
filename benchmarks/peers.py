"""The explorer's two panels as one would build them with `interact` or with bqplot.

Both retrain with our own fast model, so that only the way of drawing differs.
"""

import warnings
from collections.abc import Callable, Iterator

import bqplot
import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

from perceptron_lab import Adaline
from perceptron_lab.datasets import Dataset
from perceptron_lab.explorer.rates import MIDDLE, rates_around
from perceptron_lab.net_input import Array

ENDS = np.array([-4.0, 4.0])


def sliders(model: Adaline) -> dict[str, widgets.Widget]:
    eta = widgets.SelectionSlider(options=rates_around(model.eta or 1), index=MIDDLE)
    epoch = widgets.IntSlider(model.epochs, 1, model.epochs)
    eta.add_class("pl-eta")
    epoch.add_class("pl-epoch")
    return {"eta": eta, "epoch": epoch}


def train(X: Array, y: Array, eta: float, epochs: int) -> list[Array]:
    """A learner's own per-sample Adaline."""
    inputs, path = np.column_stack([np.ones(len(X)), X]), [np.array([0.5, -1, 0.5])]
    for _ in range(epochs):
        w = path[-1]
        for x, target in zip(inputs, y, strict=True):
            w = w + eta * (target - x @ w) * x
        path.append(w)
    return path


def train_curved(X: Array, y: Array, eta: float, epochs: int) -> Iterator[Callable[[Array], Array]]:
    """A learner's own Adaline on the squares too, which yields a way to score points."""

    def features(points: Array) -> Array:
        return np.column_stack([np.ones(len(points)), points, points**2])

    def score(points: Array) -> Array:
        return features(points) @ w

    w = np.array([0.5, -1, 0.5, 0, 0])
    for _ in range(epochs + 1):
        yield score
        w = w + eta * (y - score(X)) @ features(X) / len(X)


def own_line_and_loss(data: Dataset, eta: float, epoch: int) -> tuple[Array, Array]:
    path = np.array(train(data.X, data.y, eta, epoch))
    w0, w1, w2 = path[-1]
    errors = data.y - path[:, :1] - path[:, 1:] @ data.X.T
    return -(w0 + w1 * ENDS) / w2, (errors**2).sum(axis=1) / 2


def line_and_loss(data: Dataset, eta: float, epoch: int) -> tuple[Array, Array]:
    with warnings.catch_warnings(action="ignore"):
        model = Adaline(eta, epoch, init="random").fit(data.X, data.y)
    w0, w1, w2 = model.w_
    return -(w0 + w1 * ENDS) / w2, model.history_.loss


def with_interact(model: Adaline, data: Dataset, is_own: bool = False) -> None:
    @widgets.interact(**sliders(model))
    def draw(eta: float, epoch: int) -> None:
        line, loss = (own_line_and_loss if is_own else line_and_loss)(data, eta, epoch)
        _, (left, right) = plt.subplots(1, 2, figsize=(8, 3.6))
        left.scatter(*data.X.T, c=data.y)
        left.plot(ENDS, line)
        left.set(xlim=ENDS, ylim=ENDS)
        right.plot(loss)
        plt.show()


def with_bqplot(model: Adaline, data: Dataset) -> widgets.Widget:
    def figure(scales: dict[str, bqplot.Scale], *marks: bqplot.Mark) -> bqplot.Figure:
        axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], side="left")]
        return bqplot.Figure(marks=marks, axes=axes, layout={"width": "420px", "height": "360px"})

    plane = {axis: bqplot.LinearScale(min=-4, max=4) for axis in "xy"}
    chart = {"x": bqplot.LinearScale(min=0, max=model.epochs), "y": bqplot.LinearScale()}
    colours = np.where(data.y > 0, "blue", "orange").tolist()
    points = bqplot.Scatter(x=data.X[:, 0], y=data.X[:, 1], colors=colours, scales=plane)
    boundary, curve = bqplot.Lines(x=ENDS, scales=plane), bqplot.Lines(scales=chart)
    controls = sliders(model)

    def draw(_: object = None) -> None:
        boundary.y, loss = line_and_loss(data, controls["eta"].value, controls["epoch"].value)
        with curve.hold_sync():
            curve.x, curve.y = np.arange(len(loss)), loss

    for slider in controls.values():
        slider.observe(draw, "value")
    draw()
    figures = widgets.HBox([figure(plane, points, boundary), figure(chart, curve)])
    return widgets.VBox([*controls.values(), figures])
