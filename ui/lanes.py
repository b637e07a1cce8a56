"""Who waits for whom on the server."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import anyio
from anyio.abc import TaskStatus

# How long a light request has the processor to itself.
TURN_SECONDS = 0.06

Result = TypeVar("Result")
# Work whose board has left gives up its place, even if it never ends.
_in_thread = partial(anyio.to_thread.run_sync, abandon_on_cancel=True)


class Lanes:
    """Heavy work queues in a lane of its own, so that it never stands in front of a drag."""

    def __init__(self) -> None:
        self._light = anyio.CapacityLimiter(2)
        self._heavy = anyio.CapacityLimiter(1)
        self._turn = anyio.Lock()

    async def heavy(self, work: Callable[[], Result]) -> Result:
        return await _in_thread(work, limiter=self._heavy)

    async def light(self, work: Callable[[], Result]) -> Result:
        """One at a time, since two at once both finish late. One that proves slow is overtaken."""
        done = anyio.Event()
        async with anyio.create_task_group() as tasks:
            await tasks.start(self._hold_turn, done)
            result = await _in_thread(work, limiter=self._light)
            done.set()
        return result

    async def _hold_turn(self, done: anyio.Event, task_status: TaskStatus[None]) -> None:
        async with self._turn:
            task_status.started()
            with anyio.move_on_after(TURN_SECONDS):
                await done.wait()
