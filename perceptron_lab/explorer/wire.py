"""Arrays and axes in the form that static/wire.js reads."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..ticks import round_ticks

Json = dict[str, Any]

UNIT = 8192  # positions travel as 16-bit integers: -4 to 4 views, to a twentieth of a pixel


def packed(values: ArrayLike, dtype: str) -> Json:
    array = np.asarray(values).astype(f"<{dtype}")
    return {"dtype": dtype, "width": int(np.prod(array.shape[1:])), "bytes": array.tobytes()}


def positions(values: ArrayLike) -> Json:
    fixed = np.rint(np.clip(values, -3.99, 3.99) * UNIT)
    return packed(fixed, "i2") | {"unit": UNIT}


def bits(rows: ArrayLike) -> Json:
    return packed(np.packbits(np.asarray(rows), axis=1, bitorder="little"), "u1")


def axis(label: str, limits: tuple[float, float], whole: bool = False) -> Json:
    return {"label": label, "ticks": round_ticks(*limits, whole)}
