"""An experiment, trained and laid out, as the one message that static/explorer.js draws."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import palette
from ..geometry import RAMP_Z, Visibility
from ..language import entry, text
from ..notebook import brief
from ..ticks import round_step
from . import rates, wire
from .bowl import Bowl
from .experiment import Experiment
from .frames import arrow_length, curves, frames, heights
from .panel import Panel
from .regions import RegionPanel

ALWAYS_NAMED = ("convention", "reduction")
SETTINGS = (*ALWAYS_NAMED, "batch_size", "shuffle", "init", "random_state")
SETTING_NAMES = {
    ("convention", "lihang"): "lihang",
    ("convention", "zhou"): "zhou",
    ("batch_size", "None"): "full_batch",
    ("batch_size", "1"): "per_sample",
    ("shuffle", "True"): "shuffled",
    ("shuffle", "False"): "in_order",
    ("shuffle", "None"): "in_order",
    ("init", "None"): "zeros",
    ("init", "random"): "random",
}


def scene(
    experiment: Experiment, wanted: Sequence[int] = range(rates.COUNT), is_settled: bool = True
) -> wire.Json:
    """The runs at the `wanted` places on the rate slider. The script asks for any other that it
    meets, and also, once the pointer stops, for a settled scene in place of one that is not."""
    with np.errstate(all="ignore"):
        panels = [_panel(experiment, panel, list(wanted)) for panel in experiment.panels]
    return common() | {
        "kind": "explorer",
        "isSettled": is_settled,
        "parts": vars(experiment.parts),
        "panels": panels,
        "epochs": experiment.epochs,
        "frameTime": frame_time(experiment.epochs),
        "canChooseStart": experiment.is_all_ours,
        "rows": len(experiment.data.y),
        "testRows": len(experiment.test.y) if experiment.test else 0,
        "classes": class_names(experiment),
        "limit": _stability_limit(experiment),
        "note": _note(experiment),
    }


def common() -> wire.Json:
    """What every view's script needs."""
    return {
        "words": {key: text(f"explorer.script.{key}") for key in entry("explorer.script")},
        "boundaryNotes": [text(f"figures.{v.name.lower()}") if v else "" for v in Visibility],
        "colours": {
            "classes": list(palette.CLASSES),
            "test": palette.TEST,
            "ring": palette.RING,
            "highlight": palette.HIGHLIGHT,
            "diverged": palette.WRONG,
            "path": palette.SERIES[0],
        },
    }


def frame_time(epochs: int) -> int:
    """Milliseconds for each epoch, so that a whole run takes a few seconds."""
    return int(np.clip(6000 / epochs, 20, 400))


def class_names(experiment: Experiment) -> list[str]:
    names = [experiment.data.name_of(label) for label in experiment.classes]
    if len(names) > 2:
        return names
    negative, positive = names
    return [text("figures.negative", name=negative), text("figures.positive", name=positive)]


def title(experiment: Experiment, panel: Panel) -> str:
    """The model's name, with the settings that tell it from the others."""
    is_named_code = panel.has_rate and not panel.knows_updates  # it may share a name with ours
    named = [text("own.yours", name=panel.model.name) if is_named_code else panel.model.name]
    ours = [other.model for other in experiment.panels if other.knows_updates]
    for setting in SETTINGS if panel.knows_updates else ():
        value, usual = (getattr(owner, setting, None) for owner in (panel.model, type(panel.model)))
        is_usual, is_mixed = repr(value) == repr(usual), len(set(map(type, ours))) > 1
        differs = len({repr(getattr(model, setting, None)) for model in ours}) > 1
        if setting in ALWAYS_NAMED:
            named += [] if is_usual else [_in_words(setting, value)]
        elif differs and not (is_mixed and is_usual):
            named.append(_in_words(setting, value))
    return " · ".join(named)


def _in_words(setting: str, value: Any) -> str:
    special = SETTING_NAMES.get((setting, str(value)), setting)
    return text(f"explorer.differs.{special}", value=brief(value))


def bowl_of(experiment: Experiment, panel: Panel) -> Bowl | None:
    return Bowl(panel, experiment.slice) if experiment.parts.weight_space else None


def _panel(experiment: Experiment, panel: Panel, wanted: list[int]) -> wire.Json:
    runs, bowl = panel.runs(wanted), bowl_of(experiment, panel)
    listed: list[wire.Json | None] = [None] * rates.COUNT
    measure, drawn, first = experiment.measure_of(panel), [], 0
    for rate, run in zip(wanted, runs, strict=True):
        height, ticks, is_log = heights(curves(experiment, panel, rate), measure)
        outcome = panel.outcome(rate, run.last)
        listed[rate] = {
            "eta": rates.written(panel.rates[rate]) if panel.has_rate else "",
            "first": first,
            "last": run.last,
            "ticks": ticks,
            "isLog": is_log,
            "hasDiverged": outcome.status == "diverged",
            "outcome": outcome.message,
            "remark": panel.remark(rate, experiment.panels),
        }
        drawn.append(height.T)
        first += run.last + 1

    every_frame = _frames(experiment, panel, bowl, wanted)
    if measure == "updates":
        so_far = [np.append(0, run.history.updates).cumsum() for run in runs]
        every_frame["updates"] = wire.packed(np.concatenate(so_far), "u4")
    return {
        "title": title(experiment, panel),
        "plot": _plot(experiment, panel),
        "curve": {
            "x": wire.axis(text("figures.epoch"), (0, experiment.epochs), whole=True),
            "label": experiment.curve_name(panel),
            "from": int(measure == "updates"),
        },
        "bowl": bowl.scene() if bowl else None,
        "showsLoss": panel.has_line and "loss" in (measure, panel.progress),
        "runs": listed,
        "frames": every_frame | {"height": wire.positions(np.concatenate(drawn))},
    }


def _frames(
    experiment: Experiment, panel: Panel, bowl: Bowl | None, wanted: list[int]
) -> wire.Json:
    if isinstance(panel, RegionPanel):
        found = panel.packed(wanted, experiment.drawn_rows)
        if experiment.test:
            errors = np.concatenate([experiment.on_test(panel, rate)[1] for rate in wanted])
            found["testErrors"] = wire.packed(errors, "u4")
        return found
    runs = panel.runs(wanted)
    longest = [np.full(run.last + 1, arrow_length(run.history.weights).max()) for run in runs]
    return frames(
        experiment,
        panel,
        bowl,
        np.concatenate([run.trained for run in runs]),
        np.concatenate([run.history.loss for run in runs]),
        np.concatenate([run.history.errors for run in runs]),
        np.concatenate(longest),
    )


def _plot(experiment: Experiment, panel: Panel) -> wire.Json:
    places, view = experiment.lay_out(panel)
    names, drawn = (
        [*experiment.shown_data.feature_names, text("figures.output")],
        experiment.drawn_rows,
    )
    plot = {
        "axes": {
            "x": wire.axis(names[0], view.limits(0)),
            "y": wire.axis(names[1], view.limits(1)),
        },
        "isSquare": len(experiment.features) == 2,
        "points": wire.positions(view.to_view(places[drawn])),
        "classOf": wire.packed(experiment.class_of(experiment.data.y[drawn]), "u1"),
    }
    if test := experiment.shown_test:
        plot["test"] = {
            "points": wire.positions(view.to_view(experiment.places(test, panel.model))),
            "classOf": wire.packed(experiment.class_of(test.y), "u1"),
        }
    # The activation's shape from z = -RAMP_Z to +RAMP_Z. Each frame says where those two fall.
    z = np.sort(np.append(np.linspace(-RAMP_Z, RAMP_Z, 81), -1e-9))
    along, output = (z + RAMP_Z) / (2 * RAMP_Z), panel.model.output(z)
    if len(experiment.features) == 1:
        plot["activation"] = np.column_stack(
            [along, (output - view.low[1]) / view.span[1]]
        ).tolist()
    if panel.gives_probability:
        plot["probabilities"] = np.column_stack([along, output]).tolist()
        # A probability is read at round values of the features.
        sizes = [round_step(span, 100) for span in view.span.tolist()]
        plot["notches"] = [
            {"size": size, "zero": -low / span, "width": size / span}
            for size, low, span in zip(sizes, view.low.tolist(), view.span.tolist(), strict=True)
        ]
    return plot


def _stability_limit(experiment: Experiment) -> wire.Json | None:
    """Where, along the rate slider, the first full-batch Adaline starts to diverge."""
    for panel in experiment.panels:
        if limit := panel.stability_limit:
            at = np.interp(np.log(limit), np.log(panel.rates), np.linspace(0, 1, rates.COUNT))
            return {"at": float(at), "text": text("explorer.limit", value=f"{limit:.3g}")}
    return None


def _note(experiment: Experiment) -> str:
    notes = []
    if (count := experiment.data.X.shape[1]) > 2:
        notes.append(text("explorer.two_of_the_features", count=count))
    if experiment.parts.differs_from_fit:
        notes.append(text("explorer.differs_from_fit"))
    if experiment.standardize:
        notes.append(text("explorer.standardized"))
    if len(experiment.drawn_rows) < len(experiment.data.y):
        shown, rows = len(experiment.drawn_rows), len(experiment.data.y)
        notes += [text("figures.thinned", shown=shown, rows=rows), text("explorer.trains_on_all")]
    return text("explorer.script.space").join(notes)
