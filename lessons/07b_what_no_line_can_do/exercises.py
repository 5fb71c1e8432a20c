"""Lesson 07b: two remedies for XOR, and a review of the core."""

from itertools import product
from typing import Any

import numpy as np

from perceptron_lab import Perceptron, datasets
from perceptron_lab.exercises import Choice, Feedback, Goal, Miss, Mistake, Option, Words
from perceptron_lab.guard import guarded
from perceptron_lab.net_input import Array, net_input, with_ones

HIDDEN = np.array([[0.0, 0], [1, 0], [1, 0], [1, 1]])  # OR and AND of the four inputs
TEMPERATURES = np.array([10.0, 14, 18, 22, 26, 30, 34])
COLD, COMFORTABLE, HOT = [0, 1], [2, 3, 4], [5, 6]

WANTED = Words(
    en="7 numbers that set the middle three apart", zh="7 个数，能把中间三个和两头的区分开"
)


def one_point_moved(view: Any) -> Miss | None:
    gate, data = datasets.xor(), view.data
    if len(data.y) != len(gate.y) or ((data.y == data.y.max()) != gate.y).any():
        return Miss("other_points", None, gate.y, data.y)
    moved = (~np.isclose(data.X, gate.X)).any(axis=1).sum()
    if moved != 1:
        return Miss("not_one", {"X": data.X}, 1, moved)
    if view.errors:
        return Miss("errors_remain", {"X": data.X}, 0, view.errors, "misclassified")
    return None


def separates_the_middle(feature: Array) -> bool:
    """Exactly when the middle points are all below, or all above, every cold-to-hot chord."""
    gaps = np.array(
        [
            np.interp(TEMPERATURES[COMFORTABLE], TEMPERATURES[ends], feature[ends])
            - feature[COMFORTABLE]
            for ends in map(list, product(COLD, HOT))
        ]
    )
    return bool((gaps > 0).all() or (gaps < 0).all()) and not _is_straight(feature)


def _is_straight(feature: Array) -> bool:
    return bool(abs(np.diff(feature, 2)).max() <= 1e-9 * abs(feature).max())


class Feature(Goal):
    """A goal whose answer is a function. It is judged by what it makes of the temperatures."""

    def assess(self, answer: Any) -> Feedback:
        if not callable(answer):
            return self.say("wrong", "not_a_function")
        with guarded():
            try:
                feature = answer(TEMPERATURES.copy())
            except TypeError, ValueError:  # written with `if` or `math`, for one number at a time
                feature = [answer(t) for t in TEMPERATURES]
        if feature is ...:
            return self.say("not_attempted", "blank")
        return self.say("wrong", "no_return") if feature is None else super().assess(feature)


def useful_feature(answer: Any) -> Miss | None:
    feature = np.squeeze(np.asarray(answer, dtype=float))
    given = {"t": TEMPERATURES}
    if feature.shape != TEMPERATURES.shape or not np.isfinite(feature).all():
        return Miss("one_each", given, WANTED, feature)
    if separates_the_middle(feature):
        return None
    return Miss("straight" if _is_straight(feature) else "inseparable", given, WANTED, feature)


def outputs_xor(answer: Any) -> Miss | None:
    w, wanted = np.asarray(answer, dtype=float), datasets.xor().y
    if w.shape != (3,):
        return Miss("three_weights", None, "[w0, w1, w2]", w)
    outputs = np.where(net_input(with_ones(HIDDEN), w) >= 0, 1, 0)
    if (outputs == wanted).all():
        return None
    mistake = "fires_at_rest" if outputs[0] else "fires_for_both" if outputs[1] else "stays_off"
    return Miss(mistake, {"w": w}, wanted, outputs)


EXERCISES = [
    Choice(
        "07b-recall-rule",
        question=Words(
            en="In the one rule that they share, how do the three learners differ?",
            zh="三个模型共用一条规则，它们的区别在哪里？",
        ),
        options=[
            Option(
                Words(en="In the net input", zh="净输入"),
                Words(
                    en="All three compute the same weighted sum.", zh="三个模型算的是同样的加权和。"
                ),
            ),
            Option(
                Words(en="In the sign of the update", zh="更新的符号"),
                Words(
                    en="All three add rate × error × input.",
                    zh="三个模型都是加上“学习率 × 误差 × 输入”。",
                ),
            ),
            Option(
                Words(en="In the activation", zh="激活函数"),
                Words(
                    en="It is the step, z itself or the sigmoid.",
                    zh="分别是阶跃函数、z 本身和 sigmoid。",
                ),
                right=True,
            ),
        ],
        lesson="07",
    ),
    Choice(
        "07b-recall-inseparable",
        question=Words(
            en="What does the perceptron do when no line separates the classes?",
            zh="没有直线能分开两类时，感知机会怎样？",
        ),
        options=[
            Option(
                Words(en="It keeps updating", zh="不停地更新"),
                Words(
                    en="Some point is always misclassified, and each mistake brings an update.",
                    zh="总有点被分错，而每次分错都会引起更新。",
                ),
                right=True,
            ),
            Option(
                Words(en="It stops at the best line", zh="停在最好的直线上"),
                Words(
                    en="Even the best line has a mistake. What does the rule do with a mistake?",
                    zh="最好的直线也有分错的点。遇到分错的点，规则会怎么做？",
                ),
            ),
            Option(
                Words(en="It bends its boundary", zh="把边界变弯"),
                Words(
                    en="Whatever the weights, z = 0 is straight.",
                    zh="不管权重是多少，z = 0 都是直的。",
                ),
            ),
        ],
        lesson="03",
    ),
    Choice(
        "07b-predict-xor",
        question=Words(
            en="Logistic regression is trained on XOR until its loss is least. What probabilities does it give the four points?",
            zh="在异或的四个点上训练逻辑回归，直到损失最小。它给四个点的概率是什么样的？",
        ),
        options=[
            Option(
                Words(en="Near each label", zh="都接近各自的标签"),
                Words(
                    en="The sigmoid is curved, but the boundary is still the line z = 0.",
                    zh="sigmoid 是弯的，可边界仍然是 z = 0 这条直线。",
                ),
            ),
            Option(
                Words(en="All 0.5", zh="全是 0.5"),
                Words(
                    en="Any tilt loses more on some points than it gains on the others, so the model gives up on all four.",
                    zh="不管往哪边倾斜，一些点增加的损失总比另一些点减少的多，所以模型干脆都不表态。",
                ),
                right=True,
            ),
            Option(
                Words(en="Three near their labels", zh="三个接近标签"),
                Words(
                    en="A line can get three correct. But the fourth is then a confident mistake, which the log loss punishes hard.",
                    zh="直线确实能分对三个。可第四个就会错得信心十足，对数损失对此罚得很重。",
                ),
            ),
        ],
    ),
    Goal(
        "07-move-one",
        one_point_moved,
        in_explorer=True,
        fixed={"model": Perceptron},
        hints=[
            Words(
                en="Imagine the segment between the two triangles, and the one between the two circles.",
                zh="想象两个三角形之间的线段，以及两个圆点之间的线段。",
            ),
            Words(
                en="No line works while the segments cross. Pull them well apart.",
                zh="只要两条线段相交，就没有直线能分开。让它们离得远一些。",
            ),
            Words(
                en="Choose Move, and drag the circle at (1, 1) most of the way to the other circle.",
                zh="选“移动”，把 (1, 1) 处的圆点拖到另一个圆点附近。",
            ),
        ],
        mistakes=[
            Mistake(
                "other_points",
                words=Words(
                    en="Keep the four points and their labels, shown below. Press Reset and use only Move.",
                    zh="四个点和它们的标签要保持原样（见下）。请点“还原”，然后只用“移动”。",
                ),
            ),
            Mistake(
                "not_one",
                words=Words(
                    en="The number of points moved must be exactly one. Press Reset to start again.",
                    zh="移动过的点必须正好是一个。可以点“还原”重来。",
                ),
            ),
            Mistake(
                "errors_remain",
                words=Words(
                    en="Some points are still misclassified. Move the point until there is a clear gap between the two segments, and leave Epoch at its end.",
                    zh="还有点被分错。请继续挪动这个点，直到两条线段之间有明显的空隙，并让“轮数”停在最右边。",
                ),
            ),
        ],
        correct=Words(
            en="The segments no longer cross, so a line fits between them.",
            zh="两条线段不再相交，直线就能从中间穿过去了。",
        ),
    ),
    Choice(
        "07b-predict-shape",
        question=Words(
            en="We draw this model back in the plane of $x_1$ and $x_2$. Is its boundary one straight line?",
            zh="把这个模型画回 $x_1$、$x_2$ 的平面，边界是一条直线吗？",
        ),
        options=[
            Option(
                Words(en="Yes: z is a weighted sum", zh="是，因为 z 是加权和"),
                Words(
                    en="It is a weighted sum of three features, but one of them is a product of the other two.",
                    zh="它是三个特征的加权和，可其中一个是另外两个的乘积。",
                ),
            ),
            Option(
                Words(en="No: z contains a product", zh="不是，因为 z 里有乘积"),
                Words(
                    en="The boundary is flat in the space of three features, but not in the plane of two.",
                    zh="在三个特征的空间里边界是平的，回到两个特征的平面上就不是了。",
                ),
                right=True,
            ),
        ],
    ),
    Feature(
        "07-feature",
        useful_feature,
        hints=[
            Words(
                en="What do 10 degrees and 34 degrees have in common that 22 does not?",
                zh="10 度和 34 度有什么共同点，是 22 度没有的？",
            ),
            Words(
                en="Look for a number that is small in the middle and large at both ends.",
                zh="找一个中间小、两头大的量。",
            ),
            Words(
                en="Start from `t - 22`, and get rid of its sign.",
                zh="从 `t - 22` 出发，想办法去掉它的正负号。",
            ),
        ],
        mistakes=[
            Mistake(
                "one_each",
                words=Words(
                    en="Return one finite number for each temperature: the new feature alone.",
                    zh="每个气温要对应一个有限的数。只返回新特征就行。",
                ),
            ),
            Mistake(
                "straight",
                words=Words(
                    en="This is `t` scaled and shifted, which the weights and bias can already do. The feature needs a bend.",
                    zh="这只是把 `t` 缩放、平移了一下，权重和偏置本来就能做到。新特征得“拐弯”才行。",
                ),
            ),
            Mistake(
                "inseparable",
                words=Words(
                    en="Sketch your feature against `t`. No line has the middle three points on one side and the rest on the other.",
                    zh="以 `t` 为横轴画出你的特征看看：还没有一条直线能把中间三个点和其余的点分开。",
                ),
            ),
        ],
        correct=Words(
            en="With your feature as a second axis, a line separates the classes.",
            zh="把你的特征当作第二根坐标轴，一条直线就能分开两类。",
        ),
    ),
    Goal(
        "07b-output",
        outputs_xor,
        hints=[
            Words(
                en="The table has only three different pairs $(h_1, h_2)$. Which one must give 1?",
                zh="表里只有三种不同的 $(h_1, h_2)$。哪一种要输出 1？",
            ),
            Words(
                en="You need $w_0 < 0$, then $w_0 + w_1 \\ge 0$, then $w_0 + w_1 + w_2 < 0$. Choose them in that order.",
                zh="需要 $w_0 < 0$，$w_0 + w_1 \\ge 0$，$w_0 + w_1 + w_2 < 0$。按这个顺序一个一个定。",
            ),
        ],
        mistakes=[
            Mistake(
                "three_weights",
                words=Words(
                    en="Give three numbers, with the bias first.", zh="请给出三个数，偏置在最前面。"
                ),
            ),
            Mistake(
                "fires_at_rest",
                words=Words(
                    en="It outputs 1 when h1 and h2 are both 0. There z is just the bias, and a tie counts as 1.",
                    zh="h1、h2 都是 0 时它输出了 1。这时 z 就是偏置，而 z = 0 也算 1。",
                ),
            ),
            Mistake(
                "stays_off",
                words=Words(
                    en="It outputs 0 when only h1 is 1. The weight of h1 must make up for the bias.",
                    zh="只有 h1 是 1 时它输出了 0。h1 的权重要足以抵消偏置。",
                ),
            ),
            Mistake(
                "fires_for_both",
                words=Words(
                    en="It outputs 1 when both inputs are 1. There h2 must turn it off.",
                    zh="两个输入都是 1 时它输出了 1。这时要靠 h2 把它关掉。",
                ),
            ),
        ],
        correct=Words(
            en="Three neurons do what one cannot.", zh="一个神经元做不到的事，三个做到了。"
        ),
    ),
    Choice(
        "07b-predict-linear",
        question=Words(
            en="Suppose that we remove the hidden neurons' step functions, so that each passes on its weighted sum. Can any weights still give XOR?",
            zh="去掉隐藏神经元的阶跃函数，让它们直接输出加权和。还有权重能做出异或吗？",
        ),
        options=[
            Option(
                Words(en="No", zh="没有"),
                Words(
                    en="A weighted sum of weighted sums is one weighted sum, so the boundary is a line again. The activation is what makes a layer useful.",
                    zh="加权和的加权和还是加权和，边界又成了直线。隐藏层有用，靠的正是激活函数。",
                ),
                right=True,
            ),
            Option(
                Words(en="Yes, with these two neurons", zh="有，这两个神经元就够"),
                Words(
                    en="Put h1 = x1 + x2 and h2 = x1 − x2 into the output's sum, and expand. What is left?",
                    zh="把 h1 = x1 + x2 和 h2 = x1 − x2 代入输出神经元的加权和，展开看看还剩下什么。",
                ),
            ),
            Option(
                Words(en="Yes, with more neurons", zh="有，但要更多神经元"),
                Words(
                    en="Add up any number of weighted sums of x1 and x2. Does a new kind of term appear?",
                    zh="把再多个 x1、x2 的加权和加起来，会出现乘积项吗？",
                ),
            ),
        ],
    ),
    Choice(
        "07b-review-line",
        question=Words(
            en="A perceptron has $w = (-3, 1, 1)$. Which class does it give the point $(1, 2)$?",
            zh="感知机的权重是 $w = (-3, 1, 1)$。它把点 $(1, 2)$ 判为哪一类？",
        ),
        options=[
            Option(
                Words(en="Negative", zh="负类"),
                Words(
                    en="Here z = −3 + 1 + 2. Which way does a tie go?",
                    zh="这里 z = −3 + 1 + 2。正好在边界上时算哪一类？",
                ),
            ),
            Option(
                Words(en="Positive", zh="正类"),
                Words(
                    en="Here z is 0, and in this course a tie is positive.",
                    zh="z 等于 0，本课程把边界上的点算作正类。",
                ),
                right=True,
            ),
            Option(
                Words(en="Neither", zh="都不是"),
                Words(
                    en="`np.sign` would give 0, but our step always gives a class.",
                    zh="`np.sign` 会给出 0，但我们的阶跃函数总要给出一个类别。",
                ),
            ),
        ],
        lesson="02",
    ),
    Choice(
        "07b-review-rate",
        question=Words(
            en="Adaline's loss grows in every epoch. What should you try?",
            zh="Adaline 的损失一轮比一轮大。该怎么办？",
        ),
        options=[
            Option(
                Words(en="More epochs", zh="增加轮数"),
                Words(
                    en="Each step lands higher than the last, so more steps make it worse.",
                    zh="每一步都落得比上一步更高，步数越多越糟。",
                ),
            ),
            Option(
                Words(en="Another start", zh="换一个起点"),
                Words(
                    en="Above the stability limit, the steps grow from almost any start.",
                    zh="学习率超过稳定上限时，几乎从哪里出发都会发散。",
                ),
            ),
            Option(
                Words(en="A smaller rate", zh="调小学习率"),
                Words(
                    en="The steps overshoot the minimum by more each time. Standardising often helps too.",
                    zh="步子越过了碗底，而且越过得一次比一次远。标准化往往也有帮助。",
                ),
                right=True,
            ),
        ],
        lesson="04b",
    ),
    Choice(
        "07b-review-noise",
        question=Words(
            en="Stochastic gradient descent with a fixed rate keeps jittering near the minimum. Why?",
            zh="学习率固定时，随机梯度下降会在碗底附近抖个不停。为什么？",
        ),
        options=[
            Option(
                Words(en="Each step follows one sample", zh="每一步只看一个样本"),
                Words(
                    en="At the minimum the samples' pushes add up to 0, but each alone is not 0. A decaying rate calms it.",
                    zh="在碗底，所有样本的推力加起来是 0，单个却不是。让学习率衰减，抖动就会平息。",
                ),
                right=True,
            ),
            Option(
                Words(en="The bowl has many minima", zh="碗里有许多小坑"),
                Words(
                    en="Adaline's loss is convex, however it is trained.",
                    zh="不管怎样训练，Adaline 的损失都是凸的。",
                ),
            ),
            Option(
                Words(en="The computer rounds numbers", zh="计算机有舍入误差"),
                Words(
                    en="Full batch rounds too, and yet it settles.",
                    zh="全批量也有舍入误差，却能停稳。",
                ),
            ),
        ],
        lesson="05",
    ),
    Choice(
        "07b-review-score",
        question=Words(
            en="A model is correct on all of its training set. What do you know about its accuracy on new data?",
            zh="一个模型把训练集全部分对了。它在新数据上的准确率如何？",
        ),
        options=[
            Option(
                Words(en="It will be 100% too", zh="也是 100%"),
                Words(
                    en="The boundary was chosen to suit those samples, and new ones may fall on its other side.",
                    zh="边界是照着那些样本选的，新样本可能落到另一侧。",
                ),
            ),
            Option(
                Words(en="It needs a test set", zh="要用测试集测了才知道"),
                Words(
                    en="Only samples that took no part in training can tell you.",
                    zh="只有没参与训练的样本，才能回答这个问题。",
                ),
                right=True,
            ),
            Option(
                Words(en="It will be poor", zh="一定很差"),
                Words(
                    en="A perfect training score is no fault in itself: the classes may be well apart.",
                    zh="训练集全对本身不是毛病，也许两类本来就离得很远。",
                ),
            ),
        ],
        lesson="07",
    ),
]
