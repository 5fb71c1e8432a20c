"""The exercises of lesson 02: the single-layer perceptron, updated once per epoch."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import Perceptron
from perceptron_lab.datasets import six_points
from perceptron_lab.exercises import (
    Feedback,
    Function,
    Goal,
    Miss,
    Mistake,
    Value,
    Words,
    numbers,
    same,
)
from perceptron_lab.net_input import Array, with_ones

POINTS, LABELS, START, ETA = [[2, 1], [3, 2], [1, 0]], [1, 1, -1], [0, -1, 1], 0.5
LARGEST_RATE, MOST_EPOCHS = 0.1, 12


def after_one_epoch() -> Array:
    return Perceptron(eta=ETA, epochs=1, batch_size=None, init=START).fit(POINTS, LABELS).w_


class WeightsAtAnyScale(Function):
    """Any positive multiple of the reference's weights gives the same boundary, so it is right."""

    def assess(self, answer: Any) -> Feedback:
        def rescaled_if_right(*line: float) -> Any:
            weights, wanted = answer(*line), self.reference(*line)
            try:
                is_multiple = same(np.divide(weights, abs(weights[2])), wanted)
            except (TypeError, IndexError):  # not three numbers: shown to the learner as it is
                return weights
            return wanted if is_multiple else weights

        return super().assess(rescaled_if_right if callable(answer) else answer)


def boundary_cases() -> list[dict[str, Any]]:
    X = with_ones(six_points().X)
    weights = [[-5, 1, 1], [0, 0, 0], [-3, 0, 1], [-6, 1, 1], [4.5, -1, 0]]
    return [{"X": X, "w": np.array(w, dtype=float)} for w in weights]


def judge_bad_start(view: Any) -> Miss | None:
    given = {"eta": view.eta, "epoch": view.epoch}
    if view.eta > LARGEST_RATE:
        return Miss("rate_too_large", given, f"≤ {LARGEST_RATE}", view.eta)
    if view.errors:
        return Miss("still_wrong", given, 0, view.errors, "misclassified")
    if view.model.n_epochs_ > MOST_EPOCHS:
        return Miss("too_slow", given, f"≤ {MOST_EPOCHS}", view.model.n_epochs_, "epochs")
    return None


def random_points(random: Generator, size: int) -> dict[str, Any]:
    return {"X": with_ones(numbers(random, size, 2)), "w": numbers(random, 3)}


EXERCISES = [
    Value(
        "02-one-epoch",
        expected=after_one_epoch(),
        given={"w": START, "eta": ETA, "X": POINTS, "Y": LABELS},
        hints=[
            Words(
                en="Put $x_0 = 1$ in front of each sample. Then find its net input, its output and its error.",
                zh="先给每个样本添上 $x_0 = 1$，再依次算净输入、输出和误差。",
            ),
            Words(
                en="All three net inputs are −1. Which samples does that get wrong, and what is their error?",
                zh="三个净输入都是 −1。哪些样本被分错了？它们的误差是多少？",
            ),
            Words(
                en="The errors are 2, 2 and 0. Add 0.5 × 2 × (1, 2, 1) and 0.5 × 2 × (1, 3, 2) to the old weights.",
                zh="误差是 2、2、0。把 0.5 × 2 × (1, 2, 1) 和 0.5 × 2 × (1, 3, 2) 都加到原来的权重上。",
            ),
        ],
        mistakes=[
            Mistake("flipped_sign", [-2, -6, -2]),
            Mistake("forgot_bias", [0, 4, 4]),
            Mistake("forgot_rate", [4, 9, 7]),
            Mistake("mean_for_sum", [2 / 3, 2 / 3, 2]),
            Mistake(
                "one_at_a_time",
                [0, 0, 2],
                Words(
                    en="You changed the weights after each sample. A full batch judges all three with the old weights, then updates once.",
                    zh="你每看一个样本就改了一次权重。全批量更新要先用旧权重判断全部三个样本，再一次改完。",
                ),
            ),
            Mistake(
                "change_only",
                [2, 5, 3],
                Words(
                    en="This is the change. Add it to the old weights.",
                    zh="这是改变量，还要把它加到原来的权重上。",
                ),
            ),
            Mistake(
                "error_of_one",
                [1, 1.5, 2.5],
                Words(
                    en="Your change is half of what it should be. The error is 1 − (−1) = 2, not 1.",
                    zh="改变量只有应有的一半。误差是 1 − (−1) = 2，不是 1。",
                ),
            ),
        ],
        correct=Words(
            en="The third sample was right, so it played no part.",
            zh="第三个样本本来就对，所以没有起作用。",
        ),
    ),
    WeightsAtAnyScale(
        "02-line-to-weights",
        reference=lambda k, d: [-d, -k, 1],
        cases=[{"k": k, "d": d} for k, d in [(2, 3), (-1, 5), (0, 1.5), (0.25, 0)]],
        random_case=lambda random, size: {"k": numbers(random), "d": numbers(random)},
        hints=[
            Words(
                en='Write "the point is on or above the line" as an inequality.',
                zh="把“点在直线上或它的上方”写成一个不等式。",
            ),
            Words(
                en=r"It is $x_2 \ge k x_1 + d$. Move everything to the left, so that it ends in $\ge 0$.",
                zh=r"这个不等式是 $x_2 \ge k x_1 + d$。把各项都移到左边，让右边只剩 0。",
            ),
            Words(
                en=r"Compare $-d - k x_1 + x_2 \ge 0$ with $w_0 + w_1 x_1 + w_2 x_2 \ge 0$, term by term.",
                zh=r"把 $-d - k x_1 + x_2 \ge 0$ 和 $w_0 + w_1 x_1 + w_2 x_2 \ge 0$ 逐项对照。",
            ),
        ],
        mistakes=[
            Mistake(
                "sides_swapped",
                lambda k, d: [d, k, -1],
                Words(
                    en="The line is right, but the positive class is below it. Going up should raise z.",
                    zh="直线对了，但正类在它的下方。往上走时 z 应当变大。",
                ),
            ),
            Mistake(
                "signs_kept",
                lambda k, d: [d, k, 1],
                Words(
                    en="A term changes its sign when it moves to the other side of the inequality.",
                    zh="把一项移到不等号的另一边时，要变号。",
                ),
            ),
            Mistake(
                "bias_not_first",
                lambda k, d: [-k, -d, 1],
                Words(
                    en="The first two are swapped. The bias w0 comes first, and w1 is the number that multiplies x1.",
                    zh="前两个数写反了。偏置 w0 在最前面，w1 是 x1 的系数。",
                ),
            ),
        ],
        wrong=Words(
            en="Your weights should be a positive multiple of these. Put a point of the line into z: do you get 0?",
            zh="你的权重应当是下面这组权重的正数倍。把直线上的一个点代入 z，看看是不是 0。",
        ),
        correct=Words(
            en="Any positive multiple of your weights would do as well.",
            zh="把你的权重同乘任何一个正数，也同样正确。",
        ),
    ),
    Function(
        "02-vanishing-points",
        reference=lambda X, w: (sum(X @ w < 0), sum(X @ w >= 0)),
        cases=boundary_cases,
        buggy=lambda X, w: (sum(X @ w < 0), sum(X @ w > 0)),
        random_case=random_points,
        hints=[
            Words(
                en="Run `np.sign(np.array([-2, 0, 3]))`. How many different values can it give?",
                zh="运行 `np.sign(np.array([-2, 0, 3]))`。它一共能给出几种值？",
            ),
            Words(
                en="A point exactly on the boundary has $z = 0$. Which of the two counts is it in?",
                zh="正好落在边界上的点，$z = 0$。它被算进了哪一类？",
            ),
            Words(
                en="In this course $z = 0$ is positive. Replace `np.sign` with something that only ever gives −1 or +1.",
                zh="本课程约定 $z = 0$ 算正类。把 `np.sign` 换成一个只会给出 −1 或 +1 的函数。",
            ),
        ],
        mistakes=[
            Mistake("wrong_tie", lambda X, w: (sum(X @ w <= 0), sum(X @ w > 0))),
            Mistake(
                "counted_twice",
                lambda X, w: (sum(X @ w <= 0), sum(X @ w >= 0)),
                Words(
                    en="A point on the boundary is now in both counts. It should be positive only.",
                    zh="边界上的点被数了两次。它应当只算正类。",
                ),
            ),
        ],
        correct=Words(
            en="Every point now has a class, even one on the boundary.",
            zh="现在每个点都有了类别，边界上的点也不例外。",
        ),
    ),
    Goal(
        "02-bad-start",
        judge_bad_start,
        in_explorer=True,
        fixed={
            "model": Perceptron,
            "data": six_points(),
            "init": [0, 1, -1],
            "batch_size": None,
            "standardize": False,
        },
        hints=[
            Words(
                en="Drag **Epoch** to the far right first, so that you see how each rate ends.",
                zh="先把**轮数**拖到最右边，这样就能看到每个学习率的最终结果。",
            ),
            Words(
                en="Raise the rate one notch at a time, and watch where the curve reaches 0. The arrow keys help.",
                zh="一格一格地调大学习率，看曲线在第几轮降到 0。用键盘上的方向键更方便。",
            ),
            Words(
                en="The largest rate allowed is not the best. Look between 0.03 and 0.06.",
                zh="允许的最大学习率并不是最好的。在 0.03 和 0.06 之间找一找。",
            ),
        ],
        mistakes=[
            Mistake(
                "rate_too_large",
                words=Words(
                    en="The learning rate is above the limit.", zh="学习率超过了题目的限制。"
                ),
            ),
            Mistake(
                "still_wrong",
                words=Words(
                    en="Some points are still misclassified at this epoch. Move Epoch to the right, or try another rate.",
                    zh="这一轮还有点被分错。请把轮数往右拖，或者换一个学习率。",
                ),
            ),
            Mistake(
                "too_slow",
                words=Words(
                    en="It converges, but takes too many epochs. Try another rate.",
                    zh="收敛了，但用的轮数太多。请换一个学习率。",
                ),
            ),
        ],
        correct=Words(
            en="Now try the rates on either side. Is the trend smooth?",
            zh="再试试它两边的学习率，轮数的变化平滑吗？",
        ),
    ),
]
