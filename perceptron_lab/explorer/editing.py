"""What the reader's gestures and switches do to an experiment. Places arrive in view units."""

from math import floor, log10
from typing import Any
from unicodedata import normalize

import numpy as np

from ..datasets import Dataset
from ..geometry import View, weights_through
from ..language import text
from ..net_input import Array
from . import wire
from .bowl import Bowl
from .experiment import Experiment


def edit_points(experiment: Experiment, gesture: wire.Json) -> Experiment:
    """Move, add, relabel or remove one point."""
    data, kind, columns = experiment.data, gesture["kind"], list(experiment.features)
    X, y = data.X.copy(), data.y.copy()
    _, view = experiment.lay_out(experiment.panels[0])
    if kind == "add":
        label = experiment.classes[int(gesture["isPositive"])]
        typical = X[y == label].mean(axis=0)  # for the features that are not on show
        X, y = np.vstack([X, typical]), np.append(y, np.array([label], dtype=y.dtype))
        row = len(y) - 1
    else:
        row = int(experiment.drawn_rows[gesture["point"]])
    if kind in ("add", "move"):
        X[row, columns] = _rounded(view, np.clip(gesture["at"], 0.01, 0.99))[: len(columns)]
    elif (y == y[row]).sum() == 1:
        raise ValueError(text("explorer.errors.last_point"))
    elif kind == "relabel":
        y[row] = experiment.classes[int(not experiment.is_positive[row])]
    else:
        X, y = np.delete(X, row, axis=0), np.delete(y, row)
    edited = Dataset(X, y, data.feature_names, data.class_names)
    return experiment.changed(data=edited, kept_view=view)


def start_on_line(experiment: Experiment, ends: Array, on_show: Array) -> Experiment:
    """Start from the line through two positions, with weights as large as those on show."""
    panel = experiment.panels[0]
    _, view = experiment.lay_out(panel)
    length = np.hypot(*on_show[1:])
    if not 0 < length * view.span.max() < 1e6:  # zero or diverged
        length = 5 / view.span.max()
    start, end = view.to_data(ends)
    weights = weights_through(start, end, float(length))
    weights[0] += experiment.level(panel)
    return experiment.with_settings(init=weights.tolist())


def start_in_bowl(experiment: Experiment, panel: int, at: Array) -> Experiment:
    clicked = experiment.panels[panel]
    [weights] = clicked.in_data_units(Bowl(clicked, experiment.slice).weights_at(at[None]))
    return experiment.with_settings(init=weights.tolist())


def swap_sides(experiment: Experiment, on_show: Array) -> Experiment:
    swapped = 0.0 - on_show
    swapped[0] += 2 * experiment.level(experiment.panels[0])  # the line stays where it is
    return experiment.with_settings(init=swapped.tolist())


def switched(experiment: Experiment, name: str, value: Any) -> Experiment:
    """The experiment after one of controls.switches has been given a new value."""
    if name in ("batch_size", "init"):
        return experiment.with_settings(**{name: value})
    if name in ("across", "up"):
        pair = list(experiment.features)
        if value in pair:  # choosing the other axis's feature swaps the two
            pair.reverse()
        pair[name == "up"] = value
        return experiment.changed(features=tuple(pair), kept_view=None)
    return experiment.changed(**{name: tuple(value) if name == "slice" else value})


def typed_rate(typed: str) -> float:
    """A Chinese keyboard may give wide digits and 。. In a comparison, the first rate counts."""
    try:
        return float(normalize("NFKC", typed).replace("。", ".").partition("|")[0])
    except ValueError:
        raise ValueError(text("explorer.errors.typed_rate", value=typed)) from None


def _rounded(view: View, position: Array) -> list[float]:
    """To about a pixel, so that the edited data reads as 4.37 and not 4.37142857."""
    pairs = zip(view.to_data(position), view.span, strict=True)
    return [round(float(value), 2 - floor(log10(span))) for value, span in pairs]
