"""The exercises of lesson 01: the MP neuron."""

from itertools import product
from typing import Any

from numpy.random import Generator

from perceptron_lab import MPNeuron
from perceptron_lab.datasets import gate
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
)

NAND = gate("nand")
PAIRS = NAND.X


def judge_nand(view: Any) -> Miss | None:
    outputs = view.neuron.predict(PAIRS)
    if (outputs == NAND.y).all():
        return None
    key = "needs_inhibition" if max(view.weights) >= 0 else "move_threshold"
    if max(view.weights) < 0 and view.threshold > 0:
        key = "silent_at_zero"
    return Miss(key, {"weights": view.weights, "threshold": view.threshold}, NAND.y, outputs)


def veto_cases() -> list[dict[str, Any]]:
    signals = product([[1, 1], [1, 0], [1, 1, 1], [0, 0, 0]], [[0], [1], [0, 1], [0, 0], [1, 1]])
    return [
        {"excitatory": excitatory, "inhibitory": inhibitory, "threshold": threshold}
        for excitatory, inhibitory in signals
        for threshold in (2, 1, 3, 0)
    ]


def ballots() -> list[dict[str, Any]]:
    return [
        {"votes": [1] * ayes + [0] * (voters - ayes)}
        for voters in (3, 4, 1, 2, 5, 6, 9)
        for ayes in range(voters + 1)
    ]


def random_signals(random: Generator, size: int) -> dict[str, Any]:
    on, off = random.integers(0, 2, size), random.random(random.integers(1, 5)) < 0.3
    threshold = int(random.integers(0, size + 1))
    return {
        "excitatory": on.tolist(),
        "inhibitory": off.astype(int).tolist(),
        "threshold": threshold,
    }


def random_ballot(random: Generator, size: int) -> dict[str, Any]:
    """A close vote, in any order, with up to 64 voters."""
    voters = random.integers(size, size**2 + 1)
    ayes = voters // 2 + random.integers(-1, 2)
    return {"votes": (random.permutation(voters) < ayes).astype(int).tolist()}


EXERCISES = [
    Choice(
        "01-recall-dot",
        question=Words(
            en="What is `np.array([2, 1]) @ np.array([3, 4])`?",
            zh="`np.array([2, 1]) @ np.array([3, 4])` 等于多少？",
        ),
        options=[
            Option(
                Words(en="`[6, 4]`", zh="`[6, 4]`"),
                Words(
                    en="That is what `*` gives. `@` goes on to add the products.",
                    zh="这是 `*` 的结果。`@` 还要把乘积加起来。",
                ),
            ),
            Option(
                Words(en="`21`", zh="`21`"),
                Words(
                    en="You added each array and then multiplied. Multiply in pairs first.",
                    zh="你是先各自求和，再相乘。应当先把对应位置的数相乘。",
                ),
            ),
            Option(
                Words(en="`10`", zh="`10`"),
                Words(
                    en="Multiply in pairs, then add: 2 × 3 + 1 × 4.",
                    zh="对应相乘，再相加：2 × 3 + 1 × 4。",
                ),
                right=True,
            ),
        ],
        lesson="00",
    ),
    Choice(
        "01-recall-learning",
        question=Words(
            en="While a machine learns to separate flowers, what does it change?",
            zh="机器学习分辨两种花的时候，改变的是什么？",
        ),
        options=[
            Option(
                Words(en="The weights", zh="权重"),
                Words(
                    en="The data stays as it is. The weights change, and the line moves with them.",
                    zh="数据始终不变。变的是权重，直线也跟着动。",
                ),
                right=True,
            ),
            Option(
                Words(en="The features", zh="特征"),
                Words(
                    en="Features are measurements of the flowers. The points never moved.",
                    zh="特征是花的测量值。图里的点从来没有动过。",
                ),
            ),
            Option(
                Words(en="The labels", zh="标签"),
                Words(
                    en="Labels are the right answers, which we supply. The machine must fit them.",
                    zh="标签是我们给出的正确答案，机器只能设法去符合它。",
                ),
            ),
        ],
        lesson="00",
    ),
    Value(
        "01-truth-table",
        expected=MPNeuron([1, -2], -1).predict(PAIRS),
        given={"weights": [1, -2], "threshold": -1},
        hints=[
            Words(
                en="Work out the four weighted sums first, then compare each with the threshold.",
                zh="先算出四个加权和，再逐个和阈值比较。",
            ),
            Words(
                en="The sum is $x_1 - 2 x_2$. For (0, 1) it is −2.",
                zh="加权和是 $x_1 - 2 x_2$。输入 (0, 1) 时它等于 −2。",
            ),
            Words(
                en="Ask of each sum whether it is at least −1. Remember that 0 is greater than −1, and that a tie fires.",
                zh="看每个加权和是否不小于 −1。注意 0 比 −1 大，正好相等也算激活。",
            ),
        ],
        mistakes=[
            Mistake(
                "wrong_tie",
                [1, 0, 1, 0],
                Words(
                    en="For (1, 1) the sum equals the threshold, and a tie fires.",
                    zh="输入 (1, 1) 时，加权和正好等于阈值，这也算激活。",
                ),
            ),
            Mistake(
                "gave_sums",
                [0, -2, 1, -1],
                Words(
                    en="These are the weighted sums. Compare each with the threshold to get 0 or 1.",
                    zh="这些是加权和。还要和阈值比较，才能得到 0 或 1。",
                ),
            ),
            Mistake(
                "swapped_inputs",
                [1, 1, 0, 1],
                Words(
                    en="The middle two rows are swapped. (0, 1) means x1 = 0 and x2 = 1.",
                    zh="中间两行写反了。(0, 1) 表示 x1 = 0、x2 = 1。",
                ),
            ),
            Mistake(
                "zero_is_silent",
                [0, 0, 1, 1],
                Words(
                    en="For (0, 0) the sum is 0, which is above the threshold of −1.",
                    zh="输入 (0, 0) 时加权和是 0，它比阈值 −1 大。",
                ),
            ),
            Mistake("wrong_labels", [1, -1, 1, 1]),
        ],
        correct=Words(
            en="It stays silent only when the inhibitory input is on by itself.",
            zh="只有抑制性输入单独为 1 时，它才不激活。",
        ),
    ),
    Choice(
        "01-predict-or",
        question=Words(
            en="**OR** outputs 1 when at least one input is 1. AND has the weights (1, 1) and the threshold 2. Which change turns it into OR?",
            zh="**或**（OR）的规则是：至少有一个输入是 1，就输出 1。“与”的权重是 (1, 1)，阈值是 2。怎样改能把它变成“或”？",
        ),
        options=[
            Option(
                Words(en="Raise the first weight to 2", zh="把第一个权重升到 2"),
                Words(
                    en="Then (1, 0) fires, but (0, 1) still has a sum of only 1.",
                    zh="这样 (1, 0) 能激活了，可 (0, 1) 的加权和仍然只有 1。",
                ),
            ),
            Option(
                Words(en="Lower the threshold to 1", zh="把阈值降到 1"),
                Words(
                    en="A single 1 is now enough. A threshold of 0.5 works too, so different settings can give the same table.",
                    zh="现在有一个 1 就够了。降到 0.5 也行，可见同一张真值表可以有不止一组参数。",
                ),
                right=True,
            ),
            Option(
                Words(en="Lower the threshold to 0", zh="把阈值降到 0"),
                Words(
                    en="A tie fires, so (0, 0) would fire too.",
                    zh="正好相等也算达到，所以连 (0, 0) 也会激活。",
                ),
            ),
        ],
    ),
    Goal(
        "01-nand",
        judge_nand,
        in_explorer=True,
        hints=[
            Words(
                en="Switching an input on can only stop a NAND firing. What sign must the weights have?",
                zh="对“与非”来说，输入变成 1 只会让它更难激活。权重应该是正的还是负的？",
            ),
            Words(
                en="Set both weights to −1, and write down the four sums.",
                zh="把两个权重都调到 −1，写出四个加权和。",
            ),
            Words(
                en="The sums are 0, −1, −1 and −2. Put the threshold where only the last falls short.",
                zh="四个加权和是 0、−1、−1、−2。选一个阈值，只让最后一个达不到。",
            ),
        ],
        mistakes=[
            Mistake(
                "needs_inhibition",
                words=Words(
                    en="Either input, added to the other, must be able to stop it firing. A weight of 0 or more cannot do that.",
                    zh="一个输入已经是 1 时，另一个再变成 1 就要让它不激活。大于或等于 0 的权重做不到这一点。",
                ),
            ),
            Mistake(
                "silent_at_zero",
                words=Words(
                    en="The weights have the right sign, but (0, 0) gives the sum 0, and that must reach the threshold.",
                    zh="权重的符号对了。但输入 (0, 0) 时加权和是 0，它也必须达到阈值。",
                ),
            ),
            Mistake(
                "move_threshold",
                words=Words(
                    en="The weights will do. Now move the threshold so that only the sum for (1, 1) falls short.",
                    zh="权重可以了。再调一调阈值，只让 (1, 1) 的加权和达不到它。",
                ),
            ),
        ],
        correct=Words(
            en="It is AND's picture with the two sides swapped.",
            zh="它的图和“与”一样，只是两侧互换了。",
        ),
    ),
    Function(
        "01-veto",
        reference=lambda on, off, threshold: int(not any(off) and sum(on) >= threshold),
        cases=veto_cases,
        random_case=random_signals,
        hints=[
            Words(
                en="There are two questions: is there a veto, and are enough excitatory inputs on?",
                zh="要判断两件事：有没有否决？兴奋性输入够不够多？",
            ),
            Words(
                en="For a list of 0s and 1s, `sum(...)` counts the 1s.",
                zh="对于由 0 和 1 组成的列表，`sum(...)` 就是其中 1 的个数。",
            ),
            Words(
                en="If `sum(inhibitory) > 0`, return 0 at once. Otherwise compare `sum(excitatory)` with `threshold`.",
                zh="如果 `sum(inhibitory) > 0`，直接返回 0；否则比较 `sum(excitatory)` 和 `threshold`。",
            ),
        ],
        mistakes=[
            Mistake(
                "subtracted",
                lambda on, off, threshold: int(sum(on) - sum(off) >= threshold),
                Words(
                    en="You gave each inhibitory input the weight −1, so it can be outvoted. A veto cannot.",
                    zh="你把抑制性输入当成了权重 −1，这样它会被抵消。否决是不能被抵消的。",
                ),
            ),
            Mistake(
                "always_vetoed",
                lambda on, off, threshold: 0,
                Words(
                    en="It never fires. `if inhibitory:` is true even for `[0]`, because the list is not empty. Ask whether it holds a 1.",
                    zh="它从来不激活。列表只要不是空的，`if inhibitory:` 就成立，哪怕是 `[0]`。要判断的是里面有没有 1。",
                ),
            ),
            Mistake(
                "no_veto",
                lambda on, off, threshold: int(sum(on) >= threshold),
                Words(
                    en="The inhibitory inputs have no effect. If any of them is 1, the output must be 0.",
                    zh="抑制性输入没有起作用。只要其中有一个是 1，输出就必须是 0。",
                ),
            ),
            Mistake(
                "wrong_tie", lambda on, off, threshold: int(not any(off) and sum(on) > threshold)
            ),
        ],
        correct=Words(en="One veto beats any number of votes.", zh="赞成再多，也抵不过一票否决。"),
    ),
    Function(
        "01-majority",
        reference=lambda votes: int(sum(votes) > len(votes) / 2),
        cases=ballots,
        buggy=lambda votes: int(sum(votes) >= len(votes) // 2),
        random_case=random_ballot,
        hints=[
            Words(
                en="Work out `len(votes) // 2` for three voters. How many votes should be needed?",
                zh="算一算三个人时 `len(votes) // 2` 是多少。实际上应该要几票？",
            ),
            Words(
                en="Now try four voters. Two votes are not more than half, but `fire` fires on a tie.",
                zh="再试试四个人。两票并没有超过半数，可是 `fire` 在正好等于阈值时也会激活。",
            ),
            Words(
                en="For 3, 4 and 5 voters the threshold should be 2, 3 and 3. Compare those with what the code gives.",
                zh="3、4、5 个人时，阈值应当分别是 2、3、3。和代码算出的比一比。",
            ),
        ],
        mistakes=[
            Mistake(
                "half_passes",
                lambda votes: int(sum(votes) >= len(votes) / 2),
                Words(
                    en="Exactly half now passes, because a tie with the threshold fires. The proposal needs more than half.",
                    zh="现在正好一半也能通过，因为等于阈值就会激活。题目要求的是超过半数。",
                ),
            ),
            Mistake(
                "only_three",
                lambda votes: int(sum(votes) >= 2),
                Words(
                    en="A threshold of 2 suits three voters, but it must grow with `len(votes)`.",
                    zh="阈值 2 适合三个人投票，但阈值应当随 `len(votes)` 变化。",
                ),
            ),
            Mistake(
                "too_strict",
                lambda votes: int(sum(votes) >= len(votes) / 2 + 1),
                Words(
                    en="This asks too much of an odd number of voters: for three, the threshold is 2.5, so two votes fail.",
                    zh="人数是奇数时要求太高了：三个人的阈值成了 2.5，两票也通不过。",
                ),
            ),
        ],
        correct=Words(
            en="It works for odd and even numbers of voters.", zh="人数是奇数还是偶数都对。"
        ),
    ),
    Choice(
        "01-predict-count",
        question=Words(
            en="A truth table for two inputs has four rows, each with the output 0 or 1, so there are 16 tables. How many can one neuron compute?",
            zh="两个输入的真值表有四行，每行的输出是 0 或 1，所以一共有 16 种。一个神经元能实现其中几种？",
        ),
        options=[
            Option(
                Words(en="4", zh="4 种"),
                Words(
                    en="A line can cut off any one corner, with either side firing. That alone gives more.",
                    zh="直线可以切下任何一个角，而且哪一侧激活都行。光是这样就不止 4 种了。",
                ),
            ),
            Option(
                Words(en="8", zh="8 种"),
                Words(
                    en="Those cut off one corner. A line can also cut off a whole edge, or miss the square.",
                    zh="切下一个角的有 8 种。直线还可以切下一整条边，或者完全不碰正方形。",
                ),
            ),
            Option(
                Words(en="14", zh="14 种"),
                Words(
                    en="A line can cut off one corner (8 tables), one edge (4) or nothing (2). Run the search to see what is left.",
                    zh="直线可以切下一个角（8 种）、一条边（4 种），或者什么也不切（2 种）。运行下面的搜索，看看剩下的是什么。",
                ),
                right=True,
            ),
            Option(
                Words(en="16", zh="16 种"),
                Words(
                    en="Draw a square, and try to put two opposite corners alone on one side of a line.",
                    zh="画一个正方形，试试能不能让直线的一侧只有两个相对的角。",
                ),
            ),
        ],
    ),
]
