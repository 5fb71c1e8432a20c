"""The explorer's state: its settings, the model on show, and what each message does to them."""

from __future__ import annotations  # so that Shift + Tab can show every signature

import operator
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from ..datasets import Dataset, as_dataset
from ..language import text
from ..models import Learner
from ..net_input import Array
from ..notebook import brief
from ..training import checks
from . import controls, editing, page, rates, steps
from .experiment import MOST_SAVED_BYTES, Experiment
from .own_panel import OwnPanel
from .scene import scene
from .shown import Shown
from .wire import Json

if TYPE_CHECKING:
    from ..figures.style import Picture

MOST_UNDOS = 100
REGION_RATES_AHEAD = 5  # regions are slow to score, so a page's own Python trains the rest


class Explorer(Shown):
    """Made by `explore`. Read its attributes to see what the reader chose, or set them."""

    def __init__(self, experiment: Experiment, epoch: int | None) -> None:
        super().__init__(rate=rates.MIDDLE, epoch=experiment.epochs, step=0)
        self._experiment = experiment
        self._rates_drawn: set[int] = set()
        self._undos: deque[tuple[Experiment, Json]] = deque(maxlen=MOST_UNDOS)
        self._gesture = None  # a drag sends many messages with one id, and is undone as one
        self._chosen_start = None
        if epoch is not None:
            self.epoch = epoch
        self._opening = replace(experiment), self._position
        self.touched = False

    @property
    def rates(self) -> list[float]:
        """The learning rates on the slider (the first model's, when comparing)."""
        return list((self._experiment.rated or self._experiment.panels)[0].rates)

    @property
    def eta(self) -> float:
        """The learning rate on show (the first model's, when comparing)."""
        return self.rates[self._position["rate"]]

    @eta.setter
    def eta(self, eta: float) -> None:
        experiment, rate = self._experiment, self._position["rate"]
        if not experiment.rated:
            raise ValueError(text("own.no_rate"))
        checks.settings(replace(experiment.models[0], eta=eta or 0), len(experiment.features))
        if eta in self.rates:
            self._change(rate=self.rates.index(eta))
            return
        first = experiment.rated[0]
        models = (
            replace(
                panel.model,
                eta=eta if panel is first else float(f"{panel.rates[rate] * eta / self.eta:.12g}"),
            )
            for panel in experiment.panels
        )
        self._change(experiment.changed(models=tuple(models)), rate=rates.MIDDLE)

    @property
    def epoch(self) -> int:
        return self._position["epoch"]

    @epoch.setter
    def epoch(self, epoch: int) -> None:
        if not checks.is_count(epoch, least=0) or epoch > self._experiment.epochs:
            raise ValueError(
                text("explorer.errors.epoch", value=epoch, most=self._experiment.epochs)
            )
        self._change(epoch=int(epoch), step=0)

    @property
    def step(self) -> int:
        """How many samples or batches from the start the stepping buttons have reached."""
        return self._position["step"]

    @step.setter
    def step(self, step: int) -> None:
        self._change(step=operator.index(step))

    @property
    def cutoff(self) -> float:
        return self._experiment.cutoff

    @cutoff.setter
    def cutoff(self, cutoff: float) -> None:
        self._change(self._experiment.changed(cutoff=cutoff))

    @property
    def standardize(self) -> bool:
        return self._experiment.standardize

    @standardize.setter
    def standardize(self, standardize: bool) -> None:
        self._change(self._experiment.changed(standardize=bool(standardize)))

    @property
    def batch_size(self) -> int | None:
        return self._experiment.models[0].batch_size

    @batch_size.setter
    def batch_size(self, batch_size: int | None) -> None:
        self._change(self._experiment.with_settings(batch_size=batch_size))

    @property
    def init(self) -> Any:
        """None, "random", or the starting weights in the data's units."""
        return self._experiment.models[0].init

    @init.setter
    def init(self, init: Any) -> None:
        self._change(self._experiment.with_settings(init=np.array(init, dtype=object).tolist()))

    @property
    def data(self) -> Dataset:
        """A copy of the data that is trained on: the chosen features, with the reader's edits."""
        return as_dataset(self._experiment.shown_data)

    @data.setter
    def data(self, data: Dataset) -> None:
        data, features = as_dataset(data), self._experiment.features
        checks.features(data.X, columns=len(features))
        columns = tuple(range(len(features)))
        self._change(self._experiment.changed(data=data, features=columns, kept_view=None))

    @property
    def models(self) -> list[Learner]:
        """The models on show, fitted, with their weights in the data's units."""
        return self._models_at(**self._position)

    @property
    def model(self) -> Learner:
        return self.models[0]

    @property
    def weights(self) -> Array:
        """(w0, w1, ...) on show, in the data's units (the first model's, when comparing)."""
        return self.model.w_

    @property
    def errors(self) -> int:
        """The number of points misclassified, at the decision threshold on show."""
        panel = self._experiment.panels[0]
        if not panel.has_line:
            return int(self._on_show(panel.run(self._position["rate"]).history.errors))
        return int(panel.as_given.measure(self._experiment.shift_bias(panel, self.model.w_))[1])

    @property
    def test_errors(self) -> int | None:
        """The same for the held-out points, if there are any."""
        experiment, panel = self._experiment, self._experiment.panels[0]
        if experiment.test is None:
            return None
        if not panel.has_line:
            return int(self._on_show(experiment.on_test(panel, self._position["rate"])[1]))
        return int(experiment.test_measures(panel, self.weights)[1])

    @property
    def loss(self) -> float:
        return float(self._experiment.panels[0].as_given.measure(self.model.w_)[0])

    @property
    def call(self) -> str:
        """Python that trains the models on show, given `data = view.data`."""
        lines = ["data = data.standardized()"] if self.standardize else []
        rate, epoch, step = (self._position[name] for name in ("rate", "epoch", "step"))
        for panel in self._experiment.panels:
            if isinstance(panel, OwnPanel):
                lines.append(panel.call(rate, epoch))
                continue
            midway = steps.trained_at(panel, rate, epoch, step)
            model = panel.fitted(rate, epoch + (midway is not None))
            model.epochs = max(model.n_epochs_, 1)
            if not (model.init is None or isinstance(model.init, str)):
                model.init = panel.start.tolist()
            fitted = f"{model!r}.fit(data.X, data.y)"
            if midway is None and epoch > 0:
                lines.append(fitted)
                continue
            # fit stops only at the end of an epoch.
            weights = (panel.start if midway is None else midway).tolist()
            with self._speaking():
                when = steps.moment(panel, 0 if midway is None else step)
            lines += [f"model = {fitted}", f"model.w_[:] = {weights}  # {when}", "model"]
        return "\n".join(lines)

    @property
    def summary(self) -> str:
        """The settings and the result, as plain text."""
        panels = self._experiment.panels
        names = ["eta", "epoch", "batch_size", "standardize", "init"]
        if not panels[0].knows_updates:
            names = ["eta", "epoch", "standardize"] if panels[0].has_rate else ["epoch"]
        names += ["cutoff"] * self._experiment.parts.cutoff
        settings = ", ".join(f"{name}={brief(getattr(self, name))}" for name in names)
        with self._speaking():
            result = text("explorer.script.errors", errors=self.errors, rows=len(self.data.y))
            if all(panel.has_line for panel in panels):
                weights, rows = brief(self.weights), len(self._experiment.data.y)
                result = text("explorer.summary", w=weights, errors=self.errors, rows=rows)
                if panels[0].progress == "loss":
                    result += text("explorer.and_loss", loss=brief(self.loss))
            rate = self._position["rate"]
            outcomes = (
                panel.outcome(rate, self.epoch) for panel in panels if not panel.knows_updates
            )
            said = [outcome.message for outcome in outcomes if outcome.needs_attention]
            said += [panel.remark(rate, panels) for panel in panels]
        name = type(panels[0].model).__name__ if panels[0].knows_updates else panels[0].model.name
        return "\n".join(filter(None, [f"{name}: {settings}", result, *said]))

    def save_gif(self, path: str | PathLike[str]) -> None:
        """Write training at the current rate as an animation."""
        from . import still

        with self._speaking():
            still.save_gif(path, self._experiment, self._position["rate"])

    def train_ahead(self) -> None:
        """Put in `state()` the rates that the script would otherwise ask for one by one."""
        if not self._experiment.rates_ahead:
            has_lines = all(panel.has_line for panel in self._experiment.panels)
            wanted = self._nearest_rates[: None if has_lines else REGION_RATES_AHEAD]
            self._rates_drawn |= set(self._experiment.trained_in_time(wanted))

    def close(self) -> None:
        super().close()
        # Jupyter's Out[...] may keep this view, so drop all that can be worked out again.
        self._experiment = replace(self._experiment)

    def __repr__(self) -> str:
        return f"<Explorer: {', '.join(map(repr, self._experiment.models))}>"

    def _on_show(self, by_epoch: Array) -> Any:
        return by_epoch[min(self.epoch, len(by_epoch) - 1)]

    @property
    def _nearest_rates(self) -> list[int]:
        return sorted(range(rates.COUNT), key=lambda rate: abs(rate - self._position["rate"]))

    def _models_at(self, rate: int, epoch: int, step: int) -> list[Learner]:
        if not all(panel.has_line for panel in self._experiment.panels):
            raise ValueError(text("own.no_weights"))
        with self._lock:
            panels = self._experiment.panels
            models = [panel.fitted(rate, epoch) for panel in panels]
            if (midway := steps.trained_at(panels[0], rate, epoch, step)) is not None:
                models[0].w_ = panels[0].in_data_units(midway)
        return models

    def _handle(self, message: Json) -> None:
        """A message's `position` is what the reader saw, which Python may not have heard of yet."""
        kind, experiment = message["kind"], self._experiment
        position = message.get("position", self._position)

        def on_show() -> Array:
            return self._models_at(**position)[0].w_

        if kind == "train":
            self._announce(self._settled(position["rate"]))
        elif kind == "set":
            self._set(message, on_show)
        elif kind == "line":
            after = editing.start_on_line(experiment, np.array(message["ends"]), on_show())
            self._change(after, message, epoch=0, step=0)
        elif kind == "swap_sides":
            self._change(editing.swap_sides(experiment, on_show()), message, epoch=0, step=0)
        elif kind == "start":
            after = editing.start_in_bowl(experiment, message["panel"], np.array(message["at"]))
            self._change(after, message)
        elif kind == "reset":
            self._change(replace(self._opening[0]), message, **self._opening[1])
        elif kind == "undo":
            if not self._undos:
                raise ValueError(text("explorer.errors.nothing_to_undo"))
            earlier, moved = self._undos.pop()
            self._change(earlier, message, **moved)
            self._undos.pop()  # an undo is not itself a change to undo
        else:
            self._change(editing.edit_points(experiment, message), message)

    def _set(self, message: Json, on_show: Callable[[], Array]) -> None:
        name, value = message["name"], message["value"]
        if name == "eta":
            self.eta = editing.typed_rate(value)
            return
        if name == "init":  # "chosen" brings back the last own start, or takes the weights on show
            if controls.kind_of_start(self.init) == "chosen":
                self._chosen_start = self.init
            chosen = on_show().tolist() if self._chosen_start is None else self._chosen_start
            value = {"zeros": None, "random": "random", "chosen": chosen}[value]
        self._change(editing.switched(self._experiment, name, value), message)

    def _change(
        self, experiment: Experiment | None = None, message: Json | None = None, **moved: int
    ) -> None:
        """A new experiment trains only the rate on show. The script asks for more when idle."""
        with self._lock, self._speaking():
            gesture, seen = (message or {}).get("id"), (message or {}).get("position")
            if experiment and (gesture is None or gesture != self._gesture):
                position = {name: (seen or self._position)[name] for name in moved}
                self._undos.append((replace(self._experiment), position))
            self.touched, self._gesture = True, gesture
            self._position = self._position | moved
            changes: Json = {"position": self._position} if moved else {}
            if experiment:
                self._experiment, self._rates_drawn = experiment, set()
            if experiment and self._observers:
                drawn = scene(experiment, [self._position["rate"]], is_settled=False)
                changes |= {"scene": drawn, "steps": {}, "controls": controls.rows(experiment)}
            self._announce(changes)

    def _settled(self, rate: int, is_whole: bool = False) -> Json:
        """The scene with this rate and those trained ahead, unless it has been sent already."""
        experiment, found = self._experiment, {}
        if is_whole or rate not in self._rates_drawn:
            wanted = self._rates_drawn | {rate, *experiment.rates_ahead}
            if sum(p.size(place) for p in experiment.panels for place in wanted) > MOST_SAVED_BYTES:
                wanted = {rate}  # the script asks again for any that it goes back to
            found["scene"] = scene(experiment, sorted(wanted))
            self._rates_drawn = wanted
        recorded = {str(rate): steps.steps(experiment, rate)} if experiment.parts.steps else {}
        return found | {"steps": recorded}

    def _drawing(self) -> Json:
        drawn = self._settled(self._position["rate"], is_whole=True)
        return drawn | {"controls": controls.rows(self._experiment)}

    def _drawing_alone(self) -> Json:
        # Such a page cannot retrain, so it leaves out the parts that would need to.
        parts = replace(self._experiment.parts, drag_line=False, edit=False)
        fixed, shown = self._experiment.changed(parts=parts), self._position["rate"]
        nearest_first = self._nearest_rates
        saved = sorted(fixed.rates_ahead or fixed.trained_in_time(nearest_first))
        state: Json = {
            "scene": scene(fixed, saved),
            "steps": {},
            "controls": [controls.sliders(fixed)],
        }
        room = page.SIZE_AIM - len(page.pack(state))
        for rate in nearest_first[: len(saved)] if parts.steps else ():
            recorded = steps.steps(fixed, rate)
            room -= len(page.pack(recorded))
            if room < 0 and rate != shown:
                break
            state["steps"][rate] = recorded
        return state

    def _figure(self) -> Picture:
        from . import still

        return still.still(self._experiment, **self._position)
