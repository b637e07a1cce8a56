"""Solve scenes or tables, and print one line of JSON for each."""

import argparse
import json
from pathlib import Path

from kernel_geometry.commands.inputs import add_input_arguments, naming


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_input_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from figures.wire import encode
    from kernel_geometry.commands.loading import load_scene
    from teaching.answer import answering, report
    from teaching.layer_names import check_layers
    from teaching.slow_work import with_progress_bar

    for path in options.files:
        with naming(path):
            lesson, scene = load_scene(path, options)
            check_layers(lesson, scene)
            answer = report(with_progress_bar(answering(lesson, scene)))
        # `encode` turns arrays into lists and NaN into null; `dumps` keeps any terminal's ASCII.
        print(json.dumps(json.loads(encode(answer))), flush=True)
