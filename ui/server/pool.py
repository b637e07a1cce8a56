"""Who waits for whom on the server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager, nullcontext
from functools import cache
from typing import Any

from ui.server.worker import Worker


class Lane:
    """Lends workers in order of arrival, `width` at once, since more would all finish late.

    If a worker is busy for longer than a `turn`, the next request goes to another, up to `most`
    workers in all. They start one at a time, and none is lent before it has started: a request
    takes whichever is free first, so slow starts neither hold it up nor cause more starts.
    """

    def __init__(self, hire: Callable[[], Worker], width: int, most: int, turn: float) -> None:
        self._hire, self._most, self._turn = hire, most, turn
        self._turns, self._places = asyncio.Semaphore(width), asyncio.Semaphore(most)
        self._gate = asyncio.Lock()
        self._all: set[Worker] = set()
        # The one that was used last has the fullest caches.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._starting: asyncio.Task[None] | None = None
        self._chores: set[asyncio.Task[None]] = set()

    @property
    def crowded(self) -> bool:
        """Whoever comes next must wait until a loan ends."""
        return self._places.locked()

    def keep_spare(self) -> None:
        if self._idle.empty() and not self._starting and len(self._all) < self._most:
            self._all.add(worker := self._hire())
            self._starting = asyncio.create_task(self._admit(worker))

    async def wait_for_spare(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])

    @asynccontextmanager
    async def loan(self, again: bool = False) -> AsyncIterator[Worker]:
        """Whoever leaves it, even in the middle of some work, does not wait for that work.

        Those who have just had one and come `again` enter the queue one at a time.
        """
        with ExitStack() as ending:
            async with self._gate if again else nullcontext():
                await self._places.acquire()
                ending.callback(self._places.release)
                await self._turns.acquire()
            end_turn = ending.callback(cache(self._turns.release))
            worker = await self._take()
            held = ending.pop_all()
        overtaking = asyncio.get_running_loop().call_later(self._turn, end_turn)
        try:
            yield worker
        finally:
            overtaking.cancel()
            end_turn()
            if worker.ready:
                self._idle.put_nowait(worker)
                held.close()
            else:
                self._later(self._wind_down(worker, held))

    async def close(self) -> None:
        self._most = 0  # No more are started.
        if self._starting:
            self._starting.cancel()
        await asyncio.gather(*self._chores)
        await asyncio.gather(*(worker.stop() for worker in self._all))

    async def _admit(self, worker: Worker) -> None:
        """Also if it could not start, so that whoever waits for it is told."""
        await worker.started
        self._starting = None
        self._idle.put_nowait(worker)

    async def _take(self) -> Worker:
        for _ in range(self._idle.qsize()):
            if (worker := self._idle.get_nowait()).ready:
                break
            self._all.discard(worker)
            self._later(worker.stop())
        else:
            self.keep_spare()
            worker = await self._idle.get()
        self.keep_spare()
        return worker

    async def _wind_down(self, worker: Worker, held: ExitStack) -> None:
        with held:
            await worker.wind_down()
            if worker.ready:
                self._idle.put_nowait(worker)
            else:
                self._all.discard(worker)
                await worker.stop()

    def _later(self, chore: Coroutine[Any, Any, None]) -> None:
        self._chores.add(task := asyncio.create_task(chore))
        task.add_done_callback(self._chores.discard)
