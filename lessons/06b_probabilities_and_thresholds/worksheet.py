"""The worksheet of lesson 06b."""

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    marked,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="Probabilities and thresholds", zh="概率与阈值")


def hours(draws: Draws) -> Question:
    slope, middle = draws.one([0.5, 1, 2]), draws.one([3, 4, 5])
    cuts = np.array([draws.one([0.3, 0.4]), 0.5, draws.one([0.8, 0.9])])
    z = np.log(cuts / (1 - cuts))
    return Question(
        Words(
            en="After x hours of study, the probability of passing is p = 1 / (1 + exp(−z)), where z = w₀ + w₁x and w = {w}. The model predicts a pass when p ≥ c. For each threshold c, find z = ln(c / (1 − c)) and the hours needed, to two decimals. Does changing c change the weights?",
            zh="学习 x 小时后，及格的概率是 p = 1 / (1 + exp(−z))，其中 z = w₀ + w₁x，w = {w}。p ≥ c 时模型预测及格。对每个阈值 c，求 z = ln(c / (1 − c)) 和需要的小时数，保留两位小数。改变 c 会改变权重吗？",
        ),
        {"w": [-slope * middle, slope]},
        {"c": cuts},
        {"z": z.round(2), "x": (middle + z / slope).round(2)},
        working=[
            Words(
                en="x = (z − w₀) / w₁; allow 0.01 for rounding. No: the threshold moves only the point at which we decide.",
                zh="x = (z − w₀) / w₁，允许 0.01 的舍入误差。不会：阈值只移动做决定的位置。",
            )
        ],
    )


def thresholds(draws: Draws) -> Question:
    p = np.array([draws.one([low, low + 5]) for low in (10, 30, 40, 60, 80, 90)]) / 100
    # The classes overlap, so that no threshold is perfect.
    y = np.array([0, *draws.several([0, 1], 2), *draws.several([0, 1], 2), 1])
    cuts = [0.25, 0.5, 0.75]
    counts = np.array([[y[p >= cut].sum(), np.sum(p >= cut)] for cut in cuts])
    precision, recall = counts[:, 0] / counts[:, 1], counts[:, 0] / y.sum()
    return Question(
        Words(
            en="Six samples have p = {p} and y = {y}. The model predicts 1 when p ≥ t. For each threshold t, find the precision (the share of predicted 1s that are right) and the recall (the share of true 1s that are found). Plot the three pairs. Which t would you choose if a missed 1 were very costly?",
            zh="六个样本的 p = {p}，y = {y}。p ≥ t 时模型预测为 1。对每个阈值 t，求精确率（预测为 1 的样本中对了多少）和召回率（真正的 1 中找到了多少），并描出这三个点。如果漏掉一个 1 的代价很大，你选哪个 t？",
        ),
        {"p": p, "y": y},
        {"t": cuts},
        {
            str(Words(en="Precision P", zh="精确率 P")): precision.round(2),
            str(Words(en="Recall R", zh="召回率 R")): recall.round(2),
        },
        Grid(
            [0, 0.2, 0.4, 0.6, 0.8, 1],
            [0, 0.2, 0.4, 0.6, 0.8, 1],
            ("R", "P"),
            answers=np.c_[recall, precision, np.ones(3)].tolist(),
        ),
        [
            *(
                f"t = {cut}:  P = {found} / {called},  R = {found} / {y.sum()}"
                for cut, (found, called) in zip(cuts, counts, strict=True)
            ),
            Words(
                en="Choose a low t: lowering it never lowers the recall, though it may add false alarms.",
                zh="选较低的 t：降低阈值不会降低召回率，但误报可能变多。",
            ),
        ],
    )


def roc(draws: Draws) -> Question:
    y = np.array([1, *draws.several([0, 0, 0, 1, 1, 1], 6), 0])
    called = np.arange(9)
    found = np.r_[0, y.cumsum()]
    curve, ticks = marked((called - found) / 4, found / 4), [0, 0.25, 0.5, 0.75, 1]
    return Question(
        Words(
            en="Eight samples, from the highest p to the lowest, have y = {y}. The threshold falls until the first n are predicted to be 1. Find the recall R, and the false positive rate F (the share of true 0s that are predicted to be 1). Then draw the whole ROC curve, from n = 0 to 8. Where would a perfect model's curve go?",
            zh="八个样本按 p 从高到低排列，y = {y}。降低阈值，使前 n 个被预测为 1。求召回率 R 和假正例率 F（真正的 0 中有多少被预测为 1）。再画出从 n = 0 到 8 的整条 ROC 曲线。完美的模型，曲线会经过哪里？",
        ),
        {"y": y},
        {"n": called[2:8:2]},
        {"F": curve[2:8:2, 0], "R": curve[2:8:2, 1]},
        Grid(ticks, ticks, ("F", "R"), answers=marked(curve, np.ones(9)), curves=[curve]),
        [
            Words(
                en="Start at (0, 0). Each 1 is a step of 1/4 up, and each 0 a step of 1/4 to the right. A perfect model has all its 1s first, so it passes through (0, 1).",
                zh="从 (0, 0) 出发，每遇到一个 1 向上走 1/4，每遇到一个 0 向右走 1/4。完美的模型把 1 全排在前面，所以经过 (0, 1)。",
            )
        ],
    )


def too_sure(draws: Draws) -> Question:
    z, times = draws.one([0.5, 1, 1.5]), np.array([1, 2, draws.one([3, 4])])
    p = 1 / (1 + np.exp(-z * times))
    return Question(
        Words(
            en="A model gets every sample right. One has y = 1 and z = {z}. Multiply all the weights by k, and find its p and its loss −ln p, to three decimals. Does the boundary move? Will training ever come to rest?",
            zh="一个模型分对了所有样本，其中一个样本的 y = 1，z = {z}。把所有权重乘以 k，求它的 p 和损失 −ln p，保留三位小数。边界会移动吗？训练会停下来吗？",
        ),
        {"z": z},
        {"k": times},
        {"z": z * times, "p": p.round(3), "−ln p": -np.log(p).round(3)},
        working=[
            Words(
                en="The line z = 0 stays where it is, but every sample's loss falls. So on separable data the weights grow for ever.",
                zh="直线 z = 0 不动，每个样本的损失却都在减小。所以数据线性可分时，权重会一直增大。",
            )
        ],
    )


QUESTIONS = [hours, thresholds, roc, too_sure]
