"""The worksheet of lesson 07."""

import numpy as np

from perceptron_lab import Adaline, LogisticRegression, Perceptron
from perceptron_lab.course.paper.questions import Grid, Question, features, held_out, marked, points
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words
from perceptron_lab.net_input import with_ones

TITLE = Words(en="Three learners, one rule", zh="三个模型，一条规则")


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


def one_step(draws: Draws) -> Question:
    x, eta = np.array([1, *points(draws, 1)[0]]), draws.one([0.1, 0.2, 0.4])
    error = np.array([-2, -1, -0.5])
    return Question(
        Words(
            en="Each learner starts from zero weights, with η = {η}, and sees one sample of the negative class, x = {x}. Give its label y, f(z), and the weights after one update. What do the three updates have in common?",
            zh="三个模型都从全零权重出发，η = {η}，看到同一个负类样本 x = {x}。写出各自的标签 y、f(z) 和更新一次后的权重。这三次更新有什么共同点？",
        ),
        {"x": x, "η": eta},
        {"": [learner().name for learner in (Perceptron, Adaline, LogisticRegression)]},
        {"y": [-1, -1, 0], "f(z)": [1, 0, 0.5], "w": eta * np.outer(error, x)},
        working=[
            Words(
                en="z = 0, so the errors y − f(z) are −2, −1 and −0.5. All three move in the direction of −x, and differ only in how far.",
                zh="z = 0，所以误差 y − f(z) 依次是 −2、−1 和 −0.5。三次更新都沿着 −x 的方向，只是远近不同。",
            )
        ],
    )


def margins(draws: Draws) -> Question:
    X, y, w, right = held_out(draws)
    return Question(
        Words(
            en="A model has w = {w}. Draw its boundary, and find the margin m = y·z of each test sample; ● is y = 1. Ring the mistakes, and give the test accuracy.",
            zh="某个模型的 w = {w}。画出它的边界，求每个测试样本的间隔 m = y·z，● 表示 y = 1。圈出分错的点，并求测试准确率。",
        ),
        {"w": w, "right": right, "accuracy": right / len(y)},
        features(X) | {"y": y},
        {"z": with_ones(X) @ w, "m": y * (with_ones(X) @ w)},
        Grid(points=marked(X, y), lines=[w]),
        [
            Words(
                en="The mistakes are the samples with m < 0. The accuracy is {right} / 5 = {accuracy}.",
                zh="m < 0 的样本就是分错的。准确率是 {right} / 5 = {accuracy}。",
            )
        ],
    )


QUESTIONS = [errors, losses, one_step, margins]
