"""The see-through surfaces of a printed 3D panel. A third coordinate grows towards the eye.

They are painted first, as a few outlines. A stroke or a marker is then tinted by those in front of
it, which looks the same as painting them over it and needs no path for each triangle.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from figures.printing.sheet import Fill, mixed
from geometry.arrays import Array
from geometry.lines import clip_polygon

_Corner = tuple[float, ...]
_MOST_CUTTING_PLANES = 4
_ON_PLANE = 1e-6
_PLACES_AT_ONCE = 128


class Surface(NamedTuple):
    """The (m, 3, 3) triangles of a surface that show the eye the same side."""

    triangles: Array
    colour: str
    opacity: float
    flat: bool


def sides(triangles: Array) -> list[Array]:
    """The triangles that turn one way on the sheet, and the others. None is seen edge-on."""
    turns = _cross(*(triangles[:, 1:] - triangles[:, :1]).swapaxes(0, 1))
    return [triangles[own] for own in (turns > 1e-9, turns < -1e-9) if own.any()]


def outlines(faces: Iterable[Array]) -> list[Array]:
    """The closed (k, 3) rings that are left of the faces' edges when shared ones have cancelled."""
    edges: Counter[tuple[_Corner, _Corner]] = Counter()
    for face in faces:
        corners = list(map(tuple, np.round(face, 5).tolist()))
        edges.update(zip(corners, corners[1:] + corners[:1], strict=True))
    onwards: dict[_Corner, list[_Corner]] = defaultdict(list)
    for (start, end), count in edges.items():
        onwards[start] += [end] * (count - edges[end, start])
    rings = []
    for start in list(onwards):
        ring = [start]
        while onwards[ring[-1]]:
            ring.append(onwards[ring[-1]].pop())
        rings += [np.array(ring)] * (len(ring) > 3)
    return rings


def fills(surfaces: Sequence[Surface]) -> list[Fill]:
    """From far to near. Planes cut the rest in two; within a part, the mean depth decides."""
    planes = [surface.triangles.reshape(-1, 3) for surface in surfaces if surface.flat]
    planes.sort(key=lambda plane: -np.ptp(plane, axis=0).sum())
    parts = _ordered([(s, list(s.triangles)) for s in surfaces], planes[:_MOST_CUTTING_PLANES])
    return [
        Fill([ring[:-1, :2] for ring in rings], surface.colour, surface.opacity)
        for surface, faces in parts
        if (rings := outlines(faces))
    ]


def _ordered(
    parts: list[tuple[Surface, list[Array]]], planes: list[Array]
) -> list[tuple[Surface, list[Array]]]:
    parts = [part for part in parts if part[1]]
    if not planes:
        return sorted(parts, key=lambda part: np.vstack(part[1])[:, 2].mean())
    centre = planes[0].mean(axis=0)
    normal = np.linalg.svd(planes[0] - centre, full_matrices=False)[2][-1]
    normal = normal if normal[2] >= 0 else -normal
    offset = -float(normal @ centre)
    behind, within, before = [], [], []
    for surface, faces in parts:
        if np.abs(np.vstack(faces) @ normal + offset).max() < _ON_PLANE:
            within.append((surface, faces))
        else:
            behind.append((surface, _clipped(faces, -normal, -offset)))
            before.append((surface, _clipped(faces, normal, offset)))
    return _ordered(behind, planes[1:]) + within + _ordered(before, planes[1:])


def _clipped(faces: list[Array], normal: Array, offset: float) -> list[Array]:
    heights = [(face @ normal + offset).tolist() for face in faces]
    return [
        face if min(own) >= 0 else clip_polygon(face, normal, offset)
        for face, own in zip(faces, heights, strict=True)
        if max(own) > 0
    ]


def in_front_of(places: Array, surfaces: Sequence[Surface]) -> list[list[Surface]]:
    """For each of (n, 3) places, the surfaces between it and the eye, the farthest first."""
    depths = np.array([_depths(places, s.triangles) for s in surfaces]).reshape(
        len(surfaces), len(places)
    )
    return [
        [surfaces[index] for index in np.argsort(own) if own[index] > place[2]]
        for place, own in zip(places, depths.T, strict=True)
    ]


def seen_through(colour: str, surfaces: Sequence[Surface]) -> str:
    for surface in surfaces:
        colour = mixed(surface.colour, colour, surface.opacity)
    return colour


def _depths(places: Array, triangles: Array) -> Array:
    """The depth of the nearest triangle over or under each place; −∞ where there is none."""
    depths = np.full(len(places), -np.inf)
    lows, highs = triangles[..., :2].min(axis=1), triangles[..., :2].max(axis=1)
    for start in range(0, len(places), _PLACES_AT_ONCE):
        some = places[start : start + _PLACES_AT_ONCE, None, :2]
        near = triangles[((lows <= some) & (some <= highs)).all(axis=2).any(axis=0)]
        a, b, c = (near[:, corner, :2] - some for corner in range(3))
        weights = np.stack([_cross(b, c), _cross(c, a), _cross(a, b)], axis=-1)
        weights /= weights.sum(axis=-1, keepdims=True)
        hits = np.where(weights.min(axis=-1) > -1e-9, (weights * near[..., 2]).sum(-1), -np.inf)
        depths[start : start + _PLACES_AT_ONCE] = hits.max(axis=1, initial=-np.inf)
    return depths


def _cross(first: Array, second: Array) -> Array:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])
