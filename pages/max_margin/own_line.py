"""A line that the student drags, and its margin."""

from dataclasses import replace

import numpy as np

from figures.marks import Handle, Mark, Points, Polygon, Role
from figures.text import number
from geometry.lines import band_in, line_through
from geometry.window import Window
from scenes.scene import Scene
from teaching import drawing

OWN_LINE = Role("own-line", "your line", "second")


def own_line(scene: Scene, window: Window) -> tuple[list[Mark], float]:
    """The line's marks and its margin, which is negative if a point is on the wrong side."""
    data = Window.around(scene.points, padding=0.05)
    grips = {
        name: np.array(scene.settings[name] or data.centre + [0, side * 0.4 * data.size[1]])
        for name, side in (("own_from", -1), ("own_to", 1))
    }
    if scene.settings["through_origin"]:
        del grips["own_from"]
    marks: list[Mark] = [
        Handle(replace(OWN_LINE, look="handle"), place, name) for name, place in grips.items()
    ]
    start, end = grips.get("own_from", np.zeros(2)), grips["own_to"]
    if np.linalg.norm(end - start) == 0:
        return marks, 0.0
    w, b = line_through(start, end)
    signed = scene.labels * (scene.points @ w + b)
    signed = max(signed, -signed, key=lambda side: (np.sum(side > 0), side.min()))
    margin = float(signed.min())
    marks = drawing.line(window, w, b, OWN_LINE) + marks
    if margin > 0:
        band = band_in(window, w, b, margin)
        marks.append(Polygon(replace(OWN_LINE, look="second-dashed"), band))
    else:
        marks.append(Points(replace(OWN_LINE, look="alert-ring"), scene.points[signed <= 0]))
    return marks, margin


def comparison(own: float, best: float) -> str:
    if own <= 0:
        return "Your line does not separate the classes yet. Drag its green grips."
    return f"Your margin is {number(own, 3)}: {own / best:.0%} of the best, {number(best, 3)}."
