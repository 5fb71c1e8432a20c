"""The `perceptron-lab` command."""

import locale
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from ..language import LANGUAGES, get_language, set_language, text
from .editions import outdated, update
from .files import copy_missing
from .location import NOTEBOOKS
from .work_folder import PROGRESS

WORK_FOLDER = "perceptron-lab-work"


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # a log file's default encoding may lack Chinese
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    set_language(system_language())
    # Read on its own first, so that --help speaks the chosen language.
    first = new_parser("perceptron-lab", add_help=False)
    chosen, rest = first.parse_known_args(arguments, Namespace(lang=None))
    set_language(chosen.lang or get_language())
    try:
        if rest[:1] == ["export"]:
            export(rest[1:])
        elif rest[:1] == ["mark"]:
            mark(rest[1:])
        elif rest[:1] == ["worksheets"]:
            worksheets(rest[1:])
        else:
            launch(rest, chosen.lang)
    except OSError as error:
        sys.exit(text("course.file_error", error=error))
    except KeyboardInterrupt:
        sys.exit(text("course.interrupted"))


def system_language() -> str:
    name = locale.setlocale(locale.LC_CTYPE)  # only asks: "zh_CN...", or "Chinese..." on Windows
    return "zh" if name.startswith(("zh", "Chinese")) else "en"


def new_parser(command: str, add_help: bool = True) -> ArgumentParser:
    parser = ArgumentParser(command, add_help=add_help, allow_abbrev=False)
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=get_language(), help=text("course.help.lang")
    )
    return parser


def launch(arguments: list[str], chosen_language: str | None) -> None:
    parser = new_parser("perceptron-lab")
    parser.description, parser.epilog = text("course.help.launch"), text("course.help.more")
    parser.add_argument("--dir", type=Path, default=WORK_FOLDER, help=text("course.help.dir"))
    parser.add_argument("--copy-only", action="store_true", help=text("course.help.copy_only"))
    parser.add_argument("--update", action="store_true", help=text("course.help.update"))
    options, for_jupyterlab = parser.parse_known_args(arguments)
    if options.copy_only:
        parser.parse_args(arguments)  # with no JupyterLab to take it, an unknown option is wrong

    folder = options.dir.expanduser().resolve()
    added = copy_missing(NOTEBOOKS, folder)
    with suppress(OSError):  # in a read-only folder the lessons still work
        (folder / PROGRESS).mkdir(exist_ok=True)
    print(text("course.copied", folder=folder, added=len(added)))
    if (older := outdated(NOTEBOOKS, folder)) and options.update:
        print(text("course.updated", count=len(older), folder=update(NOTEBOOKS, folder, older)))
    elif older:
        names = ", ".join(dict.fromkeys(name.stem for name in older))
        print(text("course.outdated", names=names))
    sys.stdout.flush()
    if not options.copy_only:
        from .lab import open_lab

        open_lab(folder, chosen_language, for_jupyterlab)


def export(arguments: list[str]) -> None:
    parser = new_parser("perceptron-lab export")
    parser.description = text("course.help.export")
    parser.add_argument("folder", metavar="DIR", type=Path, help=text("course.help.export_dir"))
    folder = parser.parse_args(arguments).folder.expanduser().resolve()

    for key in folder.rglob("*.key.html"):
        sys.exit(text("paper.holds_keys", path=key))

    from .export import ExportError, export_course
    from .runtime import RuntimeUnavailable, get_reveal, get_runtime

    try:
        runtime, shortfall = get_runtime(), ""
    except RuntimeUnavailable as reason:
        runtime, shortfall = None, text("course.reading_only", reason=reason)
    try:
        reveal = get_reveal()
    except RuntimeUnavailable as reason:
        reveal, shortfall = None, f"{shortfall}\n{text('slides.left_out', reason=reason)}".strip()
    try:
        export_course(folder, runtime=runtime, reveal=reveal)
    except ExportError as error:
        sys.exit(str(error))
    if shortfall:
        print(shortfall, file=sys.stderr)
    print(text("course.exported", page=folder / "index.html"))


def mark(arguments: list[str]) -> None:
    from ..marking.command import run

    run(new_parser("perceptron-lab mark"), arguments)


def worksheets(arguments: list[str]) -> None:
    parser = new_parser("perceptron-lab worksheets")
    parser.description = text("paper.help.command")
    parser.add_argument("folder", metavar="DIR", type=Path, help=text("paper.help.folder"))
    parser.add_argument("--seed", metavar="N", type=int, default=0, help=text("paper.help.seed"))
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser().resolve()

    from .paper.printing import PaperError, write_worksheets

    try:
        write_worksheets(folder, options.seed)
    except PaperError as error:
        sys.exit(str(error))
    print(text("paper.done", sheets=folder / "sheets", keys=folder / "keys"))
