"""A name beside each point: its number in the table, its coordinates, or both."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

import numpy as np

from figures.marks import Label, Points
from figures.roles import POINT_NAME
from figures.text import number
from figures.view import AnyPanel, Panel, View
from figures.wording import wording_of
from geometry.arrays import Array
from geometry.rationals import rational
from scenes.limits import MAX_NUMBERED_POINTS, MAX_POINTS_WITH_COORDINATES
from scenes.phrases import phrase
from scenes.scene import Scene
from teaching.marks.drawing import class_points

# Nobody types more. Such a coordinate was computed, and is rounded.
_MOST_DIGITS, _LARGEST_DENOMINATOR = 7, 999


def numbered(scene: Scene, view: View) -> View:
    """With P₁, P₂… in the table's order, beside the points and their images in flat panels."""
    return with_point_names(scene, view, numbers=True, coordinates=False)


def with_point_names(scene: Scene, view: View, *, numbers: bool, coordinates: bool) -> View:
    """They replace any names that the view has. Past a limit, the first plane's corner says so."""
    count, remarks = len(scene.points), []
    if numbers and count > MAX_NUMBERED_POINTS:
        numbers = False
        remarks.append(phrase("over # points: no numbers", MAX_NUMBERED_POINTS))
    if coordinates and count > MAX_POINTS_WITH_COORDINATES:
        coordinates = False
        remarks.append(phrase("over # points: no coordinates", MAX_POINTS_WITH_COORDINATES))
    first = next(iter(view.planes), None)

    def named(panel: AnyPanel) -> AnyPanel:
        if not isinstance(panel, Panel):
            return panel
        marks = [mark for mark in panel.marks if mark.role != POINT_NAME]
        if count and (numbers or (coordinates and panel.editable)):
            marks += _names(scene, panel, numbers, coordinates and panel.editable)
        said = dict.fromkeys([*panel.remarks, *(remarks if panel is first else ())])
        return replace(panel, marks=marks, remarks=tuple(said))

    return replace(view, panels=list(map(named, view.panels)))


def is_numbered(view: View) -> bool:
    return any(mark.role == POINT_NAME for panel in view.panels for mark in panel.marks)


def typed_coordinate(value: float) -> str | None:
    """As it was typed: 0.5 stays 0.5, and 1/3 stays 1/3. None if it has no short form."""
    if len(Decimal(repr(float(value))).normalize().as_tuple().digits) <= _MOST_DIGITS:
        return number(value, _MOST_DIGITS)
    fraction = rational(value)
    if fraction.denominator <= _LARGEST_DENOMINATOR and abs(fraction.numerator) < 10**_MOST_DIGITS:
        return str(fraction).replace("-", "−")
    return None


def _names(scene: Scene, panel: Panel, numbers: bool, coordinates: bool) -> list[Label]:
    # Beside a decimal comma, (2, 3) would read as one number.
    comma = "; " if wording_of(scene.words).decimal == "," else ", "
    labels = []
    for place, ids in _points_by_place(scene, panel).items():
        text = ", ".join(f"$P_{{{index + 1}}}$" for index in ids) if numbers else ""
        if coordinates:
            text = f"{text} {_written(scene.points[ids[0]], comma)}".strip()
        labels.append(Label(POINT_NAME, np.array(place), text, key=f"point {ids[0] + 1}"))
    return labels


def _points_by_place(scene: Scene, panel: Panel) -> dict[tuple[float, ...], list[int]]:
    """Each point's first image in the panel. Points in one place will share a label."""
    images: dict[int, tuple[float, ...]] = {}
    # A plane may also hold copies of its points, which go without names.
    for mark in class_points(scene.points, scene.labels) if panel.editable else panel.marks:
        if isinstance(mark, Points) and mark.ids is not None and mark.role.name not in scene.hidden:
            for index, place in zip(mark.ids.tolist(), mark.at.tolist(), strict=True):
                images.setdefault(index, tuple(place))
    by_place = defaultdict(list)
    for index in sorted(images):
        by_place[images[index]].append(index)
    return by_place


def _written(point: Array, comma: str) -> str:
    typed = [typed_coordinate(value) for value in point]
    texts = [text or number(value) for text, value in zip(typed, point, strict=True)]
    return f"{'' if all(typed) else '≈ '}({comma.join(texts)})"
