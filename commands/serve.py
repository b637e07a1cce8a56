"""Serve the app."""

import argparse
import gc
import os
import sys
from pathlib import Path

from commands.inputs import naming
from ui.worker import preload
from ui.worker_settings import COUNT_VARIABLE, DEADLINE_SECONDS, DEADLINE_VARIABLE, checked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="localhost", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=int, help="by default, the first free one from 8501")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.add_argument("--base-path", default="", help="serve under /BASE_PATH, behind a proxy")
    parser.add_argument(
        "--lecture", type=Path, metavar="FILE", help="offer it to a class at /lecture"
    )
    parser.add_argument("--workers", metavar="N", help="cores to solve on; by default, all")
    parser.add_argument(
        "--deadline", metavar="SECONDS", help=f"for each answer; by default, {DEADLINE_SECONDS}"
    )


def run(options: argparse.Namespace) -> None:
    for flag, variable in (("workers", COUNT_VARIABLE), ("deadline", DEADLINE_VARIABLE)):
        if (given := getattr(options, flag)) is not None:
            os.environ[variable] = str(checked(f"--{flag}", given))
    if options.lecture:
        _offer(options.lecture)
    preload()
    config = {"server.address": options.host, "server.baseUrlPath": options.base_path}
    config |= {"server.port": options.port} if options.port is not None else {}
    config |= {"server.headless": True} if options.headless else {}
    # Streamlit looks for .streamlit/config.toml beside the program that was started.
    sys.argv = [str(Path(__file__).parent.parent / "app.py")]
    # Collecting garbage among the imports would take a fifth of their time.
    gc.disable()
    from app import app

    gc.freeze()
    gc.enable()
    app.run(config=config)


def _offer(path: Path) -> None:
    from pages import all_lessons
    from ui.class_lecture import VARIABLE, lecture_in

    with naming(path):
        count = len(lecture_in(path, all_lessons()))
    os.environ[VARIABLE] = str(path.resolve())
    print(f"The lecture ({count} slides) is at /lecture, after any address below.", flush=True)
