"""The exercises of lesson 02b: the boundary as a line, and other starts and rates."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab import Perceptron
from perceptron_lab.datasets import six_points
from perceptron_lab.exercises import (
    Choice,
    Feedback,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Words,
    labels,
    numbers,
    same,
)
from perceptron_lab.net_input import Array, with_ones

LARGEST_RATE, MOST_EPOCHS = 0.1, 12


class WeightsAtAnyScale(Function):
    """Any positive multiple of the reference's weights gives the same boundary, so it is right."""

    def assess(self, answer: Any) -> Feedback:
        def rescaled_if_right(*line: float) -> Any:
            weights, wanted = answer(*line), self.reference(*line)
            try:
                is_multiple = same(np.divide(weights, abs(weights[2])), wanted)
            except TypeError, IndexError:  # not three numbers: shown to the learner as it is
                return weights
            return wanted if is_multiple else weights

        return super().assess(rescaled_if_right if callable(answer) else answer)


def judge_bad_start(view: Any) -> Miss | None:
    given = {"eta": view.eta, "epoch": view.epoch}
    if view.eta > LARGEST_RATE:
        return Miss("rate_too_large", given, f"≤ {LARGEST_RATE}", view.eta)
    if view.errors:
        return Miss("still_wrong", given, 0, view.errors, "misclassified")
    if view.model.n_epochs_ > MOST_EPOCHS:
        return Miss("too_slow", given, f"≤ {MOST_EPOCHS}", view.model.n_epochs_, "epochs")
    return None


def from_random(
    lowest: int = -1, is_done: Callable[[Array], Any] = lambda errors: not errors.any()
) -> Callable[..., list[Array]]:
    """The batch loop from a random start, with one part replaced if it is to be a mistake."""

    def train(X: Array, y: Array, eta: float, epochs: int, seed: int) -> list[Array]:
        inputs, path = with_ones(X), [np.random.default_rng(seed).uniform(lowest, 1, 3)]
        for _ in range(epochs):
            errors = y - Perceptron.activation(inputs @ path[-1])
            if is_done(errors):
                break
            path.append(path[-1] + eta * errors @ inputs)
        return path

    return train


train = from_random()


def random_run(random: Generator, size: int) -> dict[str, Any]:
    return {
        "X": numbers(random, size + 1, 2),
        "y": labels(random, size + 1),
        "eta": random.choice([0.25, 0.5, 2]),
        "epochs": int(random.integers(1, 5)),
        "seed": int(random.integers(10)),
    }


def random_weights(random: Generator, size: int) -> dict[str, Any]:
    return {"w": np.append(numbers(random, 2), random.choice([-4, -1, 0.5, 2]))}


EXERCISES = [
    Choice(
        "02-recall-bias",
        question=Words(
            en="A neuron fires when its weighted sum reaches 3. What is its bias $w_0$?",
            zh="一个神经元在加权和达到 3 时激活。它的偏置 $w_0$ 是多少？",
        ),
        options=[
            Option(
                Words(en="3", zh="3"),
                Words(
                    en="The threshold changes sign when it moves to the left-hand side.",
                    zh="阈值移到不等号左边时要变号。",
                ),
            ),
            Option(
                Words(en="1", zh="1"),
                Words(
                    en="That is the input x0. The bias is the weight that multiplies it.",
                    zh="1 是输入 x0。偏置是乘在它上面的权重。",
                ),
            ),
            Option(
                Words(en="−3", zh="−3"),
                Words(
                    en="The bias is minus the threshold, so that z is compared with 0.",
                    zh="偏置是阈值的相反数，这样只要拿 z 和 0 比较就行了。",
                ),
                right=True,
            ),
        ],
        lesson="02",
    ),
    Choice(
        "02-recall-direction",
        question=Words(
            en="A perceptron calls a negative point $x$ positive. What does the update do to $w$?",
            zh="感知机把负类的点 $x$ 判成了正类。更新时，$w$ 会怎样变？",
        ),
        options=[
            Option(
                Words(en="Adds a multiple of $x$", zh="加上 $x$ 的若干倍"),
                Words(
                    en="That would raise this point's z, which is already too high.",
                    zh="这会让这个点的 z 更大，可它已经太大了。",
                ),
            ),
            Option(
                Words(en="Subtracts a multiple of $x$", zh="减去 $x$ 的若干倍"),
                Words(
                    en="The error is −2, and subtracting lowers this point's z.",
                    zh="误差是 −2，减去以后，这个点的 z 就变小了。",
                ),
                right=True,
            ),
            Option(
                Words(en="Reverses every sign", zh="每一项都变号"),
                Words(
                    en="That would reverse the answers for the other points too. An update adds the rate times the error times x.",
                    zh="那样别的点的判断也全都反了。更新是加上“学习率 × 误差 × x”。",
                ),
            ),
        ],
        lesson="02",
    ),
    Function(
        "02-slope",
        reference=lambda w: (-w[1] / w[2], -w[0] / w[2]),
        cases=[],
        random_case=random_weights,
        hints=[
            Words(
                en="Get $x_2$ alone on the left. A term changes its sign when it moves across.",
                zh="让左边只剩 $x_2$。移项时要变号。",
            ),
            Words(
                en="Divide $w_2 x_2 = -w_1 x_1 - w_0$ by $w_2$. The number that multiplies $x_1$ is $k$, and the rest is $d$.",
                zh="把 $w_2 x_2 = -w_1 x_1 - w_0$ 两边除以 $w_2$。$x_1$ 的系数是 $k$，剩下的是 $d$。",
            ),
        ],
        mistakes=[
            Mistake(
                "signs_kept",
                lambda w: (w[1] / w[2], w[0] / w[2]),
                Words(
                    en="Both terms change sign when they move to the right-hand side.",
                    zh="两项移到等号右边时，都要变号。",
                ),
            ),
            Mistake(
                "swapped",
                lambda w: (-w[0] / w[2], -w[1] / w[2]),
                Words(
                    en="The two are swapped. The slope comes from `w[1]`, which multiplies x1.",
                    zh="两个数写反了。斜率来自 x1 的系数 `w[1]`。",
                ),
            ),
            Mistake(
                "not_divided",
                lambda w: (-w[1], -w[0]),
                Words(
                    en="The left-hand side is still w2 times x2. Divide both terms by `w[2]`.",
                    zh="左边还是 w2 乘 x2。两项都要除以 `w[2]`。",
                ),
            ),
        ],
        correct=Words(en="Now use it in the plot below.", zh="现在把它用到下面的图里。"),
    ),
    Choice(
        "02-predict-double",
        question=Words(
            en="You double all three weights of a perceptron. What happens to its line?",
            zh="把感知机的三个权重都加倍，它的直线会怎样？",
        ),
        options=[
            Option(
                Words(en="It stays where it is", zh="留在原处"),
                Words(
                    en="The 2 cancels in both k and d. Every z doubles but keeps its sign. Try `2 * learnt` in the plot.",
                    zh="k 和 d 的分子、分母都乘了 2，正好约掉。每个 z 都加倍，但符号不变。在图里试试 `2 * learnt`。",
                ),
                right=True,
            ),
            Option(
                Words(en="It gets twice as steep", zh="斜率变成两倍"),
                Words(
                    en="The slope is a ratio of two weights, and both have doubled.",
                    zh="斜率是两个权重之比，而它们都加倍了。",
                ),
            ),
            Option(
                Words(en="It moves upwards", zh="向上平移"),
                Words(
                    en="The bias has doubled, but so has w2, which divides it.",
                    zh="偏置是加倍了，可是作分母的 w2 也加倍了。",
                ),
            ),
        ],
    ),
    WeightsAtAnyScale(
        "02-line-to-weights",
        reference=lambda k, d: [-d, -k, 1],
        cases=[{"k": k, "d": d} for k, d in [(2, 3), (-1, 5), (0, 1.5), (0.25, 0)]],
        random_case=lambda random, size: {"k": numbers(random), "d": numbers(random)},
        hints=[
            Words(
                en='Write "the point is on or above the line" as an inequality.',
                zh="把“点在直线上或它的上方”写成一个不等式。",
            ),
            Words(
                en=r"It is $x_2 \ge k x_1 + d$. Move everything to the left, so that it ends in $\ge 0$.",
                zh=r"这个不等式是 $x_2 \ge k x_1 + d$。把各项都移到左边，让右边只剩 0。",
            ),
            Words(
                en=r"Compare $-d - k x_1 + x_2 \ge 0$ with $w_0 + w_1 x_1 + w_2 x_2 \ge 0$, term by term.",
                zh=r"把 $-d - k x_1 + x_2 \ge 0$ 和 $w_0 + w_1 x_1 + w_2 x_2 \ge 0$ 逐项对照。",
            ),
        ],
        mistakes=[
            Mistake(
                "sides_swapped",
                lambda k, d: [d, k, -1],
                Words(
                    en="The line is right, but the positive class is below it. Going up should raise z.",
                    zh="直线对了，但正类在它的下方。往上走时 z 应当变大。",
                ),
            ),
            Mistake(
                "signs_kept",
                lambda k, d: [d, k, 1],
                Words(
                    en="A term changes its sign when it moves to the other side of the inequality.",
                    zh="把一项移到不等号的另一边时，要变号。",
                ),
            ),
            Mistake(
                "bias_not_first",
                lambda k, d: [-k, -d, 1],
                Words(
                    en="The first two are swapped. The bias w0 comes first, and w1 is the number that multiplies x1.",
                    zh="前两个数写反了。偏置 w0 在最前面，w1 是 x1 的系数。",
                ),
            ),
        ],
        wrong=Words(
            en="Your weights should be a positive multiple of these. Put a point of the line into z: do you get 0?",
            zh="你的权重应当是下面这组权重的正数倍。把直线上的一个点代入 z，看看是不是 0。",
        ),
        correct=Words(
            en="Any positive multiple of your weights would do as well.",
            zh="把你的权重同乘任何一个正数，也同样正确。",
        ),
    ),
    Function(
        "02-random-start",
        reference=train,
        cases=[],
        random_case=random_run,
        hints=[
            Words(
                en="For the first `w`, copy the cell above, with `seed` in place of 0.",
                zh="第一个 `w` 照上面的单元格写，把 0 换成 `seed`。",
            ),
            Words(
                en="The errors are `y - step(inputs @ w)`. All points are right when `not errors.any()`.",
                zh="误差是 `y - step(inputs @ w)`。`not errors.any()` 成立就是全对了。",
            ),
            Words(
                en="The update adds `eta * errors @ inputs` to `w`, with `w = w + ...`.",
                zh="更新就是把 `eta * errors @ inputs` 加到 `w` 上，写成 `w = w + ...`。",
            ),
        ],
        mistakes=[
            Mistake(
                "flipped_sign", lambda X, y, eta, epochs, seed: train(X, y, -eta, epochs, seed)
            ),
            Mistake("forgot_rate", lambda X, y, eta, epochs, seed: train(X, y, 1, epochs, seed)),
            Mistake(
                "fixed_seed",
                lambda X, y, eta, epochs, seed: train(X, y, eta, epochs, 0),
                Words(
                    en="Every seed gives the same start. Pass `seed` to `default_rng`, in place of 0.",
                    zh="不管种子是多少，起点都一样。请把 `seed` 传给 `default_rng`，不要写 0。",
                ),
            ),
            Mistake(
                "only_positive",
                from_random(lowest=0),
                Words(
                    en="Your start lies between 0 and 1. Draw it with `.uniform(-1, 1, 3)`.",
                    zh="你的起点在 0 到 1 之间。请用 `.uniform(-1, 1, 3)` 来取。",
                ),
            ),
            Mistake(
                "never_stops",
                from_random(is_done=lambda errors: False),
                Words(
                    en="The loop goes on after every point is right. Stop when `not errors.any()`.",
                    zh="已经全对了，循环却还在继续。`not errors.any()` 成立时就该停下。",
                ),
            ),
            Mistake(
                "errors_cancel",
                from_random(is_done=lambda errors: errors.sum() == 0),
                Words(
                    en="It stops too soon, because errors of +2 and −2 add up to 0. Test `not errors.any()`.",
                    zh="停得太早了，因为 +2 和 −2 的误差加起来也是 0。请用 `not errors.any()` 来判断。",
                ),
            ),
            Mistake(
                "same_array",
                lambda *run: [train(*run)[-1]] * len(train(*run)),
                Words(
                    en="`+=` changes the array that `path` already holds. Write `w = w + ...` to make a new one.",
                    zh="`+=` 改的是已经存进 `path` 的那个数组。请写成 `w = w + ...`，生成新的数组。",
                ),
            ),
        ],
        correct=Words(
            en="Your loop no longer needs a start from us.", zh="你的循环不再需要我们给的起点了。"
        ),
    ),
    Choice(
        "02-predict-starts",
        question=Words(
            en="A line can separate the six points. We train from five different random starts. How do the runs end?",
            zh="这六个点能被一条直线分开。从五个不同的随机起点出发训练，结果会怎样？",
        ),
        options=[
            Option(
                Words(en="All find the same, best line", zh="都找到同一条最好的直线"),
                Words(
                    en="The rule has no idea of a best line. What does it do once no point is wrong?",
                    zh="规则里并没有“最好”这个概念。一旦没有点分错，它还会动吗？",
                ),
            ),
            Option(
                Words(en="Only the lucky starts find a line", zh="只有运气好的起点才能找到直线"),
                Words(
                    en="A bad start can take longer, but the corrections in time outweigh it.",
                    zh="起点不好可能要多花几轮，但一次次的纠正终究会盖过它。",
                ),
            ),
            Option(
                Words(en="All find a line, but not the same one", zh="都能找到直线，但各不相同"),
                Words(
                    en="Each run stops at the first line that makes no mistake, even one that almost touches a point.",
                    zh="每次训练都是碰到第一条全对的直线就停下，哪怕它紧贴着某个点。",
                ),
                right=True,
            ),
        ],
    ),
    Choice(
        "02-predict-rate",
        question=Words(
            en="The starting line gets just one of six points wrong. Guess: which learning rate needs the fewest epochs?",
            zh="起始直线只分错了六个点中的一个。猜猜看：哪个学习率用的轮数最少？",
        ),
        options=[
            Option(
                Words(en="0.001", zh="0.001"),
                Words(
                    en="Such small steps do not overshoot, but it takes many of them to cross the point.",
                    zh="这么小的步子不会走过头，但要走很多步才能越过那个点。",
                ),
            ),
            Option(
                Words(en="0.02", zh="0.02"),
                Words(
                    en="This step happens to be just large enough to cross the wrong point and no other. Nobody could be sure without trying.",
                    zh="这一步恰好越过分错的点，又没有碰到别的点。不试一试，谁也没有把握。",
                ),
                right=True,
            ),
            Option(
                Words(en="0.3", zh="0.3"),
                Words(
                    en="That was last lesson's rate, whose first step threw the line past all the positive points.",
                    zh="这是上一课的学习率，它第一步就把直线甩过了所有正类的点。",
                ),
            ),
            Option(
                Words(en="1", zh="1"),
                Words(
                    en="The start is already close. A step this large throws that advantage away.",
                    zh="起点本来就离答案很近，步子这么大，这点优势就全丢了。",
                ),
            ),
        ],
    ),
    Goal(
        "02-bad-start",
        judge_bad_start,
        in_explorer=True,
        fixed={
            "model": Perceptron,
            "data": six_points(),
            "init": [0, 1, -1],
            "batch_size": None,
            "standardize": False,
        },
        hints=[
            Words(
                en="Drag **Epoch** to the far right first, so that you see how each rate ends.",
                zh="先把**轮数**拖到最右边，这样就能看到每个学习率的最终结果。",
            ),
            Words(
                en="Raise the rate one step at a time, and watch where the curve reaches 0. The arrow keys help.",
                zh="一格一格地调大学习率，看曲线在第几轮降到 0。用键盘上的方向键更方便。",
            ),
            Words(
                en="The largest rate allowed is not the best. Look between 0.03 and 0.06.",
                zh="允许的最大学习率并不是最好的。在 0.03 和 0.06 之间找一找。",
            ),
        ],
        mistakes=[
            Mistake(
                "rate_too_large",
                words=Words(
                    en="The learning rate is above the limit.", zh="学习率超过了题目的限制。"
                ),
            ),
            Mistake(
                "still_wrong",
                words=Words(
                    en="Some points are still misclassified at this epoch. Move Epoch to the right, or try another rate.",
                    zh="这一轮还有点被分错。请把轮数往右拖，或者换一个学习率。",
                ),
            ),
            Mistake(
                "too_slow",
                words=Words(
                    en="It converges, but takes too many epochs. Try another rate.",
                    zh="收敛了，但用的轮数太多。请换一个学习率。",
                ),
            ),
        ],
        correct=Words(
            en="Now try the rates on either side. Is the trend smooth?",
            zh="再试试它两边的学习率，轮数的变化平滑吗？",
        ),
    ),
]
