"""One process that solves, and that can be ended whatever it is doing."""

import asyncio
import gc
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

from pebble import CONSTS, ProcessPool

from scenes.errors import InputError
from ui import APP_FOLDER

# How long abandoned work may go on, so that a slice that is about to end costs no process.
_GRACE_SECONDS = 1.0
# A process that has not started after this long is stuck, however busy the machine is.
_STUCK_SECONDS = 600
FORKS = sys.platform == "linux"
"""Elsewhere a worker is spawned: it loads all libraries anew, which takes seconds."""

_log = logging.getLogger(__name__)
# The process that `preload` has spawned, and when, until a worker takes it over.
_spawned_early: list[tuple[ProcessPool, float]] = []
Result = TypeVar("Result")


@cache
def preload() -> None:
    """Import the lessons in another process, while the server imports its own share.

    Each worker starts as a copy of that process or, where it cannot fork, the first one is it.
    """
    lessons = iter_modules([str(APP_FOLDER / "pages")], "pages.")
    names = ["ui.server.worker", "ui.server.tasks", *(module.name for module in lessons)]
    # The wheel puts a package in front of each name.
    package = __name__.removesuffix("ui.server.worker")
    ours = [package + name for name in names]
    if not FORKS:
        pool = _pool_of_one()
        pool.schedule(_import_all, (ours,))
        _spawned_early.append((pool, time.monotonic()))
        return
    from multiprocessing import forkserver

    last = ["kernel_geometry.cli", "sklearn.svm", f"{package}ui.server.frozen_imports"]
    forkserver.set_forkserver_preload([*ours, *last])
    # Before Python 3.12.8, a fork server is not told where modules are.
    os.environ.update(PYTHONPATH=os.pathsep.join(sys.path), PYTHONSAFEPATH="1")
    # It ends with this process, and must not print a traceback of its own at Ctrl-C.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    forkserver.ensure_running()
    signal.signal(signal.SIGINT, interrupt)


def _import_all(modules: list[str]) -> None:
    # Collecting garbage among the imports would take a fifth of their time.
    gc.disable()
    for name in modules:
        import_module(name)
    gc.freeze()
    gc.enable()


def _pool_of_one(initializer: Callable[[], None] | None = None) -> ProcessPool:
    # How often Pebble's threads look for a dead or stopped process. Answers do not wait for this.
    CONSTS.sleep_unit = 0.5
    context: Any = multiprocessing.get_context("forkserver" if FORKS else "spawn")
    return ProcessPool(1, initializer=initializer, context=context)


class Worker:
    """A Pebble pool of one process, since slow work must go on in the process that began it."""

    def __init__(self, prepare: Callable[[], None], deadline: int) -> None:
        first_work: Callable[[], object]
        if _spawned_early:
            (self._pool, began), first_work = _spawned_early.pop(), prepare
        else:
            # The process takes its first work only when it has run `prepare`.
            self._pool, began, first_work = _pool_of_one(prepare), time.monotonic(), os.getpid
        self._deadline = deadline
        self._last: asyncio.Future[Any] | None = None
        self._grace = _GRACE_SECONDS
        # Asking launches the process, which may have to wait for the fork server's imports.
        self._launched = _in_thread(lambda: self._pool.active)
        self.started = asyncio.create_task(self._start(first_work, began))
        """Whether the process came up, once it has loaded everything and can take work."""

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Call a function in the process. Waiting for its start does not use up the deadline."""
        try:
            if not await asyncio.shield(self.started):
                raise BrokenExecutor
            return await self._within(self._deadline, work, *arguments)
        except TimeoutError:
            raise InputError(
                f"This took more than {self._deadline} seconds, so it was stopped. Your points "
                "are kept: change a setting, use fewer points, or undo."
            ) from None
        except Exception as fault:
            if getattr(fault, "exitcode", None) != -signal.SIGINT:
                _log.exception("A worker failed")
            raise InputError("The solver stopped unexpectedly. Your points are kept.") from None

    @property
    def ready(self) -> bool:
        """Whether it can take work at once. After a failure it never can again."""
        started = self.started.done() and not self.started.cancelled() and self.started.result()
        free = not self._last or (self._last.done() and not self._last.exception())
        return started and free and self._pool.active

    def drop_last_work(self) -> None:
        """Pebble holds the last work and its result, in both processes, until it gets the next."""
        if self.ready:
            self._last = None
            # If the process has just died, `ready` will say so.
            with suppress(RuntimeError):
                self._pool.schedule(os.getpid)

    async def wind_down(self) -> None:
        """Give abandoned work a short time to end."""
        if self._last:
            await asyncio.wait([self._last], timeout=self._grace)

    async def stop(self) -> None:
        self.started.cancel()
        await asyncio.wait([self._launched])
        self._pool.stop()
        await _in_thread(self._pool.join)

    async def _start(self, first_work: Callable[[], object], began: float) -> bool:
        try:
            await asyncio.shield(self._launched)
            await self._within(_STUCK_SECONDS, first_work)
        except Exception:
            _log.exception("A worker could not start")
            return False
        if not FORKS:
            # Waiting for abandoned work is cheaper than a new process, for as long as one takes.
            self._grace = max(self._grace, min(time.monotonic() - began, self._deadline))
        return True

    async def _within(self, seconds: int, work: Callable[..., Result], *arguments: Any) -> Result:
        self._last = future = asyncio.wrap_future(self._pool.schedule(work, arguments))
        # How abandoned work ended is not worth a line in the log.
        future.add_done_callback(asyncio.Future.exception)
        # Pebble times only work that has begun, and forgets what it got as its process died.
        for _ in range(seconds):
            await asyncio.wait([future], timeout=1)
            if future.done():
                # It holds a user's points, so only a failed one is kept.
                result, self._last = future.result(), None
                return result
            if not self._pool.active:
                raise BrokenExecutor
        raise TimeoutError


def _in_thread(work: Callable[[], Result]) -> asyncio.Future[Result]:
    return asyncio.get_running_loop().run_in_executor(None, work)
