"""The routes beside Streamlit's own. Each answers under any base path."""

from collections.abc import Mapping
from functools import partial
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from teaching.lectures import READY_LECTURES, ReadyLecture
from teaching.lesson import Lesson
from ui.server.board_files import SERVED, bundle, gzipped_bundle
from ui.server.class_lecture import SERVED_LECTURE, opening_query
from ui.server.live import serve_socket, streamed
from ui.server.origins import origin_refusal
from ui.server.protocol import Changes, whole
from ui.server.sessions import session_of
from ui.server.uploads import MOST_REQUEST_BYTES
from ui.server.workers import Workers


def routes(lessons: Mapping[str, Lesson], workers: Workers) -> list[BaseRoute]:
    async def ask(request: Request) -> Response:
        session = session_of(request.query_params.get("board"))
        text = (await _body(request)).decode(errors="replace")
        return streamed(workers.replies(text, session), Changes())

    async def call(request: Request) -> Response:
        session = session_of(request.query_params.get("board"))
        replies = workers.call(request.path_params["service"], await _body(request), session)
        return streamed(replies, whole)

    async def origin(request: Request) -> Response:
        return JSONResponse({"refusal": origin_refusal(request.headers)})

    async def lecture(request: Request) -> Response:
        return RedirectResponse(f"{next(iter(lessons))}?{urlencode(opening_query(SERVED_LECTURE))}")

    return [
        Route("/{base:path}lecture", lecture),
        *map(_ready_lecture_route, READY_LECTURES.values()),
        WebSocketRoute("/{base:path}kg-live", partial(serve_socket, workers)),
        Route("/{base:path}kg-ask", ask, methods=["POST"]),
        Route("/{base:path}kg-call/{service}", call, methods=["POST"]),
        Route("/{base:path}kg-origin", origin, methods=["POST"]),
        *map(_script_route, SERVED),
    ]


def _ready_lecture_route(lecture: ReadyLecture) -> Route:
    async def present(request: Request) -> Response:
        return RedirectResponse(f"../{lecture.lesson}?{urlencode(opening_query(lecture.name))}")

    return Route(f"/{{base:path}}lecture/{lecture.name}", present)


def _script_route(name: str) -> Route:
    async def script(request: Request) -> Response:
        headers = {"Cache-Control": "max-age=86400", "Vary": "Accept-Encoding"}
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(bundle(name), 200, headers, "text/javascript")
        # Streamlit would compress it anew for each student.
        headers["Content-Encoding"] = "gzip"
        return Response(gzipped_bundle(name), 200, headers, "text/javascript")

    return Route(f"/{{base:path}}kg-board-{{digest}}/{name}", script)


async def _body(request: Request) -> bytes:
    """Reading stops just past the size limit. Whoever uses the body then refuses it."""
    # A browser sends this type to another site only if that site allows it. This one never does.
    if request.headers.get("content-type") != "application/octet-stream":
        raise HTTPException(415)
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MOST_REQUEST_BYTES:
            break
    return bytes(body)
