"""The worksheet of lesson 07."""

from itertools import product

import numpy as np

from perceptron_lab import Adaline, LogisticRegression, Perceptron
from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    marked,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="One rule, and its limit", zh="一条规则及其局限")


def errors(draws: Draws) -> Question:
    z = np.array([-draws.one([1, 2, 3]), draws.one([0.2, 0.4, 0.5]), 1, draws.one([4, 5, 6])])
    asked = {
        Perceptron().name: np.where(z >= 0, 0, 2),
        Adaline().name: 1 - z,
        LogisticRegression().name: (1 / (1 + np.exp(z))).round(3),
    }
    return Question(
        Words(
            en="All three learners use w ← w + η(y − f(z))x. For a sample with y = 1, find the error y − f(z) of each learner at each z, to three decimals. Which learner is pulled hard by a far point that is already right, and which way?",
            zh="三个模型都用 w ← w + η(y − f(z))x。对一个 y = 1 的样本，求各模型在各个 z 处的误差 y − f(z)，保留三位小数。一个已经分对的远点，会使劲拉动哪个模型？朝哪个方向拉？",
        ),
        {"far": z[-1], "pull": 1 - z[-1]},
        {"z": z},
        asked,
        working=[
            Words(
                en="f(z) is the step to −1 or 1, z itself, and 1 / (1 + exp(−z)). At z = {far}, Adaline's error is {pull}: it lowers z towards 1, which can move the boundary past other points.",
                zh="f(z) 依次是取 −1 或 1 的阶跃函数、z 本身和 1 / (1 + exp(−z))。z = {far} 时 Adaline 的误差是 {pull}：它要把 z 拉回 1，边界可能因此越过别的点。",
            )
        ],
    )


def losses(draws: Draws) -> Question:
    margins, curve = (
        np.array([-draws.one([1, 1.5, 2]), -0.5, 0, 1, draws.one([2, 2.5, 3])]),
        np.linspace(-2, 3, 51),
    )
    asked, smooth = (
        {"A": np.maximum(0, -m), "B": 0.5 * (1 - m) ** 2, "C": np.log1p(np.exp(-m)).round(3)}
        for m in (margins, curve)
    )
    return Question(
        Words(
            en="With labels of −1 and 1, the margin is m = y·z. Three losses are A = max(0, −m), B = ½(1 − m)² and C = ln(1 + exp(−m)). Complete the table to three decimals, draw the curves, and name the learner of each.",
            zh="标签取 −1 和 1 时，间隔是 m = y·z。三种损失是 A = max(0, −m)，B = ½(1 − m)²，C = ln(1 + exp(−m))。填表（保留三位小数），画出三条曲线，并写出各属于哪个模型。",
        ),
        {},
        {"m": margins},
        asked,
        Grid(
            range(-2, 4),
            range(6),
            ("m", "L"),
            curves=[marked(curve, loss) for loss in smooth.values()],
        ),
        [
            Words(
                en="A (solid) is the perceptron's, B (dashed) Adaline's, and C (dotted) logistic regression's. Only B rises again for points far on the correct side.",
                zh="A（实线）是感知机，B（虚线）是 Adaline，C（点线）是逻辑回归。只有 B 在分对且很远的地方又升高。",
            )
        ],
    )


def new_feature(draws: Draws) -> Question:
    X = np.array(
        [[a * draws.one([1, 2]), b * draws.one([1, 2])] for a, b in product([-1, 1], repeat=2)]
    )
    sign, x3 = draws.one([-1, 1]), X.prod(axis=1)
    y = sign * np.sign(x3)
    return Question(
        Words(
            en="No line separates these points in the (x₁, x₂) plane. Add the feature x₃ = x₁x₂, and plot them against x₁ and x₃, as ● for y = 1 and ○ for −1. Draw a separating line, and give its weights (w₀, w₁, w₂, w₃).",
            zh="在 (x₁, x₂) 平面上，没有直线能分开这些点。添加特征 x₃ = x₁x₂，以 x₁ 和 x₃ 为坐标描点：y = 1 画 ●，y = −1 画 ○。画一条分开两类的直线，并写出权重 (w₀, w₁, w₂, w₃)。",
        ),
        {"w": [0, 0, 0, sign]},
        features(X) | {"y": y},
        {"x₃": x3},
        Grid(names=("x₁", "x₃"), answers=np.c_[X[:, 0], x3, y].tolist(), lines=[[0, 0, 1]]),
        [
            Words(
                en="The sign of x₃ decides the class, so the line x₃ = 0 works: w = {w}.",
                zh="x₃ 的符号决定类别，所以直线 x₃ = 0 就可以：w = {w}。",
            )
        ],
    )


def two_layers(draws: Draws) -> Question:
    X, size = np.array(list(product([0, 1], repeat=2))), draws.one([2, 3, 4])
    w, cuts = [size, size], draws.several([size - 1, 2 * size - 1], 2)
    hidden = ((X @ w)[:, None] >= cuts).astype(int)
    v = np.where(np.array(cuts) < size, 1, -1) * draws.one([-1, 1])
    threshold = int(v[np.argmin(cuts)] > 0)
    return Question(
        Words(
            en="Two hidden neurons both have weights {w}. h₁ has threshold {first} and h₂ has {second}. The output neuron o takes (h₁, h₂), with weights {v} and threshold {θ}. Each gives 1 on reaching its threshold, otherwise 0. Complete the table. Could one neuron compute o from x₁ and x₂?",
            zh="两个隐藏神经元的权重都是 {w}，h₁ 的阈值是 {first}，h₂ 的阈值是 {second}。输出神经元 o 以 (h₁, h₂) 为输入，权重是 {v}，阈值是 {θ}。达到阈值输出 1，否则输出 0。填表。只用一个神经元，能由 x₁ 和 x₂ 算出 o 吗？",
        ),
        {
            "w": w,
            "first": cuts[0],
            "second": cuts[1],
            "v": v,
            "θ": threshold,
            "sums": X @ w,
            "later": hidden @ v,
        },
        features(X),
        {"h₁": hidden[:, 0], "h₂": hidden[:, 1], "o": (hidden @ v >= threshold).astype(int)},
        working=[
            Words(
                en="The hidden sums are {sums}, and the output's are {later}. No: opposite corners have the same output, as in XOR, and no line separates them.",
                zh="隐藏层的加权和依次是 {sums}，输出层的是 {later}。不能：和异或一样，对角的两点输出相同，没有直线能把两类分开。",
            )
        ],
    )


QUESTIONS = [errors, losses, new_feature, two_layers]
