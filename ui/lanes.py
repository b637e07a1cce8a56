"""Who waits for whom on the server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager, nullcontext
from functools import cache
from typing import Any

from ui.worker import Worker

# A lane has at most this many processes for each that it means to run at once.
PLACES = 4


class Lane:
    """Lends workers in order of arrival, `width` at once, since more would all finish late.

    A loan that outlasts its `turn` is overtaken: it goes on, and the next gets another worker.
    """

    def __init__(self, hire: Callable[[], Worker], width: int, turn: float) -> None:
        self._hire, self._width, self._turn = hire, width, turn
        self._turns, self._places = asyncio.Semaphore(width), asyncio.Semaphore(PLACES * width)
        self._gate = asyncio.Lock()
        self._all: set[Worker] = set()
        self._idle: list[Worker] = []
        self._chores: set[asyncio.Task[None]] = set()

    @property
    def crowded(self) -> bool:
        """Whoever comes next must wait until a loan ends."""
        return self._places.locked()

    def keep_spare(self) -> None:
        if not self._idle and len(self._all) < PLACES * self._width:
            self._idle.append(self._new())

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
            worker = self._take()
            held = ending.pop_all()
        overtaking = asyncio.get_running_loop().call_later(self._turn, end_turn)
        try:
            yield worker
        finally:
            overtaking.cancel()
            end_turn()
            if worker.ready:
                self._idle.append(worker)
                held.close()
            else:
                self._later(self._wind_down(worker, held))

    async def close(self) -> None:
        await asyncio.gather(*self._chores)
        await asyncio.gather(*map(self._dismiss, list(self._all)))

    def _new(self) -> Worker:
        self._all.add(worker := self._hire())
        return worker

    def _take(self) -> Worker:
        for dead in [worker for worker in self._idle if not worker.ready]:
            self._idle.remove(dead)
            self._later(self._dismiss(dead))
        # The one that was used last has the fullest caches.
        worker = self._idle.pop() if self._idle else self._new()
        self.keep_spare()
        return worker

    async def _wind_down(self, worker: Worker, held: ExitStack) -> None:
        with held:
            await worker.wind_down()
            if worker.ready:
                self._idle.append(worker)
            else:
                await self._dismiss(worker)

    async def _dismiss(self, worker: Worker) -> None:
        self._all.discard(worker)
        await worker.stop()

    def _later(self, chore: Coroutine[Any, Any, None]) -> None:
        self._chores.add(task := asyncio.create_task(chore))
        task.add_done_callback(self._chores.discard)
