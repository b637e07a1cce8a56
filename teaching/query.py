"""The "?": a new point that takes no part in training, and what the solution says about it.

A lesson lists `QUERY` or `QUERY_X` among its settings, and gives its view a `prediction`,
with the `predictor` that it comes from.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from figures.marks import Handle, Label, Mark, Path, Points, Role
from figures.text import number, verbatim
from figures.view import AnyPanel, Panel, Prediction, Predictor, View
from geometry.arrays import Array
from geometry.kernel_base import KernelOverflow
from geometry.lines import foot
from geometry.sides import classes_of, probes, without_rounding
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from scenes.settings import Coordinate, PlaceAmongPoints
from teaching.marks import number_line
from teaching.marks.drawing import places

QUERY = PlaceAmongPoints("query", "", None, display_only=True)
QUERY_X = Coordinate("query", "", None, display_only=True)
NEW_POINT = Role("query", "new point", "query")
REASON = Role("query", "", "accent-dashed")
_SIGN = Role("query", "", "note")
_DISTANCE_HEIGHT = 0.7


def place(scene: Scene) -> Array | None:
    """(2,), or (1,) on a line and for regression. None until the "?" is first moved."""
    given = scene.settings.get("query")
    return None if given is None else np.atleast_1d(np.array(given, dtype=float))


def predictor(scene: Scene, f: Callable[[Array], Array]) -> Predictor:
    """Classes by the sign of f, with exact zeros on the boundary, as `decision` is printed."""

    def exact(at: Array) -> Array:
        return without_rounding(f(at), f(probes(scene.points)))

    return Predictor(exact, lambda at: classes_of(exact(at)))


def line_predictor(scene: Scene, w: Array, b: float) -> Predictor:
    return predictor(scene, _line(scene, w, b))


def _line(scene: Scene, w: Array, b: float) -> Callable[[Array], Array]:
    def f(at: Array) -> Array:
        # A point that was put on the line has no class, whichever way its f is rounded.
        terms = np.maximum(np.abs(at) @ np.abs(w), (np.abs(scene.points) @ np.abs(w)).max())
        values = at @ w + b
        return np.where(np.abs(values) > 1e-13 * terms, values, 0)

    return f


def by_value(scene: Scene, f: Callable[[Array], Array]) -> Prediction | None:
    """From f, which takes (m, 2) points, or (m, 1) on a line and for regression."""
    if (z := place(scene)) is None:
        return None
    regression = len(z) < scene.dimension
    try:
        f = f if regression else predictor(scene, f).f
        value = float(f(z[None])[0])
    except KernelOverflow:
        return None
    if not np.isfinite(value):
        return None
    if regression:
        return Prediction(value, phrase("* = #", f"$f({number(z[0], 3)})$", number(value, 3)))
    label = int(np.sign(value)) or None
    name = verbatim(scene.class_name(label)) if label else "on the boundary"
    text = joined([name, phrase("$f$ = #", number(value, 3))])
    return Prediction(value, text, label)


def by_line(scene: Scene, w: Array, b: float, reach: float = 1.0) -> Prediction | None:
    """With the new point's distance from the boundary w·x + b = 0, for a margin at ±reach."""
    found, z = by_value(scene, _line(scene, w, b)), place(scene)
    if found is None or z is None or not (w.any() and found.value):
        return found
    ends = np.array([z, foot(z, w, b)])
    if scene.on_a_line:
        # Clear of the points, and on the side of the axis where the curve is not.
        ends = number_line.at_height(ends, -_DISTANCE_HEIGHT * reach * float(np.sign(found.value)))
    distance = abs(found.value) / float(np.linalg.norm(w))
    name = Label(REASON, ends.mean(axis=0), phrase("distance #", number(distance, 3)))
    return found._replace(marks=[Path(REASON, ends), name])


def image(at: Array, prediction: Prediction | None) -> list[Mark]:
    """The new point in another panel, flat or in space."""
    of = prediction.label if prediction else None
    return [Points(NEW_POINT, at[None], of=of), Label(_SIGN, at, "?", centred=True)]


def with_query(scene: Scene, view: View) -> View:
    """The "?" on every plane, with its answer and the reason for that."""
    z, found = place(scene), view.prediction
    if z is None:
        return view
    if found:
        view = replace(view, values={**view.values, "query_decision": found.value})
    if not (planes := _planes(view.panels)):
        return view
    if len(z) == scene.dimension:
        at = places(z[None])[0]
    else:
        at = np.append(z, found.value if found else planes[0].window.centre[1])
    marks = {plane.key: _grip(at, len(z) == 1, found.label if found else None) for plane in planes}
    if found is None or NEW_POINT.name in scene.hidden:
        return _with_marks(view, marks)
    marks[planes[0].key] += [_beside(at, found.text, found.label), *found.marks]
    if scene.on_a_line:
        marks[planes[0].key] += number_line.stems(z, np.array([found.value]), REASON)
    beside = [replace(panel, below=len(view.panels) > 1) for panel in found.panels]
    return _with_marks(
        replace(
            view,
            panels=[*view.panels, *beside],
            readouts=[("new point", found.text), *view.readouts],
            prominent=view.prominent + 1,
        ),
        marks,
    )


def with_waiting_query(scene: Scene, view: View, regression: bool) -> View:
    """On the board, a "?" that has not been moved waits in a corner. A figure has none."""
    planes = _planes(view.panels)
    if scene.settings.get("query", False) is not None or not planes:
        return view
    window = planes[0].window
    at = window.centre + window.size * [-0.43, -0.42]
    # Its own words explain it, so it is listed only to be switched on again.
    role = NEW_POINT if NEW_POINT.name in scene.hidden else replace(NEW_POINT, title="")
    marks = [*_grip(at, regression or scene.on_a_line, None, role), _beside(at, "drag me", None)]
    return _with_marks(view, {planes[0].key: marks})


def _planes(panels: Sequence[AnyPanel]) -> list[Panel]:
    return [panel for panel in panels if isinstance(panel, Panel) and panel.editable]


def _grip(at: Array, sideways: bool, of: int | None, role: Role = NEW_POINT) -> list[Mark]:
    handle = Handle(role, at, "query", sideways=sideways, of=of)
    return [handle, Label(_SIGN, at, "?", centred=True)]


def _beside(at: Array, text: str, of: int | None) -> Label:
    """The spaces keep the text off the ring, on whichever side it is put."""
    return Label(REASON, at, phrase("  *  ", text), of=of)


def _with_marks(view: View, marks: dict[str, list[Mark]]) -> View:
    panels = [replace(p, marks=[*p.marks, *marks.get(p.key, ())]) for p in view.panels]
    return replace(view, panels=panels)
