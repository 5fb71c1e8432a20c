"""Why the perceptron stops, and what to keep when it does not."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from .. import palette
from ..datasets import Dataset
from ..language import text
from ..net_input import Array
from . import sketch
from .basic import class_legend, draw_model
from .charts import charts
from .style import Picture, styled


@styled()
def wedges(paths: Mapping[tuple[float, float], Array]) -> Picture:
    """Paths through (w0, w1). Each key is the feature of a negative and of a positive sample."""
    figure, panels = charts(8.6, 4.6, len(paths))
    w0 = np.array([-5, 0, 1])
    for axes, ((negative, positive), path) in zip(panels, paths.items(), strict=True):
        for x, colour, style, side in (
            (negative, palette.NEGATIVE, "--", "below"),
            (positive, palette.POSITIVE, "-", "above"),
        ):
            axes.plot(w0, -w0 / x, style, color=colour, label=text(f"convergence.{side}"))
        region = axes.fill_between(w0[:2], -w0[:2] / positive, -w0[:2] / negative, lw=0)
        region.set(color=palette.SERIES[0], alpha=0.2, label=text("convergence.region"))
        for start, end in zip(path, path[1:], strict=False):
            sketch.arrow(axes, tuple(start), tuple(end), lw=1.1, zorder=3)
        axes.plot(*path[-1], "*", color=palette.WRONG, markersize=15, zorder=2)
        axes.text(0.12, 0.1, text("convergence.start"))
        title = text("convergence.wedge", low=negative, high=positive, updates=len(path) - 1)
        axes.set(xlim=(-5, 1), ylim=(-1.5, 4), xlabel="$w_0$", ylabel="$w_1$", title=title)
        axes.set_aspect("equal")
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    return figure


@styled()
def squeeze(path: Array, u: Array, radius: float, gamma: float) -> Picture:
    """The four quantities of Novikoff's proof: over the real run, and as far as the bound."""
    figure, [near, far] = charts(8.6, 3.9, columns=2)
    updates, bound = len(path) - 1, (radius / gamma) ** 2
    for axes, last in ((near, updates), (far, 1.25 * bound)):
        k = np.linspace(0, last, 400)
        floor, ceiling = k * gamma, np.sqrt(k) * radius
        axes.plot(k, ceiling, color=palette.INK, label=text("convergence.ceiling"))
        size = 5 if axes is near else 2
        axes.plot(np.linalg.norm(path, axis=1), "o-", markersize=size, label=r"$\|w\|$")
        axes.plot(path @ u, "s-", markersize=size, label=r"$u \cdot w$")
        axes.plot(k, floor, "--", color=palette.INK, label=text("convergence.floor"))
        axes.fill_between(k, floor, ceiling, floor <= ceiling, color=sketch.PALE)
        axes.set_xlabel(text("convergence.updates"))
    near.set_title(text("convergence.real_run", updates=updates))
    far.set_title(text("convergence.zoomed_out"))
    far.plot(bound, bound * gamma, "o", color=palette.WRONG)
    far.annotate(f"$k = {bound:.0f}$", (bound, bound * gamma), (4, -16), textcoords="offset points")
    figure.legend(
        *near.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False
    )
    return figure


@styled()
def pocket(errors: Sequence[int], last: Array, best: Array, data: Dataset) -> Picture:
    """The errors after each update, above the last boundary and the pocket's."""
    figure = Picture(figsize=(7.6, 6.6), layout="constrained")
    panels = figure.subplot_mosaic([["run", "run"], ["last", "best"]], height_ratios=[2, 3])
    run = panels["run"]
    run.plot(errors, color=palette.FAINT, lw=1, label=text("convergence.current"))
    fewest = np.minimum.accumulate(errors)
    run.plot(fewest, lw=2.4, drawstyle="steps-post", label=text("convergence.pocket"))
    run.set(xlabel=text("convergence.updates"), ylabel=text("figures.errors"), ylim=(0, None))
    run.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    run.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    for name, weights, count in (("last", last, errors[-1]), ("best", best, min(errors))):
        draw_model(panels[name], weights, data, legend=False)
        panels[name].set_title(text(f"convergence.{name}", errors=count))
    class_legend(panels["best"], outside=True)
    return figure
