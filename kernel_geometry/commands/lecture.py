"""Write a lecture, or a lesson's guide, as .html that needs no server, or as a .pdf handout."""

import argparse
import sys
from collections.abc import Generator
from pathlib import Path

from kernel_geometry.commands.inputs import naming
from kernel_geometry.commands.output import add_output_argument, kind_of, write_output
from teaching.lectures import READY_LECTURES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a lecture file, a lesson's name, or a ready lecture, which can also be written "
        f"as .json to edit: {', '.join(READY_LECTURES)}",
    )
    add_output_argument(parser)


def _copy(path: Path) -> Generator[float, None, bytes]:
    yield 0
    return path.read_bytes()


def run(options: argparse.Namespace) -> None:
    from figures.unprintable import faults_in_slide
    from pages import all_lessons
    from teaching.export.slides import absent_parts
    from ui.server.class_lecture import lecture_in, lecture_path
    from ui.server.lecture_files import guide_file, lecture_file

    lessons = all_lessons()
    if lesson := lessons.get(str(options.file).lower()):
        return write_output(options.output, lambda kind: guide_file(lesson, kind))
    path = lecture_path(options.file)
    if path != options.file and kind_of(options.output) == "json":
        return write_output(options.output, lambda kind: _copy(path))
    with naming(options.file):
        slides = lecture_in(path, lessons)
    write_output(options.output, lambda kind: lecture_file(slides, lessons, kind))
    for number, slide in enumerate(slides, 1):
        for fault in absent_parts(slide, lessons) + faults_in_slide(slide):
            print(f"{options.file}: Slide {number}: {fault}", file=sys.stderr)
