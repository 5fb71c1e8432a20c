"""A model's answer for one new sample, shown beside the range of the data that it learned from."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .language import text
from .models import Learner, LogisticRegression
from .notebook import Table, as_text, brief, table
from .palette import WRONG
from .tables import LoadedTable, TableError
from .training import checks


@dataclass(repr=False)
class Prediction:
    answer: str
    doubts: list[str]
    ranges: Table

    def __repr__(self) -> str:
        return "\n".join([*self.doubts, self.answer, repr(self.ranges)])

    def _repr_html_(self) -> str:
        style = f"border-left:4px solid {WRONG};padding:4px 12px"
        doubts = "".join(f'<p role="alert" style="{style}">{as_text(d)}</p>' for d in self.doubts)
        return f"<div>{doubts}<p><b>{as_text(self.answer)}</b></p>{self.ranges._repr_html_()}</div>"


def prediction(model: Learner, data: LoadedTable, sample: Any) -> Prediction:
    """Predict one sample, and point out any value that lies far outside `data`."""
    if np.shape(sample) != data.X[0].shape:
        wanted = {"names": ", ".join(data.feature_names), "example": brief(data.X[0], figures=12)}
        raise TableError(text("tables.new.length", file=data.file_name, **wanted))
    X = checks.features([sample])
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    leeway = (high - low) / 4  # a little beyond the range is ordinary
    doubts = [
        text("tables.new.far", name=data.feature_names[k], x=X[0, k], low=low[k], high=high[k])
        for k in np.flatnonzero((X[0] < low - leeway) | (X[0] > high + leeway))
    ]
    label, probability = data.name_of(model.predict(X)[0]), ""
    if isinstance(model, LogisticRegression):
        probability = text("tables.new.probability", p=model.predict_proba(X).max())
    return Prediction(
        text("tables.new.answer", file=data.file_name, label=label, probability=probability),
        doubts,
        table(feature_name=data.feature_names, feature_value=X[0], smallest=low, largest=high),
    )
