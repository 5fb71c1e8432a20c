"""The curves behind logistic regression: exp, the sigmoid, the logarithm and the two losses."""

import numpy as np
from matplotlib.axes import Axes

from perceptron_lab import LogisticRegression, palette
from perceptron_lab.figures.charts import charts
from perceptron_lab.figures.probability import sigmoid
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words, text

WORDS = {
    "exp": Words(en="The exponential: always positive", zh="指数函数：永远是正数"),
    "sigmoid": Words(
        en="The sigmoid: always between 0 and 1", zh="sigmoid 函数：永远在 0 和 1 之间"
    ),
    "of_truth": Words(en="probability given to what happened, $q$", zh="模型给实际结果的概率 $q$"),
    "sure_and_wrong": Words(en="sure and wrong: {loss:.2f}", zh="很有把握，却错了：{loss:.2f}"),
    "unsure": Words(en="unsure:\n{loss:.2f}", zh="拿不准：\n{loss:.2f}"),
    "sure_and_right": Words(en="sure and correct:\n{loss:.2f}", zh="有把握，也对了：\n{loss:.2f}"),
    "squared": Words(
        en="Squared error: flat where it is most wrong", zh="平方误差：错得最厉害的地方是平的"
    ),
    "log_loss": Words(en="Log loss: a slope all the way", zh="对数损失：错得再远也有坡"),
    "wrong_side": Words(en="misclassified", zh="分错的一侧"),
}


@styled()
def exp_and_sigmoid() -> Picture:
    figure, [left, right] = charts(8.4, 3.1, columns=2)
    z = np.linspace(-3, 2.2, 100)
    left.plot(z, np.exp(z), color=palette.INK, lw=2)
    _mark(left, 0, 1, "$e^0 = 1$")
    left.set(xlabel="$z$", ylabel="$e^z$", ylim=(0, None), title=str(WORDS["exp"]))
    z = np.linspace(-7, 7, 200)
    right.plot(z, sigmoid(z), color=palette.INK, lw=2)
    right.hlines([0, 1], z[0], z[-1], palette.FAINT, ":")
    _mark(right, 0, 0.5, r"$\sigma(0) = 0.5$")
    right.set(xlabel="$z$", ylabel=r"$\sigma(z)$", title=str(WORDS["sigmoid"]))
    return figure


@styled()
def minus_log() -> Picture:
    """The logarithm, and one sample's log loss, against the probability of its true class."""
    figure, [left, axes] = charts(8.4, 3.1, columns=2)
    q = np.linspace(0.005, 2, 400)
    left.plot(q, np.log(q), color=palette.INK, lw=2)
    left.axhline(0, color=palette.FAINT, ls=":")
    _mark(left, 1, 0, r"$\ln 1 = 0$")
    left.set(xlabel="$q$", ylabel=r"$\ln q$", ylim=(None, 1.5))
    q = q[q <= 1]
    axes.plot(q, -np.log(q), color=palette.INK, lw=2)
    for chance, key in ((0.01, "sure_and_wrong"), (0.5, "unsure"), (0.99, "sure_and_right")):
        axes.plot(chance, -np.log(chance), "o", color=palette.WRONG)
        words = WORDS[key].format(loss=-np.log(chance))
        side = "left" if chance < 0.5 else "center"
        shift = (10, -4) if chance < 0.5 else (0, 12)
        axes.annotate(words, (chance, -np.log(chance)), shift, textcoords="offset points", ha=side)
    axes.set(xlabel=str(WORDS["of_truth"]), ylabel=r"$-\ln q$", xlim=(-0.02, 1.25))
    return figure


@styled()
def two_losses() -> Picture:
    """The squared error and the log loss of one positive sample, against its net input."""
    figure, panels = charts(8.4, 3.1, columns=2)
    z = np.linspace(-8, 6, 200)
    losses = {
        "squared": 0.5 * (1 - sigmoid(z)) ** 2,
        "log_loss": LogisticRegression.loss(z, np.ones_like(z)),
    }
    for axes, (name, loss) in zip(panels, losses.items(), strict=True):
        axes.plot(z, loss, color=palette.INK, lw=2)
        axes.axvspan(z[0], 0, color=palette.WRONG, alpha=0.1, lw=0)
        axes.text(0.03, 0.08, str(WORDS["wrong_side"]), transform=axes.transAxes)
        axes.set(xlabel="$z$", ylabel=text("figures.loss"), xlim=(z[0], z[-1]), ylim=(0, None))
        axes.set_title(str(WORDS[name]))
    return figure


def _mark(axes: Axes, x: float, y: float, words: str) -> None:
    axes.plot(x, y, "o", color=palette.WRONG)
    axes.annotate(words, (x, y), (-8, 6), textcoords="offset points", ha="right")
