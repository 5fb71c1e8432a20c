"""When each batch size updates the weights."""

from collections.abc import Sequence

import numpy as np

from perceptron_lab import palette
from perceptron_lab.figures.batches import batch_name
from perceptron_lab.figures.sketch import sheet, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

WORDS = {
    "sample": Words(en="a sample is read", zh="读一个样本"),
    "update": Words(en="the weights are updated", zh="更新一次权重"),
}


@styled()
def groupings(samples: int = 12, sizes: Sequence[int] = (12, 4, 1)) -> Picture:
    """A row of samples for each batch size, with a mark wherever the weights are updated."""
    figure, axes = sheet(8, 0.75 * len(sizes) + 0.5)
    for row, size in enumerate(sizes):
        firsts = np.arange(0, samples, size)
        ends = np.minimum(firsts + size, samples)
        axes.barh(row, ends - firsts - 0.24, 0.5, firsts + 0.12, color="#D6E8F3")
        axes.plot(np.arange(samples) + 0.5, [row] * samples, "o", color=palette.POSITIVE)
        [marks] = axes.plot(ends, [row - 0.38] * len(ends), "v", color=palette.WRONG)
        write(axes, (0, row), batch_name(size, samples), ha="right")
    axes.set(xlim=(-0.25 * samples, 1.025 * samples), ylim=(len(sizes) - 0.1, -0.6))
    named = [str(WORDS["sample"]), str(WORDS["update"])]
    figure.legend([axes.lines[0], marks], named, loc="lower center", ncols=2, frameon=False)
    return figure
