"""Jupyter as a host: one widget that carries a view's state and messages."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import anywidget
import traitlets
from IPython import get_ipython

from ..figures.style import Picture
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

    def __init__(self, state: Json, receive: Callable[[Json], Json]) -> None:
        super().__init__(**state)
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
    bundle, _ = widget._repr_mimebundle_() or ({}, {})
    return bundle | {"text/plain": description, "image/png": png}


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
