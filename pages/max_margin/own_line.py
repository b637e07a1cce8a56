"""A line that the student drags, and its margin."""

from dataclasses import replace

from figures.marks import Mark, Points
from figures.text import number
from geometry.window import Window
from scenes.scene import Scene
from teaching.marks.own_line import OWN_LINE, OWN_MARGIN, OwnLine


def own_line(scene: Scene, window: Window) -> tuple[list[Mark], float]:
    """The line's marks and its margin, which is negative if a point is on the wrong side."""
    own = OwnLine.of(scene, scene.settings["through_origin"])
    marks = own.marks(window) + own.margin_marks(window)
    if own.margin <= 0 and own.w.any():
        wrong = scene.points[own.distances <= 0]
        marks.append(Points(replace(OWN_LINE, look="alert-ring"), wrong))
    return marks, own.margin


def margin_readouts(own: float, best: float) -> list[tuple[str, str]]:
    return [(OWN_MARGIN, number(own) if own > 0 else "none"), ("maximum margin", number(best))]


def comparison(own: float, best: float) -> str:
    if own <= 0:
        return "Your line does not separate the classes yet. Drag a green grip to turn it."
    # Rounded down, so that a share which is printed has been reached.
    percent = int(100 * own / best + 1e-6)
    return f"Your margin is {number(own, 3)}: {percent}% of the best, {number(best, 3)}."
