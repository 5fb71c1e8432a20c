"""How one mistake turns the boundary, and what the bias is for."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from perceptron_lab import palette
from perceptron_lab.datasets import three_points
from perceptron_lab.figures.basic import (
    class_legend,
    draw_line,
    draw_points,
)
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.sketch import arrow, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.geometry import Boundaries, View
from perceptron_lab.language import Words

AROUND_ORIGIN = View(low=np.full(2, -3.2), span=np.full(2, 6.4))

WORDS = {
    "before": Words(en="Before: $x$ is outside the positive side", zh="更新前：$x$ 不在正类一侧"),
    "after": Words(en="After: $w$ has turned towards $x$", zh="更新后：$w$ 转向了 $x$"),
    "without_bias": Words(
        en="$w_0 = 0$: the line is pinned to the origin", zh="$w_0 = 0$：直线被钉在原点上"
    ),
    "with_bias": Words(
        en="$w = (-4, 1, 1)$: the bias moves it away", zh="$w = (-4, 1, 1)$：偏置把直线挪开了"
    ),
}


@styled()
def one_turn() -> Picture:
    """Adding a misclassified positive sample to the weights turns them towards it (no bias)."""
    x: np.ndarray = np.array([2.0, 0.6])
    before: np.ndarray = np.array([-1.2, 1.6])
    after = before + x
    figure, [left, right] = charts(8.0, 4.0, columns=2)
    for axes, weights, title in ((left, before, "before"), (right, after, "after")):
        _plane(axes, np.append(0, weights))
        arrow(axes, (0, 0), tuple(weights), lw=2.2)
        axes.scatter(x[0], x[1], 90, palette.POSITIVE, marker="^", zorder=3)
        arrow(axes, (0, 0), tuple(x), color=palette.POSITIVE, shrinkB=7)
        write(axes, (x[0] + 0.45, x[1] - 0.1), "$x$", 13, color=palette.POSITIVE)
        axes.set_title(str(WORDS[title]))
    left.scatter(x[0], x[1], 330, "none", edgecolors=palette.RING, lw=1.3)
    write(left, (-1.4, 1.9), "$w$", 13)
    draw_line(right, np.append(0, before), AROUND_ORIGIN, color=palette.FAINT, lw=1, ls="--")
    arrow(right, (0, 0), tuple(before), color=palette.FAINT)
    arrow(right, tuple(before), tuple(after), color=palette.POSITIVE, ls=":")
    write(right, (-1.4, 1.9), "$w$", 13, color=palette.FAINT)
    write(right, (1.0, 2.55), "$w + x$", 13)
    return figure


@styled()
def need_for_bias() -> Picture:
    """Lines through the origin cannot part (1, 1) from (3, 3). A line with a bias can."""
    view = View(low=np.full(2, -1.0), span=np.full(2, 6.0))
    figure, [left, right] = charts(7.6, 4.5, columns=2)
    for axes, title in ((left, "without_bias"), (right, "with_bias")):
        draw_points(axes, three_points(), legend=False)
        axes.set(xlim=view.limits(0), ylim=view.limits(1), title=str(WORDS[title]))
        axes.plot(0, 0, "+", color=palette.INK, markersize=12)
    for angle in np.radians([5, 25, 65, 85, 115, 155]):
        draw_line(left, [0, -np.sin(angle), np.cos(angle)], view, color=palette.FAINT, lw=1)
    draw_line(right, [-4, 1, 1], view)
    class_legend(right, outside=True)
    return figure


def _plane(axes: Axes, weights: np.ndarray) -> None:
    corners = Boundaries(weights[None], AROUND_ORIGIN).positive_side()[0]
    shade = Polygon(AROUND_ORIGIN.to_data(corners), color=palette.POSITIVE, alpha=0.13, lw=0)
    axes.add_artist(shade)
    draw_line(axes, weights, AROUND_ORIGIN, lw=1.5)
    axes.set(xlim=AROUND_ORIGIN.limits(0), ylim=AROUND_ORIGIN.limits(1), aspect=1)
    axes.set(xticks=[0], yticks=[0], xlabel="$x_1$", ylabel="$x_2$")
