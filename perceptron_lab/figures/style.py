"""One look for every figure, with a font that has Chinese."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.rcsetup import cycler
from PIL import Image

from .. import palette

FONT_FILE = Path(__file__).parent / "font" / "NotoSansSC-subset.otf"
font_manager.fontManager.addfont(FONT_FILE)

STYLE: Any = {
    # Chinese first: text that also holds $...$ uses the first font only.
    "font.family": ["Perceptron Lab Sans", "DejaVu Sans"],
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=palette.SERIES),
    "figure.dpi": 100,
    "legend.fontsize": 10,
}

# Our figures are dark on white, whatever style the user has chosen for their own.
COLOURS = {key: value for key, value in matplotlib.rcParamsDefault.items() if "color" in key}


def styled() -> Any:
    """Apply our look inside a function (`@styled()`) or a block, leaving the user's alone."""
    return matplotlib.rc_context(COLOURS | STYLE)


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot, and is freed like any object."""

    def draw(self, renderer: Any) -> None:
        with styled():  # tick labels are only made now
            super().draw(renderer)

    def savefig(self, *args: Any, **options: Any) -> None:
        with styled():  # a dark style would save dark text on a dark background
            super().savefig(*args, **options)

    def pixels(self) -> Image.Image:
        return Image.open(BytesIO(self._repr_png_())).convert("RGB")

    def _repr_png_(self) -> bytes:
        png = BytesIO()
        with matplotlib.rc_context({"savefig.bbox": "standard", "savefig.transparent": False}):
            self.savefig(png, format="png", dpi="figure")
        return png.getvalue()


def plain_legend(owner: Any, named: Sequence[tuple[Artist, str]], **placement: Any) -> Legend:
    """A legend for axes or a figure. Names appear as typed, even with $ or a leading _."""
    legend = owner.legend([artist for artist, _ in named], ["-"] * len(named), **placement)
    for label, (_, name) in zip(legend.get_texts(), named, strict=True):
        label.set(text=name, parse_math=False)
    return legend
