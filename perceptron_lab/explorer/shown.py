"""What both kinds of view share: a state that a host observes, and messages that change it."""

from __future__ import annotations  # so that Shift + Tab can show every signature

from collections.abc import Callable
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any

from ..language import get_language, speaking
from . import page
from .wire import Json

if TYPE_CHECKING:
    from ..figures.style import Picture
    from .jupyter import Widget


class Shown:
    """A host gives `state()` to the script, passes on what it `observe`s, and brings back the
    script's messages to `receive`. docs/architecture.md lists the state and the messages."""

    def __init__(self, **position: Any) -> None:
        self.touched = False
        self._position = position  # the controls that the script can follow without Python
        self._language = get_language()
        self._observers: list[Callable[[Json], None]] = []
        self._lock = RLock()  # a message can arrive while a cell runs
        self._widget: Widget | None = None

    def state(self) -> Json:
        """Everything that the script needs, as plain data."""
        with self._lock, self._speaking():
            return {"position": self._position, **self._drawing()}

    def observe(self, observer: Callable[[Json], None]) -> None:
        """Have `observer` called with the entries of the state that each change replaces."""
        self._observers.append(observer)

    def receive(self, message: Json) -> Json:
        """Act on a message from the script. The reply says what went wrong, if anything did."""
        with self._lock, self._speaking():
            try:
                if message["kind"] == "slide":  # the script has drawn it already
                    moved = self._position | message["position"]
                    self.touched |= moved != self._position
                    self._position = moved
                else:
                    self._handle(message)
            except Exception as error:  # or it would go to a log that nobody opens
                return {"problem": str(error) or repr(error)}
        return {"problem": ""}

    @property
    def widget(self) -> Widget:
        """The Jupyter widget, for placing among other widgets."""
        from .jupyter import Widget

        if self._widget is None:
            self._widget = Widget(self.state(), self.receive)
            self.observe(self._widget.show)
        return self._widget

    def close(self) -> None:
        """Free the widget. The settings stay, and showing it again makes a new one."""
        if self._widget is not None:
            self._widget.close()
        self._widget, self._observers = None, []

    def figure(self) -> Picture:
        """What is on show, as a matplotlib figure."""
        with self._speaking():
            return self._figure()

    def to_html(self) -> str:
        """A self-contained piece of HTML whose controls need no Python."""
        with self._speaking():
            return page.fragment({"position": self._position, **self._drawing_alone()})

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write one page that works with no kernel and no network."""
        with self._speaking():
            document = page.document(self.to_html())
        Path(path).expanduser().write_text(document, encoding="utf-8")

    def _repr_mimebundle_(self, **options: Any) -> Json:
        from .jupyter import output

        with self._speaking():
            return output(self.widget, self.figure(), repr(self), self.close)

    def _speaking(self) -> AbstractContextManager[None]:
        """A view keeps the language in which it was made."""
        return speaking(self._language)

    def _announce(self, changes: Json) -> None:
        for observer in self._observers:
            observer(changes)

    def _drawing(self) -> Json:
        """The state apart from the position."""
        raise NotImplementedError

    def _drawing_alone(self) -> Json:
        """The same for a page that has no Python to ask."""
        return self._drawing()

    def _handle(self, message: Json) -> None:
        raise NotImplementedError

    def _figure(self) -> Picture:
        raise NotImplementedError
