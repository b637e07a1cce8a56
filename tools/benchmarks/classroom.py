"""Many clients on one server: how fast they are answered, whether rightly, and memory."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from sklearn.svm import SVC

from pages import all_lessons
from scenes.presets import OVERLAPPING
from scenes.scene import Scene
from tools.benchmarks.gestures import moving_a_point
from tools.benchmarks.scenes import Document
from tools.benchmarks.socket_board import SocketBoard
from tools.benchmarks.versions import Pace, Server
from tools.benchmarks.web_client import completed
from tools.harness.driving import Client


class Served(NamedTuple):
    answers: int
    seconds: float
    cpu_seconds: float


class Answer(NamedTuple):
    scene: Scene
    width: str

    def is_wrong(self) -> bool:
        svm = SVC(kernel="linear", C=self.scene.settings["C"], tol=1e-8)
        svm.fit(self.scene.points, self.scene.labels)
        return not np.isclose(float(self.width), 2 / np.linalg.norm(svm.coef_), rtol=2e-3)


def all_dragging(server: Server, scene: Document, count: int, seconds: float, pace: Pace) -> Served:
    """Each drags a point for the whole time."""
    opening = completed(server.url, scene)

    async def drag(board: SocketBoard, seat: int) -> int:
        gesture = moving_a_point(board.scene, opening, np.random.default_rng(seat))
        return len(await board.drag(gesture, seconds) + await board.catch_up())

    async def crowd() -> Served:
        async with AsyncExitStack() as sockets:
            connect = partial(SocketBoard.connected, server.url, pace)
            boards = [await sockets.enter_async_context(connect()) for _ in range(count)]
            await asyncio.gather(*(board.open(opening) for board in boards))
            cpu, start = server.cpu_seconds(), time.perf_counter()
            answers = sum(await asyncio.gather(*map(drag, boards, range(count))))
            return Served(answers, time.perf_counter() - start, server.cpu_seconds() - cpu)

    return asyncio.run(crowd())


def _slider(url: str, seat: int) -> list[Answer]:
    """Has 40 points that no one else has."""
    random = np.random.default_rng(seat)
    scene = all_lessons()["soft-margin"].scene(replace(OVERLAPPING, seed=seat))
    scenes = [scene.with_settings(C=C) for C in 10 ** random.uniform(-2, 1, 40)]
    with Client.connected(url) as client:
        return [
            Answer(scene, client.ask(scene.document(), quick=move % 5 < 4).readout("width"))
            for move, scene in enumerate(scenes)
        ]


def sliders(url: str, count: int) -> list[Answer]:
    with ThreadPoolExecutor(count) as pool:
        return [a for answers in pool.map(partial(_slider, url), range(count)) for a in answers]


def memory(server: Server, after: tuple[int, ...]) -> list[int]:
    """Of all its processes, after so many answers to ever new points in each lesson in turn."""
    lessons = [lesson for lesson in all_lessons().values() if lesson.has_plane]
    random, found = np.random.default_rng(0), []
    for visit in range(max(after) // 20):
        scene = lessons[visit % len(lessons)].scene()
        with Client.connected(server.url) as client:
            for move in range(20):
                place = scene.points[0] + 0.1 * random.normal(size=2)
                client.ask(scene.with_point(0, place).document(), quick=move % 10 != 0)
        if 20 * (visit + 1) in after:
            found.append(server.memory_bytes())
    return found
