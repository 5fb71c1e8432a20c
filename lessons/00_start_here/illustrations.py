"""The four models, in the order of the course."""

from perceptron_lab.figures.sketch import PALE_POSITIVE, box, join, sheet, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

KINDS = ("mp", "perceptron", "adaline", "logistic")

WORDS = {
    "mp.name": Words(en="MP neuron", zh="M-P 神经元"),
    "mp.lessons": Words(en="lesson 01", zh="第 01 课"),
    "mp.idea": Words(en="decides,\nbut cannot learn", zh="会做判断，\n但不会学习"),
    "perceptron.name": Words(en="Perceptron", zh="感知机"),
    "perceptron.lessons": Words(en="lessons 02 to 03b", zh="第 02 至 03b 课"),
    "perceptron.idea": Words(en="learns from\nright or wrong", zh="根据“对还是错”\n来学习"),
    "adaline.name": Words(en="Adaline", zh="Adaline"),
    "adaline.lessons": Words(en="lessons 04 to 05", zh="第 04 至 05 课"),
    "adaline.idea": Words(en="learns from\nhow far off it is", zh="根据“差了多少”\n来学习"),
    "logistic.name": Words(en="Logistic regression", zh="逻辑回归"),
    "logistic.lessons": Words(en="lesson 06", zh="第 06 课"),
    "logistic.idea": Words(en="also says\nhow sure it is", zh="还能说出\n“有几成把握”"),
}


@styled()
def four_models() -> Picture:
    """What each model adds to the one before it."""
    figure, axes = sheet(8.6, 1.9)
    cards = []
    for place, kind in enumerate(KINDS):
        x = 1 + 2.2 * place
        cards.append(box(axes, (x, 1.35), (1.75, 0.8), fc=PALE_POSITIVE))
        write(axes, (x, 1.48), str(WORDS[f"{kind}.name"]), 12)
        write(axes, (x, 1.17), str(WORDS[f"{kind}.lessons"]), 10)
        write(axes, (x, 0.52), str(WORDS[f"{kind}.idea"]))
    for earlier, later in zip(cards, cards[1:], strict=False):
        join(axes, earlier, later)
    return figure
