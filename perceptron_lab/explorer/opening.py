"""explore(): check the request, and choose what the caller left open."""

from collections.abc import Sequence
from dataclasses import replace
from random import randrange
from typing import Any

from numpy.typing import ArrayLike

from ..datasets import Dataset, as_dataset
from ..language import text
from ..models import Learner
from ..training import checks
from ..training.outcome import round_down
from . import rates
from .arriving import Unfinished, as_models, is_unfinished
from .experiment import Experiment, Parts, affordable_epochs
from .own_code import OwnCode, YieldsScores
from .panel import Panel
from .regions import RegionFunction
from .view import Explorer

USUAL_EPOCHS = 100
SWITCHES = ("standardize", "batch_size", "init")
CURVES = ("loss", "errors", "updates")


def explore(
    model: Any,
    data: Dataset | ArrayLike,
    y: ArrayLike | None = None,
    *,
    eta: float | None = None,
    epochs: int | None = None,
    test: Dataset | None = None,
    epoch: int | None = None,
    standardize: bool | None = None,
    steps: bool = False,
    drag_line: bool = False,
    edit: bool = False,
    weight_space: bool = False,
    switches: Sequence[str] = (),
    curve: str | None = None,
    cutoff: bool = True,
) -> Any:
    """Watch a model learn, with sliders for the learning rate and the epoch.

    model: one of ours; your own object with eta, n_iter, fit(X, y) and w_; your own function
        train(X, y, eta, epochs) that gives a path; or a path, which is a list of weights with the
        start first. It is not fitted or changed. Pass a list to compare several.
    data: a Dataset, or X with y.
    eta, epochs: for a function, or in place of a model's own.
    test: held-out points, which are drawn hollow and get a curve of their own.
    epoch: where the epoch slider starts. If left out, at the end.
    standardize: train on standardised features. If left out, only when `eta` is left out.
    steps: add buttons that make one update at a time and show its arithmetic.
    drag_line: let the reader drag the boundary, which sets the starting weights.
    edit: let the reader move, add, relabel and remove points.
    weight_space: add loss contours with the path that training takes.
    switches: any of "standardize", "batch_size" and "init".
    curve: "loss", "errors" or "updates".
    cutoff: whether logistic regression gets a slider for its decision threshold.
    """
    if is_unfinished(model):
        return Unfinished()
    dataset = as_dataset(data, y)
    features = tuple(range(min(2, dataset.X.shape[1])))
    learners = as_models(model, dataset.X[:, features], dataset.y, eta, epochs)
    switches = [switches] if isinstance(switches, str) else list(switches)
    _check_parts(learners, dataset, switches, curve, steps, drag_line)

    if standardize is None:
        standardize = any(learner.eta is None for learner in learners)
        if standardize:  # the explorer chose this, so the reader can undo it
            switches.append("standardize")
    has_cutoff = cutoff and any(hasattr(learner, "predict_proba") for learner in learners)
    parts = Parts(steps, drag_line, edit, weight_space, tuple(switches), curve, has_cutoff)
    completed = tuple(_completed(m, dataset, features, bool(standardize)) for m in learners)
    weights = (0, 1) if len(features) == 1 else (1, 2)
    experiment = Experiment(completed, dataset, features, bool(standardize), parts)
    held_out = None if test is None else as_dataset(test)
    experiment = _tried(replace(experiment, slice=weights, test=held_out).changed())
    if any(map(_differs_from_fit, learners, experiment.panels, strict=True)):
        experiment = experiment.changed(parts=replace(parts, differs_from_fit=True))
    return Explorer(experiment, epoch)


def _tried(experiment: Experiment) -> Experiment:
    """Only running a function tells whether it gives weights or ways to score points."""
    for place in range(len(experiment.models)):
        try:
            experiment.panels[place].try_out()
        except YieldsScores:
            models = list(experiment.models)
            models[place] = RegionFunction(**models[place].get_params())
            experiment = experiment.changed(models=tuple(models))
            experiment.panels[place].try_out()
    return experiment


def _differs_from_fit(given: Learner, panel: Panel) -> bool:
    if given.eta is None:
        return True
    return given.epochs is None and panel.outcome(rates.MIDDLE, panel.epochs).status == "max_epochs"


def _check_parts(
    models: list[Learner],
    data: Dataset,
    switches: list[str],
    curve: str | None,
    steps: bool,
    drag_line: bool,
) -> None:
    for switch in set(switches) - set(SWITCHES):
        raise ValueError(text("explorer.errors.switch", value=switch, known=list(SWITCHES)))
    if curve not in (None, *CURVES):
        raise ValueError(text("explorer.errors.curve", value=curve, known=list(CURVES)))
    if len(models) > 1 and (steps or "batch_size" in switches):
        raise ValueError(text("explorer.errors.one_model"))
    wanted = {"drag_line": drag_line, 'curve="updates"': curve == "updates"}
    wanted |= {f'"{switch}"': switch != "standardize" for switch in switches}
    for part in filter(wanted.get, wanted):
        if any(isinstance(model, OwnCode) for model in models):
            raise ValueError(text("own.no_such_part", part=part))
    if drag_line and data.X.shape[1] == 1:
        raise ValueError(text("explorer.errors.two_features"))
    two_class = [model for model in models if not isinstance(model, RegionFunction)]
    if len({checks.two_classes(data.y, model.positive)[1] for model in two_class}) > 1:
        raise ValueError(text("explorer.errors.positive"))


def _completed(
    model: Learner, data: Dataset, features: tuple[int, ...], standardize: bool
) -> Learner:
    """The model with a rate, a number of epochs and a seed."""
    checks.settings(model, len(features))
    epochs = model.epochs or max(1, min(USUAL_EPOCHS, affordable_epochs(model, len(data.y)) // 4))
    trial = replace(model, eta=model.eta or 1.0, epochs=epochs)
    if model.random_state is None:  # so that retraining, stepping and `call` repeat the same run
        trial.random_state = randrange(1_000_000)
    if model.eta and model.epochs:
        return trial
    X, classes = data.X[:, features], checks.two_classes(data.y, model.positive)
    if model.eta is None:
        problem = Panel(trial, X, data.y, classes, standardize).problem
        trial.eta = round_down(problem.safe_rate)
    if model.epochs is None and model.problem_type.progress == "errors" and data.X.shape[1] <= 2:
        needed = Panel(trial, X, data.y, classes, standardize).run(rates.MIDDLE).last
        trial.epochs = min(epochs, max(20, 2 * needed))  # or Play would mostly stand still
    return trial
