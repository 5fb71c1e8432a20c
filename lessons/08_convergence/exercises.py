"""Lesson 08: why the perceptron stops."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import datasets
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

FEWEST_UPDATES = 25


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


def works_hard(view: Any) -> Miss | None:
    given = {"X": view.data.X}
    if view.errors:
        return Miss("not_converged", given, 0, view.errors, "misclassified")
    updates = view.model.history_.updates.sum()
    if updates < FEWEST_UPDATES:
        return Miss("too_easy", given, f"≥ {FEWEST_UPDATES}", updates, "updates")
    return None


def random_dual(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size + 1, 2))
    return {"alpha": random.integers(0, 5, size), "X": X[1:], "y": labels(random, size), "x": X[0]}


def random_pocket(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size + 1, 1))
    return {"X": X, "y": labels(random, size + 1), "epochs": int(random.integers(1, 4))}


EXERCISES = [
    Value(
        "08-bound",
        expected=[(6 / 0.5) ** 2] * 2,
        given={"R": 6, "γ": 0.5},
        hints=[
            Words(
                en="The theorem needs only two numbers. Which?", zh="定理只用到两个数，是哪两个？"
            ),
            Words(en=r"The bound is $(R/\gamma)^2$.", zh=r"上界是 $(R/\gamma)^2$。"),
            Words(
                en="Do copies change the length of the longest sample, or the smallest margin?",
                zh="复制样本，会改变最长样本的长度吗？会改变最小的间隔吗？",
            ),
        ],
        mistakes=[
            Mistake(
                "forgot_square",
                [12, 12],
                Words(
                    en="R / γ bounds the square root of the number of updates. Square it.",
                    zh="R / γ 是更新次数的平方根的上界，还要再平方。",
                ),
            ),
            Mistake(
                "counts_samples",
                [144, 1440],
                Words(
                    en="The number of samples is not in the formula. Ask whether the copies change R or γ.",
                    zh="公式里没有样本数。想想复制样本会不会改变 R 或 γ。",
                ),
            ),
        ],
        correct=Words(
            en="The bound does not depend on the number of samples.", zh="上界与样本的个数无关。"
        ),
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
                en="`+=` changes an array in place, under all its names. Make the update build a new array, as `train` does.",
                zh="`+=` 就地修改数组，它的每个名字都跟着变。像 `train` 那样，让每次更新造一个新数组。",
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
    Goal(
        "08-hard",
        works_hard,
        in_explorer=True,
        fixed={"init": None, "batch_size": 1},
        hints=[
            Words(
                en=r"The bound is $(R/\gamma)^2$. Which of the two can you change a lot inside the picture?",
                zh=r"上界是 $(R/\gamma)^2$。在画面范围内，哪个数能改变很多？",
            ),
            Words(
                en=r"A smaller gap between the classes means a smaller $\gamma$.",
                zh=r"两类之间的空隙越小，$\gamma$ 就越小。",
            ),
            Words(
                en="Drag the circle from (1, 1) to about (2.3, 2.3).",
                zh="把圆点从 (1, 1) 拖到 (2.3, 2.3) 附近。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_converged",
                words=Words(
                    en="Some points are still misclassified. Is Epoch at its end? If so, leave a little more room between the classes.",
                    zh="还有点被分错。“轮数”拖到最右边了吗？如果拖了，就给两类之间多留一点空隙。",
                ),
            ),
            Mistake(
                "too_easy",
                words=Words(
                    en="It converges after too few updates. Leave less room between the classes. Some places are lucky, so try several.",
                    zh="更新次数还不够就收敛了。把两类之间的空隙再缩小一些。有些位置碰巧很快就收敛，不妨多试几处。",
                ),
            ),
        ],
        correct=Words(
            en="At least 25 updates, and it still stops, as the theorem promises.",
            zh="更新了至少 25 次，但正如定理所保证的，它还是停下了。",
        ),
    ),
]
