"""Exercises for stochastic gradient descent: the learner's class, batches, decay and shuffling."""

import warnings
from collections.abc import Iterable
from copy import copy
from typing import Any, Self, cast

import numpy as np
from numpy.random import Generator

from perceptron_lab import Adaline, TrainingWarning, datasets
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Method,
    Miss,
    Mistake,
    Option,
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


class StochasticAdaline:
    """`slip` makes `fit` go wrong in one of the ways that a learner's might."""

    def __init__(self, eta: float, n_iter: int, seed: int) -> None:
        self.eta, self.n_iter, self.seed = eta, n_iter, seed

    def fit(self, X: Array, y: Array, slip: str = "") -> Self:
        inputs, random = with_ones(X), np.random.default_rng(self.seed)
        self.w_ = np.zeros(inputs.shape[1])
        eta = {"flipped_sign": -self.eta, "forgot_rate": 1}.get(slip, self.eta)
        orders = [random.permutation(len(y)) for _ in range(self.n_iter)]
        wrong_orders = {
            "not_shuffled": [np.arange(len(y))] * self.n_iter,
            "one_order": orders[:1] * self.n_iter,
            "returned_early": orders[:1],
        }
        for i in np.concatenate(wrong_orders.get(slip, orders)):
            z = inputs[i] @ self.w_
            output = np.where(z >= 0, 1, -1) if slip == "thresholded_output" else z
            self.w_ += eta * (y[i] - output) * inputs[i]
            if slip == "forgot_bias":
                self.w_[0] = 0
        return self


def slip(name: str, words: Words | str = "") -> Mistake:
    return Mistake(name, lambda self, X, y: StochasticAdaline.fit(self, X, y, name), words)


def random_fit(random: Generator, size: int) -> dict[str, Any]:
    n_iter, seed, features = random.integers(1, 4, 3).tolist()
    # Sums are exact at these rates, so no rounding decides a tie in a thresholded answer.
    settings = {"eta": random.choice([1 / 32, 1 / 16]), "n_iter": n_iter, "seed": seed}
    return settings | {"X": numbers(random, size, features), "y": labels(random, size)}


EXERCISES = [
    Choice(
        "05-recall-sums",
        question=Words(
            en="`X` has 100 samples and 2 features. How many numbers are in `X.T.dot(errors)`?",
            zh="`X` 有 100 个样本、2 个特征。`X.T.dot(errors)` 里有几个数？",
        ),
        options=[
            Option(
                "1",
                Words(
                    en="That is `errors.sum()`, for the bias. Each feature's weight needs a sum of its own.",
                    zh="那是偏置用的 `errors.sum()`。每个特征的权重都要有自己的一个和。",
                ),
            ),
            Option(
                "2",
                Words(
                    en="One for each feature, and each is a sum over all 100 samples.",
                    zh="每个特征一个，每个都是对 100 个样本求的和。",
                ),
                right=True,
            ),
            Option(
                "100",
                Words(
                    en="`errors` has 100. The dot product adds up over the samples.",
                    zh="`errors` 里才是 100 个。点积已经把各样本加起来了。",
                ),
            ),
        ],
        lesson="04",
    ),
    Choice(
        "05-recall-limit",
        question=Words(
            en="Full-batch Adaline's loss grows in every epoch. What should you try?",
            zh="全批量 Adaline 的损失一轮比一轮大。应该怎么办？",
        ),
        options=[
            Option(
                Words(en="More epochs", zh="增加轮数"),
                Words(
                    en="Each step lands further from the bottom, so more steps make it worse.",
                    zh="每一步都离碗底更远，走得越多越糟。",
                ),
            ),
            Option(
                Words(en="A larger rate", zh="调大学习率"),
                Words(
                    en="The steps already overshoot. Longer ones overshoot more.",
                    zh="步子已经冲过头了，再加大只会冲得更远。",
                ),
            ),
            Option(
                Words(en="A smaller rate", zh="调小学习率"),
                Words(
                    en="The rate is above the stability limit. Standardising may also help, by raising that limit.",
                    zh="学习率超过了稳定上限。也可以试试标准化，把上限提高。",
                ),
                right=True,
            ),
        ],
        lesson="04b",
    ),
    Method(
        "05-fit",
        reference=StochasticAdaline,
        method="fit",
        leaves=["w_"],
        cases=[{"eta": 0.1, "n_iter": 1, "seed": 0, "X": np.array([[2]]), "y": np.array([1])}],
        random_case=random_fit,
        hints=[
            Words(
                en="`random.permutation(len(y))` gives the row numbers in a new order.",
                zh="`random.permutation(len(y))` 给出一种新的行号顺序。",
            ),
            Words(
                en="One sample's net input is `self.net_input(X[i])`. Its error is `y[i]` minus that.",
                zh="一个样本的净输入是 `self.net_input(X[i])`，用 `y[i]` 减去它就是误差。",
            ),
            Words(
                en="With one sample there is nothing to add up. The bias changes by `self.eta * error`, and the other weights by that times `X[i]`.",
                zh="只有一个样本，不用求和。偏置的改变量是 `self.eta * error`，其余权重的改变量再乘以 `X[i]`。",
            ),
        ],
        mistakes=[
            slip(
                "not_shuffled",
                Words(
                    en="The rows are taken in their stored order. Get `order` from `random.permutation`.",
                    zh="样本还是按原来的顺序取的。请用 `random.permutation` 得到 `order`。",
                ),
            ),
            slip(
                "one_order",
                Words(
                    en="Every epoch has the same order. Make `random` once, before the loops, and call `permutation` in each epoch.",
                    zh="每一轮的顺序都一样。`random` 只在循环之前创建一次，`permutation` 则每轮都要调用。",
                ),
            ),
            slip("thresholded_output"),
            slip("flipped_sign"),
            slip("forgot_rate"),
            slip("forgot_bias"),
            slip("returned_early"),
        ],
        wrong=Words(
            en="Work the example by hand. The order must come from one call of `random.permutation` in each epoch: `np.random.permutation` ignores the seed.",
            zh="手算一遍这个例子。每轮的顺序要靠调用一次 `random.permutation` 得到；写成 `np.random.permutation`，种子就不起作用了。",
        ),
        correct=Words(
            en="Your Adaline now learns from one sample at a time.",
            zh="你的 Adaline 现在能逐个样本地学习了。",
        ),
    ),
    Choice(
        "05-predict-order",
        question=Words(
            en="The irises are sorted: 50 of one class, then 50 of the other. Per-sample Adaline keeps that order, at the rate 0.1. Where does its loss end up?",
            zh="鸢尾花是排好序的：前 50 朵一类，后 50 朵另一类。逐样本的 Adaline 按这个顺序训练，学习率是 0.1。它的损失最后会怎样？",
        ),
        options=[
            Option(
                Words(en="Stuck above the least loss", zh="卡在比最小值高的地方"),
                Words(
                    en="It sticks at 7.78, where the least is 2.43. Each epoch ends with 50 flowers of one class, which drag the weights aside in the same way every time. Shuffling prevents this.",
                    zh="它卡在 7.78，而最小值是 2.43。每轮的最后 50 步只见到一类花，权重每次都被同样地带偏。打乱顺序就是先把汤搅匀。",
                ),
                right=True,
            ),
            Option(
                Words(en="At the least loss, but later", zh="降到最小值，只是慢一些"),
                Words(
                    en="More epochs repeat the same order. Which flowers always make the last updates?",
                    zh="轮数再多，顺序也是同一个。每轮最后说了算的，总是哪一类花？",
                ),
            ),
            Option(
                Words(en="Growing without limit", zh="无限增大"),
                Words(
                    en="That needs steps that overshoot. One sample's step at this rate is small enough.",
                    zh="步子冲过头才会发散。在这个学习率下，一个样本的一步还不算大。",
                ),
            ),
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
    Choice(
        "05-predict-speed",
        question=Words(
            en="Per-sample descent makes 100 updates an epoch, and the full batch makes 1. At the same small rate, how much further does per-sample descent get in one epoch?",
            zh="逐样本每轮更新 100 次，全批量只更新 1 次。用同样小的学习率走一轮，逐样本走的路程是全批量的几倍？",
        ),
        options=[
            Option(
                Words(en="About 100 times as far", zh="大约 100 倍"),
                Words(
                    en="It takes 100 times as many steps, but how many pushes are in the full batch's one step?",
                    zh="步数是 100 倍，可是全批量的那一步里有多少个推力？",
                ),
            ),
            Option(
                Words(en="About 10 times as far", zh="大约 10 倍"),
                Words(
                    en="Count pushes, not updates. How many does each method add in an epoch?",
                    zh="别数更新次数，数推力：两种走法一轮各加了多少个？",
                ),
            ),
            Option(
                Words(en="No further, roughly", zh="差不多一样远"),
                Words(
                    en="Either way, an epoch adds up nearly the same 100 pushes.",
                    zh="不管怎么分组，一轮加起来差不多都是那 100 个推力。",
                ),
                right=True,
            ),
        ],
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
                zh="求和时，小批量能承受更大的学习率，用上这一点它才会快。",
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
                    en="The loss is not low enough yet. Use all 3 epochs, and change the rate in small steps.",
                    zh="损失还不够低。把 3 轮用满，再一格一格地调学习率。",
                ),
            ),
        ],
        correct=Words(en="Three passes over the data were enough.", zh="数据只读三遍就够了。"),
    ),
    Choice(
        "05-predict-mean",
        question=Words(
            en="On the 100 standardised irises, each update uses the mean of its batch's pushes, at the rate 0.8. Which diverges?",
            zh="在 100 朵标准化后的鸢尾花上，每次更新都用这一批推力的平均值，学习率是 0.8。哪一种会发散？",
        ),
        options=[
            Option(
                Words(en="Only the full batch", zh="只有全批量"),
                Words(
                    en="That was the pattern with sums. The mean divides the full batch's step by 100.",
                    zh="求和时是全批量先发散。求平均却把它的步子除以了 100。",
                ),
            ),
            Option(
                Words(en="Only per-sample descent", zh="只有逐样本"),
                Words(
                    en="The mean shrinks the full batch's step 100 times, and leaves a single sample's step as it was.",
                    zh="求平均把全批量的步子缩小到百分之一，单个样本的步子却没有变。",
                ),
                right=True,
            ),
            Option(
                Words(en="Both of them", zh="两种都发散"),
                Words(
                    en="The full batch's limit of 0.011 was for the sum. What does dividing each step by 100 do to it?",
                    zh="全批量的上限 0.011 是对求和而言的。每一步都除以 100，上限会变成多少？",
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
]
