"""Exercises for Adaline: the stability limit, the chain rule, and learning from z."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import Adaline, datasets
from perceptron_lab.exercises import (
    Function,
    Goal,
    Miss,
    Mistake,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

DOUBLED_X = np.array([-4, -2, 2, 4])
OVERLAPPING = datasets.iris(species=["versicolor", "virginica"])
LOSS_TO_BEAT = 15.7


def adaline_cases(**more: Any) -> list[dict[str, Any]]:
    """Weights, inputs with their ones, and targets: two rows to follow by hand, then five."""
    random = np.random.default_rng(4)
    by_hand = {"w": np.array([0.0, 1.0]), "X": with_ones(np.array([[3.0], [-0.5]]))}
    larger = {
        "w": random.normal(size=3).round(1),
        "X": with_ones(random.normal(size=(5, 2)).round(1)),
    }
    return [
        by_hand | {"y": np.array([1, -1])} | more,
        larger | {"y": np.array([1, -1, -1, 1, 1])} | more,
    ]


def quartic_gradient(w: Array, X: Array, y: Array) -> Array:
    return -((y - X @ w) ** 3) @ X


def change(w: Array, X: Array, y: Array) -> Array:
    return (y - X @ w) @ X


def judge_loss(view: Any) -> Miss | None:
    if view.loss < LOSS_TO_BEAT:
        return None
    if not view.standardize:
        key = "not_standardized"
    else:
        key = "too_large" if view.model.status_ == "diverged" else "not_there_yet"
    return Miss(key, {"eta": view.eta, "epoch": view.epoch}, f"L < {LOSS_TO_BEAT}", view.loss)


def random_samples(random: Generator, size: int) -> dict[str, Any]:
    features = int(random.integers(1, 4))
    X = with_ones(numbers(random, size, features))
    return {"w": numbers(random, features + 1), "X": X, "y": labels(random, size)}


def random_epoch(random: Generator, size: int) -> dict[str, Any]:
    return random_samples(random, size) | {"eta": random.choice([0.01, 0.1, 0.5])}


EXERCISES = [
    Value(
        "04-limit",
        expected=2 / np.sum(DOUBLED_X**2),
        given={"x": DOUBLED_X},
        hints=[
            Words(
                en="With the old values the limit was 2/10. Where did the 10 come from?",
                zh="原来的上限是 2/10。这个 10 是从哪里来的？",
            ),
            Words(
                en=r"The 10 was $\sum x^2 = 4 + 1 + 1 + 4$. Work out that sum for the new values.",
                zh=r"10 就是 $\sum x^2 = 4 + 1 + 1 + 4$。用新的数值再算一遍。",
            ),
            Words(
                en="The new sum is 16 + 4 + 4 + 16. Divide 2 by it.",
                zh="新的和是 16 + 4 + 4 + 16，用 2 除以它。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_squared",
                0.1,
                Words(
                    en="The limit does fall, but by more than half: the bowl's curvature is the sum of the squares of x.",
                    zh="上限确实会降低，但不止减半：碗的弯曲程度是 x 的平方和。",
                ),
            ),
            Mistake(
                "same_limit",
                0.2,
                Words(
                    en="That is the old limit. Larger feature values make the bowl steeper.",
                    zh="这是原来的上限。特征的数值变大，碗就变陡了。",
                ),
            ),
            Mistake(
                "doubled",
                0.4,
                Words(
                    en="It goes the other way. Larger feature values make the bowl steeper, so the steps must be smaller.",
                    zh="方向反了。特征的数值变大，碗就变陡，步子得更小才行。",
                ),
            ),
            Mistake(
                "one_step_rate",
                0.025,
                Words(
                    en="That rate reaches the bottom in one step. The limit is where a step lands equally high on the other side.",
                    zh="这是一步走到碗底的学习率。到了上限，一步会正好跨到对面同样高的地方。",
                ),
            ),
        ],
        correct=Words(
            en="Twice the feature, a quarter of the limit.", zh="特征变成 2 倍，上限只剩四分之一。"
        ),
    ),
    Function(
        "04-chain",
        reference=quartic_gradient,
        cases=adaline_cases,
        random_case=random_samples,
        hints=[
            Words(
                en="Draw the chain again: weight, net input, error, loss. Which link is new?",
                zh="把链条再画一遍：权重、净输入、误差、损失。哪一环变了？",
            ),
            Words(
                en="The three factors are $x_j$, −1 and $r^3$, where $r = y - z$. Multiply them and sum over the samples.",
                zh="三环的倍数是 $x_j$、−1 和 $r^3$，其中 $r = y - z$。把它们相乘，再对样本求和。",
            ),
            Words(
                en="Start with `r = y - X @ w`. For any array `v` with one number per sample, `v @ X` multiplies it by each column and adds up.",
                zh="先写 `r = y - X @ w`。如果数组 `v` 里每个样本一个数，`v @ X` 就是拿它乘每一列再求和。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda w, X, y: -quartic_gradient(w, X, y),
                Words(
                    en="The sign is flipped. The gradient points uphill, and the link from z to y − z has the factor −1.",
                    zh="符号反了。梯度指向上坡，从 z 到 y − z 这一环的倍数是 −1。",
                ),
            ),
            Mistake("mean_for_sum", lambda w, X, y: quartic_gradient(w, X, y) / len(y)),
            Mistake(
                "old_last_link",
                lambda w, X, y: -change(w, X, y),
                Words(
                    en="This is the gradient of the squared error. The last link's factor is now the error cubed.",
                    zh="这是平方误差的梯度。最后一环的倍数现在是误差的三次方。",
                ),
            ),
            Mistake(
                "gave_loss",
                lambda w, X, y: np.sum((y - X @ w) ** 4) / 4,
                Words(
                    en="This is the loss itself. The gradient is its slope, with one number for each weight.",
                    zh="这是损失本身。梯度是它的斜率，每个权重对应一个数。",
                ),
            ),
            Mistake(
                "forgot_input",
                lambda w, X, y: -np.sum((y - X @ w) ** 3),
                Words(
                    en="The first link is missing. Multiply by each weight's own input, to get one slope per weight.",
                    zh="漏掉了第一环。要乘上每个权重对应的输入，每个权重得到一个斜率。",
                ),
            ),
            Mistake(
                "one_number",
                lambda w, X, y: quartic_gradient(w, X, y).sum(),
                Words(
                    en="This adds all the slopes into one number. The gradient keeps one for each weight: use `@ X`, not `np.sum`.",
                    zh="你把所有的斜率加成了一个数。梯度里每个权重各有一个斜率：请用 `@ X`，不要用 `np.sum`。",
                ),
            ),
        ],
        correct=Words(en="Only the last link changed.", zh="变的只有最后一环。"),
    ),
    Function(
        "04-bug",
        reference=lambda w, X, y, eta: w + eta * change(w, X, y),
        cases=lambda: adaline_cases(eta=0.1),
        buggy=lambda w, X, y, eta: w + eta * (y - np.where(X @ w >= 0, 1, -1)) @ X,
        random_case=random_epoch,
        hints=[
            Words(
                en="When every point is on the correct side, what is `y - output` here?",
                zh="所有点都分对时，这里的 `y - output` 等于多少？",
            ),
            Words(
                en="Look at the diagram at the start of the lesson. Is the error taken before or after the threshold?",
                zh="看看本课开头的示意图：误差是在阈值之前还是之后算的？",
            ),
            Words(
                en="Learning needs no `np.where` at all. Adaline's output is `z`.",
                zh="学习时根本用不着 `np.where`，Adaline 的输出就是 `z`。",
            ),
        ],
        mistakes=[
            Mistake("thresholded_output", lambda w, X, y, eta: w + eta * (y - (X @ w >= 0)) @ X),
            Mistake("flipped_sign", lambda w, X, y, eta: w - eta * change(w, X, y)),
            Mistake("mean_for_sum", lambda w, X, y, eta: w + eta * change(w, X, y) / len(y)),
            Mistake("forgot_rate", lambda w, X, y, eta: w + change(w, X, y)),
        ],
        correct=Words(en="The threshold is only for predicting.", zh="阈值只在预测时才用。"),
    ),
    Goal(
        "04-goal",
        judge_loss,
        in_explorer=True,
        fixed={"model": Adaline, "data": OVERLAPPING, "init": None, "batch_size": None},
        hints=[
            Words(
                en="Try a few rates first. Does any of them get close before the loss blows up?",
                zh="先试几个学习率。在发散之前，有哪个能接近目标吗？",
            ),
            Words(
                en="Tick **Standardise**, and see where the stability limit moves to.",
                zh="勾选**标准化**，看看稳定上限移到了哪里。",
            ),
            Words(
                en="With **Standardise** ticked, choose a rate a little under the limit and set **Epoch** to 15.",
                zh="勾选**标准化**，选一个比上限略小的学习率，再把**轮数**拖到 15。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_standardized",
                words=Words(
                    en="In centimetres the valley is too long and narrow for 15 epochs. Change the shape of the bowl.",
                    zh="原始数据的山谷又窄又长，15 轮走不到头。想办法改变碗的形状。",
                ),
            ),
            Mistake(
                "too_large",
                words=Words(
                    en="The rate is above the stability limit, so the loss grows. Lower it.",
                    zh="学习率超过了稳定上限，损失越来越大。把它调小一些。",
                ),
            ),
            Mistake(
                "not_there_yet",
                words=Words(
                    en="The loss is falling but has not got there. Use all 15 epochs, and a rate nearer the limit.",
                    zh="损失在下降，但还不够低。把 15 轮用满，并让学习率更靠近上限。",
                ),
            ),
        ],
        correct=Words(
            en="Adaline settles even though no line separates these flowers.",
            zh="没有直线能分开这两种花，Adaline 却能稳定下来。",
        ),
    ),
]
