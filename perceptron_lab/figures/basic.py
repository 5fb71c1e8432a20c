"""Points, boundaries and training curves. The `draw_` functions work on axes that you give them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .. import palette
from ..datasets import Dataset, as_dataset
from ..geometry import Boundaries, View, Visibility, lay_out, rows_to_draw
from ..language import text
from ..net_input import Array, net_input, with_ones
from ..training import checks
from .charts import charts
from .style import Picture, plain_legend, styled

LINE_STYLES = ("-", "--", "-.", ":")
SHADING_CELLS = 100
ROUND_STEPS = (1, 2, 5, 10)
HIGHEST = 1e150  # a diverging loss leaves the picture here, before matplotlib's sums overflow


@styled()
def points(data: Dataset) -> Picture:
    """The samples of a data set with one or two features."""
    figure, [axes] = charts(5.6, 4.6)
    draw_points(axes, data)
    return figure


@styled()
def boundary(model: Any, data: Dataset) -> Picture:
    """A model, or weights (w0, w1, ...), over the data, with the misclassified points circled."""
    figure, [axes] = charts(5.6, 4.6)
    draw_model(axes, model, data)
    return figure


@styled()
def boundaries(models: Mapping[str, Any] | Sequence[Any], data: Dataset) -> Picture:
    """Several models, or weights, side by side. Pass a dict to give them titles."""
    titled = _titled(models)
    columns = len(titled) if len(titled) <= 3 else 2 + (len(titled) > 4)
    rows = -(-len(titled) // columns)
    height = (3.1 if columns == 3 else 3.7) * rows + 0.3
    figure, panels = charts(min(9, 4 * columns), height, columns, rows, len(titled))
    for axes, (title, model) in zip(panels, titled, strict=True):
        draw_model(axes, model, data, legend=False)
        axes.set_title(title, parse_math=False)
    class_legend(axes, outside=True)
    return figure


@styled()
def curves(
    models: Mapping[str, Any] | Sequence[Any], measure: str = "loss", log: bool = False
) -> Picture:
    """The "loss", "errors" or "updates" of fitted models against the epoch."""
    if measure not in ("loss", "errors", "updates"):
        raise ValueError(text("figures.measure", value=measure))
    figure, [axes] = charts(6.4, 3.6)
    named = []
    for place, (title, model) in enumerate(_titled(models)):
        values = drawable(getattr(model.history_, measure))
        epochs = np.arange(len(values)) + (measure == "updates")
        marker = "o" if len(values) <= 31 else ""
        [line] = axes.plot(epochs, values, ls=LINE_STYLES[place % 4], marker=marker, markersize=4)
        named.append((line, title))
    scale_curves(axes, measure, log)
    plain_legend(axes, named, loc="best")
    return figure


def drawable(values: Array) -> Array:
    return np.minimum(values, 1e10 * HIGHEST)


def scale_curves(axes: Axes, measure: str, log: bool) -> None:
    """Name and scale the axes of curves that have been drawn against the epoch."""
    axes.set(xlabel=text("figures.epoch"), ylabel=text(f"figures.{measure}"))
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=ROUND_STEPS))
    if log:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=measure != "loss", steps=ROUND_STEPS))
    if axes.get_ylim()[1] > HIGHEST:
        axes.set_ylim(top=HIGHEST)


def draw_points(
    axes: Axes,
    data: Dataset,
    positive: Any = None,
    negative_target: float = 0,
    legend: bool = True,
    view: View | None = None,
) -> View:
    """Circles for the negative class and triangles for the positive one. Sets the limits."""
    data = as_dataset(data)
    classes = checks.two_classes(data.y, positive)
    is_positive = data.y == classes[1]
    places, around = lay_out(data.X, is_positive, negative_target)
    view = view or around
    shown = np.zeros(len(places), dtype=bool)
    shown[rows_to_draw(is_positive)] = True
    for side, marker, colour in ((1, "^", palette.POSITIVE), (0, "o", palette.NEGATIVE)):
        x, y = places[shown & (is_positive == side)].T
        size = 56 if len(places) <= 40 else 32 if len(places) <= 500 else 8
        dots = axes.scatter(
            x, y, s=size, c=colour, marker=marker, edgecolors="white", lw=0.4, zorder=3
        )
        key = "figures.positive" if side else "figures.negative"
        dots.set(gid="class", label=text(key, name=data.name_of(classes[side])))
    axes.set(xlim=view.limits(0), ylim=view.limits(1))
    axes.set_xlabel(data.feature_names[0], parse_math=False)
    axes.set_ylabel([*data.feature_names, text("figures.output")][1], parse_math=False)
    if data.X.shape[1] == 2:
        axes.set_box_aspect(1)
    if not shown.all():
        note = text("figures.thinned", shown=shown.sum(), rows=len(shown))
        backing = {"fc": "white", "ec": "none", "alpha": 0.8, "pad": 1}
        axes.text(
            0.5, 0.98, note, transform=axes.transAxes, ha="center", va="top", size=9, bbox=backing
        )
    if legend:
        class_legend(axes)
    return view


def class_legend(axes: Axes, outside: bool = False) -> None:
    """Name the classes that `draw_points` drew: under the axes, or under the whole figure."""
    named = [
        (dots, str(dots.get_label())) for dots in axes.collections if dots.get_gid() == "class"
    ]
    look = {"ncols": 2, "frameon": False, "handlelength": 1, "columnspacing": 1}
    if outside:
        plain_legend(axes.figure, named, loc="outside lower center", **look)
    else:
        plain_legend(
            axes, named, loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=3.2, **look
        )


def draw_line(axes: Axes, weights: ArrayLike, view: View, **style: Any) -> Artist:
    """The line z = 0 alone, on axes whose limits are those of `view`."""
    ends = Boundaries(np.array([weights], dtype=float), view).positive_side()[0, :2]
    style = {"color": palette.INK, "lw": 2, **style}
    return axes.plot(*view.to_data(ends).T, **style)[0]


def shade_sides(axes: Axes, weights: ArrayLike, view: View) -> None:
    """Each side of z = 0 in the colour of its class."""
    corners = Boundaries(np.array([weights], dtype=float), view).positive_side()[0]
    beyond = np.vstack([corners[:2], 2 * corners[1::-1] - corners[2:]])
    for region, colour in ((corners, palette.POSITIVE), (beyond, palette.NEGATIVE)):
        axes.add_artist(Polygon(view.to_data(region), color=colour, alpha=0.13, lw=0))


def shade_by_probability(axes: Axes, model: Any, view: View) -> None:
    """The more certain the model, the deeper the colour."""
    grid = np.stack(np.meshgrid(*[np.linspace(0, 1, SHADING_CELLS)] * 2), axis=-1)
    p = model.activation(model.w_[0] + view.to_data(grid) @ model.w_[1:])
    colours = to_rgba_array([palette.NEGATIVE, palette.POSITIVE])[(p >= 0.5).astype(int)]
    colours[..., 3] = np.nan_to_num(0.6 * np.abs(p - 0.5))
    extent = (*view.limits(0), *view.limits(1))
    axes.imshow(colours, extent=extent, origin="lower", aspect="auto", interpolation="bilinear")


def ring(axes: Axes, places: Array, size: float) -> None:
    """Mark points as misclassified."""
    across, up = places.T
    axes.scatter(across, up, s=size, c="none", edgecolors=palette.RING, lw=1.3, zorder=2)


def draw_model(
    axes: Axes,
    model: Any,
    data: Dataset,
    legend: bool = True,
    level: float = 0,
    view: View | None = None,
) -> View:
    """Points, shaded regions, the boundary z = level, and the misclassified points circled."""
    weights = model.w_ if hasattr(model, "predict") else checks.number_list(model)
    if weights is None:
        raise ValueError(text("figures.weights", value=model))
    data = as_dataset(data)
    X = checks.features(data.X, columns=len(weights) - 1)
    classes = model.classes_ if hasattr(model, "classes_") else checks.two_classes(data.y, None)
    negative_target = getattr(model, "negative_target", 0)
    view = draw_points(axes, data, classes[1], negative_target, legend, view)

    shifted = np.append(weights[0] - level, weights[1:])
    if X.shape[1] == 2 and hasattr(model, "predict_proba"):
        shade_by_probability(axes, model, view)
    else:
        shade_sides(axes, shifted, view)
    has_curve = X.shape[1] == 1 and hasattr(model, "output")
    draw_line(axes, shifted, view, **({"lw": 1.2, "ls": "--"} if has_curve else {}))
    if has_curve:
        x = np.linspace(*view.limits(0), 400)
        axes.plot(x, model.output(weights[0] + weights[1] * x), color=palette.INK, lw=2)
    visibility = Visibility(Boundaries(shifted[None], view).visibility()[0])
    if visibility > Visibility.VERTICAL:
        note = text(f"figures.{visibility.name.lower()}")
        axes.text(0.5, 0.02, note, transform=axes.transAxes, ha="center", fontsize=10)

    is_positive = data.y == classes[1]
    shown = rows_to_draw(is_positive)
    wrong = shown[(net_input(with_ones(X[shown]), shifted) >= 0) != is_positive[shown]]
    places, _ = lay_out(data.X, is_positive, negative_target)
    ring(axes, places[wrong], 190 if len(X) <= 40 else 100 if len(X) <= 500 else 24)
    return view


def _titled(models: Mapping[str, Any] | Sequence[Any]) -> list[tuple[str, Any]]:
    if isinstance(models, Mapping):
        titled = [(str(title), model) for title, model in models.items()]
    else:
        listed: Sequence[Any] = [models] if hasattr(models, "predict") else models
        titled = [(_title(model), model) for model in listed]
    if not titled:
        raise ValueError(text("figures.weights", value=models))
    return titled


def _title(model: Any) -> str:
    if hasattr(model, "predict"):
        return repr(model)
    if checks.number_list(model) is None:
        raise ValueError(text("figures.weights", value=model))
    return f"w = ({', '.join(f'{weight:.4g}' for weight in model)})"
