"""Jupyter as a host: one widget that carries a view's state and messages."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from html import escape
from secrets import token_hex
from string import Template
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython
from IPython.display import display_html

from ..figures.style import Picture
from ..language import text
from . import page
from .wire import Json

CLOSING_DELAY = 0.4  # seconds; the browser draws the new view before it clears away the old

Close = Callable[[], None]
_shown_by_cell: dict[str, list[Close]] = {}
_shown_in_this_run: list[Close] = []


class Widget(anywidget.AnyWidget):
    # Strings, not paths: anywidget watches a path, which keeps every instance alive.
    _esm = page.script("widget.js")
    _css = page.stylesheet()

    scene = traitlets.Any().tag(sync=True)
    steps = traitlets.Any().tag(sync=True)
    controls = traitlets.Any().tag(sync=True)
    position = traitlets.Dict().tag(sync=True)
    stand_in = traitlets.Unicode().tag(sync=True)  # the class of the saved picture that it hides

    def __init__(self, state: Json, receive: Callable[[Json], Json]) -> None:
        super().__init__(**state, stand_in=f"pl-saved-{token_hex(4)}")
        self.observe(lambda change: receive({"kind": "slide", "position": change.new}), "position")
        self.on_msg(lambda _, message, __: self.send(receive(message)))

    def show(self, changes: Json) -> None:
        with self.hold_sync():
            for name, value in changes.items():
                setattr(self, name, value)

    def close(self) -> None:
        self.layout.close()  # a widget of its own
        super().close()


def output(widget: Widget, figure: Picture, description: str, close: Close) -> Json:
    """A cell's output. The picture is for places where no widget can run, such as GitHub."""
    png = _first_copy_of(b64encode(figure._repr_png_()).decode("ascii"))
    if shell := get_ipython():
        _shown_in_this_run.append(close)
        shell.events.register("post_run_cell", _note_what_the_cell_shows)
        # Only an editor names its cells, and only an editor will open the saved widget again.
        if "cellId" in getattr(shell, "parent_header", {}).get("metadata", {}):
            display_html(_stand_in(widget, figure, png), raw=True)
    bundle, _ = widget._repr_mimebundle_() or ({}, {})
    return bundle | {"text/plain": description, "image/png": png}


def _stand_in(widget: Widget, figure: Picture, png: str) -> str:
    """JupyterLab shows an error for a saved widget, and not the picture that is saved with it."""
    width, height = figure.get_size_inches()
    return Template((page.STATIC / "saved.html").read_text(encoding="utf-8")).substitute(
        name=widget.stand_in,
        png=png,
        width=f"{width:.2f}",
        height=f"{height:.2f}",
        words=escape(text("explorer.saved")),
    )


@lru_cache(32)
def _first_copy_of(png: str) -> str:
    """IPython keeps every output. With this, running a cell again adds no second picture."""
    return png


def _note_what_the_cell_shows(result: Any) -> None:
    """ipywidgets keeps every widget for ever, so running a cell again would pile them up."""
    cell = result and result.info.cell_id
    if cell:
        replaced = _shown_by_cell.pop(cell, [])
        _shown_by_cell[cell] = _shown_in_this_run.copy()
        if replaced:
            asyncio.get_running_loop().call_later(CLOSING_DELAY, _close_if_unseen, replaced)
    _shown_in_this_run.clear()


def _close_if_unseen(replaced: list[Close]) -> None:
    for close in replaced:
        if not any(close in shown for shown in (_shown_in_this_run, *_shown_by_cell.values())):
            close()
