"""A training function that yields ways to score points, and the regions that they divide."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from .. import palette
from ..datasets import Dataset
from ..geometry import Boundaries, View
from ..guard import CodeError
from ..language import text
from ..net_input import Array
from ..training.problem import History
from . import wire
from .own_code import OwnFunction, Recording, defined_at, scores_points
from .own_panel import OwnPanel
from .panel import Run

MOST_CLASSES = 4
MOST_LINES = 16
GRID = 49  # points a side that are scored
PIXELS = 160  # a side; the scores between those points are interpolated
MARKS = np.linspace(0, 1, GRID)
ENLARGE = np.maximum(0, 1 - abs((np.arange(PIXELS)[:, None] + 0.5) / PIXELS - MARKS) * (GRID - 1))


@dataclass
class Frame:
    stripes: Array  # the picture, row by row from the top: 4 * length + class
    predicted: Array  # the class of each training point, then of each test point
    lines: Array  # rows of (w0, w1, w2), in the data's units

    @property
    def pixels(self) -> Array:
        return np.repeat(self.stripes % 4, self.stripes // 4).reshape(PIXELS, PIXELS)


class RegionFunction(OwnFunction):
    """Each entry is `score` or `(score, lines)`. score(points) gives z, or a column per class."""


class RegionPanel(OwnPanel):
    has_line = False

    def __init__(self, *shared: Any, view: View, test: Dataset | None) -> None:
        super().__init__(*shared)
        self.view, self.frames = view, dict[int, list[Frame]]()
        grid = view.to_data(np.stack(np.meshgrid(MARKS, MARKS[::-1]), axis=-1).reshape(-1, 2))
        others = np.vstack([grid] if test is None else [test.X, grid])
        if self.scaling:
            others = (others - self.scaling.mean) * self.scaling.factor
        self._points = np.vstack([self._X, others])
        labels = self._y if test is None else np.append(self._y, test.y)
        self._wanted = (labels[:, None] == self.classes).argmax(axis=1)

    def wrong(self, rate: int) -> Array:
        """For each epoch, whether each training point and then each test point is misclassified."""
        return np.array([frame.predicted for frame in self.frames[rate]]) != self._wanted

    def size(self, rate: int) -> int:
        self.run(rate)
        return sum(frame.stripes.nbytes + 8 * len(frame.lines) for frame in self.frames[rate])

    def packed(self, wanted: list[int], drawn_rows: Array) -> wire.Json:
        """What the browser needs to draw each epoch of these rates."""
        frames = [frame for rate in wanted for frame in self.frames[rate]]
        wrong = np.concatenate([self.wrong(rate) for rate in wanted])[:, : len(self._y)]
        ends = np.full((len(frames), max(len(frame.lines) for frame in frames), 2, 2), -3.0)
        for place, frame in enumerate(frames):
            if len(frame.lines):
                sides = Boundaries(frame.lines, self.view).positive_side()
                ends[place, : len(sides)] = sides[:, :2]
        starts = np.cumsum([0, *(len(frame.stripes) for frame in frames)])
        return {
            "errors": wire.packed(wrong.sum(axis=1), "u4"),
            "wrong": wire.bits(wrong[:, drawn_rows]),
            "stripes": wire.packed(np.concatenate([frame.stripes for frame in frames]), "i2"),
            "firstStripe": wire.packed(starts, "u4"),
            "pixels": PIXELS,
            "lines": wire.positions(ends) if ends.size else None,
            "lineColours": line_colours(ends.shape[1], len(self.classes)),
        }

    def _run(self, rate: int) -> Run:
        frames: list[Frame] = []
        try:
            overflowed = self._score_epochs(rate, frames)
        except CodeError as fault:
            self.recordings[rate], overflowed, frames = fault, False, []
        blank = self._frame(np.zeros((len(self._points), len(self.classes))), np.zeros((0, 3)))
        self.frames[rate] = frames or [blank]
        errors = self.wrong(rate)[:, : len(self._y)].sum(axis=1)
        unknown = np.zeros((len(errors), 3))
        return Run(History(unknown, unknown[:, 0], errors, unknown[1:, 0]), unknown, overflowed)

    def _score_epochs(self, rate: int, frames: list[Frame]) -> bool:
        """Each entry is used as it comes, before the next epoch changes its weights."""
        code, where, is_finite, is_probability = (
            self.code.code,
            defined_at(self.code.code),
            True,
            True,
        )
        with self.code.running(runs=2) as watch:
            entries = code(self._X.copy(), self._y.copy(), self.rates[rate], self.epochs)
            for entry in islice(entries, self.epochs + 2):
                if not scores_points(entry):
                    raise CodeError(text("own.no_scores") + where)
                score, lines = entry if isinstance(entry, tuple) else (entry, np.zeros((0, 3)))
                scores = self._by_class(np.asarray(score(self._points.copy()), dtype=float), where)
                lines = np.array(lines, dtype=float, ndmin=2)
                if lines.shape[1:] != (3,) or len(lines) > MOST_LINES:
                    raise CodeError(text("own.lines", shape=lines.shape, most=MOST_LINES) + where)
                if not (
                    is_finite := bool((abs(scores) < 1e200).all() and np.isfinite(lines).all())
                ):
                    break
                is_probability &= not scores[:, 0].any() and 0 <= scores.min() <= scores.max() <= 1
                frames.append(self._frame(scores, self.in_data_units(lines)))
        if len(frames) > self.epochs + 1:
            raise CodeError(text("own.too_long", epochs=self.epochs) + where)
        if not frames:
            raise CodeError(text("own.no_scores") + where)
        remark = text("own.probabilities") if is_probability else ""
        if isinstance(entries, list) and all(
            np.array_equal(f.stripes, frames[0].stripes) for f in frames
        ):
            remark = text("own.same_scores")
        self.recordings[rate] = Recording(
            np.zeros(0), watch.getvalue(), watch.first_overflow, remark
        )
        return not is_finite

    def _by_class(self, scores: Array, where: str) -> Array:
        rows, count = len(self._points), len(self.classes)
        if count == 2 and scores.shape in ((rows,), (rows, 1)):
            return np.column_stack([np.zeros(rows), scores])
        if scores.shape != (rows, count):
            raise CodeError(text("own.scores", rows=rows, shape=scores.shape, count=count) + where)
        return scores

    def _frame(self, scores: Array, lines: Array) -> Frame:
        known, grid = scores[: -GRID * GRID], scores[-GRID * GRID :].T.reshape(-1, GRID, GRID)
        pixels = _best(ENLARGE @ grid @ ENLARGE.T)
        is_first = np.ones(pixels.shape, dtype=bool)
        is_first[:, 1:] = pixels[:, 1:] != pixels[:, :-1]
        firsts = np.flatnonzero(is_first)
        stripes = 4 * np.diff(firsts, append=pixels.size) + pixels.ravel()[firsts]
        return Frame(stripes.astype(np.int16), _best(known.T).astype(np.int8), lines)


def line_colours(lines: int, classes: int) -> list[str]:
    """Two classes share one neuron. With more, a line for each class is taken to be its own."""
    return list(palette.CLASSES[:lines]) if lines == classes > 2 else [palette.FAINT] * lines


def _best(scores: Array) -> Array:
    """The class with the highest score, along the first axis. Of two, a tie is positive."""
    return (scores[1] >= scores[0]).astype(int) if len(scores) == 2 else scores.argmax(axis=0)
