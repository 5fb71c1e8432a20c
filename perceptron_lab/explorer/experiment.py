"""Everything that decides what an explorer trains and shows, apart from the two sliders."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from time import monotonic
from typing import Any

import numpy as np

from ..datasets import Dataset
from ..geometry import MOST_POINTS, View, lay_out, rows_to_draw
from ..language import text
from ..models import Learner
from ..net_input import Array
from ..training import checks
from . import rates
from .own_code import OwnCode
from .own_panel import OwnPanel
from .panel import Panel
from .regions import MOST_CLASSES, RegionFunction, RegionPanel

# Every rate is trained ahead, so these keep the wait to seconds and the browser's load small.
MOST_EPOCHS = 2_000
MOST_ROWS = 200_000
MOST_ROW_EPOCHS = 5_000_000
MOST_UPDATES = 1_000_000
MOST_DRAWN_ROW_EPOCHS = 1_100_000
SECONDS_FOR_ALL_RATES = 15
MOST_SAVED_BYTES = 800_000  # of regions, at once

NEAR_ORIGIN = 0.6  # as a share of each feature's range


@dataclass(frozen=True)
class Parts:
    """The optional parts that a lesson has turned on."""

    steps: bool
    drag_line: bool
    edit: bool
    weight_space: bool
    switches: tuple[str, ...]
    curve: str | None
    cutoff: bool
    differs_from_fit: bool = False  # the explorer chose what `fit` would choose otherwise


@dataclass(frozen=True)
class Experiment:
    models: tuple[Learner, ...]
    data: Dataset
    features: tuple[int, ...]  # the one or two columns that are trained on
    standardize: bool
    parts: Parts
    cutoff: float = 0.5
    slice: tuple[int, int] = (1, 2)  # the two weights that the loss contours are drawn over
    kept_view: View | None = None  # while points are edited, the axes hold still
    test: Dataset | None = None  # held-out points, with the same columns as `data`

    def changed(self, **changes: Any) -> Experiment:
        """A checked copy. Training is shared if the changes only affect the picture."""
        new = replace(self, **changes)
        if not (checks.is_number(new.cutoff) and 0 < new.cutoff < 1):
            raise ValueError(text("explorer.errors.cutoff", value=new.cutoff))
        if changes and changes.keys() <= {"cutoff", "slice", "parts"}:
            vars(new)["panels"] = self.panels
        for model in new.models:
            checks.settings(model, len(new.features))
            most = affordable_epochs(model, len(new.data.y))
            if (model.epochs or 0) > most:
                raise ValueError(text("explorer.errors.epochs", value=model.epochs, most=most))
        if new.test:
            checks.features(new.test.X, new.data.X.shape[1])
            if len(new.test.y) > MOST_POINTS or new.parts.curve == "updates":
                raise ValueError(text("explorer.errors.test", most=MOST_POINTS))
            checks.known_labels(new.test.y, len(new.test.y), new.classes)
        assert new.panels
        return new

    def with_settings(self, **settings: Any) -> Experiment:
        if not self.is_all_ours:
            raise ValueError(text("own.own_start"))
        return self.changed(models=tuple(replace(model, **settings) for model in self.models))

    @cached_property
    def shown_data(self) -> Dataset:
        names = [self.data.feature_names[column] for column in self.features]
        return Dataset(self.data.X[:, self.features], self.data.y, names, self.data.class_names)

    @cached_property
    def shown_test(self) -> Dataset | None:
        return self.test and replace(
            self.shown_data, X=self.test.X[:, self.features], y=self.test.y
        )

    @cached_property
    def classes(self) -> Array:
        found = np.unique(self.data.y) if isinstance(self.models[0], RegionFunction) else ()
        if len(found) > 2 and all(isinstance(model, RegionFunction) for model in self.models):
            if len(found) > MOST_CLASSES or self.parts.edit:
                raise ValueError(text("own.classes", count=len(found), most=MOST_CLASSES))
            return np.asarray(found)
        return checks.two_classes(self.data.y, self.models[0].positive)

    @cached_property
    def is_positive(self) -> Array:
        return self.data.y == self.classes[1]

    @cached_property
    def panels(self) -> list[Panel]:
        return [self._panel(model) for model in self.models]

    def _panel(self, model: Learner) -> Panel:
        shared = self.shown_data.X, self.data.y, self.classes, self.standardize
        if isinstance(model, RegionFunction):
            if len(self.features) != 2 or self.parts.weight_space or self.parts.curve == "loss":
                raise ValueError(text("own.regions_only"))
            return RegionPanel(model, *shared, view=self.view_of(model), test=self.shown_test)
        return OwnPanel(model, *shared) if isinstance(model, OwnCode) else Panel(model, *shared)

    def class_of(self, y: Array) -> Array:
        return (y[:, None] == self.classes).argmax(axis=1)

    @property
    def is_all_ours(self) -> bool:
        return all(panel.knows_updates for panel in self.panels)

    @property
    def rated(self) -> list[Panel]:
        """The panels that the rate slider moves. A ready-made path has no rate."""
        return [panel for panel in self.panels if panel.has_rate]

    @cached_property
    def epochs(self) -> int:
        return max(panel.epochs for panel in self.panels)

    @property
    def rates_ahead(self) -> range:
        """The places on the rate slider that are trained before the reader reaches them."""
        is_quick = self.rated and all(panel.knows_updates for panel in self.rated)
        return range(rates.COUNT if is_quick else 0)

    def trained_in_time(self, wanted: list[int]) -> list[int]:
        """As many of these rates as the learner's own code trains within a short wait."""
        deadline, trained = monotonic() + SECONDS_FOR_ALL_RATES, []
        for rate in wanted if self.rated else wanted[:1]:
            for panel in self.panels:
                panel.run(rate)
            trained.append(rate)
            size = sum(panel.size(rate) for panel in self.panels)
            if monotonic() > deadline or size * (len(trained) + 1) > MOST_SAVED_BYTES:
                break
        return trained

    @cached_property
    def drawn_rows(self) -> Array:
        most = min(MOST_POINTS, MOST_DRAWN_ROW_EPOCHS // self.epochs)
        return rows_to_draw(self.is_positive, most)

    def lay_out(self, panel: Panel) -> tuple[Array, View]:
        return self.places(self.shown_data, panel.model), self.view_of(panel.model)

    def places(self, data: Dataset, model: Learner) -> Array:
        """Where the samples are drawn, in the data's units."""
        return lay_out(data.X, data.y == self.classes[1], model.negative_target)[0]

    def view_of(self, model: Learner) -> View:
        X = self.shown_data.X
        if self.parts.steps and len(self.features) == 2:
            # From zero weights, the first lines pass close to the origin.
            low, high = X.min(axis=0), X.max(axis=0)
            if (np.maximum(low, -high) <= NEAR_ORIGIN * (high - low)).all():
                X = np.vstack([X, [0, 0]])
        if self.shown_test:
            X = np.vstack([X, self.shown_test.X])
        _, view = lay_out(X, np.zeros(len(X), dtype=bool), model.negative_target)
        if (kept := self.kept_view) and len(self.features) == 1:  # the height depends on the model
            return View(np.r_[kept.low[0], view.low[1]], np.r_[kept.span[0], view.span[1]])
        return kept or view

    def on_test(self, panel: Panel, rate: int) -> tuple[Array, Array]:
        """The loss and the errors on the held-out points, for each epoch of a run."""
        test, run = self.shown_test, panel.run(rate)
        assert test
        if isinstance(panel, RegionPanel):
            return run.history.loss, panel.wrong(rate)[:, -len(test.y) :].sum(axis=1)
        return self.test_measures(panel, run.history.weights)

    def test_measures(self, panel: Panel, weights: Array) -> tuple[Array, Array]:
        assert self.shown_test
        problem = panel.model.problem(self.shown_test.X, self.shown_test.y == self.classes[1])
        return problem.measure(weights)[0], problem.measure(self.shift_bias(panel, weights))[1]

    def level(self, panel: Panel) -> float:
        """The z at which the prediction changes: 0, unless the threshold has been moved."""
        return log(self.cutoff / (1 - self.cutoff)) if panel.gives_probability else 0.0

    def shift_bias(self, panel: Panel, weights: Array) -> Array:
        """Weights whose z = 0 is the boundary at the decision threshold."""
        return weights - self.level(panel) * np.eye(weights.shape[-1])[0]

    def measure_of(self, panel: Panel) -> str:
        has_own_bowl = self.parts.weight_space and not panel.knows_updates
        return self.parts.curve or ("loss" if has_own_bowl else panel.progress)

    def curve_name(self, panel: Panel) -> str:
        measure = self.measure_of(panel)
        name = panel.loss_name if measure == "loss" else text(f"figures.{measure}")
        return text(f"explorer.per_sample.{measure}", name=name) if self.test else name


def affordable_epochs(model: Learner, rows: int) -> int:
    if rows > MOST_ROWS:
        raise ValueError(text("explorer.errors.rows", value=rows, most=MOST_ROWS))
    batches = -(-rows // (model.batch_size or rows))
    return min(MOST_EPOCHS, MOST_ROW_EPOCHS // rows, MOST_UPDATES // batches)
