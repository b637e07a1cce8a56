"""A browser's plain requests, on one connection."""

from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import orjson

from tools.benchmarks.scenes import Document
from tools.benchmarks.socket_board import PATIENCE, Refused
from tools.harness.samples import packed


def _connection(url: str) -> closing[HTTPConnection]:
    return closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE))


def _body(connection: HTTPConnection) -> bytes:
    response = connection.getresponse()
    if response.status != 200:
        raise Refused(f"HTTP {response.status}")
    return response.read()


def fetch(url: str, paths: Iterable[str]) -> None:
    with _connection(url) as connection:
        for path in paths:
            connection.request("GET", path, headers={"Accept-Encoding": "gzip, deflate"})
            _body(connection)


def call(url: str, service: str, request: Document) -> Document:
    with _connection(url) as connection:
        headers = {"Content-Type": "application/octet-stream"}
        connection.request("POST", f"/kg-call/{service}", orjson.dumps(request), headers)
        result = orjson.loads(_body(connection).splitlines()[-1])
    if "error" in result:
        raise Refused(result["error"])
    return result


def completed(url: str, scene: Document) -> Document:
    """With every setting of that server's version, as its board would hold it."""
    return call(url, "unpack", {"link": packed(scene)})["scene"]
