"""Draw a scene as .pdf, .svg, .png, .tex (TikZ), .html or .gif, or write it as .py or .json."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path

from commands.inputs import add_input_arguments, naming
from commands.output import add_output_argument, write_output
from figures.printing.style import PrintStyle
from scenes.errors import InputError, quoted
from scenes.tables.numbers import typed_number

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
    style.add_argument("--dpi", help="of a PNG, default 300")
    style.add_argument("--panel", metavar="KEY", help="draw this panel alone")
    style.add_argument("--grey", action="store_true", help="greyscale")
    for part in ("axes", "legend", "titles"):
        style.add_argument(f"--no-{part}", dest=part, action="store_false")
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
        "--grid", action="store_true", help="one figure, with a panel for each value"
    )


def run(options: argparse.Namespace) -> None:
    from commands.loading import load_scene
    from figures.unprintable import faults_in_scene
    from teaching.answer import answer, final_answer
    from teaching.caption import beamer_frame, caption, figure_environment
    from teaching.export import exporting, with_own_words
    from teaching.sweep import sweep_of

    style = _style(options)
    with naming(options.file):
        lesson, scene = load_scene(options.file, options)
    scene = with_own_words(lesson, scene, options.words, options.corner)
    write_output(options.output, lambda kind: exporting(lesson, scene, kind, style))
    for fault in faults_in_scene(scene):
        print(f"{options.file}: {fault}", file=sys.stderr)
    if style.sweep and not style.grid and options.output.suffix.lower() == ".pdf":
        pages = len(sweep_of(lesson, scene, answer(lesson, scene), style).scenes)
        print(beamer_frame(options.output.stem, pages))
    elif options.caption:
        text = caption(lesson, scene, final_answer(lesson, scene), style)
        print(
            figure_environment(text, options.output.stem, options.output.suffix.lower() == ".tex")
        )


def _style(options: argparse.Namespace) -> PrintStyle:
    given = {field.name: getattr(options, field.name) for field in fields(PrintStyle)}
    given = {name: value for name, value in given.items() if value is not None}
    for name, flag in _NUMERIC_FLAGS.items():
        if name in given:
            with naming(flag):
                given[name] = typed_number(given[name])
    for name in given.keys() & {"dpi", "frames"}:
        if given[name] % 1:
            raise InputError(f"--{name}: {quoted(getattr(options, name))} is not a whole number.")
        given[name] = int(given[name])
    return PrintStyle(**given)
