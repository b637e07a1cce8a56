"""A scene from the command line: a scene file, or a table with a lesson, and changed settings."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scenes.errors import InputError, quoted
from scenes.tables.dialect import CODE_PAGES, DATE_STYLES, DECIMALS, SEPARATORS, ChoiceNeeded
from scenes.tables.numbers import typed_number


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lesson", help="needed for a table; for a scene, in place of its own")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a setting, such as C=10, C=null, kernel=rbf or gamma=2",
    )
    parser.add_argument("--sample", action="store_true", help="of too many points, an even sample")
    parser.add_argument("--standardise", action="store_true", help="mean 0, deviation 1 an axis")
    table = parser.add_argument_group("tables")
    table.add_argument(
        "--columns", metavar="X,Y,LABEL", help="by name, or by number from 1; on a line X,LABEL"
    )
    table.add_argument("--label", metavar="COLUMN", help="of the class, or a regression's target")
    table.add_argument("--features", metavar="A,B,3-9", help="by name, number or range")
    table.add_argument("--classes", metavar="A,B", help="which to compare; A,rest for all others")
    test = parser.add_argument_group("a test set", "For many-features. Or --set test_share=0.25.")
    test.add_argument("--test", type=Path, metavar="FILE", help="matched by its columns' names")
    test.add_argument("--test-sheet", metavar="SHEET", help="of that file")
    test.add_argument(
        "--test-column", metavar="NAME[=VALUE]", help="the column that marks the test rows"
    )
    dialect = parser.add_argument_group(
        "how a table is written", "Found from the file, if not given."
    )
    dialect.add_argument("--separator", type=_separator, choices=SEPARATORS)
    dialect.add_argument("--decimal", choices=DECIMALS, metavar="MARK", help=". or ,")
    dialect.add_argument("--header", type=line_or_none, metavar="LINE", help="its line, or none")
    dialect.add_argument("--sheet", help="of a workbook or of arrays, by name or by number from 1")
    dialect.add_argument(
        "--code-page",
        type=str.lower,
        choices=CODE_PAGES,
        metavar="NAME",
        help=f"of text that is not Unicode: {', '.join(CODE_PAGES)}; default cp1252",
    )
    dialect.add_argument("--dates", choices=DATE_STYLES, help=", ".join(DATE_STYLES.values()))


def _separator(text: str) -> str:
    """The character will do for its name."""
    return {character: name for name, character in SEPARATORS.items()}.get(text, text)


def line_or_none(text: str) -> int:
    return 0 if text == "none" else int(text)


def whole_number(flag: str, text: str) -> int:
    with naming(flag):
        if (value := typed_number(text)) % 1:
            raise InputError(f"{quoted(text)} is not a whole number.")
    return int(value)


def remark(path: Path, text: str) -> None:
    print(f"{path}: {text}", file=sys.stderr)


@contextmanager
def naming(source: Path | str) -> Iterator[None]:
    """Put the file's or flag's name before the cause of a refusal."""
    try:
        yield
    except InputError as error:
        flag = f" Use --{error.choice}." if isinstance(error, ChoiceNeeded) else ""
        raise InputError(f"{source}: {error}{flag}") from None
