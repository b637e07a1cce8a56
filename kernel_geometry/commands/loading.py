"""Reading what `inputs.py` describes."""

import argparse
import csv
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pages import all_lessons
from scenes.errors import InputError, quoted
from scenes.files import looks_like_json, read_file
from scenes.lesson_settings import LessonSettings, assigned
from scenes.overrides import check_places, making_way, why_without_effect
from scenes.scene import Scene
from scenes.tables.columns import axes_and_label, evident_columns, line_columns
from scenes.tables.dialect import Dialect
from scenes.tables.labelled import needs_classes, read_labelled
from scenes.tables.numbers import readings, typed_number
from scenes.tables.points import import_points
from scenes.tables.table import Table, read_table
from scenes.text_setting import TextSetting
from scenes.transforms import sampled, standardised
from scenes.validation import check_dimension, read_json, read_scene
from teaching.lesson import Lesson

_TABLE_FLAGS = ("columns", "classes", *(field.name for field in fields(Dialect)))


def load_scene(path: Path, options: argparse.Namespace) -> tuple[Lesson, Scene]:
    content = read_file(path)
    # A .json file that holds a list is a table.
    named_as_scene = path.suffix.lower() == ".json" and not looks_like_json(content, b"[")
    if named_as_scene or looks_like_json(content):
        scene = _from_scene_file(content, options)
    else:
        scene = _from_table(path, content, options)
    lesson = all_lessons()[scene.lesson]
    scene = _few_enough(path, scene, options)
    if options.standardise:
        if lesson.data == "none":
            raise InputError(f"The lesson {lesson.name} has no points for --standardise.")
        scene = standardised(scene)
    return lesson, replace(scene, settings=_settings(lesson, scene, options.set))


def _settings(lesson: Lesson, scene: Scene, assignments: list[str]) -> LessonSettings:
    changes = []
    texts = {s.name for s in lesson.settings.declared if isinstance(s, TextSetting)}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {quoted(assignment)}.")
        path, text = name.strip().split("."), text.strip()
        # A formula such as 1/(1 + x·z) or [x1, x2] only looks like a number or a list.
        is_text = (path[-1] == "formula" or path[0] in texts) and not text.startswith('"')
        changes.append((path, text if is_text else _value(text)))
    names = {path[0] for path, _ in changes}
    settings = making_way(scene.settings, {".".join(path) for path, _ in changes})
    # A whole kernel comes before its parameters, which it would otherwise replace.
    for path, value in sorted(changes, key=lambda change: len(change[0])):
        settings = assigned(settings, path, value)
    parsed = lesson.settings.parse(settings)
    check_places(parsed, names, scene.dimension)
    for setting in lesson.settings.declared:
        if setting.name in names and (cause := why_without_effect(setting, parsed)):
            raise InputError(
                f"--set {setting.name} has no effect with {cause}. "
                f"Change that with another --set, or leave {setting.name} out."
            )
    return parsed


def _from_scene_file(content: bytes, options: argparse.Namespace) -> Scene:
    document = read_json(content)
    for name in _TABLE_FLAGS:
        if getattr(options, name) is not None:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} is for tables, and this is a scene file. Leave it out.")
    if isinstance(document, dict) and options.lesson not in (None, document.get("lesson")):
        document |= {"lesson": options.lesson, "settings": {}, "hidden": None, "pinned": None}
    return read_scene(document, all_lessons(), crowded=True)


def _from_table(path: Path, content: bytes, options: argparse.Namespace) -> Scene:
    chosen = Dialect(**{field.name: getattr(options, field.name) for field in fields(Dialect)})
    if options.lesson is None:
        read_labelled(content, chosen)  # A file that is no table is told so first.
        raise InputError("A table needs --lesson, for instance --lesson soft-margin.")
    empty = read_scene({"lesson": options.lesson}, all_lessons())
    lesson = all_lessons()[empty.lesson]
    if lesson.data == "none":
        raise InputError(f"The lesson {lesson.name} takes no table of points.")
    table = (read_labelled if needs_classes(lesson) else read_table)(content, chosen)
    columns = _columns(path, table, lesson, options)
    if options.classes and axes_and_label(columns, lesson)[1] is None:
        raise InputError("--classes needs a column of labels, and none is in use. Leave it out.")
    imported = import_points(table, columns, lesson, _listed(options.classes))
    if imported.left_out or imported.remarks:
        _remark(path, imported.account())
    return imported.into(empty)


def _columns(path: Path, table: Table, lesson: Lesson, options: argparse.Namespace) -> list[int]:
    if options.columns:
        columns = [table.column(name) for name in _listed(options.columns) or ()]
    else:
        if needs_classes(lesson) and line_columns(table):
            check_dimension(1, lesson, all_lessons())
        rules = replace(lesson, needs_labels=True) if options.classes else lesson
        columns = evident_columns(table, rules) or []
    if lesson.data == "regression":
        needed, counts = "X,T", {2}
    elif 1 in lesson.dimensions:
        needed, counts = "X,Y,LABEL, or on a line X,LABEL", {2, 3}
    elif lesson.needs_labels:
        needed, counts = "X,Y,LABEL", {3}
    else:
        needed, counts = "X,Y", {2, 3}
    if len(columns) not in counts:
        count = f"The table has {len(table.names)}: {table.listing()}."
        remedy = f"This lesson needs the columns {needed}. Name them with --columns."
        raise InputError(" ".join([remedy, count, *table.remarks]))
    if not options.columns and columns != list(range(len(table.names))):
        _remark(path, f"Columns taken: {', '.join(quoted(table.names[k]) for k in columns)}.")
    return columns


def _few_enough(path: Path, scene: Scene, options: argparse.Namespace) -> Scene:
    limit = all_lessons()[scene.lesson].max_points
    count = max(len(part.points) for part in (scene, scene.pinned) if part)
    if count <= limit:
        return scene
    if not options.sample:
        raise InputError(
            f"There are {count:,} points, and the limit here is {limit:,}. "
            "Use --sample for an even sample of them."
        )
    _remark(path, f"An even sample of {limit:,} of the {count:,} points is kept.")
    return sampled(scene, limit)


def _remark(path: Path, text: str) -> None:
    print(f"{path}: {text}", file=sys.stderr)


def _listed(text: str | None) -> list[str] | None:
    return next(csv.reader([" ".join(text.split())], skipinitialspace=True)) if text else None


def _value(text: str) -> Any:
    if text.startswith(("{", "[", '"')) or text.lower() in ("null", "true", "false"):
        return read_json(text.lower() if text.isalpha() else text)
    return typed_number(text) if readings(text.partition("/")[0]) else text
