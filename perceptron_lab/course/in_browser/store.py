"""The record of progress, which the page keeps for Python."""

from collections.abc import Callable

from ...exercises.stores import Store
from ...explorer.wire import Json


class PageStore(Store):
    def __init__(self, post: Callable[[Json], None]) -> None:
        super().__init__()
        self.post = post
        self.was_read = False

    def refill(self, texts: dict[str, str]) -> None:
        self._texts |= texts

    def read(self, name: str) -> str | None:
        self.was_read = True
        return super().read(name)

    def write(self, name: str, content: str) -> None:
        super().write(name, content)
        self.post({"recorded": name, "content": content})
