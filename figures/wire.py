"""Panels and marks as the JSON values that the board paints."""

import base64
import math
from dataclasses import asdict
from typing import Any

import numpy as np
import orjson

from figures.marks import Field, Handle, Label, Mark, Path, Points, Polygon
from figures.plotly_space import label_json, space_layout, space_traces
from figures.rich_text import rich
from figures.roles import POINTS
from figures.theme import CLASS_MARKERS, DARK, FAINT, LIGHT, STYLES, Palette
from figures.view import AnyPanel, Space, in_drawing_order
from geometry.arrays import Array

Json = dict[str, Any]
# Across a panel: a step is a fraction of a pixel.
_STEPS = 4_000
_FEW, _MANY, _HALVINGS = 32, 100, 4


def encode(part: Any) -> bytes:
    # orjson hands over the arrays that are not contiguous.
    return orjson.dumps(part, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)


def theme() -> Json:
    return {
        "palettes": {"light": LIGHT, "dark": DARK},
        "styles": {look: asdict(style) for look, style in STYLES.items()},
        "markers": {str(label): marker for label, marker in CLASS_MARKERS.items()},
        "faint": FAINT,
    }


def appearance(mark: Mark) -> Json:
    return {
        "kind": type(mark).__name__.lower(),
        "layer": mark.role.name,
        "look": mark.role.look,
        "of": None if mark.of is None else int(mark.of),
        # Left out where it is false, since a frame has hundreds of marks.
        **({"faint": True} if mark.faint else {}),
    }


def _compact(mark: Mark, step: Array) -> Array:
    """Without the digits and the vertices that move it by less than a step."""
    assert not isinstance(mark, Field)
    at = mark.at
    if at.size <= _FEW:
        return at
    for _ in range(_HALVINGS if isinstance(mark, Path | Polygon) and len(at) > _MANY else 0):
        before, middle, after = at[:-2:2], at[1:-1:2], at[2::2]
        (x, y), (u, v) = ((middle - before) / step).T, ((after - middle) / step).T
        kept = np.ones(len(at), bool)
        # On the way from one neighbour to the other. A NaN, which breaks a line, is never that.
        kept[1:-1:2] = ~(
            ((x * v - y * u) ** 2 <= (x + u) ** 2 + (y + v) ** 2) & (x * u + y * v >= 0)
        )
        at = at[kept]
    return np.round(at, math.ceil(-math.log10(step.min())))


def _mark(mark: Mark, step: Array) -> Json:
    if isinstance(mark, Field):
        levels = np.round(127 * np.clip(np.nan_to_num(mark.values), -1, 1)).astype(np.int8)
        return appearance(mark) | {
            "window": list(mark.window),
            "shape": levels.shape,
            "levels": base64.b64encode(levels.tobytes()).decode(),
            "smooth": mark.smooth,
        }
    encoded = appearance(mark) | {"at": np.ravel(_compact(mark, step))}
    encoded |= {"boldness": mark.boldness} if mark.boldness != 1 else {}
    match mark:
        case Points():
            sizes = mark.sizes
            if sizes is not None and (sizes == sizes[:1]).all():
                sizes = sizes[:1]  # The first stands for those that are left out.
            return encoded | {"ids": mark.ids, "sizes": sizes}
        case Path():
            return encoded | {"arrow": mark.arrow, "bothEnds": mark.both_ends}
        case Label():
            return encoded | label_json(mark)
        case Handle():
            return encoded | {
                "setting": mark.setting,
                "entry": mark.entry and mark.entry[1],
                "sideways": mark.sideways,
            }
    return encoded


def panel_json(panel: AnyPanel, palette: Palette, zoom: float) -> Json:
    place = {
        "key": panel.key,
        "title": rich(panel.title),
        "weight": panel.weight,
        "below": panel.below,
        "decimal": panel.wording.decimal,
        "corner": panel.corner._asdict() | {"lines": list(map(rich, panel.corner.lines))},
    }
    if isinstance(panel, Space):
        return place | {
            "kind": "space",
            "note": panel.note,
            "frame": {"box": panel.box, "aspect": panel.aspect, "distorted": panel.distorted},
            "traces": space_traces(panel, palette, zoom),
            "scene": space_layout(panel, palette, None),
        }
    # The board has the user's points already, and draws them without waiting for an answer.
    marks = [mark for mark in panel.marks if not (panel.editable and mark.role == POINTS)]
    step = panel.window.size / panel.zoom.factors / _STEPS
    return place | {
        "kind": "flat",
        "marks": [_mark(mark, step) for mark in in_drawing_order(marks)],
        "lists": {m.setting: m.entry[0] for m in marks if isinstance(m, Handle) and m.entry},
        "ownPoints": len(marks) < len(panel.marks),
        "window": list(panel.window),
        "inSight": panel.in_sight and list(panel.in_sight),
        "axisNames": [rich(name) for name in panel.axis_names],
        "editable": panel.editable,
        "equal": panel.equal,
        "distorted": panel.distorted,
        "axes": panel.axes,
        "log": panel.log,
        "ticks": [
            None if ticks is None else [(place, rich(text)) for place, text in ticks]
            for ticks in panel.ticks
        ],
        "picks": panel.picks,
    }
