"""One board's requests, answered newest first and without holding up others."""

import time
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import aclosing, suppress
from functools import partial

import anyio
from starlette.responses import Response, StreamingResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from teaching.lesson import Lesson
from ui.lanes import Lanes
from ui.origins import origin_refusal
from ui.protocol import Changes, Reply, replies
from ui.sessions import Seat, seat_of

# A request is taken for heavy if it is this long (about 300 points) or its board's last was slow.
HEAVY_LENGTH = 7_000
HEAVY_SECONDS = 0.25


async def serve_socket(lessons: Mapping[str, Lesson], lanes: Lanes, socket: WebSocket) -> None:
    if origin_refusal(socket.headers):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    seat = seat_of(socket.query_params.get("board"))
    await _Connection(_Conversation(lessons, lanes, seat), socket).run()


def streamed_answers(
    lessons: Mapping[str, Lesson], lanes: Lanes, seat: Seat, request: bytes
) -> Response:
    """The replies to one request, a line each, for a board that has no socket."""
    answers = _Conversation(lessons, lanes, seat).answers(request.decode(errors="replace"))
    # Neither compression nor a proxy may hold a line back until the next is ready.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse((f"{text}\n" async for text in answers), headers=headers)


class _Conversation:
    """One board's requests, one after another."""

    def __init__(self, lessons: Mapping[str, Lesson], lanes: Lanes, seat: Seat) -> None:
        self.lessons, self.lanes, self.seat = lessons, lanes, seat
        self.was_slow = False
        self.changes = Changes()

    async def answers(self, request: str) -> AsyncGenerator[str, None]:
        stream = replies(request, self.lessons, self.seat)
        heavy = self.was_slow or len(request) > HEAVY_LENGTH
        lane = self.lanes.heavy if heavy else self.lanes.light
        while step := await lane(partial(self._next, stream)):
            text, more = step
            yield text
            if not more:
                return
            lane = self.lanes.heavy

    def _next(self, stream: Iterator[Reply]) -> tuple[str, bool] | None:
        start = time.thread_time()
        reply = next(stream, None)
        self.was_slow = time.thread_time() - start > HEAVY_SECONDS
        return reply and (self.changes(reply), reply.more)


class _Connection:
    def __init__(self, conversation: _Conversation, socket: WebSocket) -> None:
        self.conversation, self.socket = conversation, socket
        self.newest = ""
        self.arrived = anyio.Event()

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
        async with aclosing(self.conversation.answers(request)) as answers:
            async for text in answers:
                await self.socket.send_text(text)
                if self.arrived.is_set():
                    return
