"""The worksheet of lesson 03b."""

import numpy as np

from perceptron_lab.course.paper.questions import (
    Grid,
    Question,
    features,
    held_out,
    marked,
    points,
    two_classes,
    weights,
)
from perceptron_lab.homework.student import Draws
from perceptron_lab.language import Words
from perceptron_lab.net_input import with_ones

TITLE = Words(en="A class of your own", zh="写一个自己的类")


def methods(draws: Draws) -> Question:
    X, y, w = two_classes(draws, 4)
    return Question(
        Words(
            en="A trained object has self.w_ = {w}, with the bias first. What do its two methods return for these samples? Write the body of each method in one line. Does either change self.w_?",
            zh="一个训练好的对象，self.w_ = {w}，第一个是偏置。对下面的样本，它的两个方法各返回什么？各用一行代码写出这两个方法。它们会改变 self.w_ 吗？",
        ),
        {"w": w},
        features(X),
        {"net_input": with_ones(X) @ w, "predict": y},
        working=[
            "net_input:  return X @ self.w_[1:] + self.w_[0]",
            "predict:  return np.where(self.net_input(X) >= 0, 1, -1)",
            Words(en="No. Only fit changes the weights.", zh="不会。只有 fit 会改变权重。"),
        ],
    )


def rate(draws: Draws) -> Question:
    w, times = weights(draws) * 0.2, draws.one([3, 4, 5, 10])
    return Question(
        Words(
            en="From zero weights with η = 0.1, a perceptron ends at w = {w}. Where would it end with η = {η}, on the same samples in the same order? Draw both boundaries, and explain.",
            zh="从全零权重出发，取 η = 0.1，感知机最后得到 w = {w}。样本和顺序都不变，改取 η = {η}，最后的 w 是多少？画出两条边界，并解释。",
        ),
        {"w": w, "η": times / 10, "times": times, "end": times * w},
        grid=Grid(lines=[w]),
        working=[
            Words(
                en="w = {end}. Every update, and so every w and z, is {times} times as large. No z changes sign, so the same samples cause updates, and the two boundaries are one line.",
                zh="w = {end}。每次的改变量都是原来的 {times} 倍，w 和 z 也是。z 的符号不变，引起更新的样本也不变，所以两条边界重合。",
            )
        ],
    )


def objects(draws: Draws) -> Question:
    x, (a, b) = np.array([1, *points(draws, 1)[0]]), draws.several([0.1, 0.2, 0.5, 1], 2)
    return Question(
        Words(
            en="Let a = Perceptron(eta={a}, n_iter=1) and b = Perceptron(eta={b}, n_iter=1). X holds one sample, {sample}, whose label is −1. fit starts from zero weights, and z = 0 gives the output 1. After a.fit(X, y), what is self inside fit? What are a.w_, b.eta and b.w_?",
            zh="设 a = Perceptron(eta={a}, n_iter=1)，b = Perceptron(eta={b}, n_iter=1)。X 里只有一个样本 {sample}，标签是 −1。fit 从全零权重开始，z = 0 时输出 1。运行 a.fit(X, y) 时，fit 里的 self 是谁？运行之后，a.w_、b.eta 和 b.w_ 各是什么？",
        ),
        {"a": a, "b": b, "sample": x[1:], "x": x, "end": -2 * a * x},
        working=[
            Words(
                en="self is a. The error is −1 − 1 = −2, so a.w_ = {a}×(−2)×{x} = {end}.\nb.eta is still {b}. b has not been trained, so b.w_ does not exist: reading it is an AttributeError.",
                zh="self 是 a。误差是 −1 − 1 = −2，所以 a.w_ = {a}×(−2)×{x} = {end}。\nb.eta 仍是 {b}。b 还没有训练，b.w_ 不存在，读取它会报 AttributeError。",
            )
        ],
    )


def score(draws: Draws) -> Question:
    X, y, w, right = held_out(draws)
    return Question(
        Words(
            en="A perceptron with w = {w} gets every training sample right. Here is its test set; ● is y = 1. Draw its boundary, find each output o, and give the test accuracy. Why not report the training accuracy?",
            zh="一个 w = {w} 的感知机分对了全部训练样本。下面是它的测试集，● 表示 y = 1。画出它的边界，求各点的输出 o 和测试准确率。为什么不报告训练准确率？",
        ),
        {"w": w, "right": right, "accuracy": right / len(y)},
        features(X) | {"y": y},
        {"z": with_ones(X) @ w, "o": np.sign(with_ones(X) @ w)},
        Grid(points=marked(X, y), lines=[w]),
        [
            Words(
                en="The accuracy is {right} / 5 = {accuracy}. The line was fitted to the training samples, so they say little about new ones.",
                zh="准确率是 {right} / 5 = {accuracy}。直线是照着训练样本学出来的，它们说明不了在新样本上的表现。",
            )
        ],
    )


QUESTIONS = [methods, rate, objects, score]
