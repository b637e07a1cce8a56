"""Figures as the positions of Plotly's slider, in one HTML file."""

from collections.abc import Sequence
from typing import Any

import plotly.io

from figures.plotly_page import PLOTLY_CONFIG
from figures.text import as_html
from figures.wire import encode


def slider_page(figures: Sequence[dict[str, Any]], name: str, texts: Sequence[str]) -> str:
    """The figures share their axes. A trace that several have is stored once."""
    traces = {encode(trace): trace for figure in figures for trace in figure["data"]}
    # Plotly draws in the order of the list, in which a new frame's lines would cover the points.
    depths = {encode(t): k / len(f["data"]) for f in figures for k, t in enumerate(f["data"])}
    order = sorted(traces, key=depths.__getitem__)
    steps = []
    for figure, text in zip(figures, texts, strict=True):
        own, layout = set(map(encode, figure["data"])), figure["layout"]
        cameras = {f"{k}.camera": v["camera"] for k, v in layout.items() if k.startswith("scene")}
        # A turn by the reader must outlast a move of the slider, unless the slider is that turn.
        turns = any(f["layout"].get("scene") != layout.get("scene") for f in figures)
        changes = {"annotations": layout["annotations"]} | (cameras if turns else {})
        visible = [key in own for key in order]
        steps.append({"label": text, "method": "update", "args": [{"visible": visible}, changes]})
    first = steps[0]["args"][0]["visible"]  # type: ignore[index]
    data = [traces[key] | {"visible": shown} for key, shown in zip(order, first, strict=True)]
    slider = {"steps": steps, "currentvalue": {"prefix": f"{as_html(name)} = "}, "pad": {"t": 80}}
    layout = figures[0]["layout"] | {"sliders": [slider], "height": 680}
    return plotly.io.to_html(
        {"data": data, "layout": layout}, PLOTLY_CONFIG, validate=False, div_id="sweep"
    )
