"""Lesson 06b: thresholds, precision and recall, the ROC curve, and a loss that stays finite."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression, datasets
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
from perceptron_lab.net_input import Array, with_ones

W0, W1 = -4.0777, 1.5046
PASSES_TO_PROMISE = 6

sigmoid = LogisticRegression.activation

COUNTS = Words(
    en="predicted to pass: {false} who failed, {true} who passed",
    zh="被判为通过的人里：实际没通过 {false} 人，实际通过 {true} 人",
)


def hours_for(z: float) -> float:
    return (z - W0) / W1


def predict(w: Array, X: Array, threshold: float) -> Array:
    return np.where(sigmoid(X @ w) >= threshold, 1, 0)


def threshold_cases() -> list[dict[str, Any]]:
    """The first has a point exactly on the boundary."""
    w, X = np.array([-2.0, 1.0]), with_ones(np.array([[0.0], [1.0], [2.0], [3.0], [5.0]]))
    return [{"w": w, "X": X, "threshold": threshold} for threshold in (0.5, 0.8, 0.2)]


def log_loss(z: Array, y: Array) -> float:
    return LogisticRegression.loss(z, y).sum()


def loss_from_p(z: Array, y: Array) -> float:
    p = 1 / (1 + np.exp(-z))
    return -np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def loss_cases() -> list[dict[str, Any]]:
    pairs = [([0, 2], [1, 0]), ([40], [0]), ([40], [1]), ([-100, 100, -1, 60], [1, 0, 0, 1])]
    return [{"z": np.array(z, dtype=float), "y": np.array(y)} for z, y in pairs]


def skipping_zero_terms(z: Array, y: Array) -> float:
    p = 1 / (1 + np.exp(-z))
    return -np.sum(np.log(np.where(y == 1, p, 1 - p)))


def judge_promises(view: Any) -> Miss | None:
    promised = view.model.predict_proba(view.data.X)[:, 1] >= view.cutoff
    passed = view.data.y == 1
    false, true = (promised & ~passed).sum(), (promised & passed).sum()
    if false == 0 and true >= PASSES_TO_PROMISE:
        return None
    return Miss(
        "false_promise" if false else "too_cautious",
        {"cutoff": view.cutoff, "eta": view.eta, "epoch": view.epoch},
        COUNTS.format(false=0, true=f"≥ {PASSES_TO_PROMISE}"),
        COUNTS.format(false=false, true=true),
    )


def random_threshold(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size, 2))
    return {"w": numbers(random, 3), "X": X, "threshold": random.choice([0.2, 0.5, 0.8])}


def random_net_inputs(random: Generator, size: int) -> dict[str, Any]:
    return {"z": numbers(random, size), "y": labels(random, size, (0, 1))}


def precision_and_recall(predicted: Array, y: Array) -> tuple[float, float]:
    return y[predicted == 1].mean(), predicted[y == 1].mean()


def random_predictions(random: Generator, size: int) -> dict[str, Any]:
    return {"predicted": labels(random, size + 1, (0, 1)), "y": labels(random, size + 1, (0, 1))}


def roc(p: Array, y: Array, thresholds: Array) -> tuple[Array, Array]:
    flagged = p >= thresholds[:, None]
    return flagged[:, y == 0].mean(axis=1), flagged[:, y == 1].mean(axis=1)


def roc_over_all_samples(p: Array, y: Array, thresholds: Array) -> tuple[Array, Array]:
    fpr, tpr = roc(p, y, thresholds)
    return fpr * np.mean(y == 0), tpr * np.mean(y == 1)


def random_probabilities(random: Generator, size: int) -> dict[str, Any]:
    p, thresholds = (random.integers(1, 10, count) / 10 for count in (size + 1, 2))
    return {"p": p, "y": labels(random, size + 1, (0, 1)), "thresholds": thresholds}


EXERCISES = [
    Choice(
        "06b-recall-loss",
        question=Words(
            en="Three students all failed. Which probability of passing gives the largest log loss?",
            zh="三名学生都没通过，模型给他们的通过概率如下。哪一个的对数损失最大？",
        ),
        options=[
            Option(
                "0.01",
                Words(
                    en="That student was given 0.99 for what really happened, which costs almost nothing.",
                    zh="模型给实际结果的概率是 0.99，几乎不受罚。",
                ),
            ),
            Option(
                "0.5",
                Words(
                    en="Being unsure costs something, but a confident mistake costs more.",
                    zh="拿不准也要受罚，但信心十足地说错罚得更重。",
                ),
            ),
            Option(
                "0.99",
                Words(
                    en="What really happened was given only q = 0.01, and the loss is −ln q.",
                    zh="模型给实际结果的概率只有 q = 0.01，而损失是 −ln q。",
                ),
                right=True,
            ),
        ],
        lesson="06",
    ),
    Choice(
        "06b-recall-bias",
        question=Words(
            en="You change only the bias $w_0$. What does the boundary do?",
            zh="只改变偏置 $w_0$，决策边界会怎样？",
        ),
        options=[
            Option(
                Words(en="It shifts", zh="平移"),
                Words(
                    en="The other weights set its direction, and the bias sets its position.",
                    zh="方向由其余的权重决定，偏置只决定位置。",
                ),
                right=True,
            ),
            Option(
                Words(en="It turns", zh="旋转"),
                Words(
                    en="Its slope is −w1 / w2, which has no w0 in it.",
                    zh="它的斜率是 −w1 / w2，里面没有 w0。",
                ),
            ),
            Option(
                Words(en="It stays", zh="不动"),
                Words(
                    en="The bias is added to every z, so z = 0 is now somewhere else.",
                    zh="每个 z 都要加上偏置，所以 z = 0 的位置变了。",
                ),
            ),
        ],
        lesson="02b",
    ),
    Function(
        "06-predict",
        reference=predict,
        cases=threshold_cases,
        random_case=random_threshold,
        hints=[
            Words(
                en="There are three steps: the net input, the probability, the decision.",
                zh="分三步：净输入、概率、决定。",
            ),
            Words(
                en="`sigmoid(X @ w)` gives every row's probability at once.",
                zh="`sigmoid(X @ w)` 一次算出所有行的概率。",
            ),
            Words(
                en="`np.where(condition, 1, 0)` turns a comparison into classes. A tie counts as positive.",
                zh="`np.where(条件, 1, 0)` 能把比较的结果变成类别。相等时算正类。",
            ),
        ],
        mistakes=[
            Mistake("wrong_tie", lambda w, X, threshold: sigmoid(X @ w) > threshold),
            Mistake("wrong_labels", lambda w, X, threshold: 2 * predict(w, X, threshold) - 1),
            Mistake(
                "z_for_p",
                lambda w, X, threshold: X @ w >= threshold,
                Words(
                    en="You compare z with the threshold. The threshold is a probability, so apply the sigmoid first.",
                    zh="你拿 z 和阈值比了。这个阈值是概率，所以要先经过 sigmoid。",
                ),
            ),
            Mistake(
                "fixed_threshold",
                lambda w, X, threshold: predict(w, X, 0.5),
                Words(
                    en="The function always decides at 0.5. Use the threshold that it is given.",
                    zh="函数总是以 0.5 为界，没有用到传入的阈值。",
                ),
            ),
        ],
    ),
    Choice(
        "06b-predict-boundary",
        question=Words(
            en="With two features, you lower the threshold from 0.5 to 0.1. What does the boundary do?",
            zh="有两个特征时，把概率阈值从 0.5 降到 0.1，边界会怎样？",
        ),
        options=[
            Option(
                Words(en="It bends into an S", zh="弯成 S 形"),
                Words(
                    en="The S is p against z. All the points with the same p also have the same z.",
                    zh="S 形是 p 随 z 变化的样子。p 相同的点，z 也都相同。",
                ),
            ),
            Option(
                Words(en="It shifts, and more points are positive", zh="平移，更多的点被判为正类"),
                Words(
                    en="A fixed p is a fixed z, which is a straight line. A lower threshold gives fewer misses and more false alarms.",
                    zh="p 固定就是 z 固定，那仍是一条直线。阈值降低，漏报变少，误报变多。",
                ),
                right=True,
            ),
            Option(
                Words(en="It shifts, and fewer points are positive", zh="平移，更少的点被判为正类"),
                Words(
                    en="Try a point with p = 0.3. Which class does it get at each threshold?",
                    zh="取一个 p = 0.3 的点试试：两种阈值下，它各被判为哪一类？",
                ),
            ),
        ],
    ),
    Value(
        "06-hours",
        expected=hours_for(np.log(0.9 / 0.1)),
        given={"w": [W0, W1], "p": 0.9},
        tolerance=0.003,
        hints=[
            Words(
                en="Work backwards: from the probability to $z$, then from $z$ to the hours.",
                zh="倒着算：先由概率求 $z$，再由 $z$ 求小时数。",
            ),
            Words(
                en='As "From a probability to a decision" shows, the probability $c$ needs $z = \\ln \\frac{c}{1 - c}$.',
                zh=r"“从概率到决定”一节说过，概率 $c$ 对应 $z = \ln \frac{c}{1 - c}$。",
            ),
            Words(
                en="Solve $-4.0777 + 1.5046x = z$ for $x$, with `z = np.log(9)`.",
                zh="取 `z = np.log(9)`，解方程 $-4.0777 + 1.5046x = z$。",
            ),
        ],
        mistakes=[
            Mistake(
                "p_for_z",
                hours_for(0.9),
                Words(
                    en="You set z to 0.9. It is the sigmoid of z that must be 0.9.",
                    zh="你让 z 等于 0.9 了。应该等于 0.9 的是 z 经过 sigmoid 之后的值。",
                ),
            ),
            Mistake(
                "even_odds",
                hours_for(0),
                Words(
                    en="There z is 0, so the probability is only 0.5.",
                    zh="这时 z 是 0，概率只有 0.5。",
                ),
            ),
            Mistake(
                "base_ten",
                hours_for(np.log10(9)),
                Words(
                    en="You used the logarithm to base 10. The sigmoid needs base e: `np.log`, or ln on a calculator.",
                    zh="你用的是以 10 为底的对数。这里要以 e 为底：用 `np.log`，或计算器上的 ln。",
                ),
            ),
            Mistake(
                "stopped_at_z",
                np.log(9),
                Words(
                    en="That is the right z. Now find the hours that give it.",
                    zh="z 算对了，还要再求出对应的小时数。",
                ),
            ),
        ],
    ),
    Function(
        "06b-precision-recall",
        reference=precision_and_recall,
        cases=[{"predicted": np.array([1, 1, 0, 0]), "y": np.array([1, 0, 1, 1])}],
        random_case=random_predictions,
        wrong=Words(
            en="Check each denominator: the samples predicted positive for precision, and those that really are positive for recall.",
            zh="看看两个分母：精确率的是判为正类的样本数，召回率的是实际为正类的样本数。",
        ),
        hints=[
            Words(
                en="Both are `hits` divided by a count. Which count does each definition name?",
                zh="两者都是 `hits` 除以一个个数。定义里各自说的是哪个个数？",
            ),
            Words(
                en="`np.sum(y)` counts the samples that really are positive. What counts those predicted positive?",
                zh="`np.sum(y)` 是真正的正类个数。判为正类的个数怎么算？",
            ),
        ],
        mistakes=[
            Mistake(
                "swapped",
                lambda predicted, y: precision_and_recall(y, predicted),
                Words(
                    en="The two are swapped. Precision is a share of the samples predicted positive.",
                    zh="两个弄反了。精确率的分母是判为正类的样本数。",
                ),
            ),
            Mistake(
                "all_samples",
                lambda predicted, y: (np.mean(predicted * y),) * 2,
                Words(
                    en="You divide by all the samples. Each share has a smaller denominator of its own.",
                    zh="你除以的是样本总数。这两个比例各有各的分母。",
                ),
            ),
        ],
    ),
    Goal(
        "06-goal",
        judge_promises,
        in_explorer=True,
        fixed={"model": LogisticRegression, "data": datasets.hours_studied()},
        hints=[
            Words(
                en="The weights are already good. Which control changes the decision without changing them?",
                zh="权重已经够好了。哪个控件不改权重，只改决定？",
            ),
            Words(
                en="A higher threshold makes the model slower to predict a pass. Watch the false alarms.",
                zh="概率阈值越高，模型越不轻易说“通过”。留意误报的个数。",
            ),
            Words(
                en="The boundary must fall between 3.5 and 4 hours. Raise the threshold until it does.",
                zh="边界要落在 3.5 小时和 4 小时之间。把概率阈值往上调，直到做到为止。",
            ),
        ],
        mistakes=[
            Mistake(
                "false_promise",
                words=Words(
                    en="Someone who failed is still predicted to pass. Raise the threshold.",
                    zh="还有没通过的人被判为通过。把概率阈值调高一些。",
                ),
            ),
            Mistake(
                "too_cautious",
                words=Words(
                    en="There are no false promises, but too few true ones. Lower the threshold a little.",
                    zh="没有说错的了，可是敢保证的人太少。把概率阈值调低一点。",
                ),
            ),
        ],
        correct=Words(
            en="No false promises, at the price of some missed passes.",
            zh="没有空头支票，代价是漏掉了几个能通过的人。",
        ),
    ),
    Function(
        "06b-roc",
        reference=roc,
        cases=[
            {
                "p": np.array([0.2, 0.5, 0.8]),
                "y": np.array([0, 0, 1]),
                "thresholds": np.array([0.5, 0.9]),
            }
        ],
        random_case=random_probabilities,
        hints=[
            Words(
                en="`flagged` is True wherever the probability reaches the threshold.",
                zh="概率达到阈值的位置，`flagged` 就是 True。",
            ),
            Words(
                en="The true positive rate is `np.mean(flagged[y == 1])`. The false positive rate is the same share of the other class.",
                zh="真正例率是 `np.mean(flagged[y == 1])`。假正例率是另一类里的同一个比例。",
            ),
        ],
        mistakes=[
            Mistake(
                "swapped",
                lambda p, y, thresholds: roc(p, y, thresholds)[::-1],
                Words(
                    en="The two are swapped. A false positive is a flagged sample with y = 0.",
                    zh="两个弄反了。假正例是被判为正类、而 y = 0 的样本。",
                ),
            ),
            Mistake("wrong_tie", lambda p, y, thresholds: roc(p, y, thresholds + 1e-9)),
            Mistake(
                "all_samples",
                roc_over_all_samples,
                Words(
                    en="You divide by all the samples. Each rate is a share of one class.",
                    zh="你除以的是样本总数。每个比例都只在一类样本里算。",
                ),
            ),
        ],
    ),
    Choice(
        "06b-predict-roc",
        question=Words(
            en="You lower the threshold. Which way does its point move along the ROC curve?",
            zh="把概率阈值调低，对应的点会沿 ROC 曲线往哪里走？",
        ),
        options=[
            Option(
                Words(en="Up and to the left", zh="往左上"),
                Words(
                    en="That would be fewer mistakes of both kinds. Can a lower threshold ever remove a false alarm?",
                    zh="那意味着两种错误都变少。调低阈值，有可能消除一个误报吗？",
                ),
            ),
            Option(
                Words(en="Down and to the left", zh="往左下"),
                Words(
                    en="There fewer samples are flagged. A lower threshold is easier to reach.",
                    zh="往左下是判为正类的样本变少了。可阈值越低，越容易达到。",
                ),
            ),
            Option(
                Words(en="Up and to the right", zh="往右上"),
                Words(
                    en="More samples of both classes are flagged, so neither rate can fall.",
                    zh="两类样本中被判为正类的都只增不减，所以两个比例都不会下降。",
                ),
                right=True,
            ),
        ],
    ),
    Choice(
        "06b-predict-growth",
        question=Words(
            en="A line can separate the classes, and logistic regression has every point correct. What do its weights do if training goes on?",
            zh="两类线性可分，逻辑回归已经把所有点分对。继续训练，权重会怎样？",
        ),
        options=[
            Option(
                Words(en="Keep growing", zh="一直变大"),
                Words(
                    en="Doubling them keeps the boundary and brings every q nearer 1, so the loss can always fall. This bowl has no bottom.",
                    zh="把权重加倍，边界不动，每个 q 却都更接近 1，所以损失总能再小一点。这只碗没有底。",
                ),
                right=True,
            ),
            Option(
                Words(en="Stop at once", zh="立刻不变"),
                Words(
                    en="The perceptron's do. But is y − p ever exactly 0?",
                    zh="感知机是这样。可是 y − p 会正好等于 0 吗？",
                ),
            ),
            Option(
                Words(en="Settle at a minimum", zh="慢慢停在碗底"),
                Words(
                    en="Adaline's do. But imagine doubling these weights: what happens to each q?",
                    zh="Adaline 是这样。可是设想把这些权重加倍：每个 q 会怎么变？",
                ),
            ),
        ],
    ),
    Function(
        "06-bug",
        reference=log_loss,
        cases=loss_cases,
        buggy=loss_from_p,
        random_case=random_net_inputs,
        hints=[
            Words(
                en="From $z = 37$ the computer finds that `1 - p` is exactly 0. What is the logarithm of 0?",
                zh="从 $z = 37$ 起，计算机算出的 `1 - p` 恰好是 0。0 的对数是多少？",
            ),
            Words(
                en="Clipping harder would change the answer: a sample with $z = 100$ and $y = 0$ should cost about 100. Get $1 - p$ without subtracting.",
                zh="把范围限制得更小会改变答案：$z = 100$、$y = 0$ 的样本，损失应该约为 100。想办法不做减法就得到 $1 - p$。",
            ),
            Words(en="Replace `1 - p` with `sigmoid(-z)`.", zh="把 `1 - p` 换成 `sigmoid(-z)`。"),
        ],
        mistakes=[
            Mistake(
                "still_subtracts",
                skipping_zero_terms,
                Words(
                    en="That helps when the model is right. When z is large and the label is 0, `1 - p` still rounds to 0.",
                    zh="模型分对时没问题了。可是 z 很大而标签是 0 时，`1 - p` 仍会被舍入成 0。",
                ),
            ),
            Mistake(
                "tighter_clip",
                lambda z, y: loss_from_p(np.clip(z, -36, 36), y),
                Words(
                    en="The result is finite now, but too small: every z beyond the clip costs the same. Avoid the subtraction instead.",
                    zh="结果是有限的了，但是偏小：超出范围的 z 损失全都一样。应该设法避开那次减法。",
                ),
            ),
            Mistake(
                "flipped_sign",
                lambda z, y: -log_loss(z, y),
                Words(
                    en="This is the log-likelihood. The loss is its negative.",
                    zh="这是对数似然，损失是它的相反数。",
                ),
            ),
            Mistake("mean_for_sum", lambda z, y: log_loss(z, y) / len(y)),
        ],
        wrong=Words(
            en="The value is off. If you clip or add a tiny number to avoid log(0), a sure and wrong sample costs too little.",
            zh="结果不准。如果你靠限制范围或加一个很小的数来避开 log(0)，那么错得离谱的样本，损失就算少了。",
        ),
        correct=Words(
            en="The same mathematics, in a form that survives rounding.",
            zh="数学上完全一样，但这种写法不怕舍入。",
        ),
    ),
]
