"""Exercises of lesson 10: loading a table, the confusion matrix, scaling and the threshold."""

from typing import Any

import numpy as np
from numpy.random import Generator

from perceptron_lab.datasets import Dataset
from perceptron_lab.exercises import (
    Choice,
    Function,
    Goal,
    Miss,
    Mistake,
    Option,
    Value,
    Words,
    numbers,
)
from perceptron_lab.net_input import Array

FEWEST_FOUND, MOST_FALSE_ALARMS = 24, 16

COUNTS = Words(
    en="found {found}, false alarms {false_alarms}", zh="找出 {found} 人，误报 {false_alarms} 人"
)


def judge_groups(answer: Any) -> Miss | None:
    from perceptron_lab.tables import example_file, load_table  # the others need only numpy

    wanted = load_table(example_file(), features=[4, 3], label=1, classes=["A", "C"])
    if not isinstance(answer, Dataset):
        return Miss("not_loaded", None, wanted, answer)
    if set(answer.y) != set(wanted.y):
        return Miss("other_classes", None, wanted.class_names, answer.class_names)
    if not np.array_equal(answer.X, wanted.X):
        return Miss("other_features", None, wanted.feature_names, answer.feature_names)
    return None


def rescale(X_new: Array, X_train: Array) -> Array:
    return (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)


def rescale_cases() -> list[dict[str, Any]]:
    random = np.random.default_rng(10)
    return [
        {"X_new": np.array([[6.0, 80], [8, 100]]), "X_train": np.array([[2.0, 60], [6, 80]])},
        {"X_new": random.normal(5, 2, (3, 3)), "X_train": random.normal(4, 3, (6, 3))},
    ]


def judge_cutoff(view: Any) -> Miss | None:
    model, data = view.model, view.data
    failed = data.y == model.classes_[1]
    flagged = model.predict_proba(data.X)[:, 1] >= view.cutoff
    found, false_alarms = np.sum(failed & flagged), np.sum(~failed & flagged)
    if found >= FEWEST_FOUND and false_alarms <= MOST_FALSE_ALARMS:
        return None
    return Miss(
        "too_few_found" if found < FEWEST_FOUND else "too_many_alarms",
        {"cutoff": view.cutoff, "eta": view.eta, "epoch": view.epoch},
        COUNTS.format(found=f"≥ {FEWEST_FOUND}", false_alarms=f"≤ {MOST_FALSE_ALARMS}"),
        COUNTS.format(found=found, false_alarms=false_alarms),
    )


def inspector(parts: int = 1000, faulty: int = 20, flagged: int = 10, found: int = 6) -> Any:
    mistakes = (faulty - found) + (flagged - found)
    return 1 - mistakes / parts, found / faulty, found / flagged


def random_tables(random: Generator, size: int) -> dict[str, Any]:
    X_train = random.permutation(4 * size + 4)[: 2 * size + 2].reshape(-1, 2) / 2
    return {"X_new": numbers(random, size + 1, 2), "X_train": X_train}


EXERCISES = [
    Choice(
        "10-recall-scaling",
        Words(
            en="One feature has values 100 times larger than another. What helps gradient descent most?",
            zh="一个特征的取值比另一个大 100 倍。怎样做对梯度下降最有帮助？",
        ),
        [
            Option(
                Words(en="Standardising both", zh="把两个特征都标准化"),
                Words(
                    en="On the same scale, one learning rate suits both weights.",
                    zh="尺度相同了，一个学习率就能同时适合两个权重。",
                ),
                right=True,
            ),
            Option(
                Words(en="A larger learning rate", zh="加大学习率"),
                Words(
                    en="The large feature's weight would overshoot, and the loss would grow.",
                    zh="取值大的那个特征，权重会跨过头，损失反而变大。",
                ),
            ),
            Option(
                Words(en="A smaller learning rate", zh="减小学习率"),
                Words(
                    en="That is stable, but the small feature's weight then hardly moves.",
                    zh="这样是稳了，可取值小的那个特征，权重几乎不动。",
                ),
            ),
        ],
        lesson="04",
    ),
    Choice(
        "10-recall-leak",
        Words(
            en="Test samples get into the training set by accident. The test score will probably be…",
            zh="测试样本不小心混进了训练集。测试成绩多半会怎样？",
        ),
        [
            Option(
                Words(en="too low", zh="偏低"),
                Words(
                    en="The model has already been fitted to those samples and their labels.",
                    zh="模型已经照着这些样本和它们的标签调过权重了。",
                ),
            ),
            Option(
                Words(en="too high", zh="偏高"),
                Words(
                    en="The model has seen the answers. This is data leakage.",
                    zh="模型提前看到了答案，这就是数据泄漏。",
                ),
                right=True,
            ),
            Option(
                Words(en="still fair", zh="仍然可信"),
                Words(
                    en="More data can help the model, but a fair test needs samples that it has never seen.",
                    zh="数据多了也许对模型有好处，但公平的考试必须用它没见过的样本。",
                ),
            ),
        ],
        lesson="09",
    ),
    Choice(
        "10-predict-lazy",
        Words(
            en='Of the 30 test students, 10 fail. What accuracy does always saying "pass" get?',
            zh="测试集的 30 名学生里有 10 人不及格。什么都不看，一律猜“通过”，准确率是多少？",
        ),
        [
            Option(
                Words(en="0", zh="0"),
                Words(
                    en="It finds no failing student, but accuracy also counts the passes that it gets right.",
                    zh="不及格的学生确实一个也没找到，但猜对的“通过”也算在准确率里。",
                ),
            ),
            Option(
                Words(en="0.5", zh="0.5"),
                Words(
                    en="That holds only when the two classes are the same size.",
                    zh="两类人数一样多时才是这样。",
                ),
            ),
            Option(
                Words(en="0.67", zh="0.67"),
                Words(
                    en="It is right about 20 of 30, and finds nobody who needs help. Always compare a model with this score.",
                    zh="30 人里猜对 20 人，却一个需要帮助的学生都找不到。模型的成绩总要先和这个数比一比。",
                ),
                right=True,
            ),
        ],
    ),
    Choice(
        "10-predict-threshold",
        Words(
            en="She lowers the decision threshold from 0.5 to 0.1. What happens?",
            zh="她把概率阈值从 0.5 调低到 0.1，结果会怎样？",
        ),
        [
            Option(
                Words(en="Recall and precision both rise", zh="召回率和精确率都上升"),
                Words(
                    en="The newly flagged students are those whom the model thought likely to pass. Most of them do.",
                    zh="新增的预警对象，都是模型认为多半能通过的学生，他们大多也确实通过了。",
                ),
            ),
            Option(
                Words(en="Recall rises and precision falls", zh="召回率上升，精确率下降"),
                Words(
                    en="All 10 failing students are found, but the false alarms rise from 1 to 11.",
                    zh="10 名不及格的学生全找到了，误报却从 1 人增加到 11 人。",
                ),
                right=True,
            ),
            Option(
                Words(en="Recall falls and precision rises", zh="召回率下降，精确率上升"),
                Words(
                    en="A lower threshold flags more students, so it cannot find fewer.",
                    zh="阈值越低，预警的人越多，找出的人不可能变少。",
                ),
            ),
        ],
    ),
    Goal(
        "10-load",
        judge_groups,
        hints=[
            Words(
                en="You need three arguments of `load_table`: `features`, `label` and `classes`.",
                zh="要用到 `load_table` 的三个参数：`features`、`label` 和 `classes`。",
            ),
            Words(
                en="Count the headings from 0. The student ID is at position 0, even though it is left out.",
                zh="从 0 开始数表头。学号虽然被略去，仍然占着位置 0。",
            ),
            Words(
                en='The group is at position 1, so write `label=1, classes=["A", "C"]`. In `features`, list the position of sleep, then that of attendance.',
                zh='班级的位置是 1，所以写 `label=1, classes=["A", "C"]`。`features` 里先写睡眠的位置，再写出勤率的位置。',
            ),
        ],
        mistakes=[
            Mistake(
                "not_loaded",
                words=Words(
                    en="Pass what `load_table(...)` returns, whole.",
                    zh="请把 `load_table(...)` 返回的整个结果传给 `check`。",
                ),
            ),
            Mistake(
                "other_classes",
                words=Words(
                    en="These are not the two groups. `label` chooses the column, and `classes` the two values to keep.",
                    zh="这不是题目要的两个班。`label` 选的是列，`classes` 选的是要留下的两个值。",
                ),
            ),
            Mistake(
                "other_features",
                words=Words(
                    en="The classes are right, but the features or their order are not. Positions count from 0.",
                    zh="类别对了，但特征或它们的顺序不对。位置是从 0 数起的。",
                ),
            ),
        ],
        correct=Words(
            en="Try `explore(lab.LogisticRegression(), groups)`. The groups were drawn at random, so expect no good boundary.",
            zh="可以试试 `explore(lab.LogisticRegression(), groups)`。班级是随机分的，所以别指望有好的边界。",
        ),
    ),
    Value(
        "10-inspector",
        expected=inspector(),
        hints=[
            Words(
                en="Start with the parts that are both faulty and flagged. How many faulty parts does that leave unflagged?",
                zh="先填“是次品，也报了警”那一格。还剩多少次品没有报警？",
            ),
            Words(
                en="Of the 20 faulty parts, 6 are found and the rest are missed. Of the 10 flags, 6 are right and the rest are false alarms.",
                zh="20 个次品里找出了 6 个，其余是漏报。10 次报警里对了 6 次，其余是误报。",
            ),
            Words(
                en="Accuracy is (1000 − misses − false alarms) / 1000. Recall divides the 6 by the number faulty, and precision by the number flagged.",
                zh="准确率是 (1000 − 漏报 − 误报) / 1000。召回率用 6 除以次品数，精确率用 6 除以报警次数。",
            ),
        ],
        mistakes=[
            Mistake(
                "swapped",
                (0.982, 0.6, 0.3),
                Words(
                    en="Recall and precision are swapped. Recall is a share of the faulty parts, and precision a share of the flagged ones.",
                    zh="召回率和精确率写反了。召回率的分母是次品数，精确率的分母是报警次数。",
                ),
            ),
            Mistake(
                "misses_only",
                (0.986, 0.3, 0.6),
                Words(
                    en="Your accuracy counts only the misses as mistakes. False alarms are mistakes too.",
                    zh="算准确率时只扣掉了漏报。误报也是错误。",
                ),
            ),
            Mistake(
                "alarms_only",
                (0.996, 0.3, 0.6),
                Words(
                    en="Your accuracy counts only the false alarms as mistakes. Misses are mistakes too.",
                    zh="算准确率时只扣掉了误报。漏报也是错误。",
                ),
            ),
            Mistake(
                "percentages",
                (98.2, 30, 60),
                Words(
                    en="These are the right percentages. Divide each by 100.",
                    zh="作为百分数是对的。请把它们都除以 100。",
                ),
            ),
        ],
    ),
    Function(
        "10-rescale",
        rescale,
        rescale_cases,
        buggy=lambda new, train: (new - new.mean(axis=0)) / new.std(axis=0),
        random_case=random_tables,
        hints=[
            Words(
                en="One of the function's two arguments is never used.",
                zh="函数的两个参数里，有一个根本没用上。",
            ),
            Words(
                en="To the model, 0 means the average student of the training set. What does 0 mean after this function?",
                zh="在模型看来，0 代表训练集的平均水平。经过这个函数以后，0 代表什么？",
            ),
            Words(
                en="Take both the mean and the deviation from `X_train`, and apply them to `X_new`.",
                zh="平均值和标准差都从 `X_train` 算出，再用到 `X_new` 上。",
            ),
        ],
        mistakes=[
            Mistake(
                "own_deviation",
                lambda new, train: (new - train.mean(axis=0)) / new.std(axis=0),
                Words(
                    en="The mean is right now, but the deviation still comes from the new samples.",
                    zh="平均值改对了，但标准差仍然来自新样本。",
                ),
            ),
            Mistake(
                "own_mean",
                lambda new, train: (new - new.mean(axis=0)) / train.std(axis=0),
                Words(
                    en="The deviation is right now, but the mean still comes from the new samples.",
                    zh="标准差改对了，但平均值仍然来自新样本。",
                ),
            ),
            Mistake(
                "no_axis",
                lambda new, train: (new - train.mean()) / train.std(),
                Words(
                    en="Without `axis=0`, all the features share one mean and one deviation. Each column needs its own.",
                    zh="不写 `axis=0`，所有特征就共用一个平均值和一个标准差了。每一列要分别计算。",
                ),
            ),
        ],
    ),
    Goal(
        "10-cutoff",
        judge_cutoff,
        in_explorer=True,
        hints=[
            Words(
                en="A student is flagged when the probability of failing reaches the decision threshold. Should more be flagged, or fewer?",
                zh="不及格的概率达到阈值，学生就会被预警。现在需要多预警一些，还是少一些？",
            ),
            Words(
                en="A circled triangle is a miss, and a circled circle is a false alarm. You may leave 5 triangles circled.",
                zh="被圈出的三角形是漏报，被圈出的圆点是误报。最多可以留下 5 个被圈出的三角形。",
            ),
            Words(
                en="Keep the rate at 0.01 and the epoch at 100, and try thresholds between 0.2 and 0.35.",
                zh="学习率保持 0.01，轮数保持 100，在 0.2 到 0.35 之间试一试。",
            ),
        ],
        mistakes=[
            Mistake(
                "too_few_found",
                words=Words(
                    en="Too many failing students are missed. A lower threshold flags more.",
                    zh="漏报的学生太多。调低阈值，预警的人就会多一些。",
                ),
            ),
            Mistake(
                "too_many_alarms",
                words=Words(
                    en="You find enough, but with too many false alarms. Raise the threshold a little.",
                    zh="找出的人数够了，但误报太多。把阈值稍微调高一点。",
                ),
            ),
        ],
    ),
]
