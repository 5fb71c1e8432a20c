"""What any check of a function, a method or a choice says."""

import numpy as np
import pytest

from lessons import build
from perceptron_lab import check, guard
from perceptron_lab.exercises import (
    Choice,
    Function,
    Method,
    Mistake,
    Option,
    Words,
    define,
    finding,
    labels,
    numbers,
)
from tests.mutants import wrong_but_passed

PERCEPTRON = """
class Perceptron:
    def __init__(self, eta=0.1, n_iter=10):
        self.eta = eta
        self.n_iter = n_iter

    def net_input(self, X):
        return X @ self.w_[1:] + self.w_[0]

    def predict(self, X):
        return np.where(self.net_input(X) >= 0, 1, -1)

    def fit(self, X, y):
        self.w_ = np.zeros(1 + X.shape[1])
        self.errors_ = []
        for _ in range(self.n_iter):
            errors = 0
            for x, target in zip(X, y):
                update = self.eta * (target - self.predict(x))
                self.w_[1:] += update * x
                self.w_[0] += update
                errors += int(update != 0)
            self.errors_.append(errors)
        return self
"""


def made(code, name):
    exec(code, names := {"np": np})
    return names[name]


def outcome(feedback):
    return feedback.mistake or feedback.verdict


def random_fit(random, size):
    settings = {"eta": random.choice([0.5, 1 / 64]), "n_iter": int(random.integers(1, 4))}
    return settings | {"X": numbers(random, size, 2), "y": labels(random, size)}


def random_predict(random, size):
    return {"w_": numbers(random, 3), "X": numbers(random, size, 2)}


@pytest.fixture(autouse=True)
def exercises():
    right = made(PERCEPTRON, "Perceptron")
    sign = [Mistake("used_sign", lambda self, X: np.sign(self.net_input(X)))]
    settings, left = [{"eta": 0.5, "n_iter": 3}], ["w_", "errors_"]
    define(Method("__init__", right, settings, method="__init__", leaves=["eta", "n_iter"]))
    define(
        Method("predict", right, [], random_case=random_predict, method="predict", mistakes=sign)
    )
    define(Method("fit", right, [], random_case=random_fit, method="fit", leaves=left))
    define(Function("total", np.sum, [], random_case=lambda random, n: {"x": numbers(random, n)}))
    options = [Option("1", Words("No.", "不对。")), Option("2", Words("Yes.", "对。"), right=True)]
    define(Choice("sum", Words("1 + 1?", "一加一？"), options, lesson="03"))
    yield
    finding.defined.clear()


@pytest.mark.parametrize(
    "body, said",
    [
        ("return sum(x)", "correct"),
        ("print(x); return sum(x)", "correct"),
        ("...", "not_attempted"),
        ("total = ...; return x[total]", "not_attempted"),
        ("print(sum(x))", "printed"),
        ("sum(x)", "no_return"),
        ("return sum(x), 0", "wrong_count"),
        ("return x[9]", "raised"),
        ("raise SystemExit", "raised"),
        ("return sum(x[:7])", "differs"),
    ],
)
def test_mistakes_that_any_function_can_have(body, said):
    assert outcome(check("total", made(f"def f(x): {body}", "f"))) == said


def test_an_endless_loop_is_stopped_and_an_error_points_to_its_line(monkeypatch):
    def fails(x):
        return x[9]

    assert "return x[9]" in check("total", fails).message
    monkeypatch.setattr(guard, "SECONDS", 0.05)
    feedback = check("total", made("def f(x):\n    while True:\n        print(x)", "f"))
    assert feedback.mistake == "endless" and "loop" in feedback.message


def test_the_smallest_failure_is_shown_with_what_it_printed():
    def first_three(x):
        print("here", len(x))
        return sum(x[:3])

    rows = dict(check("total", first_three).evidence)
    assert rows["Input:"].count(",") == 3 and rows["It printed:"] == "here 4"


@pytest.mark.parametrize(
    "method, old, new, said",
    [
        ("__init__", "", "", "correct"),
        ("__init__", "self.eta = eta", "eta = eta", "no_attribute"),
        ("__init__", "self.eta = eta", "self.eta = 0.1", "differs"),
        ("__init__", "self.eta = eta", "self.eta = ...", "not_attempted"),
        ("__init__", "__init__", "_init_", "no_method"),
        ("predict", "errors = 0", "errors = ...", "correct"),
        ("predict", "def predict", "def perdict", "no_method"),
        ("predict", "predict(self, X)", "predict(X)", "no_self"),
        ("predict", "net_input(self, X)", "net_input(X)", "no_self"),
        ("predict", "self.net_input", "net_input", "no_self_dot"),
        ("predict", "X @ self.w_", "X @ w_", "no_self_dot"),
        ("predict", "np.where(self.net_input(X) >= 0, 1, -1)", "...", "not_attempted"),
        ("predict", "where(self.net_input(X) >= 0, 1, -1)", "sign(self.net_input(X))", "used_sign"),
        ("fit", "", "", "correct"),
        ("fit", "return self", "pass", "no_return_self"),
        ("fit", "return self", "return self.w_", "no_return_self"),
        ("fit", "        return self\n", "            return self\n", "differs"),
        ("fit", "self.errors_", "errors_", "no_attribute"),
        ("fit", "self.eta * ", "eta * ", "no_self_dot"),
        ("fit", "self.w_[0] +=", "self.w_[0] -=", "differs"),
    ],
)
def test_each_method_has_its_own_check(method, old, new, said):
    assert old in PERCEPTRON
    assert outcome(check(method, made(PERCEPTRON.replace(old, new), "Perceptron"))) == said


def test_a_method_check_wants_the_class_and_names_the_attributes():
    assert check("fit", made(PERCEPTRON, "Perceptron")()).mistake == "not_a_class"
    wrong = made(PERCEPTRON.replace("errors = 0", "errors = 1"), "Perceptron")
    assert "errors_ = " in dict(check("fit", wrong).evidence)["Yours:"]


def test_mutants_expose_a_weak_check_and_not_a_strong_one():
    cell, fit = f'{PERCEPTRON}\ncheck("fit", Perceptron)', finding.find("fit")
    assert wrong_but_passed(fit, cell, {"np": np}) == []

    class Weak(Method):
        def all_cases(self):
            return self.cases or super().all_cases()[:15]  # one sample each

    weak = Weak("fit", fit.reference, [], random_case=random_fit, method="fit", leaves=fit.leaves)
    assert "errors = int(update != 0)" in wrong_but_passed(weak, cell, {"np": np})


@pytest.mark.parametrize("typed", ["B", "b", "Ｂ", " b ", "B.", "...B", "(B)", "“B”", ["B"]])
def test_a_letter_may_be_typed_in_any_usual_way(typed):
    assert check("sum", typed).message == "Yes."


@pytest.mark.parametrize("typed", ["...", "…", "", ..., "C", "AB", 2])
def test_anything_else_is_no_commitment(typed):
    assert check("sum", typed).verdict == "not_attempted"


def test_a_wrong_letter_gets_its_own_reply_and_not_the_right_one():
    assert repr(check("sum", "A")) == "✗ Not right yet. No. Lesson 03 explains it."


def test_the_build_writes_out_a_choice_and_folds_prose(tmp_path):
    source = tmp_path / "lesson.md"
    folded = '<!-- #region tags=["zh", "folded"] -->\n是二。\n<!-- #endregion -->\n'
    source.write_text(f'```python tags=["choice"]\ncheck("sum")\n```\n\n{folded}', "utf-8")
    question, stub, prose = (cell.source for cell in build.edition(source, "zh", False).cells)
    assert question == "一加一？\n\n- **A**. 1\n- **B**. 2" and stub == 'check("sum", "...")'
    assert prose.startswith("<details><summary>先作答") and "是二。" in prose
    solved = [cell.source for cell in build.edition(source, "en", True).cells]
    assert solved[1:] == ['check("sum", "B")', "Yes."]
