"""A scene file from the command line, for its own lesson or for another."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kernel_geometry.commands.inputs import remark
from pages import all_lessons
from scenes.errors import InputError
from scenes.feature_table import FeatureTable, Rows
from scenes.lecture import is_lecture
from scenes.scene import CLASS_LABELS, Scene
from scenes.validation import check_dimension, read_json, read_scene


def scene_in(path: Path, content: bytes, wanted: str | None) -> Scene:
    """A `wanted` lesson takes the scene's points, under its own settings."""
    document, lessons = read_json(content), all_lessons()
    if is_lecture(document):
        raise InputError("This is a lecture. Show one of its slides, and save that scene.")
    if not isinstance(document, dict) or wanted in (None, document.get("lesson")):
        return read_scene(document, lessons, crowded=True)
    bare: dict[str, Any] = document | {"settings": {}, "hidden": None, "pinned": None}
    own = lessons.get(name) if isinstance(name := document.get("lesson"), str) else None
    empty = read_scene({"lesson": wanted}, lessons)
    if own is None or (own.data == "table") == (lessons[empty.lesson].data == "table"):
        return read_scene(bare | {"lesson": wanted}, lessons, crowded=True)
    scene = read_scene(bare, lessons, crowded=True)
    empty = replace(empty, words=scene.words)
    if own.data == "table":
        return _as_points(path, scene, empty)
    if not own.has_labels:
        raise InputError(f"The lesson {wanted} needs classes, and a scene of {own.name} has none.")
    names = (scene.axis_names or ())[: scene.dimension]
    return empty.with_table(
        FeatureTable(Rows(scene.points, scene.labels), names), scene.class_names
    )


def _as_points(path: Path, scene: Scene, empty: Scene) -> Scene:
    lesson, classes = all_lessons()[empty.lesson], np.unique(scene.labels).tolist()
    if not lesson.has_labels:
        raise InputError(f"This scene is a table with classes, and {lesson.name} takes none.")
    if scene.dimension > 2:
        raise InputError(
            f"This scene has {scene.dimension:,} features, and the lesson {lesson.name} takes two. "
            "Give the table’s own file, and choose two with --columns."
        )
    check_dimension(scene.dimension, lesson, all_lessons())
    if not set(classes) <= set(CLASS_LABELS[: lesson.classes]):
        raise InputError(
            f"This scene has more classes than the {lesson.classes} that {lesson.name} compares. "
            "Give the table’s own file, and choose some with --classes."
        )
    if scene.test:
        remark(path, f"The lesson {lesson.name} takes no test set, so those rows are left out.")
    across, up, *_ = *scene.feature_names, "", ""
    names = (across, up) if across or up else None
    return empty.with_data(scene.points, scene.labels, names, scene.class_names)
