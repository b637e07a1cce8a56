"""Pictures that belong together: the frames of an animation, or the panels of a grid."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figures.framing import extended
from figures.view import AnyPanel, Panel, Space
from geometry.window import Window


def common_panels(frames: Sequence[Sequence[AnyPanel]]) -> list[AnyPanel]:
    """For each key, a panel with axes that hold all its frames, and with its longest title."""
    versions: dict[str, list[AnyPanel]] = defaultdict(list)
    for frame in sorted(frames, key=len, reverse=True):
        for panel in frame:
            versions[panel.key].append(panel)
    return [_common(own) if len(own) > 1 else own[0] for own in versions.values()]


def _common(versions: Sequence[AnyPanel]) -> AnyPanel:
    first, title = versions[0], max((panel.title for panel in versions), key=len)
    distorted = any(panel.distorted for panel in versions)
    if isinstance(first, Space):
        boxes = np.vstack([panel.box for panel in versions if isinstance(panel, Space)])
        box = np.array([boxes.min(axis=0), boxes.max(axis=0)])
        # One that had to be stretched keeps its shape, and any other its equal scales.
        model = next((p for p in versions if isinstance(p, Space) and p.distorted), None)
        stretch = tuple(model.aspect / (box[1] - box[0])) if model else first.stretch
        equal = first.equal or bool(model)
        return replace(
            first, title=title, box=box, equal=equal, stretch=stretch, distorted=distorted
        )
    flat = [panel for panel in versions if isinstance(panel, Panel)]
    window = Window.around(np.vstack([p.window.corners for p in flat]), padding=0, equal=False)
    equal = all(panel.equal for panel in flat)
    return replace(first, title=title, window=window, equal=equal, distorted=distorted)


def held_to(panels: Sequence[AnyPanel], common: Sequence[AnyPanel]) -> list[AnyPanel]:
    """With the common axes. One that is of another kind than in the other frames is left out."""
    models, held = {panel.key: panel for panel in common}, list[AnyPanel]()
    for panel in panels:
        model = models.get(panel.key)
        if model and model.distorted:
            panel = panel.stretched()
        if isinstance(panel, Panel) and isinstance(model, Panel):
            if model.squares:
                panel = replace(panel, squares=model.squares, remarks=model.remarks)
            held.append(replace(panel, window=model.window, equal=model.equal))
        elif isinstance(panel, Space) and isinstance(model, Space):
            shape = {"equal": model.equal, "stretch": model.stretch, "turning": model.turning}
            marks = panel.marks if model.box is panel.box else list(map(extended, panel.marks))
            held.append(replace(panel, box=model.box, marks=marks, **shape))  # type: ignore[arg-type]
    return held


def in_a_grid(panels: Sequence[AnyPanel]) -> list[AnyPanel]:
    """Row by row, in up to three columns. Only the outer panels name their axes."""
    across = 2 if len(panels) == 4 else min(3, len(panels))
    rows = math.ceil(len(panels) / across)
    blank = Panel("", "", [], window=Window(0, 1, 0, 1), axes=False, equal=False)
    cells = []
    for column, row in np.ndindex(across, rows):
        index = row * across + column
        cell = panels[index] if index < len(panels) else blank
        if isinstance(cell, Panel):
            x, y = cell.axis_names
            cell = replace(
                cell, axis_names=(x * (index + across >= len(panels)), y * (column == 0))
            )
        cells.append(replace(cell, key=f"cell-{index}", weight=1, below=row > 0))
    return cells
