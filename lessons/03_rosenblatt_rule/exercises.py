"""The exercises of lesson 03: Rosenblatt's rule, one sample at a time."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import Perceptron
from perceptron_lab.datasets import Dataset, iris, six_points
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

POINTS, LABELS, START, ETA = [[1, 2], [2, 3], [-1, -1]], [1, 1, -1], [0, 1, -1], 0.5
SMALLEST_GAP = 1e-9

NO_LINE = Words(en="not linearly separable", zh="线性不可分")
A_LINE = Words(en="linearly separable", zh="线性可分")


def outputs(X: Array, w: Array) -> Array:
    return Perceptron.activation(with_ones(X) @ w)


def counting_cases() -> list[dict[str, Any]]:
    six, flowers = six_points(), iris()
    tried = [(six, w) for w in ([-1.5, 0, 1], [-5, 1, 1], [0.5, 1, -1], [-6, 1, 1], [0, 0, 0])]
    tried.append((flowers, [-5.25, 1, 0]))
    return [{"X": data.X, "y": data.y, "w": np.array(w, dtype=float)} for data, w in tried]


def one_epoch(X: Array, y: Array, w: Array, eta: float, batch_size: int | None = 1) -> Array:
    return Perceptron(eta=eta, epochs=1, batch_size=batch_size, init=w).fit(X[:, 1:], y).w_


def ties_negative(X: Array, y: Array, w: Array, eta: float) -> Array:
    """Swapping the classes and the sides leaves everything alone, except where a tie goes."""
    return -one_epoch(X, -y, -w, eta)


def epoch_cases() -> list[dict[str, Any]]:
    """None is the by-hand exercise, whose answer the feedback would give away."""
    six = six_points()
    tried = [
        (np.array([[2, 1], [3, 1], [0, 2]]), np.array([1, 1, -1]), [0, -1, 1], 0.5),
        (six.X, six.y, [0, 0, 0], 0.5),
        (six.X, six.y, [1, -2, 0.5], 0.25),
    ]
    return [
        {"X": with_ones(X), "y": y, "w": np.array(w, dtype=float), "eta": eta}
        for X, y, w, eta in tried
    ]


def is_separable(points: Array, is_positive: Array) -> bool:
    """Whether a line separates two classes in the plane.

    The shortest way from one class's outline to the other's runs from a point to a point, or at
    right angles to the segment between two points. So only those directions need trying.
    """
    between = (points[:, None] - points).reshape(-1, 2)
    directions = np.vstack([between, between[:, ::-1] * [1, -1]])
    along = points @ directions.T
    gaps = along[is_positive].min(axis=0) - along[~is_positive].max(axis=0)
    return bool((gaps > SMALLEST_GAP).any())


def samples(data: Dataset) -> Counter[tuple[float, ...]]:
    return Counter(map(tuple, np.column_stack([data.X, data.y]).tolist()))


def judge_never_rest(view: Any) -> Miss | None:
    now, original = samples(view.data), samples(six_points())
    added, lost = list((now - original).elements()), original - now
    if lost:
        return Miss("originals_changed", None, original.total(), original.total() - lost.total())
    if len(added) != 1:
        return Miss("not_one_point", None, 1, len(added))
    if is_separable(view.data.X, view.data.y == 1):
        given = {"x": added[0][:2], "y": added[0][2]}
        return Miss("still_separable", given, NO_LINE, A_LINE)
    return None


def random_samples(random: Generator, size: int) -> dict[str, Any]:
    return {"X": numbers(random, size, 2), "y": labels(random, size), "w": numbers(random, 3)}


def random_epoch(random: Generator, size: int) -> dict[str, Any]:
    X, y = with_ones(numbers(random, size + 1, 2)), labels(random, size + 1)
    return {"X": X, "y": y, "w": numbers(random, 3), "eta": random.choice([0.25, 0.5, 2])}


def by_rule(X: Array, y: Array, w: Array, eta: float, output: Callable[[Any], Any]) -> Array:
    for x, target in zip(X, y, strict=True):
        w = w + eta * (target - output(x @ w)) * x
    return w


def count_updates(X: Array, y: Array, w: Array) -> int:
    """What the lesson's `one_epoch` counts, at the lesson's rate."""
    updates = 0
    for x, target in zip(X, y, strict=True):
        error = target - (1 if w[0] + w[1:] @ x >= 0 else -1)
        w = w + 0.1 * error * np.append(1, x)
        updates += error != 0
    return updates


EXERCISES = [
    Choice(
        "03-recall-batch",
        question=Words(
            en="In one full batch epoch, three points are wrong. How often do the weights change?",
            zh="全批量训练的某一轮里，有三个点分错了。这一轮权重改动几次？",
        ),
        options=[
            Option(
                Words(en="Once", zh="一次"),
                Words(
                    en="The three changes are added up and made together.",
                    zh="三个改变量加在一起，一次改完。",
                ),
                right=True,
            ),
            Option(
                Words(en="Three times", zh="三次"),
                Words(
                    en="Each of the three asks for a change, but full batch adds these up first.",
                    zh="三个点各要求一个改变量，但全批量会先把它们加起来。",
                ),
            ),
            Option(
                Words(en="Once for every point", zh="每个点一次"),
                Words(
                    en="Correct points ask for no change, and the others' changes are added up first.",
                    zh="分对的点不要求改动，其余各点的改变量会先加在一起。",
                ),
            ),
        ],
        lesson="02",
    ),
    Choice(
        "03-recall-separable",
        question=Words(en="Which rule is not linearly separable?", zh="哪一种规则不是线性可分的？"),
        options=[
            Option(
                Words(en="OR", zh="或"),
                Words(
                    en="A line can cut off the corner (0, 0), which is all that OR needs.",
                    zh="用一条直线切下 (0, 0) 这个角，就得到了“或”。",
                ),
            ),
            Option(
                Words(en="NAND", zh="与非"),
                Words(
                    en="NAND uses the same line as AND, with the sides swapped.",
                    zh="“与非”和“与”用的是同一条直线，只是两侧互换。",
                ),
            ),
            Option(
                Words(en="XOR", zh="异或"),
                Words(
                    en="Its two diagonals cross, so no line can keep them on opposite sides.",
                    zh="它的两条对角线相交，没有直线能把它们分在两侧。",
                ),
                right=True,
            ),
        ],
        lesson="01",
    ),
    Value(
        "03-by-hand",
        expected=Perceptron(eta=ETA, epochs=1, init=START).fit(POINTS, LABELS).w_,
        given={"w": START, "eta": ETA, "X": POINTS, "y": LABELS},
        hints=[
            Words(
                en="For each sample in turn: net input, output, error, update. Then go on with the new weights.",
                zh="对每个样本依次算：净输入、输出、误差、更新。然后带着新的权重看下一个。",
            ),
            Words(
                en="The first sample has $z = 0 + 1 - 2 = -1$, so its error is 2. Remember to update $w_0$ too.",
                zh="第一个样本的 $z = 0 + 1 - 2 = -1$，所以误差是 2。别忘了 $w_0$ 也要更新。",
            ),
            Words(
                en="Add 0.5 × 2 × (1, 1, 2) to the weights. With the result, is either of the other samples still wrong?",
                zh="给权重加上 0.5 × 2 × (1, 1, 2)。用得到的新权重，后两个样本还会判错吗？",
            ),
        ],
        mistakes=[
            Mistake(
                "old_weights",
                [1, 5, 5],
                Words(
                    en="You judged all three samples with the starting weights, which is full batch. Use the new weights as soon as they change.",
                    zh="你用最初的权重判断了全部三个样本，那是全批量更新。权重一变，就要马上用新的。",
                ),
            ),
            Mistake("forgot_bias", [0, 2, 1]),
            Mistake("forgot_rate", [2, 3, 3]),
            Mistake(
                "error_of_one",
                [0.5, 1.5, 0],
                Words(
                    en="Your change is half of what it should be. The error is 1 − (−1) = 2, not 1.",
                    zh="改变量只有应有的一半。误差是 1 − (−1) = 2，不是 1。",
                ),
            ),
        ],
        correct=Words(
            en="One update was enough for all three samples.", zh="一次更新，三个样本就都对了。"
        ),
    ),
    Choice(
        "03-predict-updates",
        question=Words(
            en="The first epoch sees 50 setosa, then 50 versicolor, and makes only 2 updates. How many flowers does its final line misclassify?",
            zh="第 1 轮先看 50 朵山鸢尾，再看 50 朵变色鸢尾，只更新了 2 次。这一轮结束时的直线，会分错几朵花？",
        ),
        options=[
            Option(
                Words(en="0", zh="0 朵"),
                Words(
                    en="Each mistake was corrected, but a later update can spoil flowers that were right before.",
                    zh="每个错误都纠正过了，但后面的更新可能把前面判对的花又弄错。",
                ),
            ),
            Option(
                Words(en="2", zh="2 朵"),
                Words(
                    en="That counts mistakes while the weights were changing. The final line has not been tried on the earlier flowers.",
                    zh="2 是权重边变边数出来的。最后这条直线，还没有在前面的花上试过。",
                ),
            ),
            Option(
                Words(en="50", zh="50 朵"),
                Words(
                    en="Flower 1 makes it call everything setosa, which suits the next 49. Flower 51 makes it call everything versicolor, which suits the rest.",
                    zh="第 1 朵花让它把所有的花都判成山鸢尾，接下来的 49 朵恰好都是；第 51 朵又让它全判成变色鸢尾，剩下的恰好也都是。",
                ),
                right=True,
            ),
        ],
    ),
    Function(
        "03-count-errors",
        reference=lambda X, y, w: sum(outputs(X, w) != y),
        cases=counting_cases,
        random_case=random_samples,
        hints=[
            Words(
                en="Start a counter at 0, and go through the samples with their labels.",
                zh="把计数器设为 0，然后逐个查看样本和它的标签。",
            ),
            Words(
                en="`for x, target in zip(X, y):` gives the pairs. Do not change `w` inside the loop.",
                zh="`for x, target in zip(X, y):` 可以成对地取出它们。循环里不要改动 `w`。",
            ),
            Words(
                en="Add 1 whenever `predict(x, w) != target`, and return the counter after the loop has ended.",
                zh="每当 `predict(x, w) != target` 就加 1，等循环结束以后再返回计数器。",
            ),
        ],
        mistakes=[
            Mistake(
                "counted_right",
                lambda X, y, w: sum(outputs(X, w) == y),
                Words(
                    en="You counted the samples that are right. Count the others.",
                    zh="你数的是分对的样本，题目要的是分错的。",
                ),
            ),
            Mistake(
                "errors_cancel",
                lambda X, y, w: sum(y - outputs(X, w)),
                Words(
                    en="You added up the errors, in which +2 and −2 cancel. Count 1 for each wrong sample.",
                    zh="你把误差直接加起来了，+2 和 −2 会互相抵消。每分错一个样本，应当计 1。",
                ),
            ),
            Mistake(
                "returned_early",
                lambda X, y, w: int(outputs(X, w)[0] != y[0]),
                Words(
                    en="Only the first sample is looked at. Is `return` indented inside the loop?",
                    zh="只看了第一个样本。`return` 是不是缩进到循环里面去了？",
                ),
            ),
            Mistake(
                "doubled",
                lambda X, y, w: sum(abs(y - outputs(X, w))),
                Words(
                    en="This is twice the count, because each mistake has an error of size 2.",
                    zh="结果是正确答案的两倍，因为每个错误的误差绝对值是 2。",
                ),
            ),
            Mistake("counted_updates", count_updates),
            Mistake("used_sign", lambda X, y, w: sum(np.sign(with_ones(X) @ w) != y)),
            Mistake("zero_one_outputs", lambda X, y, w: sum((outputs(X, w) > 0) != y)),
            Mistake("forgot_bias", lambda X, y, w: sum(outputs(X, w * [0, 1, 1]) != y)),
            Mistake("wrong_tie", lambda X, y, w: sum(-outputs(X, -w) != y)),
        ],
        correct=Words(
            en="Try it on the weights after epoch 1: `count_errors(X, y, history.weights[1])`.",
            zh="拿第 1 轮结束时的权重试试：`count_errors(X, y, history.weights[1])`。",
        ),
    ),
    Function(
        "03-stale-outputs",
        reference=one_epoch,
        cases=epoch_cases,
        buggy=lambda X, y, w, eta: one_epoch(X, y, w, eta, batch_size=None),
        random_case=random_epoch,
        hints=[
            Words(
                en="When the loop reaches the second sample, which weights was its `output` computed with?",
                zh="循环走到第二个样本时，它的 `output` 是用哪一组权重算出来的？",
            ),
            Words(
                en="`outputs` is computed once, before any update, and never again.",
                zh="`outputs` 只在所有更新之前算了一次，之后再也没有变过。",
            ),
            Words(
                en="Remove `outputs`. Inside the loop, compute `output` from `x @ w`, with a tie counting as +1.",
                zh="去掉 `outputs`，在循环里面用 `x @ w` 算出 `output`，等于 0 时取 +1。",
            ),
        ],
        mistakes=[
            Mistake("wrong_tie", ties_negative),
            Mistake("used_sign", lambda X, y, w, eta: by_rule(X, y, w, eta, np.sign)),
            Mistake(
                "flipped_sign", lambda X, y, w, eta: by_rule(X, y, w, -eta, Perceptron.activation)
            ),
            Mistake(
                "zero_one_outputs", lambda X, y, w, eta: by_rule(X, y, w, eta, lambda z: z >= 0)
            ),
            Mistake(
                "returned_early",
                lambda X, y, w, eta: by_rule(X[:1], y[:1], w, eta, Perceptron.activation),
            ),
            Mistake("forgot_rate", lambda X, y, w, eta: one_epoch(X, y, w, 1)),
        ],
        correct=Words(
            en="Each sample now meets the latest weights.", zh="现在每个样本用的都是最新的权重了。"
        ),
    ),
    Choice(
        "03-predict-inseparable",
        question=Words(
            en="No line separates two classes. What does a perceptron do, given unlimited epochs?",
            zh="两类点无法用直线分开。如果不限轮数，感知机会怎样？",
        ),
        options=[
            Option(
                Words(en="It stops at the best line", zh="停在错得最少的直线上"),
                Words(
                    en="Even the best line gets some point wrong. What does the rule do when it meets that point?",
                    zh="再好的直线也有分错的点。规则遇到这个点会做什么？",
                ),
            ),
            Option(
                Words(en="It keeps moving the line", zh="不停地挪动直线"),
                Words(
                    en="Some point is always wrong, and every mistake brings an update.",
                    zh="总有点被分错，而有错就要更新。",
                ),
                right=True,
            ),
            Option(
                Words(en="It takes ever smaller steps", zh="步子越来越小"),
                Words(
                    en="Nothing in the rule shrinks: the rate is fixed, and a mistake's error is always 2 or −2.",
                    zh="规则里没有会变小的东西：学习率是固定的，分错时的误差总是 2 或 −2。",
                ),
            ),
        ],
    ),
    Goal(
        "03-never-rest",
        judge_never_rest,
        in_explorer=True,
        hints=[
            Words(
                en="If two points are on one side of a line, so is everything between them.",
                zh="如果两个点在直线的同一侧，它们之间的点也都在这一侧。",
            ),
            Words(
                en="Join the three positive points into a triangle. Which side is its inside on?",
                zh="把三个正类的点连成一个三角形。三角形的内部在直线的哪一侧？",
            ),
            Words(
                en="Choose **Add ●** and click inside that triangle, near (4.3, 4).",
                zh="选**添加 ●**，在这个三角形里面点一下，比如 (4.3, 4) 附近。",
            ),
        ],
        mistakes=[
            Mistake(
                "originals_changed",
                words=Words(
                    en="Some of the six points were moved, relabelled or removed. Press Reset and start again. This compares how many are as they were:",
                    zh="原来的六个点有的被移动、换了类别或删除了。请点“还原”重新来。下面比较的是保持原样的点数：",
                ),
            ),
            Mistake(
                "not_one_point",
                words=Words(
                    en="Add exactly one point. This compares the number of points added:",
                    zh="请恰好添加一个点。下面比较的是添加的点数：",
                ),
            ),
            Mistake(
                "still_separable",
                words=Words(
                    en="A line can still separate the classes, even if the perceptron has not found it yet. Try putting your point among those of the other class.",
                    zh="仍然有直线能把两类分开，哪怕感知机暂时还没找到。试着把新的点放到另一类的点中间。",
                ),
            ),
        ],
        correct=Words(
            en="No line separates these seven points, so no rate and no number of epochs will bring it to rest.",
            zh="没有直线能分开这七个点，所以无论学习率多大、训练多少轮，它都停不下来。",
        ),
    ),
]
