"""The first four neural models, small enough to read.

Importing the package loads numpy alone. Figures, widgets and file reading load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import datasets
from .language import set_language
from .models import Adaline, Learner, LogisticRegression, MPNeuron, Perceptron
from .training.outcome import TrainingWarning

if TYPE_CHECKING:
    from .exercises import check, hint, progress, review, solution
    from .explorer import explore, explore_neuron
    from .notebook import start_lesson, table
    from .tables import load_table

_LOADED_ON_FIRST_USE = {
    "check": "exercises",
    "hint": "exercises",
    "progress": "exercises",
    "review": "exercises",
    "solution": "exercises",
    "explore": "explorer",
    "explore_neuron": "explorer",
    "start_lesson": "notebook",
    "table": "notebook",
    "load_table": "tables",
}

__all__ = [
    "Adaline",
    "Learner",
    "LogisticRegression",
    "MPNeuron",
    "Perceptron",
    "TrainingWarning",
    "check",
    "datasets",
    "explore",
    "explore_neuron",
    "hint",
    "load_table",
    "progress",
    "review",
    "set_language",
    "solution",
    "start_lesson",
    "table",
]


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f".{_LOADED_ON_FIRST_USE[name]}", __name__)
    return globals().setdefault(name, getattr(module, name))


def __dir__() -> list[str]:
    return __all__
