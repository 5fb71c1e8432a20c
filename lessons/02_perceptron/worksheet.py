"""The worksheet of lesson 02."""

from itertools import product

import numpy as np

from perceptron_lab import Perceptron
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    perceptron_epoch,
    points,
    products,
    weights,
    written,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words
from perceptron_lab.net_input import with_ones

TITLE = Words(en="The perceptron", zh="感知机")


def classify(draws: Draws) -> Question:
    while True:
        X, w = points(draws, 5), weights(draws)
        z = with_ones(X) @ w
        if np.sign(z).tolist().count(0) == 1 and z.min() < 0 < z.max():
            break
    return Question(
        Words(
            en="A neuron has weights {w} and threshold {θ}. Write it as w = (w₀, w₁, w₂), with the bias w₀ and x₀ = 1. Find each net input z = w·x and output o, which is 1 when z ≥ 0, otherwise −1. Which point lies on the boundary?",
            zh="一个神经元的权重是 {w}，阈值是 {θ}。引入偏置 w₀ 和 x₀ = 1，把它写成 w = (w₀, w₁, w₂)。求各点的净输入 z = w·x 和输出 o：z ≥ 0 时为 1，否则为 −1。哪个点在决策边界上？",
        ),
        {"w": w[1:], "θ": -w[0], "all": w, "on": X[z == 0][0]},
        features(X),
        {"z": z, "o": np.where(z >= 0, 1, -1)},
        working=[
            Words(
                en="The bias is minus the threshold: w = {all}. The point {on} has z = 0, so it is on the boundary, and its output is 1.",
                zh="偏置是阈值的相反数：w = {all}。点 {on} 的 z = 0，它在决策边界上，输出为 1。",
            ),
            *(f"z = {products(w, x)} = {written(w @ x)}" for x in with_ones(X)),
        ],
    )


def boundary(draws: Draws) -> Question:
    w = weights(draws)
    return Question(
        Words(
            en="For w = {w}, write the decision boundary as x₂ = k·x₁ + d, and draw it. Shade the side on which the output is 1. What happens to the line, and to the outputs on each side, if every weight is multiplied by −2?",
            zh="取 w = {w}，把决策边界写成 x₂ = k·x₁ + d 并画出来，在输出为 1 的一侧涂上阴影。如果每个权重都乘以 −2，直线和两侧的输出会怎样？",
        ),
        {"w": w, "k": -w[1] / w[2], "d": -w[0] / w[2], "side": ">" if w[2] > 0 else "<"},
        grid=Grid(lines=[w], answers=[[0, 3 * np.sign(w[2]), 1]]),
        working=[
            "w₀ + w₁x₁ + w₂x₂ = 0",
            "k = −w₁ / w₂ = {k};   d = −w₀ / w₂ = {d}",
            Words(
                en="Shade the side of the ●, where x₂ {side} k·x₁ + d. Multiplying by −2 leaves the line where it is, and swaps the outputs of its two sides.",
                zh="阴影在 ● 所在的一侧，即 x₂ {side} k·x₁ + d。乘以 −2 以后直线不动，两侧的输出对调。",
            ),
        ],
    )


def update(draws: Draws) -> Question:
    model = Perceptron(eta=0.5, epochs=1, batch_size=None)
    return perceptron_epoch(
        Words(
            en="Start from w = {w}, with η = {η}. Find every sample's z and error y − o. Then make one update from them all: w ← w + η Σ (y − o)x, with x₀ = 1. Draw the old boundary dashed and the new one solid. ● is y = 1.",
            zh="从 w = {w} 出发，η = {η}。求每个样本的 z 和误差 y − o，再用全部样本更新一次：w ← w + η Σ (y − o)x，其中 x₀ = 1。用虚线画出原来的边界，用实线画出新的边界。● 表示 y = 1。",
        ),
        draws,
        model,
        4,
    )


def three_errors(draws: Draws) -> Question:
    y, o = np.transpose(draws.several(list(product([-1, 1], repeat=2)), 4))
    x, eta = np.array([1, *points(draws, 1)[0]]), draws.one([0.1, 0.2, 0.3])
    return Question(
        Words(
            en="One sample has x = {x}, and η = {η}. Find the change Δw = η(y − o)x in each case. Why can an update that helps this sample still raise the number of misclassified points?",
            zh="某个样本的 x = {x}，η = {η}。求每种情况下的改变量 Δw = η(y − o)x。为什么一次更新帮了这个样本，分错的点却可能变多？",
        ),
        {"x": x, "η": eta},
        {"y": y, "o": o},
        {"y − o": y - o, "Δw": eta * np.outer(y - o, x)},
        working=[
            Words(
                en="All the samples share one line. Moving it for this sample can carry it past others that were right.",
                zh="所有样本共用一条直线。为这个样本移动直线，可能会越过原来分对的点。",
            )
        ],
    )


QUESTIONS = [classify, boundary, update, three_errors]
