"""The file that a command writes."""

import argparse
import os
from collections.abc import Callable, Generator, Iterable
from pathlib import Path

from scenes.errors import InputError


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="its ending picks the format"
    )


def kind_of(path: Path) -> str:
    return path.suffix.lower().lstrip(".")


def would_replace(output: Path, inputs: Iterable[Path | str | None]) -> bool:
    return os.path.realpath(output) in {os.path.realpath(path) for path in inputs if path}


def write_output(path: Path, job_for: Callable[[str], Generator[float, None, bytes]]) -> None:
    """Only when all of it is made, so that Ctrl-C leaves no half of a file."""
    from teaching.slow_work import with_progress_bar

    try:
        if not path.parent.is_dir():
            raise InputError("It cannot be written: No such file or directory.")
        content = with_progress_bar(job_for(kind_of(path)))
        try:
            path.write_bytes(content)
        except OSError as error:
            raise InputError(f"It cannot be written: {error.strerror}.") from None
    except InputError as error:
        # The same exception goes on, since its class decides the exit status.
        error.args = (f"{path}: {error}",)
        raise
