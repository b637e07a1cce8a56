"""A drag in Chromium, from the pointer to the painted answer."""

import math
import random
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.benchmarks.mouse import Desktop, Mouse, Pixel
from tools.benchmarks.scenes import Document
from tools.harness.driving import Board
from tools.harness.samples import link_path

SINGLE_MOVES = 10
# In pixels. A slider's stride is longer than a step of its track.
RADIUS, STRIDE = 12, 3
THUMB_WIDTH = 16
FINISHED = "board.channel.parts.progress === null"


class Slider(NamedTuple):
    setting: str
    symbol: str


class Laps(NamedTuple):
    waits: list[float]
    """From each pointer event to the end of the frame that shows it, or a later one."""
    answers: int
    painted: int
    """Two answers within one display frame are one picture."""
    seconds: float


def median_wait(rounds: list[Laps]) -> float:
    return median(wait for laps in rounds for wait in laps.waits)


class Drag:
    """Something that the mouse holds, and moves along an endless path."""

    def __init__(self, board: Board, mouse: Mouse, path: Iterator[Pixel]) -> None:
        self.board = board
        self._page, self._mouse, self._path = board.page, mouse, path

    def single_moves(self) -> Laps:
        for _ in range(SINGLE_MOVES):
            self._move(1)
            # An uneven rest, so that the events do not fall into step with the frames.
            time.sleep(random.uniform(0.03, 0.05))
        return self._laps()

    def motion(self, events: int) -> Laps:
        self._move(events)
        return self._laps()

    def cut_out_the_server(self) -> None:
        self._page.evaluate("stopwatch.cutOutTheServer()")

    def _move(self, events: int) -> None:
        self._mouse.drag(islice(self._path, events))
        self._page.evaluate("stopwatch.caughtUp()")

    def _laps(self) -> Laps:
        laps = Laps(**self._page.evaluate("stopwatch.read()"))
        assert laps.waits, "nothing was moved"
        return laps


@contextmanager
def opened(desktop: Desktop, url: str, scene: Document, **context: object) -> Iterator[Board]:
    board = Board(desktop.browser, url, **context)
    with closing(board.page.context):
        yield board.open(link_path(scene)).until(FINISHED).settle()


def telling_point(board: Board) -> Pixel:
    """The place of a point that the answer depends on: a ringed one, if the lesson rings any."""
    marks = board.marks("support", _first_plane(board))
    rings = (mark["at"][:2] for mark in marks if mark["kind"] == "points")
    return next(filter(None, rings), board.scene["points"][0])


@contextmanager
def holding(desktop: Desktop, board: Board, held: Pixel | Slider) -> Iterator[Drag]:
    """A slider by its thumb, or the point at a place of the data."""
    if isinstance(held, Slider):
        path, setting = _along_the_track(board, held), held.setting
    else:
        path, setting = _circle(board.pixel(held, _first_plane(board))), None
    board.page.add_script_tag(path=Path(__file__).with_name("stopwatch.js"))
    with desktop.mouse(board.page) as mouse:
        mouse.press(next(path))
        # Past the distance at which a press becomes a drag.
        mouse.drag(islice(path, 3))
        board.rest().page.evaluate("(setting) => stopwatch.watch(setting)", setting)
        yield Drag(board, mouse, path)


def _first_plane(board: Board) -> str:
    return board.read("board.stage.planes[0].panel.key")


def _circle(start: Pixel) -> Iterator[Pixel]:
    for angle in count(0, STRIDE / RADIUS):
        yield start[0] + RADIUS * math.sin(angle), start[1] + RADIUS * (1 - math.cos(angle))


def _along_the_track(board: Board, slider: Slider) -> Iterator[Pixel]:
    """From the thumb towards the farther end, for a third of the track, and back."""
    track = board.reach(board.page.locator(f".kg [type=range][aria-label$='{slider.symbol}']"))
    share, box = track.evaluate("({ value, max }) => value / max"), track.bounding_box()
    length = box["width"] - THUMB_WIDTH
    x, y = box["x"] + THUMB_WIDTH / 2 + share * length, box["y"] + box["height"] / 2
    out = range(0, int(length / 3), STRIDE)
    return cycle((x + math.copysign(step, 0.5 - share), y) for step in (*out, *out[-2:0:-1]))
