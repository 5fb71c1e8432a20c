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
    written,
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


def rates(draws: Draws) -> Question:
    steepness, best = draws.one([2, 4, 5, 10]), draws.one([-2, -1, 1, 2])
    small, large = 0.5 / steepness, draws.one([2.1, 2.2]) / steepness
    steps = np.arange(4)
    paths = [best - best * (1 - eta * steepness) ** steps for eta in (small, large)]
    return Question(
        Words(
            en="A loss has dL/dw = {a}(w − b), with its lowest point at b = {b}. From w = 0, take three steps of w ← w − η·dL/dw at each rate, and plot both paths. Below which rate do the steps approach b?",
            zh="某个损失的导数是 dL/dw = {a}(w − b)，最低点在 b = {b}。从 w = 0 出发，用两种学习率各按 w ← w − η·dL/dw 走三步，画出两条路线。学习率小于多少时，w 才会趋近 b？",
        ),
        {
            "a": steepness,
            "b": best,
            "small": small,
            "large": large,
            "factor": 1 - large * steepness,
            "limit": 2 / steepness,
        },
        {"t": steps[1:]},
        {f"η = {written(eta)}": path[1:] for eta, path in zip((small, large), paths, strict=True)},
        Grid(range(4), range(-5, 6), ("t", "w"), curves=[marked(steps, path) for path in paths]),
        [
            Words(
                en="Each step multiplies w − b by 1 − {a}η: by 0.5 (solid), or by {factor} (dashed). It shrinks only if η < 2 / {a} = {limit}.",
                zh="每走一步，w − b 就乘以 1 − {a}η：实线乘 0.5，虚线乘 {factor}。只有 η < 2 / {a} = {limit} 时，它才会缩小。",
            )
        ],
    )


def standardize(draws: Draws) -> Question:
    mean, deviation = draws.one(range(40, 90, 5)), draws.one([10, 20])
    scores = np.array(draws.several([-1.4, -0.2, 0.2, 1.4], 4))
    return Question(
        Words(
            en="Find this feature's mean μ and standard deviation σ (divide by 4), and standardise it. Why does that help gradient descent?",
            zh="求这个特征的均值 μ 和标准差 σ（除以 4），再把它标准化。这样做为什么对梯度下降有帮助？",
        ),
        {"μ": mean, "σ": deviation, "squares": 4 * deviation**2},
        {"x": (mean + deviation * scores).round()},
        {"x − μ": deviation * scores, "(x − μ) / σ": scores},
        working=[
            Words(
                en="μ = {μ}, and σ = √({squares} / 4) = {σ}. Centred features of one scale make the bowl rounder, so one rate suits every weight.",
                zh="μ = {μ}，σ = √({squares} / 4) = {σ}。各特征以 0 为中心、尺度相同，损失的碗就更圆，一个学习率对每个权重都合适。",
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


QUESTIONS = [bowl, update, chain, rates, standardize]
