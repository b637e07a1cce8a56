"""Panels as one interactive HTML file, with Plotly's script inside it."""

import html
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.io

from figures.marks import Field, Handle, Label, Mark, Mesh, Path, Points, Polygon, Segments
from figures.plotly_space import Trace, space_layout, space_traces
from figures.printing.style import PrintStyle
from figures.text import as_html
from figures.theme import CLASS_MARKERS, Palette, crowding
from figures.ticks import round_ticks
from figures.view import AnyPanel, Panel, Space, columns, in_drawing_order
from geometry.window import Window

_SYMBOLS = {"triangle": "triangle-up", "cross": "x-thin-open", "ring": "circle-open"}
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 1em; font: 16px Georgia, serif">
<div style="display: flex; flex-wrap: wrap">{columns}</div><p>{caption}</p></body></html>
"""


def interactive_page(
    panels: Sequence[AnyPanel],
    class_names: dict[int, str],
    style: PrintStyle,
    title: str,
    caption: str,
) -> str:
    palette = style.palette

    def plot(panel: AnyPanel, share: int) -> str:
        if isinstance(panel, Space):
            traces = space_traces(panel, palette) + _space_legend(panel, class_names, palette)
            layout: dict[str, Any] = {"scene": space_layout(panel, palette, None)}
            for letter in "xyz":
                layout["scene"][f"{letter}axis"]["visible"] = style.axes
            # The legend's samples are flat, and their axes must not show.
            layout |= {f"{letter}axis": {"visible": False, "fixedrange": True} for letter in "xy"}
        else:
            traces = _flat_traces(panel, class_names, palette)
            layout = _flat_layout(replace(panel, axes=panel.axes and style.axes), palette)
        frame = {
            "title": {"text": as_html(panel.title) if style.titles else "", "x": 0.5},
            "font": {"family": "Georgia, serif", "color": palette["ink"]},
            "margin": {"l": 55, "r": 10, "t": 45, "b": 45},
            "showlegend": style.legend,
            "plot_bgcolor": "rgba(0,0,0,0)",
            # At the foot of the page's box, where the axis name cannot run into it.
            "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
        }
        return plotly.io.to_html(
            {"data": traces, "layout": frame | layout},
            config={"displaylogo": False},
            include_plotlyjs=panel is panels[0],
            full_html=False,
            validate=False,
            default_height=f"{max(620 // share, 260)}px",
            div_id=f"panel-{panel.key}",
        )

    stacks = [
        f'<div style="flex: {stack[0].weight} 1 320px; min-width: 0">'
        + "".join(plot(panel, len(stack)) for panel in stack)
        + "</div>"
        for stack in columns(panels)
    ]
    return _PAGE.format(title=html.escape(title), columns="".join(stacks), caption=as_html(caption))


def _tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3f})"


def _space_legend(panel: Space, class_names: dict[int, str], palette: Palette) -> list[Trace]:
    """Samples without a place: in space, marks that look alike share one nameless trace."""
    marks = [m for m in panel.marks if not isinstance(m, Label | Field) and m.at.size]
    flat: list[Mark] = [
        Polygon(m.role, np.full((3, 2), np.nan), of=m.of)
        if isinstance(m, Mesh)
        else replace(m, at=np.full((*m.at.shape[:-1], 2), np.nan))
        for m in marks
    ]
    samples = _flat_traces(Panel("", "", flat, window=Window(0, 1, 0, 1)), class_names, palette)
    return [trace | {"x": [None], "y": [None]} for trace in samples if trace["showlegend"]]


def _flat_traces(panel: Panel, class_names: dict[int, str], palette: Palette) -> list[Trace]:
    traces, listed = [], set()
    for mark in in_drawing_order(panel.marks):
        if isinstance(mark, Label):
            continue
        name = class_names.get(mark.of or 0, "") if mark.role.name == "points" else mark.role.title
        legend: Trace = {"name": as_html(name), "legendgroup": name, "opacity": mark.opacity}
        shown = bool(name) and name not in listed
        legend["legendrank"] = 1 if mark.role.look == "points" else 2
        traces.append({"hoverinfo": "skip", "showlegend": shown} | legend | _trace(mark, palette))
        listed.add(name)
    return traces


def _trace(mark: Mark, palette: Palette) -> Trace:
    style, colour = mark.style, palette[mark.colour]
    if isinstance(mark, Field):
        (left, right, bottom, top), (rows, cells) = mark.window, mark.values.shape
        negative, edge = palette[style.negative], 0 if mark.smooth else 1
        stops = (
            (0, negative, style.fill),
            (0.5, negative, 0),
            (0.5, colour, 0),
            (1, colour, style.fill),
        )
        return {
            "type": "heatmap",
            "x": np.linspace(left, right, cells + edge).tolist(),
            "y": np.linspace(bottom, top, rows + edge).tolist(),
            "z": np.round(mark.values, 3).tolist(),
            "colorscale": [(at, _tint(paint, opacity)) for at, paint, opacity in stops],
            **{"zmin": -1, "zmax": 1, "showscale": False, "zsmooth": mark.smooth and "best"},
        }
    at = mark.at
    if isinstance(mark, Segments):
        at = np.concatenate([at, np.full((len(at), 1, 2), np.nan)], axis=1)
    elif isinstance(mark, Polygon):
        at = np.vstack([at, at[:1]])
    trace: Trace = dict(zip("xy", at.reshape(-1, 2).T.tolist(), strict=True))
    if isinstance(mark, Points | Handle):
        shape = CLASS_MARKERS[mark.of] if mark.of and style.marker == "circle" else style.marker
        sizes = mark.sizes if isinstance(mark, Points) and mark.sizes is not None else 1
        marker = {
            "symbol": _SYMBOLS.get(shape, shape),
            "size": np.multiply(
                sizes, 2 * style.radius * crowding(len(at.reshape(-1, 2)))
            ).tolist(),
            **{"color": colour, "opacity": 1, "line": {"width": style.width}},
        }
        return trace | {"mode": "markers", "marker": marker, "hoverinfo": "x+y"}
    dash = ",".join(f"{length}px" for length in style.dash) or "solid"
    trace |= {"mode": "lines", "line": {"color": colour, "width": style.width, "dash": dash}}
    if isinstance(mark, Polygon):
        trace |= {"fill": "toself", "fillcolor": _tint(colour, style.fill)}
    return trace


def _flat_layout(panel: Panel, palette: Palette) -> dict[str, Any]:
    layout: dict[str, Any] = {}
    for axis, letter in enumerate("xy"):
        low, high = panel.window[2 * axis : 2 * axis + 2]
        ticks = round_ticks(low, high, 6, log=True) if panel.log[axis] else None
        ticks = ticks if (given := panel.ticks[axis]) is None else list(given)
        layout[f"{letter}axis"] = {
            "title": {"text": as_html(panel.axis_names[axis]), "standoff": 6},
            "automargin": True,
            "exponentformat": "power",
            **{"range": [low, high], "constrain": "domain", "visible": panel.axes},
            **{"gridcolor": palette["grid"], "zeroline": False},
            "tickvals": ticks and [at for at, _ in ticks],
            "ticktext": ticks and [as_html(text) for _, text in ticks],
        }
    layout["yaxis"]["scaleanchor"] = panel.equal and "x"
    notes = [note for mark in panel.marks for note in _notes(mark, panel.window, palette)]
    return layout | {"annotations": notes}


def _notes(mark: Mark, window: Window, palette: Palette) -> list[dict[str, Any]]:
    colour = palette[mark.colour]
    if isinstance(mark, Label):
        # Near an edge, a label turns inwards.
        right, top = (mark.at - window.centre) / window.size > (0.2, 0.42)
        anchors = {"xanchor": "right" if right else "left", "yanchor": "top" if top else "bottom"}
        beside = {} if mark.centred else anchors | {"xshift": -4 if right else 4}
        text = {"text": as_html(mark.text), "font": {"color": colour, "size": 15}}
        return [dict(zip("xy", mark.at.tolist(), strict=True), showarrow=False) | text | beside]
    if not isinstance(mark, Path) or len(mark.at) < 2:
        return []
    tips = [mark.at[[-1, -2]]] * mark.arrow + [mark.at[[0, 1]]] * mark.both_ends
    arrow = {"axref": "x", "ayref": "y", "arrowhead": 2, "arrowwidth": 1.5, "arrowcolor": colour}
    names = ("x", "y", "ax", "ay")
    return [dict(zip(names, tip.ravel().tolist(), strict=True), text="") | arrow for tip in tips]
