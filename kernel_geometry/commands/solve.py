"""Solve scenes or tables, and print one line of JSON for each."""

import argparse
import json
import sys
from pathlib import Path

from kernel_geometry.commands.inputs import add_input_arguments, naming
from teaching.worked.steps import WorkedSolution


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--worked",
        choices=("text", "latex"),
        help="print the worked solution of a small problem, in place of the JSON",
    )
    add_input_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from figures.wire import encode
    from kernel_geometry.commands.loading import load_scene
    from teaching.answer import answering, report
    from teaching.layer_names import check_layers
    from teaching.slow_work import with_progress_bar
    from teaching.worked.solution import worked_solution

    for path in options.files:
        with naming(path):
            lesson, scene = load_scene(path, options)
            check_layers(lesson, scene)
            view = with_progress_bar(answering(lesson, scene))
            if options.worked:
                _print_worked(worked_solution(scene, view), options.worked)
                continue
        # `encode` turns arrays into lists and NaN into null; `dumps` keeps any terminal's ASCII.
        print(json.dumps(json.loads(encode(report(view)))), flush=True)


def _print_worked(solution: WorkedSolution, kind: str) -> None:
    from teaching.worked.writing import as_latex, as_text

    text = as_latex(solution) if kind == "latex" else as_text(solution) + "\n"
    # The encoding that Windows gives a redirected output has no α.
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()
