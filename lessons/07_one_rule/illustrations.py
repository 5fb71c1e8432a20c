"""The three learners' losses and errors on one scale."""

import numpy as np

from perceptron_lab import (
    Adaline,
    Learner,
    LogisticRegression,
    Perceptron,
    palette,
)
from perceptron_lab.figures.basic import (
    LINE_STYLES,
)
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

LEARNERS: dict[str, type[Learner]] = {
    "perceptron": Perceptron,
    "adaline": Adaline,
    "logistic": LogisticRegression,
}

WORDS = {
    "perceptron": Words(en="perceptron", zh="感知机"),
    "adaline": Words(en="Adaline", zh="Adaline"),
    "logistic": Words(en="logistic regression", zh="逻辑回归"),
    "margin": Words(en="margin $m$", zh="间隔 $m$"),
    "loss": Words(en="loss of one sample", zh="一个样本的损失"),
    "pull": Words(en="error (the pull)", zh="误差（拉力）"),
    "wrong": Words(en="← wrong", zh="← 分错"),
    "right": Words(en="correct →", zh="分对 →"),
}


@styled()
def against_margin() -> Picture:
    """The loss and the error of a positive sample, whose margin is its net input."""
    figure, [loss_axes, error_axes] = charts(8.6, 3.9, columns=2)
    margins = np.linspace(-3, 4, 701)
    targets = np.ones_like(margins)
    for (name, learner), style in zip(LEARNERS.items(), LINE_STYLES, strict=False):
        label = str(WORDS[name])
        loss_axes.plot(margins, learner.loss(margins, targets), style, lw=2.4, label=label)
        error_axes.plot(margins, targets - learner.activation(margins), style, lw=2.4)
    loss_axes.set(ylim=(-0.3, 5), ylabel=str(WORDS["loss"]))
    error_axes.set(ylim=(-3.2, 5), ylabel=str(WORDS["pull"]))
    for axes in (loss_axes, error_axes):
        axes.set(xlim=(-3, 4), xlabel=str(WORDS["margin"]))
        axes.axvspan(-3, 0, color=palette.FAINT, alpha=0.12, lw=0)
        axes.axhline(0, color=palette.FAINT, lw=0.6, zorder=1)
        axes.text(-0.15, 4.5, str(WORDS["wrong"]), ha="right")
        axes.text(0.15, 4.5, str(WORDS["right"]))
    figure.legend(loc="outside lower center", ncols=3, frameon=False, handlelength=3)
    return figure
