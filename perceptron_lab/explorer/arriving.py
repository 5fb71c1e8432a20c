"""What the caller gave `explore`, as a list of models."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from dis import get_instructions
from inspect import getmembers, isfunction
from typing import Any

import numpy as np

from ..guard import CodeError, guarded, has_blank
from ..language import text
from ..models import Adaline, Learner, LogisticRegression
from ..net_input import Array
from .epoch_spy import EPOCH_NAMES
from .experiment import MOST_EPOCHS
from .own_code import OwnFunction, OwnObject, OwnPath, Recording, first_shared, read_path
from .regions import RegionFunction

MOST_PANELS = 4
USUAL_ETA, USUAL_EPOCHS = 0.1, 20
# A subclass that changes any of these no longer takes the steps that we could explain.
TRAINING = ("__init__", "fit", "train", "net_input", "errors")


class Unfinished:
    """Stands in for the explorer of an exercise that is not done yet, so that Run All goes on."""

    def __init__(self) -> None:
        self.words = text("own.unfinished")

    def __repr__(self) -> str:
        return self.words


def is_unfinished(given: Any) -> bool:
    """Whether a stub's `...` is still in a function, a method or a path."""
    if isinstance(given, list | tuple):
        return any(map(is_unfinished, given))
    if hasattr(given, "fit") and not _is_ours(given):
        return any(has_blank(method) for _, method in getmembers(type(given)))
    return given is ... or any(map(has_blank, _with_helpers(given)))


def _with_helpers(function: Any) -> list[Any]:
    """A function, and the functions and methods of its notebook that it reaches by name."""
    found = [function]
    for each in filter(isfunction, found):  # the list grows as it is read
        names = {step.argval for step in get_instructions(each) if step.opname == "LOAD_GLOBAL"}
        for named in map(each.__globals__.get, names):
            parts = dict(getmembers(named)).values() if isinstance(named, type) else [named]
            for part in filter(isfunction, parts):
                if part.__globals__ is each.__globals__ and part not in found:
                    found.append(part)
    return found


def as_models(
    given: Any, X: Array, y: Array, eta: float | None, epochs: int | None
) -> list[Learner]:
    """Copies, so that nothing of the caller's is fitted or changed."""
    listed = list(given) if _is_comparison(given) else [given]
    if not 1 <= len(listed) <= MOST_PANELS:
        raise ValueError(text("explorer.errors.model", value=given, most=MOST_PANELS))
    chosen: dict[str, Any] = {"eta": eta, "epochs": epochs}
    chosen = {name: value for name, value in chosen.items() if value is not None}
    ours = {k: replace(deepcopy(m), **chosen) for k, m in enumerate(listed) if _is_ours(m)}
    beside = next(iter(ours.values()), None)
    return [
        ours[place] if place in ours else _own(model, X, y, beside, chosen)
        for place, model in enumerate(listed)
    ]


def _is_ours(model: Any) -> bool:
    return isinstance(model, Learner) and all(
        getattr(type(model), name).__module__ == Learner.__module__ for name in TRAINING
    )


def _is_comparison(given: Any) -> bool:
    """A list of numbers, or of lists of numbers, is one path."""

    def is_weights(entry: Any) -> bool:
        is_sequence = isinstance(entry, list | tuple | np.ndarray)
        return np.isscalar(entry) or (is_sequence and all(np.size(w) == 1 for w in entry))

    return isinstance(given, list | tuple) and not (given and is_weights(given[0]))


def _own(code: Any, X: Array, y: Array, beside: Learner | None, chosen: dict[str, Any]) -> Learner:
    """It takes what was left open, and the loss to be measured by, from our model beside it."""
    by_labels = LogisticRegression() if set(y.tolist()) == {0, 1} else Adaline()
    usual = beside or replace(by_labels, eta=USUAL_ETA, epochs=USUAL_EPOCHS)
    settings: dict[str, Any] = {"eta": usual.eta, "epochs": usual.epochs, "reference": usual}
    settings["progress"] = beside.problem_type.progress if beside else "errors"
    name = getattr(code, "__name__", type(code).__name__)
    if isinstance(code, type):
        raise CodeError(text("own.a_class", name=name))
    if hasattr(code, "fit"):
        counts = [getattr(code, attribute) for attribute in EPOCH_NAMES if hasattr(code, attribute)]
        if not counts or not hasattr(code, "eta"):
            raise CodeError(text("own.missing", name=name))
        settings |= {"eta": code.eta, "epochs": counts[0], "code": deepcopy(code)}
        if isinstance(code, Learner):
            settings |= {"reference": settings["code"], "positive": code.positive}
            settings["progress"] = code.problem_type.progress
        return OwnObject(**settings | chosen)
    if callable(code):
        kind = RegionFunction if len(set(y.tolist())) > 2 else OwnFunction
        return kind(**settings | chosen, code=code)
    if not isinstance(code, Iterable) or isinstance(code, str):
        raise ValueError(text("explorer.errors.model", value=code, most=MOST_PANELS))
    with guarded():  # a generator runs the learner's code only now
        weights = read_path(code, X.shape[1] + 1, MOST_EPOCHS + 2)
    if len(weights) > MOST_EPOCHS + 1:
        raise CodeError(text("own.long_path", most=MOST_EPOCHS))
    shared = first_shared(code)
    if shared == 0 and (weights == weights[0]).all():
        raise CodeError(text("own.shared", entry=0))
    remark = "" if shared is None else text("own.shared", entry=shared)
    settings |= {"eta": USUAL_ETA, "epochs": max(len(weights) - 1, 1)}
    return OwnPath(**settings, code=Recording(weights, remark=remark))
