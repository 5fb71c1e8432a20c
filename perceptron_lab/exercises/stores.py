"""Where progress is kept. A web page gives `record.use` a store of its own."""

from contextlib import suppress
from pathlib import Path

from ..course import work_folder
from ..course.files import write_whole


class Store:
    """One text for each exercise. This one lasts only as long as Python runs."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}

    def read(self, name: str) -> str | None:
        return self._texts.get(name)

    def write(self, name: str, content: str) -> None:
        self._texts[name] = content

    @property
    def has_failed(self) -> bool:
        """Whether something that was meant to last could not be stored."""
        return False


class Files(Store):
    """A file for each exercise, so that two kernels need no lock. Memory takes what they cannot."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def read(self, name: str) -> str | None:
        if name not in self._texts:
            with suppress(OSError, ValueError):
                return (self.folder / f"{name}.json").read_text(encoding="utf-8")
        return super().read(name)

    def write(self, name: str, content: str) -> None:
        try:
            write_whole(self.folder / f"{name}.json", content.encode())
            self._texts.pop(name, None)
        except OSError:
            super().write(name, content)

    @property
    def has_failed(self) -> bool:
        return bool(self._texts)


def default_store() -> Store:
    """The work folder's, except for the solved editions, whose answers are not the learner's."""
    folder, way = work_folder.locate()
    return Files(folder) if folder and "solutions" not in way else Store()
