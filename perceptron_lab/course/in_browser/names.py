"""Which global names a piece of code reads and changes, and so which cells a cell depends on."""

import ast
import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

BRANCHING = ast.If | ast.For | ast.While | ast.Try | ast.Match


@dataclass
class Names:
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # whenever one of its functions is called
    binds: set[str] = field(default_factory=set)
    always_binds: set[str] = field(default_factory=set)
    alters: set[str] = field(default_factory=set)  # as in w[0] = 1 and model.fit(X, y)
    imports: set[str] = field(default_factory=set)


@lru_cache(500)
def names_in(source: str) -> Names:
    tree, names = ast.parse(source), Names()
    for statement in tree.body:
        code, bound = compile(ast.Module([statement], []), "cell", "exec"), set(names.always_binds)
        for instruction in dis.get_instructions(code):
            if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
                bound.add(instruction.argval)
            elif instruction.opname == "LOAD_NAME" and instruction.argval not in bound:
                names.reads.add(instruction.argval)
        names.reads_later |= (by_functions := set(_read_by_functions(code)))
        names.reads |= by_functions - names.always_binds
        names.binds |= bound
        if not isinstance(statement, BRANCHING):
            names.always_binds = bound
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            names.imports.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            names.alters.add(_owner(node.func))
        elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            names.alters.add(_owner(node))
    names.alters &= names.reads
    return names


def needed(cells: Sequence[Names], place: int) -> list[int]:
    """The earlier cells that must have run. The first always must: it sets the lesson up."""
    earlier = cells[:place]
    modules = {name for cell in earlier for name in cell.imports}  # np.sum(x) leaves np as it was
    wanted, found = set(cells[place].reads), {0} if place else set()
    while more := {
        number
        for number, cell in enumerate(earlier)
        if number not in found and wanted & (cell.binds | cell.alters - modules)
    }:
        found |= more
        wanted.update(*(earlier[number].reads | earlier[number].reads_later for number in more))
    return sorted(found)


def providers(cells: Sequence[Names], place: int) -> list[int]:
    """For each name that a cell reads, even through a function, the last cell above to bind it."""
    last = {name: number for number, cell in enumerate(cells[:place]) for name in cell.binds}
    wanted, found = cells[place].reads, set[int]()
    while more := {last[name] for name in wanted if name in last} - found:
        found |= more
        wanted = {name for number in more for name in cells[number].reads_later}
    return sorted(found)


def _read_by_functions(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            for instruction in dis.get_instructions(inner):
                if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    yield instruction.argval
            yield from _read_by_functions(inner)


def _owner(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
