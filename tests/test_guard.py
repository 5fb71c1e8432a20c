"""A learner's code cannot hang the notebook, and its faults point to their own line."""

import sys

import numpy as np
import pytest

from perceptron_lab import guard
from perceptron_lab.guard import CodeError, TookTooLong, guarded


def endless():
    while True:
        try:
            print("still here")
        except Exception:
            continue


def mismatched():
    return np.column_stack([np.ones(2), np.ones(3)])


def test_an_endless_loop_is_stopped_and_its_prints_are_capped(capsys):
    before = sys.gettrace()
    with pytest.raises(TookTooLong, match="in endless"), guarded(0.05) as watch:
        endless()
    assert watch.getvalue().startswith("still here") and len(watch.getvalue()) <= 2000
    assert sys.gettrace() is before and not capsys.readouterr().out


def test_an_error_inside_numpy_points_to_the_line_that_called_it():
    with pytest.raises(CodeError, match=r"in mismatched: return np.column_stack"), guarded():
        mismatched()


def test_an_overflow_is_noted_and_does_not_stop_the_code():
    def large():
        return np.exp(np.array([1000.0]))

    with guarded() as watch:
        assert large() == np.inf
    assert "return np.exp" in watch.first_overflow


def test_waiting_for_a_turn_is_not_taken_for_an_endless_loop(monkeypatch):
    clock = [0]
    monkeypatch.setattr(guard, "monotonic", lambda: clock[0])

    def wait(seconds):
        for _ in range(seconds):
            clock[0] += 1

    with guarded(3):
        wait(12)
    with pytest.raises(TookTooLong), guarded(3):
        wait(20)
