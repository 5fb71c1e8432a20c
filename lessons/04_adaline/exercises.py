"""Exercises for Adaline: the descent loop, the chain rule, and the learner's own class."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from perceptron_lab.exercises import (
    Choice,
    Function,
    Method,
    Mistake,
    Option,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones


def descend(
    x: Array, y: Array, eta: float, epochs: int, total: Callable[[Array], Any] = np.sum
) -> float:
    w = 0.0
    for _ in range(epochs):
        w += eta * total((y - w * x) * x)
    return w


def without_input(x: Array, y: Array, eta: float, epochs: int) -> float:
    w = 0.0
    for _ in range(epochs):
        w += eta * np.sum(y - w * x)
    return w


def random_descent(random: Generator, size: int) -> dict[str, Any]:
    eta, epochs = random.choice([0.01, 0.05, 0.1]), int(random.integers(1, 5))
    return {"x": numbers(random, size), "y": labels(random, size), "eta": eta, "epochs": epochs}


class Adaline:
    """`slip` makes `fit` go wrong in one of the ways that a learner's might."""

    def __init__(self, eta: float, n_iter: int) -> None:
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X: Array, y: Array, slip: str = "") -> Self:
        inputs = with_ones(X)
        self.w_, self.cost_ = np.zeros(inputs.shape[1]), []
        rates = {"flipped_sign": -self.eta, "forgot_rate": 1, "mean_for_sum": self.eta / len(y)}
        for _ in range(1 if slip == "returned_early" else self.n_iter):
            z = inputs @ self.w_
            errors = y - (np.where(z >= 0, 1, -1) if slip == "thresholded_output" else z)
            step = rates.get(slip, self.eta) * errors @ inputs
            step[0] = {"forgot_bias": 0, "bias_without_rate": errors.sum()}.get(slip, step[0])
            self.w_ += step
            costs = {
                "not_halved": errors @ errors,
                "squared_the_sum": errors.sum() ** 2 / 2,
                "cost_after_update": np.sum((y - inputs @ self.w_) ** 2) / 2,
            }
            self.cost_.append(costs.get(slip, errors @ errors / 2))
        return self


def slip(name: str, words: Words | str = "") -> Mistake:
    return Mistake(name, lambda self, X, y: Adaline.fit(self, X, y, name), words)


def random_fit(random: Generator, size: int) -> dict[str, Any]:
    # Sums are exact at these rates, so no rounding decides a tie in a thresholded answer.
    eta, n_iter = random.choice([1 / 32, 1 / 16]), int(random.integers(1, 4))
    X = numbers(random, size, int(random.integers(1, 4)))
    return {"eta": eta, "n_iter": n_iter, "X": X, "y": labels(random, size)}


def adaline_cases() -> list[dict[str, Any]]:
    """Weights, inputs with their ones, and targets: two rows to follow by hand, then five."""
    random = np.random.default_rng(4)
    by_hand = {"w": np.array([0.0, 1.0]), "X": with_ones(np.array([[3.0], [-0.5]]))}
    larger = {
        "w": random.normal(size=3).round(1),
        "X": with_ones(random.normal(size=(5, 2)).round(1)),
    }
    return [
        by_hand | {"y": np.array([1, -1])},
        larger | {"y": np.array([1, -1, -1, 1, 1])},
    ]


def quartic_gradient(w: Array, X: Array, y: Array) -> Array:
    return -((y - X @ w) ** 3) @ X


def random_samples(random: Generator, size: int) -> dict[str, Any]:
    """No slope is near 0, where a gradient found by nudging would be mostly its own error."""
    while True:
        features = int(random.integers(1, 4))
        X = with_ones(numbers(random, size, features))
        case = {"w": numbers(random, features + 1), "X": X, "y": labels(random, size)}
        if abs(quartic_gradient(**case)).min() > 0.1:
            return case


EXERCISES = [
    Choice(
        "04-recall-error",
        question=Words(
            en="Two samples have the label +1. A perceptron gives them $z = -0.1$ and $z = -5$. What are their errors?",
            zh="两个样本的标签都是 +1，感知机算出的净输入分别是 $z = -0.1$ 和 $z = -5$。它们的误差各是多少？",
        ),
        options=[
            Option(
                Words(en="1.1 and 6", zh="1.1 和 6"),
                Words(
                    en="Those are the label minus z. A perceptron subtracts its output, which is −1 or +1.",
                    zh="这是标签减去 z。感知机减去的是它的输出，而输出只有 −1 和 +1。",
                ),
            ),
            Option(
                Words(en="2 and 2", zh="2 和 2"),
                Words(
                    en="Both outputs are −1, so both errors are 1 − (−1). The step hides how far off z is.",
                    zh="两个输出都是 −1，误差都是 1 − (−1)。z 差了多远，被阶跃函数抹掉了。",
                ),
                right=True,
            ),
            Option(
                Words(en="0 and 2", zh="0 和 2"),
                Words(
                    en="Close is still wrong: −0.1 is below 0, so its output is −1 too.",
                    zh="差一点也是错：−0.1 小于 0，输出同样是 −1。",
                ),
            ),
        ],
        lesson="03",
    ),
    Choice(
        "04-recall-batch",
        question=Words(
            en="With 100 samples, at most how many updates does one full-batch epoch make?",
            zh="有 100 个样本，全批量训练一轮，权重最多更新几次？",
        ),
        options=[
            Option(
                "1",
                Words(
                    en="The samples' changes are added up, and applied together.",
                    zh="各样本的改变量先加起来，再一次加到权重上。",
                ),
                right=True,
            ),
            Option(
                Words(en="One for each weight", zh="每个权重各一次，轮流进行"),
                Words(
                    en="All the weights change together, in one update.",
                    zh="所有权重是在同一次更新里一起改变的。",
                ),
            ),
            Option(
                "100",
                Words(
                    en="That is per-sample updating. A full batch reads every sample before it changes anything.",
                    zh="那是逐样本更新。全批量要先读完所有样本，才改动权重。",
                ),
            ),
        ],
        lesson="02",
    ),
    Choice(
        "04-predict-slope",
        question=Words(
            en="We measure the bowl's slope at $w = 1$ with a nudge $h$. As $h$ shrinks towards 0, what does the slope do?",
            zh="在 $w = 1$ 处挪动 $h$，量出碗的斜率。$h$ 越来越接近 0 时，量出的斜率会怎样？",
        ),
        options=[
            Option(
                Words(en="It shrinks to 0", zh="越来越接近 0"),
                Words(
                    en="The change in the loss shrinks, but so does the h that we divide it by.",
                    zh="损失的改变量确实在变小，可是除数 h 也在变小。",
                ),
            ),
            Option(
                Words(en="It grows without limit", zh="无限增大"),
                Words(
                    en="We divide by a tiny h, but the change in the loss is tiny too.",
                    zh="除数 h 确实很小，可是损失的改变量也很小。",
                ),
            ),
            Option(
                Words(en="It settles on another number", zh="接近某个不是 0 的数"),
                Words(
                    en="The change and the nudge shrink together, and their ratio settles on 4.",
                    zh="改变量和 h 一起变小，两者的比值越来越接近 4。",
                ),
                right=True,
            ),
        ],
    ),
    Function(
        "04-descend",
        reference=descend,
        cases=[
            {"x": np.array([-2, -1, 1, 2]), "y": np.array([-1, -1, 1, 1]), "eta": 0.05, "epochs": 2}
        ],
        random_case=random_descent,
        hints=[
            Words(
                en="Start with `for epoch in range(epochs):`, and return `w` after the loop.",
                zh="先写 `for epoch in range(epochs):`，循环结束以后再返回 `w`。",
            ),
            Words(
                en="Inside the loop, `z = w * x` gives every net input, and `errors = y - z` every error.",
                zh="在循环里，`z = w * x` 算出全部净输入，`errors = y - z` 算出全部误差。",
            ),
            Words(
                en="The sum in the rule is `np.sum(errors * x)`. Add `eta` times that to `w`.",
                zh="规则里的和是 `np.sum(errors * x)`。把它的 `eta` 倍加到 `w` 上。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda x, y, eta, epochs: descend(x, y, -eta, epochs),
                Words(
                    en="This walks uphill. The two minus signs cancel, so add `eta` times the sum, with `errors = y - z`.",
                    zh="这是在往上坡走。两个负号已经抵消了，所以要加上这个和的 `eta` 倍，其中 `errors = y - z`。",
                ),
            ),
            Mistake("forgot_rate", lambda x, y, eta, epochs: descend(x, y, 1, epochs)),
            Mistake("mean_for_sum", partial(descend, total=np.mean)),
            Mistake("returned_early", lambda x, y, eta, epochs: descend(x, y, eta, 1)),
            Mistake(
                "not_summed",
                partial(descend, total=lambda changes: changes),
                Words(
                    en="`w` has become an array, with a value for each sample. Add up `errors * x` with `np.sum`.",
                    zh="`w` 变成了数组，每个样本一个值。请用 `np.sum` 把 `errors * x` 加起来。",
                ),
            ),
            Mistake(
                "old_errors",
                lambda x, y, eta, epochs: epochs * descend(x, y, eta, 1),
                Words(
                    en="Every step uses the errors from the start. Work out `z` and `errors` again inside the loop.",
                    zh="每一步用的都是起点的误差。`z` 和 `errors` 要在循环里重新算。",
                ),
            ),
            Mistake(
                "forgot_input",
                without_input,
                Words(
                    en="The chain's first link is missing. Multiply each error by its `x` before adding up.",
                    zh="漏掉了链条的第一环。每个误差要先乘以自己的 `x`，再求和。",
                ),
            ),
            Mistake(
                "fixed_samples",
                lambda x, y, eta, epochs: descend(
                    np.array([-2, -1, 1, 2]), np.array([-1, -1, 1, 1]), eta, epochs
                ),
                Words(
                    en="This always learns the lesson's four samples, as `derivative` and `slope` do. Use the `x` and `y` that are passed in.",
                    zh="这样学的永远是课文里那四个样本，`derivative` 和 `slope` 就是如此。请用传进来的 `x` 和 `y`。",
                ),
            ),
        ],
        correct=Words(
            en="Net input, errors, update: the rest of the lesson uses this same loop.",
            zh="净输入、误差、更新：后面用的都是这个循环。",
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
                en="Start with `errors = y - X.dot(w)`. For any array `v` with one number per sample, `X.T.dot(v)` multiplies it by each column and adds up.",
                zh="先写 `errors = y - X.dot(w)`。如果数组 `v` 里每个样本一个数，`X.T.dot(v)` 就是拿它乘每一列再求和。",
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
                lambda w, X, y: -(y - X @ w) @ X,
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
                    en="This adds all the slopes into one number. The gradient keeps one for each weight: use `X.T.dot`, not `np.sum`.",
                    zh="你把所有的斜率加成了一个数。梯度里每个权重各有一个斜率：请用 `X.T.dot`，不要用 `np.sum`。",
                ),
            ),
        ],
        correct=Words(en="Only the last link changed.", zh="变的只有最后一环。"),
    ),
    Method(
        "04-fit",
        reference=Adaline,
        method="fit",
        leaves=["w_", "cost_"],
        cases=[
            {"eta": 0.1, "n_iter": 2, "X": np.array([[2]]), "y": np.array([1])},
            {
                "eta": 0.1,
                "n_iter": 2,
                "X": np.array([[2, 1], [0, 3], [1, -1]]),
                "y": np.array([1, -1, 1]),
            },
        ],
        random_case=random_fit,
        hints=[
            Words(
                en="`self.net_input(X)` gives `z` for every sample at once. The errors are as in exercise 1.",
                zh="`self.net_input(X)` 一次算出所有样本的 `z`。误差的算法和练习 1 一样。",
            ),
            Words(
                en="The features' weights need the sums `X.T.dot(errors)`, and the bias needs `errors.sum()`. Multiply each by `self.eta`.",
                zh="特征的权重要用 `X.T.dot(errors)`，偏置要用 `errors.sum()`，两者都要乘以 `self.eta`。",
            ),
            Words(
                en="The loss is half the sum of the squared errors: square `errors` with `** 2`, then use `np.sum`.",
                zh="损失是误差平方和的一半：先用 `** 2` 把 `errors` 平方，再用 `np.sum` 求和。",
            ),
        ],
        mistakes=[
            slip("thresholded_output"),
            slip("flipped_sign"),
            slip("forgot_rate"),
            slip("forgot_bias"),
            slip("mean_for_sum"),
            slip("returned_early"),
            slip(
                "bias_without_rate",
                Words(
                    en="The bias takes too large a step. Its sum needs `self.eta` too.",
                    zh="偏置的步子太大了，它的那个和也要乘以 `self.eta`。",
                ),
            ),
            slip(
                "not_halved",
                Words(
                    en="The weights are right, but each loss is twice too large. The loss has a factor of 0.5.",
                    zh="权重对了，可是损失大了一倍。损失前面还有一个 0.5。",
                ),
            ),
            slip(
                "squared_the_sum",
                Words(
                    en="The weights are right. For the loss, square each error first and then add up, so that errors cannot cancel.",
                    zh="权重对了。算损失要先把每个误差平方，再求和，误差才不会互相抵消。",
                ),
            ),
            slip(
                "cost_after_update",
                Words(
                    en="The weights are right, but `cost_` holds the loss after each update. Use the `errors` from before it.",
                    zh="权重对了，可是 `cost_` 记的是更新之后的损失。请用更新之前算好的 `errors`。",
                ),
            ),
        ],
        correct=Words(en="You have written Adaline.", zh="你写出了自己的 Adaline。"),
    ),
    Choice(
        "04-predict-rest",
        question=Words(
            en="After a few epochs, Adaline classifies every flower correctly. What do its weights do next?",
            zh="几轮之后，Adaline 把每朵花都分对了。接下来权重会怎样？",
        ),
        options=[
            Option(
                Words(en="They stop at once", zh="马上停住"),
                Words(
                    en="A perceptron's would. But is Adaline's error 0 for a flower with the label +1 and z = 0.3?",
                    zh="感知机是这样。可是标签为 +1、z = 0.3 的花，在 Adaline 看来误差是 0 吗？",
                ),
            ),
            Option(
                Words(en="They move on, ever more slowly", zh="继续走，越走越慢"),
                Words(
                    en="Every flower is right from epoch 8, but z still differs from the labels. The steps shrink as the bowl flattens, and the loss levels off near 2.43.",
                    zh="从第 8 轮起每朵花都分对了，可 z 和标签还有差距。坡越来越缓，步子越来越小，损失最后停在 2.43 附近。",
                ),
                right=True,
            ),
            Option(
                Words(en="They move on until the loss is 0", zh="继续走，直到损失为 0"),
                Words(
                    en="A loss of 0 needs every z to be exactly −1 or +1. No weights can do that for 100 different flowers.",
                    zh="损失为 0，要求每个 z 都恰好是 −1 或 +1。这 100 朵花各不相同，没有哪组权重做得到。",
                ),
            ),
        ],
    ),
]
