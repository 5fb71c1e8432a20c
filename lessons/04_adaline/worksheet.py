"""The worksheet of lesson 04."""

import numpy as np

from perceptron_lab import Adaline
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    marked,
    one_epoch,
    two_classes,
    weights,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="Adaline and gradient descent", zh="Adaline 与梯度下降")


def bowl(draws: Draws) -> Question:
    x, y = (
        np.array(draws.one([[-1, 1], [-2, 1], [-1, 2], [1, -2], [2, -1], [1, -1], [1, 2], [2, 1]])),
        np.array([-1, 1]),
    )
    best, ticks = x @ y / (x @ x), [-1.5, -1, -0.5, 0, 0.5, 1, 1.5]
    places = np.array(sorted(sorted(ticks, key=lambda w: round(abs(w - best), 6))[:5]))
    curve = np.linspace(-1.5, 1.5, 61)
    losses, smooth = (0.5 * ((y - np.outer(w, x)) ** 2).sum(axis=1) for w in (places, curve))
    return Question(
        Words(
            en="With one weight and no bias, z = wx. Two samples have x = {x} and y = {y}. Work out the loss L = ½ Σ (y − z)² for each w, and draw its curve. Find the lowest point by setting dL/dw = −Σ (y − z)x to zero.",
            zh="只有一个权重，没有偏置，z = wx。两个样本的 x = {x}，y = {y}。对每个 w 求损失 L = ½ Σ (y − z)²，并画出曲线。令 dL/dw = −Σ (y − z)x 等于零，求最低点。",
        ),
        {"x": x, "y": y, "xy": x @ y, "xx": x @ x, "best": best},
        {"w": places},
        {"y − z": y - np.outer(places, x), "L": losses},
        Grid(
            ticks,
            range(7),
            ("w", "L"),
            answers=marked(places, np.c_[losses, np.ones(5)]),
            curves=[marked(curve, smooth)],
        ),
        ["−Σ (y − wx)x = 0", "w = Σ xy / Σ x² = {xy} / {xx} = {best}"],
    )


def nudge(draws: Draws) -> Question:
    x, w = draws.one([1, 2, 3]), draws.one([-2, -1, 2, 3])
    h = np.array([1, 0.1])
    start, losses = (0.5 * (1 - at * x) ** 2 for at in (w, w + h))
    return Question(
        Words(
            en="One sample has x = {x} and y = 1, so L = ½(1 − wx)². At w = {w}, nudge w by each h, and measure the slope: the change in L, divided by h. Which number do the slopes approach? Is downhill towards a larger or a smaller w?",
            zh="只有一个样本，x = {x}，y = 1，所以 L = ½(1 − wx)²。在 w = {w} 处把 w 挪动 h，量出斜率：L 的改变量除以 h。这些斜率趋近于哪个数？要下坡，w 该增大还是减小？",
        ),
        {"x": x, "w": w, "start": start, "slope": -(1 - w * x) * x, "way": "<" if w > 0 else ">"},
        {"h": h},
        {"L(w + h)": losses, str(Words(en="Slope", zh="斜率")): (losses - start) / h},
        working=[
            Words(
                en="L(w) = {start}. The slopes approach the derivative, −(y − z)x = {slope}. Downhill is against its sign: towards w {way} {w}.",
                zh="L(w) = {start}。斜率趋近于导数 −(y − z)x = {slope}。下坡的方向与它的符号相反：朝 w {way} {w} 走。",
            )
        ],
    )


def chain(draws: Draws) -> Question:
    x, w = draws.one([2, 3]), draws.one([-1, 1])
    r = 1 - w * x
    return Question(
        Words(
            en="Let z = wx, r = y − z and ℓ = ½r². Find dz/dw, dr/dz and dℓ/dr at x = {x}, y = 1 and w = {w}, and from them dℓ/dw.",
            zh="设 z = wx，r = y − z，ℓ = ½r²。在 x = {x}、y = 1、w = {w} 处，求 dz/dw、dr/dz 和 dℓ/dr，再由它们求 dℓ/dw。",
        ),
        {"x": x, "w": w, "r": r, "slope": -r * x},
        working=[
            Words(
                en="dz/dw = x = {x}, dr/dz = −1 and dℓ/dr = r = {r}. Their product is dℓ/dw = {slope}.",
                zh="dz/dw = x = {x}，dr/dz = −1，dℓ/dr = r = {r}。三者相乘，dℓ/dw = {slope}。",
            )
        ],
    )


def update(draws: Draws) -> Question:
    X, y, _ = two_classes(draws, 3, 2)
    model = Adaline(eta=0.1, epochs=1, init=weights(draws) / 2)
    return one_epoch(
        Words(
            en="Adaline starts from w = {w}, with η = {η} and x₀ = 1. Find every sample's z and error y − z. Then make one full-batch update: w ← w + η Σ (y − z)x.",
            zh="Adaline 从 w = {w} 出发，η = {η}，x₀ = 1。求每个样本的 z 和误差 y − z，再做一次全批量更新：w ← w + η Σ (y − z)x。",
        ),
        model,
        X,
        y,
    )


QUESTIONS = [bowl, nudge, chain, update]
