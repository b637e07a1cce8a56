"""Write exercises as a .pdf or .tex sheet, as Moodle's .xml, or as .json."""

import argparse
import os
import sys
from collections.abc import Generator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kernel_geometry.commands.inputs import add_input_arguments, naming, remark, whole_number
from kernel_geometry.commands.output import (
    add_output_argument,
    kind_of,
    would_replace,
    write_output,
)
from scenes.errors import InputError, quoted
from scenes.limits import MAX_VARIANTS

if TYPE_CHECKING:
    from scenes.scene import Scene
    from teaching.exercises.kinds import Kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from teaching.exercises.kinds import KINDS

    parser.add_argument(
        "source",
        metavar="KIND_OR_FILE",
        help=f"for new problems, one of {', '.join(KINDS)}; or your own scene or table",
    )
    add_output_argument(parser)
    parser.add_argument(
        "--variants", default="1", metavar="N", help=f"up to {MAX_VARIANTS}; default 1"
    )
    parser.add_argument(
        "--seed", default="1", metavar="N", help="the same seed gives the same variants; default 1"
    )
    parser.add_argument(
        "--solutions",
        action="store_true",
        help="add the key and the worked solutions to a .pdf or .tex",
    )
    parser.add_argument("--words", metavar="FILE", help="a wording file, or sk or sl")
    add_input_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from pages import all_lessons
    from scenes.scene import Scene
    from teaching.export.exercise_files import ExerciseOptions, exercise_file

    output = options.output
    asked = ExerciseOptions(
        ending=kind_of(output),
        count=whole_number("--variants", options.variants),
        seed=whole_number("--seed", options.seed),
        solutions=options.solutions,
    )
    if would_replace(output, [options.source, options.words]):
        raise InputError(f"{output}: It would be written over a file of yours. Use another name.")
    source = _kind(options) or _own_scene(Path(options.source), options, asked.seed)
    scene = source if isinstance(source, Scene) else all_lessons()[source.lesson].scene()
    asked = replace(asked, words=_wording(scene.words, options.words))
    shortfall = ""

    def content(_: str) -> Generator[float, None, bytes]:
        nonlocal shortfall
        made, shortfall = yield from exercise_file(source, all_lessons(), asked)
        return made

    write_output(output, content)
    if shortfall:
        print(shortfall, file=sys.stderr)
    if asked.ending != "json":
        _remark_on_letters(output, replace(scene, words=asked.words, notes=()))


def _kind(options: argparse.Namespace) -> "Kind | None":
    """None for a file."""
    from pages import all_lessons
    from teaching.exercises.kinds import KINDS

    name = options.source.lower()
    if kind := KINDS.get(name):
        _refuse_input_flags(kind, options)
        return kind
    if os.path.exists(options.source) or Path(name).suffix:
        return None
    cause = f"{quoted(options.source)} is no kind of exercise, and no file."
    if name in all_lessons():
        cause = f"The lesson {name} has no exercises."
    raise InputError(f"{cause} The kinds are: {', '.join(KINDS)}.")


def _refuse_input_flags(kind: "Kind", options: argparse.Namespace) -> None:
    if kind.name == "closest-points" and "mu" in _assigned(options):
        raise InputError(
            "The kind closest-points has whole hulls, and takes no --set. Use the kind "
            "reduced-hulls, which has μ = 1/2. For another μ, save a scene and give its file."
        )
    inputs = argparse.ArgumentParser()
    add_input_arguments(inputs)
    for name, default in vars(inputs.parse_args([])).items():
        if getattr(options, name) != default:
            raise InputError(
                f"--{name.replace('_', '-')} is for a file. The kind {kind.name} has its own "
                "points and settings. To use yours, save a scene and give its file."
            )


def _own_scene(path: Path, options: argparse.Namespace, seed: int) -> "Scene":
    from kernel_geometry.commands.loading import load_scene
    from scenes.overrides import setting_path
    from teaching.exercises.variants import stated_settings, variants_of_scene
    from teaching.slow_work import finished

    with naming(path):
        lesson, scene = load_scene(path, options)
        # Tried here, so that a refusal names this file and not the output.
        finished(variants_of_scene(lesson, scene, 1, seed))
    stated = stated_settings(lesson)
    for name in _assigned(options):
        # A scene that holds points out makes no exercise, so switching that off does count.
        if setting_path(scene.settings, name)[0] not in (*stated, "held_out"):
            raise InputError(
                f"--set {name} has no effect on an exercise, which takes only the problem's "
                f"settings: {', '.join(stated)}. Leave it out."
            )
    return scene


def _assigned(options: argparse.Namespace) -> list[str]:
    """The names in --set, without what follows a dot."""
    return [each.partition("=")[0].partition(".")[0].strip() for each in options.set]


def _wording(own: Mapping[str, Any], name: str | None) -> Mapping[str, Any]:
    from figures.wording import with_named_wording

    if name is None:
        return own
    with naming(name):
        return with_named_wording(own, name)


def _remark_on_letters(output: Path, scene: "Scene") -> None:
    from figures.unprintable import faults_in_scene

    for fault in faults_in_scene(scene):
        remark(output, fault)
