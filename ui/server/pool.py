"""A pool of workers, and the queue of requests that wait for one."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager, nullcontext
from typing import Any

from ui.server.worker import Worker


class Pool:
    """Serves requests in order of arrival, `width` at once, since more would all finish late.

    If a worker is busy for longer than `turn_seconds`, the next request goes to another, up to
    `most` workers in all. Workers start one at a time. A request takes whichever is free first,
    so a slow start neither holds it up nor causes more starts.
    """

    def __init__(
        self, new_worker: Callable[[], Worker], width: int, most: int, turn_seconds: float
    ) -> None:
        self._new_worker = new_worker
        self._most = most
        self._turn_seconds = turn_seconds
        # A request has a place for as long as it has a worker, and a turn only at first.
        self._places = asyncio.Semaphore(most)
        self._turns = asyncio.Semaphore(width)
        self._gesture_queue = asyncio.Lock()
        self._all: set[Worker] = set()
        # The one that was used last has the fullest caches.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._starting: asyncio.Task[None] | None = None
        self._cleanups: set[asyncio.Task[None]] = set()

    @property
    def crowded(self) -> bool:
        """Whether the next request would have to wait until a worker is released."""
        return self._places.locked()

    def keep_spare(self) -> None:
        """Start a worker, if none is idle or starting and there is room for one."""
        if self._idle.empty() and not self._starting and len(self._all) < self._most:
            worker = self._new_worker()
            self._all.add(worker)
            self._starting = asyncio.create_task(self._add_when_started(worker))

    def drop_last_work(self) -> None:
        """A worker that stands idle must not hold its last user's files for ever."""
        for worker in self._all:
            worker.drop_last_work()

    async def wait_for_spare(self) -> None:
        if self._starting:
            await asyncio.wait([self._starting])

    @asynccontextmanager
    async def acquire(self, in_gesture: bool = False) -> AsyncIterator[Worker]:
        """A worker for the `with` block. Leaving the block never waits for unfinished work.

        Requests `in_gesture` join the queue one at a time, so that a new gesture's first request
        does not wait behind the frames of all the long drags.
        """
        with ExitStack() as place, ExitStack() as turn:
            async with self._gesture_queue if in_gesture else nullcontext():
                await self._places.acquire()
                place.callback(self._places.release)
                await self._turns.acquire()
                turn.callback(self._turns.release)
            worker = await self._take()
            timer = asyncio.get_running_loop().call_later(self._turn_seconds, turn.close)
            try:
                yield worker
            finally:
                timer.cancel()
                if worker.ready:
                    self._idle.put_nowait(worker)
                else:
                    self._clean_up(self._recover(worker, place.pop_all()))

    async def close(self) -> None:
        self._most = 0  # No more are started.
        if self._starting:
            self._starting.cancel()
        await asyncio.gather(*self._cleanups)
        await asyncio.gather(*(worker.stop() for worker in self._all))

    async def _add_when_started(self, worker: Worker) -> None:
        """One that could not start is added too, so that the request that waits for it is told."""
        await worker.started
        self._starting = None
        self._idle.put_nowait(worker)

    async def _take(self) -> Worker:
        """An idle worker that is still alive, or else the next to become free."""
        for _ in range(self._idle.qsize()):
            worker = self._idle.get_nowait()
            if worker.ready:
                break
            self._all.discard(worker)
            self._clean_up(worker.stop())
        else:
            self.keep_spare()
            worker = await self._idle.get()
        self.keep_spare()
        return worker

    async def _recover(self, worker: Worker, place: ExitStack) -> None:
        """Use a worker again if its abandoned work ends soon, and otherwise stop it."""
        with place:
            await worker.wind_down()
            if worker.ready:
                self._idle.put_nowait(worker)
            else:
                self._all.discard(worker)
                await worker.stop()

    def _clean_up(self, cleanup: Coroutine[Any, Any, None]) -> None:
        """Run it in the background. Only `close` waits for it."""
        task = asyncio.create_task(cleanup)
        self._cleanups.add(task)
        task.add_done_callback(self._cleanups.discard)
