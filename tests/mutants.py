"""Small changes to a solution, to find those that are wrong and yet pass its check."""

import ast
from copy import deepcopy
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from perceptron_lab import guard
from perceptron_lab.exercises.cases import random_cases

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
}


def changes(node):
    """What might stand in this node's place."""

    def like(*templates):
        return [ast.parse(t.format(f"({ast.unparse(node)})"), mode="eval").body for t in templates]

    if type(node) in SWAPS:
        return [other() for other in SWAPS[type(node)]]
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        return [ast.Constant(node.value + step) for step in (1, -1, 0.05, -0.05)]
    if isinstance(node, ast.UnaryOp):
        return [node.operand, *like("-abs({})")]
    if isinstance(node, ast.BinOp):
        return like("abs({})", "-{}")
    if isinstance(node, ast.AugAssign):
        return [ast.Assign([node.target], node.value, lineno=0)]
    if isinstance(node, ast.For):
        loops = [deepcopy(node) for _ in range(4)]
        for loop, part in zip(loops, ("1:", ":-1", "::-1"), strict=False):
            loop.iter = ast.parse(f"list({ast.unparse(node.iter)})[{part}]", mode="eval").body
        loops[-1].body.append(ast.Break())
        return loops
    return []


def mutants(code, method=None):
    """The code with one change each, inside its functions or inside this method."""
    tree = ast.parse(code)
    functions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))
    roots = [n for n in functions if method in (None, n.name)]
    for parent in [node for root in roots for node in ast.walk(root)]:
        for name, child in ast.iter_fields(parent):
            is_list = isinstance(child, list)
            holder, keys = (child, range(len(child))) if is_list else (vars(parent), [name])
            for key in keys:
                original = holder[key]
                for holder[key] in changes(original):
                    yield ast.unparse(tree)
                holder[key] = original


def nudged(value, random):
    """Off the grid that the check draws from. A 1 stays, because it may be the input x0."""
    if np.asarray(value).dtype != float:
        return value
    moved = np.where(np.equal(value, 1), 1, value * random.uniform(0.5, 1, np.shape(value)))
    return moved if isinstance(value, np.ndarray) else moved.tolist()


def wrong_but_passed(exercise, cell, names):
    """The changed line of each mutant that passes the check, but fails on fresh inputs."""
    *body, last = ast.parse(cell).body
    code, answer = ast.unparse(ast.Module(body, [])), ast.unparse(last.value.args[1])

    def made(source):
        exec(source, scope := dict(names))
        return eval(answer, scope)

    random = np.random.default_rng(1)
    fresh = random_cases(exercise.random_case, seed=1, sizes=range(1, 13))
    fresh += [{name: nudged(value, random) for name, value in case.items()} for case in fresh]
    stricter = replace(exercise, cases=fresh, random_case=None, mistakes=[], buggy=None)
    quick = replace(exercise, mistakes=[], buggy=None)
    assert (feedback := stricter.check(made(code))), feedback
    found = []
    for mutant in dict.fromkeys(mutants(code, getattr(exercise, "method", None))):
        with patch.object(guard, "SECONDS", 0.3):  # some never end
            passes = quick.check(made(mutant))
        if passes and not stricter.check(made(mutant)):
            lines = [line.strip() for line in mutant.splitlines() if line not in code.splitlines()]
            found.append("; ".join(lines))
    return found
