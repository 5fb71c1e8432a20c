"""Lesson 08: why the perceptron stops."""

from typing import Any, Self

import numpy as np
from numpy.random import Generator

from perceptron_lab import datasets
from perceptron_lab.exercises import (
    Choice,
    Goal,
    Method,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

FEWEST_UPDATES = 25


class LiHangPerceptron:
    def __init__(self, eta: float = 1, n_iter: int = 10) -> None:
        self.eta, self.n_iter = eta, n_iter

    def change(self, x: Array, target: float) -> Array:
        return self.eta * target * x * (target * (self.w_ @ x) <= 0)

    def fit(self, X: Array, y: Array) -> Self:
        self.w_: Array = np.zeros(1 + X.shape[1])
        for _ in range(self.n_iter):
            for x, target in zip(with_ones(X), y, strict=True):
                self.w_ = self.w_ + self.change(x, target)
        return self


def changing(change: Any) -> type:
    """The class with another update, given as a function of the rate, w, x and the label."""
    method = {"change": lambda self, x, target: change(self.eta, self.w_, x, target)}
    return type("Mistaken", (LiHangPerceptron,), method)


def rule_cases() -> list[dict[str, Any]]:
    book = datasets.three_points()
    return [
        {"eta": 1, "n_iter": 10, "X": book.X, "y": book.y},
        # The second sample is only just right.
        {"eta": 1, "n_iter": 1, "X": np.array([[1], [-0.96875]]), "y": np.array([1, 1])},
    ]


def random_run(random: Generator, size: int) -> dict[str, Any]:
    settings = {"eta": float(random.choice([0.5, 1, 2])), "n_iter": int(random.integers(1, 4))}
    return settings | {"X": numbers(random, size, 1), "y": labels(random, size)}


def works_hard(view: Any) -> Miss | None:
    given = {"X": view.data.X}
    if view.errors:
        return Miss("not_converged", given, 0, view.errors, "misclassified")
    updates = view.model.history_.updates.sum()
    if updates < FEWEST_UPDATES:
        return Miss("too_easy", given, f"≥ {FEWEST_UPDATES}", updates, "updates")
    return None


EXERCISES = [
    Choice(
        "08-recall-rate",
        Words(
            en="A perceptron starts from zero weights. What does doubling its rate change?",
            zh="感知机从全零权重出发。把学习率加倍，什么会变？",
        ),
        [
            Option(
                Words(en="The number of updates", zh="更新的次数"),
                Words(
                    en="Every net input doubles but keeps its sign, so the same samples cause updates.",
                    zh="每个净输入都加倍，正负号却不变，所以引起更新的还是那些样本。",
                ),
            ),
            Option(
                Words(en="The final boundary", zh="最后的边界"),
                Words(
                    en="Doubling all the weights leaves the line z = 0 where it was.",
                    zh="所有权重同时加倍，z = 0 这条直线并不移动。",
                ),
            ),
            Option(
                Words(en="The size of the weights", zh="权重的大小"),
                Words(
                    en="Every weight doubles, and the line is the same. So this lesson can use any rate.",
                    zh="每个权重都加倍，直线不变。所以这一课取哪个学习率都一样。",
                ),
                right=True,
            ),
        ],
        lesson="03",
    ),
    Choice(
        "08-recall-margin",
        Words(
            en="A sample has the label $y = -1$ and the net input $z = 2$. What is its margin?",
            zh="一个样本的标签是 $y = -1$，净输入是 $z = 2$。它的间隔是多少？",
        ),
        [
            Option(
                Words(en="−2", zh="−2"),
                Words(
                    en="The margin is y times z. It is negative when the sample is on the wrong side.",
                    zh="间隔是 y 乘 z。样本在错误的一侧时，间隔是负数。",
                ),
                right=True,
            ),
            Option(
                Words(en="2", zh="2"),
                Words(
                    en="That is z alone, which cannot say whether the sample is on the correct side.",
                    zh="这只是 z，看不出样本在不在正确的一侧。",
                ),
            ),
            Option(
                Words(en="−3", zh="−3"),
                Words(
                    en="That is y − z, Adaline's error. The margin is a product.",
                    zh="这是 y − z，即 Adaline 的误差。间隔是一个乘积。",
                ),
            ),
        ],
        lesson="07",
    ),
    Method(
        "08-rule",
        LiHangPerceptron,
        rule_cases,
        method="fit",
        leaves=["w_"],
        random_case=random_run,
        hints=[
            Words(
                en="The left side of the rule is the first blank, and its right side the second.",
                zh="规则里 ⟹ 的左边是第一处空白，右边是第二处。",
            ),
            Words(
                en="The net input is `self.w_ @ x`. Multiply it by the label to get the margin.",
                zh="净输入是 `self.w_ @ x`，乘上标签就是间隔。",
            ),
            Words(
                en="Update when the margin is `<= 0`. The new weights are the old ones plus the rate times the label times `x`.",
                zh="间隔 `<= 0` 时更新。新权重是旧权重加上“学习率 × 标签 × `x`”。",
            ),
        ],
        mistakes=[
            Mistake(
                "never_starts",
                changing(lambda eta, w, x, y: 0 * x),
                Words(
                    en="The weights never leave zero. Every margin starts at exactly 0, so a margin of 0 must cause an update.",
                    zh="权重一直是 0。起点处每个间隔都正好是 0，所以间隔等于 0 时也要更新。",
                ),
            ),
            Mistake("forgot_rate", changing(lambda eta, w, x, y: y * x * (y * (w @ x) <= 0))),
            Mistake(
                "flipped_sign", changing(lambda eta, w, x, y: -eta * y * x * (y * (w @ x) <= 0))
            ),
            Mistake(
                "not_the_margin",
                changing(lambda eta, w, x, y: eta * y * x * (w @ x <= 0)),
                Words(
                    en="You test the net input alone. Multiply it by the label, so that a mistake in either class gives a negative number.",
                    zh="你只判断了净输入。要先乘上标签，这样不论哪一类分错，得到的都是负数。",
                ),
            ),
        ],
    ),
    Choice(
        "08-predict-errors",
        Words(
            en="Can an update of the perceptron increase the number of misclassified points?",
            zh="感知机更新一次，分错的点有可能反而变多吗？",
        ),
        [
            Option(
                Words(en="No, the number always falls", zh="不可能，每次都会变少"),
                Words(
                    en="An update looks at one sample only, and may not even correct that one.",
                    zh="一次更新只看一个样本，甚至不一定能把它改对。",
                ),
            ),
            Option(
                Words(en="Yes, even on separable data", zh="可能，线性可分时也会"),
                Words(
                    en="An update helps one sample and ignores the rest. Here the fourth takes the count from 1 to 2.",
                    zh="一次更新只照顾一个样本，不管别的。这里的第 4 次更新就让分错的点从 1 个变成 2 个。",
                ),
                right=True,
            ),
            Option(
                Words(en="Only on inseparable data", zh="只有线性不可分时才会"),
                Words(
                    en="Separability is about where the run can end. On the way, the line can move past a correct point.",
                    zh="线性可分说的是最后能停在哪里。途中，直线照样可能越过原本分对的点。",
                ),
            ),
        ],
    ),
    Choice(
        "08-predict-wedge",
        Words(
            en="The negative sample is at 1. The positive one moves from 4 to 2. The solution region becomes…",
            zh="负类样本在 1。把正类样本从 4 挪到 2，解区域会怎样？",
        ),
        [
            Option(
                Words(en="narrower", zh="变窄"),
                Words(
                    en="Fewer boundaries fit between the samples. The run takes 13 updates instead of 4.",
                    zh="能从两个样本之间穿过的边界变少了，更新次数从 4 次增加到 13 次。",
                ),
                right=True,
            ),
            Option(
                Words(en="wider", zh="变宽"),
                Words(
                    en="The boundary must lie between the two samples. Is there more room there now, or less?",
                    zh="边界必须落在两个样本之间。那里的余地是变大了，还是变小了？",
                ),
            ),
            Option(
                Words(en="empty", zh="消失"),
                Words(
                    en="A boundary at 1.5 still separates them, so some weights work.",
                    zh="边界放在 1.5 仍然分得开，所以还有可用的权重。",
                ),
            ),
        ],
    ),
    Choice(
        "08-predict-gap",
        Words(
            en="$\\gamma$ shrinks to a tenth and $R$ stays. What grows 100 times?",
            zh="$R$ 不变，$\\gamma$ 缩小到十分之一。什么会变成 100 倍？",
        ),
        [
            Option(
                Words(en="Neither the bound nor the real count", zh="上界和实际更新次数都不会"),
                Words(
                    en="R / γ grows 10 times, and the bound is its square.",
                    zh="R / γ 变成 10 倍，而上界是它的平方。",
                ),
            ),
            Option(
                Words(en="Both the bound and the real count", zh="上界和实际更新次数都会"),
                Words(
                    en='The theorem says "at most". Remember the bound of 117 beside the real 7.',
                    zh="定理说的是“最多”。想想刚才的上界 117 和实际的 7。",
                ),
            ),
            Option(
                Words(en="The bound, but not the real count", zh="上界会，实际更新次数不会"),
                Words(
                    en="The bound covers the worst case. From γ = 0.2 to 0.02, the typical count only goes from 6 to 24.",
                    zh="上界管的是最坏的情况。γ 从 0.2 缩小到 0.02，典型的更新次数只从 6 涨到 24。",
                ),
                right=True,
            ),
        ],
    ),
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
