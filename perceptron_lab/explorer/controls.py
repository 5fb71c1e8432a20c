"""An explorer's controls as plain data, which static/controls.js turns into elements."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from ..language import text
from . import rates
from .experiment import Experiment
from .wire import Json

BATCH_SIZES = (1, 2, 5, 10, 20, 50, 100, 1000)
TOOLS = ("move", "add_negative", "add_positive", "relabel", "remove")


def rows(experiment: Experiment) -> list[list[Json]]:
    return [row for row in (sliders(experiment), switches(experiment) + buttons(experiment)) if row]


def control(kind: str, name: str, **details: Any) -> Json:
    """One with a `value` is a switch: it sends Python a "set" message. A button sends its name.
    Any other changes the entry of the position that it `moves`, or else that has its name."""
    return {"kind": kind, "name": name, "label": text(f"explorer.{name}")} | details


def sliders(experiment: Experiment) -> list[Json]:
    by_place = zip(*(panel.rates for panel in experiment.rated), strict=True)
    written = [
        " | ".join(map(rates.written, etas if len(set(etas)) > 1 else etas[:1]))
        for etas in by_place
    ]
    eta = control("slider", "eta", moves="rate", range=[0, rates.COUNT - 1, 1], written=written)
    return [eta] * bool(written) + [control("slider", "epoch", range=[0, experiment.epochs, 1])]


def switches(experiment: Experiment) -> list[Json]:
    parts, model, found = experiment.parts, experiment.models[0], []
    if "standardize" in parts.switches:
        found.append(control("checkbox", "standardize", value=experiment.standardize))
    if "batch_size" in parts.switches:
        count = len(experiment.data.y)
        sizes = sorted({size for size in BATCH_SIZES if size < count} | {model.batch_size or 1})
        named = [*((str(size), size) for size in sizes), (text("explorer.all_rows"), None)]
        found.append(_menu("batch_size", model.batch_size, named))
    if "init" in parts.switches:
        starts = ((text(f"explorer.{start}"), start) for start in ("zeros", "random", "chosen"))
        found.append(_menu("init", kind_of_start(model.init), starts))
    if parts.cutoff:
        found.append(control("slider", "cutoff", value=experiment.cutoff, range=[0.01, 0.99, 0.01]))
    if experiment.data.X.shape[1] > 2:
        names = [(f"{k + 1}. {name}", k) for k, name in enumerate(experiment.data.feature_names)]
        across, up = experiment.features
        found += [_menu("across", across, names), _menu("up", up, names)]
    if parts.weight_space and len(experiment.features) == 2:
        pairs = ((f"w{a}, w{b}", [a, b]) for a, b in combinations(range(3), 2))
        found.append(_menu("slice", list(experiment.slice), pairs))
    return found


def buttons(experiment: Experiment) -> list[Json]:
    parts, found = experiment.parts, []
    if parts.edit:
        tools = [[text(f"explorer.{tool}"), tool] for tool in TOOLS]
        found.append({"kind": "choice", "name": "tool", "options": tools})
    if parts.drag_line:
        found.append(control("button", "swap_sides"))
    if parts.edit or parts.drag_line or (parts.weight_space and experiment.is_all_ours):
        found += [control("button", "undo"), control("button", "reset")]
    return found


def kind_of_start(init: Any) -> str:
    return "zeros" if init is None else "random" if isinstance(init, str) else "chosen"


def _menu(name: str, value: Any, options: Iterable[tuple[str, Any]]) -> Json:
    return control("menu", name, value=value, options=[list(option) for option in options])
