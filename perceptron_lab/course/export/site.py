"""Making every page, and writing them."""

import os
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import nbformat
from jinja2 import Environment, PackageLoader, StrictUndefined
from math_core import LatexError
from nbclient.exceptions import CellExecutionError
from nbconvert.filters import strip_ansi
from tqdm.contrib.concurrent import thread_map

from ...language import LANGUAGES, entry, get_language, speaking, text
from ..files import is_taken, write_whole
from ..location import NOTEBOOKS
from ..running import run
from .assets import FOLDER, Assets, course_archive
from .cells import Code, parts, saved_outputs
from .pages import Page, find_pages
from .prose import Prose, picture
from .rehearsing import CellError, rehearse
from .slides.deck import Deck
from .slides.notes import read_notes

SIGNATURE = '<meta name="generator" content="perceptron-lab export">'
HOME = Path("index.html")
STORE = FOLDER / "store.html"  # its name must never change: Firefox keeps work under it
MOST_AT_ONCE = 4

templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(text=text, signature=SIGNATURE, languages=LANGUAGES)
templates.globals.update(saved_outputs=saved_outputs, picture=picture, store=STORE)
templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
templates.tests["code"] = lambda part: isinstance(part, Code)


class ExportError(Exception):
    """Something that the user can put right, said in their language."""


def render(template: str, path: Path, **values: object) -> bytes:
    def link(target: str | Path) -> str:
        """Links are relative, so the pages work from disk and under any address."""
        return Path(os.path.relpath(target, path.parent)).as_posix()

    words = {key: text(f"pages.script.{key}") for key in entry("pages.script")}
    page = templates.get_template(template)
    return page.render(
        link=link, path=path, language=get_language(), words=words, **values
    ).encode()


def render_page(page: Page, pages: list[Page], assets: Assets, course: Path) -> dict[Path, bytes]:
    """The page, and its deck if it has one. They share one run."""
    deck = Deck(page, notes) if assets.slides and (notes := read_notes(page)) else None
    cells = [*page.notebook.cells, *(deck.more_cells if deck else ())]
    finished = rehearse(cells, page.language, course, is_live=bool(assets.python))
    solved = page.source.parent / "solutions" / page.source.name
    has_solutions = page.is_notebook and solved.exists()
    saved = nbformat.read(solved, 4) if has_solutions else deepcopy(page.notebook)
    if not has_solutions and any(event["needs"] for event in finished.values()):
        run(saved)
    series = [None, *(other for other in pages if other.group == page.group), None]
    place = series.index(page)
    with speaking(page.language):
        made, found = {}, parts(page.notebook, page.exercises, finished, saved)
        if deck:
            slides, cells = deck.slides(found, finished), deck.for_python(finished)
            made[page.deck_path] = render(
                "slides.html", page.deck_path, page=page, assets=assets, slides=slides, cells=cells
            )
        made[page.path] = render(
            "lesson.html",
            page.path,
            page=page,
            assets=assets,
            notebook=page.is_notebook and assets.add(page.source.name, page.source.read_bytes()),
            parts=found,
            prose=Prose(),
            previous=series[place - 1],
            following=series[place + 1],
        )
    return made


def refuse_to_replace_others(folder: Path, files: dict[Path, bytes]) -> None:
    for name, content in files.items():
        if is_taken(path := folder / name):
            found = path.read_bytes() if path.is_file() else b""
            if found != content and not (name.suffix == ".html" and SIGNATURE.encode() in found):
                raise ExportError(text("course.in_the_way", path=path))


def export_course(
    folder: Path,
    notebooks: Path = NOTEBOOKS,
    runtime: Path | None = None,
    *,
    reveal: Path | None = None,
) -> None:
    """Write every page. Of the files already in `folder`, only earlier exports are replaced.

    `runtime` is the folder from `get_runtime`. Without it, the pages can only be read.
    `reveal` is the folder from `get_reveal`. Without it, there are no slides.
    """
    pages = {language: find_pages(notebooks, language) for language in LANGUAGES}
    every_page = [page for language in LANGUAGES for page in pages[language]]
    paths = [HOME, *(language / HOME for language in LANGUAGES), *(p.path for p in every_page)]
    refuse_to_replace_others(folder, dict.fromkeys(paths, SIGNATURE.encode()))  # before the wait

    assets, archive = Assets(), course_archive(notebooks)
    if runtime:
        assets.add_python(runtime, archive)
    if reveal:
        assets.add_slides(reveal)

    def make(page: Page) -> dict[Path, bytes]:
        try:
            return render_page(page, pages[page.language], assets, Path(course))
        except (CellError, CellExecutionError, LatexError) as error:
            details = strip_ansi(str(error))
            raise ExportError(text("course.failed", path=page.source, error=details)) from error

    with TemporaryDirectory(ignore_cleanup_errors=True) as course:
        ZipFile(BytesIO(archive)).extractall(course)
        workers, label = min(MOST_AT_ONCE, os.cpu_count() or 1), text("course.exporting")
        each = thread_map(make, every_page, max_workers=workers, desc=label, unit="", disable=None)
    made = {path: content for some in each for path, content in some.items()}
    homes = {language / HOME: language for language in LANGUAGES} | {HOME: get_language()}
    for path, language in homes.items():
        with speaking(language):
            decks = [page for page in pages[language] if page.deck_path in made]
            made[path] = render(
                "contents.html", path, pages=pages[language], decks=decks, assets=assets
            )

    assets.files[STORE] = render("store.html", STORE)
    files = assets.files | made  # in this order, so that no page comes before what it needs
    refuse_to_replace_others(folder, files)
    for name, content in files.items():
        write_whole(folder / name, content)
