"""Which numbers to write along an axis of the explorer."""

from functools import lru_cache
from math import ceil, floor, log10

Ticks = list[tuple[float, str]]  # (position from 0 to 1, label)

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def round_step(span: float, count: int) -> float:
    """1, 2 or 5 times a power of ten, that cuts `span` into at most `count` parts."""
    power = 10.0 ** floor(log10(span / count))
    return next(size * power for size in (1, 2, 5, 10) if size * power * count >= span * 0.999)


@lru_cache(256)
def round_ticks(low: float, high: float, whole: bool = False, parts: int = 6) -> Ticks:
    step = max(round_step(high - low, parts), whole)
    figures = max(6, ceil(log10(max(abs(low), abs(high)) / step)) + 2)
    values = [k * step for k in range(ceil(low / step), floor(high / step) + 1)]
    return [((v - low) / (high - low), f"{v:.{figures}g}".replace("-", "−")) for v in values]


@lru_cache(256)
def log_ticks(low: int, high: int) -> Ticks:
    powers = range(low, high + 1, int(max(1, round_step(high - low, 5))))
    return [((p - low) / (high - low), "10" + str(p).translate(SUPERSCRIPT)) for p in powers]
