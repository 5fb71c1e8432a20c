"""The few statements of a notebook that one answer needs. Nothing here runs them."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

import perceptron_lab

MAGIC = re.compile(r"^[ \t]*([%!?] ?[%a-zA-Z].*|[\w.]+\?+)$", re.MULTILINE)
CHANGES_ITS_OWNER = {"append", "extend", "insert", "update", "pop", "remove", "sort", "reverse"}
DEFINITIONS = ast.FunctionDef, ast.ClassDef
IMPORTS = ast.Import, ast.ImportFrom
COURSE_NAMES = {"work", "perceptron_lab", *perceptron_lab.__all__}
KEY_PARTS = {"expected", "reference", "judge", "reading", "mistakes"}
FIRST_CELL = "import numpy as np\nfrom itertools import product"  # in case theirs is broken
UNPARSEABLE = SyntaxError, ValueError, RecursionError, MemoryError


@dataclass
class Statement:
    node: ast.stmt
    source: str  # with no comments or annotations
    binds: set[str]  # what came before is then lost
    changes: set[str]
    reads: set[str]
    reads_when_called: set[str]
    passes: dict[str, set[str]]  # the variables given to each function, which might change them


@dataclass(frozen=True)
class Program:
    """Statements to run, and then the expression whose value is the answer."""

    statements: tuple[str, ...]
    expression: str
    undefined: frozenset[str] = frozenset()

    @property
    def source(self) -> str:
        return "\n".join([*self.statements, self.expression])

    @property
    def shown(self) -> str:
        """The student's own part."""
        own = [line for line in self.statements if line not in FIRST_CELL.splitlines()]
        return "\n".join(own) or self.expression

    @property
    def borrowed(self) -> str:
        """ "key" or "model" if it uses the course's own code, and otherwise nothing."""
        nodes = list(ast.walk(ast.parse(self.source)))
        modules = [module for node in nodes for module in imported(node)]
        ours = [module for module in modules if module.partition(".")[0] == "perceptron_lab"]
        if not ours and not self.undefined & COURSE_NAMES:
            return ""
        parts = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        return "key" if parts & KEY_PARTS or any(".marking" in name for name in ours) else "model"


def imported(node: ast.AST) -> list[str]:
    """Such as ["numpy.exp"] for `from numpy import exp`."""
    if isinstance(node, ast.ImportFrom):
        return [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def statements_of(cell: str) -> list[Statement]:
    """Raises one of UNPARSEABLE if the cell is not Python, apart from Jupyter's own lines."""
    with warnings.catch_warnings(action="ignore"):  # such as of "\d"
        try:
            tree = ast.parse(cell)
        except SyntaxError:
            tree = ast.parse(dedent(MAGIC.sub("", cell)))
        return [_described(node) for whole in tree.body for node in _separately(whole)]


def _separately(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import):
        yield from (ast.Import([alias]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (ast.ImportFrom(node.module, [alias], node.level) for alias in node.names)
    else:
        yield node


def _described(node: ast.stmt) -> Statement:
    changed, passes = set(), dict[str, set[str]]()
    for part in ast.walk(node):
        if isinstance(part, ast.arg):
            part.annotation = None
        elif isinstance(part, ast.FunctionDef):
            part.returns = None
        if isinstance(node, DEFINITIONS):
            continue
        if isinstance(part, ast.Subscript | ast.Attribute) and isinstance(part.ctx, ast.Store):
            changed |= _names(part.value)
        elif isinstance(part, ast.Expr) and isinstance(call := part.value, ast.Call):
            if isinstance(call.func, ast.Attribute) and call.func.attr in CHANGES_ITS_OWNER:
                changed |= _names(call.func.value)
            elif isinstance(call.func, ast.Name):
                passes.setdefault(call.func.id, set()).update(*map(_names, call.args))
    source = ast.unparse(node)
    table = symtable.symtable(source, "cell", "exec")
    symbols = table.get_symbols()
    assigned = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    is_certain = isinstance(node, (ast.Assign, *DEFINITIONS, *IMPORTS))
    binds = assigned if is_certain else set()
    return Statement(node, source, binds, assigned | changed, reads, _globals_in(table), passes)


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _globals_in(table: symtable.SymbolTable) -> set[str]:
    found = set()
    for inner in table.get_children():
        found |= {s.get_name() for s in inner.get_symbols() if s.is_global()} | _globals_in(inner)
    return found


def program_for(expression: str, statements: list[Statement], place: int) -> Program:
    """For the value that `expression` has just before the statement at `place`.

    Cells can be run in any order, so a name that is not defined above is looked for below.
    """
    imports = [s for s in statements if isinstance(s.node, IMPORTS)]
    order = [*statements_of(FIRST_CELL), *imports, *statements[place:], *statements[:place]]
    functions = {s.node.name for s in statements if isinstance(s.node, ast.FunctionDef)}
    [last] = statements_of(expression)
    at_the_end, more = set[str](), last.reads | last.reads_when_called
    kept, wanted = list[Statement](), set[str]()
    while not more <= at_the_end:
        at_the_end |= more
        kept, wanted = [], set(at_the_end)
        for statement in reversed(order):
            passed = [names for name, names in statement.passes.items() if name in functions]
            if wanted & statement.changes.union(*passed):
                kept.append(statement)
                wanted = (wanted - statement.binds) | statement.reads | statement.reads_when_called
                more |= statement.reads_when_called
    undefined = wanted.difference(dir(builtins), *(statement.changes for statement in kept))
    if undefined:
        kept += [s for s in imports if s.source.endswith("*") and "perceptron_lab" not in s.source]
    return Program(tuple(s.source for s in reversed(kept)), expression, frozenset(undefined))
