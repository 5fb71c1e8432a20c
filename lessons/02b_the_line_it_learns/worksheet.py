"""The worksheet of lesson 02b."""

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    points,
    weights,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="The line it learns", zh="它学到了哪条线")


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


def same_line(draws: Draws) -> Question:
    w = weights(draws)
    rows = np.array(draws.several([2 * w, 3 * w, w + [2, 0, 0], w * [1, -1, 1]], 4))
    return Question(
        Words(
            en="Four perceptrons end with these weights. Find the slope k and intercept d of each one's boundary. Which two have the same line? Which line is parallel to it?",
            zh="四个感知机最后得到下面的权重。求每条决策边界的斜率 k 和截距 d。哪两个是同一条直线？哪条直线与它平行？",
        ),
        {"a": 2 * w, "b": 3 * w, "parallel": w + [2, 0, 0]},
        {"w": rows},
        {"k": -rows[:, 1] / rows[:, 2], "d": -rows[:, 0] / rows[:, 2]},
        working=[
            Words(
                en="k = −w₁ / w₂ and d = −w₀ / w₂. {a} and {b} are multiples of each other, so they have one line. {parallel} has the same slope and another intercept.",
                zh="k = −w₁ / w₂，d = −w₀ / w₂。{a} 和 {b} 成比例，所以是同一条直线。{parallel} 的斜率相同，截距不同。",
            )
        ],
    )


def from_line(draws: Draws) -> Question:
    k, d = draws.one([-1, -0.5, 0.5, 1]), draws.one([-2, -1, 1, 2])
    w = -np.sign(d) * np.array([-d, -k, 1])
    return Question(
        Words(
            en="Draw the line through {a} and {b}. Find weights (w₀, w₁, w₂) that have it as their boundary, and give the origin ● the output 1.",
            zh="画出经过 {a} 和 {b} 的直线。求一组权重 (w₀, w₁, w₂)，以它为决策边界，并且使原点 ● 的输出为 1。",
        ),
        {"a": [-2, d - 2 * k], "b": [2, d + 2 * k], "k": k, "d": d, "w": w},
        grid=Grid(points=[[0, 0, 1]], lines=[w]),
        working=[
            Words(
                en="The slope is k = {k} and the intercept d = {d}, so w is a multiple of (−d, −k, 1). At the origin z = w₀, which must be positive: w = {w}, or any positive multiple.",
                zh="斜率 k = {k}，截距 d = {d}，所以 w 是 (−d, −k, 1) 的倍数。原点处 z = w₀，它必须为正：w = {w}，乘以任何正数也可以。",
            )
        ],
    )


def two_rates(draws: Draws) -> Question:
    while True:
        w, x = weights(draws), np.array([1, *points(draws, 1, 2)[0]])
        etas = np.array([0.1, 1])
        ends = w + 2 * np.outer(etas, x)
        if ends[0] @ x < -0.1 and ends[1] @ x > 0 and abs(ends[1, 0]) < 2 * abs(ends[1, 1:]).max():
            break
    return Question(
        Words(
            en="From w = {w}, the sample x = {x} is misclassified: y = 1 but o = −1. Make one update w ← w + η(y − o)x at each rate, and find the sample's new z. Draw the new boundary solid for η = 0.1 and dashed for η = 1. Is a larger rate always quicker?",
            zh="从 w = {w} 出发，样本 x = {x} 分错了：y = 1，o = −1。用两种学习率各更新一次 w ← w + η(y − o)x，再求这个样本新的 z。画出新的边界：η = 0.1 用实线，η = 1 用虚线。学习率越大，一定学得越快吗？",
        ),
        {"w": w, "x": x},
        {"η": etas},
        {"w": ends, "z": ends @ x},
        Grid(points=[[*x[1:], 1]], lines=list(ends)),
        [
            Words(
                en="y − o = 2, so add 2ηx. Only the larger step puts this sample right at once. It is not always quicker: a long step can carry the line past other samples.",
                zh="y − o = 2，所以加上 2ηx。只有大的那一步能一次纠正这个样本。但不一定更快：步子大，直线可能越过别的样本。",
            )
        ],
    )


QUESTIONS = [boundary, same_line, from_line, two_rates]
