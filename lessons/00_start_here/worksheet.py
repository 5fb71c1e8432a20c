"""The worksheet of lesson 00."""

from itertools import product

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    marked,
    neuron,
    two_classes,
    weights,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="Weighted sums and lines", zh="加权和与直线")


def bill(draws: Draws) -> Question:
    baskets = draws.several(list(product(range(1, 5), repeat=3)), 4)
    prices = draws.several(range(2, 8), 3)
    return neuron(
        Words(
            en="Three fruits cost w = {w} each. A row of the table is one basket: how many of each were bought. Work out each bill, the dot product w·x. Delivery is free from {θ} upwards: output 1 if it is free, and 0 if not.",
            zh="三种水果的单价是 w = {w}。表中每行是一位顾客各买了几个。算出每张账单，也就是点积 w·x。满 {θ} 免运费：免运费输出 1，否则输出 0。",
        ),
        prices,
        int(np.dot(baskets, prices).mean()) + 1,
        baskets,
    )


def sides(draws: Draws) -> Question:
    X, _, w = two_classes(draws, 5)
    return neuron(
        Words(
            en="Now w = {w}, and the output is 1 when w·x ≥ {θ}, otherwise 0. Complete the table. Plot each point, as ● for 1 and ○ for 0. Then draw the line on which w·x = {θ}.",
            zh="现在 w = {w}，当 w·x ≥ {θ} 时输出 1，否则输出 0。填表，并描出各点：输出 1 画 ●，输出 0 画 ○。再画出 w·x = {θ} 这条直线。",
        ),
        w[1:],
        -w[0],
        X,
    )


def separate(draws: Draws) -> Question:
    X, y, w = two_classes(draws, 8)
    return Question(
        Words(
            en="Draw one straight line with every ● on one side and every ○ on the other. Is yours the only such line? Could a new point be on the ● side of your line, but on the ○ side of a classmate's?",
            zh="画一条直线，使 ● 全在一侧，○ 全在另一侧。这样的直线只有一条吗？一个新的点，会不会按你的直线是 ●，按同学的直线却是 ○？",
        ),
        grid=Grid(points=marked(X, y), lines=[w]),
        working=[
            Words(
                en="One answer is drawn. Any small shift or turn of it works too, so there are many. Two such lines agree on these points, but disagree on a new point that lies between them.",
                zh="图中是一种答案。把它稍稍平移或转动仍然可以，所以这样的直线有很多。两条这样的直线对已有的点判断一致，但对落在它们之间的新点判断不同。",
            )
        ],
    )


def thresholds(draws: Draws) -> Question:
    w, low, high = weights(draws)[1:], draws.one([-2, -1]), draws.one([2, 3])
    cuts = [[[θ / w[0], 0], [0, θ / w[1]]] for θ in (low, high)]
    return Question(
        Words(
            en="With w = {w}, draw the line w·x = {low}, and dashed, the line w·x = {high}. Find first where each crosses the axes. What does changing the threshold do to the line?",
            zh="取 w = {w}，用实线画出 w·x = {low}，用虚线画出 w·x = {high}。先求它们与两条坐标轴的交点。改变阈值，直线会怎样变？",
        ),
        {"w": w, "low": low, "high": high, "solid": cuts[0], "dashed": cuts[1]},
        grid=Grid(lines=[[-low, *w], [-high, *w]]),
        working=[
            Words(
                en="Set x₂ = 0, then x₁ = 0.\nSolid: {solid}. Dashed: {dashed}.\nThe lines are parallel: the threshold shifts the line and does not turn it.",
                zh="先令 x₂ = 0，再令 x₁ = 0。\n实线：{solid}。虚线：{dashed}。\n两条直线平行：阈值只让直线平移，不让它转动。",
            )
        ],
    )


QUESTIONS = [bill, sides, separate, thresholds]
