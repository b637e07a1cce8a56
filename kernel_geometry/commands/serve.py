"""Serve the app."""

import argparse
import errno
import gc
import os
import socket
from pathlib import Path
from typing import Any

from kernel_geometry.commands.inputs import naming
from scenes.errors import InputError, quoted
from ui.server.worker import preload
from ui.server.worker_settings import COUNT_VARIABLE, DEADLINE_SECONDS, DEADLINE_VARIABLE, checked

_FLAGS: dict[str, dict[str, Any]] = {
    "host": {"help": "by default, localhost; 0.0.0.0 lets other machines in"},
    "port": {"type": int, "help": "by default, the first free one from 8501"},
    "headless": {"action": "store_true", "help": "do not open a browser"},
    "base-path": {"help": "serve under /BASE_PATH, behind a proxy"},
    "lecture": {
        "type": Path,
        "metavar": "FILE",
        "help": "offer it, or the ready lecture of this name, to a class at /lecture",
    },
    "workers": {"metavar": "N", "help": "cores to solve on; by default, all"},
    "deadline": {"metavar": "SECONDS", "help": f"for each answer; by default, {DEADLINE_SECONDS}"},
}
_LAST_PORT = 65_535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # They may stand before `serve` too, where a default after it would overwrite them.
    for name, declared in _FLAGS.items():
        parser.add_argument(f"--{name}", default=argparse.SUPPRESS, **declared)


def refuse_flags(options: argparse.Namespace) -> None:
    """Of `serve`, where they stand before another command."""
    for name in _FLAGS:
        if name.replace("-", "_") in options:
            raise InputError(f"--{name} is for serve, and not for {options.command}. Leave it out.")


def run(options: argparse.Namespace) -> None:
    given = vars(options)
    for flag, variable in (("workers", COUNT_VARIABLE), ("deadline", DEADLINE_VARIABLE)):
        if flag in given:
            os.environ[variable] = str(checked(f"--{flag}", given[flag]))
    host = given.get("host", "localhost")
    config = {"server.address": host, "server.baseUrlPath": given.get("base_path", "")}
    if "port" in given:
        if not 0 <= options.port <= _LAST_PORT:
            raise InputError(f"--port must be a whole number from 0 to {_LAST_PORT}.")
        config["server.port"] = options.port
    if "headless" in given:
        config["server.headless"] = True
    if "lecture" in given:
        _offer(options.lecture)
    preload()
    # Collecting garbage among the imports would take a fifth of their time.
    gc.disable()
    from app import app
    from ui.site.internals import use_our_config_file

    gc.freeze()
    gc.enable()
    use_our_config_file()
    try:
        app.run(config=config)
    except OSError as error:
        if isinstance(error, socket.gaierror) or error.errno == errno.EADDRNOTAVAIL:
            raise InputError(
                f"--host {quoted(host)} is no address of this machine. "
                "Give 0.0.0.0 to let other machines in."
            ) from None
        raise


def _offer(given: Path) -> None:
    from pages import all_lessons
    from ui.server.class_lecture import VARIABLE, lecture_in, lecture_path

    path = lecture_path(given)
    with naming(given):
        count = len(lecture_in(path, all_lessons()))
    os.environ[VARIABLE] = str(path.resolve())
    print(f"The lecture ({count} slides) is at /lecture, after any address below.", flush=True)
