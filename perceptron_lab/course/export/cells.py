"""A notebook that has been run, as the parts of a page."""

from dataclasses import dataclass, field

from nbformat import NotebookNode

from ...exercises import find
from ...exercises.finding import CHECK_CALL


@dataclass
class Exercise:
    """The stub that a learner would fill in, and the help that is folded away under it."""

    stub: str
    hints: list[str]
    solution: list[NotebookNode] = field(default_factory=list)


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def parts(solved: NotebookNode, learners: NotebookNode) -> list[NotebookNode | Exercise]:
    """The solved edition's cells, with each solution gathered under its stub."""
    stubs = (cell.source for cell in learners.cells if tagged(cell, "exercise"))
    found: list[NotebookNode | Exercise] = []
    for cell in solved.cells:
        if not tagged(cell, "solution"):
            found.append(cell)
            continue
        if cell.cell_type == "code":  # a solution is its code, then the explanation
            [name] = CHECK_CALL.findall(cell.source)
            exercise = Exercise(next(stubs), [str(words) for words in find(name).hints])
            found.append(exercise)
        exercise.solution.append(cell)
    return found
