"""A button that takes a file from the reader's computer, keeps it, and shows what is in it."""

from pathlib import Path

import anywidget
import ipywidgets
import traitlets

from ..language import text
from ..notebook import as_text
from ..palette import WRONG
from .errors import TableError, refusal
from .files import MB, example_file
from .loading import load_table

LARGEST_UPLOAD = 5 * MB  # Jupyter's socket drops a message of over 10 MB without a word
FOLDER = Path("perceptron-lab-uploads")  # holds 1/marks.csv, 2/marks.csv and so on


class SizeGuard(anywidget.AnyWidget):
    """Stops a FileUpload, in the browser, from sending a file that is too large."""

    _esm = (Path(__file__).parent / "size_guard.js").read_text(encoding="utf-8")
    button_id = traitlets.Unicode().tag(sync=True)
    limit = traitlets.Int(LARGEST_UPLOAD).tag(sync=True)


class Upload(ipywidgets.VBox):
    """Display it, choose a file, then call `load_table(upload.file)`."""

    def __init__(self) -> None:
        self._folder = FOLDER.absolute()
        self._chosen: Path | TableError = example_file()
        self.button = ipywidgets.FileUpload(description=text("tables.upload.button"))
        self.button.layout.width = "auto"
        self.report = ipywidgets.HTML(as_text(text("tables.upload.waiting")))
        self.report.add_class("jp-RenderedHTMLCommon")  # tables look as they do under a cell
        guard = SizeGuard(button_id=self.button.model_id)
        limit = ipywidgets.Label(text("tables.upload.limit", most=LARGEST_UPLOAD // MB))
        super().__init__([ipywidgets.HBox([self.button, limit, guard]), self.report])
        self.button.observe(lambda c: self._receive(**c.new[0]) if c.new else None, "value")
        guard.on_msg(lambda _guard, message, _buffers: self._receive(**message))
        if last := self._last():
            files = sorted(self._folder.glob(f"{last}/[!.~]*"))  # not Excel's lock file
            self._choose(files[0] if files else refusal("upload.lost", folder=FOLDER))

    @property
    def file(self) -> Path:
        """The file last chosen, even before a restart, or else the made-up example."""
        if isinstance(self._chosen, TableError):
            raise self._chosen
        return self._chosen

    def _last(self) -> int:
        return max((int(p.name) for p in self._folder.glob("*") if p.name.isdecimal()), default=0)

    def _receive(self, name: str, content: bytes | None = None, **_: object) -> None:
        """Each choice gets a new folder. A refusal leaves it empty, so no older file returns."""
        folder = self._folder / str(self._last() + 1)
        try:
            folder.mkdir(parents=True)
            if content is None or len(content) > LARGEST_UPLOAD:
                key = "upload.too_large" if name else "upload.unread"
                return self._choose(refusal(key, name=name, most=LARGEST_UPLOAD // MB))
            (path := folder / Path(name).name).write_bytes(content)
        except OSError as error:
            return self._choose(refusal("upload.not_saved", name=name, problem=error.strerror))
        self._choose(path)

    def _choose(self, chosen: Path | TableError) -> None:
        self._chosen = chosen
        try:
            found = load_table(self.file, skip_incomplete=True)._repr_html_()
            self.report.value = found + as_text(text("tables.upload.ready", folder=FOLDER))
        except Exception as error:  # raised in a callback, it would go to a log that nobody opens
            message = str(error)
            if isinstance(chosen, Path):
                message += "\n" + text("tables.upload.received", name=chosen.name)
            style = f"border-left:4px solid {WRONG};padding:4px 12px;white-space:pre-wrap"
            self.report.value = f'<div role="alert" style="{style}">{as_text(message)}</div>'

    def __repr__(self) -> str:
        return text("tables.upload.without_kernel")
