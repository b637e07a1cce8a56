"""Draw a scene as .pdf, .svg, .png, .tex (TikZ) or .html, or write its script as .py."""

import argparse
from dataclasses import fields
from pathlib import Path

from commands.inputs import add_input_arguments, naming
from figures.printing.style import PrintStyle
from scenes.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="its ending picks the format"
    )
    add_input_arguments(parser)
    style = parser.add_argument_group("print style")
    style.add_argument("--width", dest="width_cm", type=float, metavar="CM", help="default 14")
    style.add_argument(
        "--height", dest="height_cm", type=float, metavar="CM", help="default: to suit"
    )
    style.add_argument("--font-size", type=float, metavar="PT", help="default 9")
    style.add_argument("--dpi", type=int, help="of a PNG, default 300")
    style.add_argument("--panel", metavar="KEY", help="draw this panel alone")
    style.add_argument("--grey", action="store_true", help="greyscale")
    for part in ("axes", "legend", "titles"):
        style.add_argument(f"--no-{part}", dest=part, action="store_false")


def run(options: argparse.Namespace) -> None:
    from commands.loading import load_scene
    from teaching.export import export

    given = {field.name: getattr(options, field.name) for field in fields(PrintStyle)}
    style = PrintStyle(**{name: value for name, value in given.items() if value is not None})
    with naming(options.file):
        lesson, scene = load_scene(options.file, options)
    with naming(options.output):
        content = export(lesson, scene, options.output.suffix.lower().lstrip("."), style)
        try:
            options.output.write_bytes(content)
        except OSError as error:
            raise InputError(f"It cannot be written: {error.strerror}.") from None
