"""The glossary: its copies, its terms, and what it says of other conventions."""

import re

import numpy as np
import pytest
from sklearn import linear_model

from lessons import build
from perceptron_lab import Adaline, LogisticRegression, datasets
from perceptron_lab.net_input import with_ones

GLOSSARY = build.GLOSSARY.read_text(encoding="utf-8")


@pytest.mark.parametrize("language", ["zh", "en"])
def test_the_glossary_beside_the_notebooks_is_fresh(language):
    assert (build.NOTEBOOKS / language / "glossary.md").read_bytes() == build.GLOSSARY.read_bytes()


def test_each_term_is_in_the_lesson_that_the_glossary_names():
    terms = GLOSSARY.split("\n## ")[1]
    rows = re.findall(r"^\| (.+?) \| (.+?) \|(?:.*?\|)? (\d\d[a-z]?) \|", terms, re.MULTILINE)
    assert len(rows) > 60
    for chinese, english, number in rows:
        taught = "".join(
            path.read_text(encoding="utf-8") for path in build.LESSONS.glob(f"{number}*/lesson.md")
        ).lower()
        for term in [*re.sub("（.*）", "", chinese).split("，"), *english.split(", ")]:
            assert term.lower() in taught, f"{term} is not in lesson {number}"


def test_the_glossarys_conversion_from_mean_squared_error_on_0_1_labels():
    data = datasets.iris().standardized()
    X, y, rate = with_ones(data.X), (data.y + 1) / 2, 0.3
    theirs = np.zeros(3)
    for _ in range(5):
        theirs += rate * 2 * (y - X @ theirs) @ X / len(X)
    ours = Adaline(eta=2 * rate / len(X), epochs=5, init=[-1, 0, 0]).fit(data.X, data.y)
    assert ours.decision_function(data.X) == pytest.approx(2 * X @ theirs - 1)


def test_what_the_glossary_says_of_scikit_learn():
    data = datasets.hours_studied()
    ours = LogisticRegression().fit(data.X, data.y)
    default = linear_model.LogisticRegression().fit(data.X, data.y)
    unregularised = linear_model.LogisticRegression(alpha=0, tol=1e-8).fit(data.X, data.y)
    assert 0 < default.coef_.item() < 0.9 * ours.coef_.item()
    assert unregularised.coef_.item() == pytest.approx(ours.coef_.item(), rel=1e-4)

    tied = linear_model.Perceptron(shuffle=False).fit([[-1], [1]], [0, 1])
    assert (tied.decision_function([[0]]), tied.predict([[0]])) == (0, 0)
