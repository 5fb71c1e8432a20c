"""The three learners' losses and errors on one scale: the margin."""

import numpy as np

from .. import Adaline, LogisticRegression, Perceptron, palette
from ..language import text
from .basic import LINE_STYLES
from .charts import charts
from .style import Picture, styled

LEARNERS = {"perceptron": Perceptron, "adaline": Adaline, "logistic": LogisticRegression}


@styled()
def against_margin() -> Picture:
    """The loss and the error of a positive sample, whose margin is its net input."""
    figure, [loss_axes, error_axes] = charts(8.6, 3.9, columns=2)
    margins = np.linspace(-3, 4, 701)
    targets = np.ones_like(margins)
    for (name, learner), style in zip(LEARNERS.items(), LINE_STYLES, strict=False):
        label = text(f"losses.{name}")
        loss_axes.plot(margins, learner.loss(margins, targets), style, lw=2.4, label=label)
        error_axes.plot(margins, targets - learner.activation(margins), style, lw=2.4)
    loss_axes.set(ylim=(-0.3, 5), ylabel=text("losses.loss"))
    error_axes.set(ylim=(-3.2, 5), ylabel=text("losses.pull"))
    for axes in (loss_axes, error_axes):
        axes.set(xlim=(-3, 4), xlabel=text("losses.margin"))
        axes.axvspan(-3, 0, color=palette.FAINT, alpha=0.12, lw=0)
        axes.axhline(0, color=palette.FAINT, lw=0.6, zorder=1)
        axes.text(-0.15, 4.5, text("losses.wrong"), ha="right")
        axes.text(0.15, 4.5, text("losses.right"))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, handlelength=3)
    return figure
