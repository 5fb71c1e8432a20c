"""Single updates at one rate, with the numbers that explain each."""

import numpy as np

from ..language import text
from ..models import Learner
from ..net_input import Array
from ..training.trace import Steps
from . import wire
from .experiment import Experiment
from .frames import arrow_length, frames
from .panel import Panel
from .scene import bowl_of

MOST_UPDATES = 3_000
MOST_ROWS = 20_000  # over all the recorded epochs


def recorded_epochs(panel: Panel, rate: int) -> int:
    """Later epochs are stepped through whole."""
    rows, batches = len(panel.problem.inputs), panel.problem.batch_count
    most = min(panel.run(rate).last, MOST_UPDATES // batches, MOST_ROWS // rows)
    return most if panel.knows_updates else 0


def is_on_show(panel: Panel, rate: int, epoch: int, step: int) -> bool:
    """Whether update number `step` is recorded, and is where the epoch slider stands."""
    batches = panel.problem.batch_count
    return step // batches == epoch and 0 < step <= recorded_epochs(panel, rate) * batches


def trained_at(panel: Panel, rate: int, epoch: int, step: int) -> Array | None:
    """The weights on show, as training saw them, if they lie between two epochs."""
    if step % panel.problem.batch_count and is_on_show(panel, rate, epoch, step):
        return panel.steps(rate, epoch + 1).path[step]
    return None


def changes(panel: Panel, rate: int) -> list[tuple[int, int]]:
    """(epoch, step) of the start, of each recorded update that changes the weights, and of each
    later epoch."""
    recorded = recorded_epochs(panel, rate)
    changing = np.flatnonzero(panel.steps(rate, recorded).changes.any(axis=1)) + 1
    later = [(epoch, 0) for epoch in range(recorded + 1, panel.run(rate).last + 1)]
    return [(step // panel.problem.batch_count, step) for step in [0, *changing.tolist()]] + later


def moment(panel: Panel, step: int) -> str:
    """When update number `step` was made, in the words of the line of status."""
    epoch, update = divmod(step - 1, panel.problem.batch_count)
    when = {"epoch": epoch + 1, "update": update + 1, "updates": panel.problem.batch_count}
    return text("explorer.script.update", **when) if step else text("explorer.script.start")


def steps(experiment: Experiment, rate: int) -> wire.Json:
    [panel] = experiment.panels
    problem = panel.problem
    made = panel.steps(rate, recorded_epochs(panel, rate))
    path = made.path
    place_in_picture = np.full(len(problem.inputs), -1)
    place_in_picture[experiment.drawn_rows] = np.arange(len(experiment.drawn_rows))

    with np.errstate(all="ignore"):
        loss, errors = panel.as_given.measure(panel.in_data_units(path))
        longest = arrow_length(panel.run(rate).history.weights).max()
        drawn = frames(experiment, panel, bowl_of(experiment, panel), path, loss, errors, longest)
    return {
        "count": len(made.changes),
        "perEpoch": problem.batch_count,
        "batchSize": problem.batch_size,
        "frames": drawn,
        "change": wire.packed(made.changes, "f8"),
        "row": wire.packed(made.rows, "u4"),
        "point": wire.packed(place_in_picture[made.rows], "i2"),
        "inputs": wire.packed(problem.inputs, "f8"),
    } | _arithmetic(problem.model, made)


def _arithmetic(model: Learner, made: Steps) -> wire.Json:
    """The columns of the table beside each sample, and the rule as that convention writes it."""
    z, y, errors = made.z, made.targets, made.errors
    if getattr(model, "convention", None) == "lihang":
        columns, rule = {"z": z, text("explorer.script.target"): y, "y·z": y * z}, "y x"
        condition = text("explorer.only_if")
    else:
        names = (text(f"explorer.script.{key}") for key in ("output", "target", "error"))
        columns = {"z": z} | dict(zip(names, (y - errors, y, errors), strict=True))
        rule, condition = "(y − o) x", ""
    total = "(1/n) Σ" if model.reduction == "mean" else "Σ"
    return {
        "headings": list(columns),
        "sums": wire.packed(np.column_stack(list(columns.values())), "f8"),
        "factor": wire.packed(errors, "f8"),
        "rule": {"one": f"η {rule}", "many": f"η {total} {rule}", "condition": condition},
    }
