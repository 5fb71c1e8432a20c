"""The MP neuron's own small view: two inputs, their weights, a threshold and the truth table."""

from __future__ import annotations  # so that Shift + Tab can show every signature

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from ..datasets import Dataset, gate
from ..geometry import Boundaries, View
from ..language import text
from ..models import MPNeuron
from ..net_input import net_input, with_ones
from . import wire
from .scene import common
from .shown import Shown

if TYPE_CHECKING:
    from ..figures.style import Picture

WEIGHTS = np.arange(-2, 2.5, 0.5).tolist()
SLIDERS = {"w1": WEIGHTS, "w2": WEIGHTS, "threshold": np.arange(-4, 4.5, 0.5).tolist()}
INPUTS = gate("and").X
VIEW = View(np.full(2, -0.5), np.full(2, 2.0))


def explore_neuron(
    weights: Sequence[float] = (1, 1), threshold: float = 2, target: Dataset | None = None
) -> NeuronExplorer:
    """An MP neuron to set by hand. `target`, such as datasets.gate("or"), is the table to match."""
    return NeuronExplorer(weights, threshold, target)


class NeuronExplorer(Shown):
    def __init__(self, weights: Sequence[float], threshold: float, target: Dataset | None) -> None:
        super().__init__(x1=True, x2=False)
        is_gate = isinstance(target, Dataset) and np.array_equal(target.X, INPUTS)
        if target is not None and not (is_gate and np.isin(target.y, (0, 1)).all()):
            raise ValueError(text("explorer.errors.target"))
        self._target = None if target is None else target.y.astype(int)
        self.weights, self.threshold = weights, threshold
        self.touched = False

    @property
    def weights(self) -> Sequence[float]:
        return [self._position["w1"], self._position["w2"]]

    @weights.setter
    def weights(self, weights: Sequence[float]) -> None:
        if np.shape(weights) != (2,):
            raise ValueError(text("explorer.errors.two_weights", value=weights))
        self._set(w1=weights[0], w2=weights[1])

    @property
    def threshold(self) -> float:
        return self._position["threshold"]

    @threshold.setter
    def threshold(self, threshold: float) -> None:
        self._set(threshold=threshold)

    @property
    def neuron(self) -> MPNeuron:
        return MPNeuron(self.weights, self.threshold)

    @property
    def summary(self) -> str:
        return f"{self.neuron!r}: {self.neuron.predict(INPUTS).tolist()}"

    def __repr__(self) -> str:
        return f"<NeuronExplorer: {self.neuron!r}>"

    def _set(self, **values: float) -> None:
        for name, value in values.items():
            if value not in SLIDERS[name]:
                raise ValueError(
                    text(
                        "explorer.errors.off_slider", name=name, value=value, most=SLIDERS[name][-1]
                    )
                )
        self.touched = True
        self._position = self._position | {name: float(value) for name, value in values.items()}
        self._announce({"position": self._position})

    def _drawing(self) -> wire.Json:
        def control(kind: str, name: str) -> wire.Json:
            return {"kind": kind, "name": name, "label": text(f"explorer.neuron.{name}")}

        sliders = [
            control("slider", name) | {"range": [values[0], values[-1], 0.5]}
            for name, values in SLIDERS.items()
        ]
        inputs = [control("checkbox", name) for name in ("x1", "x2")]
        return {"scene": self._scene(), "controls": [sliders, inputs]}

    @property
    def _class_names(self) -> list[str]:
        key = "output_is" if self._target is None else "target_is"
        return [text(f"explorer.neuron.{key}", value=value) for value in (0, 1)]

    def _scene(self) -> wire.Json:
        """Every setting of the three sliders, the threshold changing fastest."""
        settings = np.array(list(product(*SLIDERS.values())))
        weights = np.column_stack([-settings[:, 2], settings[:, :2]])
        fires = net_input(weights, with_ones(INPUTS).T) >= 0
        wrong = fires != (fires if self._target is None else self._target)
        lines = Boundaries(weights, VIEW)
        x, y = ({"label": name, "ticks": [(0.25, "0"), (0.75, "1")]} for name in ("x1", "x2"))
        return common() | {
            "kind": "neuron",
            "sliders": SLIDERS,
            "inputs": INPUTS.tolist(),
            "target": None if self._target is None else self._target.tolist(),
            "classes": self._class_names,
            "plot": {
                "axes": {"x": x, "y": y},
                "isSquare": True,
                "points": wire.positions(VIEW.to_view(INPUTS)),
            },
            "frames": {
                "side": wire.positions(lines.positive_side()),
                "visibility": wire.packed(lines.visibility(), "u1"),
                "sums": wire.packed(settings[:, :2] @ INPUTS.T, "f4"),
                "fires": wire.packed(fires, "u1"),
                "errors": wire.packed(wrong.sum(axis=1), "u1"),
                "wrong": wire.packed(np.packbits(wrong, axis=1, bitorder="little"), "u1"),
            },
        }

    def _figure(self) -> Picture:
        from .still import neuron_still

        return neuron_still(self.neuron, INPUTS, self._target, self._class_names, VIEW)
