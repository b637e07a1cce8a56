"""One worker: whatever becomes of its process, a request ends."""

import asyncio
import os
import signal
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import pytest
from pebble.pool.process import PoolManager

from scenes.errors import InputError
from tools.harness.event_loop import run_apart
from ui.server.worker import Worker

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True, params=[True, False], ids=["forked", "spawned"])
def forks(request, monkeypatch):
    monkeypatch.setattr("ui.server.worker.FORKS", request.param)


def use(worker, steps):
    async def run():
        started = worker()
        try:
            await asyncio.wait_for(steps(started), 60)
        finally:
            await started.stop()

    run_apart(run())


def test_a_request_that_is_handed_over_as_the_process_dies_is_answered(monkeypatch):
    schedule = PoolManager.schedule

    async def steps(worker):
        process = await worker.run(os.getpid)

        def too_late(manager, task):
            os.kill(process, signal.SIGKILL)
            for _ in range(1200):
                time.sleep(0.05)
                if not manager.context.alive:
                    break
            schedule(manager, task)

        monkeypatch.setattr(PoolManager, "schedule", too_late)
        with pytest.raises(InputError, match="stopped unexpectedly"):
            await worker.run(os.getpid)
        assert not worker.ready

    use(lambda: Worker(os.getpid, 1000), steps)


def test_the_deadline_counts_the_work_and_not_the_start():
    async def steps(worker):
        assert not worker.ready
        assert await worker.run(abs, -1) == 1
        with pytest.raises(InputError, match="more than 2 seconds"):
            await worker.run(signal.pause)
        assert not worker.ready

    use(lambda: Worker(partial(time.sleep, 3), 2), steps)


@pytest.mark.parametrize(
    ("prepare", "seconds", "cause"),
    [(signal.pause, 1, TimeoutError), (partial(os._exit, 1), 100, BrokenExecutor)],
    ids=["stuck", "dead"],
)
def test_a_process_that_never_starts_is_reported(prepare, seconds, cause, monkeypatch, caplog):
    monkeypatch.setattr("ui.server.worker._STUCK_SECONDS", seconds)

    async def steps(worker):
        with pytest.raises(InputError, match="stopped unexpectedly"):
            await worker.run(os.getpid)
        assert not worker.ready

    use(lambda: Worker(prepare, 1000), steps)
    assert isinstance(caplog.records[0].exc_info[1], cause)


def test_a_process_that_is_still_starting_can_be_stopped():
    async def steps(worker):
        await asyncio.sleep(0)
        await worker.stop()
        assert worker.started.cancelled()

    use(lambda: Worker(signal.pause, 1000), steps)
