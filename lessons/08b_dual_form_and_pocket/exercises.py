"""Lesson 08b: the dual form and the pocket algorithm."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from perceptron_lab import datasets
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


def dual_net_input(alpha: Array, X: Array, y: Array, x: Array) -> float:
    return float((alpha * y) @ X @ x)


def dual_cases() -> list[dict[str, Any]]:
    three, six = datasets.three_points(), datasets.six_points()
    return [
        {"alpha": np.array(alpha), "X": with_ones(data.X), "y": data.y, "x": np.array(x)}
        for data, alpha, x in (
            (three, [2, 0, 5], [1.0, 5, 2]),
            (three, [1, 1, 3], [1.0, 0, -1]),
            (six, [3, 0, 1, 2, 0, 4], [1.0, 2.5, 4]),
        )
    ]


def visited(X: Array, y: Array, epochs: int) -> Iterator[tuple[int, Array]]:
    """(errors, weights) at the start and after each update of Li Hang's rule."""

    def scored(w: Array) -> tuple[int, Array]:
        return int(((X @ w >= 0) != (y > 0)).sum()), w

    w = np.zeros(X.shape[1])
    yield scored(w)
    for _ in range(epochs):
        for x, target in zip(X, y, strict=True):
            if target * (w @ x) <= 0:
                w = w + target * x
                yield scored(w)


def first_best(*run: Any) -> Array:
    return min(visited(*run), key=lambda pair: pair[0])[1]


def last_best(*run: Any) -> Array:
    return min(reversed(list(visited(*run))), key=lambda pair: pair[0])[1]


def last(*run: Any) -> Array:
    return list(visited(*run))[-1][1]


def last_unless_improved(*run: Any) -> Array:
    """What comes back if only the first `pocket = w` still shares the array."""
    best = first_best(*run)
    return best if best.any() else last(*run)


def pocket_cases() -> list[dict[str, Any]]:
    # Exact numbers, so that no rounding decides a tie. In the last case the start is the best.
    return [
        {"X": with_ones(np.array(x)[:, None]), "y": np.array(y), "epochs": epochs}
        for x, y, epochs in (
            ([-2, -1, 1, 2, 3], [-1, -1, 1, 1, -1], 1),
            ([-2, -1, 1, 2, 3], [-1, -1, 1, 1, -1], 4),
            ([1, 2, 3, 4, 5, 6], [-1, -1, 1, -1, 1, 1], 12),
            ([1, -0.96875, -2, 3], [1, 1, 1, -1], 1),  # one sample is only just right
            ([1, 2, 3], [1, -1, 1], 2),
        )
    ]


def random_dual(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size + 1, 2))
    return {"alpha": random.integers(0, 5, size), "X": X[1:], "y": labels(random, size), "x": X[0]}


def random_pocket(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size + 1, 1))
    return {"X": X, "y": labels(random, size + 1), "epochs": int(random.integers(1, 4))}


class PocketPerceptron:
    keep = staticmethod(first_best)

    def __init__(self, eta: float = 1, n_iter: int = 10) -> None:
        self.eta, self.n_iter = eta, n_iter

    def fit(self, X: Array, y: Array) -> Self:
        # From zero weights, the rate only rescales them.
        self.w_ = self.eta * self.keep(with_ones(X), y, self.n_iter)
        return self


def keeping(keep: Any) -> type:
    return type("Mistaken", (PocketPerceptron,), {"keep": staticmethod(keep)})


def for_the_class(case: dict[str, Any], eta: float = 1) -> dict[str, Any]:
    return {"eta": eta, "n_iter": case["epochs"], "X": case["X"][:, 1:], "y": case["y"]}


EXERCISES = [
    Choice(
        "08b-recall-update",
        Words(
            en="Li Hang's rule, with a rate of 1, meets a sample $x$ with the label $-1$ and a negative margin. What happens to $w$?",
            zh="用李航的规则，学习率取 1。样本 $x$ 的标签是 $-1$，间隔是负数。$w$ 会怎样？",
        ),
        [
            Option(
                Words(en="$x$ is added", zh="加上 $x$"),
                Words(
                    en="That would raise the net input, and a negative sample needs it lower.",
                    zh="这样净输入会变大，而负类样本需要它变小。",
                ),
            ),
            Option(
                Words(en="$x$ is subtracted", zh="减去 $x$"),
                Words(
                    en="The update adds y times x. So the weights are always a sum of samples, with signs.",
                    zh="更新加上的是 y 乘 x。所以权重总是由样本加加减减得来的。",
                ),
                right=True,
            ),
            Option(
                Words(en="It does not change", zh="保持不变"),
                Words(
                    en="A negative margin means a mistake, whatever the label.",
                    zh="不论标签是什么，间隔是负数就表示分错了。",
                ),
            ),
        ],
        lesson="08",
    ),
    Choice(
        "08b-recall-stopping",
        Words(
            en="After 100 epochs a perceptron is still updating. What does that show about the data?",
            zh="训练了 100 轮，感知机还在更新。由此能对数据下什么结论？",
        ),
        [
            Option(
                Words(en="It is not linearly separable", zh="一定线性不可分"),
                Words(
                    en="With a very small γ, separable data can need far more than 100 epochs.",
                    zh="γ 很小时，线性可分的数据也可能需要远不止 100 轮。",
                ),
            ),
            Option(
                Words(en="It is separable, with a small margin", zh="一定线性可分，只是间隔很小"),
                Words(
                    en="That is possible, but inseparable data would look the same so far.",
                    zh="有这种可能，但线性不可分的数据到这时也是这个样子。",
                ),
            ),
            Option(
                Words(en="It may or may not be separable", zh="可能可分，也可能不可分"),
                Words(
                    en="The theorem promises an end on separable data, but not within 100 epochs.",
                    zh="定理保证线性可分时会停，却没有保证在 100 轮之内停。",
                ),
                right=True,
            ),
        ],
        lesson="08",
    ),
    Choice(
        "08b-predict-square",
        Words(
            en="We train the dual form on XOR, once with the Gram matrix and once with each of its entries squared. Which run gets all four points right?",
            zh="用对偶形式训练异或，一次用原来的 Gram 矩阵，一次把其中每个数都平方。哪一次能把四个点全部分对？",
        ),
        [
            Option(
                Words(en="Only the squared one", zh="只有平方的那次"),
                Words(
                    en="Squaring the dot product brings in products of the features, and those can separate XOR.",
                    zh="点积平方以后，出现了特征之间的乘积，而乘积特征能分开异或。",
                ),
                right=True,
            ),
            Option(
                Words(en="Both of them", zh="两次都能"),
                Words(
                    en="With the plain Gram matrix, the dual form is the same perceptron, and its boundary is a line.",
                    zh="用原来的 Gram 矩阵时，对偶形式就是原来的感知机，边界仍是直线。",
                ),
            ),
            Option(
                Words(en="Neither of them", zh="两次都不能"),
                Words(
                    en="No line separates XOR. But is the net input still linear in x once the dot products are squared?",
                    zh="直线确实分不开异或。可是点积平方以后，净输入还是 x 的一次式吗？",
                ),
            ),
        ],
    ),
    Choice(
        "08b-predict-last",
        Words(
            en="A perceptron trains on overlapping classes. After the first few epochs, what does the number of misclassified points do?",
            zh="用两类重叠的数据训练感知机。过了最初几轮，分错的点数会怎样变化？",
        ),
        [
            Option(
                Words(en="It keeps falling, ever more slowly", zh="一直下降，只是越来越慢"),
                Words(
                    en="The steps do not shrink. Each mistake adds a whole sample, even when the line is already good.",
                    zh="步子并不会变小。哪怕直线已经很好，每错一次，仍要加上整整一个样本。",
                ),
            ),
            Option(
                Words(en="It stays at its lowest value", zh="停在最低的那个值上"),
                Words(
                    en="Even the best line has mistakes here, and each mistake moves the line again.",
                    zh="这里最好的直线也有分错的点，而每个分错的点都会再次推动直线。",
                ),
            ),
            Option(
                Words(en="It keeps going up and down", zh="时升时降，不会安定"),
                Words(
                    en="Some point is always wrong, so the line keeps moving. The last weights need not be the best.",
                    zh="总有点被分错，直线就总在动。最后的权重不一定是最好的。",
                ),
                right=True,
            ),
        ],
    ),
    Method(
        "08b-pocket-fit",
        PocketPerceptron,
        lambda: [for_the_class(case) for case in pocket_cases()],
        method="fit",
        leaves=["w_"],
        random_case=lambda random, size: for_the_class(
            random_pocket(random, size), float(random.choice([0.5, 1, 2]))
        ),
        hints=[
            Words(
                en="Compare two sets of weights: those just updated, and those in the pocket.",
                zh="要比较两组权重：刚更新出来的，和口袋里的。",
            ),
            Words(
                en="`count_errors(w, X, y)` counts the mistakes of the new weights. Count those of `self.w_` in the same way.",
                zh="`count_errors(w, X, y)` 数出新权重分错几个点。`self.w_` 也照这样数。",
            ),
            Words(
                en="`is_better` is true when the first count is less than the second. Then the pocket takes `w`.",
                zh="前一个数小于后一个数时，`is_better` 为真，这时把 `w` 放进口袋。",
            ),
        ],
        mistakes=[
            Mistake(
                "keeps_later",
                keeping(last_best),
                Words(
                    en="When two sets of weights are equally good, keep the earlier: compare with `<`.",
                    zh="两组权重一样好时，要保留先遇到的，所以用 `<` 比较。",
                ),
            ),
            Mistake(
                "keeps_worst",
                keeping(lambda *run: max(visited(*run), key=lambda pair: pair[0])[1]),
                Words(
                    en="Your pocket keeps the worst weights. Better means fewer mistakes.",
                    zh="你的口袋留下的是最差的权重。“更好”是指分错的点更少。",
                ),
            ),
            Mistake(
                "keeps_last",
                keeping(last),
                Words(
                    en="The pocket takes every new set of weights, as an ordinary perceptron does. Replace it only with better ones.",
                    zh="口袋每次都换成了新权重，这和普通的感知机没有区别。遇到更好的才换。",
                ),
            ),
        ],
    ),
    Function(
        "08-dual",
        dual_net_input,
        dual_cases,
        random_case=random_dual,
        hints=[
            Words(
                en="Take the formula for $z^{(j)}$, and put the new `x` in place of $x^{(j)}$.",
                zh="找到 $z^{(j)}$ 的公式，把其中的 $x^{(j)}$ 换成新样本 `x`。",
            ),
            Words(
                en="`X @ x` gives the dot product of `x` with every training sample at once.",
                zh="`X @ x` 一次算出 `x` 与所有训练样本的点积。",
            ),
            Words(
                en="Multiply each of those by its `alpha` and its `y`, then add them up.",
                zh="每个点积乘上对应的 `alpha` 和 `y`，再全部加起来。",
            ),
        ],
        mistakes=[
            Mistake(
                "forgot_labels",
                lambda alpha, X, y, x: alpha @ X @ x,
                Words(
                    en="The labels are missing. A negative sample was subtracted from the weights, so its term needs `y`.",
                    zh="漏掉了标签。负类样本是从权重里减掉的，所以每一项都要乘 `y`。",
                ),
            ),
            Mistake(
                "forgot_counts",
                lambda alpha, X, y, x: y @ X @ x,
                Words(
                    en="The counts are missing. Each sample was added `alpha` times.",
                    zh="漏掉了次数。每个样本被加了 `alpha` 次。",
                ),
            ),
            Mistake(
                "forgot_sum",
                lambda alpha, X, y, x: alpha * y * (X @ x),
                Words(
                    en="These are the separate terms. Add them up to get one number.",
                    zh="这些是求和式里的各项，还要加起来，得到一个数。",
                ),
            ),
            Mistake(
                "forgot_bias", lambda alpha, X, y, x: dual_net_input(alpha, X[:, 1:], y, x[1:])
            ),
        ],
    ),
    Function(
        "08-pocket",
        first_best,
        pocket_cases,
        buggy=last,
        random_case=random_pocket,
        hints=[
            Words(
                en="The comparison is right. Does the pocket change even when nothing is put in it?",
                zh="比较的条件没有错。会不会没往口袋里放东西，口袋也在变？",
            ),
            Words(
                en="In a new cell, try `a = np.zeros(2)`, then `b = a`, then `a += 1`, and look at `b`.",
                zh="在新单元格里依次运行 `a = np.zeros(2)`、`b = a`、`a += 1`，再看看 `b`。",
            ),
            Words(
                en="`+=` changes an array in place, under all its names. Make the update build a new array instead.",
                zh="`+=` 就地修改数组，它的每个名字都跟着变。让每次更新造一个新数组。",
            ),
        ],
        mistakes=[
            Mistake(
                "keeps_later",
                last_best,
                Words(
                    en="When two sets of weights are equally good, keep the earlier: compare with `<`.",
                    zh="两组权重一样好时，要保留先遇到的，所以用 `<` 比较。",
                ),
            ),
            Mistake(
                "start_shared",
                last_unless_improved,
                Words(
                    en="Nearly. The pocket is also filled once before the loop, and there it still shares its array with `w`.",
                    zh="就差一点。循环开始前也往口袋里放过一次，那里的 `pocket` 和 `w` 仍是同一个数组。",
                ),
            ),
        ],
    ),
]
