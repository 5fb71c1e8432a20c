"""Exercises for logistic regression: odds, the cut-off, and a loss that stays finite."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import LogisticRegression
from perceptron_lab.exercises import (
    Function,
    Goal,
    Miss,
    Mistake,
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


def predict(w: Array, X: Array, cutoff: float) -> Array:
    return np.where(sigmoid(X @ w) >= cutoff, 1, 0)


def cutoff_cases() -> list[dict[str, Any]]:
    """The first has a point exactly on the boundary."""
    w, X = np.array([-2.0, 1.0]), with_ones(np.array([[0.0], [1.0], [2.0], [3.0], [5.0]]))
    return [{"w": w, "X": X, "cutoff": cutoff} for cutoff in (0.5, 0.8, 0.2)]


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


def random_cutoff(random: Generator, size: int) -> dict[str, Any]:
    X = with_ones(numbers(random, size, 2))
    return {"w": numbers(random, 3), "X": X, "cutoff": random.choice([0.2, 0.5, 0.8])}


def random_net_inputs(random: Generator, size: int) -> dict[str, Any]:
    return {"z": numbers(random, size), "y": labels(random, size, (0, 1))}


EXERCISES = [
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
        "06-predict",
        reference=predict,
        cases=cutoff_cases,
        random_case=random_cutoff,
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
            Mistake("wrong_tie", lambda w, X, cutoff: sigmoid(X @ w) > cutoff),
            Mistake("wrong_labels", lambda w, X, cutoff: 2 * predict(w, X, cutoff) - 1),
            Mistake(
                "z_for_p",
                lambda w, X, cutoff: X @ w >= cutoff,
                Words(
                    en="You compare z with the cut-off. The cut-off is a probability, so apply the sigmoid first.",
                    zh="你拿 z 和阈值比了。这个阈值是概率，所以要先经过 sigmoid。",
                ),
            ),
            Mistake(
                "fixed_cutoff",
                lambda w, X, cutoff: predict(w, X, 0.5),
                Words(
                    en="The function always cuts at 0.5. Use the `cutoff` that it is given.",
                    zh="函数总是以 0.5 为界，没有用到传入的 `cutoff`。",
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
    Goal(
        "06-goal",
        judge_promises,
        in_explorer=True,
        hints=[
            Words(
                en="The weights are already good. Which control changes the decision without changing them?",
                zh="权重已经够好了。哪个控件不改权重，只改决定？",
            ),
            Words(
                en="A higher cut-off makes the model slower to predict a pass. Watch the rings on the circles.",
                zh="概率阈值越高，模型越不轻易说“通过”。留意圆点上的圈。",
            ),
            Words(
                en="The boundary must fall between 3.5 and 4 hours. Raise the cut-off until it does.",
                zh="边界要落在 3.5 小时和 4 小时之间。把概率阈值往上调，直到做到为止。",
            ),
        ],
        mistakes=[
            Mistake(
                "false_promise",
                words=Words(
                    en="Someone who failed is still predicted to pass. Raise the cut-off.",
                    zh="还有没通过的人被判为通过。把概率阈值调高一些。",
                ),
            ),
            Mistake(
                "too_cautious",
                words=Words(
                    en="There are no false promises, but too few true ones. Lower the cut-off a little.",
                    zh="没有说错的了，可是敢保证的人太少。把概率阈值调低一点。",
                ),
            ),
        ],
        correct=Words(
            en="No false promises, at the price of some missed passes.",
            zh="没有空头保证，代价是漏掉了几个能通过的人。",
        ),
    ),
]
