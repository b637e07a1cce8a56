"""Serve the app."""

import argparse
import gc
import os
import sys
from pathlib import Path
from pkgutil import iter_modules

from commands.inputs import naming
from ui.worker import COUNT_VARIABLE, DEADLINE_VARIABLE, preload

_ROOT = Path(__file__).parent.parent
# The wheel puts a package in front of each name.
_PACKAGE = __name__.removesuffix("commands.serve")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="localhost", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--base-path", default="", help="serve under /BASE_PATH, behind a proxy")
    parser.add_argument(
        "--lecture", type=Path, metavar="FILE", help="offer it to a class at /lecture"
    )
    parser.add_argument(
        "--workers", type=_positive, metavar="N", help="solves at once; by default, one a core"
    )
    parser.add_argument(
        "--deadline", type=_positive, metavar="SECONDS", help="for each solve; by default, 30"
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1000:
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 1000")
    return int(text)


def run(options: argparse.Namespace) -> None:
    for name, given in ((COUNT_VARIABLE, options.workers), (DEADLINE_VARIABLE, options.deadline)):
        os.environ.update({name: str(given)} if given else {})
    if options.lecture:
        _offer(options.lecture)
    preload([f"{_PACKAGE}{name}" for name in ("cli", "ui.errands", *_lesson_modules())])
    config = {"server.address": options.host, "server.baseUrlPath": options.base_path}
    config |= {"server.port": options.port} if options.port is not None else {}
    config |= {"server.headless": True} if options.headless else {}
    # Streamlit looks for .streamlit/config.toml beside the program that was started.
    sys.argv = [str(_ROOT / "app.py")]
    # Collecting garbage among the imports would take a fifth of their time.
    gc.disable()
    from app import app

    gc.freeze()
    gc.enable()
    app.run(config=config)


def _lesson_modules() -> list[str]:
    return [module.name for module in iter_modules([str(_ROOT / "pages")], "pages.")]


def _offer(path: Path) -> None:
    from pages import all_lessons
    from ui.class_lecture import VARIABLE, lecture_in

    with naming(path):
        count = len(lecture_in(path, all_lessons()))
    os.environ[VARIABLE] = str(path.resolve())
    print(f"The lecture ({count} slides) is at /lecture, after any address below.", flush=True)
