"""The worksheet of lesson 02."""

from itertools import product

import numpy as np

from perceptron_lab import Perceptron
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    marked,
    perceptron_epoch,
    points,
    products,
    two_classes,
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
            en="A neuron has weights {w} and threshold {θ}. Write it as w = (w₀, w₁, w₂), with the bias w₀ and x₀ = 1. Find each net input z = w·x and output o, which is 1 when z ≥ 0, otherwise −1. Which point lies on the line z = 0?",
            zh="一个神经元的权重是 {w}，阈值是 {θ}。引入偏置 w₀ 和 x₀ = 1，把它写成 w = (w₀, w₁, w₂)。求各点的净输入 z = w·x 和输出 o：z ≥ 0 时为 1，否则为 −1。哪个点在直线 z = 0 上？",
        ),
        {"w": w[1:], "θ": -w[0], "all": w, "on": X[z == 0][0]},
        features(X),
        {"z": z, "o": np.where(z >= 0, 1, -1)},
        working=[
            Words(
                en="The bias is minus the threshold: w = {all}. The point {on} has z = 0, so its output is 1.",
                zh="偏置是阈值的相反数：w = {all}。点 {on} 的 z = 0，输出为 1。",
            ),
            *(f"z = {products(w, x)} = {written(w @ x)}" for x in with_ones(X)),
        ],
    )


def by_eye(draws: Draws) -> Question:
    X, y, w = two_classes(draws, 4)
    return Question(
        Words(
            en="Be the learner. Draw a line between ● (y = 1) and ○ (y = −1). Find weights w = (w₀, w₁, w₂) for which z = 0 on your line, and check that each point's z has the sign of its label.",
            zh="你来当一回学习者：画一条直线，分开 ●（y = 1）和 ○（y = −1）。找一组权重 w = (w₀, w₁, w₂)，使直线上的点 z = 0，再验证每个点的 z 与它的标签同号。",
        ),
        {"w": w},
        features(X) | {"y": y},
        {"z": with_ones(X) @ w},
        Grid(points=marked(X, y), lines=[w]),
        [
            Words(
                en="One answer is w = {w}. Accept any weights that give all four signs. If every sign is wrong, the line is right, and w should be multiplied by −1.",
                zh="一种答案是 w = {w}。只要四个符号都对，别的权重也可以。如果符号全反了，说明直线是对的，把 w 乘以 −1 即可。",
            )
        ],
    )


def update(draws: Draws) -> Question:
    model = Perceptron(eta=0.5, epochs=1, batch_size=None)
    return perceptron_epoch(
        Words(
            en="Start from w = {w}, with η = {η}. Find every sample's z and error y − o. Then make one update from them all: w ← w + η Σ (y − o)x, with x₀ = 1. Draw the old line z = 0 dashed and the new one solid. ● is y = 1.",
            zh="从 w = {w} 出发，η = {η}。求每个样本的 z 和误差 y − o，再用全部样本更新一次：w ← w + η Σ (y − o)x，其中 x₀ = 1。用虚线画出原来的直线 z = 0，用实线画出新的直线。● 表示 y = 1。",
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


QUESTIONS = [classify, by_eye, update, three_errors]
