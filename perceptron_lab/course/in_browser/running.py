"""Running one cell as a notebook would, but going on past what needs a package that a page lacks.

So a cell that imports matplotlib, or that both computes and draws, still gives values to the rest.
"""

import ast
import linecache
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from copy import copy
from dataclasses import dataclass, field
from io import StringIO
from typing import Any

from .names import names_in

MOST_PRINTED = 20_000  # characters
CELL = "cell "  # how the file name of each cell begins

_missed: list[str] = []  # the packages that the present statement has tried to use


class Absent:
    """Stands for a package that is not here, or for anything made with it."""

    def __init__(self, package: str) -> None:
        self.package_needed = package

    def _use(self, *_: Any, **__: Any) -> Any:
        _missed.append(self.package_needed)
        return self

    __call__ = __getitem__ = __setitem__ = __enter__ = _use

    def __exit__(self, *_: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        self._use()
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __repr__(self) -> str:
        return self._use().package_needed


class Printed(StringIO):
    def write(self, words: str) -> int:
        room = MOST_PRINTED - self.tell()
        if room >= 0:
            super().write(words if len(words) <= room else words[:room] + "…")
        return len(words)


@dataclass
class Result:
    outputs: list[Any] = field(default_factory=list)
    error: BaseException | None = None
    needs: str = ""  # a package that the cell tried to use


def run(source: str, name: str, namespace: dict[str, Any], show: Callable[[Any], Any]) -> Result:
    """`show` turns each displayed value, or Printed text, into an output."""
    result, printed, filename = Result(), Printed(), CELL + name
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)

    def display(*values: Any) -> None:
        if printed.tell():
            result.outputs.append(show(printed))
            printed.seek(printed.truncate(0))
        result.outputs += map(show, values)

    def execute(statement: ast.stmt, is_last: bool) -> None:
        if is_last and isinstance(statement, ast.Expr) and not source.rstrip().endswith(";"):
            value = eval(compile(ast.Expression(statement.value), filename, "eval"), namespace)
            display(*([] if value is None else [value]))
        else:
            exec(compile(ast.Module([statement], []), filename, "exec"), namespace)
            display()

    namespace["display"] = display
    try:
        compile(source, filename, "exec")  # a slip anywhere in the cell stops all of it
        statements = list(_statements(ast.parse(source)))
        with redirect_stdout(printed), redirect_stderr(printed):
            for statement in statements:
                kept = len(result.outputs)
                package = _attempt(statement, statement is statements[-1], execute, namespace)
                if package and not isinstance(statement, ast.Import | ast.ImportFrom):
                    display()
                    del result.outputs[kept:]
                    result.needs = result.needs or package
    except BaseException as error:  # exit() too
        display()
        result.error = error
    return result


def _statements(cell: ast.Module) -> Iterator[ast.stmt]:
    """With each imported name on its own, so that a missing one does not take the others along."""
    for statement in cell.body:
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            yield statement
            continue
        for alias in statement.names:
            if (getattr(statement, "module", ""), alias.name) != ("IPython.display", "display"):
                single = copy(statement)
                single.names = [alias]
                yield single


def _attempt(
    statement: ast.stmt,
    is_last: bool,
    execute: Callable[[ast.stmt, bool], None],
    namespace: dict[str, Any],
) -> str:
    """The package that the statement lacked, if any. What it then failed to make is Absent too."""
    _missed.clear()
    try:
        execute(statement, is_last)
    except ModuleNotFoundError as error:
        _missed.append(str(error.name).partition(".")[0])
    except Exception:
        _missed.extend(_absent_among(ast.unparse(statement), namespace))
        if not _missed:
            raise
    else:
        return _missed[0] if _missed else ""
    namespace.update(dict.fromkeys(names_in(ast.unparse(statement)).binds, Absent(_missed[0])))
    return _missed[0]


def _absent_among(source: str, namespace: dict[str, Any]) -> list[str]:
    values = map(namespace.get, names_in(source).reads)
    return [value.package_needed for value in values if isinstance(value, Absent)]
