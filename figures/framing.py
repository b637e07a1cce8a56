"""Panels as the user has them: zoomed, turned, annotated, less hidden layers, and cropped."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures.annotation import annotated
from figures.clipping import Box, clip_line, clip_mesh, clip_ring
from figures.marks import Field, Label, Mark, Mesh, Path, Points, Polygon, Segments, polyline
from figures.view import AnyPanel, Panel, Space, View
from geometry.arrays import Array
from geometry.window import Window
from scenes.limits import MAX_ZOOM
from scenes.phrases import joined, phrase
from scenes.scene import Scene, Zoom

# A box in its own coordinates, with room for the rounding of what lies on its walls.
_CUBE = Box(np.zeros(3), np.full(3, 1 + 1e-6))
_WALL = 0.5 + 1.5e-6
_ENDLESS = 10 * MAX_ZOOM
# In shares of a held box's sides.
_OVERHANG = 0.4


class SpaceFrame(NamedTuple):
    """The axes of a 3D panel, which a board holds still while a point is dragged."""

    box: Array
    aspect: Array
    distorted: bool


def shown_panels(
    view: View, scene: Scene, held: Mapping[str, SpaceFrame] | None = None
) -> list[AnyPanel]:
    def shown(own: AnyPanel) -> AnyPanel:
        zoomed = _zoomed(own, scene.zooms.get(own.key))
        panel = annotated(zoomed, scene)
        if not isinstance(panel, Space):
            return panel
        room = panel.box
        if held and own.key in held:
            box, aspect, distorted = held[own.key]
            # What the drag carries a little past the walls stays in sight.
            spare = _OVERHANG * (box[1] - box[0]) * [[-1], [1]]
            room = np.clip(room, *np.sort([box, box + spare], axis=0))
            stretch = tuple(aspect / (box[1] - box[0]))
            panel = replace(panel, box=box, equal=True, stretch=stretch, distorted=distorted)
        if zoomed is not own or own.key in (held or {}):
            panel = replace(panel, marks=list(map(extended, panel.marks)))
        return _cropped(replace(panel, camera=scene.camera or panel.camera), room)

    return list(map(shown, view.without(scene.hidden).panels))


def shown_window(panel: Panel, aspect: float | None = None) -> Window:
    """In a picture that is `aspect` times as wide as tall. The board's viewport.js agrees."""
    own = panel.window
    window = own.widened(aspect) if panel.equal and aspect else own
    if panel.zoom == Zoom():
        return window
    corners = _corners(own.centre + own.size * panel.zoom.shift, window.size / panel.zoom.factors)
    return Window(*corners.T.ravel().tolist())


def corner_note(panel: AnyPanel, box: Window | Box) -> str:
    """What a picture would otherwise hide. The board's flat.js says the same."""
    is_plane = isinstance(panel, Panel) and panel.editable
    marks = () if is_plane else panel.marks
    own = [(m.ids, m.at) for m in marks if isinstance(m, Points) and m.ids is not None]
    lost = {i for ids, at in own for i in ids[(np.abs(_relative(box, at)) > 0.501).any(axis=1)]}
    remarks = ["angles distorted"] if panel.distorted else []
    remarks += panel.remarks
    if lost:
        key = "# point outside" if len(lost) == 1 else "# points outside"
        remarks.append(phrase(key, f"{len(lost):,}"))
    return panel.wording(joined(remarks))


def _relative(box: Window | Box, at: Array) -> Array:
    return (at - box.centre) / box.size


def _corners(centre: Array, size: Array) -> Array:
    """The lowest and the highest, which floating point must still tell apart."""
    half = np.maximum(size / 2, 1e-13 * np.abs(centre))
    return np.array([centre - half, centre + half])


def _zoomed(panel: AnyPanel, zoom: Zoom | None) -> AnyPanel:
    """A zoom that was made in another dimension, under the same key, does not apply."""
    if zoom is None or len(zoom.factors) != len(panel.axis_names):
        return panel
    if isinstance(panel, Space):
        size = panel.box[1] - panel.box[0]
        box = _corners(panel.box.mean(axis=0) + size * zoom.shift, size / zoom.factors)
        panel = replace(panel, box=box, stretch=tuple(np.multiply(panel.stretch, zoom.factors)))
    elif panel.editable:
        return panel
    else:
        panel = replace(panel, zoom=zoom)
    if not panel.equal or max(zoom.factors) < 1.01 * min(zoom.factors):
        return panel
    return panel.stretched()


def extended(mark: Mark) -> Mark:
    """A plane that will meet the walls of any other box."""
    if not (mark.endless and isinstance(mark, Path | Polygon)):
        return mark
    middle = mark.at.mean(axis=0)
    return replace(mark, at=middle + _ENDLESS * (mark.at - middle))


def _cropped(panel: Space, room: Array) -> Space:
    """Planes end at the panel's box, and other marks at the `room`."""
    walls, box = (Box(each.mean(axis=0), each[1] - each[0]) for each in (panel.box, room))
    marks = [part for m in panel.marks for part in _parts_inside(m, walls if m.endless else box)]
    return replace(panel, marks=marks, note=corner_note(panel, box))


def _parts_inside(mark: Mark, box: Box) -> list[Mark]:
    if isinstance(mark, Field) or mark.at.size == 0 or (isinstance(mark, Label) and mark.placed):
        return [mark]
    at = _relative(box, mark.at)
    # A NaN, which breaks a line, is not beyond a wall.
    beyond = np.abs(at) > _WALL
    if not beyond.any():
        return [mark]

    def back(places: Array) -> Array:
        return places * box.size + box.centre

    match mark:
        case Points():
            within = ~beyond.any(axis=1)
            ids = None if mark.ids is None else mark.ids[within]
            sizes = None if mark.sizes is None else mark.sizes[within]
            return [replace(mark, at=mark.at[within], ids=ids, sizes=sizes)]
        case Mesh():
            vertices, triangles = clip_mesh(_CUBE, at, mark.triangles)
            return [replace(mark, at=back(vertices), triangles=triangles)]
        case Polygon():
            return [replace(mark, at=back(ring)) for ring in clip_ring(_CUBE, at)]
        case Path(endless=True):
            rings = clip_ring(_CUBE, at[:-1])
            return [replace(mark, at=back(np.vstack([ring, ring[:1]]))) for ring in rings]
        case Path():
            # A head at a wall would mark an end that is not there.
            pieces = clip_line(_CUBE, at)
            return [replace(mark, at=back(each), arrow=False, both_ends=False) for each in pieces]
        case Segments():
            ends = np.reshape(clip_line(_CUBE, polyline(mark, at)), (-1, 2, 3))
            return [replace(mark, at=back(ends))]
    return []
