"""The exercises of lesson 02: the single-layer perceptron, updated once per epoch."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import Perceptron
from perceptron_lab.datasets import six_points
from perceptron_lab.exercises import (
    Choice,
    Function,
    Mistake,
    Option,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

POINTS, LABELS, START, ETA = [[2, 1], [3, 2], [1, 0]], [1, 1, -1], [0, -1, 1], 0.5


def after_one_epoch() -> Array:
    return Perceptron(eta=ETA, epochs=1, batch_size=None, init=START).fit(POINTS, LABELS).w_


def boundary_cases() -> list[dict[str, Any]]:
    X = with_ones(six_points().X)
    weights = [[-5, 1, 1], [0, 0, 0], [-3, 0, 1], [-6, 1, 1], [4.5, -1, 0]]
    return [{"X": X, "w": np.array(w, dtype=float)} for w in weights]


def random_points(random: Generator, size: int) -> dict[str, Any]:
    return {"X": with_ones(numbers(random, size, 2)), "w": numbers(random, 3)}


def training(
    output: Callable[[Array], Array] = Perceptron.activation,
    change: Callable[[Array, Array, float], Array] = lambda errors, inputs, eta: (
        eta * errors @ inputs
    ),
) -> Callable[..., list[Array]]:
    """The batch loop, with one part replaced if it is to be a mistake."""

    def train(X: Array, y: Array, eta: float, epochs: int, start: Array) -> list[Array]:
        inputs, path = with_ones(X), [start]
        for _ in range(epochs):
            path.append(path[-1] + change(y - output(inputs @ path[-1]), inputs, eta))
        return path

    return train


train = training()


def random_run(random: Generator, size: int) -> dict[str, Any]:
    return {
        "X": numbers(random, size + 1, 2),
        "y": labels(random, size + 1),
        "eta": random.choice([0.25, 0.5, 2]),
        "epochs": int(random.integers(1, 5)),
        "start": numbers(random, 3),
    }


EXERCISES = [
    Choice(
        "02-recall-tie",
        question=Words(
            en="An MP neuron has the weights (2, −1) and the threshold 1. What does it output for (1, 1)?",
            zh="一个 M-P 神经元的权重是 (2, −1)，阈值是 1。输入 (1, 1) 时，它输出什么？",
        ),
        options=[
            Option(
                Words(en="0", zh="0"),
                Words(
                    en="The sum is 2 − 1 = 1. What happens when it equals the threshold?",
                    zh="加权和是 2 − 1 = 1。正好等于阈值时算什么？",
                ),
            ),
            Option(
                Words(en="1", zh="1"),
                Words(
                    en="The sum equals the threshold, and a tie fires.",
                    zh="加权和正好等于阈值，这也算达到。",
                ),
                right=True,
            ),
            Option(
                Words(en="3", zh="3"),
                Words(
                    en="The output is only ever 0 or 1. Compare the weighted sum with the threshold.",
                    zh="输出只能是 0 或 1。要拿加权和去和阈值比较。",
                ),
            ),
        ],
        lesson="01",
    ),
    Choice(
        "02-recall-threshold",
        question=Words(
            en="You change only a neuron's threshold. What does its line do?",
            zh="只改变神经元的阈值，它的直线会怎样？",
        ),
        options=[
            Option(
                Words(en="It slides", zh="平移"),
                Words(
                    en="The weights set its direction, and the threshold sets how far along it lies.",
                    zh="权重决定直线的方向，阈值决定它的位置。",
                ),
                right=True,
            ),
            Option(
                Words(en="It turns", zh="转动"),
                Words(en="Turning needs a change of a weight.", zh="要让直线转动，得改变权重。"),
            ),
            Option(
                Words(en="It bends", zh="变弯"),
                Words(
                    en="The points where a weighted sum equals a number always form a straight line.",
                    zh="加权和等于某个数的那些点，总是排成一条直线。",
                ),
            ),
        ],
        lesson="01",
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
    Choice(
        "02-predict-update",
        question=Words(
            en="Of six points, only (3, 2) is wrong, and its label is −1. We update the weights $(-0.9, 0, 0.6)$ for it, with $\\eta = 0.3$. How many points are wrong afterwards?",
            zh="六个点里只有负类的 (3, 2) 分错了。取 $\\eta = 0.3$，针对它把权重 $(-0.9, 0, 0.6)$ 更新一次。之后有几个点分错？",
        ),
        options=[
            Option(
                Words(en="None", zh="一个也没有"),
                Words(
                    en="The update helps that point, but all six share the same weights. How large is the change compared with them?",
                    zh="更新确实对这个点有利，可是六个点共用一组权重。和原来的权重相比，改变量有多大？",
                ),
            ),
            Option(
                Words(en="Still one", zh="还是一个"),
                Words(
                    en="The change is 0.3 × (−2) × (1, 3, 2), which is large compared with these weights.",
                    zh="改变量是 0.3 × (−2) × (1, 3, 2)，和原来的权重相比可不小。",
                ),
            ),
            Option(
                Words(en="More than one", zh="不止一个"),
                Words(
                    en="The step is so large that every output becomes −1. That point is now right, and the three positive points are wrong.",
                    zh="这一步迈得太大，六个输出全成了 −1。这个点是对了，三个正类的点却错了。",
                ),
                right=True,
            ),
        ],
    ),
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
    Function(
        "02-train",
        reference=train,
        cases=[],
        random_case=random_run,
        hints=[
            Words(
                en="Each blank is one line. The error is the label minus the output.",
                zh="每个空只要一行。误差等于标签减去输出。",
            ),
            Words(
                en="`step(inputs @ w)` gives all the outputs, and `y` holds all the labels.",
                zh="`step(inputs @ w)` 给出全部输出，`y` 是全部标签。",
            ),
            Words(
                en="`errors @ inputs` adds up the changes. Multiply that by `eta`, and add it to `w`.",
                zh="`errors @ inputs` 把各个改变量加在一起。乘以 `eta`，再加到 `w` 上。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign", training(change=lambda errors, inputs, eta: -eta * errors @ inputs)
            ),
            Mistake("forgot_rate", training(change=lambda errors, inputs, eta: errors @ inputs)),
            Mistake("used_sign", training(np.sign)),
            Mistake("zero_one_outputs", training(lambda z: z >= 0)),
            Mistake("wrong_tie", training(lambda z: np.where(z > 0, 1, -1))),
            Mistake("returned_early", lambda X, y, eta, epochs, start: train(X, y, eta, 1, start)),
            Mistake(
                "no_step",
                training(lambda z: z),
                Words(
                    en="The error uses the net input. Pass that through `step` first, to get outputs of −1 or +1.",
                    zh="误差是用净输入算的。要先经过 `step`，得到 −1 或 +1 的输出。",
                ),
            ),
            Mistake(
                "same_array",
                lambda *run: [train(*run)[-1]] * len(train(*run)),
                Words(
                    en="Every entry of `path` is the same array, because `+=` changes it in place. Write `w = w + ...` to make a new one.",
                    zh="`path` 里的每一项都是同一个数组，因为 `+=` 是在原处修改。请写成 `w = w + ...`，生成新的数组。",
                ),
            ),
        ],
        correct=Words(
            en="That is a complete learning algorithm, and you wrote it.",
            zh="这就是一个完整的学习算法，是你亲手写的。",
        ),
    ),
    Choice(
        "02-predict-curve",
        question=Words(
            en="A line can separate the six points. As the perceptron trains on them, what does the number of misclassified points do?",
            zh="这六个点能被一条直线分开。感知机在它们上面训练时，分错的点数会怎样变化？",
        ),
        options=[
            Option(
                Words(en="It falls steadily to 0", zh="一路下降到 0"),
                Words(
                    en="An update attends only to the wrong points, so it can spoil points that were right.",
                    zh="更新只照顾分错的点，所以可能连累原来分对的点。",
                ),
            ),
            Option(
                Words(en="It jumps about, then reaches 0", zh="上下跳动，最后到 0"),
                Words(
                    en="The line overshoots many times, but when a separating line exists, the perceptron finds one.",
                    zh="直线会一再走过头，但只要存在能分开两类的直线，感知机就一定能找到一条。",
                ),
                right=True,
            ),
            Option(
                Words(en="It jumps about for ever", zh="永远上下跳动"),
                Words(
                    en="It can look that way for a while, but the corrections build up in the weights. Watch to the end.",
                    zh="有一阵子看起来是这样，但每次纠正都积累在权重里。请看到最后。",
                ),
            ),
        ],
    ),
]
