"""Round places along an axis, with their texts."""

import math
import re
from collections.abc import Sequence

from figures.text import number
from figures.view import Space
from geometry.squares import multiples


def round_ticks(
    low: float, high: float, wanted: float, log: bool = False
) -> list[tuple[float, str]]:
    """About `wanted` multiples of 1, 2 or 5 times a power of ten. On a log axis, whole decades."""
    rough = (high - low) / max(wanted, 1.5)
    decade = 10.0 ** math.floor(math.log10(rough))
    steps = [decade * k for k in (0.2, 0.5, 1, 2, 5, 10)]
    roundest = next(step for step in steps if step >= 0.8 * rough)
    # One tick alone gives no scale.
    step = max(s for s in steps if s <= roundest and math.floor(high / s) > math.ceil(low / s))
    if log and high - low >= 1.5:
        step = max(step, 1.0)
    places = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if log:
        digits = max(2, 1 + math.ceil(-math.log10(step)))
        return [(place, number(10.0 ** min(place, 308), digits)) for place in places]
    return _written(places, max(abs(low), abs(high)) / step)


def ticks_on_squares(low: float, high: float, side: float, most: float) -> list[tuple[float, str]]:
    """At every line of squared paper, or at every second or fifth…, to have `most` or fewer."""
    strides = [k * 10**power for power in range(4) for k in (1, 2, 5)]
    step = side * next((k for k in strides if (high - low) / (k * side) <= most), strides[-1])
    return _written(multiples(low, high, step).tolist(), max(abs(low), abs(high)) / step)


def _written(places: Sequence[float], steps_from_zero: float) -> list[tuple[float, str]]:
    digits = math.ceil(math.log10(steps_from_zero)) + 1
    return [(place, number(place, min(max(digits, 2), 16))) for place in places]


def space_ticks(panel: Space) -> list[list[tuple[float, str]]]:
    """For each axis of a 3D panel on a screen, its ticks at shares of the box's side."""
    return [
        [
            (float((place - low) / (high - low)), panel.wording.notation(text))
            for place, text in round_ticks(low, high, wanted=max(2, 5 * length))
        ]
        for low, high, length in zip(*panel.box, panel.aspect, strict=True)
    ]


def factored(ticks: Sequence[tuple[float, str]]) -> tuple[list[tuple[float, str]], int]:
    """Round ticks without the power of ten that they would each repeat, and that power."""
    if not any(re.search("10[⁻¹²³⁴⁵⁶⁷⁸⁹]", text) for _, text in ticks):
        return list(ticks), 0
    power = math.floor(math.log10(max(abs(place) for place, _ in ticks)) + 1e-9)
    return [(place, number(place / 10.0**power, 14)) for place, _ in ticks], power


def with_power(name: str, power: int) -> str:
    """The name of an axis whose ticks were `factored`."""
    return f"{name} (×{number(10.0**power)})".strip() if power else name
