"""A 3D panel on the sheet: projected without perspective, as on the board, and kept vector."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from figures.marks import Field, Handle, Label, Mark, Mesh, Path, Points, Polygon, Segments
from figures.printing import pens
from figures.printing.clipping import inside
from figures.printing.depth import Pen, Spot, Step, far_to_near
from figures.printing.labels import Obstacles, place_labels
from figures.printing.sheet import Fill, Shape, Words
from figures.printing.space_axes import Camera, footprint, space_axes
from figures.printing.style import PrintStyle
from figures.printing.veils import Veil, fills, in_front_of, outlines, seen_through, sides
from figures.surfaces import surface_opacity, surface_triangles
from figures.view import Space, in_drawing_order
from geometry.arrays import Array
from geometry.window import Window

# In points.
_LONGEST_STEP, _LONGEST_LINE = 2.5, 10_000
# Shares of the box's longest side. What lies on a surface is moved towards the eye by so much, and
# a marker covers the lines that end in it.
_LINE_LIFT, _SPOT_LIFT = 0.02, 0.05


def draw_space(panel: Space, box: Window, style: PrintStyle) -> list[Shape]:
    camera = Camera.fitted(panel, box, style)
    axes = space_axes(panel, camera, style) if style.axes else []
    obstacles = Obstacles()
    for words in (shape for shape in axes if isinstance(shape, Words)):
        obstacles.add_words(*footprint(words))
    veils: list[Veil] = []
    steps: list[Step] = []
    spots: list[Spot] = []
    labels = []
    for mark in in_drawing_order(panel.marks):
        if isinstance(mark, Field) or mark.at.size == 0:
            continue
        at = camera.project(mark.at)
        if isinstance(mark, Label):
            labels.append((mark, at[:2]))
            continue
        own = _veils(mark, at, style)
        veils += own
        spots += _spots(mark, at + [0, 0, _SPOT_LIFT * camera.scale], style)
        for line, pen in _lines(mark, at, own, style):
            obstacles.add_line(line[:, :2], pen.width * pen.opacity**3)
            dash = np.multiply(style.look(mark).dash, style.pixel)
            cut = _cut_up(line + [0, 0, _LINE_LIFT * camera.scale], dash)
            steps += [Step(ends, pen) for ends in cut[inside(box, cut[..., :2].mean(axis=1))]]
    spots = [spot for spot in spots if box.contains(spot.at[:2])]
    for spot in spots:
        obstacles.add_markers(spot.at[None, :2], np.array([spot.radius]))
    return [
        *axes,
        *fills(veils),
        *far_to_near(*_tinted(steps, spots, veils)),
        *place_labels(labels, obstacles, box, style),
    ]


def _veils(mark: Mark, at: Array, style: PrintStyle) -> list[Veil]:
    triangles = at.reshape(-1, 3)[surface_triangles(mark)]
    paint = style.palette[mark.colour], surface_opacity(mark)
    return [Veil(side, *paint, isinstance(mark, Polygon)) for side in sides(triangles)]


def _spots(mark: Mark, at: Array, style: PrintStyle) -> Iterator[Spot]:
    if isinstance(mark, Points | Handle):
        centres = at.reshape(-1, 3)
        for centre, radius in zip(
            centres, pens.marker_radii(mark, len(centres), style), strict=True
        ):
            shapes = pens.markers(mark, centre[None, :2], np.array([radius]), style)
            yield Spot(centre, 1.2 * radius + 0.4, shapes)
    elif isinstance(mark, Path):
        for head in pens.arrowheads(mark, at[:, :2], style)[1]:
            tip = at[np.nanargmin(np.linalg.norm(at[:, :2] - head[1], axis=1))]
            shape = Fill([head], style.line_colour(mark), mark.opacity)
            yield Spot(tip, float(np.abs(head - head[1]).max()), [shape])


def _lines(mark: Mark, at: Array, veils: list[Veil], style: PrintStyle) -> list[tuple[Array, Pen]]:
    width = (style.look(mark).width or 1) * style.pixel
    pen = Pen(style.line_colour(mark), width, mark.opacity)
    match mark:
        case Path():
            at = np.column_stack([pens.arrowheads(mark, at[:, :2], style)[0], at[:, 2]])
            pieces = np.split(at, np.flatnonzero(np.isnan(at[:, 0])))
            lines = [piece[np.isfinite(piece).all(axis=1)] for piece in pieces]
        case Segments():
            lines = list(at)
        case Polygon() if mark.style.width:
            lines = [np.vstack([at, at[:1]]) if len(at) > 2 else at]
        case Mesh():
            # Its rim and its silhouette. In grey, a tint alone would not tell it from another.
            lines = [ring for veil in veils for ring in outlines(veil.triangles)]
            pen = pen._replace(width=0.7 * style.pixel, opacity=0.55)
        case _:
            lines = []
    return [(line, pen) for line in lines if len(line) > 1]


def _cut_up(line: Array, dash: Array) -> Array:
    """(m, 2, 3) short steps along a line, without the gaps of a dashed one."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line[:, :2], axis=0), axis=1)))
    total = min(along[-1], _LONGEST_LINE)
    switches = np.cumsum(np.tile(dash, int(total / dash.sum()) + 1)) if len(dash) else dash
    stops = np.concatenate([along, switches, np.arange(0, total, _LONGEST_STEP)])
    stops = np.unique(np.round(stops[stops <= total], 3))
    places = np.column_stack([np.interp(stops, along, column) for column in line.T])
    inked = np.searchsorted(switches, (stops[:-1] + stops[1:]) / 2) % 2 == 0
    moves = np.diff(places[:, :2], axis=0).any(axis=1)
    return np.stack([places[:-1], places[1:]], axis=1)[inked & moves]


def _tinted(
    steps: list[Step], spots: list[Spot], veils: list[Veil]
) -> tuple[list[Step], list[Spot]]:
    places = [*(step.ends.mean(axis=0) for step in steps), *(spot.at for spot in spots)]
    over = in_front_of(np.array(places).reshape(-1, 3), veils)
    return [
        step._replace(pen=step.pen._replace(colour=seen_through(step.pen.colour, own)))
        for step, own in zip(steps, over, strict=False)
    ], [
        spot._replace(shapes=[replace(s, colour=seen_through(s.colour, own)) for s in spot.shapes])
        for spot, own in zip(spots, over[len(steps) :], strict=True)
    ]
