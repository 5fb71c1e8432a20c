"""Lesson 09: reading handwritten digits."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression, Perceptron, datasets
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array

FULL_INK = 16
MOST_ERRORS = 24

WANTED = Words(en="two whole numbers from 0 to 63", zh="两个 0 到 63 之间的整数")


def images_and_labels() -> tuple[Array, Array, Array, Array]:
    """The lesson's training set, then its test set."""
    train, test = datasets.digits(3, 8).split(test_share=0.25, seed=0)
    return train.X / FULL_INK, train.y, test.X / FULL_INK, test.y


def net_inputs(w: Array, images: Array) -> Array:
    return w[0] + images @ w[1:]


def reading_cases() -> list[dict[str, Any]]:
    X, y, X_test, _ = images_and_labels()
    w = np.array([-1.0, 2, -1])
    return [
        {"w": w, "images": np.array([[1, 0], [0, 1], [0.25, 0], [0.625, 0]])},
        {"w": w, "images": np.array([[0.5, 0], [0, 0]])},
        {"w": LogisticRegression(eta=0.002, epochs=100).fit(X, y).w_, "images": X_test},
    ]


def exam(X_train: Array, y_train: Array, X_test: Array, y_test: Array) -> float:
    return Perceptron(eta=0.5, epochs=100).fit(X_train, y_train).score(X_test, y_test)


def leaky_exam(X_train: Array, y_train: Array, X_test: Array, y_test: Array) -> float:
    return exam(np.vstack([X_train, X_test]), np.append(y_train, y_test), X_test, y_test)


def exam_cases() -> list[dict[str, Any]]:
    X, y, X_test, y_test = images_and_labels()
    # Every right answer here is below 1. The leak gives full marks on the first case, and only
    # the second tells the mistakes apart.
    separable = {
        "X_train": np.array([[0.0], [1]]),
        "y_train": np.array([3, 8]),
        "X_test": np.array([[0.25], [0.75]]),
        "y_test": np.array([3, 8]),
    }
    mixed = {
        "X_train": np.array([[0.0], [0.25], [0.5], [1]]),
        "y_train": np.array([3, 8, 3, 8]),
        "X_test": np.array([[0.0], [0.25], [0.75], [0.75], [1]]),
        "y_test": np.array([8, 8, 3, 8, 3]),
    }
    real = [
        {"X_train": X[:n], "y_train": y[:n], "X_test": X_test, "y_test": y_test} for n in (4, 50)
    ]
    return [separable, mixed, *real]


def good_pair(answer: Any) -> Miss | None:
    X, y, *_ = images_and_labels()
    pixels = np.asarray(answer)
    if pixels.shape != (2,) or not np.isin(pixels, range(X.shape[1])).all():
        return Miss("not_positions", None, WANTED, answer)
    pair = X[:, pixels.astype(int)]
    errors = LogisticRegression(epochs=100).fit(pair, y).history_.errors[-1]
    if errors <= MOST_ERRORS:
        return None
    key = "too_many" if np.ptp(pair, axis=0).all() else "blank_pixel"
    return Miss(key, {"pixels": pixels}, f"≤ {MOST_ERRORS}", errors, "misclassified")


def random_images(random: Generator, size: int) -> dict[str, Any]:
    return {"w": numbers(random, 3), "images": random.integers(0, 5, (size, 2)) / 4}


def random_exam(random: Generator, size: int) -> dict[str, Any]:
    """Both sets together are separable, so that even a fit that leaks is quick."""
    y_train, y_test = labels(random, size + 1, (3, 8)), labels(random, size + 1, (3, 8))
    X_train = (random.integers(0, 2, size + 1) + 3 * (y_train == 8))[:, None] / 4
    last_three = random.integers(1, 3)  # in the gap that training leaves, so scores differ
    X_test = (last_three + (y_test == 8))[:, None] / 4
    return {"X_train": X_train, "y_train": y_train, "X_test": X_test, "y_test": y_test}


EXERCISES = [
    Choice(
        "09-recall-probability",
        Words(
            en="All the weights of a logistic regression are 0. What probability does it give?",
            zh="逻辑回归的权重全是 0 时，它给出的概率是多少？",
        ),
        [
            Option(
                Words(en="0", zh="0"),
                Words(
                    en="The net input is 0, but it still goes through the sigmoid.",
                    zh="等于 0 的是净输入，它还要经过 sigmoid 函数。",
                ),
            ),
            Option(
                Words(en="0.5", zh="0.5"),
                Words(
                    en="The net input is 0 for every sample, and the sigmoid of 0 is 0.5.",
                    zh="每个样本的净输入都是 0，而 sigmoid 在 0 处的值是 0.5。",
                ),
                right=True,
            ),
            Option(
                Words(en="It depends on the sample", zh="要看是哪个样本"),
                Words(
                    en="Every feature is multiplied by 0, so all samples get the same net input.",
                    zh="每个特征都乘了 0，所有样本的净输入都一样。",
                ),
            ),
        ],
        lesson="06",
    ),
    Choice(
        "09-recall-unseen",
        Words(
            en="Which samples show best how a model will do on new data?",
            zh="想知道模型在新数据上表现如何，该用哪些样本给它打分？",
        ),
        [
            Option(
                Words(en="Those that it trained on", zh="训练时用过的"),
                Words(
                    en="The weights were fitted to those very samples, so the score is too hopeful.",
                    zh="权重就是照着这些样本调出来的，成绩会偏高。",
                ),
            ),
            Option(
                Words(en="Those nearest the boundary", zh="离边界最近的"),
                Words(
                    en="Those are the hardest ones, and not typical of new data.",
                    zh="那些是最难的样本，代表不了一般的新数据。",
                ),
            ),
            Option(
                Words(en="Those kept out of training", zh="训练时没用过的"),
                Words(
                    en="To the model they are as new as future data.",
                    zh="对模型来说，它们和将来的数据一样是新的。",
                ),
                right=True,
            ),
        ],
        lesson="07",
    ),
    Choice(
        "09-predict-picture",
        Words(
            en="What will the trained weights look like?",
            zh="训练完的权重图会像什么？",
        ),
        [
            Option(
                Words(en="The average 8 minus the average 3", zh="平均的 8 减去平均的 3"),
                Words(
                    en="The weights show what tells the classes apart. Ink that both digits share is of no use.",
                    zh="权重画的是两类的区别。两个数字都有墨的地方，帮不上忙。",
                ),
                right=True,
            ),
            Option(
                Words(en="The average 8, the positive class", zh="平均的 8，因为它是正类"),
                Words(
                    en="The 3s change the weights too. What sign do their errors have?",
                    zh="3 也会改变权重。想一想，它们的误差是正还是负？",
                ),
            ),
            Option(
                Words(en="Random dots with no clear pattern", zh="杂乱的斑点，看不出规律"),
                Words(
                    en="The weights start at 0, and every update adds or subtracts real images.",
                    zh="权重从 0 出发，每次加上或减去的都是真实的图片。",
                ),
            ),
        ],
    ),
    Choice(
        "09-predict-two-images",
        Words(
            en="A perceptron trains on just one 3 and one 8. What are its typical training and test accuracies?",
            zh="只给感知机看一张 3 和一张 8。它的训练准确率和测试准确率一般是多少？",
        ),
        [
            Option(
                Words(en="1 and about 0.5", zh="1 和大约 0.5"),
                Words(
                    en="That would be guessing. Even one example of each digit shows something of how they differ.",
                    zh="0.5 就是瞎猜了。哪怕各只有一张，也能看出两个数字的一些区别。",
                ),
            ),
            Option(
                Words(en="1 and about 0.75", zh="1 和大约 0.75"),
                Words(
                    en="Two images are easy to separate, but much of their difference is accidental.",
                    zh="分开两张图片很容易，但它们的差别有不少是偶然的。",
                ),
                right=True,
            ),
            Option(
                Words(en="Both about 0.75", zh="都是大约 0.75"),
                Words(
                    en="Two different images are always linearly separable, so training ends with no mistake.",
                    zh="两张不同的图片总是线性可分的，所以训练结束时一张也不会错。",
                ),
            ),
        ],
    ),
    Choice(
        "09-predict-shift",
        Words(
            en="Every test image moves one pixel up, down, left or right. What happens to the accuracy of 0.978?",
            zh="把每张测试图片向上、下、左或右挪一个像素，0.978 的准确率会怎样？",
        ),
        [
            Option(
                Words(en="It hardly changes", zh="几乎不变"),
                Words(
                    en="To you it is the same digit. But each weight belongs to one fixed position.",
                    zh="在你看来还是那个数字，可每个权重只管一个固定的位置。",
                ),
            ),
            Option(
                Words(en="It always falls to 0.5", zh="不论往哪边挪，都降到 0.5"),
                Words(
                    en="The blue patch is tall, so after some moves much of the ink still lies on it.",
                    zh="蓝色区域是竖长的，往某些方向挪过以后，不少墨迹仍然落在上面。",
                ),
            ),
            Option(
                Words(en="It falls, most for sideways moves", zh="会下降，左右挪降得最多"),
                Words(
                    en="The useful pixels form a narrow column, which a sideways move misses. Moving right is the worst, at 0.578.",
                    zh="有用的像素排成窄窄的一列，左右一挪就错开了。向右挪最糟，只剩 0.578。",
                ),
                right=True,
            ),
        ],
    ),
    Value(
        "09-blank-pixel",
        expected=0.7,
        hints=[
            Words(
                en="Write down the change in this one weight during one epoch.",
                zh="写出这一个权重在一轮里的改变量。",
            ),
            Words(
                en="Each image adds the rate, times its error, times this pixel's value.",
                zh="每张图片的贡献是：学习率 × 误差 × 这个像素的值。",
            ),
            Words(
                en="The pixel's value is 0 in every image. What is the change?",
                zh="这个像素在每张图片里都是 0，那么改变量是多少？",
            ),
        ],
        mistakes=[
            Mistake(
                "fades",
                0,
                Words(
                    en="It is the change that is 0, not the weight. Nothing in the rule makes an unused weight fade.",
                    zh="等于 0 的是改变量，不是权重。规则里没有哪一步会让用不到的权重变小。",
                ),
            ),
        ],
        correct=Words(
            en="An input that is always 0 never changes its weight.",
            zh="输入总是 0，它的权重就永远不变。",
        ),
    ),
    Function(
        "09-read",
        lambda w, images: np.where(net_inputs(w, images) >= 0, 8, 3),
        reading_cases,
        random_case=random_images,
        hints=[
            Words(
                en="First find the net input of every image, then turn each into a digit.",
                zh="先算出每张图片的净输入，再把它变成数字。",
            ),
            Words(
                en="`w[0]` is the bias and `w[1:]` holds the pixels' weights. `images @ w[1:]` adds up each image's votes.",
                zh="`w[0]` 是偏置，`w[1:]` 是各像素的权重。`images @ w[1:]` 把每张图片的票加起来。",
            ),
            Words(
                en="8 is the positive class, and `np.where(condition, a, b)` gives `a` where the condition holds and `b` elsewhere.",
                zh="8 是正类。`np.where(条件, a, b)` 在条件成立处取 `a`，其余取 `b`。",
            ),
        ],
        mistakes=[
            Mistake("forgot_bias", lambda w, images: np.where(images @ w[1:] >= 0, 8, 3)),
            Mistake("wrong_tie", lambda w, images: np.where(net_inputs(w, images) > 0, 8, 3)),
            Mistake(
                "swapped",
                lambda w, images: np.where(net_inputs(w, images) >= 0, 3, 8),
                Words(
                    en="The digits are swapped. 8 is the positive class, so `z >= 0` means 8.",
                    zh="两个数字弄反了。8 是正类，`z >= 0` 时应当是 8。",
                ),
            ),
            Mistake(
                "not_digits",
                lambda w, images: net_inputs(w, images) >= 0,
                Words(
                    en="The classes are right, but give the digits themselves: 8 for positive and 3 for negative.",
                    zh="类别分对了，但要返回数字本身：正类是 8，负类是 3。",
                ),
            ),
            Mistake(
                "half_on_z",
                lambda w, images: np.where(net_inputs(w, images) >= 0.5, 8, 3),
                Words(
                    en="0.5 is the decision threshold for the probability. For the net input it is 0.",
                    zh="0.5 是概率的阈值，净输入的阈值是 0。",
                ),
            ),
        ],
    ),
    Function(
        "09-exam",
        exam,
        exam_cases,
        buggy=leaky_exam,
        random_case=random_exam,
        hints=[
            Words(
                en="Which images does the pupil learn from? Which is it scored on?",
                zh="模型是用哪些图片学习的？又是用哪些图片打分的？",
            ),
            Words(
                en="`np.concatenate` joins arrays end to end. What is in `images`?",
                zh="`np.concatenate` 把几个数组首尾相接。`images` 里都有什么？",
            ),
            Words(
                en="`fit` should get only `X_train` and `y_train`. Leave the settings as they are.",
                zh="`fit` 只能用 `X_train` 和 `y_train`。模型的参数不用改。",
            ),
        ],
        mistakes=[
            Mistake(
                "scores_training",
                lambda X, y, X_test, y_test: exam(X, y, X, y),
                Words(
                    en="This is the accuracy on the training set. Score on the test set.",
                    zh="这是训练集上的准确率。打分要用测试集。",
                ),
            ),
            Mistake(
                "trains_on_test",
                lambda X, y, X_test, y_test: exam(X_test, y_test, X_test, y_test),
                Words(
                    en="The pupil still learns from the test set. Fit on the training set alone.",
                    zh="模型仍然在用测试集学习。只能用训练集来训练。",
                ),
            ),
        ],
        correct=Words(
            en="Letting test images into training is called data leakage, and you have stopped it.",
            zh="测试图片混进训练数据，叫作数据泄漏。你已经把它堵住了。",
        ),
    ),
    Goal(
        "09-two-pixels",
        good_pair,
        hints=[
            Words(
                en="A pixel with a large weight, positive or negative, is one that the model relies on.",
                zh="权重的绝对值大，说明模型很倚重这个像素。",
            ),
            Words(
                en="The deepest blue is in row 5, column 2. Turn that into a position with $8r + c$.",
                zh="最深的蓝色在第 5 行第 2 列。用 $8r + c$ 算出它的位置。",
            ),
            Words(
                en="Pair position 42 with another deep blue pixel, in row 2 or 3.",
                zh="位置 42，再配上第 2 行或第 3 行的一个深蓝色像素。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_positions",
                words=Words(
                    en="Give two positions. The pixel in row r and column c is at `8 * r + c`.",
                    zh="请给出两个位置。第 r 行第 c 列的像素，位置是 `8 * r + c`。",
                ),
            ),
            Mistake(
                "blank_pixel",
                words=Words(
                    en="A pixel that you chose is blank in every training image, so it tells the model nothing. Too many images are misclassified.",
                    zh="你选的像素里，有的在所有训练图片中都是空白，提供不了任何信息，所以分错的图片太多。",
                ),
            ),
            Mistake(
                "too_many",
                words=Words(
                    en="Too many images are misclassified. Start from the deepest blue in the weight picture and try several partners. They need not be orange.",
                    zh="分错的图片还太多。先选定权重图里最深的蓝色，再多换几个搭档试试，不一定要一蓝一橙。",
                ),
            ),
        ],
        correct=Words(
            en="Those two pixels alone get over nine in ten of the training images right.",
            zh="只凭这两个像素，就能认对九成以上的训练图片。",
        ),
    ),
]
