"""The course's data. CREDITS.md, in this folder, says where each set comes from."""

from .bundled import digits, gate, hours_studied, iris, six_points, three_points, xor
from .dataset import Dataset, as_dataset
from .generated import blobs, moons, outlier, ring

__all__ = [
    "Dataset",
    "as_dataset",
    "blobs",
    "digits",
    "gate",
    "hours_studied",
    "iris",
    "moons",
    "outlier",
    "ring",
    "six_points",
    "three_points",
    "xor",
]
