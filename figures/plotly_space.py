"""A 3D panel as Plotly's JSON, for the board and for interactive HTML."""

from typing import Any

import numpy as np

from figures.marks import Handle, Label, Mark, Mesh, Path, Points, Polygon, Segments
from figures.text import as_html
from figures.theme import CLASS_MARKERS, Palette
from figures.ticks import round_ticks
from figures.view import Space, in_drawing_order
from geometry.arrays import Array

Trace = dict[str, Any]
# Plotly has fewer symbols in 3D than in 2D.
_SYMBOLS = {"triangle": "cross", "star": "diamond-open", "cross": "x", "ring": "circle-open"}


def space_traces(panel: Space, palette: Palette, zoom: float = 1) -> list[Trace]:
    """Coordinates are relative to the box, since WebGL's single precision loses far-off data."""
    low, high = panel.box
    traces = []
    for mark in in_drawing_order(panel.marks):
        if isinstance(mark, Points | Handle | Path | Segments | Polygon | Mesh | Label):
            at = (mark.at - low) / (high - low)
            traces += _traces(mark, at, palette[mark.colour], zoom) if at.size else []
    return [{"hoverinfo": "skip", "showlegend": False, **trace} for trace in traces]


def space_layout(panel: Space, palette: Palette, camera: tuple[float, ...] | None) -> Trace:
    axes = {}
    for letter, name, low, high in zip("xyz", panel.axis_names, *panel.box, strict=True):
        ticks = round_ticks(low, high, 4)
        axes[f"{letter}axis"] = {
            "title": {"text": as_html(name)},
            "range": [-0.02, 1.02],
            "tickvals": [(place - low) / (high - low) for place, _ in ticks],
            "ticktext": [text for _, text in ticks],
            "tickfont": {"size": 11, "color": palette["muted"]},
            "color": palette["ink"],
            "gridcolor": palette["grid"],
            **dict.fromkeys(["showbackground", "showspikes", "zeroline"], False),
        }
    return {
        **axes,
        "aspectmode": "manual",
        "aspectratio": dict(zip("xyz", (1.15 * panel.aspect).tolist(), strict=True)),
        "dragmode": "turntable",
        "camera": {
            "eye": dict(zip("xyz", camera or panel.camera, strict=True)),
            "projection": {"type": "orthographic"},
        },
    }


def _columns(at: Array) -> Trace:
    return dict(zip("xyz", np.round(at, 5).reshape(-1, 3).T.tolist(), strict=True))


def _traces(mark: Mark, at: Array, colour: str, zoom: float) -> list[Trace]:
    style = mark.style
    scatter = {"type": "scatter3d", "opacity": mark.opacity}

    def stroke(through: Array) -> Trace:
        line = {"color": colour, "width": 1.8 * style.width * zoom}
        dash = "dash" if style.dash else "solid"
        return {**scatter, **_columns(through), "mode": "lines", "line": {**line, "dash": dash}}

    def surface(triangles: Any) -> Trace:
        return {
            "type": "mesh3d",
            **_columns(at),
            **dict(zip("ijk", np.transpose(triangles).tolist(), strict=True)),
            "color": colour,
            "opacity": max(style.fill, 0.08) * 1.4 * mark.opacity,
            "flatshading": True,
            "lighting": {"ambient": 0.85, "diffuse": 0.35, "specular": 0},
        }

    match mark:
        case Path():
            return [stroke(at)]
        case Segments():
            return [stroke(np.concatenate([at, np.full((len(at), 1, 3), np.nan)], axis=1))]
        case Mesh():
            return [surface(mark.triangles)] if len(mark.triangles) else []
        case Polygon():
            fan = [(0, corner, corner + 1) for corner in range(1, len(at) - 1)]
            outline = [stroke(np.vstack([at, at[:1]]))] if style.width else []
            return ([surface(fan)] if fan and style.fill else []) + outline
        case Label():
            font = {"color": colour, "size": 16 * zoom, "family": "Georgia, serif"}
            text = {"text": [as_html(mark.text)], "textfont": font, "textposition": "top right"}
            return [{**scatter, **_columns(at), "mode": "text", **text}]
    shape = CLASS_MARKERS[mark.of] if mark.of and style.marker == "circle" else style.marker
    sizes = mark.sizes if isinstance(mark, Points) and mark.sizes is not None else 1.0
    diameter = np.multiply(sizes, style.radius * zoom * (0.5 if shape == "cross" else 1.7))
    marker = {
        "color": colour,
        # Plotly draws a list of sizes at half the scale of a single size.
        "size": (diameter if diameter.ndim else diameter / 2).tolist(),
        "symbol": _SYMBOLS.get(shape, shape),
        "opacity": 1,
        "line": {"width": 0},
    }
    trace = {**scatter, **_columns(at), "mode": "markers", "marker": marker}
    if isinstance(mark, Points) and mark.ids is not None:
        trace |= {"customdata": mark.ids.tolist(), "hoverinfo": "none"}
    return [trace]
