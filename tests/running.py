"""Run notebook cells in this process, as a kernel would."""

import ast


def run(code, names):
    """Run a cell and return the value of its last line, as Jupyter shows it."""
    *body, last = ast.parse(code).body
    if not isinstance(last, ast.Expr):
        return exec(code, names)
    exec(compile(ast.Module(body, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
