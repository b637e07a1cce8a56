"""A board without a browser, cheap enough for a crowd. It asks as its version's board does."""

import asyncio
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from tools.benchmarks.mouse import DISPLAY_FRAME
from tools.benchmarks.scenes import Document
from tools.benchmarks.versions import Pace

PATIENCE = 60
# Frames overlap only while the server is as quick as this.
MOST_TOOK = 0.04
# Side panels fade when they are so far behind.
BEHIND = 0.12


def socket_to(url: str, path: str) -> connect:
    """Like a browser, it offers compression and sends no pings."""
    address = f"{url.replace('http', 'ws', 1)}/{path}"
    return connect(
        address,
        origin=Origin(url),
        proxy=None,
        max_size=None,
        max_queue=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    )


class Refused(Exception):
    """The server answered with an error."""


class _Sent(NamedTuple):
    id: int
    moved_at: float


class SocketBoard:
    def __init__(self, socket: ClientConnection, name: str, pace: Pace) -> None:
        self.name = name
        self.scene: Document = {}
        self.parts: dict[str, Any] = {}
        self._socket, self._pace = socket, pace
        self._last_id = 0
        self._in_flight: list[_Sent] = []
        self._left_at, self._took = 0.0, math.inf
        self._planes_stand_still = False

    @classmethod
    @asynccontextmanager
    async def connected(cls, url: str, pace: Pace) -> AsyncIterator["SocketBoard"]:
        name = secrets.token_hex(16)
        async with socket_to(url, f"kg-live?board={name}") as socket:
            yield cls(socket, name, pace)

    @property
    def is_finished(self) -> bool:
        """Whether the slow work has ended."""
        return self.parts["progress"] is None

    async def open(self, scene: Document) -> float:
        """Gives the time at which the first answer came. The board then holds its window."""
        self.scene = scene
        await self.rest()
        answered_at = time.perf_counter()
        plane = self.parts[f"panel:{self.parts['panels'][0]}"]
        self.scene = scene | {"ranges": plane["window"]}
        await self.rest()
        return answered_at

    async def drag(self, change: Callable[[float], Document], seconds: float) -> list[float]:
        """The pointer moves once a display frame, and `change` takes the share of its way.

        Gives the age of each answer: the time since the move that it shows.
        """
        moves, start = round(seconds / DISPLAY_FRAME), time.perf_counter()
        is_of_a_point = "points" in change(0)
        held = self._held_frames() if is_of_a_point else {}
        ages, asked, brief_in_a_row, is_late = [], -1, 0, False
        self._planes_stand_still = False
        while (move := int(((now := time.perf_counter()) - start) / DISPLAY_FRAME)) < moves:
            due = max(self._free_at(), start + (asked + 1) * DISPLAY_FRAME)
            if now < due:
                ages += await self._receive(min(due, start + moves * DISPLAY_FRAME) - now)
                continue
            planes_lead = is_of_a_point or not self._planes_stand_still
            is_late |= brief_in_a_row > 0 and brief_in_a_row * self._took > BEHIND
            most = self._pace.most_brief_while_late if is_late else self._pace.most_brief_in_a_row
            is_brief = planes_lead and brief_in_a_row < most
            asked, brief_in_a_row = move, brief_in_a_row + 1 if is_brief else 0
            self.scene = self.scene | change((move + 1) / moves)
            brief = {"brief": True} if is_brief else {}
            await self._send(start + move * DISPLAY_FRAME, quick=True, held=held, **brief)
        self.scene = self.scene | change(1)
        return ages

    async def rest(self) -> list[float]:
        """Have the scene answered at rest. Gives the ages of the frames that came before that."""
        ages = []
        async with asyncio.timeout(PATIENCE):
            while (wait := self._free_at() - time.perf_counter()) > 0:
                ages += await self._receive(min(wait, PATIENCE))
        await self._send(time.perf_counter())
        return ages + (await self.catch_up())[:-1]

    async def catch_up(self) -> list[float]:
        """The ages of the answers that were still on their way."""
        ages = []
        async with asyncio.timeout(PATIENCE):
            while self._in_flight:
                ages += await self._receive()
        return ages

    async def listen(self, seconds: float) -> None:
        """Take the replies of slow work, until it ends or for so long."""
        end = time.perf_counter() + seconds
        while not self.is_finished and (left := end - time.perf_counter()) > 0:
            await self._receive(left)

    def _free_at(self) -> float:
        """When the next request may leave, as in ui/board/server/pacing.js."""
        if not self._in_flight:
            return 0
        overlaps = len(self._in_flight) < self._pace.most_in_flight and self._took <= MOST_TOOK
        return self._left_at + self._took if overlaps else math.inf

    def _held_frames(self) -> Document:
        panels = (self.parts[f"panel:{key}"] for key in self.parts["panels"])
        return {panel["key"]: panel["frame"] for panel in panels if panel["kind"] == "space"}

    async def _send(self, moved_at: float, **more: object) -> None:
        self._last_id, self._left_at = self._last_id + 1, time.perf_counter()
        self._in_flight.append(_Sent(self._last_id, moved_at))
        request = {"id": self._last_id, "scene": self.scene, **more}
        await self._socket.send(orjson.dumps(request), text=True)

    async def _receive(self, within: float | None = None) -> list[float]:
        """The age of the answer, if one comes in time and was awaited."""
        try:
            async with asyncio.timeout(within):
                reply = orjson.loads(await self._socket.recv(decode=False))
        except TimeoutError:
            return []
        self.parts |= reply["changed"]
        if "error" in reply["names"]:
            raise Refused(self.parts["error"])
        if "partial" in reply["names"]:
            self._planes_stand_still = not any(
                name.startswith("panel:") for name in reply["changed"]
            )
        if self._in_flight:
            self._took = reply.get("tookMs", math.inf) / 1000
        answered = [sent for sent in self._in_flight if sent.id == reply["id"]]
        # The server passes over a request when a newer one waits.
        self._in_flight = [sent for sent in self._in_flight if sent.id > reply["id"]]
        return [time.perf_counter() - sent.moved_at for sent in answered]
