"""What the browser needs to draw each state of the weights."""

from math import ceil, floor, log10

import numpy as np

from ..geometry import Boundaries, Visibility
from ..net_input import Array
from ..ticks import Ticks, log_ticks, round_step, round_ticks
from ..training.problem import net_inputs
from . import wire
from .bowl import Bowl
from .experiment import Experiment
from .panel import Panel, Run

LONGEST_ARROW = 0.32
LOG_ABOVE = 30  # times the first loss


def frames(
    experiment: Experiment,
    panel: Panel,
    bowl: Bowl | None,
    trained: Array,
    loss: Array,
    errors: Array,
    longest: Array,
) -> wire.Json:
    """One entry per row of `trained`. `longest` is the |(w1, w2)| that gets a full arrow."""
    weights = panel.in_data_units(trained)
    shifted = experiment.shift_bias(panel, weights)
    _, view = experiment.lay_out(panel)
    lines = Boundaries(weights, view, experiment.level(panel))
    visibility = lines.visibility()
    if experiment.level(panel):
        errors = panel.as_given.measure(shifted)[1]
    found = {
        "weights": wire.packed(weights, "f8"),
        "loss": wire.packed(loss, "f8"),
        "errors": wire.packed(errors, "u4"),
        "side": wire.positions(lines.positive_side()),
        "visibility": wire.packed(visibility, "u1"),
        "wrong": wire.bits(_wrong_points(experiment, panel, shifted)),
    }
    if experiment.test:
        found["testErrors"] = wire.packed(experiment.test_measures(panel, weights)[1], "u4")
    if panel.scaling:
        found["trained"] = wire.packed(trained, "f8")
    if panel.gives_probability or len(experiment.features) == 1:
        found["ramp"] = wire.packed(lines.ramp(), "f4")
    if panel.gives_probability and (experiment.parts.cutoff or len(experiment.panels) == 1):
        misses = _misses(experiment, panel, shifted)
        found["mistakes"] = wire.packed(np.column_stack([misses, errors - misses]), "u4")
        if experiment.parts.cutoff and len(experiment.panels) == 1:
            hits = experiment.is_positive.sum() - misses
            flagged = hits + errors - misses
            precision = hits / np.where(flagged, flagged, np.nan)
            found["shares"] = wire.packed(
                np.column_stack([precision, hits / (hits + misses)]), "f4"
            )
    if experiment.parts.drag_line:
        found["handles"] = wire.positions(lines.chord((0.2, 0.8)))
    if experiment.parts.steps and len(experiment.features) == 2:
        # Off the middle of the line, where the samples that it separates tend to be.
        tail = np.where(
            (visibility <= Visibility.VERTICAL)[:, None], lines.chord((0.38,))[:, 0], 0.5
        )
        share = np.minimum(arrow_length(weights) / np.maximum(longest, 1e-300), 1.4)
        way = np.nan_to_num(
            weights[:, 1:] / view.span / arrow_length(weights / np.r_[1, view.span])[:, None]
        )
        head = tail + LONGEST_ARROW * share[:, None] * way
        into_view = head.clip(0.03, 0.97) - head
        found["arrow"] = wire.positions(np.stack([tail, head], axis=1) + into_view[:, None])
    if bowl:
        found["inBowl"] = wire.positions(bowl.place(trained))
    return found


def arrow_length(weights: Array) -> Array:
    return np.hypot.reduce(weights[:, 1:], axis=1, initial=0)


def _wrong_points(experiment: Experiment, panel: Panel, weights: Array) -> Array:
    """One bit for each drawn point under each row of weights."""
    drawn = experiment.drawn_rows
    is_positive = experiment.is_positive[drawn]
    wrong = np.empty((len(weights), len(drawn)), dtype=bool)
    for rows, points, z in net_inputs(panel.as_given.inputs[drawn], weights):
        wrong[rows, points] = (z >= 0) != is_positive[points]
    return wrong


def _misses(experiment: Experiment, panel: Panel, weights: Array) -> Array:
    """How many positive samples each row of weights calls negative."""
    misses = np.zeros(len(weights), dtype=int)
    for rows, _, z in net_inputs(panel.as_given.inputs[experiment.is_positive], weights):
        misses[rows] += (z < 0).sum(axis=1)
    return misses


def curves(experiment: Experiment, panel: Panel, rate: int) -> Array:
    """A row for training, and one for any held-out points. Those two are per sample, to compare."""
    values = _training_curve(experiment, panel, panel.run(rate))
    if experiment.test is None:
        return values[None]
    loss, errors = experiment.on_test(panel, rate)
    rows = np.array([[len(experiment.data.y)], [len(experiment.test.y)]])
    if experiment.measure_of(panel) == "errors":
        return 100 * np.array([values, errors]) / rows
    both = np.nan_to_num([values, loss], nan=1e300, posinf=1e300)
    return both if panel.problem.model.reduction == "mean" else both / rows


def _training_curve(experiment: Experiment, panel: Panel, run: Run) -> Array:
    """One value per frame. No update comes before epoch 1, so that curve's first is unused."""
    name = experiment.measure_of(panel)
    if name == "updates":
        return np.append(0, run.history.updates)
    if name == "errors" and experiment.level(panel):
        return panel.as_given.measure(experiment.shift_bias(panel, run.history.weights))[1]
    return getattr(run.history, name)


def blows_up(values: Array, measure: str) -> bool:
    return measure == "loss" and bool(values.max() > LOG_ABOVE * values[0, 0] > 0)


def heights(values: Array, measure: str) -> tuple[Array, Ticks, bool]:
    """Heights from 0 to 1, their ticks, and whether the scale is logarithmic."""
    if blows_up(values, measure):
        powers = np.log10(np.maximum(values, values[0, 0] / 1000))
        low, high = floor(powers.min()), ceil(log10(values.max()))
        return (powers - low) / (high - low), log_ticks(low, high), True
    step = round_step(float(values.max()) or 1, 6)
    top = max(1, ceil(values.max() / step)) * step
    return values / top, round_ticks(0, top, values.dtype.kind != "f"), False
