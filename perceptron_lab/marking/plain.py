"""Which programs may share an interpreter, which takes seconds to start.

The sandbox holds every program. This only keeps students from one another: a plain program
can reach nothing that outlives it, and any other gets an interpreter to itself.
"""

import ast
import builtins

from .programs import imported

MODULES = {"numpy", "math", "itertools", "copy"}
BUILTINS = """
    abs all any bool dict divmod enumerate filter float int isinstance len list map max min pow
    print range reversed round set sorted str sum tuple zip bin Exception ValueError
""".split()  # noqa: SIM905
# None of these leads to a frame, a namespace, uninitialised memory, or a setting to change.
ATTRIBUTES = """
    T abs absolute add all allclose any append arange argmax argmin around array array_equal
    asarray astype average c_ ceil clip column_stack concatenate copy count count_nonzero cumsum
    deepcopy divide dot dtype e einsum equal exp extend flatten float32 float64 floor fsum full
    greater greater_equal heaviside hstack index inf inner insert int32 int64 isclose item items
    join keys less less_equal linalg log log10 log1p log2 logaddexp logical_and logical_not
    logical_or matmul max maximum mean min minimum multiply ndim negative newaxis norm not_equal
    ones ones_like outer pi pop pow power prod product ravel reshape round shape sign size sqrt
    square squeeze stack subtract sum tanh tolist transpose update values vdot vstack where
    zeros zeros_like zfill
""".split()  # noqa: SIM905
ALL_BUILTINS = {*dir(builtins), "copyright", "credits", "exit", "help", "license", "quit"}
# A class or a generator function can leave code behind that runs later; `match` reads attributes.
LINGERING = ast.ClassDef, ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef, ast.Match


def is_plain(source: str) -> bool:
    return all(map(_is_plain, ast.walk(ast.parse(source))))


def _is_plain(node: ast.AST) -> bool:
    if isinstance(node, ast.Name):
        return node.id in BUILTINS or not (node.id in ALL_BUILTINS or node.id.startswith("__"))
    if isinstance(node, ast.Attribute):
        return node.attr in ATTRIBUTES and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.keyword):
        return node.arg not in (None, "where")  # numpy leaves the other places uninitialised
    names = (name.partition(".") for name in imported(node))
    is_known = all(module in MODULES and part in {"", *ATTRIBUTES} for module, _, part in names)
    return is_known and not isinstance(node, LINGERING)
