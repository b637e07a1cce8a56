"""Count a folder of texts into a table of numbers for the authorship lesson."""

import argparse
import sys
from pathlib import Path

from kernel_geometry.commands.inputs import naming
from scenes.errors import InputError

_USUAL_LENGTH = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from pages.authorship.texts.languages import LANGUAGES
    from pages.authorship.texts.limits import SUBSTRING_LENGTHS

    parser.add_argument(
        "folder",
        type=Path,
        help=".txt files: a subfolder for each author and those in question beside them, "
        "or all together with an authors.csv of the columns file,author",
    )
    parser.add_argument("-o", "--output", type=Path, help="a .json file (default: print it)")
    parser.add_argument(
        "--scene", action="store_true", help="write a scene that carries the table instead"
    )
    parser.add_argument("--language", choices=LANGUAGES, help="default: the likeliest")
    parser.add_argument("--words", default="", help="count these beside the most frequent ones")
    parser.add_argument(
        "--leave-out", action="append", default=[], metavar="AUTHOR", help="may be repeated"
    )
    kernels = parser.add_mutually_exclusive_group()
    kernels.add_argument(
        "--substring-length", type=int, choices=SUBSTRING_LENGTHS, help=f"default {_USUAL_LENGTH}"
    )
    kernels.add_argument(
        "--no-kernels", action="store_true", help="omit the shared-word and substring kernels"
    )
    parser.add_argument("--source", default="", help="a note on where the texts come from")


def run(options: argparse.Namespace) -> None:
    from pages.authorship.texts.folders import read_folder
    from pages.authorship.texts.tabulate import tabulating
    from teaching.slow_work import with_progress_bar

    with naming(options.folder):
        job = tabulating(
            read_folder(options.folder, options.leave_out, options.language),
            options.language,
            options.words,
            None if options.no_kernels else options.substring_length or _USUAL_LENGTH,
            options.source,
        )
        table = with_progress_bar(job)
    if options.scene:
        import orjson

        from pages.authorship import LESSON
        from pages.authorship.settings import settings_for

        content = orjson.dumps(LESSON.scene(**settings_for(table)).document())
    else:
        content = table.model_dump_json().encode()
    if options.output is None:
        sys.stdout.buffer.write(content + b"\n")
        return
    try:
        options.output.write_bytes(content + b"\n")
    except OSError as error:
        raise InputError(f"{options.output}: It cannot be written: {error.strerror}.") from None
