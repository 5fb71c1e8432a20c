"""`perceptron-lab mark`."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from ..course.runtime import RuntimeUnavailable
from ..homework.rules import CONVENTIONS, REDUCTIONS
from ..language import text
from . import workbook
from .files import MarkingError
from .marks import mark


def run(parser: ArgumentParser, arguments: list[str]) -> None:
    def path(typed: str) -> Path:
        return Path(typed).expanduser()

    parser.description = text("marking.help.about")
    parser.add_argument("folder", metavar="FOLDER", type=path, help=text("marking.help.folder"))
    parser.add_argument("--roster", metavar="FILE", type=path, help=text("marking.help.roster"))
    parser.add_argument("--out", type=path, default="marks.xlsx", help=text("marking.help.out"))
    rules = [*CONVENTIONS, *REDUCTIONS]
    parser.add_argument(
        "--accept", action="append", choices=rules, default=[], help=text("marking.help.accept")
    )
    options = parser.parse_args(arguments)
    if options.out.suffix.lower() != ".xlsx":
        parser.error(text("marking.errors.out"))
    options.out.parent.mkdir(parents=True, exist_ok=True)
    try:
        marks = mark(options.folder, options.roster, options.accept)
    except (MarkingError, RuntimeUnavailable) as error:
        sys.exit(str(error))
    saved = workbook.save(marks, options.out)
    if saved != options.out:
        print(text("marking.kept", path=options.out))
    counts = {"marked": len(marks.marked), "flagged": sum(bool(one.flags) for one in marks.marked)}
    print(text("marking.done", unread=len(marks.unread), path=saved.resolve(), **counts))
