"""The worksheet of lesson 04b."""

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    marked,
    points,
    written,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words

TITLE = Words(en="The learning rate and feature scaling", zh="学习率与特征缩放")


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


def units(draws: Draws) -> Question:
    x = np.array(draws.one([[1, 2], [1, 3], [2, 4], [3, 4], [2, 6]]))
    both, eta = np.array([x, 10 * x]), draws.one([0.01, 0.02, 0.03])
    squares = (both**2).sum(axis=1)
    return Question(
        Words(
            en="With one weight, gradient descent is stable when η < 2 / Σ x². Two lengths are measured in centimetres, and then in millimetres. Find each limit. What happens in each unit with η = {η}?",
            zh="只有一个权重时，η < 2 / Σ x² 才能使梯度下降稳定。同样的两个长度，先以厘米、再以毫米为单位。分别求稳定上限。取 η = {η}，两种单位下各会怎样？",
        ),
        {"η": eta},
        {"x": both},
        {"Σ x²": squares, "2 / Σ x²": 2 / squares},
        working=[
            Words(
                en="Ten times the numbers gives a hundredth of the limit. {η} lies between the two limits, so it converges in centimetres and diverges in millimetres.",
                zh="数值变成 10 倍，上限就变成百分之一。{η} 在两个上限之间，所以用厘米时收敛，用毫米时发散。",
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


def new_samples(draws: Draws) -> Question:
    mean = np.array([draws.one([160, 165, 170]), draws.one([50, 55, 60])])
    deviation, scores = np.array([draws.one([6, 8, 10]), draws.one([4, 12])]), points(draws, 4) / 2
    ticks = np.arange(-2, 2.5, 0.5).tolist()
    return Question(
        Words(
            en="In a training set, the two features have means μ = {μ} and standard deviations σ = {σ}. Standardise these new samples to (s₁, s₂), and plot them. Why not use the new samples' own μ and σ?",
            zh="训练集里两个特征的均值是 μ = {μ}，标准差是 σ = {σ}。把下面的新样本标准化为 (s₁, s₂)，并描出各点。为什么不用新样本自己的 μ 和 σ？",
        ),
        {"μ": mean, "σ": deviation},
        features(mean + deviation * scores),
        {"s₁": scores[:, 0], "s₂": scores[:, 1]},
        Grid(ticks, ticks, ("s₁", "s₂"), answers=marked(scores, np.ones(4))),
        [
            Words(
                en="s = (x − μ) / σ, for each feature. The weights were learnt on the training set's scale. With another μ and σ, the same sample would land somewhere else.",
                zh="对每个特征求 s = (x − μ) / σ。权重是在训练集的尺度上学到的；换一组 μ 和 σ，同一个样本就会落到别处。",
            )
        ],
    )


QUESTIONS = [rates, units, standardize, new_samples]
