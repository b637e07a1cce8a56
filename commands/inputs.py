"""A scene from the command line: a scene file, or a table with a lesson, and changed settings."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenes.errors import InputError


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lesson", help="needed for a table; for a scene, in place of its own")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting, such as C=10, C=null, kernel=rbf or kernel.gamma=2",
    )
    table = parser.add_argument_group("tables")
    table.add_argument("--columns", metavar="X,Y,LABEL", help="by name, or by number from 1")
    table.add_argument("--classes", metavar="A,B", help="which to compare, if there are more")
    table.add_argument("--decimal", choices=[".", ","], help="for a table that leaves it open")
    table.add_argument("--standardise", action="store_true", help="mean 0, deviation 1 an axis")


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Put the file's or flag's name before the cause of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
