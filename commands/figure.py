"""Draw a scene as .pdf, .svg, .png, .tex (TikZ) or .html, or write it as .py or .json."""

import argparse
from dataclasses import fields
from pathlib import Path

from commands.inputs import add_input_arguments, naming
from figures.printing.style import PrintStyle
from scenes.errors import InputError, quoted
from scenes.tables.numbers import typed_number

_NUMERIC_FLAGS = {
    "width_cm": "--width",
    "height_cm": "--height",
    "font_size": "--font-size",
    "dpi": "--dpi",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="its ending picks the format"
    )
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


def run(options: argparse.Namespace) -> None:
    from commands.loading import load_scene
    from teaching.export import export

    style = _style(options)
    with naming(options.file):
        lesson, scene = load_scene(options.file, options)
    with naming(options.output):
        content = export(lesson, scene, options.output.suffix.lower().lstrip("."), style)
        try:
            options.output.write_bytes(content)
        except OSError as error:
            raise InputError(f"It cannot be written: {error.strerror}.") from None


def _style(options: argparse.Namespace) -> PrintStyle:
    given = {field.name: getattr(options, field.name) for field in fields(PrintStyle)}
    given = {name: value for name, value in given.items() if value is not None}
    for name, flag in _NUMERIC_FLAGS.items():
        if name in given:
            with naming(flag):
                given[name] = typed_number(given[name])
    if "dpi" in given:
        if given["dpi"] % 1:
            raise InputError(f"--dpi: {quoted(options.dpi)} is not a whole number.")
        given["dpi"] = int(given["dpi"])
    return PrintStyle(**given)
