"""The live socket: one board's requests, answered newest first and without holding up others."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

import anyio
import orjson
from anyio.abc import TaskStatus
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from figures.wire import encode
from teaching.lesson import Lesson
from ui.protocol import Reply, replies

# A request is taken for heavy if it is this long (about 300 points) or its board's last was slow.
HEAVY_LENGTH = 7_000
HEAVY_SECONDS = 0.25
# How long a light request has the processor to itself.
TURN_SECONDS = 0.06

Result = TypeVar("Result")


class Lanes:
    """Heavy work queues in a lane of its own, so that it never stands in front of a drag."""

    def __init__(self) -> None:
        self._light = anyio.CapacityLimiter(2)
        self._heavy = anyio.CapacityLimiter(1)
        self._turn = anyio.Lock()

    async def heavy(self, work: Callable[[], Result]) -> Result:
        return await anyio.to_thread.run_sync(work, limiter=self._heavy)

    async def light(self, work: Callable[[], Result]) -> Result:
        """One at a time, since two at once both finish late. One that proves slow is overtaken."""
        done = anyio.Event()
        async with anyio.create_task_group() as tasks:
            await tasks.start(self._hold_turn, done)
            result = await anyio.to_thread.run_sync(work, limiter=self._light)
            done.set()
        return result

    async def _hold_turn(self, done: anyio.Event, task_status: TaskStatus[None]) -> None:
        async with self._turn:
            task_status.started()
            with anyio.move_on_after(TURN_SECONDS):
                await done.wait()


async def serve_board(lessons: Mapping[str, Lesson], lanes: Lanes, socket: WebSocket) -> None:
    origin, host = socket.headers.get("origin"), socket.headers.get("host", "")
    if origin is not None and not _same_host(origin, host):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    await _Connection(lessons, lanes, socket).run()


def _same_host(origin: str, host: str) -> bool:
    with suppress(ValueError):
        return urlsplit(origin).netloc.lower() == host.lower()
    return False


class _Connection:
    def __init__(self, lessons: Mapping[str, Lesson], lanes: Lanes, socket: WebSocket) -> None:
        self.lessons, self.lanes, self.socket = lessons, lanes, socket
        self.newest = ""
        self.arrived = anyio.Event()
        self.was_slow = False
        self.sent: dict[str, bytes] = {}

    async def run(self) -> None:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._answer_forever)
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                self.newest = message.get("text") or ""
                self.arrived.set()
            # The board has left: whatever of its work still queues is dropped.
            tasks.cancel_scope.cancel()

    async def _answer_forever(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self.arrived.wait()
                self.arrived = anyio.Event()
                await self._answer(self.newest)

    async def _answer(self, request: str) -> None:
        stream = replies(request, self.lessons)
        heavy = self.was_slow or len(request) > HEAVY_LENGTH
        lane = self.lanes.heavy if heavy else self.lanes.light
        while step := await lane(partial(self._next, stream)):
            text, more = step
            await self.socket.send_text(text)
            if not more or self.arrived.is_set():
                return
            lane = self.lanes.heavy

    def _next(self, stream: Iterator[Reply]) -> tuple[str, bool] | None:
        """The next reply, without the parts that the board already has."""
        start = time.thread_time()
        reply = next(stream, None)
        self.was_slow = time.thread_time() - start > HEAVY_SECONDS
        if reply is None:
            return None
        parts = {name: encode(part) for name, part in reply.parts.items()}
        changed = {n: orjson.Fragment(p) for n, p in parts.items() if self.sent.get(n) != p}
        self.sent = parts
        message = {"id": reply.id, "names": list(parts), "changed": changed}
        return orjson.dumps(message).decode(), reply.more
