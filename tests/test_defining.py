"""A teacher's own exercises, typed into a notebook cell."""

import re
from pathlib import Path

import pytest

from perceptron_lab import check, hint, set_language, solution
from perceptron_lab.exercises import Function, Goal, Miss, Mistake, Value, Words, define, finding

DOCS = Path(__file__).parents[1] / "docs"
CASES = [{"x": 1}, {"x": -2}]


@pytest.fixture(autouse=True)
def nothing_left_defined():
    yield
    finding.defined.clear()


@pytest.mark.parametrize("page", ["own-exercises.md", "own-exercises.zh.md"])
def test_the_examples_in_the_manual_do_what_their_comments_say(page):
    manual = (DOCS / page).read_text("utf-8")
    code = "".join(re.findall(r"^```python\n(.*?)^```", manual, re.M | re.S))
    exec(code, names := {})
    claims = re.findall(r"^(check\(.*\))  # (\w+)", code, re.MULTILINE)
    assert len(claims) >= 6
    for call, outcome in claims:
        feedback = eval(call, names)
        assert (feedback.mistake or feedback.verdict) == outcome, call


def test_words_are_a_string_or_follow_the_language():
    both = Words(en="Add them.", zh="把它们相加。")
    define(Value("sum", 5, hints=[both], mistakes=[Mistake("times", 6, "Plus!")], solution=both))
    set_language("zh")
    assert check("sum", 6).message == "Plus!"
    assert both.zh in repr(hint("sum")) and repr(solution("sum")) == both.zh


@pytest.mark.parametrize("typed", ["{0} {x} {", "a<b>c</b>", "100%s"])
@pytest.mark.parametrize("wrap", [str, lambda typed: Words(typed, typed)])
def test_words_stay_text(typed, wrap):
    words = wrap(typed)
    said = {"hints": [words], "correct": words, "wrong": words, "solution": words}
    define(Value("text", 1, mistakes=[Mistake("two", 2, words)], **said))
    for answer in (1, 2, 3):
        assert check("text", answer).message == typed
        assert "<b>c" not in check("text", answer)._repr_html_()
    for note in (hint("text"), solution("text")):
        assert typed.replace("<", "&lt;") in note._repr_markdown_()


def test_code_and_formulas_in_a_hint_keep_their_signs():
    define(Value("signs", 1, hints=["`a<b`, $a<b$"]))
    assert "`a<b`, $a<b$" in hint("signs")._repr_markdown_()


def test_running_the_cell_again_redefines_it_and_starts_its_hints_again():
    for expected in (1, 2):
        define(Value("again", expected, hints=["first", "second"]))
        assert check("again", expected) and not check("again", 3 - expected)
        assert "second" not in repr(hint("again")) and "second" in repr(hint("again"))


def test_a_teachers_exercise_may_have_a_lessons_number_or_name():
    define(Value("04-mine", 7))
    define(Value("04-limit", 8))
    assert check("04-chain").name == "04-chain" and check("04-mine", 7) and check("04-limit", 8)


@pytest.mark.parametrize("hints", [[], ["Think."]])
@pytest.mark.parametrize("worked", ["", "It is 1."])
def test_only_the_help_that_exists_is_offered(hints, worked):
    define(Value("help", 1, hints=hints, solution=worked))
    footer = check("help", 2).footer
    assert ("hint(" in footer, "solution(" in footer) == (bool(hints), bool(worked))
    assert ("solution(" in repr(hint("help"))) == bool(hints and worked)
    assert repr(solution("help")) == (worked or "This exercise has no worked answer.")


@pytest.mark.parametrize("returned", [True, False, "low", Miss("unlisted")])
def test_a_faulty_judge_neither_passes_nor_blames_the_learner(returned):
    define(Goal("goal", lambda answer: returned))
    feedback = check("goal", 1)
    assert feedback.verdict == "not_attempted" and "judge must return" in feedback.message


FAULTY = {
    "one Value, Choice, Function, Method or Goal": [Value("a", 1)],
    "its name": Value('say "a"', 1),
    "hints must be a list": Value("a", 1, hints="Think."),
    "words must be": Value("a", 1, correct={"en": "Yes"}),
    "list of Mistake": Value("a", 1, mistakes={"two": 2}),
    "two mistakes": Value("a", 1, mistakes=[Mistake("b", 2, "No"), Mistake("b", 3, "No")]),
    "nothing to say": Goal("a", print, mistakes=[Mistake("low", "Words in the wrong place")]),
    "needs the wrong answer": Value("a", 1, mistakes=[Mistake("b", words="No")]),
    "'b' would be marked correct": Function(
        "a", abs, CASES[:1], mistakes=[Mistake("b", int, "No")]
    ),
    "'b' needs a function": Function("a", abs, CASES, mistakes=[Mistake("b", 2, "No")]),
    "'reference' needs a function": Function("a", 3, CASES),
    "'judge' needs a function": Goal("a", 3),
    "one or more dicts": Function("a", abs, []),
    "each naming the arguments": Function("a", abs, [1, 2]),
    "ZeroDivisionError": Function("a", lambda x: x / 0, CASES),
    "not None": Function("a", lambda x: None, CASES),
    "not {1, 2}": Value("a", {1, 2}),
    "not <function": Value("a", lambda: 1),
    "given must": Value("a", 1, [1, 2]),
    "tolerance": Value("a", 1, tolerance="1%"),
}


@pytest.mark.parametrize("cause", FAULTY)
def test_a_faulty_definition_is_refused_with_its_cause(cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        define(FAULTY[cause])
    set_language("zh")
    with pytest.raises(ValueError, match="[\u4e00-\u9fff]"):
        define(FAULTY[cause])
    assert not finding.defined
