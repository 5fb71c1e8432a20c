"""Lesson 11: more than two classes."""

from typing import Any, Self

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression
from perceptron_lab.exercises import Choice, Method, Mistake, Option, Words, numbers
from perceptron_lab.net_input import Array


class OneAgainstRest:
    activation = staticmethod(LogisticRegression().activation)

    def __init__(self, eta: float = 0.05, n_iter: int = 100) -> None:
        self.eta, self.n_iter = eta, n_iter

    def net_input(self, X: Array) -> Array:
        return X @ self.w_[1:] + self.w_[0]

    def predict(self, X: Array) -> Array:
        return self.net_input(X).argmax(axis=1)

    def fit(self, X: Array, y: Array) -> Self:
        Y = np.eye(y.max() + 1)[y]
        self.w_: Array = np.zeros((1 + X.shape[1], Y.shape[1]))
        for _ in range(self.n_iter):
            errors = self.errors(Y, self.net_input(X))
            self.w_[1:] += self.eta * X.T @ errors
            self.w_[0] += self.eta * self.bias_step(errors)
        return self

    def errors(self, Y: Array, Z: Array) -> Array:
        return Y - self.activation(Z)

    def bias_step(self, errors: Array) -> Array:
        return errors.sum(axis=0)


def fit_with(**wrong_parts: Any) -> type:
    return type("OneAgainstRest", (OneAgainstRest,), wrong_parts)


def powers(Z: Array) -> Array:
    return np.exp(Z - Z.max(axis=1, keepdims=True))


class Softmax:
    def activation(self, Z: Array) -> Array:
        return powers(Z) / powers(Z).sum(axis=1, keepdims=True)


def random_weights(random: Generator, size: int) -> dict[str, Any]:
    return {"w_": numbers(random, 3, 3 + size % 2), "X": numbers(random, size + 1, 2)}


def random_training(random: Generator, size: int) -> dict[str, Any]:
    y = random.permutation(np.arange(size + 2) % random.integers(3, 5))
    X = numbers(random, len(y), 1 + size % 2)
    return {"eta": random.choice([0.1, 0.25]), "n_iter": 1 + size // 2, "X": X, "y": y}


EXERCISES = [
    Choice(
        "11-recall-error",
        Words(
            en="Logistic regression gives $p = 0.8$ to a sample whose label is 0. What error does its rule use?",
            zh="一个样本的标签是 0，逻辑回归给出 $p = 0.8$。更新权重时用的误差是多少？",
        ),
        [
            Option(
                "−1",
                Words(
                    en="That uses the predicted class, as the perceptron does. Logistic regression uses the probability.",
                    zh="这是拿预测的类别来算，是感知机的做法。逻辑回归用的是概率。",
                ),
            ),
            Option(
                "−0.8",
                Words(
                    en="The error is target minus output: 0 − 0.8.",
                    zh="误差是目标值减输出：0 − 0.8。",
                ),
                right=True,
            ),
            Option(
                "+0.2",
                Words(
                    en="That would be the error if the label were 1.",
                    zh="标签是 1 时，误差才是这个数。",
                ),
            ),
        ],
        lesson="06",
    ),
    Choice(
        "11-recall-boundary",
        Words(
            en="With two features, what shape is logistic regression's decision boundary?",
            zh="有两个特征时，逻辑回归的决策边界是什么形状？",
        ),
        [
            Option(
                Words(en="A straight line", zh="一条直线"),
                Words(
                    en="The probability is 0.5 exactly where z = 0, and that is a line.",
                    zh="概率等于 0.5 的地方就是 z = 0 的地方，那是一条直线。",
                ),
                right=True,
            ),
            Option(
                Words(en="An S-shaped curve", zh="一条 S 形曲线"),
                Words(
                    en="The S is the graph of p against z. The boundary is where z = 0.",
                    zh="S 形是 p 随 z 变化的图像。边界是 z = 0 的地方。",
                ),
            ),
            Option(
                Words(en="It depends on the data", zh="随数据而定"),
                Words(
                    en="The data decides where it lies, but z is always a weighted sum.",
                    zh="数据决定的是它的位置，而 z 始终是加权和。",
                ),
            ),
        ],
        lesson="06",
    ),
    Choice(
        "11-predict-hardest",
        Words(
            en="Setosa is the smallest iris, virginica is the largest, and versicolor lies between them. Which species' neuron will make the most mistakes against the rest?",
            zh="山鸢尾最小，维吉尼亚鸢尾最大，变色鸢尾介于两者之间。一对其余时，哪种花的神经元分错得最多？",
        ),
        [
            Option(
                Words(en="Setosa's", zh="山鸢尾的"),
                Words(
                    en="All the other flowers lie on one side of setosa, which suits a line.",
                    zh="其余的花都在山鸢尾的同一侧，正适合用直线来分。",
                ),
            ),
            Option(
                Words(en="Virginica's", zh="维吉尼亚鸢尾的"),
                Words(
                    en="It overlaps its neighbour a little, but the rest are still on one side of it.",
                    zh="它和邻居稍有重叠，但其余的花毕竟都在它的同一侧。",
                ),
            ),
            Option(
                Words(en="Versicolor's", zh="变色鸢尾的"),
                Words(
                    en="The rest lie on both sides of it, and one line cannot cut out a middle.",
                    zh="其余的花分布在它的两侧，一条直线切不出中间的一段。",
                ),
                right=True,
            ),
        ],
    ),
    Choice(
        "11-predict-claims",
        Words(
            en="Three neurons are trained separately, one for each species. How many of them say yes to a given flower?",
            zh="三个神经元分开训练，各管一种花。对同一朵花，会有几个神经元说“是”？",
        ),
        [
            Option(
                Words(en="Always exactly one", zh="总是恰好一个"),
                Words(
                    en="That is true of the targets. But each neuron makes its own mistakes, and cannot see the others' answers.",
                    zh="目标值确实如此。但每个神经元都会犯自己的错，也看不到别人的回答。",
                ),
            ),
            Option(
                Words(en="None, one or several", zh="零个、一个、几个都有可能"),
                Words(
                    en="Three separate lines leave gaps that no neuron claims, and overlaps that two do.",
                    zh="三条各自画出的直线之间，既有无人认领的空隙，也有两家都要的重叠。",
                ),
                right=True,
            ),
            Option(
                Words(en="Always at least one", zh="总是至少一个"),
                Words(
                    en="What would stop a flower from lying on the negative side of all three lines?",
                    zh="一朵花为什么不能同时落在三条直线的负侧呢？",
                ),
            ),
        ],
    ),
    Method(
        "11-choose",
        OneAgainstRest,
        [],
        method="predict",
        random_case=random_weights,
        hints=[
            Words(
                en="`self.net_input(X)` has a row for each sample. You need one number from each row.",
                zh="`self.net_input(X)` 每个样本一行。每一行要得出一个数。",
            ),
            Words(
                en="`Z.argmax(axis=0)` searches down each column, and `Z.argmax(axis=1)` along each row.",
                zh="`Z.argmax(axis=0)` 在每一列里找，`Z.argmax(axis=1)` 在每一行里找。",
            ),
        ],
        mistakes=[
            Mistake(
                "down_columns",
                lambda self, X: self.net_input(X).argmax(axis=0),
                Words(
                    en="This finds the best sample for each class. Search along each row instead.",
                    zh="这是在给每一类找得分最高的样本。应当在每一行里找。",
                ),
            ),
            Mistake(
                "whole_table",
                lambda self, X: self.net_input(X).argmax(),
                Words(
                    en="With no `axis`, `argmax` searches the whole table and gives one number.",
                    zh="不指定 `axis`，`argmax` 会在整张表里找，只给出一个数。",
                ),
            ),
            Mistake(
                "score_itself",
                lambda self, X: self.net_input(X).max(axis=1),
                Words(
                    en="`max` gives the highest score. The class is its position, which `argmax` gives.",
                    zh="`max` 给出的是最高分。类别是它所在的位置，要用 `argmax`。",
                ),
            ),
        ],
    ),
    Method(
        "11-fit",
        OneAgainstRest,
        [],
        method="fit",
        leaves=["w_"],
        random_case=random_training,
        hints=[
            Words(
                en="Copy the three lines from `LogisticRegression.fit`. Which targets have a column for each class?",
                zh="把 `LogisticRegression.fit` 里的三行抄过来。哪个目标值是每类一列的？",
            ),
            Words(
                en="`X.T.dot(errors)` already has the right shape. `errors.sum(axis=0)` gives one sum for each column.",
                zh="`X.T.dot(errors)` 的形状已经对了。`errors.sum(axis=0)` 给每一列各求一个和。",
            ),
        ],
        mistakes=[
            Mistake(
                "one_bias",
                fit_with(bias_step=lambda self, errors: errors.sum()),
                Words(
                    en="`errors.sum()` adds up the whole table, so every class gets the same bias. Sum each column separately.",
                    zh="`errors.sum()` 把整张表加在了一起，各类的偏置就都一样了。要对每一列分别求和。",
                ),
            ),
            Mistake(
                "no_activation",
                fit_with(errors=lambda self, Y, Z: Y - Z),
                Words(
                    en="That is Adaline's error. Pass the net input through `self.activation` first.",
                    zh="这是 Adaline 的误差。净输入要先经过 `self.activation`。",
                ),
            ),
            Mistake("flipped_sign", fit_with(errors=lambda self, Y, Z: self.activation(Z) - Y)),
        ],
    ),
    Choice(
        "11-predict-shift",
        Words(
            en="Add 10 to all three net inputs of a sample. What happens to its softmax probabilities?",
            zh="把一个样本的三个净输入都加上 10，它的 softmax 概率会怎样？",
        ),
        [
            Option(
                Words(en="They stay the same", zh="都不变"),
                Words(
                    en="The top and the bottom of the fraction are multiplied by the same number, exp(10). Only the differences between net inputs matter.",
                    zh="分子和分母乘了同一个数 exp(10)，正好约掉。起作用的只是净输入之间的差。",
                ),
                right=True,
            ),
            Option(
                Words(en="They all rise", zh="都变大"),
                Words(
                    en="Three separate sigmoids would. These must still add up to 1.",
                    zh="三个各自独立的 sigmoid 才会这样。这里的概率之和必须还是 1。",
                ),
            ),
            Option(
                Words(en="They become more equal", zh="变得更接近"),
                Words(
                    en="They would if we divided z by its total. But adding to z multiplies exp(z).",
                    zh="直接拿 z 除以总和才会这样。给 z 加一个数，相当于给 exp(z) 乘一个数。",
                ),
            ),
        ],
    ),
    Method(
        "11-softmax",
        Softmax,
        [{"Z": np.array([[1000.0, 999, 998, 0], [-1000, -1000, -1001, -1002]])}],
        method="activation",
        random_case=lambda random, size: {"Z": numbers(random, size + 1, 3)},
        hints=[
            Words(
                en="Take `np.exp(Z)`, then divide each row by that row's total.",
                zh="先算 `np.exp(Z)`，再让每一行除以这一行的总和。",
            ),
            Words(
                en="`sum` takes `axis=1, keepdims=True`, just as `max` does in the line above.",
                zh="和上一行的 `max` 一样，`sum` 也可以带上 `axis=1, keepdims=True`。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_divided",
                lambda self, Z: powers(Z),
                Words(
                    en="These are positive, but do not add up to 1. Divide each row by its total.",
                    zh="这些数是正的，但加起来不是 1。每一行还要除以自己的总和。",
                ),
            ),
            Mistake(
                "whole_table",
                lambda self, Z: powers(Z) / powers(Z).sum(),
                Words(
                    en="The whole table adds up to 1, but each row must. Give `sum` an `axis`.",
                    zh="现在是整张表加起来等于 1，而我们要每一行都等于 1。给 `sum` 指定 `axis`。",
                ),
            ),
            Mistake(
                "down_columns",
                lambda self, Z: powers(Z) / powers(Z).sum(axis=0),
                Words(
                    en="Your columns add up to 1. It is the classes of one sample, a row, that share a probability.",
                    zh="现在是每一列加起来等于 1。加起来应当等于 1 的是一个样本的各个类别，也就是一行。",
                ),
            ),
            Mistake(
                "no_keepdims",
                lambda self, Z: powers(Z) / powers(Z).sum(axis=1),
                Words(
                    en="The totals are right, but numpy lays them along a row. Add `keepdims=True` to keep them as a column.",
                    zh="总和算对了，但 numpy 把它们排成了一行。加上 `keepdims=True`，让它们保持为一列。",
                ),
            ),
        ],
    ),
]
