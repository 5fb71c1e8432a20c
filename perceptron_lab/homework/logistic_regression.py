"""Homework on logistic regression."""

from functools import partial
from typing import Any

import numpy as np

from ..datasets import as_dataset
from ..exercises import Function, Miss, Mistake, Words, same
from ..explorer import explore
from ..models import LogisticRegression
from ..net_input import Array, with_ones
from .assignment import Assignment
from .rules import REDUCTIONS, other_rules, share
from .student import Draws
from .tasks import ByHand, TypedGoal

HALF_A_PLACE = 0.000501
ROWS = 60
LEEWAY = 0.03  # the goal is met this far on each side of the threshold that it was made from

sigmoid = LogisticRegression.activation

QUESTION = Words(
    en="**Your goal**: find at least {fewest} of the {positives} positive points, and keep the number of false alarms at or below {most}.",
    zh="**你的目标**：{positives} 个正类样本中至少找出 {fewest} 个，同时误报不超过 {most} 个。",
)
COUNTS = Words(
    en="found {found}, false alarms {false_alarms}", zh="找出 {found} 个，误报 {false_alarms} 个"
)


def worked(z: float, y: int) -> list[Any]:
    """[z, p, loss] for one sample."""
    return [z, sigmoid(np.array(z)), LogisticRegression.loss(np.array(z), np.array(y))]


def to_three_places(z: float, y: int, answer: Any) -> bool:
    """Whether [z, p, loss] is right, allowing for steps that were rounded to 3 places or more."""

    def kept(value: float) -> list[float]:
        return [value, round(value, 3), round(value, 4)]

    ps = [1 / (1 + e) for e in kept(np.exp(-z))] + [e / (1 + e) for e in kept(np.exp(z))]
    ps = [rounded for p in ps for rounded in kept(p)]
    losses = [-np.log(p if y else 1 - p) for p in ps]
    if not same(answer, worked(z, y), 0.1):  # so it is three numbers
        return False
    pairs = zip(np.ravel(answer).astype(float), map(np.array, ([z], ps, losses)), strict=True)
    return all(np.isclose(right, given, rtol=0, atol=HALF_A_PLACE).any() for given, right in pairs)


def found_and_false_alarms(p: Array, y: Array, cutoff: float) -> tuple[int, int]:
    return int(np.sum(p[y == 1] >= cutoff)), int(np.sum(p[y == 0] >= cutoff))


class LogisticHomework(Assignment):
    words = "homework_logistic"
    title = Words(en="Homework 4: logistic regression", zh="作业 4：逻辑回归")
    rules = REDUCTIONS

    def _by_hand(self, draws: Draws) -> ByHand:
        z = 0.0
        while not 0.255 < abs(z) < 1.855:  # p is near neither 0.5 nor the ends
            w = np.array(draws.several(range(-150, 151), 3)) / 100
            x, y = draws.several([-3, -2, -1, 1, 2, 3], 2), draws.one([0, 1])
            z = w[0] + w[1:] @ x
        _, p, loss = worked(z, y)
        return ByHand(
            f"{self.words}-by-hand",
            expected=[z, p, loss],
            given={"w": w},
            columns={"x1": x[:1], "x2": x[1:], "y": [y]},
            tolerance=0.01,  # for naming a mistake
            is_precise=partial(to_three_places, z, y),
            mistakes=[
                Mistake("forgot_bias", worked(z - w[0], y)),
                Mistake(
                    "sign_in_sigmoid",
                    [z, *worked(-z, y)[1:]],
                    Words(
                        en="z is right, but p is on the wrong side of 0.5. Look at the sign in the sigmoid's exponent.",
                        zh="z 对了，但 p 落在了 0.5 的另一侧。看看 sigmoid 函数里指数的符号。",
                    ),
                ),
                Mistake(
                    "other_class",
                    worked(z, 1 - y),
                    Words(
                        en="z and p are right. The loss uses the probability of the class that this sample really has.",
                        zh="z 和 p 都对了。损失要用这个样本真实类别的概率。",
                    ),
                ),
                Mistake(
                    "base_ten",
                    [z, p, loss / np.log(10)],
                    Words(
                        en="This logarithm is to base 10. Use ln, whose base is e.",
                        zh="你用的是以 10 为底的对数。应该用以 e 为底的 ln。",
                    ),
                ),
                Mistake(
                    "negative_loss",
                    [z, p, -loss],
                    Words(
                        en="A loss is never negative. Its formula starts with a minus sign.",
                        zh="损失不会是负数。它的公式前面有一个负号。",
                    ),
                ),
            ],
            wrong=Words(
                en="Check z first, then p, then the loss. Keep three decimal places.",
                zh="请先检查 z，再检查 p，最后检查损失。保留三位小数。",
            ),
        )

    def _code(self, draws: Draws) -> Function:
        two, own = with_ones(np.array([[2.0], [-1.0]])), draws.clouds(5, apart=1)
        w = np.array(draws.several([-1, -0.5, 0.5, 1], 3))
        cases = [
            {"w": np.zeros(2), "X": two, "y": np.array([1, 0]), "eta": 0.1},
            {"w": w, "X": with_ones(own.X), "y": (own.y + 1) // 2, "eta": 0.5},
        ]

        def updated(
            w: Array, X: Array, y: Array, eta: float, rule: str = self.rule, output: Any = sigmoid
        ) -> Array:
            return w + eta * share(rule, y) * (y - output(X @ w)) @ X

        return Function(
            f"{self.words}-code",
            reference=updated,
            cases=cases,
            mistakes=[
                *other_rules(self.rule, lambda rule: partial(updated, rule=rule)),
                Mistake(
                    "no_sigmoid",
                    partial(updated, output=lambda z: z),
                    Words(
                        en="The error uses z itself, which is Adaline's rule. Here the output is a probability.",
                        zh="误差直接用了 z，那是 Adaline 的规则。这里的输出是概率。",
                    ),
                ),
                Mistake(
                    "thresholded_output",
                    partial(updated, output=lambda z: z >= 0),
                    Words(
                        en="The error uses the predicted class. Logistic regression learns from the probability.",
                        zh="误差用的是预测的类别。逻辑回归要用概率计算误差。",
                    ),
                ),
                Mistake("flipped_sign", lambda w, X, y, eta: updated(w, X, y, -eta)),
                Mistake("forgot_rate", lambda w, X, y, eta: updated(w, X, y, 1)),
                Mistake("wrong_labels", lambda w, X, y, eta: updated(w, X, 2 * y - 1, eta)),
            ],
        )

    def _goal(self, draws: Draws) -> TypedGoal:
        model = LogisticRegression(eta=0.01, epochs=50)
        while True:  # until the threshold of 0.5 is well short of the goal
            clouds = draws.clouds(ROWS, apart=1.3)
            data = as_dataset(clouds.X, (clouds.y + 1) // 2)
            p = model.fit(data.X, data.y).predict_proba(data.X)[:, 1]
            cutoff = draws.one([*range(15, 31), *range(70, 86)]) / 100
            fewest = found_and_false_alarms(p, data.y, cutoff + LEEWAY)[0]
            most = found_and_false_alarms(p, data.y, cutoff - LEEWAY)[1]
            found, false_alarms = found_and_false_alarms(p, data.y, 0.5)
            if fewest >= 10 and max(fewest - found, false_alarms - most) >= 3:
                break

        def judge(view: Any) -> Miss | None:
            p = view.model.predict_proba(data.X)[:, 1]
            found, false_alarms = found_and_false_alarms(p, data.y, view.cutoff)
            if found >= fewest and false_alarms <= most:
                return None
            return Miss(
                "too_few_found" if found < fewest else "too_many_false_alarms",
                {"cutoff": view.cutoff, "eta": view.eta, "epoch": view.epoch},
                COUNTS.format(found=f"≥ {fewest}", false_alarms=f"≤ {most}"),
                COUNTS.format(found=found, false_alarms=false_alarms),
            )

        return TypedGoal(
            f"{self.words}-goal",
            QUESTION.format(positives=ROWS // 2, fewest=fewest, most=most),
            ("cutoff", "eta", "epoch"),
            lambda: explore(model, data),
            judge,
            mistakes=[
                Mistake(
                    "too_few_found",
                    words=Words(
                        en="Too many positive points are missed.", zh="漏掉的正类样本太多。"
                    ),
                ),
                Mistake(
                    "too_many_false_alarms",
                    words=Words(en="There are too many false alarms.", zh="误报太多。"),
                ),
            ],
        )
