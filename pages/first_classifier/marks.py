"""The marks that the stages have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Points, Polygon, Role, Segments
from figures.text import verbatim
from figures.view import Panel
from geometry.arrays import Array
from geometry.lines import clip_polygon, line_in
from geometry.window import Window
from pages.first_classifier.settings import Settings
from scenes.scene import Scene

MIDDLE = replace(roles.BOUNDARY, title="middle line")
OTHERS = Role("other-lines", "random lines", "thin")
MISTAKES = Role("mistakes", "mistakes", "alert-ring")
SIDES = Role("sides", "", "band")
NAMES = Role("class-names", "", "note")
# The names of the random lines that are tested on fresh points.
LETTERS = "ABCD"


def sides(window: Window, w: Array, b: float) -> list[Mark]:
    """Each side of a line, in the colour of the class that it answers there."""
    halves = {y: clip_polygon(window.corners, y * w, y * b) for y in (1, -1)}
    return [Polygon(SIDES, half, of=y) for y, half in halves.items() if w.any() and len(half)]


def class_names(scene: Scene[Settings]) -> list[Mark]:
    """Each beside its class, on the side away from the other."""
    means = {y: scene.points[scene.labels == y].mean(axis=0) for y in (1, -1)}
    return [
        Label(NAMES, mean + 0.3 * (mean - means[-y]), verbatim(scene.class_name(y)), of=y)
        for y, mean in means.items()
    ]


def bundle(window: Window, lines: Array, role: Role, boldness: float = 1) -> list[Mark]:
    """Many lines [w₁, w₂, b] as one mark."""
    clipped = [line_in(window, line[:2], line[2]) for line in lines]
    ends = [segment for segment in clipped if len(segment)]
    return [Segments(role, np.array(ends), boldness=boldness)] if ends else []


def rings(points: Array, role: Role = MISTAKES) -> list[Mark]:
    return [Points(role, points)] if len(points) else []


class Bar(NamedTuple):
    name: str
    height: int
    role: Role


def bar_chart(key: str, title: str, bars: Sequence[Bar], most: int) -> Panel:
    """Counts, each written over its bar. `most` holds the axis still while they grow."""
    outline = np.array([[-0.35, 0], [0.35, 0], [0.35, 1], [-0.35, 1]])
    marks: list[Mark] = []
    for place, (_, height, role) in enumerate(bars):
        top = np.array([place, height + 0.06 * most])
        marks.append(Polygon(role, outline * [1, height] + [place, 0]))
        marks.append(Label(roles.NOTE, top, str(height), centred=True))
    return Panel(
        key,
        title,
        marks,
        window=Window(-0.6, len(bars) - 0.4, -0.02 * most, 1.15 * most),
        equal=False,
        ticks=([(place, bar.name) for place, bar in enumerate(bars)], []),
        weight=0.5,
    )
