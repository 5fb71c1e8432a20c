"""The worksheet of lesson 03."""

import numpy as np

from perceptron_lab import Perceptron
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    one_epoch,
    perceptron_epoch,
    points,
    two_classes,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words
from perceptron_lab.net_input import with_ones

TITLE = Words(en="Rosenblatt's rule", zh="Rosenblatt 规则")


def per_sample(draws: Draws) -> Question:
    return perceptron_epoch(
        Words(
            en="Start from w = {w}, with η = {η}. Take the samples in order, and update after each: w ← w + η(y − o)x, with x₀ = 1. The output o is 1 when z ≥ 0, otherwise −1. Draw the first boundary dashed and the last one solid. ● is y = 1.",
            zh="从 w = {w} 出发，η = {η}。按顺序逐个处理样本，每个样本之后立即更新：w ← w + η(y − o)x，其中 x₀ = 1。z ≥ 0 时输出 o 为 1，否则为 −1。用虚线画出最初的边界，用实线画出最后的边界。● 表示 y = 1。",
        ),
        draws,
        Perceptron(eta=0.5, epochs=1),
        4,
    )


def one_correction(draws: Draws) -> Question:
    x, z, eta = (
        np.array([1, *points(draws, 1, 2)[0]]),
        -draws.one(range(3, 10)),
        draws.one([0.25, 0.5]),
    )
    rise = 2 * eta * (x @ x)
    return Question(
        Words(
            en="A sample x = {x} has y = 1 but z = {z}. With η = {η}, by how much does one update raise its z? How many updates on this sample alone make its output right?",
            zh="样本 x = {x} 的 y = 1，但 z = {z}。取 η = {η}，更新一次，它的 z 增大多少？只用这个样本，要更新几次，输出才正确？",
        ),
        {"x": x, "z": z, "η": eta, "square": x @ x, "rise": rise, "count": np.ceil(-z / rise)},
        working=[
            Words(
                en="Δw = 2ηx, so z rises by 2η(x·x) = 2×{η}×{square} = {rise}. The number of updates until z ≥ 0 is {count}.",
                zh="Δw = 2ηx，所以 z 增大 2η(x·x) = 2×{η}×{square} = {rise}。更新 {count} 次后 z ≥ 0。",
            )
        ],
    )


def lihang(draws: Draws) -> Question:
    while True:
        X, y, _ = two_classes(draws, 4)
        signed = y[:, None] * with_ones(X)
        if (signed @ signed[0]).min() <= 0:  # the first update leaves another to make
            break
    return one_epoch(
        Words(
            en="Li Hang's textbook states the rule another way: whenever y·z ≤ 0, add ηyx to w. Work through one epoch of it from w = {w}, with η = {η} and x₀ = 1.",
            zh="李航的教材用另一种写法：只要 y·z ≤ 0，就把 ηyx 加到 w 上。从 w = {w} 出发，取 η = {η}，x₀ = 1，按这种写法算一轮。",
        ),
        Perceptron(eta=1, epochs=1, convention="lihang"),
        X,
        y,
    )


def no_bias(draws: Draws) -> Question:
    near, times = points(draws, 1, 1)[0], draws.one([3, 4])
    w = [-2 * near @ near, *near]
    return Question(
        Words(
            en="○ at {near} has y = −1, and ● at {far} has y = 1. Why can no perceptron with w₀ = 0 get both right? Draw a line that does, and give its weights.",
            zh="○ 在 {near}，y = −1；● 在 {far}，y = 1。为什么 w₀ = 0 的感知机不可能把两个点都分对？画一条能分对的直线，并写出它的权重。",
        ),
        {"near": near, "far": times * near, "times": times, "w": w},
        grid=Grid(points=[[*near, -1], [*(times * near), 1]], lines=[w]),
        working=[
            Words(
                en="With w₀ = 0, the z of ● is {times} times that of ○, so they have the same output. A bias lets the line leave the origin. One answer is w = {w}.",
                zh="w₀ = 0 时，● 的 z 是 ○ 的 {times} 倍，两个点的输出必然相同。有了偏置，直线才能离开原点。一种答案是 w = {w}。",
            )
        ],
    )


def no_rest(draws: Draws) -> Question:
    return Question(
        Words(
            en="A perceptron made {count} updates in its last epoch. Must exactly {count} points be misclassified after it? What would an epoch with no update tell you?",
            zh="感知机在最后一轮更新了 {count} 次。这一轮结束后，一定恰好有 {count} 个点分错吗？如果某一轮一次也没有更新，说明什么？",
        ),
        {"count": draws.one(range(2, 7))},
        working=[
            Words(
                en="No. The line moved during the epoch, so the last line may get more or fewer wrong. In an epoch with no update, one line got every sample right: the classes are linearly separable, and training is over.",
                zh="不一定。直线在这一轮中不断移动，最后那条直线分错的点可多可少。某一轮没有更新，说明同一条直线分对了所有样本：两类线性可分，训练结束。",
            )
        ],
    )


QUESTIONS = [per_sample, one_correction, lihang, no_bias, no_rest]
