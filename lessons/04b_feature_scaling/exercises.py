"""Exercises on the learning rate: the stability limit, and standardising."""

from typing import Any, cast

import numpy as np
from numpy.random import Generator

from perceptron_lab import Adaline, datasets
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
    find,
    labels,
    numbers,
)
from perceptron_lab.net_input import Array, with_ones

DOUBLED_X = np.array([-4, -2, 2, 4])
OVERLAPPING = datasets.iris(species=["versicolor", "virginica"])
LOSS_TO_BEAT = 15.7


def epoch_cases() -> list[dict[str, Any]]:
    return [case | {"eta": 0.1} for case in cast(Function, find("04-chain")).chosen_cases()]


def random_epoch(random: Generator, size: int) -> dict[str, Any]:
    features = int(random.integers(1, 4))
    X, eta = with_ones(numbers(random, size, features)), random.choice([0.01, 0.1, 0.5])
    return {"w": numbers(random, features + 1), "X": X, "y": labels(random, size), "eta": eta}


def random_features(random: Generator, size: int) -> dict[str, Any]:
    """The last row is above the rest, so that no column is constant."""
    X = numbers(random, size, int(random.integers(2, 4)))
    return {"X": np.vstack([X, X.max(axis=0) + random.integers(2, 6, X.shape[1])])}


def centred(X: Array) -> Array:
    return X - X.mean(axis=0)


def change(w: Array, X: Array, y: Array) -> Array:
    return (y - X @ w) @ X


def judge_loss(view: Any) -> Miss | None:
    if view.loss < LOSS_TO_BEAT:
        return None
    if not view.standardize:
        key = "not_standardized"
    else:
        key = "too_large" if view.model.status_ == "diverged" else "not_there_yet"
    return Miss(key, {"eta": view.eta, "epoch": view.epoch}, f"L < {LOSS_TO_BEAT}", view.loss)


EXERCISES = [
    Choice(
        "04b-recall-slope",
        question=Words(
            en="The derivative of the loss is −4, and the learning rate is 0.1. How does one step of gradient descent change $w$?",
            zh="损失的导数是 −4，学习率是 0.1。梯度下降走一步，$w$ 怎样变？",
        ),
        options=[
            Option(
                Words(en="It falls by 0.4", zh="减小 0.4"),
                Words(
                    en="That follows the derivative, which leads uphill. Descent goes against it.",
                    zh="这是顺着导数走，走的是上坡。下山要逆着导数。",
                ),
            ),
            Option(
                Words(en="It rises by 4", zh="增大 4"),
                Words(
                    en="The direction is right, but the rate scales the step.",
                    zh="方向对了，可是步子还要乘以学习率。",
                ),
            ),
            Option(
                Words(en="It rises by 0.4", zh="增大 0.4"),
                Words(
                    en="The step is against the derivative: −0.1 × (−4) = 0.4.",
                    zh="逆着导数走：−0.1 × (−4) = 0.4。",
                ),
                right=True,
            ),
        ],
        lesson="04",
    ),
    Choice(
        "04b-recall-rate",
        question=Words(
            en="A perceptron starts from zero weights. You make its rate 100 times as large. What happens to its boundary?",
            zh="感知机从全零权重出发。把学习率放大到 100 倍，它的决策边界会怎样？",
        ),
        options=[
            Option(
                Words(en="It is the same in every epoch", zh="每一轮都和原来一样"),
                Words(
                    en="Every weight is 100 times as large, so every sign of z is the same. Adaline uses the size of z too, so its rate matters.",
                    zh="每个权重都变成 100 倍，z 的正负不变。Adaline 还要用到 z 的大小，学习率就要紧了。",
                ),
                right=True,
            ),
            Option(
                Words(en="It settles in fewer epochs", zh="用更少的轮数就停下"),
                Words(
                    en="The steps are larger, but so are the weights that they must correct.",
                    zh="步子是大了，可要纠正的权重也同样变大了。",
                ),
            ),
            Option(
                Words(en="It swings about and never settles", zh="来回乱摆，停不下来"),
                Words(
                    en="The perceptron uses only the sign of z. Does scaling all the weights change a sign?",
                    zh="感知机只看 z 的正负。所有权重一起放大，正负会变吗？",
                ),
            ),
        ],
        lesson="03",
    ),
    Function(
        "04-bug",
        reference=lambda w, X, y, eta: w + eta * change(w, X, y),
        cases=epoch_cases,
        buggy=lambda w, X, y, eta: w + eta * (y - np.where(X @ w >= 0, 1, -1)) @ X,
        random_case=random_epoch,
        hints=[
            Words(
                en="When every point is on the correct side, what is `y - output` here?",
                zh="所有点都分对时，这里的 `y - output` 等于多少？",
            ),
            Words(
                en="Look at the diagram at the start of lesson 04. Is the error taken before or after the threshold?",
                zh="看看第 04 课开头的示意图：误差是在阈值之前还是之后算的？",
            ),
            Words(
                en="Learning needs no `np.where` at all. Adaline's output is `z`.",
                zh="学习时根本用不着 `np.where`，Adaline 的输出就是 `z`。",
            ),
        ],
        mistakes=[
            Mistake("thresholded_output", lambda w, X, y, eta: w + eta * (y - (X @ w >= 0)) @ X),
            Mistake("flipped_sign", lambda w, X, y, eta: w - eta * change(w, X, y)),
            Mistake("mean_for_sum", lambda w, X, y, eta: w + eta * change(w, X, y) / len(y)),
            Mistake("forgot_rate", lambda w, X, y, eta: w + change(w, X, y)),
        ],
        correct=Words(en="The step is only for predicting.", zh="预测时才用阶跃函数。"),
    ),
    Choice(
        "04b-predict-rate",
        question=Words(
            en="On the four samples, the rate 0.1 reaches the bottom in one step. What will 0.25 do?",
            zh="在这四个样本上，学习率取 0.1，一步就到碗底。取 0.25 会怎样？",
        ),
        options=[
            Option(
                Words(en="Stop at the bottom after one step too", zh="同样一步就停在碗底"),
                Words(
                    en="A step does not know where the bottom is. Its length is just the rate times the slope.",
                    zh="迈步时并不知道碗底在哪里，步长只是学习率乘以斜率。",
                ),
            ),
            Option(
                Words(en="Go past the bottom, then settle", zh="先冲过碗底，再慢慢停下"),
                Words(
                    en="That needs each step to land nearer than it began. The bottom is 0.6 away, and this step is 2.5 times that long.",
                    zh="那得每一步都落得比原来更近才行。碗底离起点 0.6，而这一步是它的 2.5 倍。",
                ),
            ),
            Option(
                Words(en="Get further away with every step", zh="每走一步都离得更远"),
                Words(
                    en="It lands higher on the other side. The slope is steeper there, so the next step is longer still.",
                    zh="它落到了对面更高的地方。那里的坡更陡，下一步就迈得更大。",
                ),
                right=True,
            ),
        ],
    ),
    Value(
        "04-limit",
        expected=2 / np.sum(DOUBLED_X**2),
        given={"x": DOUBLED_X},
        hints=[
            Words(
                en="With the old values the limit was 2/10. Where did the 10 come from?",
                zh="原来的上限是 2/10。这个 10 是从哪里来的？",
            ),
            Words(
                en=r"The 10 was $\sum x^2 = 4 + 1 + 1 + 4$. Work out that sum for the new values.",
                zh=r"10 就是 $\sum x^2 = 4 + 1 + 1 + 4$。用新的数值再算一遍。",
            ),
            Words(
                en="The new sum is 16 + 4 + 4 + 16. Divide 2 by it.",
                zh="新的和是 16 + 4 + 4 + 16，用 2 除以它。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_squared",
                0.1,
                Words(
                    en="The limit does fall, but by more than half: the bowl's curvature is the sum of the squares of x.",
                    zh="上限确实会降低，但不止减半：碗的弯曲程度是 x 的平方和。",
                ),
            ),
            Mistake(
                "same_limit",
                0.2,
                Words(
                    en="That is the old limit. Larger feature values make the bowl steeper.",
                    zh="这是原来的上限。特征的数值变大，碗就变陡了。",
                ),
            ),
            Mistake(
                "doubled",
                0.4,
                Words(
                    en="It goes the other way. Larger feature values make the bowl steeper, so the steps must be smaller.",
                    zh="方向反了。特征的数值变大，碗就变陡，步子得更小才行。",
                ),
            ),
            Mistake(
                "one_step_rate",
                0.025,
                Words(
                    en="That rate reaches the bottom in one step. The limit is where a step lands equally high on the other side.",
                    zh="这是一步走到碗底的学习率。到了上限，一步会正好跨到对面同样高的地方。",
                ),
            ),
        ],
        correct=Words(
            en="Twice the feature, a quarter of the limit.", zh="特征变成 2 倍，上限只剩四分之一。"
        ),
    ),
    Choice(
        "04b-predict-valley",
        question=Words(
            en="On the irises in centimetres, Adaline's rate is just under the stability limit. What will the path of its weights look like?",
            zh="在以厘米为单位的鸢尾花上，Adaline 的学习率只比稳定上限小一点。权重走出的路线会是什么样？",
        ),
        options=[
            Option(
                Words(en="A straight run to the bottom", zh="笔直地冲到碗底"),
                Words(
                    en="Think of one weight with a factor close to −1. On which side of the bottom does each step land?",
                    zh="想想只有一个权重、乘数接近 −1 的情形：每一步会落在碗底的哪一侧？",
                ),
            ),
            Option(
                Words(en="A zig-zag that advances slowly", zh="一边走锯齿，一边慢慢前进"),
                Words(
                    en="It overshoots in the steepest direction, and the same rate is tiny for the flattest.",
                    zh="在最陡的方向上它每步都冲过头，而对最平缓的方向来说，这个学习率又太小。",
                ),
                right=True,
            ),
            Option(
                Words(en="A zig-zag that keeps widening", zh="锯齿越来越宽"),
                Words(
                    en="That happens above the limit. Below it, every step lowers the loss.",
                    zh="超过上限才会这样。只要低于上限，每一步都会让损失变小。",
                ),
            ),
        ],
    ),
    Function(
        "04b-standardize",
        reference=lambda X: centred(X) / X.std(axis=0),
        cases=[{"X": np.array([[1.0, 10.0], [5.0, 30.0]])}],
        random_case=random_features,
        hints=[
            Words(
                en="`X.mean(axis=0)` has one mean for each column. Subtracting it from `X` subtracts it from every row.",
                zh="`X.mean(axis=0)` 是每一列的平均值。用 `X` 减去它，每一行都会减一遍。",
            ),
            Words(
                en="Put that subtraction in brackets, then divide by `X.std(axis=0)`.",
                zh="给这个减法加上括号，再除以 `X.std(axis=0)`。",
            ),
        ],
        mistakes=[
            Mistake(
                "whole_table",
                lambda X: (X - X.mean()) / X.std(),
                Words(
                    en="This mixes all the features into one mean and one deviation. Give both `axis=0`.",
                    zh="这样是把所有特征混在一起，只求一个平均值和一个标准差。两处都要写上 `axis=0`。",
                ),
            ),
            Mistake(
                "one_deviation",
                lambda X: centred(X) / X.std(),
                Words(
                    en="Each column needs its own standard deviation: `std` takes `axis=0` too.",
                    zh="每一列要用自己的标准差：`std` 也要写上 `axis=0`。",
                ),
            ),
            Mistake(
                "no_brackets",
                lambda X: X - X.mean(axis=0) / X.std(axis=0),
                Words(
                    en="Python divides before it subtracts. Put the subtraction in brackets.",
                    zh="Python 先算除法，后算减法。请给减法加上括号。",
                ),
            ),
            Mistake(
                "only_centred",
                centred,
                Words(
                    en="The means are now 0. Divide by each column's standard deviation as well.",
                    zh="平均值已经是 0 了，还要除以每一列的标准差。",
                ),
            ),
            Mistake(
                "not_centred",
                lambda X: X / X.std(axis=0),
                Words(
                    en="The spread is right, but subtract each column's mean first.",
                    zh="分散程度对了，但要先减去每一列的平均值。",
                ),
            ),
            Mistake(
                "used_variance",
                lambda X: centred(X) / X.var(axis=0),
                Words(
                    en="You divided by the variance. The standard deviation is its square root.",
                    zh="你除的是方差，标准差是它的平方根。",
                ),
            ),
        ],
    ),
    Choice(
        "04b-predict-limit",
        question=Words(
            en="The irises are now standardised. Can Adaline's rate still be too large?",
            zh="鸢尾花已经标准化了。Adaline 的学习率还会不会太大？",
        ),
        options=[
            Option(
                Words(en="Yes, but the limit is higher", zh="会，但上限提高了"),
                Words(
                    en="The limit rises from 0.00049 to 0.011. So 0.005 is smooth, 0.01 still zig-zags, and 0.012 diverges.",
                    zh="上限从 0.00049 升到了 0.011。所以 0.005 走得平稳，0.01 照样走锯齿，0.012 就发散了。",
                ),
                right=True,
            ),
            Option(
                Words(en="Yes, and the limit is the same", zh="会，上限和原来一样"),
                Words(
                    en="The flowers are the same, but the limit depends on the size of their numbers, as in a change of units.",
                    zh="花没有变，可是上限取决于数值的大小，就像换单位那样。",
                ),
            ),
            Option(
                Words(en="No, any rate below 1 is safe", zh="不会，小于 1 就安全"),
                Words(
                    en="Even the perfect bowl of one weight had a limit of 0.2. A long enough step overshoots any bowl.",
                    zh="只有一个权重的碗够规整了，上限也只有 0.2。步子够大，什么碗都会冲过头。",
                ),
            ),
        ],
    ),
    Goal(
        "04-goal",
        judge_loss,
        in_explorer=True,
        fixed={"model": Adaline, "data": OVERLAPPING, "init": None, "batch_size": None},
        hints=[
            Words(
                en="Try a few rates first. Does any of them get close before the loss blows up?",
                zh="先试几个学习率。在发散之前，有哪个能接近目标吗？",
            ),
            Words(
                en="Tick **Standardise**, and see where the stability limit moves to.",
                zh="勾选**标准化**，看看稳定上限移到了哪里。",
            ),
            Words(
                en="With **Standardise** ticked, choose a rate a little under the limit and set **Epoch** to 15.",
                zh="勾选**标准化**，选一个比上限略小的学习率，再把**轮数**拖到 15。",
            ),
        ],
        mistakes=[
            Mistake(
                "not_standardized",
                words=Words(
                    en="In centimetres the valley is too long and narrow for 15 epochs. Change the shape of the bowl.",
                    zh="原始数据的山谷又窄又长，15 轮走不到头。想办法改变碗的形状。",
                ),
            ),
            Mistake(
                "too_large",
                words=Words(
                    en="The rate is above the stability limit, so the loss grows. Lower it.",
                    zh="学习率超过了稳定上限，损失越来越大。把它调小一些。",
                ),
            ),
            Mistake(
                "not_there_yet",
                words=Words(
                    en="The loss is falling but has not got there. Use all 15 epochs, and a rate nearer the limit.",
                    zh="损失在下降，但还不够低。把 15 轮用满，并让学习率更靠近上限。",
                ),
            ),
        ],
        correct=Words(
            en="Adaline settles even though no line separates these flowers.",
            zh="没有直线能分开这两种花，Adaline 却能稳定下来。",
        ),
    ),
]
