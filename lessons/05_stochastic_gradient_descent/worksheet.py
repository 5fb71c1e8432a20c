"""The worksheet of lesson 05."""

import numpy as np

from perceptron_lab import Adaline
from perceptron_lab.course.paper.questions import Grid, Question, one_epoch, two_classes
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="Stochastic gradient descent", zh="随机梯度下降")


def per_sample(draws: Draws) -> Question:
    X, y, _ = two_classes(draws, 3, 2)
    return one_epoch(
        Words(
            en="Adaline starts from w = {w}, with η = {η} and x₀ = 1. Take the samples in order. For each, find z and the error y − z, and update at once: w ← w + η(y − z)x.",
            zh="Adaline 从 w = {w} 出发，η = {η}，x₀ = 1。按顺序处理样本：求出 z 和误差 y − z，并立即更新 w ← w + η(y − z)x。",
        ),
        Adaline(eta=0.1, epochs=1, batch_size=1),
        X,
        y,
    )


def mini_batch(draws: Draws) -> Question:
    X, y, _ = two_classes(draws, 4, 2)
    return one_epoch(
        Words(
            en="Start again from w = {w}, with η = {η}, on these samples in batches of two. Both samples of a batch use the same w. After each batch, update: w ← w + η Σ (y − z)x.",
            zh="重新从 w = {w} 出发，η = {η}，把下面的样本每两个分成一批。同一批的两个样本用同一个 w，每批之后更新一次：w ← w + η Σ (y − z)x。",
        ),
        Adaline(eta=0.1, epochs=1, batch_size=2),
        X,
        y,
    )


def jitter(draws: Draws) -> Question:
    y, path = [-1, 1] * 3, [draws.one([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2])]
    y = y[:: draws.one([-1, 1])]
    for label in y:
        path.append(path[-1] + 0.5 * (label - path[-1]))
    return Question(
        Words(
            en="Two samples both have x = 1, with labels −1 and 1, so the loss is least at w = 0. From w = {w}, update after each sample in the order shown: w ← w + 0.5(y − w). Plot the path. Will it settle? What would calm it?",
            zh="两个样本的 x 都是 1，标签分别是 −1 和 1，所以损失在 w = 0 处最小。从 w = {w} 出发，按表中顺序逐样本更新：w ← w + 0.5(y − w)。画出路线。它会停下来吗？怎样让它平稳些？",
        ),
        {"w": path[0]},
        {"t": range(1, 7), "y": y},
        {"w": path[1:]},
        Grid(
            range(7), np.arange(-2, 2.5, 0.5).tolist(), ("t", "w"), curves=[list(enumerate(path))]
        ),
        [
            Words(
                en="Each step goes half of the way to that sample's label, so w ends up jumping between about −1/3 and 1/3. A falling rate, or a batch of both samples, calms it.",
                zh="每一步都朝当前样本的标签走一半，所以 w 最后在 −1/3 和 1/3 附近来回跳。逐渐减小学习率，或者把两个样本合成一批，就能平稳下来。",
            )
        ],
    )


def counting(draws: Draws) -> Question:
    samples, epochs = draws.one(range(110, 400, 20)), draws.one([5, 10, 20])
    sizes = np.array([1, draws.one([20, 32, 64]), samples])
    updates = np.ceil(samples / sizes)
    return Question(
        Words(
            en="There are {n} samples. For each batch size B, count the updates in one epoch, and in {epochs} epochs. The last batch may be smaller. Why shuffle before each epoch?",
            zh="共有 {n} 个样本。对每种批量大小 B，求一轮的更新次数和 {epochs} 轮的更新次数。最后一批可以不满。为什么每轮之前要打乱顺序？",
        ),
        {"n": samples, "epochs": epochs},
        {"B": sizes},
        {
            str(Words(en="In one epoch", zh="一轮")): updates,
            str(Words(en="In all", zh="总共")): epochs * updates,
        },
        working=[
            Words(
                en="Divide {n} by B and round up. In sorted data, a long run of one class pulls the weights its way; shuffling makes each batch more like the whole.",
                zh="用 {n} 除以 B，向上取整。数据按类别排好时，连续的同类样本会把权重拉向一边；打乱以后，每一批都更像全体。",
            )
        ],
    )


def mean(draws: Draws) -> Question:
    size, eta = draws.one([10, 20, 25, 40]), draws.one([0.002, 0.004, 0.01])
    return Question(
        Words(
            en="One program adds up the gradients of a batch of {size}, with η = {η}. Another takes their mean. Which rate makes its steps the same?",
            zh="一个程序把一批 {size} 个样本的梯度加起来，η = {η}。另一个程序取它们的平均。后者用多大的学习率，每一步才与前者相同？",
        ),
        {"size": size, "η": eta, "same": size * eta},
        working=[
            Words(
                en="The mean is the sum divided by {size}, so the rate is {size}×{η} = {same}.",
                zh="平均是总和除以 {size}，所以学习率是 {size}×{η} = {same}。",
            )
        ],
    )


QUESTIONS = [per_sample, mini_batch, jitter, counting, mean]
