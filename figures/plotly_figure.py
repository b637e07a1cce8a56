"""Panels as one Plotly figure, for a Python user to change further."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from figures.plotly_panels import frame, listed_entries, panel_plot
from figures.printing.style import PrintStyle
from figures.roles import layer_of
from figures.text import as_html
from figures.view import AnyPanel, Space, columns

# Between columns and between rows, as shares of the figure.
_GAPS = (0.08, 0.2)


def figure_parts(
    panels: Sequence[AnyPanel], class_name: Callable[[int], str], style: PrintStyle
) -> dict[str, Any]:
    """A trace's `legendgroup` is its layer, so one legend entry switches it in every panel."""
    titles = {layer_of(e.marks[0]): as_html(e.title) for e in listed_entries(panels, class_name)}
    data: list[dict[str, Any]] = []
    notes = []
    layout = frame(panels[0], style) | {
        "height": 560,
        "showlegend": True,
    }
    layout["legend"] = {"orientation": "h", "x": 0.5, "xanchor": "center"}
    counts = {True: 0, False: 0}
    for panel, across, up in _domains(panels):
        traces, own = panel_plot(panel, style)
        counts[isinstance(panel, Space)] += 1
        suffix = str(count) if (count := counts[isinstance(panel, Space)]) > 1 else ""
        if isinstance(panel, Space):
            layout[f"scene{suffix}"] = own["scene"] | {"domain": {"x": across, "y": up}}
            axes = {"scene": f"scene{suffix}"}
            notes += [
                note | {"x": across[note["x"]], "y": up[note["y"]]} for note in own["annotations"]
            ]
        else:
            x, y = f"x{suffix}", f"y{suffix}"
            scale = {"scaleanchor": panel.equal and x}
            layout[f"xaxis{suffix}"] = own["xaxis"] | {"domain": across, "anchor": y}
            layout[f"yaxis{suffix}"] = own["yaxis"] | {"domain": up, "anchor": x} | scale
            axes = {"xaxis": x, "yaxis": y}
            notes += [_on_axes(note, suffix) for note in own["annotations"]]
        for trace in traces:
            layer = trace.get("name", "")
            named = {"name": titles.get(layer, layer), "legendgroup": layer, "showlegend": False}
            data.append(trace | axes | named)
        if panel.title:
            place = {"x": sum(across) / 2, "y": up[1], "xanchor": "center", "yanchor": "bottom"}
            paper = {"xref": "paper", "yref": "paper", "showarrow": False}
            notes.append(place | paper | {"text": as_html(panel.title)})
    # A layer's last trace lies on top, and stands for it best.
    for layer, trace in {t["legendgroup"]: t for t in data if "scatter" in t["type"]}.items():
        trace["showlegend"] = layer in titles
    return {"data": data, "layout": layout | {"annotations": notes}}


def _on_axes(note: dict[str, Any], suffix: str) -> dict[str, Any]:
    references = {"xref": "x", "yref": "y"} | {k: v for k, v in note.items() if k.endswith("ref")}
    return note | {key: axis[0] + suffix + axis[1:] for key, axis in references.items()}


def _domains(panels: Sequence[AnyPanel]) -> Iterator[tuple[AnyPanel, list[float], list[float]]]:
    stacks = columns(panels)
    for stack, across in zip(stacks, _shares([s[0].weight for s in stacks], _GAPS[0]), strict=True):
        for panel, up in zip(stack, reversed(_shares([1] * len(stack), _GAPS[1])), strict=True):
            yield panel, across, up


def _shares(weights: Sequence[float], gap: float) -> list[list[float]]:
    unit = (1 - gap * (len(weights) - 1)) / sum(weights)
    starts = [unit * sum(weights[:k]) + gap * k for k in range(len(weights))]
    return [[start, min(1, start + unit * w)] for start, w in zip(starts, weights, strict=True)]
