"""A hall of students on the main path, each with a Streamlit session and a board."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import NamedTuple

import numpy as np

from pages import all_lessons
from teaching.lesson import MAIN_PATH
from tools.benchmarks import student, web_client
from tools.benchmarks.rows import Row, megabytes, ms, verdict
from tools.benchmarks.scenes import shared_scene
from tools.benchmarks.versions import Server, Version, started
from tools.harness.driving import Board, chromium
from ui.server.open_files import raise_open_file_limit

# A core serves so many students as get 19 frames in 20 within this time.
FLUENT_SECONDS = 0.1


class Outcome(NamedTuple):
    """What one run found. The shares of all cores are of the time after the last arrival."""

    waits: dict[str, list[float]]
    answers_a_second: float
    errors: Counter[str]
    server_share: float
    students_share: float
    memory_bytes: int


def compare(versions: list[Version], students: int, seconds: float) -> Iterator[Row]:
    """They arrive within the first third of the time. With one version, it fills one column."""
    raise_open_file_limit()
    runs = [_run(version, students, seconds) for version in versions]
    name = f"{students} students"
    for wait in sorted({wait for run in runs for wait in run.waits}):
        for percent in (50, 95):
            found = [_percentile(run.waits.get(wait), percent) for run in runs]
            row = Row(f"{name}: {wait}, {percent}%", *(ms(at) if at else "" for at in found))
            if len(found) == 2 and found[0] and found[1]:
                row = row._replace(ratio=f"{found[0] / found[1]:.3g}")
            if (wait, percent) == ("a frame", 95) and found[0]:
                fluent = verdict(f"≤ {ms(FLUENT_SECONDS)}", found[0] <= FLUENT_SECONDS)
                row = row._replace(target=fluent)
            yield row
    for work, cells in {
        "answers a second in a gesture": [f"{run.answers_a_second:.1f}" for run in runs],
        "errors": [_listed(run.errors) for run in runs],
        "the server's share of the cores": [f"{run.server_share:.0%}" for run in runs],
        "their own share": [f"{run.students_share:.0%}" for run in runs],
        "the server's memory": [megabytes(run.memory_bytes) for run in runs],
    }.items():
        yield Row(f"{name}: {work}", *cells)


def _percentile(waits: list[float] | None, percent: int) -> float | None:
    return float(np.percentile(waits, percent)) if waits else None


def _listed(errors: Counter[str]) -> str:
    return "; ".join(f"{count} × {error}" for error, count in errors.items()) or "none"


def _run(version: Version, students: int, seconds: float) -> Outcome:
    with started(version) as server:
        return asyncio.run(_teach(server, _files_of_a_first_visit(server.url), students, seconds))


def _files_of_a_first_visit(url: str) -> list[str]:
    with chromium() as browser:
        requests = Board(browser, url).open("max-margin").settle().requests
    paths = (request.removeprefix(url) for request in requests if request.startswith(url))
    asks = ("/kg-ask", "/kg-call", "/kg-origin")
    # Streamlit first looks for itself under the page's own path.
    return [path for path in paths if not path.startswith((*asks, "/max-margin/"))]


async def _teach(server: Server, files: list[str], students: int, seconds: float) -> Outcome:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(students))
    scenes = {
        name: web_client.completed(server.url, shared_scene(name))
        for name, lesson in all_lessons().items()
        if lesson.chapter in MAIN_PATH
    }
    start, arriving = time.perf_counter(), seconds / 3
    hall = student.Hall(server, scenes, files, start + arriving, start + seconds)

    async def attend(seat: int) -> None:
        random = np.random.default_rng(seat)
        await asyncio.sleep(random.uniform(0, arriving))
        await student.attend(hall, random)

    seats = asyncio.gather(*map(attend, range(students)), return_exceptions=True)
    await asyncio.sleep(arriving)
    before = np.array([server.cpu_seconds(), time.process_time()])
    await asyncio.sleep(seconds - arriving)
    used = np.array([server.cpu_seconds(), time.process_time()]) - before
    shares = used / (seconds - arriving) / len(os.sched_getaffinity(0))
    memory = await asyncio.to_thread(server.memory_bytes)
    errors = Counter(repr(error) for error in await seats if error)
    return Outcome(
        hall.waits, median(hall.answers_a_second or [0]), errors, shares[0], shares[1], memory
    )
