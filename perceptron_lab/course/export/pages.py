"""Which pages there are."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat

from ..files import visible_files
from .cells import exercise_names
from .prose import Prose


@dataclass
class Page:
    source: Path  # a learner's notebook or a Markdown file
    name: Path  # such as 02_perceptron.html or demos/tour.html, the same in both languages
    language: str

    @property
    def path(self) -> Path:
        return self.language / self.name

    @property
    def deck_path(self) -> Path:
        return Path(self.language, "slides", self.name.name)

    @property
    def is_notebook(self) -> bool:
        return self.source.suffix == ".ipynb"

    @property
    def group(self) -> str:
        return (self.name.parent.name or "lessons") if self.is_notebook else "reference"

    @cached_property
    def title(self) -> str:
        prose = Prose()
        prose.html(next(c.source for c in self.notebook.cells if c.cell_type == "markdown"))
        return prose.headings[0].html.striptags()

    @cached_property
    def exercises(self) -> dict[str, str]:
        return exercise_names(self.notebook, "-".join(self.name.with_suffix("").parts))

    @cached_property
    def notebook(self) -> nbformat.NotebookNode:
        if self.is_notebook:
            return nbformat.read(self.source, 4)
        markdown = self.source.read_text(encoding="utf-8")
        return nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(markdown)])


def find_pages(notebooks: Path, language: str) -> list[Page]:
    return [
        Page(notebooks / language / name, name.with_suffix(".html"), language)
        for name in visible_files(notebooks / language)
        if name.suffix in (".ipynb", ".md") and name.parts[0] != "solutions"
    ]
