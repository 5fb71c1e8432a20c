"""The worksheet of lesson 07b."""

from itertools import product

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    marked,
    weights,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="What no line can do", zh="直线做不到的事")


def best_line(draws: Draws) -> Question:
    X = np.array([[a, b] for a, b in product([-1, 1], repeat=2)]) * draws.several([1, 2, 3], 2)
    y = draws.one([-1, 1]) * np.sign(X.prod(axis=1))
    corner = draws.one(list(X[y > 0]))
    w = [-1.2, *(1 / corner)]
    return Question(
        Words(
            en="Draw a line that gets as many of these points right as any line can; ● is the positive class. What is its accuracy? Would more epochs, another rate or another of our three learners do better?",
            zh="画一条直线，分对尽可能多的点，● 是正类。它的准确率是多少？多训练几轮、换学习率，或者换成三个模型中的另一个，能做得更好吗？",
        ),
        grid=Grid(points=marked(X, y), lines=[w]),
        working=[
            Words(
                en="Cut off any one corner: 3 / 4 = 0.75. No. Training only chooses a line, and no line gets all four, because the segment between the two ● crosses the one between the two ○.",
                zh="切下任意一个角即可：3 / 4 = 0.75。不能。训练只是在挑选直线，而没有直线能分对四个点，因为两个 ● 的连线与两个 ○ 的连线相交。",
            )
        ],
    )


def no_activation(draws: Draws) -> Question:
    while True:
        a, b, v = weights(draws), weights(draws), weights(draws)[1:]
        if (w := v @ [a, b])[1:].any():
            break
    return Question(
        Words(
            en="Two hidden neurons have no activation: h₁ = a·x and h₂ = b·x, where a = {a}, b = {b} and x = (1, x₁, x₂). The output's net input is z = v₁h₁ + v₂h₂, where v = {v}. Write z as w·x. Can this network compute XOR?",
            zh="两个隐藏神经元没有激活函数：h₁ = a·x，h₂ = b·x，其中 a = {a}，b = {b}，x = (1, x₁, x₂)。输出层的净输入是 z = v₁h₁ + v₂h₂，v = {v}。把 z 写成 w·x。这个网络能算异或吗？",
        ),
        {"a": a, "b": b, "v": v, "first": v[0] * a, "second": v[1] * b, "w": w},
        working=[
            Words(
                en="w = v₁a + v₂b = {first} + {second} = {w}. No: without an activation, two layers are one neuron, whose boundary is a line.",
                zh="w = v₁a + v₂b = {first} + {second} = {w}。不能：没有激活函数，两层就等于一个神经元，边界仍是直线。",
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


QUESTIONS = [best_line, no_activation, new_feature, two_layers]
