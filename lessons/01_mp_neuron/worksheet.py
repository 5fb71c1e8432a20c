"""The worksheet of lesson 01."""

from itertools import product

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    marked,
    neuron,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words, text

TITLE = Words(en="The MP neuron", zh="M-P 神经元")
CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
TICKS = [-1, -0.5, 0, 0.5, 1, 1.5, 2]


def truth_table(draws: Draws) -> Question:
    w = draws.several([draws.one([-2, -1]), draws.one([1, 2]), draws.one([2, 3])], 3)
    question = neuron(
        Words(
            en="A neuron has weights w = {w} and threshold {θ}. It outputs 1 when w·x reaches the threshold, otherwise 0. Complete its truth table. Which input is inhibitory?",
            zh="一个神经元的权重是 w = {w}，阈值是 {θ}。w·x 达到阈值时输出 1，否则输出 0。填写真值表。哪个输入是抑制性的？",
        ),
        w,
        draws.one([1, 2]),
        list(product([0, 1], repeat=3)),
    )
    question.numbers["input"] = np.argmin(w) + 1
    question.working = [
        *question.working[-2:],
        Words(
            en="The other rows go likewise. Input {input} is inhibitory: its weight is negative.",
            zh="其余各行同理。第 {input} 个输入是抑制性的：它的权重为负。",
        ),
    ]
    return question


def _gate(draws: Draws) -> tuple[list[int], int]:
    """Weights and a threshold for which both inputs matter."""
    w = [draws.one([-2, 2]), draws.one([-2, 2])]
    sums = CORNERS @ w
    return w, draws.one([sums.min() + 1, sums.max() - 1])


def line(draws: Draws) -> Question:
    question = neuron(
        Words(
            en="Complete the table for w = {w} and threshold {θ}. Plot the four inputs, as ● for output 1 and ○ for 0. Draw the line w·x = {θ}.",
            zh="取 w = {w}，阈值 {θ}，填表。描出四种输入：输出 1 画 ●，输出 0 画 ○。再画出直线 w·x = {θ}。",
        ),
        *_gate(draws),
        CORNERS,
    )
    assert question.grid
    question.grid.x = question.grid.y = TICKS
    return question


def design(draws: Draws) -> Question:
    w, threshold = _gate(draws)
    outputs = (CORNERS @ w >= threshold).astype(int)
    return Question(
        Words(
            en="Design a neuron with this truth table. Draw a line that separates ● from ○, give two weights and a threshold, and check all four rows.",
            zh="设计一个神经元，实现这张真值表。画一条直线把 ● 和 ○ 分开，写出两个权重和阈值，并逐行验证。",
        ),
        {"w": w, "θ": threshold, "sums": CORNERS @ w},
        features(CORNERS) | {text("paper.output"): outputs},
        grid=Grid(TICKS, TICKS, points=marked(CORNERS, outputs), lines=[[-threshold, *w]]),
        working=[
            Words(
                en="One answer: w = {w} and threshold {θ}. The four sums are {sums}. Accept any numbers that give all four rows.",
                zh="一种答案：w = {w}，阈值 {θ}。四个加权和依次是 {sums}。只要四行都对，别的数也可以。",
            )
        ],
    )


def impossible(draws: Draws) -> Question:
    outputs = draws.one([[0, 1, 1, 0], [1, 0, 0, 1]])
    outer, inner = ("≥", "<") if outputs[0] else ("<", "≥")
    return Question(
        Words(
            en="Write the inequality in w₁, w₂ and the threshold θ that each row demands. Use them to show that no neuron has this truth table. On the grid, join the two ● and join the two ○: what do you see?",
            zh="每一行都要求 w₁、w₂ 和阈值 θ 满足一个不等式，把它们写出来，并由此证明：没有哪个神经元能实现这张真值表。在图上把两个 ● 连起来，再把两个 ○ 连起来，你看到了什么？",
        ),
        {"outer": outer, "inner": inner},
        features(CORNERS) | {text("paper.output"): outputs},
        grid=Grid(
            TICKS, TICKS, points=marked(CORNERS, outputs), curves=[CORNERS[[0, 3]], CORNERS[[1, 2]]]
        ),
        working=[
            "0 {outer} θ;   w₂ {inner} θ;   w₁ {inner} θ;   w₁ + w₂ {outer} θ",
            Words(
                en="The first and last add to w₁ + w₂ {outer} 2θ, but the middle two add to w₁ + w₂ {inner} 2θ. Both cannot hold. The two segments cross, and their crossing cannot be on both sides of a line.",
                zh="首尾两式相加得 w₁ + w₂ {outer} 2θ，中间两式相加得 w₁ + w₂ {inner} 2θ，矛盾。两条线段相交，而交点不可能同时在一条直线的两侧。",
            ),
        ],
    )


QUESTIONS = [truth_table, line, design, impossible]
