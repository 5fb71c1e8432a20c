"""A notebook and what its cells showed, as the parts of a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from nbformat import NotebookNode

from ...exercises import Choice, find
from ...exercises.finding import CHECK_CALL
from ...explorer.wire import Json

PLACE_TO_WRITE = re.compile(r" ?[(（](?:double-click here|双击这里)[^)）]*[)）]")


@dataclass
class Text:
    cell: NotebookNode
    answer: int = 0  # the number of the written answer that it asks for

    @property
    def markdown(self) -> str:
        return PLACE_TO_WRITE.sub("", self.cell.source)


@dataclass
class Code:
    cell: NotebookNode
    outputs: list[Json]
    fingerprint: str
    needs: str  # a package that a page lacks
    exercise: str = ""
    hints: list[str] = field(default_factory=list)
    solution: list[NotebookNode] = field(default_factory=list)
    choice: Choice | None = None


def tagged(cell: Any, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def exercise_names(notebook: NotebookNode, page_name: str) -> dict[str, str]:
    """By cell id. Homework's tasks have no names of their own, so they are numbered."""
    stubs = (cell for cell in notebook.cells if tagged(cell, "exercise"))
    return {
        cell.id: [*CHECK_CALL.findall(cell.source), f"{page_name}-{number}"][0]
        for number, cell in enumerate(stubs, start=1)
    }


def parts(
    notebook: NotebookNode, names: dict[str, str], finished: dict[str, Json], saved: NotebookNode
) -> list[Text | Code]:
    """`saved` was run in Jupyter. It has the solutions, and the outputs that a page cannot make."""
    solutions = _solutions(saved)
    twins = (cell for cell in saved.cells if cell.cell_type == "code")  # a stub's is its solution
    found: list[Text | Code] = []
    answers = count(1)
    for cell in notebook.cells:
        if cell.cell_type != "code":
            found.append(Text(cell, next(answers) if PLACE_TO_WRITE.search(cell.source) else 0))
            continue
        event, name, twin = finished[cell.id], names.get(cell.id, ""), next(twins)
        code = Code(cell, event["outputs"], event["fingerprint"], event["needs"], name)
        if code.needs:
            code.outputs = [] if name else list(saved_outputs(twin))
        elif name and "isSolved" in event:
            code.outputs = code.outputs[:-1]  # nobody needs telling that they have not begun
        elif event["readsRecord"]:
            code.fingerprint = ""  # as progress() does: the page must work it out for its reader
        if name in solutions:
            exercise = find(name)
            code.hints, code.solution = [str(words) for words in exercise.hints], solutions[name]
            if isinstance(exercise, Choice):
                code.choice = exercise
                found.pop()  # the question as prose
        found.append(code)
    return found


def saved_outputs(cell: NotebookNode) -> Iterator[Json]:
    """Jupyter's outputs, in the form that a page's Python gives its own."""
    for output in cell.outputs:
        data = output.get("data") or {"text/plain": output.text}
        for form in ("text/html", "text/markdown", "image/png", "text/plain"):
            if form in data:
                yield {form.partition("/")[2]: data[form]}
                break


def _solutions(solved: NotebookNode) -> dict[str, list[NotebookNode]]:
    found: dict[str, list[NotebookNode]] = {}
    for cell in solved.cells:
        if tagged(cell, "solution"):
            if cell.cell_type == "code":  # a solution is its code, then the explanation
                [name] = CHECK_CALL.findall(cell.source)
            found.setdefault(name, []).append(cell)
    return found
