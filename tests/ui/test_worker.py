"""One worker: whatever becomes of its process, a request ends."""

import asyncio
import os
import signal
import time

import pytest
from pebble.pool.process import PoolManager

from harness.event_loop import run_apart
from scenes.errors import InputError
from ui.worker import Worker


def use(worker, steps):
    async def run():
        hired = worker()
        try:
            await asyncio.wait_for(steps(hired), 60)
        finally:
            await hired.stop()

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


def test_the_deadline_holds_for_a_process_that_never_takes_up_its_work():
    async def steps(worker):
        with pytest.raises(InputError, match="more than 2 seconds"):
            await worker.run(os.getpid)
        assert not worker.ready

    use(lambda: Worker(signal.pause, 2), steps)
