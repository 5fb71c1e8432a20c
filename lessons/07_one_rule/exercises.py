"""Lesson 07: three learners, one rule."""

from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression, datasets
from perceptron_lab.exercises import (
    Feedback,
    Function,
    Goal,
    Miss,
    Mistake,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.guard import guarded
from perceptron_lab.net_input import Array

TEMPERATURES = np.array([10.0, 14, 18, 22, 26, 30, 34])
COLD, COMFORTABLE, HOT = [0, 1], [2, 3, 4], [5, 6]

WANTED = Words(
    en="7 numbers that set the middle three apart", zh="7 个数，能把中间三个和两头的区分开"
)


def log_loss(z: Array, y: Array) -> float:
    return float(LogisticRegression.loss(z, y).sum())


def log_loss_cases() -> list[dict[str, Any]]:
    return [
        {"z": np.array([-2.0]), "y": np.array([0])},
        {"z": np.array([1.0, 3.0]), "y": np.array([1, 0])},
        {"z": np.array([0.0, -1.5, 2.0, -0.5]), "y": np.array([0, 1, 1, 0])},
    ]


def one_point_moved(view: Any) -> Miss | None:
    gate, data = datasets.xor(), view.data
    if len(data.y) != len(gate.y) or ((data.y == data.y.max()) != gate.y).any():
        return Miss("other_points", None, gate.y, data.y)
    moved = (~np.isclose(data.X, gate.X)).any(axis=1).sum()
    if moved != 1:
        return Miss("not_one", {"X": data.X}, 1, moved)
    if view.errors:
        return Miss("errors_remain", {"X": data.X}, 0, view.errors, "misclassified")
    return None


def separates_the_middle(feature: Array) -> bool:
    """Exactly when the middle points are all below, or all above, every cold-to-hot chord."""
    gaps = np.array(
        [
            np.interp(TEMPERATURES[COMFORTABLE], TEMPERATURES[ends], feature[ends])
            - feature[COMFORTABLE]
            for ends in map(list, product(COLD, HOT))
        ]
    )
    return bool((gaps > 0).all() or (gaps < 0).all()) and not _is_straight(feature)


def _is_straight(feature: Array) -> bool:
    return bool(abs(np.diff(feature, 2)).max() <= 1e-9 * abs(feature).max())


class Feature(Goal):
    """A goal whose answer is a function. It is judged by what it makes of the temperatures."""

    def assess(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self.say("wrong", "not_a_function")
        with guarded():
            try:
                feature = answer(TEMPERATURES.copy())
            except (TypeError, ValueError):  # written with `if` or `math`, for one number at a time
                feature = [answer(t) for t in TEMPERATURES]
        if feature is ...:
            return self.say("not_attempted", "blank")
        return self.say("wrong", "no_return") if feature is None else super().assess(feature)


def useful_feature(answer: Any) -> Miss | None:
    feature = np.squeeze(np.asarray(answer, dtype=float))
    given = {"t": TEMPERATURES}
    if feature.shape != TEMPERATURES.shape or not np.isfinite(feature).all():
        return Miss("one_each", given, WANTED, feature)
    if separates_the_middle(feature):
        return None
    return Miss("straight" if _is_straight(feature) else "inseparable", given, WANTED, feature)


def random_net_inputs(random: Generator, size: int) -> dict[str, Any]:
    return {"z": numbers(random, size), "y": labels(random, size, (0, 1))}


EXERCISES = [
    Value(
        "07-pull",
        expected=[0, 3, -LogisticRegression.activation(np.array(-4.0))],
        given={"z": -4},
        hints=[
            Words(
                en="Each model has its own target for a negative sample. See the table at the start of the lesson.",
                zh="负类样本的目标值，三个模型不全一样。看看本课开头的表格。",
            ),
            Words(
                en="The targets are −1, −1 and 0. Now work out the three outputs $f(-4)$.",
                zh="目标值依次是 −1、−1 和 0。再算出三个输出 $f(-4)$。",
            ),
            Words(
                en="The outputs are −1, −4 and 0.018. Subtract each from its target.",
                zh="输出依次是 −1、−4 和 0.018。用各自的目标值去减。",
            ),
        ],
        mistakes=[
            Mistake("flipped_sign", [0, -3, 0.018]),
            Mistake("wrong_labels", [0, 3, -1.018]),
            Mistake(
                "zero_for_adaline",
                [0, 4, -0.018],
                Words(
                    en="Adaline's target for a negative sample is −1. Only logistic regression uses 0.",
                    zh="Adaline 的负类目标值是 −1，只有逻辑回归才用 0。",
                ),
            ),
            Mistake(
                "positive_targets",
                [2, 5, 0.982],
                Words(
                    en="These are the errors of a positive sample. This one is negative, so its target is −1 or 0.",
                    zh="这是正类样本的误差。题中的样本是负类，目标值是 −1 或 0。",
                ),
            ),
            Mistake("thresholded_output", [0, 0, -0.018]),
            Mistake(
                "probability_for_error",
                [0, 3, 0.018],
                Words(
                    en="0.018 is logistic regression's output. Its error is the target, 0, minus that.",
                    zh="0.018 是逻辑回归的输出。误差要用目标值 0 去减它。",
                ),
            ),
        ],
        correct=Words(
            en="Only Adaline pulls this sample back towards the boundary.",
            zh="只有 Adaline 把这个样本往边界的方向拉。",
        ),
    ),
    Function(
        "07-log-loss",
        log_loss,
        log_loss_cases,
        buggy=lambda z, y: log_loss(y * z, np.ones_like(y)),
        random_case=random_net_inputs,
        hints=[
            Words(
                en="Work out `m` for a negative sample with $z = -2$. What should its margin be?",
                zh="取一个 $z = -2$ 的负类样本，算算代码里的 `m`。它的间隔本该是多少？",
            ),
            Words(
                en="The formula $m = yz$ assumes that a negative sample has $y = -1$.",
                zh="公式 $m = yz$ 假定负类的 $y = -1$。",
            ),
            Words(
                en="Turn 0/1 into −1/+1 first. Try doubling `y` and subtracting something.",
                zh="先把 0/1 变成 −1/+1。试试把 `y` 乘以 2，再减去一个数。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda z, y: log_loss(-z, y),
                Words(
                    en="The margin's sign is flipped. A sample on the right side has a positive margin and a small loss.",
                    zh="间隔的符号反了。分对的样本，间隔为正，损失应当很小。",
                ),
            ),
            Mistake("mean_for_sum", lambda z, y: log_loss(z, y) / len(y)),
            Mistake(
                "ignores_labels",
                lambda z, y: log_loss(z, np.ones_like(y)),
                Words(
                    en="Every sample is now treated as positive. For a negative sample the margin is `-z`.",
                    zh="现在所有样本都被当成了正类。负类样本的间隔是 `-z`。",
                ),
            ),
        ],
    ),
    Goal(
        "07-move-one",
        one_point_moved,
        in_explorer=True,
        hints=[
            Words(
                en="Imagine the segment between the two triangles, and the one between the two circles.",
                zh="想象两个三角形之间的线段，以及两个圆点之间的线段。",
            ),
            Words(
                en="No line works while the segments cross. Pull them well apart.",
                zh="只要两条线段相交，就没有直线能分开。让它们离得远一些。",
            ),
            Words(
                en="Choose Move, and drag the circle at (1, 1) most of the way to the other circle.",
                zh="选“移动”，把 (1, 1) 处的圆点拖到另一个圆点附近。",
            ),
        ],
        mistakes=[
            Mistake(
                "other_points",
                words=Words(
                    en="Keep the four points and their labels, shown below. Press Reset and use only Move.",
                    zh="四个点和它们的标签要保持原样（见下）。请点“还原”，然后只用“移动”。",
                ),
            ),
            Mistake(
                "not_one",
                words=Words(
                    en="The number of points moved must be exactly one. Press Reset to start again.",
                    zh="移动过的点必须正好是一个。可以点“还原”重来。",
                ),
            ),
            Mistake(
                "errors_remain",
                words=Words(
                    en="Some points are still misclassified. Is Epoch at its end? If so, pull the two segments further apart.",
                    zh="还有点被分错。“轮数”拖到最右边了吗？如果拖了，就让两条线段再离远一些。",
                ),
            ),
        ],
        correct=Words(
            en="The segments no longer cross, so a line fits between them.",
            zh="两条线段不再相交，直线就能从中间穿过去了。",
        ),
    ),
    Feature(
        "07-feature",
        useful_feature,
        hints=[
            Words(
                en="What do 10 degrees and 34 degrees have in common that 22 does not?",
                zh="10 度和 34 度有什么共同点，是 22 度没有的？",
            ),
            Words(
                en="Look for a number that is small in the middle and large at both ends.",
                zh="找一个中间小、两头大的量。",
            ),
            Words(
                en="Start from `t - 22`, and get rid of its sign.",
                zh="从 `t - 22` 出发，想办法去掉它的正负号。",
            ),
        ],
        mistakes=[
            Mistake(
                "one_each",
                words=Words(
                    en="Return one finite number for each temperature: the new feature alone.",
                    zh="每个气温要对应一个有限的数。只返回新特征就行。",
                ),
            ),
            Mistake(
                "straight",
                words=Words(
                    en="This is `t` scaled and shifted, which the weights and bias can already do. The feature needs a bend.",
                    zh="这只是把 `t` 缩放、平移了一下，权重和偏置本来就能做到。新特征得“拐弯”才行。",
                ),
            ),
            Mistake(
                "inseparable",
                words=Words(
                    en="Sketch your feature against `t`. No line has the middle three points on one side and the rest on the other.",
                    zh="以 `t` 为横轴画出你的特征看看：还没有一条直线能把中间三个点和其余的点分开。",
                ),
            ),
        ],
        correct=Words(
            en="With your feature as a second axis, a line separates the classes.",
            zh="把你的特征当作第二根坐标轴，一条直线就能分开两类。",
        ),
    ),
]
