"""The two ways that replies reach a browser: its socket, and a streamed HTTP response."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress

from starlette.responses import Response, StreamingResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from ui.server.origins import origin_refusal
from ui.server.protocol import Changes, Reply
from ui.server.sessions import session_of
from ui.server.workers import Workers

# How long a request waits for its board's last one, which may never end.
_PATIENCE_SECONDS = 1.0


async def serve_socket(workers: Workers, socket: WebSocket) -> None:
    """Answer one board's requests.

    A new one waits a little for the first answer to the one that has begun, then breaks that off.
    Of several that wait, only the newest is answered.
    """
    if origin_refusal(socket.headers):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    board = socket.query_params.get("board")
    session, changes = session_of(board), Changes()

    turn = asyncio.Lock()
    answering: asyncio.Task[None] | None = None

    async def answer(request: str) -> None:
        nonlocal answering
        came = time.monotonic()
        if answering:
            asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, answering.cancel)
        with suppress(WebSocketDisconnect, RuntimeError):
            async with aclosing(workers.replies(request, session)) as replies:
                async with turn:
                    if answering:
                        answering.cancel()
                    answering = asyncio.current_task()
                    if first := await anext(replies, None):
                        await send(changes(first, tookMs=round(1000 * (time.monotonic() - came))))
                async for reply in replies:
                    await send(changes(reply))

    async def send(line: str) -> None:
        # The next reply leaves out what this one holds, so this one must go.
        await asyncio.shield(socket.send_text(line))

    newest = asyncio.create_task(asyncio.sleep(0))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if newest is not answering:
                newest.cancel()
            newest = asyncio.create_task(answer(message.get("text") or ""))
    finally:
        for task in filter(None, (newest, answering)):
            task.cancel()
        session_of(board)  # It counts as used just now, since the board may come back.


def streamed(replies: AsyncGenerator[Reply, None], write: Callable[[Reply], str]) -> Response:
    """Replies over plain HTTP, a line each. If the browser aborts the request, the work ends."""

    async def lines() -> AsyncGenerator[str, None]:
        async with aclosing(replies):
            async for reply in replies:
                yield f"{write(reply)}\n"

    # Neither compression nor a proxy may hold a line back until the next is ready.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse(lines(), headers=headers, media_type="application/x-ndjson")
