"""Reading what `commands.inputs` describes."""

import argparse
import csv
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from pages import all_lessons
from scenes.errors import InputError, quoted
from scenes.files import looks_like_json, read_file
from scenes.scene import Scene
from scenes.settings import parse_settings
from scenes.tables.numbers import readings, typed_number
from scenes.tables.points import import_points
from scenes.tables.table import Table, read_table
from scenes.validation import read_json, read_scene
from teaching.lesson import Lesson


def load_scene(path: Path, options: argparse.Namespace) -> tuple[Lesson, Scene]:
    content, lessons = read_file(path), all_lessons()
    if path.suffix.lower() == ".json" or looks_like_json(content):
        document = read_json(content)
        if isinstance(document, dict) and options.lesson not in (None, document.get("lesson")):
            document |= {"lesson": options.lesson, "settings": {}, "hidden": None, "pinned": None}
        scene = read_scene(document, lessons)
    else:
        scene = _from_table(path, read_table(content), options)
    lesson, settings = lessons[scene.lesson], dict(scene.settings)
    for assignment in options.set:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {quoted(assignment)}.")
        settings = _assigned(settings, name.strip().split("."), _value(text.strip()))
    return lesson, replace(scene, settings=parse_settings(lesson.settings, settings))


def _from_table(path: Path, table: Table, options: argparse.Namespace) -> Scene:
    if options.lesson is None:
        raise InputError("A table needs --lesson, for instance --lesson soft-margin.")
    empty = read_scene({"lesson": options.lesson}, all_lessons())
    lesson = all_lessons()[empty.lesson]
    if lesson.data == "none":
        raise InputError(f"The lesson {lesson.name} takes no table of points.")
    wanted = [table.column(name) for name in _listed(options.columns) or ()]
    columns = wanted or list(range(len(table.names)))
    labelled = lesson.data == "classification"
    if len(columns) not in ({2, 3} if labelled and not lesson.needs_labels else {2 + labelled}):
        raise InputError(
            f"This lesson needs the columns {'X,Y,LABEL' if labelled else 'X,T'}. "
            f"Name them with --columns. The table has {len(table.names)}: {table.listing()}."
        )
    imported = import_points(table, columns, lesson, _listed(options.classes), options.decimal)
    if imported.left_out:
        print(f"{path}: {imported.account()}", file=sys.stderr)
    return (imported.standardised() if options.standardise else imported).into(empty)


def _listed(text: str | None) -> list[str] | None:
    return next(csv.reader([" ".join(text.split())], skipinitialspace=True)) if text else None


def _value(text: str) -> Any:
    if text.startswith(("{", "[", '"')) or text.lower() in ("null", "true", "false"):
        return read_json(text.lower() if text.isalpha() else text)
    return typed_number(text) if readings(text.partition("/")[0]) else text


def _assigned(holder: Any, path: list[str], value: Any) -> Any:
    if not path:
        # `kernel=rbf` is short for {"name": "rbf"}.
        return {"name": value} if isinstance(holder, dict) and isinstance(value, str) else value
    holder = holder if isinstance(holder, dict) else {}
    return holder | {path[0]: _assigned(holder.get(path[0]), path[1:], value)}
