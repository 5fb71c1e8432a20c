"""Exercises for stochastic gradient descent: batches, decay and shuffling."""

import warnings
from collections.abc import Iterable
from copy import copy
from typing import Any, cast

import numpy as np
from numpy.random import Generator

from perceptron_lab import Adaline, TrainingWarning, datasets
from perceptron_lab.exercises import (
    Function,
    Goal,
    Miss,
    Mistake,
    Value,
    Words,
    find,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

SAMPLES, BATCH_SIZE, EPOCHS = 250, 32, 5
OVERLAPPING = datasets.iris(species=["versicolor", "virginica"])
LOSS_TO_BEAT, GOAL_EPOCHS = 16, 3


def per_sample(w: Array, X: Array, y: Array, rates: Iterable[float]) -> Array:
    for x, target, rate in zip(X, y, rates, strict=True):
        w = w + rate * (target - x @ w) * x
    return w


def decaying(eta: float, y: Array) -> Array:
    return eta / np.arange(1, len(y) + 1)


def in_order(w: Array, X: Array, y: Array, eta: float) -> Array:
    return per_sample(w, X, y, [eta] * len(y))


def adaline_cases() -> list[dict[str, Any]]:
    return cast(Function, find("04-bug")).chosen_cases()


def shuffled_cases() -> list[dict[str, Any]]:
    orders = [[1, 0], [2, 4, 0, 1, 3]]
    pairs = zip(adaline_cases(), orders, strict=True)
    return [case | {"order": np.array(order)} for case, order in pairs]


def final_loss(view: Any, eta: float) -> float:
    """After all the explorer's epochs, with its other settings as they are."""
    model = copy(view.model).set_params(eta=eta, epochs=GOAL_EPOCHS)
    with warnings.catch_warnings(action="ignore", category=TrainingWarning):
        return model.fit(view.data.X, view.data.y).history_.loss[-1]


def judge_loss(view: Any) -> Miss | None:
    if view.loss < LOSS_TO_BEAT:
        return None
    if view.batch_size is None or view.batch_size >= len(view.data.y):
        key = "full_batch"
    elif final_loss(view, view.eta / 2) < final_loss(view, view.eta):
        key = "too_large"
    else:
        key = "not_there_yet"
    settings = {"batch_size": view.batch_size, "eta": view.eta, "epoch": view.epoch}
    return Miss(key, settings, f"L < {LOSS_TO_BEAT}", view.loss)


def random_epoch(random: Generator, size: int) -> dict[str, Any]:
    X, eta = with_ones(numbers(random, size, 2)), random.choice([0.01, 0.1, 0.5])
    return {"w": numbers(random, 3), "X": X, "y": labels(random, size), "eta": eta}


def random_order(random: Generator, size: int) -> dict[str, Any]:
    return random_epoch(random, size) | {"order": random.permutation(size)}


EXERCISES = [
    Value(
        "05-count",
        expected=EPOCHS * len(range(0, SAMPLES, BATCH_SIZE)),
        given={"n": SAMPLES, "batch_size": BATCH_SIZE, "epochs": EPOCHS},
        hints=[
            Words(
                en="Each batch gives one update. How many batches are there in one epoch?",
                zh="每一批更新一次。一轮有几批？",
            ),
            Words(
                en="Seven batches of 32 use 224 samples. What happens to the rest?",
                zh="7 批用掉 224 个样本，剩下的怎么办？",
            ),
            Words(
                en="The last 26 samples form a batch of their own. Multiply the batches in an epoch by 5.",
                zh="最后 26 个样本自成一批。用每轮的批数乘以 5。",
            ),
        ],
        mistakes=[
            Mistake(
                "dropped_last",
                EPOCHS * (SAMPLES // BATCH_SIZE),
                Words(
                    en="The 26 samples left over in each epoch form a short batch, which also gives an update.",
                    zh="每轮剩下的 26 个样本虽然不满一批，也要更新一次。",
                ),
            ),
            Mistake(
                "part_update",
                EPOCHS * SAMPLES / BATCH_SIZE,
                Words(
                    en="There is no part of an update. A short batch counts as one, so round up within each epoch.",
                    zh="更新次数不会是小数。不满的一批也算一次，所以每轮的批数要向上取整。",
                ),
            ),
            Mistake(
                "one_epoch",
                len(range(0, SAMPLES, BATCH_SIZE)),
                Words(en="That is one epoch. There are 5.", zh="这只是一轮的次数，一共有 5 轮。"),
            ),
            Mistake(
                "counted_samples",
                EPOCHS * SAMPLES,
                Words(
                    en="That is how many samples are read. The weights change once per batch.",
                    zh="这是读样本的次数。权重是每批才更新一次。",
                ),
            ),
        ],
    ),
    Function(
        "05-online",
        reference=lambda w, X, y, eta: per_sample(w, X, y, decaying(eta, y)),
        cases=adaline_cases,
        random_case=random_epoch,
        hints=[
            Words(
                en="Loop over the rows with `for i in range(len(y))`, and update `w` once for each.",
                zh="用 `for i in range(len(y))` 逐行循环，每行更新一次 `w`。",
            ),
            Words(
                en="Row `i` has the error `y[i] - X[i] @ w`. Its push is that error times `X[i]`.",
                zh="第 `i` 行的误差是 `y[i] - X[i] @ w`，推力是这个误差乘以 `X[i]`。",
            ),
            Words(
                en="`i` starts at 0, so the rate is `eta / (i + 1)`. Return `w` after the loop has ended.",
                zh="`i` 从 0 开始，所以学习率是 `eta / (i + 1)`。循环结束以后再返回 `w`。",
            ),
        ],
        mistakes=[
            Mistake(
                "no_decay",
                in_order,
                Words(
                    en="The rate stays the same throughout. Divide it by 1, 2, 3, … as the samples arrive.",
                    zh="学习率一直没变。要随着样本的到来，依次除以 1、2、3……",
                ),
            ),
            Mistake(
                "divided_again",
                lambda w, X, y, eta: per_sample(w, X, y, eta * np.cumprod(decaying(1, y))),
                Words(
                    en="You divide the rate that was already divided, so the third sample gets eta / 6. Start from the original `eta` each time.",
                    zh="你在除过的学习率上又除了一次，第 3 个样本用的成了 eta / 6。每次都要从最初的 `eta` 算起。",
                ),
            ),
            Mistake(
                "returned_early",
                lambda w, X, y, eta: in_order(w, X[:1], y[:1], eta),
                Words(
                    en="Only the first sample is learnt. Is `return` indented inside the loop?",
                    zh="只学了第一个样本。`return` 是不是缩进到循环里面去了？",
                ),
            ),
            Mistake(
                "old_weights",
                lambda w, X, y, eta: w + (decaying(eta, y) * (y - X @ w)) @ X,
                Words(
                    en="Every error comes from the starting weights. Work out each one after the previous update.",
                    zh="所有误差都是用最初的权重算的。每个误差都要等上一次更新完成后再算。",
                ),
            ),
            Mistake("flipped_sign", lambda w, X, y, eta: per_sample(w, X, y, -decaying(eta, y))),
        ],
    ),
    Function(
        "05-bug",
        reference=lambda w, X, y, eta, order: in_order(w, X[order], y[order], eta),
        cases=shuffled_cases,
        buggy=lambda w, X, y, eta, order: in_order(w, X[order], y, eta),
        random_case=random_order,
        hints=[
            Words(
                en="Take `order = [1, 0]`. Which sample and which label meet in the first step?",
                zh="假设 `order = [1, 0]`，第一步用的是哪个样本、哪个标签？",
            ),
            Words(
                en="`zip` pairs things by position. One of its two arguments has been rearranged.",
                zh="`zip` 是按位置配对的，而它的两个参数里只有一个重排过。",
            ),
            Words(en="Rearrange `y` in the same way as `X`.", zh="怎样重排 `X`，就怎样重排 `y`。"),
        ],
        mistakes=[
            Mistake(
                "not_shuffled",
                lambda w, X, y, eta, order: in_order(w, X, y, eta),
                Words(
                    en="Samples and labels match again, but `order` is no longer used. Apply it to both.",
                    zh="样本和标签对上了，可是 `order` 没用上。两者都要按它重排。",
                ),
            ),
            Mistake(
                "labels_only",
                lambda w, X, y, eta, order: in_order(w, X, y[order], eta),
                Words(
                    en="Now the labels move and the samples do not. Apply `order` to both.",
                    zh="现在标签动了，样本却没动。两者都要按 `order` 重排。",
                ),
            ),
        ],
        correct=Words(en="Each sample keeps its own label.", zh="每个样本都带着自己的标签。"),
    ),
    Goal(
        "05-goal",
        judge_loss,
        in_explorer=True,
        fixed={"model": Adaline, "data": OVERLAPPING.standardized(), "init": None},
        hints=[
            Words(
                en="Three full-batch epochs are only three steps. How can you get more?",
                zh="全批量走 3 轮，只有 3 步。怎样才能多走几步？",
            ),
            Words(
                en="Small batches help only if you use the larger rate that they allow.",
                zh="小批量受得住更大的学习率，用上这一点它才会快。",
            ),
            Words(
                en="Set **Batch size** to 10 and **Epoch** to 3, then raise the **Learning rate** past 0.02 one notch at a time.",
                zh="**批量大小**选 10，**轮数**停在 3，把**学习率**从 0.02 起一格一格往上调。",
            ),
        ],
        mistakes=[
            Mistake(
                "full_batch",
                words=Words(
                    en="A full batch gets only three steps, too few at any rate. Choose a smaller batch.",
                    zh="全批量只能走 3 步，学习率怎么调都不够。换一个小一些的批量。",
                ),
            ),
            Mistake(
                "too_large",
                words=Words(
                    en="The steps are too large for this batch size, so the weights overshoot. Lower the rate.",
                    zh="对这个批量来说步子太大，权重总是冲过头。请调小学习率。",
                ),
            ),
            Mistake(
                "not_there_yet",
                words=Words(
                    en="The loss is not low enough yet. Use all 3 epochs, and move the rate a notch at a time.",
                    zh="损失还不够低。把 3 轮用满，再一格一格地调学习率。",
                ),
            ),
        ],
        correct=Words(en="Three passes over the data were enough.", zh="数据只读三遍就够了。"),
    ),
]
