"""Homework on Adaline."""

from collections.abc import Callable
from math import floor
from typing import Any

import numpy as np

from ..exercises import Function, Miss, Mistake, Words
from ..explorer import explore
from ..explorer.rates import rates_around
from ..models import Adaline, Perceptron
from ..net_input import Array, with_ones
from .assignment import Assignment
from .rules import REDUCTIONS, other_rules, share
from .student import Draws
from .tasks import ByHand, TypedGoal

FIRST_RATE, EPOCHS = 0.0001, 6
GOOD_RATES = 3  # the target is set so that at least this many of the slider's rates reach it

QUESTION = Words(
    en="**Your goal**: bring the loss below {target} within {epochs} epochs.",
    zh="**你的目标**：在 {epochs} 轮之内，把损失降到 {target} 以下。",
)


def losses(
    X: Array, y: Array, eta: float, epochs: int, output: Callable[..., Array] = Adaline.activation
) -> Array:
    """At the start and after each epoch. It allows the slips that Adaline refuses."""
    path = [np.zeros(X.shape[1])]
    for _ in range(epochs):
        path.append(path[-1] + eta * (y - output(X @ path[-1])) @ X)
    return np.array([Adaline.loss(X @ w, y).sum() for w in path])


class AdalineHomework(Assignment):
    words = "homework_adaline"
    title = Words(en="Homework 3: Adaline", zh="作业 3：Adaline")
    rules = REDUCTIONS

    def _by_hand(self, draws: Draws) -> ByHand:
        x, y = np.array(draws.several([-3, -2, -1, 1, 2, 3, 4], 3)), np.array([1, -1, 1])
        y = y * draws.one([-1, 1])
        w = np.array(draws.several([-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], 2))
        return self._one_update(x, y, w, draws.one([0.02, 0.04, 0.1]), "sum")

    def _by_the_rule(self, drawn: ByHand) -> ByHand:
        assert drawn.given
        (x, y), (w, eta) = drawn.columns.values(), drawn.given.values()
        by = {rule: self._one_update(x, y, w, eta, rule) for rule in self.rules}
        return by[self.rule].with_mistakes(other_rules(self.rule, lambda rule: by[rule].expected))

    def _one_update(self, x: Array, y: Array, w: Array, eta: float, rule: str) -> ByHand:
        X, each = with_ones(x[:, None]), share(rule, y)
        loss, change = each * Adaline.loss(X @ w, y).sum(), each * (y - X @ w) @ X
        thresholded = each * (y - Perceptron.activation(X @ w))
        averaged = Mistake("mean_for_sum", (loss, w + eta * change / len(y)))
        return ByHand(
            f"{self.words}-by-hand",
            expected=(loss, w + eta * change),
            given={"w": w, "η": eta},
            columns={"x1": x, "y": y},
            mistakes=[
                Mistake(
                    "forgot_half",
                    (2 * loss, w + eta * change),
                    Words(
                        en="The weights are right, but the loss is missing a factor. Look at its formula again.",
                        zh="权重对了，但损失少乘了一个系数。再看一看损失的公式。",
                    ),
                ),
                Mistake("thresholded_output", (loss, w + eta * thresholded @ X)),
                Mistake("flipped_sign", (loss, w - eta * change)),
                *[averaged] * (rule == "sum"),
                Mistake("forgot_rate", (loss, w + change)),
                Mistake("forgot_bias", (loss, w + eta * change * [0, 1])),
            ],
            wrong=Words(
                en="Write down z and the error for each row, all from the starting weights. The loss is from before the update. Do not round.",
                zh="请用初始权重写下每一行的 z 和误差。损失是更新之前的。不要四舍五入。",
            ),
        )

    def _code(self, draws: Draws) -> Function:
        two, own = with_ones(np.array([[2.0], [-1.0]])), draws.clouds(5, apart=2)
        cases = [
            {"X": two, "y": np.array([1, -1]), "eta": 0.1, "epochs": 2},
            {"X": with_ones(own.X), "y": own.y, "eta": 0.02, "epochs": 4},
        ]

        def curve(
            X: Array, y: Array, eta: float, n: int, rule: str = self.rule, **slip: Any
        ) -> Array:
            return share(rule, y) * losses(X, y, share(rule, y) * eta, n, **slip)

        step = Perceptron.activation
        averaged = Mistake("mean_for_sum", lambda X, y, eta, n: curve(X, y, eta / len(y), n)[1:])
        return Function(
            f"{self.words}-code",
            reference=lambda X, y, eta, n: curve(X, y, eta, n)[1:],
            cases=cases,
            mistakes=[
                *other_rules(
                    self.rule, lambda rule: lambda X, y, eta, n: curve(X, y, eta, n, rule)[1:]
                ),
                Mistake(
                    "before_the_update",
                    lambda X, y, eta, n: curve(X, y, eta, n)[:-1],
                    Words(
                        en="Each loss is from before its epoch's update. Work out the errors again with the new weights.",
                        zh="记下的是每轮更新之前的损失。请用新的权重重新计算误差。",
                    ),
                ),
                Mistake(
                    "start_included",
                    curve,
                    Words(
                        en="The list is one too long. Leave out the loss from before training.",
                        zh="列表多了一项。训练之前的损失不用放进去。",
                    ),
                ),
                Mistake(
                    "forgot_half",
                    lambda X, y, eta, n: 2 * curve(X, y, eta, n)[1:],
                    Words(
                        en="Each loss is twice what it should be. Look at its formula again.",
                        zh="每个损失都是应有的两倍。再看一看损失的公式。",
                    ),
                ),
                Mistake(
                    "thresholded_output", lambda X, y, eta, n: curve(X, y, eta, n, output=step)[1:]
                ),
                Mistake("flipped_sign", lambda X, y, eta, n: curve(X, y, -eta, n)[1:]),
                *[averaged] * (self.rule == "sum"),
            ],
        )

    def _goal(self, draws: Draws) -> TypedGoal:
        centre = (draws.one(range(4, 8)), draws.one(range(4, 8)))
        data = draws.clouds(draws.one(range(20, 121, 2)), apart=2, centre=centre)
        model = Adaline(eta=FIRST_RATE, epochs=EPOCHS)
        X = with_ones(data.standardized().X)
        reached = sorted(losses(X, data.y, eta, EPOCHS)[-1] for eta in rates_around(FIRST_RATE))
        target = (floor(100 * reached[GOOD_RATES - 1]) + 1) / 100

        def judge(view: Any) -> Miss | None:
            if view.loss < target:
                return None
            key = "diverged" if view.model.status_ == "diverged" else "not_there_yet"
            return Miss(key, {"eta": view.eta, "epoch": view.epoch}, f"L < {target}", view.loss)

        return TypedGoal(
            f"{self.words}-goal",
            QUESTION.format(target=target, epochs=EPOCHS),
            ("standardize", "eta", "epoch"),
            lambda: explore(model, data, switches=["standardize"]),
            judge,
            reading=lambda view: view.model.history_.loss[1],
            mistakes=[
                Mistake(
                    "diverged",
                    words=Words(
                        en="This rate is over the stability limit, so training diverges.",
                        zh="这个学习率超过了稳定上限，训练发散了。",
                    ),
                ),
                Mistake(
                    "not_there_yet",
                    words=Words(en="The loss is not low enough yet.", zh="损失还不够低。"),
                ),
            ],
        )
