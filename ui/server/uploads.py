"""Users' files, held in memory between the calls that read them.

A dialog sends each file once, in a request of its own, and gets a token for it. So a change of
column does not send the table again, and many texts pass a proxy that limits a request's size.
The browser keeps its copy, and sends it again if this server has dropped it or never had it.
"""

import secrets
from contextlib import suppress
from typing import NamedTuple

import orjson
from cachetools import TTLCache

from figures.wire import Json
from scenes.errors import InputError
from scenes.files import check_size
from teaching.cache import KEEP_SECONDS

MOST_BYTES = 256 * 2**20
"""Of all users' files together. Those that were used longest ago give way."""
_MOST_FILES = 2**14


class Upload(NamedTuple):
    token: str
    content: bytes


class MissingUploads(Exception):
    """A request names files that are not here. `reply` asks the browser for them."""

    def __init__(self, tokens: list[str]) -> None:
        self.reply: Json = {"missing": tokens}


_files: TTLCache[str, bytes] = TTLCache(
    MOST_BYTES, KEEP_SECONDS, getsizeof=lambda file: max(len(file), MOST_BYTES // _MOST_FILES)
)


def keep(content: bytes) -> Json:
    """The file's `token`, or an `error` for the user."""
    token = secrets.token_hex(16)
    try:
        _files[token] = check_size(content)
    except InputError as error:
        return {"error": str(error)}
    return {"token": token}


def named_in(request: bytes) -> list[Upload]:
    """The files that a request lists as its `uploads`. A faulty one is its service's to refuse."""
    tokens: list[str] = []
    with suppress(orjson.JSONDecodeError, TypeError, KeyError):
        listed = orjson.loads(request)["uploads"][:_MOST_FILES]
        tokens = [token for token in listed if isinstance(token, str)]
    found = {token: _files.get(token) for token in tokens}
    held = {token: content for token, content in found.items() if content is not None}
    if len(held) < len(found):
        raise MissingUploads([token for token in found if token not in held])
    # A file that is named twice is read twice.
    if sum(len(held[token]) for token in tokens) > MOST_BYTES:
        raise InputError(f"Together, the files are larger than {MOST_BYTES // 2**20} MB.")
    return [Upload(token, held[token]) for token in tokens]


def drop_old_uploads(now: float | None = None) -> None:
    """`now` is on the clock of `time.monotonic`."""
    _files.expire(now)
