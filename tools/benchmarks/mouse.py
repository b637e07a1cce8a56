"""A mouse that, like a real one and unlike Playwright's, does not wait for the page."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import Browser, Page
from websockets.sync.client import ClientConnection, connect

from tools.harness.driving import chromium, free_port

DISPLAY_FRAME = 1 / 60
Pixel = tuple[float, float]


class Mouse:
    def __init__(self, devtools: ClientConnection) -> None:
        self._devtools = devtools
        self._sent = 0

    def press(self, at: Pixel) -> None:
        self._send("mouseMoved", at)
        self._send("mousePressed", at, button="left", buttons=1, clickCount=1)
        self._await(2)

    def drag(self, path: Iterable[Pixel]) -> None:
        """One event a display frame. It returns when the page has had the last."""
        start, sent = time.perf_counter(), 0
        for at in path:
            time.sleep(max(0, start + sent * DISPLAY_FRAME - time.perf_counter()))
            self._send("mouseMoved", at, button="left", buttons=1)
            sent += 1
        self._await(sent)

    def _send(self, kind: str, at: Pixel, **more: object) -> None:
        self._sent += 1
        event = {"type": kind, "x": at[0], "y": at[1], **more}
        command = {"id": self._sent, "method": "Input.dispatchMouseEvent", "params": event}
        self._devtools.send(json.dumps(command))

    def _await(self, events: int) -> None:
        for _ in range(events):
            reply = json.loads(self._devtools.recv(timeout=60))
            assert "error" not in reply, reply


class Desktop(NamedTuple):
    """A browser, and the port on which it takes a mouse's events."""

    browser: Browser
    port: int

    @contextmanager
    def mouse(self, page: Page) -> Iterator[Mouse]:
        target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
        address = f"ws://127.0.0.1:{self.port}/devtools/page/{target['targetId']}"
        with connect(address, proxy=None, max_queue=None, compression=None) as devtools:
            yield Mouse(devtools)


@contextmanager
def desktop() -> Iterator[Desktop]:
    port = free_port()
    with chromium(f"--remote-debugging-port={port}") as browser:
        yield Desktop(browser, port)
