"""Bad input names its cause, and every string exists in both languages."""

import ast
import re
from string import Formatter

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont

from perceptron_lab import Adaline, MPNeuron, Perceptron, datasets, explore, set_language
from perceptron_lab.course.location import LESSONS
from perceptron_lab.figures.style import FONT_FILE
from perceptron_lab.language import STRINGS, catalogue

X, Y = [[0, 0], [1, 0], [0, 1]], [0, 1, 1]
FRAME = pd.DataFrame(X, columns=["a", "b"])
IRIS = datasets.iris()
BAD_CALLS = {
    r"X\[1, 0\] is nan": lambda: Adaline().fit([[0], [np.nan]], [0, 1]),
    r"X\[0, 0\] is inf": lambda: Adaline().fit([[np.inf], [1]], [0, 1]),
    r"X\[1, 1\] is 'tall'": lambda: Adaline().fit([[0, 1], [1, "tall"]], [0, 1]),
    r"X\[0, 0\] is None": lambda: Adaline().fit([[None], [1]], [0, 1]),
    "beyond the limit": lambda: Adaline().fit([[1e200], [1]], [0, 1]),
    "differ too little": lambda: Adaline().fit([[1e13], [1e13 + 1]], [0, 1]),
    "different lengths": lambda: Adaline().fit([[0], [1, 2]], [0, 1]),
    "2-D table": lambda: Adaline().fit([0, 1, 2], Y),
    "list of 3 labels": lambda: Adaline().fit(X, [0, 1]),
    "only one class": lambda: Adaline().fit(X, [1, 1, 1]),
    r"3 classes \('a', 'b', 'c'\)": lambda: Adaline().fit(X, ["a", "b", "c"]),
    r"y\[2\] is missing": lambda: Adaline().fit(X, ["a", "b", np.nan]),
    r"y\[1\] is missing": lambda: Adaline().fit(X, pd.array(["a", None, "b"], dtype="string")),
    "mixes words and numbers": lambda: Adaline().fit(X, ["a", 1, 1]),
    "positive number.*not 0": lambda: Adaline(eta=0).fit(X, Y),
    "positive number.*not nan": lambda: Adaline(eta=np.nan).fit(X, Y),
    "whole number.*not 2.5": lambda: Adaline(epochs=2.5).fit(X, Y),
    "too many to keep": lambda: Adaline(epochs=10**9).fit(X, Y),
    "batch_size must": lambda: Adaline(batch_size=0).fit(X, Y),
    "reduction must be one of": lambda: Adaline(reduction="average").fit(X, Y),
    "convention must be one of": lambda: Perceptron(convention="Li").fit(X, Y),
    "Fit with a learning rate": lambda: Adaline().fit(X, Y).trace(),
    r"trace\(epochs=1666\)": lambda: Adaline(1e-5, 5000).fit(IRIS.X, IRIS.y).trace(),
    "3 finite numbers": lambda: Adaline(init=[1, 2]).fit(X, Y),
    "not one of the labels": lambda: Adaline(positive="yes").fit(X, Y),
    "not been fitted": lambda: Perceptron().predict(X),
    "expecting 2 features": lambda: Adaline().fit(X, Y).predict([[1, 2, 3]]),
    "fitted on the columns": lambda: Adaline().fit(FRAME, Y).predict(FRAME[["b", "a"]]),
    "the label -1": lambda: Adaline().fit(X, Y).score(X, [-1, 1, 1]),
    "must all be 0 or 1": lambda: MPNeuron([1, 1], 2).predict([[2, 0]]),
    "finite threshold": lambda: MPNeuron([1, 1], np.nan),
    "no 'maybe'": lambda: datasets.gate("maybe"),
    "use explore_neuron": lambda: explore(MPNeuron([1, 1], 2), IRIS),
    "labels are missing": lambda: explore(Adaline(), X),
    "1,000,000 epochs are too many": lambda: explore(Adaline(epochs=10**6), IRIS),
    "1,000,000 points are too many": lambda: explore(Adaline(), datasets.blobs(10**6)),
    "from 0 to 5": lambda: explore(Adaline(epochs=5), IRIS, epoch=6),
    "no switch called": lambda: explore(Adaline(), IRIS, switches=["speed"]),
}


@pytest.mark.parametrize("cause", BAD_CALLS)
def test_bad_input_names_its_cause_in_the_chosen_language(cause):
    with pytest.raises(ValueError, match=cause):
        BAD_CALLS[cause]()
    set_language("zh")
    with pytest.raises(ValueError, match="[\u4e00-\u9fff]"):
        BAD_CALLS[cause]()


def pairs(table):
    if "en" in table or "zh" in table:
        yield table["en"], table["zh"]
    else:
        for inner in table.values():
            yield from pairs(inner)


def written(node):
    """A string's words, or an f-string's source."""
    return node.value if isinstance(node, ast.Constant) else ast.unparse(node)


def pairs_in(path):
    """(English, Chinese) from a file in strings/, or from each Words(en=..., zh=...) in code."""
    if path.suffix == ".toml":
        return list(pairs(catalogue(path.stem)))
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "Words"]
    given = [{word.arg: written(word.value) for word in call.keywords} for call in calls]
    return [(words["en"], words["zh"]) for words in given]


SOURCES = [*STRINGS.glob("*.toml"), *STRINGS.parent.rglob("*.py"), *LESSONS.rglob("*.py")]


@pytest.mark.parametrize(
    "path", sorted(filter(pairs_in, SOURCES)), ids=lambda path: "/".join(path.parts[-2:])
)
def test_both_languages_have_the_same_blanks_and_the_font_has_every_character(path):
    def blanks(words):
        prose = re.sub(r"\$[^$]*\$", "", words)
        return {field for _, field, _, _ in Formatter().parse(prose) if field}

    glyphs = TTFont(FONT_FILE).getBestCmap()
    for en, zh in pairs_in(path):
        if isinstance(en, list):
            assert len(en) == len(zh)
        else:
            assert blanks(en) == blanks(zh), en
        assert not [c for c in re.findall("[\u3000-\uffef]", str(zh)) if ord(c) not in glyphs]
