"""A pinned solution, laid faintly under the present one, and what sets the two apart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from figures.marks import Field, Label, Mark, Path, Polygon, Role
from figures.roles import PINNED
from figures.view import AnyPanel, Panel, View
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from scenes.widgets import Button, SettingPath, Slider, Widget
from teaching.controls import controls
from teaching.export.caption import stated_setting
from teaching.lesson import Lesson

# A legend has room for so many differences. A caption gives them all.
_MOST_NAMED = 3


def underlaid(lesson: Lesson, scene: Scene, view: View, pinned: Scene, earlier: View) -> View:
    """Only the planes get a copy: other panels' axes change with the solution."""
    copies = {panel.key: panel.marks for panel in earlier.without(scene.hidden).panels}
    found = [*_other_settings(lesson, pinned, earlier, scene), *_other_points(pinned, scene)]
    differences = list(dict.fromkeys(found))
    named = differences[:_MOST_NAMED]
    if rest := differences[_MOST_NAMED:]:
        named[-1] = phrase("* and # more", named[-1], len(rest))
    title = joined(["pinned", *named])

    def with_copy(panel: AnyPanel) -> AnyPanel:
        if not (isinstance(panel, Panel) and panel.editable):
            return panel
        copy: list[Mark] = [
            replace(mark, faint=True, role=replace(mark.role, name=PINNED, title=title))
            for mark in copies.get(panel.key, ())
            if mark.role.pinnable and not isinstance(mark, Label | Field) and mark.at.size
        ]
        # Legends take the first mark for their sample: the boldest line.
        copy.sort(key=lambda mark: -mark.style.width)
        for main in [m.at for m in copy if isinstance(m, Path | Polygon) and len(m.at) > 1][:1]:
            place = main[len(main) // 4] * 0.8 + main[len(main) // 4 + 1] * 0.2
            copy.append(Label(Role(PINNED, "", "thin"), place, title))
        return replace(panel, marks=[*panel.marks, *copy])

    return replace(view, panels=[with_copy(p) for p in view.panels], pin_differences=differences)


def _other_settings(lesson: Lesson, pinned: Scene, earlier: View, scene: Scene) -> Iterator[str]:
    widgets = {w.path: w for w in controls(lesson, pinned, earlier) if not isinstance(w, Button)}
    for setting in lesson.settings.declared:
        # One that applies to only one of the two goes with the setting that hides it.
        if setting.display_only or not (
            setting.when(pinned.settings) and setting.when(scene.settings)
        ):
            continue
        name = setting.name
        for path in _differing(pinned.settings[name], scene.settings[name], (name,)):
            if path in widgets:
                yield _stated(widgets[path], earlier)
            else:
                yield f"another {setting.label.lower()}" if setting.label else "a grip elsewhere"


def _differing(then: Any, now: Any, path: SettingPath) -> Iterator[SettingPath]:
    """Parameters are compared only between kernels of one kind."""
    if isinstance(then, dict) and isinstance(now, dict) and then.get("name") == now.get("name"):
        for key in then:
            yield from _differing(then[key], now.get(key), (*path, key))
    elif then != now:
        yield path


def _stated(widget: Widget, earlier: View) -> str:
    if isinstance(widget, Slider) and widget.label.find("$") > 0:
        # Of "Penalty $C$", the $C$. Of "$γ$ of $k_1$", all.
        widget = replace(widget, label=widget.label[widget.label.index("$") :])
    return stated_setting(widget, earlier) or f"{widget.label[0].lower()}{widget.label[1:]}: off"


def _other_points(pinned: Scene, scene: Scene) -> Iterator[str]:
    def points(count: int, how: str = "") -> str:
        noun = "point" if count == 1 else "points"
        return phrase(f"# {noun} {how}".strip(), f"{count:,}")

    if len(pinned.points) != len(scene.points):
        yield points(len(pinned.points))
        return
    if moved := int((pinned.points != scene.points).any(axis=1).sum()):
        yield points(moved, "elsewhere")
    if relabelled := int((pinned.labels != scene.labels).sum()):
        yield points(relabelled, "in another class")
