"""Panels and marks as the JSON that the board paints. ui/board/server/wire.d.ts has their types."""

import base64
import math
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np
import orjson

from figures.marks import Field, Handle, Label, Mark, Mesh, Path, Points, Polygon, Segments
from figures.rich_text import rich
from figures.roles import POINTS
from figures.surfaces import surface_opacity, surface_triangles
from figures.theme import CLASS_MARKERS, DARK, FAINT, LIGHT, SQUARES_OPACITY, STYLES
from figures.ticks import space_ticks
from figures.view import AnyPanel, Panel, Space, Ticks, in_drawing_order
from geometry.arrays import Array

Json = dict[str, Any]
_PlacedMark = Points | Path | Segments | Polygon | Mesh | Label | Handle
# Across a panel: a step is a fraction of a pixel.
_STEPS = 4_000
# A flat mark with so few numbers is sent with all their digits.
_FEW_NUMBERS = 32
# A longer line may lose every other vertex, so many times over.
_MANY_VERTICES, _HALVINGS = 100, 4
_SHARE_DIGITS = 4
# A panel may have a hundred curves that show only on hovering, so their steps are longer.
_HOVER_COARSENESS = 4


def encode(part: Any) -> bytes:
    # A key may be a phrase, which orjson does not count as a string.
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    # orjson hands over the arrays that are not contiguous.
    return orjson.dumps(part, default=np.ndarray.tolist, option=options)


@cache
def theme() -> Json:
    return {
        "palettes": {"light": LIGHT, "dark": DARK},
        "styles": {look: asdict(style) for look, style in STYLES.items()},
        "markers": {str(label): marker for label, marker in CLASS_MARKERS.items()},
        "faint": FAINT,
        "squaresOpacity": SQUARES_OPACITY,
    }


def appearance(mark: Mark) -> Json:
    """What every mark has, and all that a legend needs to draw a sample of it."""
    encoded: Json = {
        "kind": type(mark).__name__.lower(),
        "layer": mark.role.name,
        "look": mark.role.look,
        "of": None if mark.of is None else int(mark.of),
    }
    # Left out where it is false, since a frame has hundreds of marks.
    if mark.faint:
        encoded["faint"] = True
    return encoded


def panel_json(panel: AnyPanel) -> Json:
    common = {
        "key": panel.key,
        "title": rich(panel.title),
        "weight": panel.weight,
        "below": panel.below,
        "decimal": panel.wording.decimal,
        "corner": panel.corner._asdict() | {"lines": list(map(rich, panel.corner.lines))},
        "axisNames": [rich(name) for name in panel.axis_names],
    }
    return common | (_space_panel(panel) if isinstance(panel, Space) else _flat_panel(panel))


def _flat_panel(panel: Panel) -> Json:
    # The board has the user's points already, and draws them without waiting for an answer.
    marks = [mark for mark in panel.marks if not (panel.editable and mark.role == POINTS)]
    step = panel.window.size / panel.zoom.factors / _STEPS
    seldom: Json = {"squares": panel.squares, "remarks": list(map(panel.wording, panel.remarks))}
    seldom["stops"] = any(panel.stops) and panel.stops
    seldom["targets"] = [t._asdict() | {"area": list(t.area)} for t in panel.targets]
    return {name: entry for name, entry in seldom.items() if entry} | {
        "kind": "flat",
        **({"onHover": _hover_marks(panel, step)} if panel.on_hover else {}),
        "marks": [_flat_mark(mark, step) for mark in in_drawing_order(marks)],
        "lists": {m.setting: m.entry[0] for m in marks if isinstance(m, Handle) and m.entry},
        "ownPoints": len(marks) < len(panel.marks),
        "window": list(panel.window),
        "inSight": panel.in_sight and list(panel.in_sight),
        "editable": panel.editable,
        "equal": panel.equal,
        "distorted": panel.distorted,
        "axes": panel.axes,
        "log": panel.log,
        "ticks": [None if ticks is None else _ticks(ticks) for ticks in panel.ticks],
        "picks": panel.picks,
    }


def _hover_marks(panel: Panel, step: Array) -> list[Json]:
    return [
        {
            "layer": role.name,
            "look": role.look,
            "ids": ids,
            "caption": panel.wording(caption),
            "marks": [
                _flat_mark(mark, _HOVER_COARSENESS * step, always_short=True) for mark in marks
            ],
        }
        for role, ids, caption, marks in panel.on_hover
    ]


def _space_panel(panel: Space) -> Json:
    marks = [mark for mark in in_drawing_order(panel.marks) if not isinstance(mark, Field)]
    return {
        "kind": "space",
        "marks": [_space_mark(mark, panel.box) for mark in marks if mark.at.size],
        "note": panel.note,
        "frame": {"box": panel.box, "aspect": panel.aspect, "distorted": panel.distorted},
        "eye": panel.camera,
        "ticks": [_ticks(ticks) for ticks in space_ticks(panel)],
    }


def _ticks(ticks: Ticks) -> list[tuple[float, list[list[Any]]]]:
    return [(place, rich(text)) for place, text in ticks]


def _flat_mark(mark: Mark, step: Array, always_short: bool = False) -> Json:
    if isinstance(mark, Field):
        return _field(mark)
    at = mark.at
    if isinstance(mark, Path | Polygon) and (always_short or len(at) > _MANY_VERTICES):
        at = _thinned(at, step)
    if always_short or mark.at.size > _FEW_NUMBERS:
        at = np.round(at, math.ceil(-math.log10(step.min())))
    return _placed_mark(mark, at)


def _space_mark(mark: _PlacedMark, box: Array) -> Json:
    """Its places are shares of the box's sides, which take few digits however far off it is."""
    low, high = box
    encoded = _placed_mark(mark, np.round((mark.at - low) / (high - low), _SHARE_DIGITS))
    triangles = surface_triangles(mark)
    if len(triangles):
        encoded["surface"] = {"triangles": np.ravel(triangles), "opacity": surface_opacity(mark)}
    return encoded


def _field(field: Field) -> Json:
    values = np.where(np.isnan(field.values), 0, field.values)
    levels = np.rint(127 * values.clip(-1, 1)).astype(np.int8)
    return appearance(field) | {
        "window": list(field.window),
        "shape": levels.shape,
        "levels": base64.b64encode(levels.tobytes()).decode(),
        "smooth": field.smooth,
    }


def _placed_mark(mark: _PlacedMark, at: Array) -> Json:
    encoded = appearance(mark) | {"at": np.ravel(at)}
    if mark.boldness != 1:
        encoded["boldness"] = mark.boldness
    match mark:
        case Points():
            sizes = mark.sizes
            if sizes is not None and (sizes == sizes[:1]).all():
                sizes = sizes[:1]  # The first stands for those that are left out.
            return encoded | {"ids": mark.ids, "sizes": sizes}
        case Path():
            return encoded | {"arrow": mark.arrow, "bothEnds": mark.both_ends}
        case Label():
            return encoded | {
                "text": rich(mark.text),
                "centred": mark.centred,
                "placed": mark.placed,
                "key": mark.key,
                **({"fit": mark.fit._asdict()} if mark.fit else {}),
            }
        case Handle():
            return encoded | {
                "setting": mark.setting,
                "entry": mark.entry and mark.entry[1],
                "sideways": mark.sideways,
                **({"also": mark.also} if mark.also else {}),
                **({} if mark.stops is None else {"stops": mark.stops}),
            }
    return encoded


def _thinned(line: Array, step: Array) -> Array:
    """A flat line without the vertices that move it by less than a step."""
    # As complex numbers, one product gives both the dot and the cross product of two strides.
    places, kept = np.ascontiguousarray(line / step).view(complex)[:, 0], np.arange(len(line))
    for _ in range(_HALVINGS):
        strides = places[kept[1:]] - places[kept[:-1]]
        before, after = strides[:-1:2], strides[1::2]
        turn = before.conj() * after
        # A NaN, which breaks a line, fails both tests and so stays.
        needless = (np.abs(turn.imag) <= np.abs(before + after)) & (turn.real >= 0)
        if not needless.any():
            break
        stays = np.ones(len(kept), bool)
        stays[1:-1:2] = ~needless
        kept = kept[stays]
    return line[kept]
