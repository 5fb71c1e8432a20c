"""Lesson 07: three learners, one rule; unseen data, scikit-learn and our own code."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression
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

LEAST_LOSS_WEIGHTS = np.array([0.0822, -2.7596, 10.0983])  # on the lesson's training set


def log_loss(z: Array, y: Array) -> float:
    return float(LogisticRegression.loss(z, y).sum())


def log_loss_cases() -> list[dict[str, Any]]:
    return [
        {"z": np.array([-2.0]), "y": np.array([0])},
        {"z": np.array([1.0, 3.0]), "y": np.array([1, 0])},
        {"z": np.array([0.0, -1.5, 2.0, -0.5]), "y": np.array([0, 1, 1, 0])},
    ]


def random_net_inputs(random: Generator, size: int) -> dict[str, Any]:
    return {"z": numbers(random, size), "y": labels(random, size, (0, 1))}


def reaches_the_minimum(model: Any) -> Miss | None:
    if not (hasattr(model, "n_iter") and np.shape(getattr(model, "w_", [])) == (3,)):
        return Miss(
            "not_fitted",
            None,
            "LogisticRegression(...).fit(X_train, y_train)",
            type(model).__name__,
        )
    if np.allclose(model.w_, LEAST_LOSS_WEIGHTS, rtol=0, atol=0.01):
        return None
    settings = {"eta": model.eta, "n_iter": model.n_iter}
    is_short = 0 <= model.w_[2] < LEAST_LOSS_WEIGHTS[2]
    return Miss("on_its_way" if is_short else "overshoots", settings, LEAST_LOSS_WEIGHTS, model.w_)


EXERCISES = [
    Choice(
        "07-recall-threshold",
        question=Words(
            en="A screening test must miss as few ill people (positives) as possible. What should its decision threshold be?",
            zh="疾病筛查要尽量不漏掉病人（正类）。概率阈值该怎么定？",
        ),
        options=[
            Option(
                Words(en="Above 0.5", zh="高于 0.5"),
                Words(
                    en="Then fewer people are flagged, so more of the ill are missed.",
                    zh="那样被判为正类的人更少，漏掉的病人更多。",
                ),
            ),
            Option(
                Words(en="Below 0.5", zh="低于 0.5"),
                Words(
                    en="Recall rises, at the price of more false alarms.",
                    zh="召回率提高了，代价是误报变多。",
                ),
                right=True,
            ),
            Option(
                Words(en="Exactly 0.5", zh="正好 0.5"),
                Words(
                    en="That suits two kinds of mistake that cost the same.",
                    zh="两种错误代价相同时，才适合用 0.5。",
                ),
            ),
        ],
        lesson="06b",
    ),
    Choice(
        "07-recall-scaling",
        question=Words(
            en="Why standardise the features before gradient descent?",
            zh="梯度下降之前，为什么要把特征标准化？",
        ),
        options=[
            Option(
                Words(en="It makes the bowl rounder", zh="让损失的碗更圆"),
                Words(
                    en="One rate then suits every weight, so fewer epochs are needed.",
                    zh="这样同一个学习率对每个权重都合适，需要的轮数就少了。",
                ),
                right=True,
            ),
            Option(
                Words(en="It makes the classes separable", zh="让两类变得线性可分"),
                Words(
                    en="Shifting and stretching the axes keeps a line a line, so overlapping classes still overlap.",
                    zh="平移、拉伸坐标轴，直线还是直线，重叠的两类照样重叠。",
                ),
            ),
            Option(
                Words(en="It lowers the least loss", zh="让碗底更低"),
                Words(
                    en="The weights can undo any scaling, so the least loss is the same.",
                    zh="缩放总能被权重抵消，所以最小的损失不变。",
                ),
            ),
        ],
        lesson="04b",
    ),
    Value(
        "07-pull",
        expected=[0, 3, -LogisticRegression.activation(np.array(-4.0))],
        given={"z": -4},
        hints=[
            Words(
                en="Each model has its own target for a negative sample. See the table at the start of the lesson.",
                zh="负类样本的目标值，三个模型不全一样。看看本课开头的表格。",
            ),
            Words(
                en="The targets are −1, −1 and 0. Now work out the three outputs $f(-4)$.",
                zh="目标值依次是 −1、−1 和 0。再算出三个输出 $f(-4)$。",
            ),
            Words(
                en="The outputs are −1, −4 and 0.018. Subtract each from its target.",
                zh="输出依次是 −1、−4 和 0.018。用各自的目标值去减。",
            ),
        ],
        mistakes=[
            Mistake("flipped_sign", [0, -3, 0.018]),
            Mistake("wrong_labels", [0, 3, -1.018]),
            Mistake(
                "zero_for_adaline",
                [0, 4, -0.018],
                Words(
                    en="Adaline's target for a negative sample is −1. Only logistic regression uses 0.",
                    zh="Adaline 的负类目标值是 −1，只有逻辑回归才用 0。",
                ),
            ),
            Mistake(
                "positive_targets",
                [2, 5, 0.982],
                Words(
                    en="These are the errors of a positive sample. This one is negative, so its target is −1 or 0.",
                    zh="这是正类样本的误差。题中的样本是负类，目标值是 −1 或 0。",
                ),
            ),
            Mistake("thresholded_output", [0, 0, -0.018]),
            Mistake(
                "probability_for_error",
                [0, 3, 0.018],
                Words(
                    en="0.018 is logistic regression's output. Its error is the target, 0, minus that.",
                    zh="0.018 是逻辑回归的输出。误差要用目标值 0 去减它。",
                ),
            ),
        ],
        correct=Words(
            en="Only Adaline pulls this sample back towards the boundary.",
            zh="只有 Adaline 把这个样本往边界的方向拉。",
        ),
    ),
    Choice(
        "07-predict-stop",
        question=Words(
            en="Once every point is classified correctly, which learner stops at once?",
            zh="所有点都分对以后，哪个模型会立刻停下？",
        ),
        options=[
            Option(
                "Adaline",
                Words(
                    en="Its error is 0 only where z equals the target exactly.",
                    zh="只有 z 正好等于目标值，它的误差才是 0。",
                ),
            ),
            Option(
                Words(en="All three", zh="三个都会"),
                Words(
                    en="A learner moves while its errors are not 0. Look again at exercise 1.",
                    zh="只要误差不是 0，模型就还会动。再看看练习 1。",
                ),
            ),
            Option(
                Words(en="The perceptron", zh="感知机"),
                Words(
                    en="All its errors are then 0. Adaline goes on to its least loss, and logistic regression never stops.",
                    zh="这时它的误差全是 0。Adaline 会继续走到碗底，逻辑回归则永远不停。",
                ),
                right=True,
            ),
        ],
    ),
    Function(
        "07-log-loss",
        log_loss,
        log_loss_cases,
        buggy=lambda z, y: log_loss(y * z, np.ones_like(y)),
        random_case=random_net_inputs,
        hints=[
            Words(
                en="Work out `m` for a negative sample with $z = -2$. What should its margin be?",
                zh="取一个 $z = -2$ 的负类样本，算算代码里的 `m`。它的间隔本该是多少？",
            ),
            Words(
                en="The formula $m = yz$ assumes that a negative sample has $y = -1$.",
                zh="公式 $m = yz$ 假定负类的 $y = -1$。",
            ),
            Words(
                en="Turn 0/1 into −1/+1 first. Try doubling `y` and subtracting something.",
                zh="先把 0/1 变成 −1/+1。试试把 `y` 乘以 2，再减去一个数。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign",
                lambda z, y: log_loss(-z, y),
                Words(
                    en="The margin's sign is flipped. A sample on the correct side has a positive margin and a small loss.",
                    zh="间隔的符号反了。分对的样本，间隔为正，损失应当很小。",
                ),
            ),
            Mistake("mean_for_sum", lambda z, y: log_loss(z, y) / len(y)),
            Mistake(
                "ignores_labels",
                lambda z, y: log_loss(z, np.ones_like(y)),
                Words(
                    en="Every sample is now treated as positive. For a negative sample the margin is `-z`.",
                    zh="现在所有样本都被当成了正类。负类样本的间隔是 `-z`。",
                ),
            ),
        ],
    ),
    Choice(
        "07-predict-outlier",
        question=Words(
            en="The points 1, 2 and 3 are negative, and 4, 5, 6 and 30 are positive. What does the point at 30 do to Adaline's boundary?",
            zh="1、2、3 是负类，4、5、6 和 30 是正类。30 这个点对 Adaline 的边界有什么影响？",
        ),
        options=[
            Option(
                Words(en="Nothing", zh="没有影响"),
                Words(
                    en="That holds for the perceptron. Look at Adaline's loss at a large margin.",
                    zh="对感知机来说是这样。看看间隔很大时 Adaline 的损失。",
                ),
            ),
            Option(
                Words(en="Pulls it towards 30", zh="把边界拉向 30"),
                Words(
                    en="Its z would be far above 1, so Adaline flattens the line. The boundary passes 4, which is then misclassified.",
                    zh="它的 z 会远远超过 1，于是 Adaline 把斜线压平。边界越过了 4，把 4 分错了。",
                ),
                right=True,
            ),
            Option(
                Words(en="Pushes it away from 30", zh="把边界推离 30"),
                Words(
                    en="That would raise its z further. Adaline wants that z to be exactly 1.",
                    zh="那会让它的 z 更大，而 Adaline 要的是 z 正好等于 1。",
                ),
            ),
        ],
    ),
    Value(
        "07-unseen",
        expected=27 / 30,
        hints=[
            Words(
                en="Call `mine.predict` on the test set's features. Do not fit again.",
                zh="对测试集的特征调用 `mine.predict`，不要重新训练。",
            ),
            Words(
                en="`predicted == y_test` is True for each correct flower, and `np.mean` gives their share.",
                zh="分对的花，`predicted == y_test` 是 True；`np.mean` 给出它们的比例。",
            ),
        ],
        mistakes=[
            Mistake(
                "training_set",
                66 / 70,
                Words(
                    en="That is the accuracy on the training set. Use `X_test` and `y_test`.",
                    zh="这是训练集上的准确率。请用 `X_test` 和 `y_test`。",
                ),
            ),
            Mistake(
                "counted",
                27,
                Words(
                    en="That is how many are correct. Divide by the size of the test set.",
                    zh="这是分对的个数，还要除以测试集的样本数。",
                ),
            ),
            Mistake(
                "error_rate",
                3 / 30,
                Words(
                    en="That is the share of mistakes. Count the correct ones.",
                    zh="这是分错的比例，要算的是分对的。",
                ),
            ),
        ],
        wrong=Words(
            en="Compare `mine.predict(X_test)` with `y_test`. If you have changed the seed or the settings above, put them back first.",
            zh="请比较 `mine.predict(X_test)` 和 `y_test`。如果改过上面的种子或参数，请先改回去。",
        ),
    ),
    Goal(
        "07-match",
        reaches_the_minimum,
        hints=[
            Words(
                en="Copy the line that made `mine`, and change its two numbers.",
                zh="照抄创建 `mine` 的那一行，改动其中的两个数。",
            ),
            Words(
                en="Take a large rate at which the loss still falls smoothly, and a few thousand epochs.",
                zh="选一个较大、而损失仍能平稳下降的学习率，再训练几千轮。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_fitted",
                words=Words(
                    en="Give a model of your own class, after `fit(X_train, y_train)`.",
                    zh="请传入你自己的类的模型，并且先调用 `fit(X_train, y_train)`。",
                ),
            ),
            Mistake(
                "on_its_way",
                words=Words(
                    en="The weights are not there yet. Fit on `X_train` and `y_train`, with more epochs or a larger rate.",
                    zh="权重还没走到。请在 `X_train` 和 `y_train` 上训练，并增加轮数或调大学习率。",
                ),
            ),
            Mistake(
                "overshoots",
                words=Words(
                    en="The weights have passed the minimum. Fit on `X_train` and `y_train`, with a smaller rate.",
                    zh="权重越过了碗底。请在 `X_train` 和 `y_train` 上训练，并调小学习率。",
                ),
            ),
        ],
        correct=Words(
            en="A few lines of your own numpy agree with scikit-learn.",
            zh="你的几行 numpy，算出了和 scikit-learn 一样的结果。",
        ),
    ),
    Value(
        "07-read",
        expected=[3, 4, 8, 11, 11],
        wrong=Words(
            en="Use the numbers printed at the left. Look for `w =`, `for epoch`, `errors =` and `w +=`.",
            zh="行号印在每行的左边。找一找 `w =`、`for epoch`、`errors =` 和 `w +=`。",
        ),
        hints=[
            Words(
                en="Our weights are called `w`. Which lines set or change it?",
                zh="我们的权重叫 `w`。哪几行给它赋值或改动它？",
            ),
            Words(
                en="Each row of our `X` begins with 1, so the bias needs no line of its own.",
                zh="我们的 `X` 每行都以 1 开头，所以偏置不需要单独的一行。",
            ),
        ],
        mistakes=[
            Mistake(
                "batch_loop",
                [3, 6, 8, 11, 11],
                Words(
                    en="Line 6 goes through the batches inside one epoch.",
                    zh="第 6 行是在一轮之内逐批循环。",
                ),
            ),
            Mistake(
                "record_for_bias",
                [3, 4, 8, 11, 12],
                Words(
                    en="Line 12 only writes the weights down. The bias is updated together with the others.",
                    zh="第 12 行只是把权重记下来。偏置是和其余权重一起更新的。",
                ),
            ),
            Mistake(
                "net_input_for_errors",
                [3, 4, 7, 11, 11],
                Words(
                    en="Line 7 computes z. The errors come one step later.",
                    zh="第 7 行算的是 z，误差在下一步。",
                ),
            ),
        ],
    ),
]
