"""The worksheet of lesson 06."""

import numpy as np

from perceptron_lab import LogisticRegression
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    marked,
    one_epoch,
    two_classes,
    weights,
    written,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="Logistic regression", zh="逻辑回归")


def likelihood(draws: Draws) -> Question:
    y, p = np.array(draws.several([0, 0, 1, 1], 3)), np.array(draws.several(range(1, 10), 3)) / 10
    q = np.where(y == 1, p, 1 - p)
    return Question(
        Words(
            en="p is a model's probability that y = 1. Find q, the probability that it gave to the true label, and −ln q to three decimals. Then find the likelihood of all three samples, and the loss.",
            zh="p 是模型给出的 y = 1 的概率。求模型给真实标签的概率 q，以及 −ln q（保留三位小数）。再求这三个样本的似然和损失。",
        ),
        {
            "factors": " × ".join(map(written, q)),
            "likelihood": q.prod(),
            "loss": round(-np.log(q.prod()), 3),
        },
        {"y": y, "p": p},
        {"q": q, "−ln q": -np.log(q).round(3)},
        working=[
            Words(
                en="q is p when y = 1, otherwise 1 − p. The likelihood is {factors} = {likelihood}. The loss is −ln {likelihood} = {loss}, which is the sum of the last column, apart from rounding.",
                zh="y = 1 时 q = p，否则 q = 1 − p。似然是 {factors} = {likelihood}。损失是 −ln {likelihood} = {loss}，不计舍入误差，它就是最后一列的和。",
            )
        ],
    )


def surprise(draws: Draws) -> Question:
    p = np.array([draws.one(pair) for pair in ([0.02, 0.05], [0.2, 0.3], [0.5, 0.6], [0.8, 0.9])])
    curve = np.linspace(0.01, 1, 100)
    return Question(
        Words(
            en="A sample has y = 1. For each p, find the log loss −ln p and the squared loss ½(1 − p)², to three decimals. Draw the first solid and the second dashed. Which punishes a confident mistake more?",
            zh="某个样本的 y = 1。对每个 p，求对数损失 −ln p 和平方损失 ½(1 − p)²，保留三位小数。前者画实线，后者画虚线。很有把握却错了，哪种损失罚得更重？",
        ),
        {},
        {"p": p},
        {"−ln p": -np.log(p).round(3), "½(1 − p)²": (0.5 * (1 - p) ** 2).round(3)},
        Grid(
            np.linspace(0, 1, 11).tolist(),
            np.linspace(0, 4, 9).tolist(),
            ("p", "L"),
            curves=[marked(curve, -np.log(curve)), marked(curve, 0.5 * (1 - curve) ** 2)],
        ),
        [
            Words(
                en="The log loss. As p nears 0 it grows without limit, while the squared loss never passes 0.5.",
                zh="对数损失。p 趋近于 0 时它无限增大，而平方损失不会超过 0.5。",
            )
        ],
    )


def sigmoid(draws: Draws) -> Question:
    slope, middle = draws.one([-1.5, -1, 1, 1.5, 2]), draws.one([2, 3, 4])
    x, curve = np.array(sorted(draws.several(range(7), 5))), np.linspace(0, 6, 61)
    p, smooth = (1 / (1 + np.exp(-slope * (at - middle))) for at in (x, curve))
    return Question(
        Words(
            en="A model has (w₀, w₁) = {w}, so z = w₀ + w₁x and p = 1 / (1 + exp(−z)). With a calculator, find each p to three decimals, and draw the curve. At which x is p = 0.5?",
            zh="某个模型的 (w₀, w₁) = {w}，z = w₀ + w₁x，p = 1 / (1 + exp(−z))。用计算器求各个 p，保留三位小数，并画出曲线。x 等于多少时 p = 0.5？",
        ),
        {"w": [-slope * middle, slope], "middle": middle},
        {"x": x},
        {"z": slope * (x - middle), "p": p.round(3)},
        Grid(
            range(7),
            np.linspace(0, 1, 11).tolist(),
            ("x", "p"),
            answers=marked(x, np.c_[p, np.ones(5)]),
            curves=[marked(curve, smooth)],
        ),
        [
            Words(
                en="p = 0.5 where z = 0, at x = −w₀ / w₁ = {middle}.",
                zh="z = 0 时 p = 0.5，此时 x = −w₀ / w₁ = {middle}。",
            )
        ],
    )


def update(draws: Draws) -> Question:
    X, y, _ = two_classes(draws, 3, 2)
    model = LogisticRegression(eta=0.1, epochs=1, init=weights(draws) / 2)
    question = one_epoch(
        Words(
            en="Start from w = {w}, with η = {η} and x₀ = 1. Find every sample's z and error y − p. Then make one full-batch update, w ← w + η Σ (y − p)x. Give three decimals.",
            zh="从 w = {w} 出发，η = {η}，x₀ = 1。求每个样本的 z 和误差 y − p，再做一次全批量更新：w ← w + η Σ (y − p)x。保留三位小数。",
        ),
        model,
        X,
        (y > 0).astype(int),
        places=3,
    )
    question.working = [
        *question.working,
        Words(en="Allow 0.001 for rounding.", zh="允许 0.001 的舍入误差。"),
    ]
    return question


QUESTIONS = [likelihood, surprise, sigmoid, update]
