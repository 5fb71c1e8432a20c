"""One look for every figure, with a font that has Chinese."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.rcsetup import cycler
from PIL import Image

from .. import palette

FONT_FILE = Path(__file__).parent / "font" / "NotoSansSC-subset.otf"
font_manager.fontManager.addfont(FONT_FILE)

USUAL_SIDE = 920  # pixels; enough for any figure in a lesson

STYLE: Any = {
    # Chinese first: text that also holds $...$ uses the first font only.
    "font.family": ["Perceptron Lab Sans", "DejaVu Sans"],
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=palette.SERIES),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "legend.fontsize": 10,
}

# Our formulas need two fonts. By default, matplotlib searches the computer's fonts for thirty.
FEW_FORMULA_FONTS = {
    "mathtext.fontset": "custom",
    "mathtext.fallback": None,
    "mathtext.it": "DejaVu Sans:italic",
    **{f"mathtext.{kind}": "DejaVu Sans" for kind in ("rm", "bf", "bfit", "cal", "sf", "tt")},
}


def styled(any_formula: bool = False) -> Any:
    """Apply STYLE inside a function (`@styled()`) or a block, leaving the user's settings alone.

    `any_formula` is for figures to which the user may add formulas.
    """
    return matplotlib.rc_context(STYLE if any_formula else STYLE | FEW_FORMULA_FONTS)


@lru_cache(1)
def _renderer(width: int, height: int, dpi: float) -> RendererAgg:
    """Figures share one, because it remembers the text and formulas that it has measured."""
    return RendererAgg(width, height, dpi)


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot, and is freed like any object."""

    def draw(self, renderer: Any) -> None:
        with styled():  # tick labels are only made now
            super().draw(renderer)

    def pixels(self) -> Image.Image:
        """Drawn once; savefig would draw it a second time for the layout."""
        width, height = FigureCanvasAgg(self).get_width_height()
        renderer = _renderer(max(width, USUAL_SIDE), max(height, USUAL_SIDE), self.dpi)
        renderer.clear()
        self.draw(renderer)
        return Image.fromarray(np.asarray(renderer.buffer_rgba())[-height:, :width]).convert("RGB")

    def _repr_png_(self) -> bytes:
        png = BytesIO()
        self.pixels().save(png, "PNG", compress_level=3)
        return png.getvalue()


def picture(width: float = 5.2, height: float = 4.2) -> Picture:
    """An empty figure, in inches, that makes room for whatever text the user's data brings."""
    return Picture(figsize=(width, height), layout="constrained")


def plain_legend(owner: Any, named: Sequence[tuple[Artist, str]], **placement: Any) -> Legend:
    """A legend for axes or a figure. Names appear as typed, even with $ or a leading _."""
    legend = owner.legend([artist for artist, _ in named], ["-"] * len(named), **placement)
    for label, (_, name) in zip(legend.get_texts(), named, strict=True):
        label.set(text=name, parse_math=False)
    return legend
