"""Images of 8 x 8 pixels, and weights drawn as such images."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from json import dumps
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import FuncNorm, LinearSegmentedColormap, Normalize
from matplotlib.image import AxesImage

from .. import LogisticRegression, palette
from ..language import text
from ..models import Learner
from ..net_input import Array
from .charts import charts
from .style import Picture, styled

SIDE = 8
FULL_INK = 16
STRIP_FRAMES = 6
MOST_VERDICTS = 12
SIGNED = LinearSegmentedColormap.from_list("signed", [palette.NEGATIVE, "white", palette.POSITIVE])
SCRUBBER = Path(__file__).with_name("weight_film.js")


@styled()
def as_numbers(images: Array, labels: Array) -> Picture:
    """The first image with its pixel values (0 to 16) written in, beside the next twelve."""
    figure = Picture(figsize=(8.6, 4), layout="constrained")
    halves = figure.add_gridspec(1, 2)
    large, grid = figure.add_subplot(halves[0]), halves[1].subgridspec(3, 4)
    _draw_ink(large, images[0] / FULL_INK)
    _number_the_grid(large)
    for (row, column), ink in np.ndenumerate(images[0].reshape(SIDE, SIDE)):
        colour = "white" if ink > FULL_INK / 2 else palette.INK
        large.text(column, row, f"{ink:g}", ha="center", va="center", color=colour)
    for place, (image, label) in enumerate(zip(images[1:13], labels[1:13], strict=True)):
        small = figure.add_subplot(grid[place], title=str(label))
        _draw_ink(small, image / FULL_INK)
    return figure


@styled()
def averages(three: Array, eight: Array) -> Picture:
    """The average 3, the average 8, and their difference."""
    figure, panels = charts(8.6, 3, columns=3)
    for axes, image, digit in zip(panels, (three, eight), (3, 8), strict=False):
        _draw_ink(axes, image)
        axes.set_title(text("digits.average", digit=digit))
    drawn = _draw_signed(panels[2], eight - three, abs(eight - three).max())
    figure.colorbar(drawn, ax=panels[2], shrink=0.8)
    panels[2].set_title(text("digits.difference"))
    for axes in panels:
        _number_the_grid(axes)
    return figure


@dataclass(repr=False)
class Film:
    """A strip of frames. Where scripts may run, a slider through every epoch appears below it."""

    strip: bytes
    frames: list[dict[str, object]]

    def __repr__(self) -> str:
        return text("digits.film")

    def _repr_png_(self) -> bytes:
        return self.strip

    def _repr_html_(self) -> str:
        film = dumps({"frames": self.frames, "side": SIDE, "label": text("digits.slider")})
        strip = f"data:image/png;base64,{b64encode(self.strip).decode()}"
        return (
            f'<div class="pl-film" data-film="{escape(film)}">'
            f'<img src="{strip}" alt="{escape(repr(self))}" style="max-width:100%">'
            f"<script>{SCRUBBER.read_text(encoding='utf-8')}</script></div>"
        )


@styled()
def weight_film(model: Learner) -> Film:
    """The pixels' weights after each epoch, all on one colour scale."""
    weights, errors = model.history_.weights[:, 1:], model.history_.errors
    largest = abs(weights).max()
    # On an even scale the first epochs would look blank, so colour follows the square root.
    shades = FuncNorm((_signed_root, lambda root: root * abs(root)), -largest, largest)
    captions = [text("digits.frame", epoch=k, errors=count) for k, count in enumerate(errors)]
    # Early epochs change the most, so the strip takes more of them.
    shown = np.unique([0, *np.geomspace(1, model.n_epochs_, STRIP_FRAMES - 1).round().astype(int)])
    figure, panels = charts(8.8, 2.5, len(shown))
    for axes, epoch in zip(panels, shown, strict=True):
        drawn = _draw_grid(axes, weights[epoch], SIGNED, shades)
        axes.set_title(captions[epoch], fontsize=10)
    scale = figure.colorbar(drawn, ax=panels, location="bottom", shrink=0.45, aspect=30)
    scale.set_ticks(largest * np.array([-1, -0.25, 0, 0.25, 1]))
    scale.ax.xaxis.set_major_formatter("{x:.2g}")
    scale.set_label(text("digits.scale", negative=model.classes_[0], positive=model.classes_[1]))

    colours = SIGNED(shades(weights.ravel()).reshape(weights.shape), bytes=True)
    frames: list[dict[str, object]] = [
        {"caption": caption, "rgba": b64encode(frame.tobytes()).decode()}
        for caption, frame in zip(captions, colours, strict=True)
    ]
    return Film(figure._repr_png_(), frames)


@styled()
def votes(model: Learner, images: Array) -> Picture:
    """For each image: its pixels, times the weights, gives each pixel's part of z."""
    figure, every_panel = charts(7.2, 2.5 * len(images), columns=3, rows=len(images))
    largest = abs(model.coef_).max()
    rows = (every_panel[first : first + 3] for first in range(0, len(every_panel), 3))
    for panels, image, z in zip(rows, images, model.decision_function(images), strict=True):
        _draw_ink(panels[0], image)
        _draw_signed(panels[1], model.coef_, largest)
        _draw_signed(panels[2], image * model.coef_, largest)
        _number_the_grid(panels[1], named=False)
        for axes, key in zip(panels, ("image", "times_weights", "votes"), strict=True):
            axes.set_title(text(f"digits.{key}", z=z))
    return figure


@styled()
def verdicts(model: LogisticRegression, images: Array, labels: Array) -> Picture:
    """Images with their labels, and what the model made of them."""
    count = min(len(images), MOST_VERDICTS)
    columns = max(2, min(count, 4))
    rows = max(1, -(-count // columns))
    figure, panels = charts(2.2 * columns, 2.6 * rows, columns, rows, count)
    if count < len(images) or not count:
        figure.supxlabel(text("digits.showing", shown=count, images=len(images)), size=11)
    for place, axes in enumerate(panels):
        image = images[place : place + 1]
        _draw_ink(axes, image)
        axes.set_title(text("digits.verdict", label=labels[place], read=model.predict(image)[0]))
        p = model.predict_proba(image)[0, 1]
        axes.set_xlabel(text("digits.probability", digit=model.classes_[1], p=p))
    return figure


def _signed_root(values: Array) -> Array:
    return np.sign(values) * np.sqrt(abs(values))


def _draw_ink(axes: Axes, image: Array) -> AxesImage:
    return _draw_grid(axes, image, "gray_r", Normalize(0, 1))


def _draw_signed(axes: Axes, values: Array, largest: float) -> AxesImage:
    return _draw_grid(axes, values, SIGNED, Normalize(-largest, largest))


def _draw_grid(
    axes: Axes, values: Array, colours: LinearSegmentedColormap | str, scale: Normalize
) -> AxesImage:
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, color=palette.FAINT)
    return axes.imshow(values.reshape(SIDE, SIDE), colours, scale)


def _number_the_grid(axes: Axes, named: bool = True) -> None:
    axes.set(xticks=range(SIDE), yticks=range(SIDE))
    if named:
        axes.set(xlabel=text("digits.column"), ylabel=text("digits.row"))
