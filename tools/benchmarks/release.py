"""The first release, as a baseline."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.harness.driving import ROOT

COMMIT = "98a67c9"


@contextmanager
def first_release() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


def started_from(checkout: Path) -> dict[str, object]:
    """For `serving`: on its own modules, whose compiled files it keeps, as a user's does."""
    unset = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    return {"command": (sys.executable, checkout / "cli.py"), "cwd": checkout, "env": env}
