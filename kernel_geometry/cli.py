"""Support vector machines and kernels as live geometry. Without a command, serve the app."""

import argparse
import io
import sys
from collections.abc import Sequence

from kernel_geometry import __version__
from kernel_geometry.commands import exercise, figure, lecture, serve, solve, text_table
from scenes.errors import FailedFigure, InputError
from teaching.quiet import quiet_libraries

COMMANDS = {
    "serve": serve,
    "solve": solve,
    "figure": figure,
    "lecture": lecture,
    "exercise": exercise,
    "text-table": text_table,
}


def main(arguments: Sequence[str] | None = None) -> int:
    _print_any_letter()
    arguments = sys.argv[1:] if arguments is None else arguments
    options = _parser(arguments).parse_args(arguments)
    quiet_libraries()
    try:
        if options.command != "serve":
            serve.refuse_flags(options)
        COMMANDS[options.command].run(options)
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 1 if isinstance(error, FailedFigure) else 2
    except KeyboardInterrupt:
        return 130
    return 0


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="kernel-geometry", description=__doc__)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    serve.add_arguments(parser)
    commands = parser.add_subparsers(title="commands", dest="command")
    parser.set_defaults(command="serve")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        # A command may load a lesson for its choices, which the others must not wait for.
        if name in arguments:
            module.add_arguments(command)
    return parser


def _print_any_letter() -> None:
    """A file or a pipe gets UTF-8, which LaTeX reads, where Windows would choose a code page.

    A terminal keeps its encoding, and shows a letter that it lacks as an escape.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
