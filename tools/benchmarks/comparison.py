"""The parts that measure this checkout beside the baseline, with their targets."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import count
from statistics import mean

import numpy as np

from tools.benchmarks import classroom, pointer, spawned
from tools.benchmarks.mouse import DISPLAY_FRAME, Desktop, desktop
from tools.benchmarks.pointer import Drag, Slider, median_wait
from tools.benchmarks.rows import Row, rates, times, verdict
from tools.benchmarks.scenes import Document, shared_scene
from tools.benchmarks.versions import (
    CURRENT,
    ONE_WHOLE_FRAME_AT_A_TIME,
    Server,
    Version,
    baseline,
    in_turn,
    started,
)
from tools.harness.driving import Board
from tools.harness.network import delayed

SLIDERS = {
    "soft-margin": Slider("C", "C"),
    "svr": Slider("epsilon", "ε"),
    "closest-points": Slider("mu", "μ"),
}
_SCALING = """
from {package}.scaling import all_lessons, scene_to_view
from threadpoolctl import threadpool_limits
lesson = all_lessons()["svr"]
threadpool_limits(1)
print([scene_to_view(lesson, size) for size in (5000, 500)])
"""


def _kernel_svm(size: int = 60) -> Document:
    return shared_scene("kernel-svm", size, feature_space="2d")


class Comparison:
    """Whatever comes as a pair has this checkout's first. Each is started when first needed."""

    def __init__(self, stack: ExitStack, rounds: int) -> None:
        self._stack, self._rounds = stack, rounds
        # For the parts that start a process in each round.
        self._few_rounds = max(1, rounds - 1)

    @cached_property
    def versions(self) -> list[Version]:
        return [CURRENT, self._stack.enter_context(baseline())]

    @cached_property
    def _servers(self) -> list[Server]:
        return [self._stack.enter_context(started(version)) for version in self.versions]

    @property
    def _urls(self) -> list[str]:
        return [server.url for server in self._servers]

    def frame(self) -> Iterator[Row]:
        def in_a_drag(pair: tuple[Server, Drag]) -> float:
            server, drag = pair
            before, laps = server.cpu_seconds(), drag.motion(90)
            drag.board.rest()
            return (server.cpu_seconds() - before) / laps.answers

        def whole(server: Server) -> float:
            served = classroom.all_dragging(server, _kernel_svm(), 1, 1, ONE_WHOLE_FRAME_AT_A_TIME)
            return served.cpu_seconds / served.answers

        with desktop() as screen, _drags(screen, self._urls, _kernel_svm()) as drags:
            pairs = list(zip(self._servers, drags, strict=True))
            now, before = map(mean, in_turn(in_a_drag, pairs, self._rounds))
        yield times("server CPU for a frame of kernel-svm, 60 points", now, before, 0.5)
        now, before = map(mean, in_turn(whole, self._servers, self._rounds))
        yield times("the same for a whole frame", now, before)

    def gesture(self) -> Iterator[Row]:
        values = count(0.2, 0.01)

        def typed(pair: tuple[Server, Board], in_sight: bool) -> float:
            server, board = pair
            before = server.cpu_seconds()
            for _ in range(2):
                board.type("Penalty C", round(next(values), 2))
                if in_sight:
                    board.page.get_by_role("link", name="Next:").scroll_into_view_if_needed()
                board.settle()
            return (server.cpu_seconds() - before) / 2

        scene = shared_scene("soft-margin")
        with desktop() as screen, _boards(screen, self._urls, scene) as boards:
            pairs = list(zip(self._servers, boards, strict=True))
            unseen, seen = (
                in_turn(partial(typed, in_sight=in_sight), pairs, self._rounds)
                for in_sight in (False, True)
            )
        now, before = map(mean, unseen)
        yield times("server CPU for a finished gesture", now, before, 0.5)
        now, before = map(mean, seen)
        yield times("the same with the explanation in sight", now, before)

    def points(self) -> Iterator[Row]:
        scenes = {
            "kernel-svm, 60 points": _kernel_svm(),
            "kernel-svm, 500 points": _kernel_svm(500),
            "lift": shared_scene("lift"),
            "kernel-pca": shared_scene("kernel-pca"),
        }
        with desktop() as screen:
            for name, scene in scenes.items():
                with _drags(screen, self._urls, scene) as drags:
                    single = in_turn(Drag.single_moves, drags, self._rounds)
                    moving = in_turn(lambda drag: drag.motion(40), drags, self._rounds, warm_up=0)
                now, before = map(median_wait, single)
                yield times(f"input to the painted panel: {name}", now, before, 0.65)
                now, before = map(median_wait, moving)
                yield times("the same in continuous motion", now, before)

    def sliders(self) -> Iterator[Row]:
        with desktop() as screen:
            for lesson, slider in SLIDERS.items():
                urls = [*self._urls, self._urls[0]]
                with _drags(screen, urls, shared_scene(lesson), slider) as drags:
                    drags[-1].cut_out_the_server()
                    laps = in_turn(Drag.single_moves, drags, self._rounds)
                now, before, ready = map(median_wait, laps)
                met = now <= max(0.8 * before, ready + DISPLAY_FRAME)
                row = times(f"input to the painted panel: {slider.symbol} in {lesson}", now, before)
                yield row._replace(target=verdict("≤ 0.8, or within a frame of a ready view", met))
                yield times("the same against a ready view", now, ready)

    def delay(self) -> Iterator[Row]:
        with desktop() as screen, ExitStack() as relays:
            urls = [relays.enter_context(delayed(url, 0.05)) for url in self._urls]
            with _drags(screen, urls, _kernel_svm()) as drags:
                rounds = in_turn(lambda drag: drag.motion(90), drags, self._rounds)
        now, before = (mean(laps.painted / laps.seconds for laps in each) for each in rounds)
        yield rates("painted answers with 50 ms of delay, kernel-svm", now, before, 2)
        now, before = map(median_wait, rounds)
        yield times("input to the painted panel there", now, before)

    def crowd(self) -> Iterator[Row]:
        def all_dragging(server: Server) -> float:
            served = classroom.all_dragging(server, _kernel_svm(), 30, 2.5, server.version.pace)
            return served.answers / served.seconds

        now, before = map(mean, in_turn(all_dragging, self._servers, self._rounds))
        yield rates("answers to 30 clients all dragging on kernel-svm", now, before, 2)

    def load(self) -> Iterator[Row]:
        with desktop() as screen:
            rounds = in_turn(
                lambda version: spawned.first_answer(screen.browser, version),
                self.versions,
                self._few_rounds,
            )
        now, before = (spawned.Start(*np.median(starts, axis=0)) for starts in rounds)
        work = "page load to first answer, with spawned workers"
        yield times(work, now.from_page_load, before.from_page_load, 0.5)
        yield times("the same from the command", now.from_command, before.from_command)

    def svr(self) -> Iterator[Row]:
        def large_and_small(version: Version) -> list[float]:
            command = [sys.executable, "-c", _SCALING.format(package=version.benchmarks)]
            return json.loads(subprocess.check_output(command, **version.process_options))

        rounds = in_turn(large_and_small, self.versions, self._few_rounds, warm_up=0)
        (large, small), (large_before, small_before) = np.median(rounds, axis=1)
        yield times("svr at 5,000 points", large, large_before)
        yield times("svr at 500 points", small, small_before)
        now, before = large / small, large_before / small_before
        target = verdict("≤ 10 times", now <= 10)
        work = "svr at 5,000 points against 500"
        yield Row(work, f"{now:.1f} times", f"{before:.1f} times", f"{now / before:.3g}", target)


@contextmanager
def _boards(screen: Desktop, urls: Sequence[str], scene: Document) -> Iterator[list[Board]]:
    with ExitStack() as stack:
        yield [stack.enter_context(pointer.opened(screen, url, scene)) for url in urls]


@contextmanager
def _drags(
    screen: Desktop, urls: Sequence[str], scene: Document, slider: Slider | None = None
) -> Iterator[list[Drag]]:
    """Of the same slider or the same point, in a page for each address."""
    with _boards(screen, urls, scene) as boards, ExitStack() as stack:
        held = slider or pointer.telling_point(boards[0])
        yield [stack.enter_context(pointer.holding(screen, board, held)) for board in boards]
