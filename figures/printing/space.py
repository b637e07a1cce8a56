"""A 3D panel on the sheet: projected without perspective, as on the board, and kept vector."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from figures.clipping import inside, unbroken
from figures.marks import Field, Handle, Label, Mark, Mesh, Path, Points, Polygon, polyline
from figures.printing.depth import Glyph, LineStyle, Step, far_to_near
from figures.printing.labels import Obstacles, place_corner, place_labels, place_note
from figures.printing.markers import arrowheads, draw_markers, marker_radii
from figures.printing.sheet import Fill, Shape, Words
from figures.printing.space_axes import Camera, footprint, space_axes
from figures.printing.style import PrintStyle
from figures.printing.transparency import Surface, fills, in_front_of, outlines, seen_through, sides
from figures.surfaces import surface_opacity, surface_triangles
from figures.view import Space, in_drawing_order
from geometry.arrays import Array
from geometry.window import Window

# In points.
_LONGEST_STEP, _LONGEST_LINE = 2.5, 10_000
# Shares of the box's longest side. What lies on a surface is moved towards the eye by so much, and
# a marker covers the lines that end in it.
_LINE_LIFT, _GLYPH_LIFT = 0.02, 0.05


def draw_space(panel: Space, box: Window, style: PrintStyle) -> list[Shape]:
    camera = Camera.fitted(panel, box, style)
    axes = space_axes(panel, camera, style) if style.axes else []
    obstacles = Obstacles()
    for words in (shape for shape in axes if isinstance(shape, Words)):
        obstacles.add_words(*footprint(words))
    surfaces: list[Surface] = []
    steps: list[Step] = []
    glyphs: list[Glyph] = []
    labels = []
    for mark in in_drawing_order(panel.marks):
        if isinstance(mark, Field) or mark.at.size == 0:
            continue
        at = camera.project(mark.at)
        if isinstance(mark, Label):
            labels.append((mark, at[:2]))
            continue
        own = _surfaces(mark, at, style)
        surfaces += own
        glyphs += _glyphs(mark, at + [0, 0, _GLYPH_LIFT * camera.scale], style)
        for line, line_style in _lines(mark, at, own, style):
            obstacles.add_line(line[:, :2], line_style.width * line_style.opacity**3)
            dash = np.multiply(style.look(mark).dash, style.pixel)
            cut = _cut_up(line + [0, 0, _LINE_LIFT * camera.scale], dash)
            steps += [
                Step(ends, line_style) for ends in cut[inside(box, cut[..., :2].mean(axis=1))]
            ]
    glyphs = [glyph for glyph in glyphs if box.contains(glyph.at[:2])]
    for glyph in glyphs:
        obstacles.add_markers(glyph.at[None, :2], np.array([glyph.radius]))
    return [
        *axes,
        *fills(surfaces),
        *far_to_near(*_tinted(steps, glyphs, surfaces)),
        *place_note(panel.note, obstacles, box, style),
        *place_corner(panel.corner, obstacles, box, style),
        *place_labels(labels, obstacles, box, style),
    ]


def _surfaces(mark: Mark, at: Array, style: PrintStyle) -> list[Surface]:
    triangles = at.reshape(-1, 3)[surface_triangles(mark)]
    paint = style.palette[mark.colour], surface_opacity(mark)
    return [Surface(side, *paint, isinstance(mark, Polygon)) for side in sides(triangles)]


def _glyphs(mark: Mark, at: Array, style: PrintStyle) -> Iterator[Glyph]:
    if isinstance(mark, Points | Handle):
        centres = at.reshape(-1, 3)
        for centre, radius in zip(centres, marker_radii(mark, len(centres), style), strict=True):
            shapes = draw_markers(mark, centre[None, :2], np.array([radius]), style)
            yield Glyph(centre, 1.2 * radius + 0.4, shapes)
    elif isinstance(mark, Path):
        for head in arrowheads(mark, at[:, :2], style)[1]:
            tip = at[np.nanargmin(np.linalg.norm(at[:, :2] - head[1], axis=1))]
            shape = Fill([head], style.line_colour(mark), mark.opacity)
            yield Glyph(tip, float(np.abs(head - head[1]).max()), [shape])


def _lines(
    mark: Mark, at: Array, surfaces: list[Surface], style: PrintStyle
) -> list[tuple[Array, LineStyle]]:
    width = (style.look(mark).width or 1) * style.pixel
    line_style = LineStyle(style.line_colour(mark), width, mark.opacity)
    if isinstance(mark, Mesh):
        # Its rim and its silhouette. In grey, a tint alone would not tell it from another.
        thin = line_style._replace(width=0.7 * style.pixel, opacity=0.55)
        return [(ring, thin) for surface in surfaces for ring in outlines(surface.triangles)]
    at = polyline(mark, at)
    at = np.column_stack([arrowheads(mark, at[:, :2], style)[0], at[:, 2]])
    return [(line, line_style) for line in unbroken(at) if len(line) > 1]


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
    steps: list[Step], glyphs: list[Glyph], surfaces: list[Surface]
) -> tuple[list[Step], list[Glyph]]:
    places = [*(step.ends.mean(axis=0) for step in steps), *(glyph.at for glyph in glyphs)]
    over = in_front_of(np.array(places).reshape(-1, 3), surfaces)
    return [
        step._replace(
            line_style=step.line_style._replace(colour=seen_through(step.line_style.colour, own))
        )
        for step, own in zip(steps, over, strict=False)
    ], [
        glyph._replace(
            shapes=[replace(s, colour=seen_through(s.colour, own)) for s in glyph.shapes]
        )
        for glyph, own in zip(glyphs, over[len(steps) :], strict=True)
    ]
