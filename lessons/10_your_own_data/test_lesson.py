"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest
from sklearn import metrics

from perceptron_lab import Adaline, check
from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.prediction import prediction
from tests.running import Lesson, moved

LESSON = Lesson(__file__)


def rescale(mean, deviation):
    return f"def rescale(X_new, X_train):\n    return (X_new - {mean}) / {deviation}"


# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "10-load": [
        ("groups = example", "not_loaded"),
        ("groups = load_table(example, features=[4, 3])", "other_classes"),
        ('groups = load_table(example, [3, 4], label=1, classes=["A", "C"])', "other_features"),
    ],
    "10-inspector": [
        ("accuracy, recall, precision = 982 / 1000, 6 / 10, 6 / 20", "swapped"),
        ("accuracy, recall, precision = 1 - 14 / 1000, 6 / 20, 6 / 10", "misses_only"),
        ("accuracy, recall, precision = 1 - 4 / 1000, 6 / 20, 6 / 10", "alarms_only"),
        ("accuracy, recall, precision = 98.2, 30, 60", "percentages"),
    ],
    "10-rescale": [
        (rescale("X_train.mean(axis=0)", "X_new.std(axis=0)"), "own_deviation"),
        (rescale("X_new.mean(axis=0)", "X_train.std(axis=0)"), "own_mean"),
        (rescale("X_train.mean()", "X_train.std()"), "no_axis"),
    ],
    "10-cutoff": [
        ("view.cutoff = 0.7", "too_few_found"),
        ("view.cutoff = 0.1", "too_many_alarms"),
    ],
}


def test_only_standardising_lets_one_rate_suit_hours_and_attendance():
    view = LESSON.explorers()[1]
    assert (view.errors, rates_around(view.eta)[-1]) == (29, 0.01)
    assert LESSON.names()["fail"] not in view.model.predict(view.data.X)
    assert np.diff(moved(view, eta=0.0001).model.history_.loss[-20:]).max() > 100
    assert moved(view, standardize=True, eta=0.01).errors == 15


def test_the_numbers_in_the_prose_of_the_spreadsheet_lesson():
    names = LESSON.names()
    model, failed, flagged = names["model"], names["failed"], names["p"] >= 0.1
    assert model.coef_.round(4).tolist() == [-0.8757, -0.1204]
    theirs = metrics.confusion_matrix(failed, names["flagged"])
    assert theirs.tolist() == [[19, names["false_alarms"]], [names["missed"], names["found"]]]
    assert theirs.tolist() == [[19, 1], [3, 7]]
    assert metrics.confusion_matrix(failed, flagged).tolist() == [[9, 11], [0, 10]]
    assert [names["lowest"], names["average"], names["highest"]] == [0.67, 0.84, 0.97]
    assert model.predict_proba([[4, 75]])[0, 1].round(2) == 0.64


def test_the_teachers_cut_off_makes_more_mistakes_but_cheaper_ones():
    view = LESSON.explorers()[2]
    at_a_half = view.errors
    assert check("10-cutoff", moved(view, cutoff=0.3))
    assert check("10-cutoff", moved(view, cutoff=0.25))
    assert view.errors == (29 - 25) + 14 > at_a_half


@pytest.mark.parametrize(
    ("new", "doubted"),
    [
        ([4, 75, 7], []),
        ([4, 102, 7], []),
        ([4, 0.75, 7], ["attendance"]),
        ([240, 75, 7], ["hours"]),
    ],
)
def test_only_values_far_outside_the_data_are_doubted(new, doubted):
    names = LESSON.names()
    doubts = prediction(names["my_model"], names["mine"], new).doubts
    assert all(map(str.__contains__, doubts, doubted, strict=True))


def test_a_model_with_no_probabilities_predicts_too():
    mine = LESSON.names()["mine"]
    answer = prediction(Adaline().fit(mine.X, mine.y), mine, [9, 95, 7]).answer
    assert answer.endswith("predicts “pass”.")
