"""Draw a scene as .pdf, .svg, .png, .tex (TikZ), .html or .gif, or write it as .py or .json.

Of many-features, a .csv holds the predictions, and a .tex with --panel scores the scores.
"""

import argparse
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from figures.printing.style import PrintStyle
from kernel_geometry.commands.inputs import add_input_arguments, naming, whole_number
from kernel_geometry.commands.output import (
    add_output_argument,
    kind_of,
    would_replace,
    write_output,
)
from scenes.errors import InputError
from scenes.tables.numbers import typed_number

if TYPE_CHECKING:
    from scenes.scene import Scene
    from teaching.lesson import Lesson

_PARTS = ("axes", "legend", "titles")
_PAPER = {
    "squared": "a unit grid, with axes through the origin",
    "numbered": "each point's number in the table",
    "coordinates": "beside each point",
    "solution": "--no-solution leaves only what is given",
}
_NUMERIC_FLAGS = {
    "width_cm": "--width",
    "height_cm": "--height",
    "font_size": "--font-size",
    "dpi": "--dpi",
    "frames": "--frames",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    add_output_argument(parser)
    add_input_arguments(parser)
    style = parser.add_argument_group("print style")
    style.add_argument("--width", dest="width_cm", metavar="CM", help="default 14")
    style.add_argument("--height", dest="height_cm", metavar="CM", help="default: to suit")
    style.add_argument("--font-size", metavar="PT", help="default 9")
    style.add_argument("--dpi", help="of a PNG or a GIF, default 300")
    style.add_argument("--panel", metavar="KEY", help="draw this panel alone")
    style.add_argument("--grey", action="store_true", default=None, help="greyscale")
    for part in _PARTS:
        style.add_argument(f"--no-{part}", dest=part, action="store_false", default=None)
    paper = parser.add_argument_group("squared paper", "As the scene has them, if not given.")
    for name, text in _PAPER.items():
        paper.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, help=text)
    words = parser.add_argument_group("your own words")
    words.add_argument("--words", metavar="FILE", help="a wording file, or sk or sl")
    words.add_argument(
        "--corner",
        action="append",
        default=[],
        metavar="NAME",
        help="a read-out to print in the picture",
    )
    words.add_argument(
        "--caption", action="store_true", help="print LaTeX lines with a suggested caption"
    )
    sweep = parser.add_argument_group("animations and grids")
    sweep.add_argument("--sweep", metavar="NAME=VALUES", help="C, C=0.01:100, C=0.1,1,10 or camera")
    sweep.add_argument("--frames", metavar="N", help="of a range: default 30, or 4 in a grid")
    sweep.add_argument(
        "--grid", action="store_true", default=None, help="one figure, with a panel for each value"
    )


def run(options: argparse.Namespace) -> None:
    from figures.unprintable import faults_in_scene
    from kernel_geometry.commands.loading import load_scene
    from teaching.export.checks import size_remarks, unsolved_remarks
    from teaching.export.files import exporting, with_own_words, with_panel, with_paper
    from teaching.export.pictures import Pictures
    from teaching.layer_names import check_layers

    style = _style(options)
    remarks = _check_flags(options, style)
    _check_output(options)
    with naming(options.file):
        lesson, scene = load_scene(options.file, options)
        check_layers(lesson, scene)
    scene = with_panel(lesson, scene, style.panel)
    scene = with_paper(lesson, scene, {name: getattr(options, name) for name in _PAPER})
    scene = with_own_words(lesson, scene, options.words, options.corner)

    def check(pictures: Pictures) -> None:
        remarks.extend(unsolved_remarks(pictures))

    write_output(options.output, lambda kind: exporting(lesson, scene, kind, style, check=check))
    remarks += size_remarks(kind_of(options.output), options.output.stat().st_size)
    for remark in [*remarks, *faults_in_scene(scene)]:
        print(f"{options.file}: {remark}", file=sys.stderr)
    _print_latex(lesson, scene, style, options)


def _check_flags(options: argparse.Namespace, style: PrintStyle) -> list[str]:
    """Remarks on a style that the format cannot have. Any other flag without effect is refused."""
    from teaching.export.checks import without_effect

    names = [*(field.name for field in fields(PrintStyle)), *_PAPER, "words", "corner"]
    chosen = [name for name in names if getattr(options, name) not in (None, [])]
    remarks = []
    for name, reason in without_effect(chosen, kind_of(options.output), style).items():
        negated = getattr(options, name) is False
        flag = _NUMERIC_FLAGS.get(name) or (f"--no-{name}" if negated else f"--{name}")
        remark = f"{flag} has no effect, since {reason}."
        # A Makefile gives one style to all its formats, and so does the Figure dialog's command.
        if name in ("panel", "corner", "frames"):
            raise InputError(f"{remark} Leave it out.")
        remarks.append(remark)
    return remarks


def _check_output(options: argparse.Namespace) -> None:
    """Predictions are a .csv, as the user's tables are."""
    output = options.output
    read = [path for name, path in vars(options).items() if name != "output"]
    if kind_of(output) == "csv" and would_replace(output, [p for p in read if isinstance(p, Path)]):
        raise InputError(f"{output}: It would be written over a table of yours. Use another name.")


def _print_latex(
    lesson: "Lesson", scene: "Scene", style: PrintStyle, options: argparse.Namespace
) -> None:
    from teaching.answer import answer, final_answer
    from teaching.export.caption import beamer_frame, caption, caption_line, figure_environment
    from teaching.export.reports import is_report
    from teaching.export.sweep import sweep_of

    output = options.output
    paged = style.sweep and not style.grid and kind_of(output) == "pdf"
    if paged:
        pages = len(sweep_of(lesson, scene, answer(lesson, scene), style).scenes)
        print(beamer_frame(output.stem, pages, output.suffix))
    if options.caption and not is_report(lesson, kind_of(output), style):
        text = caption(lesson, scene, final_answer(lesson, scene), style)
        print(caption_line(text) if paged else figure_environment(text, output.stem, output.suffix))


def _style(options: argparse.Namespace) -> PrintStyle:
    given = {field.name: getattr(options, field.name) for field in fields(PrintStyle)}
    given = {name: value for name, value in given.items() if value is not None}
    for name, flag in _NUMERIC_FLAGS.items():
        if name in given and name in ("dpi", "frames"):
            given[name] = whole_number(flag, given[name])
        elif name in given:
            with naming(flag):
                given[name] = typed_number(given[name])
    return PrintStyle(**given)
