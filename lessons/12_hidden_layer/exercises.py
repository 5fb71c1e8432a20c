"""Lesson 12: overfitting, and a hidden layer that learns."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression
from perceptron_lab.exercises import Choice, Method, Mistake, Option, Words, labels, numbers
from perceptron_lab.net_input import Array

sigmoid = LogisticRegression().activation


def weighted(inputs: Array, w: Array) -> Array:
    return inputs @ w[1:] + w[0]


def step(inputs: Array, errors: Array) -> Array:
    """Minus the gradient of one layer's weights, the bias first."""
    return np.concatenate([errors.sum(axis=0, keepdims=True), inputs.T @ errors])


class Regularised:
    w_: Array

    def __init__(self, eta: float = 0.05, penalty: float = 1.0) -> None:
        self.eta, self.penalty = eta, penalty

    def update(self, X: Array, y: Array) -> None:
        pull = np.append(0, self.pull(self.w_[1:]))
        self.w_ += self.eta * (step(X, y - sigmoid(weighted(X, self.w_))) - pull)

    def pull(self, w: Array) -> Array:
        return self.penalty * w


class Network:
    v_: Array
    w_: Array

    def __init__(self, eta: float = 1.0) -> None:
        self.eta = eta

    def net_input(self, X: Array) -> Array:
        return weighted(sigmoid(weighted(X, self.v_)), self.w_)

    def update(self, X: Array, y: Array) -> None:
        H, errors = sigmoid(weighted(X, self.v_)), y - sigmoid(self.net_input(X))
        self.v_ += self.eta * self.hidden_step(X, self.deltas(errors, H))
        self.w_ += self.eta * step(H, errors)

    def deltas(self, errors: Array, H: Array) -> Array:
        return np.outer(errors, self.w_[1:]) * H * (1 - H)

    def hidden_step(self, X: Array, deltas: Array) -> Array:
        return step(X, deltas)


def changed(model: type, **wrong_parts: Any) -> type:
    return type(model.__name__, (model,), wrong_parts)


def one_bias(self: Network, X: Array, deltas: Array) -> Array:
    return np.vstack([np.full(deltas.shape[1], deltas.sum()), X.T @ deltas])


def random_penalty(random: Generator, size: int) -> dict[str, Any]:
    settings = {"eta": random.choice([0.1, 0.25]), "penalty": random.choice([0.5, 2, 3])}
    samples = {"X": numbers(random, size, 2), "y": labels(random, size, (0, 1))}
    return settings | {"w_": numbers(random, 3).astype(float)} | samples


def random_network(random: Generator, size: int) -> dict[str, Any]:
    units = 2 + size // 4
    v, w = numbers(random, 3, units) / 2, numbers(random, 1 + units) / 2
    return {"v_": v, "w_": w, "X": numbers(random, size, 2)}


def random_epoch(random: Generator, size: int) -> dict[str, Any]:
    rate = {"eta": random.choice([0.1, 0.5])}
    return rate | random_network(random, size) | {"y": labels(random, size, (0, 1))}


EXERCISES = [
    Choice(
        "12-recall-chain",
        Words(
            en="A nudge to $w$ moves $z$ 3 times as far. A nudge to $z$ moves the loss 2 times as far. What is the derivative of the loss with respect to $w$?",
            zh="$w$ 挪一点，$z$ 的变化是它的 3 倍；$z$ 挪一点，损失的变化是它的 2 倍。损失对 $w$ 的斜率是多少？",
        ),
        [
            Option(
                "2",
                Words(
                    en="That is only the last link, from z to the loss.",
                    zh="这只是从 z 到损失的最后一环。",
                ),
            ),
            Option(
                "5",
                Words(
                    en="The second link scales what the first passes on, so they do not add.",
                    zh="第二环是把第一环传来的变化再放大，所以不是相加。",
                ),
            ),
            Option(
                "6",
                Words(en="Along a chain, derivatives multiply.", zh="一环套一环，导数相乘。"),
                right=True,
            ),
        ],
        lesson="04",
    ),
    Choice(
        "12-recall-columns",
        Words(
            en="Four neurons share two features. What is the shape of their weight matrix, with the biases?",
            zh="四个神经元共用两个特征。连同偏置，它们的权重矩阵是什么形状？",
        ),
        [
            Option(
                Words(en="3 rows, 4 columns", zh="3 行 4 列"),
                Words(
                    en="Each neuron has a column: a bias and two weights.",
                    zh="每个神经元一列：一个偏置，两个权重。",
                ),
                right=True,
            ),
            Option(
                Words(en="2 rows, 4 columns", zh="2 行 4 列"),
                Words(en="The biases need a row too.", zh="偏置也要占一行。"),
            ),
            Option(
                Words(en="4 rows, 3 columns", zh="4 行 3 列"),
                Words(
                    en="Some books do that, but our `X.dot(w_[1:])` needs a row for each feature.",
                    zh="有的书这样排，但我们的 `X.dot(w_[1:])` 要求每个特征占一行。",
                ),
            ),
        ],
        lesson="11",
    ),
    Choice(
        "12-predict-bumps",
        Words(
            en="Each noisy training point gets a feature of its own. Late in training, what happens to the numbers of errors?",
            zh="训练点带有噪声，而且每个点都有一个专属的特征。训练到后期，分错的点数会怎样？",
        ),
        [
            Option(
                Words(en="Both training and test errors approach 0", zh="训练集和测试集上都接近 0"),
                Words(
                    en="A bump can fix its own point. Does one noisy point tell the truth about its neighbours?",
                    zh="鼓包能纠正它自己的那个点。可是一个带噪声的点，能代表它周围的点吗？",
                ),
            ),
            Option(
                Words(en="Only training errors approach 0", zh="只有训练集上接近 0"),
                Words(
                    en="The model can memorise each training point, but new points have different noise.",
                    zh="模型能把每个训练点背下来，但新的点带的是另一份噪声。",
                ),
                right=True,
            ),
            Option(
                Words(en="Neither changes, as the classes overlap", zh="两类有重叠，所以都不会变"),
                Words(
                    en="The overlap stops a circle. But a bump can change the answer at one point alone.",
                    zh="重叠难得住一个圆，但鼓包可以单独改变一个点的答案。",
                ),
            ),
        ],
    ),
    Method(
        "12-penalty",
        Regularised,
        [],
        method="update",
        leaves=["w_"],
        random_case=random_penalty,
        hints=[
            Words(
                en="The sum in the formula is `X.T.dot(errors)`, as before.",
                zh="公式里的求和还是 `X.T.dot(errors)`。",
            ),
            Words(
                en="Subtract `self.penalty * self.w_[1:]` from it, and multiply the whole by the rate.",
                zh="从中减去 `self.penalty * self.w_[1:]`，再整体乘以学习率。",
            ),
        ],
        mistakes=[
            Mistake(
                "no_penalty",
                changed(Regularised, pull=lambda self, w: 0 * w),
                Words(
                    en="This is the old rule. Subtract the penalty times the weights as well.",
                    zh="这还是原来的规则。还要减去惩罚系数与权重的乘积。",
                ),
            ),
            Mistake(
                "grows",
                changed(Regularised, pull=lambda self, w: -self.penalty * w),
                Words(
                    en="Adding that term pushes the weights away from 0. Subtract it.",
                    zh="加上这一项，会把权重推得离 0 更远。应当减去。",
                ),
            ),
            Mistake(
                "outside_rate",
                changed(Regularised, pull=lambda self, w: self.penalty * w / self.eta),
                Words(
                    en="The rate multiplies the penalty's term too. Check your brackets.",
                    zh="惩罚那一项也要乘以学习率。检查一下括号。",
                ),
            ),
        ],
    ),
    Method(
        "12-forward",
        Network,
        [],
        method="net_input",
        random_case=random_network,
        hints=[
            Words(
                en="`hidden` is the old net input with `v_` for `w_`, passed through `self.activation`.",
                zh="`hidden` 就是把原来净输入里的 `w_` 换成 `v_`，再经过 `self.activation`。",
            ),
            Words(
                en="`net_input` is the old net input with `self.hidden(X)` for `X`.",
                zh="`net_input` 就是把原来净输入里的 `X` 换成 `self.hidden(X)`。",
            ),
        ],
        mistakes=[
            Mistake(
                "no_sigmoid",
                lambda self, X: weighted(weighted(X, self.v_), self.w_),
                Words(
                    en="`hidden` needs `self.activation`. Without it, two layers still make a straight boundary.",
                    zh="`hidden` 里少了 `self.activation`。没有它，两层网络的边界仍是直的。",
                ),
            ),
            Mistake(
                "probability",
                lambda self, X: sigmoid(Network.net_input(self, X)),
                Words(
                    en="That is the probability. `net_input` returns z, before the last sigmoid.",
                    zh="这是概率。`net_input` 要返回 z，不经过最后那个 sigmoid。",
                ),
            ),
            Mistake("forgot_bias", lambda self, X: weighted(sigmoid(X @ self.v_[1:]), self.w_)),
        ],
    ),
    Method(
        "12-backward",
        Network,
        [],
        method="update",
        leaves=["v_", "w_"],
        random_case=random_epoch,
        hints=[
            Words(
                en="`np.outer(errors, self.w_[1:])` is $(y - p)\\, w_j$ for every sample and unit. One factor is still missing.",
                zh="`np.outer(errors, self.w_[1:])` 就是每个样本、每个单元的 $(y - p)\\, w_j$。还差一个因子。",
            ),
            Words(
                en="The lines for `v_` are like those for `w_`, with `X` for the inputs and `deltas` for the errors.",
                zh="`v_` 的两行照着 `w_` 的写：输入换成 `X`，误差换成 `deltas`。",
            ),
            Words(
                en="Each unit has its own bias, so sum `deltas` with `axis=0`.",
                zh="每个单元有自己的偏置，所以对 `deltas` 求和时要加 `axis=0`。",
            ),
        ],
        mistakes=[
            Mistake(
                "no_slope",
                changed(Network, deltas=lambda self, errors, H: np.outer(errors, self.w_[1:])),
                Words(
                    en="One link of the chain is missing: the sigmoid's slope, `H * (1 - H)`.",
                    zh="链条少了一环：sigmoid 的斜率 `H * (1 - H)`。",
                ),
            ),
            Mistake(
                "no_weight",
                changed(Network, deltas=lambda self, errors, H: errors[:, None] * H * (1 - H)),
                Words(
                    en="One link of the chain is missing: each unit reaches z through its weight in `self.w_[1:]`.",
                    zh="链条少了一环：每个单元要通过 `self.w_[1:]` 里自己的权重才能影响 z。",
                ),
            ),
            Mistake(
                "no_outer",
                changed(Network, deltas=lambda self, errors, H: errors * self.w_[1:] * H * (1 - H)),
                Words(
                    en="Every sample's error must meet every unit's weight. Use `np.outer(errors, self.w_[1:])`, not `*`.",
                    zh="每个样本的误差都要乘以每个单元的权重。请用 `np.outer(errors, self.w_[1:])`，不能用 `*`。",
                ),
            ),
            Mistake(
                "one_bias",
                changed(Network, hidden_step=one_bias),
                Words(
                    en="`deltas.sum()` mixes all the units. Sum each column separately.",
                    zh="`deltas.sum()` 把所有单元混在了一起。要对每一列分别求和。",
                ),
            ),
        ],
    ),
    Choice(
        "12-predict-start",
        Words(
            en="A network with two hidden units has learnt XOR. Will the same code learn it from other random starts?",
            zh="有两个隐藏单元的网络学会了异或。换别的随机起点，同样的代码还能学会吗？",
        ),
        [
            Option(
                Words(en="Always, with the same lines", zh="总能学会，直线也一样"),
                Words(
                    en="That needs a loss with one lowest point. Here, just swapping the two units gives a second.",
                    zh="那得损失只有一个最低点才行。这里只要把两个单元对调，就得到了第二个。",
                ),
            ),
            Option(
                Words(en="Always, but with other lines", zh="总能学会，但直线不同"),
                Words(
                    en="Good weights exist, but gradient descent sees only the slope where it stands.",
                    zh="好的权重确实存在，但梯度下降只看得到脚下的坡度。",
                ),
            ),
            Option(
                Words(en="From some starts only", zh="只有部分起点能学会"),
                Words(
                    en="Downhill does not always lead to the lowest place. Some starts get stuck.",
                    zh="一直下坡，未必能走到最低处。有些起点会卡在半路。",
                ),
                right=True,
            ),
        ],
    ),
]
