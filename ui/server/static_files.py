"""Streamlit's scripts and fonts, served from memory.

Streamlit reads them anew for each visitor, in small pieces and through threads. While a class
arrives, that would take most of the process that everyone's frames pass through.
"""

from cachetools import LRUCache
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MOST_BYTES, _MOST_FILES = 16 * 2**20, 256
# With any of these, a request may get less than the whole file.
_CONDITIONS = ("range", "if-none-match", "if-modified-since")


def keeping_static_files(app: ASGIApp) -> ASGIApp:
    """Middleware that repeats each response that a browser may keep for ever."""
    kept: LRUCache[str, tuple[Message, bytes]] = LRUCache(
        _MOST_BYTES, getsizeof=lambda response: max(len(response[1]), _MOST_BYTES // _MOST_FILES)
    )

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if not _asks_for_a_whole_file(scope):
            await app(scope, receive, send)
            return
        if not (response := kept.get(scope["path"])):
            response = await _response(app, scope, receive)
            if _never_changes(response[0]) and len(response[1]) <= _MOST_BYTES:
                kept[scope["path"]] = response
        start, body = response
        await send(dict(start))  # Other middleware may change it.
        await send({"type": "http.response.body", "body": body})

    return serve


def _asks_for_a_whole_file(scope: Scope) -> bool:
    if scope.get("method") != "GET" or "/static/" not in scope["path"]:
        return False
    return not any(name in Headers(scope=scope) for name in _CONDITIONS)


async def _response(app: ASGIApp, scope: Scope, receive: Receive) -> tuple[Message, bytes]:
    messages: list[Message] = []

    async def collect(message: Message) -> None:
        messages.append(message)

    await app(scope, receive, collect)
    start, *pieces = messages
    return start, b"".join(piece.get("body", b"") for piece in pieces)


def _never_changes(start: Message) -> bool:
    headers = Headers(raw=start["headers"])
    is_for_all = start["status"] == 200 and not {"content-encoding", "set-cookie"} & set(headers)
    return is_for_all and "immutable" in headers.get("cache-control", "")
