"""Whether two snapshots differ by more than another machine's rounding would make them."""

import base64
import io
import math
import re
from itertools import zip_longest

import numpy as np
from PIL import Image

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
_IMAGE = re.compile(r'data:image/png;base64,([^"]*)')
# For a view, about the last digit that the board prints. For a figure, in points.
_TOLERANCES = {"json": {"rel_tol": 1e-4, "abs_tol": 1e-6}, "svg": {"abs_tol": 0.03}}
_MOST_LEVELS = 2


def first_difference(accepted, present, ending):
    """A sentence that says where they part, or None."""
    lines = (_IMAGE.sub("", text).splitlines() for text in (accepted, present))
    for number, (old, new) in enumerate(zip_longest(*lines, fillvalue=""), 1):
        if old != new and not _same_but_for_rounding(old, new, _TOLERANCES[ending]):
            return f"Line {number} was\n{old[:2000]}\nand is now\n{new[:2000]}"
    for old, new in zip(_images(accepted), _images(present), strict=True):
        if old.shape != new.shape or np.abs(old - new).max() > _MOST_LEVELS:
            return "The shading differs."
    return None


def _same_but_for_rounding(old, new, tolerance):
    old, new = _NUMBER.split(old), _NUMBER.split(new)
    if old[::2] != new[::2]:
        return False
    numbers = zip(old[1::2], new[1::2], strict=True)
    return all(math.isclose(float(a), float(b), **tolerance) for a, b in numbers)


def _images(svg):
    for packed in _IMAGE.findall(svg):
        yield np.array(Image.open(io.BytesIO(base64.b64decode(packed))), dtype=int)
