"""Panels as one interactive HTML file, with Plotly's script inside it."""

import html
from base64 import b64encode
from collections.abc import Callable, Sequence

import plotly.io

from figures.plotly_panels import frame, listed_entries, panel_plot
from figures.printing.legend import Entry, swatch_sheet
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.style import PrintStyle
from figures.roles import layer_of
from figures.text import as_html
from figures.view import AnyPanel, columns

# Plotly's "Share chart" would upload the user's points to its own host.
PLOTLY_CONFIG = {"displaylogo": False, "showSendToCloud": False}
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
<div class="row">{columns}</div><div class="row">{legend}</div>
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
) -> str:
    def plot(panel: AnyPanel, share: int) -> str:
        traces, layout = panel_plot(panel, style)
        layout["title"] = {"text": as_html(panel.title) if style.titles else "", "x": 0.5}
        return plotly.io.to_html(
            {"data": traces, "layout": frame(panel, style) | layout},
            config=PLOTLY_CONFIG,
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
    entries = listed_entries(panels, class_name) if style.legend else []
    return _PAGE.format(
        title=html.escape(title),
        columns="".join(stacks),
        legend="".join(_legend_entry(entry, style) for entry in entries),
    )


def _legend_entry(entry: Entry, style: PrintStyle) -> str:
    """With print's sample. Plotly's own shows one trace, and a layer is made of several."""
    sheet = swatch_sheet(entry.marks, style)
    picture = b64encode(matplotlib_file(sheet, "svg", style.dpi)).decode()
    return (
        f'<button aria-pressed="true" data-layer="{html.escape(layer_of(entry.marks[0]))}">'
        f'<img alt="" width="{sheet.width / style.pixel:.0f}" '
        f'src="data:image/svg+xml;base64,{picture}"> {as_html(entry.title)}</button>'
    )
