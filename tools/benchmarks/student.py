"""A student in a hall, who loads the page, drags, reads, changes lesson and practises."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from teaching.exercises.kinds import KINDS
from tools.benchmarks import gestures, web_client
from tools.benchmarks.scenes import Document
from tools.benchmarks.socket_board import SocketBoard, socket_to
from tools.benchmarks.streamlit_session import StreamlitSession
from tools.benchmarks.versions import Server

# In seconds, from least to most.
GESTURE, READING = (0.5, 1.5), (2, 8)
# How long the board waits to have its scene explained: see ui/board/hosts/streamlit/explanation.js.
IN_SIGHT_SECONDS, OUT_OF_SIGHT_SECONDS = 0.3, 10
# The chance that the explanation is in sight after a gesture. The baseline renews it regardless.
IN_SIGHT = 0.25
SLIDERS = {"closest-points": "mu", "soft-margin": "C", "kernel-svm": "C", "model-selection": "C"}
# The chances, after each reading. A slider's is for a lesson that has one.
ANOTHER_LESSON, PRACTISE, SLIDER = 0.08, 0.04, 0.4


@dataclass
class Hall:
    """What the students share, and what they record."""

    server: Server
    scenes: dict[str, Document]
    files: list[str]
    """What a browser fetches on its first visit."""
    full_at: float
    ends_at: float
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    answers_a_second: list[float] = field(default_factory=list)

    @contextmanager
    def timing(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.waits[name].append(time.perf_counter() - start)


async def attend(hall: Hall, random: np.random.Generator) -> None:
    url, arrived_at = hall.server.url, time.perf_counter()
    await asyncio.to_thread(web_client.fetch, url, hall.files)
    async with (
        socket_to(url, "_stcore/stream") as stream,
        SocketBoard.connected(url, hall.server.version.pace) as board,
    ):
        student = _Student(hall, StreamlitSession(stream), board, random)
        await student.open_a_lesson("a page's load", arrived_at)
        await student.work()


@dataclass
class _Student:
    hall: Hall
    session: StreamlitSession
    board: SocketBoard
    random: np.random.Generator
    in_sight: bool = False
    explain_at: float = math.inf
    copies: int = 0

    async def work(self) -> None:
        while await self._read():
            chance = self.random.random()
            if chance < PRACTISE:
                await self._practise()
            if chance < PRACTISE + ANOTHER_LESSON:
                await self.open_a_lesson("a change of lesson", time.perf_counter())
            else:
                await self._drag()

    async def open_a_lesson(self, wait: str, since: float) -> None:
        lesson = str(self.random.choice(list(self.hall.scenes)))
        await self.session.open(lesson)
        self.hall.waits[wait].append(await self.board.open(self.hall.scenes[lesson]) - since)
        await self.session.finish()
        self.in_sight = False
        await self._explain()

    async def _drag(self) -> None:
        hall, scene = self.hall, self.board.scene
        opening, slider = hall.scenes[scene["lesson"]], SLIDERS.get(scene["lesson"])
        if slider and self.random.random() < SLIDER:
            gesture = gestures.sliding(slider, scene, opening, self.random)
        else:
            gesture = gestures.moving_a_point(scene, opening, self.random)
        start, seconds = time.perf_counter(), self.random.uniform(*GESTURE)
        ages = await self.board.drag(gesture, seconds)
        in_time = len(ages)
        with hall.timing("the answer at rest"):
            ages += await self.board.rest()
        if start < hall.full_at:
            hall.waits["a frame, while others arrive"] += ages
        else:
            hall.waits["a frame"] += ages
            hall.answers_a_second.append(in_time / seconds)
        # Drawn for both versions, so that their students go on to do the same.
        self.in_sight = self.random.random() < IN_SIGHT or hall.server.version.is_baseline
        self._plan_explanation()

    def _plan_explanation(self) -> None:
        wait = IN_SIGHT_SECONDS + (0 if self.in_sight else OUT_OF_SIGHT_SECONDS)
        self.explain_at = time.perf_counter() + wait

    async def _explain(self) -> None:
        self.explain_at, self.copies = math.inf, self.copies + 1
        shown = {"scene": self.board.scene, "board": self.board.name, "copy": self.copies}
        with self.hall.timing("the explanation"):
            await self.session.tell({"shown": shown})

    async def _read(self) -> bool:
        """Whether there is time for more."""
        until = min(time.perf_counter() + self.random.uniform(*READING), self.hall.ends_at)
        while (now := time.perf_counter()) < until:
            wait = min(until, self.explain_at) - now
            if wait <= 0:
                await self._explain()
            elif self.board.is_finished:
                await asyncio.sleep(wait)
            else:
                await self.board.listen(wait)
                # The end of slow work is explained too, but not in the baseline.
                if self.board.is_finished and not self.hall.server.version.is_baseline:
                    self._plan_explanation()
        return until < self.hall.ends_at

    async def _practise(self) -> None:
        kinds = [name for name, kind in KINDS.items() if kind.lesson in self.hall.scenes]
        place = {"kind": str(self.random.choice(kinds)), "problem": int(self.random.integers(1, 6))}
        thinking = self.random.uniform(*READING)
        # The baseline has no Practise, so its student only thinks.
        if self.hall.server.version.is_baseline:
            await asyncio.sleep(thinking)
            return
        with self.hall.timing("a problem in Practise"):
            await self.session.open("practise")
            question = (await self._ask_practise(place))["question"]
        await self.session.finish()
        await asyncio.sleep(thinking)
        with self.hall.timing("its marking"):
            marked = await self._ask_practise(place | {"attempt": _guess(question)})
        assert marked["verdict"] in ("right", "wrong"), marked["reason"]

    async def _ask_practise(self, request: Document) -> Document:
        return await asyncio.to_thread(web_client.call, self.hall.server.url, "practice", request)


def _guess(question: Document) -> Document:
    match question["form"]:
        case "rows":
            return {"rows": [0, 1]}
        case "line":
            return {"equation": question["example"]}
        case "numbers":
            return {"numbers": ["1" for line in question["blanks"] for _ in line]}
    return {"choice": 0}
