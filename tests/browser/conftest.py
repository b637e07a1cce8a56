import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tools.harness.driving import Board, chromium, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with serving() as process:
        yield process.url


@pytest.fixture
def new_board(browser, server):
    """Makes boards, each of which must end without a script error or a request to another host."""
    boards = []

    def make(url=server, kind=Board, **context):
        boards.append(kind(browser, url, **context))
        return boards[-1]

    yield make
    for board in boards:
        pages = board.page.context.pages
        exceptions = sum(page.get_by_test_id("stException").count() for page in pages)
        board.page.context.close()
        assert not exceptions
        assert board.errors == []
        own = ("http://127.0.0.1:", "http://localhost:", "http://hall.localhost:", "data:", "blob:")
        assert [url for url in board.requests if not url.startswith(own)] == []


@pytest.fixture
def board(new_board):
    return new_board()


@pytest.fixture
def course_site(tmp_path):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()
