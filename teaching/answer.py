"""From a scene to its view. The board, the exports and the command line all come through here."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import orjson

from figures.marks import Label, Mark, Path, Polygon
from figures.roles import NOTE
from figures.text import number, plain
from figures.view import AnyPanel, Panel, View
from scenes.scene import Scene
from scenes.widgets import Button, Slider, Widget
from teaching.drawing import plane, unsolved
from teaching.lesson import Lesson
from teaching.memo import Memo
from teaching.optional import reported

_NUMERICAL_FAULTS = (ArithmeticError, np.linalg.LinAlgError)
_pinned_views: Memo[View] = Memo()
_latest_views: Memo[View] = Memo()


def answer(lesson: Lesson, scene: Scene, quick: bool = False) -> View:
    view = _with_pinned(lesson, scene, _checked_view(lesson, scene, quick))
    return view if quick else _latest_views.put(_problem_key(scene), view)


def latest_answer(lesson: Lesson, scene: Scene) -> View:
    """For its numbers: the view that the board was just given, so that a page need not solve."""
    return _latest_views.peek(_problem_key(scene)) or answer(lesson, scene)


def _problem_key(scene: Scene) -> tuple[str, bytes]:
    return scene.lesson, scene.key(*scene.settings)


def refinements(lesson: Lesson, scene: Scene) -> Iterator[View]:
    """The fuller views that follow `answer`, if the lesson has slow work."""
    try:
        for view in lesson.refine(scene) if lesson.refine else ():
            whole = _with_pinned(lesson, scene, reported(view))
            yield _latest_views.put(_problem_key(scene), whole)
    except _NUMERICAL_FAULTS:
        yield unsolved("failed", [plane(scene)])


def final_answer(lesson: Lesson, scene: Scene) -> View:
    view = None
    for view in refinements(lesson, scene):  # noqa: B007
        pass
    return view or answer(lesson, scene)


def report(view: View) -> dict[str, Any]:
    """What `kernel-geometry solve` prints."""
    certificate = view.certificate
    gap = certificate and {
        "primal": certificate.primal,
        "dual": certificate.dual,
        "gap": certificate.gap,
    }
    message = {"message": plain(view.message)} if view.status != "solved" else {}
    return {"status": view.status, **message, **view.values, **(gap or {})}


def all_readouts(view: View) -> list[tuple[str, str]]:
    if view.certificate is None:
        return list(view.readouts)
    primal, dual, gap = view.certificate.primal, view.certificate.dual, view.certificate.gap
    return [
        *view.readouts,
        ("primal, dual", f"{number(primal, 5)}, {number(dual, 5)}"),
        ("duality gap", number(gap, 1)),
    ]


def controls(lesson: Lesson, scene: Scene, view: View) -> list[Widget]:
    """The widgets that apply to this scene, with the scales that its solution gives them."""
    shown = [s for s in lesson.settings if s.when(scene.settings)]
    widgets = [widget for setting in shown for widget in setting.widgets(scene)]
    scaled: list[Widget] = [
        replace(w, scale=view.scales.get(".".join(w.path), w.scale)) if isinstance(w, Slider) else w
        for w in widgets
    ]
    return scaled + [Button(a.name, a.label) for a in lesson.actions if a.when(scene.settings)]


def _checked_view(lesson: Lesson, scene: Scene, quick: bool) -> View:
    try:
        with np.errstate(all="ignore"):
            view = reported(lesson.view(scene, quick))
    except _NUMERICAL_FAULTS:
        return unsolved("failed", [plane(scene)])
    if view.status == "solved" and view.certificate and not view.certificate.passed:
        return unsolved("failed", [plane(scene)])
    return view


def _with_pinned(lesson: Lesson, scene: Scene, view: View) -> View:
    """Lay the pinned solution faintly under the planes. Other panels' axes change with it."""
    planes = [panel for panel in view.panels if isinstance(panel, Panel) and panel.editable]
    if scene.pinned is None or not planes:
        return view
    pinned = replace(scene.pinned, ranges=planes[0].window, stretch=scene.stretch)
    earlier = _pinned_views.get(
        orjson.dumps(pinned.document()), lambda: _checked_view(lesson, pinned, False)
    )
    copies = {panel.key: panel.marks for panel in earlier.without(scene.hidden).panels}
    role_title = ", ".join(["pinned", *_differences(lesson, pinned, earlier, scene, view)[:2]])

    def underlaid(panel: AnyPanel) -> AnyPanel:
        if panel not in planes:
            return panel
        copy: list[Mark] = [
            replace(mark, faint=True, role=replace(mark.role, name="pinned", title=role_title))
            for mark in copies.get(panel.key, ())
            if mark.role.pinnable and not isinstance(mark, Label)
        ]
        strokes = [m for m in copy if isinstance(m, Path | Polygon) and len(m.at) > 1]
        if strokes:
            main = max(strokes, key=lambda mark: mark.style.width)
            place = main.at[len(main.at) // 4] * 0.8 + main.at[len(main.at) // 4 + 1] * 0.2
            copy.append(Label(replace(NOTE, name="pinned", look="thin"), place, role_title))
        return replace(panel, marks=[*panel.marks, *copy])

    return replace(view, panels=[underlaid(panel) for panel in view.panels])


def _differences(
    lesson: Lesson, pinned: Scene, earlier: View, scene: Scene, view: View
) -> list[str]:
    now = {w.path: w.value for w in controls(lesson, scene, view) if isinstance(w, Slider)}
    return [
        w.none_label or "" if w.value is None else f"{_symbol(w.label)} = {number(w.value, 3)}"
        for w in controls(lesson, pinned, earlier)
        if isinstance(w, Slider) and now.get(w.path) != w.value
    ]


def _symbol(label: str) -> str:
    """Of "Price of slack $C$", the $C$. Of "$γ$ of $k_1$", all."""
    return label[label.index("$") :] if "$" in label else label.lower()
