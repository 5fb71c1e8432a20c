"""What a handed-in notebook holds: whose it is, its answers as programs, and its prose."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..homework import (
    AdalineHomework,
    Assignment,
    LogisticHomework,
    NeuronHomework,
    PerceptronHomework,
)
from ..homework.student import tidied
from ..language import text
from .files import File
from .programs import UNPARSEABLE, Program, Statement, program_for, statements_of

# The names in each notebook's answer cells.
ANSWERS: dict[type[Assignment], tuple[str, str]] = {
    NeuronHomework: ("(sums, outputs)", "count_firing"),
    PerceptronHomework: ("final_weights", "count_updates"),
    AdalineHomework: ("(loss, new_weights)", "loss_curve"),
    LogisticHomework: ("[z, p, loss]", "one_epoch"),
}
READING = "first_loss"
MOST_CODE, MOST_STATEMENTS = 200_000, 1_000  # an untouched notebook has 600 characters and 20

HEADING = re.compile(r"\s*#+\s*(?:Task (\d)|第 ?(\d) ?题|Hand in|交作业)")
QUESTION = re.compile(r".*(?:marks\)|分）)\s*.*")  # a heading of ours, and the paragraph under it
PROMPT = re.compile(
    r"\s*\*\*(?:(My working|我的计算过程)|My answer|我的回答)\*\*(?: ?[(（].*?[)）])?[:：]?"
)
QUESTION_END = re.compile(r"three to five sentences\.|用三到五句话回答。")
PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]*\)?")


class Unreadable(Exception):
    """Why a file cannot be marked."""


class Cell(NamedTuple):
    is_code: bool
    source: str
    is_tagged: bool


class Broken(NamedTuple):
    source: str
    error: str


@dataclass
class HandIn:
    file: str
    cells: list[Cell]
    kind: type[Assignment]
    number: str = ""
    settings: dict[str, Any] = field(default_factory=dict)  # convention and reduction
    statements: list[Statement] = field(default_factory=list)
    tagged: set[int] = field(default_factory=set)  # the places of the answer cells' statements
    broken: list[Broken] = field(default_factory=list)

    @property
    def homework(self) -> int:
        return 1 + list(ANSWERS).index(self.kind)

    @property
    def asks_for_reading(self) -> bool:
        """The first release did not. Today's notebook names it in three cells, so deleting it
        from the answer does not pass one off as the other."""
        return self.kind is AdalineHomework and any(READING in cell.source for cell in self.cells)

    def programs(self, task: str) -> list[Program]:
        """The answer as its own cell checks it, as it was last checked, and as it is at the end.

        `task` is "by_hand", "code", "goal" or "reading". Usually all three are one program.
        """
        method, argument = ("check_goal", 1) if task == "reading" else (f"check_{task}", 0)
        names = (*ANSWERS[self.kind], "settings", READING)
        usual = dict(zip(("by_hand", "code", "goal", "reading"), names, strict=True))[task]
        checks = [
            (ast.unparse(call.args[argument]), place)
            for place, call in self._calls(method)
            if len(call.args) > argument and not isinstance(call.args[argument], ast.Starred)
        ]
        in_its_cell = [check for check in checks if check[1] in self.tagged]
        tried = [*in_its_cell[-1:], *checks[-1:], (usual, len(self.statements))]
        found = (program_for(expression, self.statements, place) for expression, place in tried)
        return list(dict.fromkeys(found))

    def syntax_error(self, task: str, programs: list[Program]) -> Broken | None:
        """The cell that is not Python, if this task is in it or needs a name from it."""
        words = {f"check_{task}"}.union(*(program.undefined for program in programs))
        return next((b for b in self.broken if words & set(re.findall(r"\w+", b.source))), None)

    def prose(self, task: int) -> str:
        """What the student wrote under a task, in any cell, without the notebook's own words."""
        return "\n".join(words for under, words in self._written() if under == task and words)

    def _written(self) -> Iterator[tuple[int, str]]:
        task = 0
        for is_code, words, _ in self.cells:
            if is_code and re.search(r"\.(show_numbers|report|check_\w+)\(", words):
                words = "\n".join(re.findall(r"#.*", words))
            elif not is_code and (heading := HEADING.match(words)):
                task = int(heading[1] or heading[2] or 0)
                if question := QUESTION.match(words):
                    words = words[(QUESTION_END.search(words) or question).end() :]
            elif prompt := PROMPT.match(words):
                task, words = 1 if prompt[1] else 4, words[prompt.end() :]
            yield task, PICTURE.sub(text("marking.picture"), words).strip()

    def _calls(self, name: str) -> Iterator[tuple[int, ast.Call]]:
        for place, statement in enumerate(self.statements):
            for node in ast.walk(statement.node) if name in statement.source else ():
                if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == name:
                    yield place, node

    def _read_code(self) -> None:
        for cell in self.cells:
            try:
                found = statements_of(cell.source) if cell.is_code else []
            except UNPARSEABLE as error:
                line = (getattr(error, "text", "") or "").strip()
                said = f"{type(error).__name__}: {getattr(error, 'msg', error)}\n{line}"
                self.broken.append(Broken(cell.source, said))
                continue
            if cell.is_tagged:
                self.tagged.update(range(len(self.statements), len(self.statements) + len(found)))
            self.statements += found

    def _read_number(self) -> None:
        """From the last call that has one. It is read as text, since it decides the questions."""
        for cell in self.broken:  # such as by a number with a leading zero and no quotes
            if typed := re.search(r"student_number\s*=\W*(\w+)", cell.source):
                self.number = tidied(typed[1])
            self.settings |= re.findall(r"(convention|reduction)\s*=\W*(\w+)", cell.source)
        for place, call in self._calls(self.kind.__name__):
            given = dict(
                zip(("student_number", "convention", "reduction"), call.args, strict=False)
            )
            given |= {keyword.arg or "": keyword.value for keyword in call.keywords}
            values = {name: self._literal(node, place) for name, node in given.items()}
            if (number := tidied(values.pop("student_number", ""))) or not self.number:
                self.number, self.settings = number, values

    def _literal(self, node: ast.expr, place: int) -> Any:
        if isinstance(node, ast.Name):
            earlier = [s.node for s in self.statements[:place] if node.id in s.binds]
            node = getattr(earlier[-1], "value", node) if earlier else node
        return node.value if isinstance(node, ast.Constant) else None


def read(file: File) -> HandIn:
    cells = _cells(file)
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    if len(code) > MOST_CODE:
        raise Unreadable(text("marking.unread.too_much_code"))
    kinds = [kind for kind in ANSWERS if re.search(rf"{kind.__name__}\s*\(", code)]
    if not kinds and ".check_code(" in code:  # the first cell was deleted
        kinds = [kind for kind, (_, function) in ANSWERS.items() if function in code]
    if len(kinds) != 1:
        raise Unreadable(text(f"marking.unread.{'several' if kinds else 'no_homework'}"))
    hand_in = HandIn(file.name, cells, kinds[0])
    hand_in._read_code()
    if len(hand_in.statements) > MOST_STATEMENTS:
        raise Unreadable(text("marking.unread.too_much_code"))
    hand_in._read_number()
    return hand_in


def _cells(file: File) -> list[Cell]:
    if file.problem:
        raise Unreadable(file.problem)
    with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return [
            Cell(
                cell["cell_type"] == "code",
                "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode(),
                "exercise" in cell.get("metadata", {}).get("tags", []),
            )
            for cell in json.loads(file.content)["cells"]
        ]
    ending = file.name.lower().rpartition(".")[2]
    why = {"ipynb": "broken", "rar": "archive", "7z": "archive", "zip": "archive"}
    raise Unreadable(text(f"marking.unread.{why.get(ending, 'not_a_notebook')}"))
