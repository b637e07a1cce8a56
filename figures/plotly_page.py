"""Panels as one interactive HTML file, with Plotly's script inside it."""

import html
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.io

from figures.framing import corner_note, shown_window
from figures.marks import (
    Field,
    Handle,
    Label,
    Mark,
    Points,
    Polygon,
    arrow_ends,
    marker_sizes,
    polyline,
)
from figures.plotly_space import Trace, space_layout, space_traces
from figures.printing.legend import Entry, legend_entries, swatch_sheet
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.style import PrintStyle
from figures.roles import POINTS
from figures.text import as_html
from figures.theme import Palette
from figures.ticks import round_ticks
from figures.view import AnyPanel, Panel, Space, columns, in_drawing_order
from geometry.window import Window

_SYMBOLS = {
    **{"triangle": "triangle-up", "cross": "x-thin-open"},
    **{"ring": "circle-open", "open-diamond": "diamond-open"},
}
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body {{ margin: 1em; font: 16px Georgia, serif }}
.row {{ display: flex; flex-wrap: wrap; justify-content: center }}
.row > button {{ border: 0; background: none; font: inherit; padding: 0.2em 0.6em }}
.row > button img {{ vertical-align: middle }}
[aria-pressed=false] {{ opacity: 0.4 }}
</style>
<div class="row">{columns}</div><div class="row">{legend}</div><p>{caption}</p>
<script>
for (const entry of document.querySelectorAll("[data-layer]")) entry.onclick = () => {{
  const visible = entry.getAttribute("aria-pressed") === "false";
  entry.setAttribute("aria-pressed", visible);
  const switched = (part) => (part.name === entry.dataset.layer ? {{ ...part, visible }} : part);
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {{
    const annotations = (plot.layout.annotations ?? []).map(switched);
    Plotly.react(plot, plot.data.map(switched), {{ ...plot.layout, annotations }});
  }}
}};
</script></html>
"""


def interactive_page(
    panels: Sequence[AnyPanel],
    class_name: Callable[[int], str],
    style: PrintStyle,
    title: str,
    caption: str,
) -> str:
    palette = style.palette

    def plot(panel: AnyPanel, share: int) -> str:
        if isinstance(panel, Space):
            traces = space_traces(panel, palette)
            layout: dict[str, Any] = {"scene": space_layout(panel, palette, None)}
            layout["annotations"] = _corner(panel.note, False, palette)
            for letter in "xyz":
                layout["scene"][f"{letter}axis"]["visible"] = style.axes
        else:
            traces = [
                {"name": _layer(mark), "hoverinfo": "skip", "opacity": mark.opacity}
                | _trace(mark, style)
                for mark in in_drawing_order(panel.marks)
                if not isinstance(mark, Label)
            ]
            layout = _flat_layout(replace(panel, axes=panel.axes and style.axes), palette)
        frame = {
            "title": {"text": as_html(panel.title) if style.titles else "", "x": 0.5},
            "font": {"family": "Georgia, serif", "color": palette["ink"]},
            "margin": {"l": 55, "r": 10, "t": 45, "b": 45},
            "showlegend": False,
            "plot_bgcolor": "rgba(0,0,0,0)",
        }
        return plotly.io.to_html(
            {"data": traces, "layout": frame | layout},
            # Plotly's "Share chart" would upload the user's points to its own host.
            config={"displaylogo": False, "showSendToCloud": False},
            include_plotlyjs=panel is panels[0],
            full_html=False,
            validate=False,
            default_height=f"{max(560 // share, 260)}px",
            div_id=f"panel-{panel.key}",
        )

    stacks = [
        f'<div style="flex: {stack[0].weight} 1 320px; min-width: 0">'
        + "".join(plot(panel, len(stack)) for panel in stack)
        + "</div>"
        for stack in columns(panels)
    ]
    # Layers that the picture names are listed too, so that they can be switched off.
    unnamed = [replace(p, marks=[m for m in p.marks if not isinstance(m, Label)]) for p in panels]
    entries = legend_entries(unnamed, class_name) if style.legend else []
    return _PAGE.format(
        title=html.escape(title),
        columns="".join(stacks),
        legend="".join(_legend_entry(entry, style) for entry in entries),
        caption=as_html(caption),
    )


def _tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3f})"


def _layer(mark: Mark) -> str:
    return f"points {mark.of}" if mark.role == POINTS else mark.role.name


def _legend_entry(entry: Entry, style: PrintStyle) -> str:
    """With print's sample. Plotly's own shows one trace, and a layer is made of several."""
    sheet = swatch_sheet(entry.marks, style)
    picture = b64encode(matplotlib_file(sheet, "svg", style.dpi)).decode()
    return (
        f'<button aria-pressed="true" data-layer="{html.escape(_layer(entry.marks[0]))}">'
        f'<img alt="" width="{sheet.width / style.pixel:.0f}" '
        f'src="data:image/svg+xml;base64,{picture}"> {as_html(entry.title)}</button>'
    )


def _trace(mark: Mark, printing: PrintStyle) -> Trace:
    style, palette = printing.look(mark), printing.palette
    colour = palette[mark.colour]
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
    is_marker = isinstance(mark, Points | Handle)
    at = (mark.at if is_marker or not style.width else polyline(mark, mark.at)).reshape(-1, 2)
    trace: Trace = dict(zip("xy", at.T.tolist(), strict=True))
    if is_marker:
        shape = style.marker_of(mark.of)
        marker = {
            "symbol": _SYMBOLS.get(shape, shape),
            "size": (2 * style.radius * marker_sizes(mark, len(at))).tolist(),
            **{"color": colour, "opacity": 1, "line": {"width": style.width}},
        }
        return trace | {"mode": "markers", "marker": marker, "hoverinfo": "x+y"}
    dash = ",".join(f"{length}px" for length in style.dash) or "solid"
    line = {"color": printing.line_colour(mark), "width": style.width, "dash": dash}
    trace |= {"mode": "lines", "line": line}
    if isinstance(mark, Polygon):
        trace |= {"fill": "toself", "fillcolor": _tint(colour, style.fill)}
    return trace


def _flat_layout(panel: Panel, palette: Palette) -> dict[str, Any]:
    layout: dict[str, Any] = {}
    window, (across, up) = shown_window(panel), panel.zoom.factors
    for axis, letter in enumerate("xy"):
        low, high = window[2 * axis : 2 * axis + 2]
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
    layout["yaxis"] |= {"scaleanchor": panel.equal and "x", "scaleratio": up / across}
    notes = [
        note | {"name": _layer(mark)}
        for mark in panel.marks
        for note in _notes(mark, window, palette)
    ]
    return layout | {"annotations": notes + _corner(corner_note(panel, window), True, palette)}


def _corner(text: str, flat: bool, palette: Palette) -> list[dict[str, Any]]:
    place = {"x": 1, "y": 1, "xanchor": "right", "yanchor": "top", "showarrow": False}
    place |= {f"{letter}ref": f"{letter} domain" if flat else "paper" for letter in "xy"}
    return [place | {"text": text, "font": {"color": palette["muted"]}}] * bool(text)


def _notes(mark: Mark, window: Window, palette: Palette) -> list[dict[str, Any]]:
    colour = palette[mark.colour]
    if isinstance(mark, Label):
        # Near an edge, a label turns inwards.
        right, top = (mark.at - window.centre) / window.size > (0.2, 0.42)
        anchors = {"xanchor": "right" if right else "left", "yanchor": "top" if top else "bottom"}
        beside = {} if mark.centred else anchors | {"xshift": -4 if right else 4}
        text = {"text": as_html(mark.text), "font": {"color": colour, "size": 15}}
        return [dict(zip("xy", mark.at.tolist(), strict=True), showarrow=False) | text | beside]
    tips = [] if isinstance(mark, Field) else [mark.at[end] for end in arrow_ends(mark)]
    arrow = {"axref": "x", "ayref": "y", "arrowhead": 2, "arrowwidth": 1.5, "arrowcolor": colour}
    names = ("x", "y", "ax", "ay")
    return [dict(zip(names, tip.ravel().tolist(), strict=True), text="") | arrow for tip in tips]
