"""An explorer's picture in matplotlib: for notebooks without widgets, and for GIFs."""

import sys
from collections.abc import Callable
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from PIL import Image

from .. import palette
from ..figures.basic import class_legend, draw_model, drawable, scale_curves
from ..figures.charts import charts
from ..figures.style import Picture, styled
from ..language import text
from . import rates
from .bowl import Bowl
from .experiment import Experiment
from .frames import blows_up, curve_values
from .panel import Panel
from .scene import bowl_of, frame_time, title

MOST_GIF_FRAMES = 101
CELL = 3.0  # inches for one chart with its labels


@styled()
def still(experiment: Experiment, rate: int, epoch: int) -> Picture:
    """The charts side by side, or a column of them for each model compared."""
    panels = experiment.panels
    each = 2 + experiment.parts.weight_space
    rows, columns = (1, each) if len(panels) == 1 else (each, len(panels))
    cell = CELL if columns > 2 else 1.25 * CELL
    figure, grid = charts(cell * columns, cell * rows + 0.5, columns, rows)
    for number, panel in enumerate(panels):
        model, own = panel.fitted(rate, epoch), grid[number :: len(panels)]
        shown = model.n_epochs_
        level = experiment.level(panel)
        draw_model(own[0], model, experiment.shown_data, legend=False, level=level)
        eta = rates.written(panel.rates[rate])
        heading = text("explorer.still", title=title(experiment, panel), eta=eta, epoch=shown)
        own[0].set_title(heading, fontsize=9, linespacing=1.3)
        if bowl := bowl_of(experiment, panel):
            _draw_bowl(own[1], bowl, panel.run(rate).trained[: shown + 1])
        _draw_curve(own[-1], experiment, panel, rate, shown)
    class_legend(grid[0], outside=True)
    return figure


def _draw_curve(axes: Axes, experiment: Experiment, panel: Panel, rate: int, epoch: int) -> None:
    """The whole run, faintly, and over it the epochs so far."""
    values = curve_values(experiment, panel, panel.run(rate))
    measure, is_log = experiment.measure_of(panel), blows_up(values)
    epochs = np.arange(measure == "updates", len(values))
    so_far, heights = epochs[epochs <= epoch], drawable(values)
    axes.plot(epochs, heights[epochs], color=palette.FAINT, lw=1)
    [line] = axes.plot(so_far, heights[so_far], "o-", markevery=slice(-1, None))
    line.set(clip_on=is_log, in_layout=False)  # a dot at 0 shows whole
    axes.set_xlim(-0.03 * experiment.epochs, 1.03 * experiment.epochs)
    scale_curves(axes, measure, is_log)
    if is_log:
        axes.set_ylabel(axes.get_ylabel() + text("explorer.script.logScale"))


def _draw_bowl(axes: Axes, bowl: Bowl, path: np.ndarray) -> None:
    view = bowl.view
    contours = [view.to_data(contour) for contour in bowl.contours()]
    axes.add_collection(LineCollection(contours, color=palette.FAINT, lw=0.7), autolim=False)
    axes.plot(*view.to_data(bowl.place(path)).T, ".-", color=palette.SERIES[0])
    axes.plot(*bowl.centre[bowl.shown], "+", color=palette.INK, markersize=10)
    x, y = (f"w{weight}" for weight in bowl.shown)
    axes.set(xlim=view.limits(0), ylim=view.limits(1), xlabel=x, ylabel=y, box_aspect=1)


def save_gif(path: str | PathLike[str], draw: Callable[[int], Picture], last_epoch: int) -> None:
    """Long runs skip epochs evenly; each picture says which epoch it shows."""
    from tqdm import tqdm

    file = Path(path).expanduser()
    if not file.parent.is_dir():  # say so before the wait
        raise FileNotFoundError(text("explorer.errors.folder", value=file.parent))
    epochs = np.unique(np.linspace(0, last_epoch, MOST_GIF_FRAMES).round().astype(int)).tolist()
    pictures = []
    for epoch in tqdm(epochs, text("explorer.saving_gif"), delay=2, file=sys.stdout):
        figure = draw(epoch)
        figure.set_dpi(130)
        pictures.append(figure.pixels().quantize(method=Image.Quantize.FASTOCTREE))
    pauses = [frame_time(len(epochs))] * (len(epochs) - 1) + [2000]
    pictures[0].save(
        file, "GIF", save_all=True, append_images=pictures[1:], duration=pauses, loop=0
    )
