"""Build the notebooks from the lessons: python lessons/build.py [--force] [NAME_PREFIX ...]"""

import argparse
import re
import shutil
from base64 import b64encode
from copy import deepcopy
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from perceptron_lab.course.editions import edition_of
from perceptron_lab.course.running import run
from perceptron_lab.exercises import Choice, find
from perceptron_lab.exercises.finding import CHECK_CALL
from perceptron_lab.language import LANGUAGES, speaking, text

LESSONS = Path(__file__).parent
NOTEBOOKS = LESSONS.parent / "notebooks"
GLOSSARY = LESSONS / "glossary.md"
COMPANIONS = {"en": LESSONS / "companion.md", "zh": LESSONS / "companion.zh.md"}
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
WIDGET = "application/vnd.jupyter.widget-view+json"
ILLUSTRATION = re.compile(r"\(attachment:((\w+)\.(\w+)(?:-(\w+))?\.png)\)")


def lessons() -> list[Path]:
    return sorted(LESSONS.glob("*/lesson.md"))


def name_of(source: Path) -> str:
    """Such as "04_adaline" or "homework/3_adaline"."""
    return source.relative_to(LESSONS).as_posix().removesuffix("/lesson.md").removesuffix(".md")


def sources() -> list[Path]:
    """Lessons, then the notebooks that get no solutions edition: homework and demos."""
    extras = [*LESSONS.glob("homework/*.md"), *LESSONS.glob("demos/*.md")]
    return lessons() + sorted(extras)


def read(source: Path) -> list[NotebookNode]:
    """Its cells, with each choice written out and each folded cell folded."""
    cells: list[NotebookNode] = []
    for cell in jupytext.reads(source.read_text(encoding="utf-8"), fmt="md").cells:
        tags = cell.metadata.get("tags", [])
        if "folded" in tags:
            tags.remove("folded")
            with speaking("zh" if "zh" in tags else "en"):
                summary = f"<summary>{text('exercises.folded')}</summary>"
            cell.source = f"<details>{summary}\n\n{cell.source}\n\n</details>"
        cells += choice_cells(*CHECK_CALL.findall(cell.source)) if "choice" in tags else [cell]
    return cells


def choice_cells(name: str) -> list[NotebookNode]:
    """The question, the stub, the solution and its explanation, as any other exercise has."""
    choice = find(name)
    assert isinstance(choice, Choice), name
    questions, explanations = [], []
    for language in LANGUAGES:
        with speaking(language):
            asked, reply = choice.markdown(), str(choice.options[choice.right].reply)
        questions.append(new_markdown_cell(asked, metadata={"tags": [language]}))
        explanations.append(new_markdown_cell(reply, metadata={"tags": [language, "solution"]}))
    answers = [
        new_code_cell(f'check("{name}", "{letter}")', metadata={"tags": [tag]})
        for tag, letter in (("exercise", "..."), ("solution", choice.letters[choice.right]))
    ]
    return [*questions, *answers, *explanations]


def edition(source: Path, language: str, solved: bool) -> NotebookNode:
    """One language's cells, with either the exercises or their solutions."""
    left_out = (set(LANGUAGES) - {language}) | {"exercise" if solved else "solution"}
    notebook = nbformat.v4.new_notebook(metadata=deepcopy(METADATA))
    for cell in read(source):
        tags = cell.metadata.get("tags", [])
        if left_out.intersection(tags):
            continue
        if solved and "solved_epoch" in cell.metadata:
            cell.source = cell.source.replace("epoch=0", f"epoch={cell.metadata.solved_epoch}")
        kept = [tag for tag in tags if tag not in LANGUAGES]
        cell.metadata = {"tags": kept} if kept else {}
        cell.source = cell.source.replace('start_lesson("en")', f'start_lesson("{language}")')
        twins = sum(other.source == cell.source for other in notebook.cells)
        cell.id = sha256(f"{twins}{cell.source}".encode()).hexdigest()[:12]
        notebook.cells.append(cell)
    notebook.metadata.edition = edition_of(cell.id for cell in notebook.cells)
    return notebook


def targets(source: Path, language: str) -> dict[Path, bool]:
    """Each notebook built from a source, and whether it is the solved edition."""
    name = f"{name_of(source)}.ipynb"
    found = {NOTEBOOKS / language / name: False}
    if source.name == "lesson.md":
        found[NOTEBOOKS / language / "solutions" / name] = True
    return found


def without_outputs(notebook: NotebookNode) -> NotebookNode:
    """What the source alone decides. Pictures differ from one matplotlib to the next."""
    bare = deepcopy(notebook)
    for cell in bare.cells:
        cell.pop("attachments", None)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    return bare


def illustrate(notebook: NotebookNode, folder: Path, language: str) -> None:
    """Draw the pictures that the prose links, so that they show before any cell has run."""
    for cell in notebook.cells:
        for name, module, function, argument in ILLUSTRATION.findall(cell.source):
            is_own = (folder / f"{module}.py").exists()
            package = f"lessons.{folder.name}" if is_own else "lessons"
            draw = getattr(import_module(f"{package}.{module}"), function)
            with speaking(language):
                png = (draw(argument) if argument else draw())._repr_png_()
            cell.setdefault("attachments", {})[name] = {"image/png": b64encode(png).decode()}


def execute(notebook: NotebookNode) -> None:
    """Run it, and keep each explorer's picture but no widget: a saved one cannot come back."""
    metadata = deepcopy(notebook.metadata)
    run(notebook)
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)


def build(source: Path, force: bool) -> None:
    for language in LANGUAGES:
        for path, solved in targets(source, language).items():
            notebook = edition(source, language, solved)
            is_fresh = path.exists() and without_outputs(nbformat.read(path, 4)) == notebook
            if is_fresh and not force:
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            illustrate(notebook, source.parent, language)
            if solved:
                execute(notebook)
            path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
            print(path.relative_to(NOTEBOOKS.parent))


def copy_reference_pages() -> None:
    """Put the glossary and the companion beside each edition of the lessons, which link to them."""
    for language in LANGUAGES:
        for folder in (NOTEBOOKS / language, NOTEBOOKS / language / "solutions"):
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(GLOSSARY, folder / GLOSSARY.name)
            shutil.copyfile(COMPANIONS[language], folder / "companion.md")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="such as 02 or homework")
    parser.add_argument("--force", action="store_true", help="run unchanged lessons too")
    options = parser.parse_args()
    copy_reference_pages()
    for source in sources():
        if name_of(source).startswith(tuple(options.prefixes)):
            build(source, options.force)


if __name__ == "__main__":
    main()
