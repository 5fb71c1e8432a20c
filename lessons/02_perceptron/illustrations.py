"""The parts of the single-layer perceptron."""

from perceptron_lab import palette
from perceptron_lab.figures.sketch import PALE_POSITIVE, arrow, box, join, node, sheet, write
from perceptron_lab.figures.style import Picture, styled
from perceptron_lab.language import Words

WORDS = {
    "input_layer": Words(en="input layer", zh="输入层"),
    "output_layer": Words(en="output layer: one neuron", zh="输出层：一个神经元"),
    "weights": Words(en="weights that\ncan change", zh="可以改变\n的权重"),
    "combiner": Words(
        en="linear combiner\n$s = w_1 x_1 + w_2 x_2$", zh="线性组合器\n$s = w_1 x_1 + w_2 x_2$"
    ),
    "unit": Words(
        en="threshold unit\ncompares $s$ with $\\theta$", zh="阈值单元\n比较 $s$ 和 $\\theta$"
    ),
    "answer": Words(en="+1\nor −1", zh="+1\n或 −1"),
}


@styled()
def layers() -> Picture:
    """An input layer joined straight to an output layer: a linear combiner and a threshold unit."""
    figure, axes = sheet(8.0, 3.3)
    outline = {"fc": "none", "ec": palette.FAINT, "ls": "--"}
    box(axes, (0.9, 1.5), (1.2, 2.6), **outline)
    box(axes, (4.85, 1.5), (3.7, 2.6), **outline)
    combiner = node(axes, (3.9, 1.7), r"$\Sigma$", 0.4, PALE_POSITIVE)
    for index, height in ((1, 2.3), (2, 0.8)):
        join(axes, node(axes, (0.9, height), f"$x_{index}$"), combiner, f"$w_{index}$")
    unit = box(axes, (5.75, 1.7), (1.1, 0.8), r"$s \geq \theta$ ?")
    join(axes, combiner, unit, "$s$")
    arrow(axes, (6.3, 1.7), (7.1, 1.7))
    write(axes, (7.5, 1.7), str(WORDS["answer"]))
    for x, key in ((0.9, "input_layer"), (2.25, "weights"), (4.85, "output_layer")):
        write(axes, (x, 3.03), str(WORDS[key]), 12)
    write(axes, (3.9, 0.8), str(WORDS["combiner"]))
    write(axes, (5.75, 0.8), str(WORDS["unit"]))
    return figure
