"""Write a lecture, or a lesson's guide, as .html that needs no server, or as a .pdf handout."""

import argparse
import sys
from pathlib import Path

from kernel_geometry.commands.inputs import naming
from kernel_geometry.commands.output import add_output_argument, write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a lecture file, or a lesson's name"
    )
    add_output_argument(parser)


def run(options: argparse.Namespace) -> None:
    from figures.unprintable import faults_in_slide
    from pages import all_lessons
    from teaching.export.slides import absent_parts
    from ui.server.class_lecture import lecture_in
    from ui.server.lecture_files import guide_file, lecture_file

    lessons = all_lessons()
    if lesson := lessons.get(str(options.file).lower()):
        return write_output(options.output, lambda kind: guide_file(lesson, kind))
    with naming(options.file):
        slides = lecture_in(options.file, lessons)
    write_output(options.output, lambda kind: lecture_file(slides, lessons, kind))
    for number, slide in enumerate(slides, 1):
        for fault in absent_parts(lessons[slide.scene.lesson], slide) + faults_in_slide(slide):
            print(f"{options.file}: Slide {number}: {fault}", file=sys.stderr)
