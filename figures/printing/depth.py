"""The order in which the pieces of a 3D picture are drawn, so that the near ones cover the far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from figures.printing.sheet import Shape
from geometry.arrays import Array
from geometry.lines import clip_polygon

_ON_PLANE = 1e-6


class Piece(NamedTuple):
    """A point, a short segment or a small face. Its third coordinate grows towards the eye."""

    at: Array
    draw: Callable[[Array], list[Shape]]
    lift: float = 0
    """Brings a marker or a stroke in front of the surface that it lies on."""


def far_to_near(pieces: Sequence[Piece], planes: Sequence[Array]) -> list[Piece]:
    """Large flat polygons cut the rest into the part behind them and the part in front."""
    if not planes or not pieces:
        return sorted(pieces, key=lambda piece: piece.at[:, 2].mean() + piece.lift)
    centre = planes[0].mean(axis=0)
    normal = np.linalg.svd(planes[0] - centre)[2][-1]
    normal = normal if normal[2] >= 0 else -normal
    offset = -float(normal @ centre)
    behind, within, before = [], [], []
    for piece in pieces:
        heights = piece.at @ normal + offset
        low, high = heights.min(), heights.max()
        if low > -_ON_PLANE and high < _ON_PLANE and not piece.lift:
            within.append(piece)
        elif low > -_ON_PLANE - piece.lift / 20:
            before.append(piece)
        elif high < _ON_PLANE:
            behind.append(piece)
        else:
            for side, group in ((1, before), (-1, behind)):
                part = clip_polygon(piece.at, side * normal, side * offset)
                group.append(piece._replace(at=part[:2] if len(piece.at) == 2 else part))
    return far_to_near(behind, planes[1:]) + within + far_to_near(before, planes[1:])
