"""Lesson 06: the likelihood, the three changes to Adaline, and the gradient."""

import numpy as np
from numpy.random import Generator

from perceptron_lab.exercises import Choice, Method, Mistake, Option, Value, Words, labels, numbers
from perceptron_lab.exercises.cases import Case
from perceptron_lab.net_input import Array


class LogisticRegression:
    """The methods that the lesson changes."""

    w_: Array

    def net_input(self, X: Array) -> Array:
        return X @ self.w_[1:] + self.w_[0]

    def cost(self, y: Array, output: Array) -> float:
        return -np.sum(np.log(np.where(y == 1, output, 1 - output)))

    def activation(self, z: Array) -> Array:
        return 1 / (1 + np.exp(-z))

    def predict(self, X: Array) -> Array:
        return np.where(self.net_input(X) >= 0, 1, 0)


log_loss = LogisticRegression().cost


def random_outputs(random: Generator, size: int) -> Case:
    return {"y": labels(random, size, (0, 1)), "output": random.integers(1, 20, size) / 20}


EXERCISES = [
    Choice(
        "06-recall-error",
        question=Words(
            en="A sample has the target +1 and the net input $z = 0.4$. What error does Adaline learn from?",
            zh="一个样本的目标值是 +1，净输入 $z = 0.4$。Adaline 用来学习的误差是多少？",
        ),
        options=[
            Option(
                "0",
                Words(
                    en="That is the perceptron's error. Adaline takes its error before the threshold.",
                    zh="那是感知机的误差。Adaline 的误差取在阈值之前。",
                ),
            ),
            Option(
                "0.6",
                Words(
                    en="The target minus z. Adaline learns even from a sample that it classifies correctly.",
                    zh="目标值减去 z。即使样本已经分对，Adaline 也照样从中学习。",
                ),
                right=True,
            ),
            Option(
                "−0.6",
                Words(
                    en="The error is the target minus the output, in that order.",
                    zh="误差是目标值减去输出，顺序不能反。",
                ),
            ),
        ],
        lesson="04",
    ),
    Choice(
        "06-recall-batches",
        question=Words(
            en="With 100 samples, how many updates does stochastic gradient descent make in 5 epochs?",
            zh="有 100 个样本，随机梯度下降训练 5 轮，一共更新多少次？",
        ),
        options=[
            Option(
                "5",
                Words(
                    en="That is full batch, which updates once an epoch.",
                    zh="那是全批量，每轮只更新一次。",
                ),
            ),
            Option(
                "100",
                Words(
                    en="That is one epoch. Each epoch goes through all the samples again.",
                    zh="那只是一轮。每一轮都要把全部样本再过一遍。",
                ),
            ),
            Option(
                "500",
                Words(
                    en="One for each sample in each epoch. This lesson goes back to full batch.",
                    zh="每一轮里，每个样本更新一次。这一课我们回到全批量。",
                ),
                right=True,
            ),
        ],
        lesson="05",
    ),
    Value(
        "06-likelihood",
        expected=0.9 * 0.8 * 0.4,
        given={"p": [0.9, 0.2, 0.6], "y": [1, 0, 0]},
        hints=[
            Words(
                en="For each student, find the probability of what really happened.",
                zh="先为每名学生算出“实际发生的那件事”的概率。",
            ),
            Words(
                en="The second student failed, so $q = 1 - 0.2$. Multiply the three values of $q$.",
                zh="第二名学生没通过，所以 $q = 1 - 0.2$。把三个 $q$ 乘起来。",
            ),
        ],
        mistakes=[
            Mistake(
                "all_passed",
                0.9 * 0.2 * 0.6,
                Words(
                    en="That is the probability that all three pass. For a student who failed, use 1 − p.",
                    zh="这是三个人都通过的概率。没通过的学生要用 1 − p。",
                ),
            ),
            Mistake(
                "added",
                0.9 + 0.8 + 0.4,
                Words(
                    en="You added the probabilities. For all three things to happen, multiply them.",
                    zh="你把概率加起来了。三件事同时发生，概率要相乘。",
                ),
            ),
            Mistake(
                "opposite",
                0.1 * 0.2 * 0.6,
                Words(
                    en="That is the probability of the opposite results. A pass counts with p, and a fail with 1 − p.",
                    zh="这是结果全部相反的概率。通过用 p，没通过用 1 − p。",
                ),
            ),
        ],
    ),
    Method(
        "06-cost",
        LogisticRegression,
        cases=[{"y": np.array([1, 0]), "output": np.array([0.9, 0.2])}],
        method="cost",
        random_case=random_outputs,
        hints=[
            Words(
                en="Copy the formula for $L$, with `output` for $p$ and `np.log` for $\\ln$.",
                zh="照着 $L$ 的公式写：$p$ 是 `output`，$\\ln$ 是 `np.log`。",
            ),
            Words(
                en="`y * np.log(output)` is the first term for every sample at once. Add the second, then use `np.sum` and a minus sign.",
                zh="`y * np.log(output)` 一次算出所有样本的第一项。加上第二项，用 `np.sum` 求和，再添负号。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda self, y, output: -log_loss(y, output),
                Words(
                    en="This is the log-likelihood. The loss is its negative.",
                    zh="这是对数似然，损失是它的相反数。",
                ),
            ),
            Mistake("mean_for_sum", lambda self, y, output: log_loss(y, output) / len(y)),
            Mistake(
                "not_summed",
                lambda self, y, output: -np.log(np.where(y == 1, output, 1 - output)),
                Words(
                    en="These are the losses of the single samples. Add them up with `np.sum`.",
                    zh="这是每个样本各自的损失，还要用 `np.sum` 加起来。",
                ),
            ),
            Mistake(
                "only_passes",
                lambda self, y, output: -np.sum(y * np.log(output)),
                Words(
                    en="Samples with y = 0 cost nothing here. Add their term, with `1 - y` and `1 - output`.",
                    zh="y = 0 的样本没有算进损失。请用 `1 - y` 和 `1 - output` 补上它们那一项。",
                ),
            ),
            Mistake(
                "missing_brackets",
                lambda self, y, output: np.sum((1 - y) * np.log(1 - output) - y * np.log(output)),
                Words(
                    en="The minus sign reaches only the first term. It belongs to both.",
                    zh="负号只管到了第一项，它应该管两项。",
                ),
            ),
        ],
    ),
    Method(
        "06-activation",
        LogisticRegression,
        cases=[{"z": np.array([-2.0, 0.0, 2.0])}],
        method="activation",
        random_case=lambda random, size: {"z": numbers(random, size)},
        hints=[
            Words(
                en="$e^{-z}$ is `np.exp(-z)`, which works on a whole array.",
                zh="$e^{-z}$ 写作 `np.exp(-z)`，它能一次处理整个数组。",
            ),
            Words(
                en="Divide 1 by the whole of `1 + np.exp(-z)`.",
                zh="用 1 除以整个 `1 + np.exp(-z)`。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda self, z: 1 / (1 + np.exp(z)),
                Words(
                    en="This curve falls as z rises. The power is `-z`.",
                    zh="这条曲线随 z 增大而下降。指数应该是 `-z`。",
                ),
            ),
            Mistake(
                "missing_brackets",
                lambda self, z: 1 + np.exp(-z),
                Words(
                    en="Python divides before it adds. Put the whole denominator in brackets.",
                    zh="Python 先算除法再算加法。请把整个分母放进括号。",
                ),
            ),
        ],
    ),
    Method(
        "06-classes",
        LogisticRegression,
        cases=[{"w_": np.array([-2.0, 1.0]), "X": np.array([[1.0], [2.0], [2.25], [3.0]])}],
        method="predict",
        random_case=lambda random, size: {"w_": numbers(random, 3), "X": numbers(random, size, 2)},
        hints=[
            Words(
                en="At which $z$ is the sigmoid exactly 0.5?",
                zh="$z$ 等于多少时，sigmoid 正好是 0.5？",
            ),
            Words(
                en="Start from Adaline's `predict`. Only one number has to change.",
                zh="从 Adaline 的 `predict` 出发，只需要改一个数。",
            ),
        ],
        mistakes=[
            Mistake("wrong_labels", lambda self, X: np.where(self.net_input(X) >= 0, 1, -1)),
            Mistake("wrong_tie", lambda self, X: self.net_input(X) > 0),
            Mistake(
                "z_for_p",
                lambda self, X: self.net_input(X) >= 0.5,
                Words(
                    en="You compare z with 0.5. It is the probability that must reach 0.5, and there z is 0.",
                    zh="你拿 z 和 0.5 比了。要达到 0.5 的是概率，那时 z 是 0。",
                ),
            ),
            Mistake(
                "always_one",
                lambda self, X: np.ones(len(X)),
                Words(
                    en="Every row gets 1. A probability is never below 0, so compare it with 0.5.",
                    zh="每一行都成了 1。概率不会小于 0，应该拿它和 0.5 比。",
                ),
            ),
            Mistake(
                "probabilities",
                lambda self, X: self.activation(self.net_input(X)),
                Words(
                    en="These are the probabilities. Turn each into a class, 0 or 1.",
                    zh="这些是概率，还要把它们变成类别 0 或 1。",
                ),
            ),
        ],
    ),
    Value(
        "06-gradient",
        expected=[-0.5, -3],
        given={"x": [1, 3, 4], "y": [0, 1, 1], "w": [0, 0]},
        hints=[
            Words(
                en="With both weights at 0, every $z$ is 0. What is $p$?",
                zh="权重全是 0 时，每个 $z$ 都是 0。$p$ 是多少？",
            ),
            Words(
                en="The errors $y - p$ are −0.5, 0.5 and 0.5. The input of $w_0$ is always 1. Keep the formula's minus sign.",
                zh="误差 $y - p$ 是 −0.5、0.5、0.5。$w_0$ 的输入总是 1。别漏了公式前面的负号。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                [0.5, 3],
                Words(
                    en="That is the downhill direction. The gradient points uphill, so it has a minus sign.",
                    zh="这是下山的方向。梯度指向上坡，所以前面有个负号。",
                ),
            ),
            Mistake(
                "z_for_p",
                [-2, -7],
                Words(
                    en="You took the output as 0. That is z, and the sigmoid of 0 is 0.5.",
                    zh="你把输出当成 0 了。0 是 z，经过 sigmoid 是 0.5。",
                ),
            ),
            Mistake("wrong_labels", [0.5, -2]),
            Mistake("mean_for_sum", [-0.5 / 3, -1]),
        ],
    ),
    Choice(
        "06-predict-fit",
        question=Words(
            en="The loss is new. What must change in the two lines of `fit` that update the weights?",
            zh="损失换了。`fit` 里更新权重的那两行要怎么改？",
        ),
        options=[
            Option(
                Words(en="Nothing", zh="不用改"),
                Words(
                    en="A step against this gradient is still rate × error × input, and `errors` is now y − p. Your class is finished.",
                    zh="逆着这个梯度走，仍然是“学习率 × 误差 × 输入”，而 `errors` 现在正是 y − p。你的类已经完成了。",
                ),
                right=True,
            ),
            Option(
                Words(en="Multiply by $p(1 - p)$", zh="乘上 $p(1 - p)$"),
                Words(
                    en="That factor is in the chain, but look at the table's last column: it has cancelled.",
                    zh="链条里确实有这个倍数，但请看表的最后一列：它已经被约掉了。",
                ),
            ),
            Option(
                Words(en="`+=` becomes `-=`", zh="把 `+=` 改成 `-=`"),
                Words(
                    en="We do subtract the gradient, but it has a minus sign of its own.",
                    zh="确实要减去梯度，可是梯度自己还带着一个负号。",
                ),
            ),
        ],
    ),
    Choice(
        "06-predict-rate",
        question=Words(
            en="The rate 0.02 works for these students. What will the loss do at 0.5?",
            zh="对这 20 名学生，学习率 0.02 是合适的。改成 0.5，损失会怎样？",
        ),
        options=[
            Option(
                Words(en="Fall ten times as fast", zh="下降得快十倍"),
                Words(
                    en="A longer step helps only until it overshoots the minimum.",
                    zh="步子大到越过碗底，就不再有好处了。",
                ),
            ),
            Option(
                Words(en="Grow without limit", zh="无止境地暴涨"),
                Words(
                    en="Adaline's does, because its errors can be any size. How large can y − p be?",
                    zh="Adaline 会这样，因为它的误差可以要多大有多大。y − p 最大能有多大？",
                ),
            ),
            Option(
                Words(en="Jump up and down", zh="上下来回跳"),
                Words(
                    en="The steps overshoot. But y − p stays between −1 and 1, so they cannot keep growing as Adaline's do.",
                    zh="步子越过了碗底。但 y − p 总在 −1 和 1 之间，所以步子不会像 Adaline 那样越来越大。",
                ),
                right=True,
            ),
        ],
    ),
]
