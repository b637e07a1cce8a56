"""This checkout and the last release, and how to measure them in turn."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import psutil

from tools.harness.driving import ROOT, serving

BASELINE = "83ec923"
Subject = TypeVar("Subject")
Result = TypeVar("Result")


class Pace(NamedTuple):
    """How a board asks during a gesture: see pacing.js and following.js in ui/board/server."""

    most_in_flight: int
    most_brief_in_a_row: int
    most_brief_while_late: int


ONE_WHOLE_FRAME_AT_A_TIME = Pace(1, most_brief_in_a_row=0, most_brief_while_late=0)


class Version(NamedTuple):
    checkout: Path
    command: str
    """The module that starts it."""
    benchmarks: str
    """The package of its own benchmarks."""
    pace: Pace
    is_baseline: bool

    @property
    def process_options(self) -> dict[str, Any]:
        """It runs on its own modules, and keeps their compiled files as a user's does."""
        environment = os.environ | {"PYTHONPATH": str(self.checkout)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        return {"cwd": self.checkout, "env": environment}


CURRENT = Version(ROOT, "kernel_geometry", "tools.benchmarks", Pace(4, 3, 9), is_baseline=False)


class Server(NamedTuple):
    version: Version
    url: str
    process: psutil.Process

    def _with_workers(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """With its workers, also those that have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self._with_workers())

    def memory_bytes(self) -> int:
        """The proportional set size, with its workers."""
        return sum(process.memory_full_info().pss for process in self._with_workers())


@contextmanager
def baseline() -> Iterator[Version]:
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Version(Path(folder), "cli", "benchmarks", ONE_WHOLE_FRAME_AT_A_TIME, True)


@contextmanager
def started(version: Version) -> Iterator[Server]:
    command = (sys.executable, "-m", version.command)
    with serving(command=command, **version.process_options) as process:
        yield Server(version, process.url, psutil.Process(process.pid))


def in_turn(
    measure: Callable[[Subject], Result], subjects: Sequence[Subject], rounds: int, warm_up: int = 1
) -> list[list[Result]]:
    """Each subject's results. The order turns round each time, so that drift cancels."""
    results: list[list[Result]] = [[] for _ in subjects]
    turns = list(zip(subjects, results, strict=True))
    for _ in range(warm_up + rounds):
        for subject, found in turns:
            found.append(measure(subject))
        turns.reverse()
    return [found[warm_up:] for found in results]
