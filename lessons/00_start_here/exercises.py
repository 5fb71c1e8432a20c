"""The warm-up of lesson 00."""

import numpy as np

from perceptron_lab.exercises import (
    Choice,
    Function,
    Mistake,
    Option,
    Words,
)

SHARES = np.array([0.2, 0.3, 0.5])
MARKS = [[90, 80, 70], [100, 0, 0], [55, 68, 93]]


EXERCISES = [
    Choice(
        "00-predict-rate",
        question=Words(
            en="At the learning rate 0.001, the machine needed 47 epochs to separate the flowers. How many will it need at 0.002?",
            zh="学习率为 0.001 时，机器用了 47 轮才把两种花分开。改成 0.002，要用多少轮？",
        ),
        options=[
            Option(
                Words(en="More than 47", zh="比 47 多"),
                Words(
                    en="Large nudges can carry the line too far, but these are still small. Try it in the explorer.",
                    zh="步子太大确实可能走过头，不过现在的步子还很小。到演示器里试试看。",
                ),
            ),
            Option(
                Words(en="Fewer than 47", zh="比 47 少"),
                Words(
                    en="The line has far to turn, so larger nudges get it there sooner. Try it in the explorer.",
                    zh="直线要转很大一个弯，步子大一些就到得早一些。到演示器里试试看。",
                ),
                right=True,
            ),
            Option(
                Words(en="Exactly 47", zh="正好 47"),
                Words(
                    en="The flowers are the same, but each mistake now moves the line further, so its route changes.",
                    zh="花还是那些花，但现在每错一次，线都挪得更远，走的路就不一样了。",
                ),
            ),
        ],
    ),
    Function(
        "00-final-mark",
        reference=lambda marks: SHARES @ marks,
        cases=[{"marks": np.array(marks)} for marks in MARKS],
        random_case=lambda random, size: {"marks": random.integers(0, 101, 3)},
        hints=[
            Words(
                en="This is the fruit bill again. Which numbers play the part of the prices?",
                zh="这和买水果是同一道题。哪几个数相当于“单价”？",
            ),
            Words(
                en="Write the three shares as decimals in an array: `np.array([0.2, ...])`.",
                zh="把三个百分比写成小数，放进一个数组：`np.array([0.2, ...])`。",
            ),
            Words(
                en="Return the dot product of that array with `marks`, using `@`.",
                zh="用 `@` 求这个数组和 `marks` 的点积，并把它返回。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_added",
                lambda marks: SHARES * marks,
                Words(
                    en="You have three products but have not added them. `*` gives a list of numbers, and `@` gives their sum.",
                    zh="三个乘积算出来了，但还没有相加。`*` 得到一串数，`@` 才得到它们的和。",
                ),
            ),
            Mistake(
                "percentages",
                lambda marks: 100 * SHARES @ marks,
                Words(
                    en="This is 100 times too large. 20% is 0.2.",
                    zh="结果大了 100 倍。20% 要写成 0.2。",
                ),
            ),
            Mistake(
                "plain_mean",
                np.mean,
                Words(
                    en="This is the plain average, in which all three count the same. Give each its own weight.",
                    zh="这是普通的平均分，三项一样重。请给每一项乘上各自的权重。",
                ),
            ),
        ],
        correct=Words(
            en="That is a weighted sum, the first thing that every neuron in this course computes.",
            zh="这就是加权求和。本课程里每个神经元做的第一件事都是它。",
        ),
    ),
]
