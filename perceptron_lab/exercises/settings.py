"""What a learner can choose in an explorer, as plain data, and putting it back."""

from dataclasses import replace
from typing import Any

import numpy as np

# In the order of setting them: an earlier one can move a later one's slider.
OF_A_LINE = ("standardize", "batch_size", "init", "eta", "epoch", "step", "cutoff")
OF_A_NEURON = ("weights", "threshold")


def settings_of(view: Any) -> dict[str, Any]:
    if hasattr(view, "neuron"):
        return {name: getattr(view, name) for name in OF_A_NEURON}
    # Classes go by their place, because their names may be in either language.
    points = [view.data.X.tolist(), (view.data.y == view.model.classes_[1]).astype(int).tolist()]
    found = {name: np.array(getattr(view, name)).tolist() for name in OF_A_LINE}
    return {"points": points, **found}


def apply(settings: dict[str, Any], view: Any) -> None:
    for name, now in settings_of(view).items():
        if name == "points" and settings[name] != now:
            X, places = settings[name]
            view.data = replace(view.data, X=np.array(X, float), y=view.model.classes_[places])
        elif name != "points" and not np.array_equal(settings[name], getattr(view, name)):
            setattr(view, name, settings[name])
