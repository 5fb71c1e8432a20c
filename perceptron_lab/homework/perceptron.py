"""Homework on the perceptron."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ..datasets import Dataset, six_points
from ..exercises import Function, Miss, Mistake, Words
from ..explorer import explore
from ..explorer.panel import Panel
from ..explorer.rates import COUNT, MIDDLE
from ..models import Perceptron
from ..net_input import Array, with_ones
from .assignment import Assignment
from .rules import CONVENTIONS, other_rules
from .student import Draws
from .tasks import ByHand, TypedGoal

POINTS = list(product([-3, -2, -1, 1, 2, 3], repeat=2))
EPOCHS = 20
FEWEST_GOOD_RATES, MOST_GOOD_RATES = 3, 12

QUESTION = Words(
    en="**Your goal**: find a **Learning rate** at which it converges at epoch {limit} or sooner. Leave **Epoch** where every point is right.",
    zh="**你的目标**：找一个**学习率**，最迟在第 {limit} 轮把所有点分对，并让**轮数**停在全部分对的位置。",
)
TIE = Words(
    en="In Li Hang's rule a point exactly on the boundary is a mistake too, so use `<=`.",
    zh="按李航的规则，正好落在边界上的点也算分错，所以要用 `<=`。",
)


def by_rule(rule: str, **settings: Any) -> Perceptron:
    return Perceptron(convention=None if rule == "course" else rule, **settings)


def targets(y: Array, rule: str) -> Array:
    return np.where(y > 0, 1, int(by_rule(rule).negative_target))


def walk(
    X: Array, y: Array, w: Array, eta: Any, epochs: int, rule: str, tie: bool = True
) -> tuple[Array, Array]:
    """The last weights and each epoch's updates. It allows the slips that Perceptron refuses."""
    updates, errors = np.zeros(epochs), by_rule(rule).errors
    for epoch, (x, target) in product(range(epochs), zip(X, targets(y, rule), strict=True)):
        z = x @ w
        if z == 0 and not tie:  # as if < and <= were swapped
            z = target if rule == "lihang" else -1
        error = errors(z, target)
        w = w + eta * error * x
        updates[epoch] += error != 0
    return w, updates


def epochs_needed(model: Perceptron, data: Dataset) -> Array:
    """At each rate of the slider; EPOCHS if it has not converged before then."""
    panel = Panel(model, data.X, data.y, np.array([-1, 1]), False)
    return np.array([run.last for run in panel.runs(list(range(COUNT)))])


class PerceptronHomework(Assignment):
    words = "homework_perceptron"
    title = Words(en="Homework 2: the perceptron", zh="作业 2：感知机")
    rules = CONVENTIONS

    def _by_hand(self, draws: Draws) -> ByHand:
        points, y = np.array(draws.several(POINTS, 4)), np.array(draws.several([1, 1, -1, -1], 4))
        w, eta = np.array(draws.several(range(-3, 4), 3)), draws.one([0.25, 0.5, 1.5])
        return self._one_epoch(points, y, w, eta, "course")

    def _by_the_rule(self, drawn: ByHand) -> ByHand:
        assert drawn.given
        x1, x2, y = drawn.columns.values()
        points, (w, eta) = np.column_stack([x1, x2]), drawn.given.values()
        others = other_rules(self.rule, lambda r: walk(with_ones(points), y, w, eta, 1, r)[0])
        return self._one_epoch(points, y, w, eta, self.rule).with_mistakes(others)

    def _one_epoch(self, points: Array, y: Array, w: Array, eta: float, rule: str) -> ByHand:
        X, y = with_ones(points), targets(y, rule)

        def after(eta: Any) -> Array:
            return walk(X, y, w, eta, 1, rule)[0]

        return ByHand(
            f"{self.words}-by-hand",
            expected=after(eta),
            given={"w": w, "η": eta},
            columns={"x1": points[:, 0], "x2": points[:, 1], "y": y},
            mistakes=[
                Mistake(
                    "full_batch",
                    w + eta * by_rule(rule).errors(X @ w, y) @ X,
                    Words(
                        en="Every row was judged with the starting weights, which is a full batch update. Each row should meet the latest weights.",
                        zh="每一行都是用初始权重判断的，那是全批量更新。每一行都应该用最新的权重。",
                    ),
                ),
                Mistake("flipped_sign", after(-eta)),
                Mistake("forgot_bias", after(eta * np.array([0, 1, 1]))),
                Mistake("forgot_rate", after(1)),
                Mistake(
                    "half_steps",
                    after(eta / 2),
                    Words(
                        en="The steps are half as big as they should be.",
                        zh="步子只有应有的一半。",
                    ),
                ),
            ],
            wrong=Words(
                en="Go through the rows again. For each, write down z, the output, the error and the new (w0, w1, w2). Take care where z is 0.",
                zh="请逐行再算一遍，每一行都写下 z、输出、误差和新的 (w0, w1, w2)。留意 z 等于 0 的情况。",
            ),
        )

    def _code(self, draws: Draws) -> Function:
        def case(X: Any, y: Any, eta: float, epochs: int) -> dict[str, Any]:
            w, y = np.array([0.0, 1.0, -1.0]), targets(y, self.rule)
            return {"X": with_ones(np.array(X)), "y": y, "w": w, "eta": eta, "epochs": epochs}

        def total(*run: Any, rule: str = self.rule, tie: bool = True) -> float:
            X, y, w, eta, epochs = run
            return walk(X, y, w, eta, epochs, rule, tie)[1].sum()

        six, labels = six_points(), np.resize([1, -1], 6)
        cases = [case([[1, 1], [1, 2]], labels[:2], 0.5, 1), case(six.X, six.y, 0.25, 8)]
        cases += [case(draws.several(POINTS, 6), labels, eta, 5) for eta in (0.125, 1)]
        cases.append(case(six.X, six.y, 2**-6, 8))  # powers of 2 add up exactly, so ties are ties
        return Function(
            f"{self.words}-code",
            reference=total,
            cases=cases,
            mistakes=[
                *other_rules(self.rule, lambda rule: partial(total, rule=rule)),
                Mistake(
                    "never_learns",
                    lambda X, y, w, eta, n: total(X, y, w, 0, n),
                    Words(
                        en="The mistakes are counted, but the weights never change.",
                        zh="分错的次数数了，权重却一直没有更新。",
                    ),
                ),
                Mistake("flipped_sign", lambda X, y, w, eta, n: total(X, y, w, -eta, n)),
                Mistake("forgot_rate", lambda X, y, w, eta, n: total(X, y, w, 1, n)),
                Mistake(
                    "wrong_tie", partial(total, tie=False), TIE if self.rule == "lihang" else ""
                ),
                Mistake(
                    "last_epoch_only",
                    lambda X, y, w, eta, n: walk(X, y, w, eta, n, self.rule)[1][-1],
                    Words(
                        en="This is the count for the last epoch alone. Does it go back to 0 inside the loop?",
                        zh="这只是最后一轮的次数。计数是不是在循环里被清零了？",
                    ),
                ),
                Mistake(
                    "every_sample",
                    lambda X, y, w, eta, n: len(y) * n,
                    Words(
                        en="Every sample is counted. One that is right changes nothing, so it is not an update.",
                        zh="每个样本都被数进去了。分对的样本不改变权重，不算一次更新。",
                    ),
                ),
            ],
        )

    def _goal(self, draws: Draws) -> TypedGoal:
        while True:  # until a few rates, and not the first one, are quicker than the rest
            data = draws.clouds(12, apart=3, centre=(4, 4))
            start = [draws.one([0.5, 1, 2, 4]) * sign for sign in (-1, 1, -1)]
            model = Perceptron(eta=0.01, epochs=EPOCHS, init=start)
            needed = epochs_needed(model, data)
            limit = int(np.sort(needed)[FEWEST_GOOD_RATES - 1])
            if 0 < limit < needed[MIDDLE] and np.sum(needed <= limit) <= MOST_GOOD_RATES:
                break

        def judge(view: Any) -> Miss | None:
            given = {"eta": view.eta, "epoch": view.epoch}
            if view.errors:
                return Miss("still_wrong", given, 0, view.errors, "misclassified")
            if view.model.n_epochs_ > limit:
                return Miss("too_slow", given, f"≤ {limit}", view.model.n_epochs_, "epochs")
            return None

        question = QUESTION.format(limit=limit)
        return TypedGoal(
            f"{self.words}-goal",
            question,
            ("eta", "epoch"),
            lambda: explore(model, data),
            judge,
            mistakes=[
                Mistake(
                    "still_wrong",
                    words=Words(en="Some points are still misclassified.", zh="还有分错的点。"),
                ),
                Mistake(
                    "too_slow",
                    words=Words(
                        en="Every point is right, but this rate needs too many epochs.",
                        zh="所有点都分对了，但这个学习率需要的轮数太多。",
                    ),
                ),
            ],
        )
