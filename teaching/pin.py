"""A pinned solution, laid faintly under the present one."""

from dataclasses import replace

from figures.marks import Label, Mark, Path, Polygon
from figures.roles import NOTE
from figures.text import number
from figures.view import AnyPanel, Panel, View
from scenes.scene import Scene
from scenes.widgets import Slider
from teaching.controls import controls
from teaching.lesson import Lesson


def underlaid(lesson: Lesson, scene: Scene, view: View, pinned: Scene, earlier: View) -> View:
    """Only the planes get a copy: other panels' axes change with the solution."""
    copies = {panel.key: panel.marks for panel in earlier.without(scene.hidden).panels}
    title = ", ".join(["pinned", *_differences(lesson, pinned, earlier, scene, view)[:2]])

    def with_copy(panel: AnyPanel) -> AnyPanel:
        if not (isinstance(panel, Panel) and panel.editable):
            return panel
        copy: list[Mark] = [
            replace(mark, faint=True, role=replace(mark.role, name="pinned", title=title))
            for mark in copies.get(panel.key, ())
            if mark.role.pinnable and not isinstance(mark, Label)
        ]
        strokes = [m for m in copy if isinstance(m, Path | Polygon) and len(m.at) > 1]
        if strokes:
            main = max(strokes, key=lambda mark: mark.style.width)
            place = main.at[len(main.at) // 4] * 0.8 + main.at[len(main.at) // 4 + 1] * 0.2
            copy.append(Label(replace(NOTE, name="pinned", look="thin"), place, title))
        return replace(panel, marks=[*panel.marks, *copy])

    return replace(view, panels=[with_copy(panel) for panel in view.panels])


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
