"""Homework notebooks, filled in as a student would fill them in."""

import inspect
import json
import re

from lessons import build
from lessons.homework.answers import ASSIGNMENTS
from perceptron_lab.marking import key
from perceptron_lab.notebook import brief

VARIABLES = ["sums, outputs", "final_weights", "loss, new_weights", "z, p, loss"]


def solved(homework, number, language="en", *, working="", explanation="", **answers):
    """All right, apart from the `by_hand`, `code` or `goal` given in place of an answer."""
    kind, function = list(ASSIGNMENTS.items())[homework - 1]
    work = kind(number)
    right = {
        "by_hand": f"{VARIABLES[homework - 1]} = {brief(work.by_hand.expected)}",
        "code": inspect.getsource(function).replace("Array", "np.ndarray"),
        "goal": key.one_way(work, key.solved_explorer(work)).partition("\n")[2],
    }
    notebook = untouched(homework, number, language)
    for task, answer in (right | answers).items():
        cell = cell_with(notebook, f"work.check_{task}")
        cell["source"] = f"{answer}\n\n{cell['source'].splitlines()[-1]}"
    prompts = [cell for cell in notebook["cells"] if re.match(r"\*\*(My|我的)", cell["source"])]
    for cell, words in zip(prompts, (working, explanation), strict=True):
        cell["source"] += f"\n\n{words}"
    return notebook


def untouched(homework, number, language="en"):
    [path] = (build.NOTEBOOKS / language / "homework").glob(f"{homework}_*.ipynb")
    notebook = json.loads(path.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"]).replace('number=""', f'number="{number}"')
    return notebook


def cell_with(notebook, words):
    return next(cell for cell in notebook["cells"] if words in cell["source"])


def new_cell(source, kind="code"):
    return {"cell_type": kind, "metadata": {}, "source": source}


def write(folder, notebooks):
    for name, notebook in notebooks.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_raw = isinstance(notebook, bytes)
        (folder / name).write_bytes(notebook if is_raw else json.dumps(notebook).encode())
    return folder
