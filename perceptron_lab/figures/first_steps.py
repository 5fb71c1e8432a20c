"""The dot product, for the opening lesson."""

from collections.abc import Sequence

import numpy as np

from ..language import text
from .sketch import PALE_NEGATIVE, PALE_POSITIVE, arrow, box, node, sheet, write
from .style import Picture, styled


@styled()
def dot_product(first: Sequence[float], second: Sequence[float]) -> Picture:
    """Two short lists, multiplied pair by pair and then added."""
    products = np.multiply(first, second)
    figure, axes = sheet(4.4 + len(products), 2.3)
    for place, (a, b, product) in enumerate(zip(first, second, products, strict=True)):
        x = 2.2 + place
        box(axes, (x, 1.95), (0.7, 0.42), f"{a:g}", fc=PALE_POSITIVE)
        write(axes, (x, 1.6), "×")
        box(axes, (x, 1.25), (0.7, 0.42), f"{b:g}", fc=PALE_NEGATIVE)
        arrow(axes, (x, 1.04), (x, 0.61))
        box(axes, (x, 0.4), (0.7, 0.42), f"{product:g}")
        write(axes, (x + 0.5, 0.4), "+" if place < len(products) - 1 else "=")
    total = (2.2 + len(products), 0.4)
    node(axes, total, f"{products.sum():g}", 0.3, "white")
    write(axes, (total[0] + 0.45, 0.4), text("first_steps.dot_product"), ha="left")
    for height, key in ((1.95, "first"), (1.25, "second"), (0.4, "products")):
        write(axes, (1.7, height), text(f"first_steps.{key}"), ha="right")
    return figure
