"""A line that the student drags, and its margin."""

from dataclasses import replace

from figures.marks import Mark, Points
from figures.text import number
from geometry.window import Window
from pages.max_margin.settings import Settings
from scenes.scene import Scene
from teaching.marks import drawing
from teaching.marks.own_line import OWN_MARGIN, OWN_THRESHOLD_MARGIN, OwnLine


def own_line(scene: Scene[Settings], window: Window) -> tuple[list[Mark], float]:
    """The line's marks and its margin, which is negative if a point is on the wrong side."""
    line = OwnLine.of(scene, scene.settings.through_origin)
    marks = line.marks(window) + line.margin_marks(window)
    if line.margin <= 0 and line.w.any():
        wrong = drawing.places(scene.points[line.distances <= 0])
        marks.append(Points(replace(line.role, look="alert-ring"), wrong))
    return marks, line.margin


def margin_readouts(
    scene: Scene[Settings], own_margin: float, best_margin: float
) -> list[tuple[str, str]]:
    name = OWN_THRESHOLD_MARGIN if scene.on_a_line else OWN_MARGIN
    return [
        (name, number(own_margin) if own_margin > 0 else "none"),
        ("maximum margin", number(best_margin)),
    ]
