"""One board's requests. A new one breaks off the work on the one before."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from starlette.responses import Response, StreamingResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from ui.server.origins import origin_refusal
from ui.server.protocol import Changes
from ui.server.sessions import PackedSeat, seat_of
from ui.server.workers import Workers


async def serve_socket(workers: Workers, socket: WebSocket) -> None:
    if origin_refusal(socket.headers):
        await socket.close(WS_1008_POLICY_VIOLATION)
        return
    await socket.accept()
    board = socket.query_params.get("board")
    seat, changes = seat_of(board), Changes()

    async def answer(request: str) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            async with aclosing(workers.replies(request, seat)) as replies:
                async for reply in replies:
                    # The next reply leaves out what this one holds, so this one must go.
                    await asyncio.shield(socket.send_text(changes(reply)))

    answering = asyncio.create_task(asyncio.sleep(0))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            answering.cancel()
            answering = asyncio.create_task(answer(message.get("text") or ""))
    finally:
        answering.cancel()
        seat_of(board)  # It counts as used just now, since the board may come back.


def streamed_answers(workers: Workers, seat: PackedSeat, request: bytes) -> Response:
    """The replies to one request, a line each, for a board that has no socket."""

    async def lines() -> AsyncGenerator[str, None]:
        changes = Changes()
        async with aclosing(workers.replies(request.decode(errors="replace"), seat)) as replies:
            async for reply in replies:
                yield f"{changes(reply)}\n"

    # Neither compression nor a proxy may hold a line back until the next is ready.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse(lines(), headers=headers)
