"""Weight space: contours of the loss over two of the weights."""

from dataclasses import replace

import numpy as np

from ..geometry import View
from ..language import text
from ..net_input import Array
from . import rates, wire
from .panel import Panel

RAYS = 48
HALVINGS = 11  # of a ray, which places a contour to a fraction of a pixel
RINGS = np.array([0.03, 0.08, 0.16, 0.27, 0.4, 0.55, 0.72, 0.9]) ** 2  # shares of the loss's range
MOST_ROWS = 2_000  # the contours of more rows look the same


class Bowl:
    """A square slice of weight space, centred on the best weights, in the units of training."""

    def __init__(self, panel: Panel, shown: tuple[int, int]) -> None:
        self.panel, self.shown = panel, list(shown)
        self.centre, self.is_lowest = _best_weights(panel)
        middle = self.centre[self.shown]
        reach = max(1.4 * abs(middle).max(), 1.1 * abs(panel.start[self.shown] - middle).max())
        reach = reach if reach > 1e-12 * abs(self.centre).max() else 1.0
        self.view = View(middle - reach, np.full(2, 2 * reach))

    def place(self, weights: Array) -> Array:
        """Far points are drawn nearer, in their true direction and still out of view."""
        offset = self.view.to_view(weights[:, self.shown]) - 0.5
        return 0.5 + offset / np.maximum(1, abs(offset).max(axis=1, keepdims=True) / 3)

    def weights_at(self, positions: Array) -> Array:
        weights = np.tile(self.centre, (len(positions), 1))
        weights[:, self.shown] = self.view.to_data(positions)
        return weights

    def contours(self) -> list[Array]:
        """The loss is convex, so a ray from a low point crosses each higher contour only once."""
        whole = self.panel.problem
        every = -(-len(whole.inputs) // MOST_ROWS)
        problem = replace(whole, inputs=whole.inputs[::every], targets=whole.targets[::every])

        def loss(places: Array) -> Array:
            found = problem.measure(self.weights_at(places.reshape(-1, 2)))[0]
            return found.reshape(places.shape[:-1])

        marks = np.linspace(0, 1, 9)
        grid = np.stack(np.meshgrid(marks, marks), axis=-1).reshape(-1, 2)
        heights = loss(grid)
        bottom = grid[heights.argmin()]
        levels = heights.min() + np.ptp(heights) * np.append(1e-4, RINGS)[:, None]
        rays = _rays(problem.inputs[:, self.shown])
        reach = np.zeros((len(levels), len(rays)))
        for stride in 0.75 / 2 ** np.arange(HALVINGS):  # 1.5 in all, which is out of view
            reach += stride * (loss(bottom + (reach + stride)[..., None] * rays) <= levels)
        return [np.vstack([ring, ring[:1]]) for ring in bottom + reach[..., None] * rays]

    def caption(self) -> str:
        sentences = [text("explorer.bowl.lowest" if self.is_lowest else "explorer.bowl.reached")]
        if not self.panel.knows_updates:
            sentences.append(text("own.contours", loss=self.panel.loss_name))
        for held in set(range(len(self.centre))) - set(self.shown):
            value = round(self.centre[held], 12) + 0.0
            sentences.append(text("explorer.bowl.slice", held=held, value=value))
        if condition := self.panel.problem.condition_number:
            written = f"{condition:,.0f}" if 100 <= condition < 1e9 else f"{condition:.2g}"
            sentences.append(
                text("explorer.bowl.condition", value=written if condition < 1e25 else "∞")
            )
        return text("explorer.script.space").join(sentences)

    def scene(self) -> wire.Json:
        x, y = (wire.axis(f"w{w}", self.view.limits(k)) for k, w in enumerate(self.shown))
        contours = [wire.positions(line) for line in self.contours()]
        return {"axes": {"x": x, "y": y}, "contours": contours, "caption": self.caption()}


def _rays(columns: Array) -> Array:
    """Directions all round, and as many again near the valley's, so a narrow one stays smooth."""
    curvature, axes = np.linalg.eigh(columns.T @ columns)
    width = np.sqrt(max(curvature[0] / (curvature[1] or 1), 1e-8))
    even = np.linspace(-np.pi, np.pi, RAYS, endpoint=False)
    squeezed = np.arctan2(width * np.sin(even), np.cos(even))
    angles = np.sort(np.append(even + np.pi / RAYS, squeezed))
    return np.column_stack([np.cos(angles), np.sin(angles)]) @ axes.T


def _best_weights(panel: Panel) -> tuple[Array, bool]:
    """The least loss if there is one place that has it, and otherwise where training ends."""
    if (bottom := panel.problem.bottom()) is not None:
        return bottom, True
    return panel.run(rates.MIDDLE).trained[-1], False
