"""Turn what the caller passed into clean arrays, or say what is wrong and what to do."""

import sys
import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..language import text
from ..net_input import Array

LARGEST_VALUE = 1e50  # squares, and their products with weights, stay finite
MOST_EPOCHS = 1_000_000
MOST_RECORDED_WEIGHTS = 100_000_000
CHOICES: dict[str, tuple[Any, ...]] = {
    "reduction": ("sum", "mean"),
    "convention": (None, "lihang", "zhou"),
}


class NotFittedError(ValueError, AttributeError):
    """The model was asked for something that only `fit` can give it."""


class NotANumberError(ValueError, TypeError):
    """A cell of X holds something else. scikit-learn expects a TypeError."""


def not_fitted() -> Exception:
    """scikit-learn's own error for those who use it. It too is both of our kinds."""
    kind = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", NotFittedError)
    return kind(text("models.not_fitted"))


def is_number(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return is_real and abs(value) <= LARGEST_VALUE


def is_count(value: Any, least: int = 1) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def number_list(values: Any) -> Array | None:
    """`values` as a flat array of ordinary numbers, or None if they are anything else."""
    listed = np.array(values, dtype=object)
    return listed.astype(float) if listed.ndim == 1 and all(map(is_number, listed)) else None


def settings(model: Any, columns: int) -> None:
    if model.eta is not None and not (is_number(model.eta) and model.eta > 0):
        raise ValueError(text("models.eta", value=model.eta))
    if model.epochs is not None:
        if not is_count(model.epochs):
            raise ValueError(text("models.epochs", value=model.epochs))
        most = min(MOST_EPOCHS, MOST_RECORDED_WEIGHTS // (columns + 1))
        if model.epochs > most:
            raise ValueError(text("models.too_many_epochs", value=model.epochs, most=most))
    if model.batch_size is not None and not is_count(model.batch_size):
        raise ValueError(text("models.batch_size", value=model.batch_size))
    if model.random_state is not None and not is_count(model.random_state, least=0):
        raise ValueError(text("models.random_state", value=model.random_state))
    if not isinstance(model.shuffle, bool | np.bool_ | None):
        raise ValueError(text("models.shuffle", value=model.shuffle))
    for name, known in CHOICES.items():
        value = getattr(model, name, known[0])
        if not isinstance(value, str | None) or value not in known:
            raise ValueError(text("models.choice", name=name, value=value, known=list(known)))
    if model.init is not None and not (isinstance(model.init, str) and model.init == "random"):
        start = number_list(model.init)
        if start is None or len(start) != columns + 1:
            raise ValueError(text("models.init", value=model.init, count=columns + 1))


def neuron(weights: ArrayLike, threshold: float) -> None:
    listed = number_list(weights)
    if listed is None or not len(listed) or not is_number(threshold):
        raise ValueError(text("models.neuron", weights=weights, threshold=threshold))


def signals(X: ArrayLike, columns: int) -> Array:
    table = features(X, columns, "MPNeuron")
    if not np.isin(table, (0, 1)).all():
        raise ValueError(text("models.not_binary"))
    return table


def features(X: ArrayLike, columns: int | None = None, taker: str = "it") -> Array:
    """X as a table of finite floats. It may be the caller's own array, so never write to it."""
    if hasattr(X, "toarray"):
        raise ValueError(text("models.sparse"))
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(text("models.ragged")) from None
    if table.ndim == 2 and not table.shape[1]:
        raise ValueError(text("models.no_features", shape=table.shape))
    if table.ndim != 2 or not table.size:
        raise ValueError(text("models.x_shape", shape=table.shape))
    if columns is not None and table.shape[1] != columns:
        raise ValueError(text("models.columns", name=taker, expected=columns, found=table.shape[1]))
    if table.dtype.kind == "c":
        raise ValueError(text("models.complex"))
    if table.dtype.kind not in "biuf":
        table = np.asarray(X, dtype=object)  # one word would turn the numbers into text too
        is_real = np.frompyfunc(lambda cell: isinstance(cell, Real | np.bool_), 1, 1)
        _refuse_first_cell(
            table, ~is_real(table).astype(bool), "models.not_a_number", NotANumberError
        )
        with np.errstate(invalid="ignore"):  # a whole number can be too large for a float
            _refuse_first_cell(table, abs(table) > LARGEST_VALUE, "models.too_large")
    if isinstance(X, np.ma.MaskedArray):  # asarray uncovers the masked values
        table = np.where(X.mask, np.nan, table)
    table = table.astype(float, copy=False)
    if not -LARGEST_VALUE <= table.min() <= table.max() <= LARGEST_VALUE:
        _refuse_first_cell(table, ~np.isfinite(table), "models.not_finite")
        _refuse_first_cell(table, abs(table) > LARGEST_VALUE, "models.too_large")
    return table


def _refuse_first_cell(table: Array, is_bad: Array, message: str, kind: type = ValueError) -> None:
    if is_bad.any():
        row, column = np.unravel_index(is_bad.argmax(), is_bad.shape)
        raise kind(text(message, row=row, column=column, value=table.item(row, column)))


def labels(y: ArrayLike, rows: int) -> Array:
    found = np.asarray(y)
    if found.dtype.kind == "U" and not isinstance(y, np.ndarray):
        found = np.asarray(y, dtype=object)  # numpy would turn a NaN among words into "nan"
    if found.shape not in ((rows,), (rows, 1)):
        raise ValueError(text("models.y_shape", rows=rows, shape=found.shape))
    if found.ndim == 2 and (sklearn := sys.modules.get("sklearn.exceptions")):
        warnings.warn(text("models.y_column"), sklearn.DataConversionWarning, stacklevel=2)
    found = found.ravel()
    if found.dtype.kind == "O":
        missing = np.array([not isinstance(label, str | Real | np.bool_) for label in found])
        missing[~missing] = found[~missing] != found[~missing]
    else:
        missing = found != found
    if missing.any():
        raise ValueError(text("models.missing_label", row=missing.argmax()))
    return found


def sorted_labels(y: Array) -> Array:
    try:
        return np.unique(y)
    except TypeError:
        raise ValueError(text("models.mixed_labels")) from None


def two_classes(y: Array, positive: Any) -> Array:
    """[negative label, positive label]."""
    classes = sorted_labels(y)
    if len(classes) != 2:
        message = "models.one_class" if len(classes) == 1 else "models.many_classes"
        listed = ", ".join(map(repr, classes[:10].tolist())) + (", …" if len(classes) > 10 else "")
        raise ValueError(text(message, count=len(classes), classes=listed))
    if positive is None:
        return classes
    if np.ndim(positive) or positive not in classes.tolist():
        raise ValueError(text("models.positive", value=positive, classes=classes.tolist()))
    return classes[::-1] if positive == classes.tolist()[0] else classes


def known_labels(y: ArrayLike, rows: int, classes: Array) -> Array:
    found = labels(y, rows)
    unknown = np.logical_and.reduce([found != label for label in classes])
    if unknown.any():
        value = found.item(unknown.argmax())
        raise ValueError(text("models.unknown_label", value=value, classes=classes.tolist()))
    return found


def column_names(X: ArrayLike) -> list[Any] | None:
    return list(X.columns) if hasattr(X, "columns") else None


def same_columns(X: ArrayLike, expected: list[Any] | None) -> None:
    """A DataFrame with its columns swapped would otherwise get wrong answers without a word."""
    found = column_names(X)
    if expected and found and found != expected:
        raise ValueError(text("models.column_names", expected=expected, found=found))
