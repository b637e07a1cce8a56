"""The picture beside a worked solution: numbered points, and a glow on what the step speaks of."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Points, Role, Segments
from figures.roles import GUIDE, HULL, NOTE, REDUCED_HULL
from figures.view import AnyPanel, Panel, View
from geometry.arrays import Array
from scenes.scene import Scene
from teaching.marks.drawing import places
from teaching.point_names import numbered
from teaching.worked.settings import is_open, present_step
from teaching.worked.solution import MOST_POINTS, worked_solution
from teaching.worked.steps import Lit

# In the layer that every slide keeps.
LIT_PLACE = Role(GUIDE.name, "", "glow")
LIT_LINE = Role(GUIDE.name, "", "glow-line")


def with_worked_step(scene: Scene, view: View) -> View:
    """During a gesture the points keep their numbers, and nothing is worked out."""
    if not is_open(scene) or len(scene.points) > MOST_POINTS:
        return view
    steps = () if scene.quick else worked_solution(scene, view).steps
    view = numbered(scene, view)
    if not steps:
        return view
    lit = steps[present_step(scene, len(steps)) - 1].lit
    with_hulls = [panel for panel in view.planes if _has_hulls(panel)] or view.planes
    without_corners = Lit(lit.points, lit.layers)
    panels = [
        replace(p, marks=[*p.marks, *_glow(scene, p, lit if p in with_hulls else without_corners)])
        for p in view.panels
    ]
    return replace(view, panels=panels)


def _has_hulls(panel: Panel) -> bool:
    return any(mark.role.name in (HULL.name, REDUCED_HULL.name) for mark in panel.marks)


def _glow(scene: Scene, panel: AnyPanel, lit: Lit) -> Iterator[Mark]:
    shown = [m for m in panel.marks if m.role.name not in scene.hidden and not m.faint]
    for mark in shown:
        if mark.role.name in lit.layers and isinstance(mark, Path | Segments):
            yield type(mark)(LIT_LINE, mark.at)
    if isinstance(panel, Panel) and panel.editable:
        yield from _in_the_plane(scene, lit)
        return
    images: dict[int, Array] = {}
    for mark in shown:
        if isinstance(mark, Points) and mark.ids is not None and mark.role.look == "points":
            images |= dict(zip(mark.ids.tolist(), mark.at, strict=True))
    if found := [images[row] for row in lit.points if row in images]:
        yield Points(LIT_PLACE, np.array(found))


def _in_the_plane(scene: Scene, lit: Lit) -> Iterator[Mark]:
    names = defaultdict(list)
    for name, place in lit.places.items():
        names[place].append(f"${name}$")
    glowing = [*map(tuple, places(scene.points)[list(lit.points)]), *names]
    if glowing:
        yield Points(LIT_PLACE, np.unique(glowing, axis=0))
    if lit.strokes:
        yield Segments(LIT_LINE, np.array(lit.strokes))
    for place, together in names.items():
        yield Label(NOTE, np.array(place), ", ".join(together))
