"""The exercises of lesson 03b: the Perceptron class, one method at a time."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from perceptron_lab.datasets import iris
from perceptron_lab.exercises import Choice, Method, Mistake, Option, Value, Words, labels, numbers
from perceptron_lab.net_input import Array


class Perceptron:
    """The class that the learner is to write. Each mistake in `fit` replaces one part of it."""

    w_: Array

    def __init__(self, eta: float = 0.1, n_iter: int = 10):
        self.eta = eta
        self.n_iter = n_iter

    def net_input(self, X: Array) -> Array:
        return X @ self.w_[1:] + self.w_[0]

    def predict(self, X: Array) -> Array:
        return np.where(self.net_input(X) >= 0, 1, -1)

    def fit(self, X: Array, y: Array) -> Self:
        self.w_ = np.zeros(1 + X.shape[1])
        self.errors_ = [self.epoch(X, y) for _ in range(self.n_iter)]
        return self

    def epoch(self, X: Array, y: Array) -> int:
        """Learn from each sample, and count the updates."""
        updates = 0
        for x, target in zip(X, y, strict=True):
            error = target - self.predict(x)
            self.w_ = self.w_ + self.change(error, x)
            updates += int(error != 0)
        return updates

    def change(self, error: Array, x: Array) -> Array:
        return self.eta * error * np.append(1, x)


def but(**methods: Callable[..., Any]) -> type:
    return type("Perceptron", (Perceptron,), methods)


def sign(self: Perceptron, X: Array) -> Array:
    return np.sign(self.net_input(X))


def zero_or_one(self: Perceptron, X: Array) -> Array:
    return np.where(self.net_input(X) >= 0, 1, 0)


def tie_is_negative(self: Perceptron, X: Array) -> Array:
    return np.where(self.net_input(X) > 0, 1, -1)


def counts_afterwards(self: Perceptron, X: Array, y: Array) -> int:
    Perceptron.epoch(self, X, y)
    return int(np.sum(self.predict(X) != y))


def returns_after_an_epoch(self: Perceptron, X: Array, y: Array) -> Perceptron:
    self.n_iter = 1
    return Perceptron.fit(self, X, y)


def returns_after_a_sample(self: Perceptron, X: Array, y: Array) -> Perceptron:
    returns_after_an_epoch(self, X[:1], y[:1]).errors_ = []
    return self


def random_settings(random: Generator, size: int) -> dict[str, Any]:
    return {"eta": random.choice([0.25, 0.5, 2]), "n_iter": int(random.integers(1, 5))}


def random_inputs(random: Generator, size: int) -> dict[str, Any]:
    """A matrix of samples or, at the smallest size, one sample alone, as `fit` will pass it."""
    features = int(random.integers(2, 4))
    X = numbers(random, size, features)
    return {"w_": numbers(random, 1 + features), "X": X[0] if size == 1 else X}


def random_training(random: Generator, size: int) -> dict[str, Any]:
    X = numbers(random, size + 1, int(random.integers(2, 4)))
    return random_settings(random, size) | {"X": X, "y": labels(random, size + 1)}


TRAINING, TEST = iris().split(test_share=0.1, seed=0)
TRAINED = Perceptron().fit(TRAINING.X, TRAINING.y)
GUESSES = TRAINED.predict(TEST.X)
RIGHT = np.sum(TEST.y == GUESSES)


EXERCISES = [
    Choice(
        "03-recall-right",
        question=Words(
            en="A perceptron classifies a sample correctly, but only just. What does the update do?",
            zh="感知机把一个样本判对了，但只是勉强判对。这次更新会做什么？",
        ),
        options=[
            Option(
                Words(en="It moves the line a little away", zh="把直线稍微挪远一点"),
                Words(
                    en="The step hides how close it was. The output equals the label, so what is the error?",
                    zh="经过阶跃函数，就看不出有多勉强了。输出等于标签，误差是多少？",
                ),
            ),
            Option(
                Words(en="It changes nothing", zh="什么也不改"),
                Words(en="The error is 0, so the change is 0.", zh="误差是 0，改变量也就是 0。"),
                right=True,
            ),
            Option(
                Words(en="It changes only the bias", zh="只改偏置"),
                Words(
                    en="The bias's change is multiplied by the error too.",
                    zh="偏置的改变量同样要乘以误差。",
                ),
            ),
        ],
        lesson="03",
    ),
    Choice(
        "03-recall-scale",
        question=Words(
            en="Which weights classify every point just as $(1, -2, 3)$ does?",
            zh="哪一组权重对每个点的判断都和 $(1, -2, 3)$ 一样？",
        ),
        options=[
            Option(
                Words(en="$(2, -4, 6)$", zh="$(2, -4, 6)$"),
                Words(
                    en="Multiplying all the weights by a positive number keeps the sign of every z.",
                    zh="所有权重同乘一个正数，每个 z 的符号都不变。",
                ),
                right=True,
            ),
            Option(
                Words(en="$(-1, 2, -3)$", zh="$(-1, 2, -3)$"),
                Words(
                    en="This is the same line, but with its two sides swapped.",
                    zh="直线是同一条，但两侧的类别互换了。",
                ),
            ),
            Option(
                Words(en="$(2, -1, 4)$", zh="$(2, -1, 4)$"),
                Words(
                    en="Adding 1 to each weight changes their ratios, and so the line.",
                    zh="每个权重都加 1，它们的比就变了，直线也就变了。",
                ),
            ),
        ],
        lesson="02b",
    ),
    Choice(
        "03-predict-self",
        question=Words(
            en="`add` adds to `self.total`. After `a = Savings(10)`, `b = Savings(1)` and `a.add(5)`, what is `b.total`?",
            zh="`add` 把钱加到 `self.total` 上。依次运行 `a = Savings(10)`、`b = Savings(1)` 和 `a.add(5)` 之后，`b.total` 是多少？",
        ),
        options=[
            Option(
                Words(en="15", zh="15"),
                Words(
                    en="That is `a.total`. The two objects share their methods, but not their attributes.",
                    zh="15 是 `a.total`。两个对象共用方法，但属性是各自的。",
                ),
            ),
            Option(
                Words(en="6", zh="6"),
                Words(
                    en="`self` is the object before the dot, not the one made last.",
                    zh="`self` 是点号前面的那个对象，不是最后造出来的那个。",
                ),
            ),
            Option(
                Words(en="1", zh="1"),
                Words(
                    en="In `a.add(5)`, `self` is `a`. In the same way, two perceptrons will each keep their own weights.",
                    zh="在 `a.add(5)` 里，`self` 是 `a`。同样的道理，两个感知机也会各记各的权重。",
                ),
                right=True,
            ),
        ],
    ),
    Method(
        "03-init",
        Perceptron,
        cases=[],
        method="__init__",
        leaves=["eta", "n_iter"],
        random_case=random_settings,
        hints=[
            Words(
                en="See how `Savings` stores its `total`.",
                zh="看看 `Savings` 是怎样存 `total` 的。",
            ),
            Words(
                en="Each blank is the name of a parameter, not a number.",
                zh="每个空填的是参数的名字，而不是具体的数。",
            ),
        ],
        mistakes=[
            Mistake(
                "fixed_numbers",
                lambda self, **settings: Perceptron.__init__(self),
                Words(
                    en="0.1 and 10 are only the defaults. Store the parameters themselves, so that `Perceptron(eta=0.5)` remembers 0.5.",
                    zh="0.1 和 10 只是默认值。要存的是参数本身，这样 `Perceptron(eta=0.5)` 才能记住 0.5。",
                ),
            ),
        ],
        wrong=Words(
            en="Each attribute should hold the parameter of the same name.",
            zh="每个属性存的应当是和它同名的参数。",
        ),
        correct=Words(
            en="`Perceptron(eta=0.5).eta` now gives 0.5.",
            zh="现在 `Perceptron(eta=0.5).eta` 就是 0.5 了。",
        ),
    ),
    Method(
        "03-net-input",
        Perceptron,
        cases=[],
        method="net_input",
        random_case=random_inputs,
        hints=[
            Words(
                en="The bias is `self.w_[0]`, and the other weights are `self.w_[1:]`.",
                zh="偏置是 `self.w_[0]`，其余的权重是 `self.w_[1:]`。",
            ),
            Words(
                en="Take the dot product of `X` with the other weights, then add the bias.",
                zh="先求 `X` 和其余权重的点积，再加上偏置。",
            ),
        ],
        mistakes=[
            Mistake("forgot_bias", lambda self, X: X @ self.w_[1:]),
            Mistake(
                "wrong_order",
                lambda self, X: self.w_[1:] @ X + self.w_[0],
                Words(
                    en="This works for one sample, but not for a matrix. Put `X` on the left of `@`, so that each row meets the weights.",
                    zh="这样写只适用于一个样本，不适用于矩阵。把 `X` 放在 `@` 的左边，才是每一行和权重做点积。",
                ),
            ),
            Mistake(
                "all_weights",
                lambda self, X: X @ self.w_,
                Words(
                    en="`X` has no column for the bias. Multiply it by `self.w_[1:]`, and add `self.w_[0]` separately.",
                    zh="`X` 里没有偏置的那一列。请用 `self.w_[1:]` 和它相乘，再单独加上 `self.w_[0]`。",
                ),
            ),
            Mistake(
                "not_added",
                lambda self, X: X * self.w_[1:] + self.w_[0],
                Words(
                    en="`*` multiplies but does not add up. Use `@`.",
                    zh="`*` 只相乘，不求和。请用 `@`。",
                ),
            ),
        ],
        correct=Words(
            en="It works for one flower, or for a hundred at once.",
            zh="一朵花能算，一百朵也能一次算完。",
        ),
    ),
    Method(
        "03-predict",
        Perceptron,
        cases=[{"w_": np.array([-3.0, 1, 1]), "X": np.array([[1, 2], [1, 1]])}],
        method="predict",
        random_case=random_inputs,
        hints=[
            Words(
                en="This is the `step` of lesson 02, applied to the net input.",
                zh="就是把第 02 课的 `step` 用在净输入上。",
            ),
            Words(
                en="The condition is `self.net_input(X) >= 0`. Give `np.where` that, and the two outputs.",
                zh="条件是 `self.net_input(X) >= 0`。把它和两种输出一起交给 `np.where`。",
            ),
        ],
        mistakes=[
            Mistake("used_sign", sign),
            Mistake("zero_one_outputs", zero_or_one),
            Mistake("wrong_tie", tie_is_negative),
            Mistake(
                "sides_swapped",
                lambda self, X: -Perceptron.predict(self, X),
                Words(
                    en="The two outputs are swapped. `np.where` takes the one for a true condition first.",
                    zh="两种输出写反了。`np.where` 里，条件成立时取的值写在前面。",
                ),
            ),
            Mistake(
                "one_sample_only",
                lambda self, X: 1 if self.net_input(X) >= 0 else -1,
                Words(
                    en="`if` can test only one number, and a matrix gives many. Use `np.where`.",
                    zh="`if` 只能判断一个数，而矩阵会给出许多个。请用 `np.where`。",
                ),
            ),
        ],
        correct=Words(en="It can now decide. Next it learns.", zh="它会做判断了。下一步是学习。"),
    ),
    Method(
        "03-fit",
        Perceptron,
        cases=[],
        method="fit",
        leaves=["w_", "errors_"],
        random_case=random_training,
        hints=[
            Words(
                en="Add lines below `change = ...`, with the same indentation. They do what `learn` and `one_epoch` did in lesson 03.",
                zh="在 `change = ...` 下面添几行，缩进和它一样。它们做的就是第 03 课里 `learn` 和 `one_epoch` 的事。",
            ),
            Words(
                en="The output is `self.predict(x)`, the error is `target` minus that, and the rate is `self.eta`.",
                zh="输出是 `self.predict(x)`，误差是 `target` 减去它，学习率是 `self.eta`。",
            ),
            Words(
                en="Step 2 is `self.w_[1:] += change * x`. Step 4 starts with `if change != 0:`. The last line is `return self`.",
                zh="第 2 步是 `self.w_[1:] += change * x`，第 4 步以 `if change != 0:` 开头，最后一行是 `return self`。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                but(change=lambda self, error, x: -Perceptron.change(self, error, x)),
            ),
            Mistake("forgot_rate", but(change=lambda self, error, x: error * np.append(1, x))),
            Mistake(
                "forgot_bias", but(change=lambda self, error, x: self.eta * error * np.append(0, x))
            ),
            Mistake("used_sign", but(predict=sign)),
            Mistake("zero_one_outputs", but(predict=zero_or_one)),
            Mistake("wrong_tie", but(predict=tie_is_negative)),
            Mistake("returned_early", returns_after_an_epoch),
            Mistake(
                "returned_at_once",
                returns_after_a_sample,
                Words(
                    en="Only the first sample is used. Move `return self` out of both loops.",
                    zh="只学了第一个样本。请把 `return self` 移到两层循环之外。",
                ),
            ),
            Mistake(
                "weights_unchanged",
                but(change=lambda self, error, x: 0 * np.append(1, x), epoch=lambda self, X, y: 0),
                Words(
                    en="The weights never change. Add your own lines for steps 2 to 4, below `change`.",
                    zh="权重一直没有变。请在 `change` 下面添上第 2 到 4 步。",
                ),
            ),
            Mistake(
                "counted_afterwards",
                but(epoch=counts_afterwards),
                Words(
                    en="The weights are right, but you counted the misclassified points after each epoch. `errors_` counts the updates during it.",
                    zh="权重对了，但你数的是每轮结束后分错的点。`errors_` 要数的是这一轮中的更新次数。",
                ),
            ),
            Mistake(
                "counted_nothing",
                but(epoch=lambda self, X, y: 0 * Perceptron.epoch(self, X, y)),
                Words(
                    en="The weights are right, but `updates` stays at 0. Add 1 whenever `change` is not 0.",
                    zh="权重对了，但 `updates` 一直是 0。`change` 不是 0 时要给它加 1。",
                ),
            ),
            Mistake(
                "counted_all",
                but(epoch=lambda self, X, y: max(len(y), Perceptron.epoch(self, X, y))),
                Words(
                    en="The weights are right, but every sample is counted. Count only those whose `change` is not 0.",
                    zh="权重对了，但每个样本都被数了进去。只数 `change` 不是 0 的那些。",
                ),
            ),
        ],
        correct=Words(
            en="Your class is complete. Watch it learn below.",
            zh="你的类写完了。到下面看它学习吧。",
        ),
    ),
    Choice(
        "03-predict-rate",
        question=Words(
            en="From zero weights, a perceptron separates the flowers in 5 epochs at the rate 0.1. What happens at the rate 1?",
            zh="从全零的权重出发，学习率为 0.1 时，感知机用 5 轮分开了两种花。学习率改成 1 会怎样？",
        ),
        options=[
            Option(
                Words(en="It needs fewer epochs", zh="轮数变少"),
                Words(
                    en="The steps are 10 times as large, but so are the weights that they must correct.",
                    zh="步子是原来的 10 倍，可是要纠正的权重也是原来的 10 倍。",
                ),
            ),
            Option(
                Words(en="It needs 5 epochs again", zh="还是 5 轮"),
                Words(
                    en="Every weight is 10 times as large, so every z keeps its sign. It makes the same mistakes and finds the same line.",
                    zh="每个权重都是原来的 10 倍，z 的符号一个也不变。所以犯的错一样，找到的直线也一样。",
                ),
                right=True,
            ),
            Option(
                Words(en="It overshoots and needs more", zh="走过头，轮数变多"),
                Words(
                    en="A step is large or small only beside the weights. From zero, those are made of nothing but earlier steps.",
                    zh="步子的大小是相对于权重而言的。从零出发，权重完全是由先前的步子累积起来的。",
                ),
            ),
        ],
    ),
    Value(
        "03-unseen",
        expected=(GUESSES, RIGHT),
        hints=[
            Words(
                en="`Perceptron()` makes an object, and `.fit(training.X, training.y)` trains it and gives it back.",
                zh="`Perceptron()` 造出对象，`.fit(training.X, training.y)` 训练它并把它交回来。",
            ),
            Words(
                en="`model.predict(test.X)` gives the guesses. `==` compares two arrays place by place, and `.sum()` counts each `True`.",
                zh="`model.predict(test.X)` 给出预测。`==` 逐个比较两个数组，`.sum()` 数出有几个 `True`。",
            ),
        ],
        mistakes=[
            Mistake(
                "counted_wrong",
                (GUESSES, len(GUESSES) - RIGHT),
                Words(
                    en="You counted the wrong guesses. Count the right ones.",
                    zh="你数的是猜错的，题目要的是猜对的。",
                ),
            ),
            Mistake(
                "gave_share",
                (GUESSES, RIGHT / len(GUESSES)),
                Words(
                    en="This is the share that is right. Give the number of flowers.",
                    zh="这是猜对的比例，题目要的是朵数。",
                ),
            ),
            Mistake(
                "scored_training",
                (TRAINING.y, len(TRAINING.y)),
                Words(
                    en="These are the flowers that it learnt from. Predict `test.X`, and compare with `test.y`.",
                    zh="这些是它学过的花。请预测 `test.X`，再和 `test.y` 比较。",
                ),
            ),
        ],
        wrong=Words(
            en="There should be one guess of −1 or +1 for each test flower, and then the number that are right.",
            zh="每朵测试的花应当有一个 −1 或 +1 的预测，然后是猜对的朵数。",
        ),
        correct=Words(
            en=f"It named {RIGHT} of {len(GUESSES)} new flowers. These two species are far apart, so expect less from harder data.",
            zh=f"{len(GUESSES)} 朵没见过的花，它认对了 {RIGHT} 朵。这两个品种差别很大，换成更难的数据就未必了。",
        ),
    ),
]
