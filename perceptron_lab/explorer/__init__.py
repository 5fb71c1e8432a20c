"""The interactive views. Python trains and computes every position; static/*.js only draws.

Only jupyter.py and still.py need more than numpy, and they load when they are first used.
"""

from .neuron import NeuronExplorer, explore_neuron
from .opening import explore
from .shown import Shown
from .view import Explorer

__all__ = ["Explorer", "NeuronExplorer", "Shown", "explore", "explore_neuron"]
