"""Support vector machines and kernels as live geometry. Without a command, serve the app."""

import argparse
import sys
from collections.abc import Sequence

from commands import figure, lecture, serve, solve, text_table
from scenes.errors import InputError
from teaching.quiet import quiet_libraries

COMMANDS = {
    "serve": serve,
    "solve": solve,
    "figure": figure,
    "lecture": lecture,
    "text-table": text_table,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="kernel-geometry", description=__doc__)
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    quiet_libraries()
    try:
        options.run(options)
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
