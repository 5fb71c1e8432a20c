"""Homework on the MP neuron."""

from itertools import product
from typing import Any

import numpy as np

from ..datasets import as_dataset, gate
from ..exercises import Function, Miss, Mistake, Words
from ..explorer import explore_neuron
from ..explorer.neuron import INPUTS, SLIDERS
from ..models import MPNeuron
from ..net_input import Array
from .assignment import Assignment
from .student import Draws
from .tasks import ByHand, TypedGoal

WEIGHTS = [-4, -3, -2, -1, 1, 2, 3, 4, 5]
SOLVED_IN_THE_LESSON = [gate(name).y.tolist() for name in ("and", "or", "nand")]

QUESTION = Words(
    en="**Your goal**: with **Threshold** left at {threshold:g}, make the outputs for (0, 0), (0, 1), (1, 0) and (1, 1) equal {outputs}.",
    zh="**你的目标**：保持**阈值**为 {threshold:g}，让 (0, 0)、(0, 1)、(1, 0)、(1, 1) 的输出依次是 {outputs}。",
)


def every_sum(weights: list[float]) -> Array:
    return np.array(list(product([0, 1], repeat=len(weights)))) @ weights


class NeuronHomework(Assignment):
    words = "homework_neuron"
    title = Words(en="Homework 1: the MP neuron", zh="作业 1：M-P 神经元")

    def _by_hand(self, draws: Draws) -> ByHand:
        weights = draws.several(WEIGHTS, 4)
        X = np.array(draws.several(list(product([0, 1], repeat=4))[1:], 5))
        sums, unsigned = X @ weights, X @ np.abs(weights)
        threshold = int(np.median(sums))  # so that one row is a tie
        outputs = MPNeuron(weights, threshold).predict(X)
        return ByHand(
            f"{self.words}-by-hand",
            expected=(sums, outputs),
            given={"w": weights, "θ": threshold},
            columns={f"x{j + 1}": column for j, column in enumerate(X.T)},
            mistakes=[
                Mistake(
                    "wrong_tie",
                    (sums, sums > threshold),
                    Words(
                        en="The sums are right. What does the neuron do when a sum equals the threshold?",
                        zh="加权和都对了。加权和正好等于阈值时，神经元输出什么？",
                    ),
                ),
                Mistake("wrong_labels", (sums, 2 * outputs - 1)),
                Mistake(
                    "lost_minus",
                    (unsigned, unsigned >= threshold),
                    Words(
                        en="The minus signs are lost. A negative weight lowers the sum.",
                        zh="负号丢了。负的权重会让加权和变小。",
                    ),
                ),
                Mistake(
                    "compared_with_zero",
                    (sums, sums >= 0),
                    Words(
                        en="The sums are right, but they are compared with 0 instead of your threshold.",
                        zh="加权和都对了，但你拿它们和 0 比较，而不是和阈值比较。",
                    ),
                ),
            ],
            wrong=Words(
                en="Give five sums and five outputs, in the order of the table. A weight counts only where its input is 1.",
                zh="请按表中的顺序填五个加权和、五个输出。输入是 1 的那几项，权重才加进去。",
            ),
        )

    def _code(self, draws: Draws) -> Function:
        cases = [{"weights": [1, 1], "threshold": threshold} for threshold in (2, 1, 0)]
        cases += [
            {"weights": draws.several(WEIGHTS, inputs), "threshold": draws.one(WEIGHTS)}
            for inputs in (1, 3, 4, 5)
        ]
        return Function(
            f"{self.words}-code",
            reference=lambda weights, threshold: np.sum(every_sum(weights) >= threshold),
            cases=cases,
            mistakes=[
                Mistake(
                    "wrong_tie",
                    lambda weights, threshold: np.sum(every_sum(weights) > threshold),
                    Words(
                        en="A sum that equals the threshold is not being counted, though it fires.",
                        zh="加权和正好等于阈值时神经元也兴奋，你没有把它数进去。",
                    ),
                ),
                Mistake(
                    "counted_silent",
                    lambda weights, threshold: np.sum(every_sum(weights) < threshold),
                    Words(
                        en="This counts the inputs for which the neuron stays silent.",
                        zh="你数的是神经元不兴奋的那些输入。",
                    ),
                ),
            ],
        )

    def _goal(self, draws: Draws) -> TypedGoal:
        while True:
            w1, w2, threshold = (draws.one(values) for values in SLIDERS.values())
            wanted = MPNeuron([w1, w2], threshold).predict(INPUTS)
            needs_both_inputs = wanted.sum() in (1, 3)
            if needs_both_inputs and wanted.tolist() not in SOLVED_IN_THE_LESSON:
                break

        def judge(view: Any) -> Miss | None:
            if view.threshold != threshold:
                return Miss("threshold_moved", None, threshold, view.threshold)
            outputs = view.neuron.predict(INPUTS)
            if (outputs == wanted).all():
                return None
            return Miss("rows_differ", {"weights": view.weights}, wanted, outputs)

        return TypedGoal(
            f"{self.words}-goal",
            QUESTION.format(outputs=wanted.tolist(), threshold=threshold),
            ("weights", "threshold"),
            lambda: explore_neuron((0, 0), threshold, as_dataset(INPUTS, wanted)),
            judge,
            mistakes=[
                Mistake(
                    "threshold_moved",
                    words=Words(
                        en="The threshold has moved. Put it back, and change only the weights.",
                        zh="阈值变了。请把它调回去，只改权重。",
                    ),
                ),
                Mistake(
                    "rows_differ",
                    words=Words(
                        en="Some rows of the truth table still differ from the target.",
                        zh="真值表里还有和目标值不一致的行。",
                    ),
                ),
            ],
        )
