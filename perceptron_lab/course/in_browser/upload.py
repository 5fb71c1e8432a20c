"""A page's own `perceptron_lab.tables.upload`, whose button needs no ipywidgets."""

from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...language import text
from ...notebook import as_text

LARGEST_MB = 5


class Upload:
    def __init__(self) -> None:
        from ...tables import example_file

        self._chosen: Path | Exception = example_file()
        self._report = as_text(text("tables.upload.waiting"))
        self._observers: list[Callable[[dict[str, Any]], None]] = []

    @property
    def file(self) -> Path:
        if isinstance(self._chosen, Exception):
            raise self._chosen
        return self._chosen

    def state(self) -> dict[str, Any]:
        return {"report": self._report, "largest": LARGEST_MB * 1_000_000}

    def observe(self, observer: Callable[[dict[str, Any]], None]) -> None:
        self._observers.append(observer)

    def receive(self, message: dict[str, Any]) -> dict[str, Any]:
        """A file's `name`, and its `content` in base64 unless it is too large."""
        from ...tables import TableError, load_table

        name = Path(message["name"]).name
        try:
            if message["content"] is None:
                self._chosen = TableError(text("pages.upload.large", name=name, most=LARGEST_MB))
            else:
                self._chosen = Path(name).absolute()
                self._chosen.write_bytes(b64decode(message["content"]))
            found = load_table(self.file, skip_incomplete=True)._repr_html_()
            self._report = found + as_text(text("pages.upload.ready"))
        except ModuleNotFoundError:
            self._chosen = TableError(text("pages.upload.workbook", name=name))
            self._refuse(self._chosen)
        except Exception as error:
            self._refuse(error)
        for observer in self._observers:
            observer({"report": self._report})
        return {"problem": ""}

    def _refuse(self, error: Exception) -> None:
        self._report = f'<p class="error" role="alert">{as_text(str(error))}</p>'

    def __repr__(self) -> str:
        return text("tables.upload.without_kernel")
