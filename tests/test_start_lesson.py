"""What start_lesson does to the kernel, and what it leaves alone."""

import gc
import warnings
import weakref

import matplotlib.style
import numpy as np
import pytest

from perceptron_lab import Adaline, TrainingWarning, datasets, start_lesson, table

IRIS = datasets.iris()


@pytest.fixture
def new_kernel():
    with warnings.catch_warnings():
        warnings.resetwarnings()
        yield


def diverge():
    return Adaline(eta=1, epochs=5).fit(IRIS.X, IRIS.y)


@pytest.mark.parametrize("others", [[], [0], [1.5, -200], [3e-12]])
@pytest.mark.parametrize("small", [3.6e-05, -3.6e-11])
def test_a_small_weight_is_visible(small, others):
    start_lesson("en")
    weights = np.array([small, *others])
    for shown in (str(weights), repr(weights), repr(weights[0]), repr(table(w=weights))):
        assert str(small) in shown


def test_ordinary_numbers_are_short():
    start_lesson("en")
    assert str(np.array([1 / 3, -20, 0])) == "[  0.3333 -20.       0.    ]"
    assert repr([np.float64(0.5), np.int64(2)]) == "[0.5, 2]"


def test_a_repeated_message_is_printed_each_time(new_kernel, capsys):
    start_lesson("en")
    start_lesson("en")
    messages = [diverge().message_ for _ in range(3)]
    assert capsys.readouterr() == ("\n".join(messages) + "\n", "")


@pytest.mark.parametrize("category", [Warning, TrainingWarning])
@pytest.mark.parametrize("filter_first", [True, False])
@pytest.mark.parametrize("action", ["error", "ignore"])
def test_the_users_filter_holds(action, filter_first, category, new_kernel, capsys):
    steps = [lambda: start_lesson("en"), lambda: warnings.simplefilter(action, category)]
    for step in steps[::-1] if filter_first else steps:
        step()
    if action == "error":
        with pytest.raises(TrainingWarning):
            diverge()
    else:
        diverge()
    assert capsys.readouterr() == ("", "")


def test_other_warnings_go_where_they_went_before(new_kernel):
    seen = []
    warnings.showwarning = lambda message, *rest: seen.append(str(message))
    start_lesson("en")
    warnings.warn("careful", stacklevel=1)
    assert seen == ["careful"]


def test_the_readers_dark_plots_stay_dark():
    matplotlib.style.use("dark_background")
    start_lesson("en")
    assert matplotlib.rcParams["figure.facecolor"] == "black"


def test_a_large_object_in_a_cycle_is_freed_once_deleted():
    cycle = [np.zeros(25_000_000)]
    cycle.append(cycle)
    large = weakref.ref(cycle[0])
    start_lesson("en")
    del cycle
    gc.collect()
    assert large() is None
