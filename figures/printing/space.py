"""A 3D panel on the sheet: projected without perspective, as on the board, and kept vector."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, pairwise

import numpy as np

from figures.marks import Field, Handle, Label, Mark, Mesh, Points, Polygon, Segments
from figures.printing import pens
from figures.printing.clipping import inside
from figures.printing.depth import Piece, far_to_near
from figures.printing.labels import Obstacles, place_labels
from figures.printing.sheet import Fill, Shape, Stroke, mixed
from figures.printing.space_axes import Camera, space_axes
from figures.printing.style import PrintStyle
from figures.view import Space, in_drawing_order
from geometry.arrays import Array
from geometry.window import Window

_MOST_CUTTING_PLANES = 6
_LIGHT = np.array([-0.35, 0.6, 0.72])
# In points: a longer stroke is cut up, since its ends may lie on both sides of a surface.
_LONGEST_PIECE = 7.0


def draw_space(panel: Space, box: Window, style: PrintStyle) -> list[Shape]:
    camera = Camera.fitted(panel, box, style)
    obstacles, pieces, planes, labels = Obstacles(), [], [], []
    for mark in in_drawing_order(panel.marks):
        if isinstance(mark, Field):
            continue
        at = camera.project(mark.at)
        if isinstance(mark, Label):
            labels.append((mark, at[:2]))
        else:
            pieces += _pieces(mark, at, camera.scale, style, obstacles)
        if isinstance(mark, Polygon) and len(at) > 2 and mark.style.fill:
            planes.append(at)
    planes.sort(key=lambda plane: -np.ptp(plane, axis=0).sum())
    pieces = [piece for piece in pieces if inside(box, piece.at[:, :2]).any()]
    ordered = far_to_near(pieces, planes[:_MOST_CUTTING_PLANES])
    return [
        *(space_axes(panel, camera, style) if style.axes else []),
        *(shape for piece in ordered for shape in piece.draw(piece.at[:, :2])),
        *place_labels(labels, obstacles, box, style),
    ]


def _pieces(
    mark: Mark, at: Array, scale: float, style: PrintStyle, obstacles: Obstacles
) -> Iterator[Piece]:
    colour, look = style.palette[mark.colour], mark.style
    if isinstance(mark, Points | Handle):
        centres = at.reshape(-1, 3)
        radii = pens.marker_radii(mark, len(centres), style)
        obstacles.add_markers(centres[:, :2], radii)
        for centre, radius in zip(centres, radii, strict=True):
            draw = partial(pens.markers, mark, radii=np.array([radius]), style=style)
            yield Piece(centre[None], draw, 0.07 * scale)
        return
    if isinstance(mark, Mesh | Polygon) and len(at) > 2:
        opacity = max(look.fill, 0.08) * mark.opacity
        for face in at[mark.triangles] if isinstance(mark, Mesh) else [at] * bool(look.fill):
            shade = _lit(colour, face) if isinstance(mark, Mesh) else colour
            yield Piece(face, partial(_face, colour=shade, opacity=opacity))
    if isinstance(mark, Mesh) or (isinstance(mark, Polygon) and not look.width):
        return
    closed = np.vstack([at, at[:1]]) if isinstance(mark, Polygon) and len(at) > 2 else at
    width = (look.width or 1) * style.pixel
    # Opaque, so that the joints between pieces do not show.
    draw = partial(
        _segment, colour=mixed(colour, style.palette["paper"], mark.opacity), width=width
    )
    for line in at if isinstance(mark, Segments) else np.split(closed, _breaks(closed)):
        line = line[np.isfinite(line).all(axis=1)]
        if len(line) > 1:
            obstacles.add_line(line[:, :2], 0.6 * (look.width or 1))
            for ends in _cut_up(line, [length * style.pixel for length in look.dash]):
                yield Piece(ends, draw, 0.05 * scale)


def _breaks(line: Array) -> list[int]:
    return list(np.flatnonzero(np.isnan(line[:, 0])))


def _face(at: Array, colour: str, opacity: float) -> list[Shape]:
    return [Fill([at], colour, opacity)]


def _segment(at: Array, colour: str, width: float) -> list[Shape]:
    # Each piece overlaps the next a little, or hairlines of paper would show between them.
    step = at[-1] - at[0]
    overlap = 0.1 * step / max(float(np.linalg.norm(step)), 1e-9)
    return [Stroke([np.array([at[0] - overlap, at[-1] + overlap])], colour, width)]


def _lit(colour: str, face: Array) -> str:
    normal = np.cross(face[1] - face[0], face[2] - face[0])
    facing = abs(normal @ _LIGHT) / max(float(np.linalg.norm(normal)), 1e-30)
    return mixed(colour, "#000000", 0.55 + 0.45 * round(min(facing, 1) * 16) / 16)


def _cut_up(line: Array, dash: list[float]) -> Iterator[Array]:
    """Short segments along a line. The gaps of a dashed one are left out here."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line[:, :2], axis=0), axis=1)))
    total = min(along[-1], 10_000)
    turns = [0.0]
    for length in cycle(dash or [_LONGEST_PIECE]):
        if turns[-1] >= total:
            break
        turns.append(min(turns[-1] + length, total))
    stops = np.union1d(turns, along[along <= total])
    places = np.column_stack([np.interp(stops, along, column) for column in line.T])
    for index, ends in enumerate(pairwise(places)):
        if not dash or np.searchsorted(turns, stops[index], side="right") % 2:
            yield np.array(ends)
