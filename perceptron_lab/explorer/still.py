"""An explorer's picture in matplotlib: for notebooks without widgets, and for GIFs."""

import sys
from os import PathLike
from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba_array
from PIL import Image

from .. import palette
from ..figures.basic import (
    class_legend,
    draw_line,
    draw_model,
    drawable,
    ring,
    scale_curves,
    shade_sides,
)
from ..figures.charts import charts
from ..figures.style import Picture, styled
from ..geometry import View
from ..language import text
from ..models import MPNeuron
from ..net_input import Array
from ..notebook import brief
from . import rates, steps
from .bowl import Bowl
from .experiment import Experiment
from .frames import blows_up, curves
from .panel import Panel
from .regions import Frame, RegionPanel, line_colours
from .scene import bowl_of, class_names, frame_time, title

MOST_GIF_FRAMES = 101
CELL = 3.0  # inches for one chart with its labels


@styled()
def still(experiment: Experiment, rate: int, epoch: int, step: int = 0) -> Picture:
    """The charts side by side, or a column of them for each model compared."""
    panels = experiment.panels
    each = 2 + experiment.parts.weight_space
    rows, columns = (1, each) if len(panels) == 1 else (each, len(panels))
    cell = CELL if columns > 2 else 1.25 * CELL
    figure, grid = charts(cell * columns, cell * rows + 0.5, columns, rows)
    for number, panel in enumerate(panels):
        model, own = panel.fitted(rate, epoch), grid[number :: len(panels)]
        shown, (places, view) = model.n_epochs_, experiment.lay_out(panel)
        path = panel.run(rate).trained[: shown + 1]
        when = text("explorer.script.epoch", epoch=shown)
        if step and steps.is_on_show(panel, rate, epoch, step):
            made = panel.steps(rate, -(-step // panel.problem.batch_count))
            path, when = made.path[: step + 1], steps.moment(panel, step)
            model.w_ = panel.in_data_units(path[-1])
            if made.changes[step - 1].any():
                count = made.changes[:step].any(axis=1).sum()
                when = text("explorer.still.update", count=count, when=when)
            if panel.problem.batch_size == 1:
                x, y = places[made.rows[step - 1]]
                own[0].scatter(x, y, s=420, c=palette.HIGHLIGHT, zorder=1.5)
        if panel.has_rate:
            when = text("explorer.still.when", eta=rates.written(panel.rates[rate]), when=when)
        if not panel.knows_updates and model.status_ == "diverged":
            when += "\n" + text("own.went_wrong")
        if isinstance(panel, RegionPanel):
            _draw_regions(own[0], experiment, panel.frames[rate][shown], view)
        else:
            draw_model(own[0], model, experiment.shown_data, False, experiment.level(panel), view)
        if test := experiment.shown_test:
            held_out = experiment.places(test, model)
            _draw_classes(own[0], held_out, experiment.class_of(test.y), is_hollow=True)
        own[0].set_title(_heading(experiment, panel, when, model.w_), fontsize=9, linespacing=1.3)
        if bowl := bowl_of(experiment, panel):
            _draw_bowl(own[1], bowl, path)
        _draw_curve(own[-1], experiment, panel, rate, shown)
    class_legend(grid[0], outside=True)
    return figure


def _heading(experiment: Experiment, panel: Panel, when: str, weights: Array) -> str:
    """A picture has no controls beside it, so it states what they were set to."""
    settings = [text("explorer.still.standardized")] * experiment.standardize
    if panel.gives_probability:
        settings.append(text("explorer.still.threshold", value=brief(experiment.cutoff)))
    lines = [title(experiment, panel), " · ".join(settings), when]
    lines += [f"w = {brief(weights, 4)}"] * (experiment.parts.steps and panel.has_line)
    return "\n".join(filter(None, lines))


def _draw_curve(axes: Axes, experiment: Experiment, panel: Panel, rate: int, epoch: int) -> None:
    """The whole run, faintly, and over it the epochs so far."""
    values, measure = curves(experiment, panel, rate), experiment.measure_of(panel)
    epochs, is_log = np.arange(measure == "updates", values.shape[1]), blows_up(values, measure)
    so_far = epochs[epochs <= epoch]
    looks = [(palette.SERIES[0], "training"), (palette.TEST, "test")]
    for heights, (colour, name) in zip(drawable(values), looks, strict=False):
        axes.plot(epochs, heights[epochs], color=palette.FAINT, lw=1)
        [line] = axes.plot(so_far, heights[so_far], "o-", markevery=slice(-1, None), color=colour)
        line.set(clip_on=is_log, in_layout=False)  # a dot at 0 shows whole
        line.set_label(text(f"explorer.script.{name}Curve"))
    if experiment.test:
        axes.legend(loc="upper right", frameon=False)
    axes.set_xlim(-0.03 * experiment.epochs, 1.03 * experiment.epochs)
    scale_curves(axes, "loss" if experiment.test else measure, is_log)
    axes.set_ylabel(experiment.curve_name(panel) + text("explorer.script.logScale") * is_log)


def _draw_regions(axes: Axes, experiment: Experiment, frame: Frame, view: View) -> None:
    data, extent = experiment.shown_data, (*view.limits(0), *view.limits(1))
    axes.imshow(to_rgba_array(palette.CLASSES, 0.16)[frame.pixels], extent=extent, aspect="auto")
    for number in np.unique(frame.pixels)[1:]:
        is_inside = (frame.pixels == number).astype(float)
        axes.contour(is_inside, [0.5], colors=palette.INK, extent=extent, origin="upper")
    colours = line_colours(len(frame.lines), len(experiment.classes))
    for weights, colour in zip(frame.lines, colours, strict=True):
        draw_line(axes, weights, view, color=colour, ls="--", lw=1.4)
    rows, class_of = experiment.drawn_rows, experiment.class_of(data.y)
    marks = _draw_classes(axes, data.X[rows], class_of[rows], is_hollow=False)
    for dots, name in zip(marks, class_names(experiment), strict=False):
        dots.set(gid="class", label=name)
    ring(axes, data.X[rows[frame.predicted[rows] != class_of[rows]]], 100)
    axes.set(xlim=view.limits(0), ylim=view.limits(1), box_aspect=1)
    axes.set_xlabel(data.feature_names[0], parse_math=False)
    axes.set_ylabel(data.feature_names[1], parse_math=False)


def _draw_classes(axes: Axes, places: Array, class_of: Array, is_hollow: bool) -> list[Artist]:
    return [
        axes.scatter(
            places[class_of == number, 0],
            places[class_of == number, 1],
            marker=marker,
            facecolors="none" if is_hollow else colour,
            edgecolors=colour,
            s=24,
            lw=0.8,
            zorder=3,
        )
        for number, (marker, colour) in enumerate(zip("o^sD", palette.CLASSES, strict=True))
    ]


def _draw_bowl(axes: Axes, bowl: Bowl, path: np.ndarray) -> None:
    view = bowl.view
    contours = [view.to_data(contour) for contour in bowl.contours()]
    axes.add_collection(LineCollection(contours, color=palette.FAINT, lw=0.7), autolim=False)
    axes.plot(*view.to_data(bowl.place(path)).T, ".-", color=palette.SERIES[0])
    axes.plot(*bowl.centre[bowl.shown], "+", color=palette.INK, markersize=10)
    x, y = (f"w{weight}" for weight in bowl.shown)
    axes.set(xlim=view.limits(0), ylim=view.limits(1), xlabel=x, ylabel=y, box_aspect=1)


@styled()
def neuron_still(
    neuron: MPNeuron, inputs: Array, target: Array | None, names: list[str], view: View
) -> Picture:
    figure, [axes] = charts(3.8, 4.1)
    shade_sides(axes, neuron.w_, view)
    draw_line(axes, neuron.w_, view)
    fires = neuron.predict(inputs)
    wanted = fires if target is None else target
    for value, marker, colour in ((0, "o", palette.NEGATIVE), (1, "^", palette.POSITIVE)):
        x1, x2 = inputs[wanted == value].T
        axes.scatter(x1, x2, s=130, c=colour, marker=marker, label=names[value], zorder=3)
    ring(axes, inputs[fires != wanted], 520)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    _, w1, w2 = neuron.w_
    axes.set(xlim=view.limits(0), ylim=view.limits(1), xticks=[0, 1], yticks=[0, 1], aspect=1)
    axes.set(xlabel="x1", ylabel="x2", title=f"w1 = {w1:g}, w2 = {w2:g}, θ = {neuron.threshold:g}")
    return figure


def save_gif(path: str | PathLike[str], experiment: Experiment, rate: int) -> None:
    """A picture for each epoch or, with steps, each change. Long runs skip some evenly."""
    from tqdm import tqdm

    file = Path(path).expanduser()
    if not file.parent.is_dir():  # say so before the wait
        raise FileNotFoundError(text("explorer.errors.folder", value=file.parent))
    last = max(panel.run(rate).last for panel in experiment.panels)
    moments = [(epoch, 0) for epoch in range(last + 1)]
    if experiment.parts.steps:
        moments = steps.changes(experiment.panels[0], rate)
    kept = np.unique(np.linspace(0, len(moments) - 1, MOST_GIF_FRAMES).round().astype(int))
    laid_out, pictures = still(experiment, rate, *moments[-1]), []
    laid_out.draw_without_rendering()
    for place in tqdm(kept, text("explorer.saving_gif"), delay=2, file=sys.stdout):
        figure = still(experiment, rate, *moments[place])
        figure.set(dpi=130, layout_engine=None)  # one layout for all, so that nothing jumps
        for axes, twin in zip(figure.axes, laid_out.axes, strict=True):
            axes.set_position(twin.get_position())
        pictures.append(figure.pixels().quantize(method=Image.Quantize.FASTOCTREE))
    pause = frame_time(len(kept)) * (3 if experiment.parts.steps else 1)  # time to read an update
    pauses = [pause] * (len(kept) - 1) + [2000]
    pictures[0].save(
        file, "GIF", save_all=True, append_images=pictures[1:], duration=pauses, loop=0
    )
