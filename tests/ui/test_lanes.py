"""Who waits for whom on the server."""

import threading
from functools import partial

import anyio
import pytest
from anyio.from_thread import start_blocking_portal

import ui.lanes


def run_apart(main):
    """In a thread of its own, since Playwright may be holding this one's event loop."""
    with start_blocking_portal() as portal:
        portal.call(main)


@pytest.mark.parametrize("lane", ["light", "heavy"])
def test_a_drag_overtakes_work_that_does_not_end(lane):
    begun, released, finished = threading.Event(), threading.Event(), []

    def stuck():
        begun.set()
        released.wait(60)
        finished.append("stuck")

    async def both():
        lanes = ui.lanes.Lanes()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(getattr(lanes, lane), stuck)
            await anyio.to_thread.run_sync(begun.wait)
            await lanes.light(partial(finished.append, "drag"))
            released.set()

    run_apart(both)
    assert finished == ["drag", "stuck"]


@pytest.mark.parametrize("lane", ["light", "heavy"])
def test_endless_work_gives_up_its_place_when_its_board_leaves(lane):
    released, finished = threading.Event(), []

    def stuck(begun):
        begun.set()
        released.wait(60)
        finished.append("stuck")

    async def three_that_leave():
        run = getattr(ui.lanes.Lanes(), lane)
        for begun in (threading.Event() for _ in range(3)):
            async with anyio.create_task_group() as leaving:
                leaving.start_soon(run, partial(stuck, begun))
                await anyio.to_thread.run_sync(begun.wait)
                leaving.cancel_scope.cancel()
        await run(partial(finished.append, "next"))
        released.set()

    run_apart(three_that_leave)
    assert finished[0] == "next"


@pytest.mark.parametrize("lane", ["light", "heavy"])
def test_the_queued_work_of_a_board_that_left_is_dropped(lane, monkeypatch):
    monkeypatch.setattr(ui.lanes, "TURN_SECONDS", 60)
    released, finished = threading.Event(), []

    async def three():
        run = getattr(ui.lanes.Lanes(), lane)
        async with anyio.create_task_group() as staying:
            staying.start_soon(run, partial(released.wait, 60))
            await anyio.wait_all_tasks_blocked()
            async with anyio.create_task_group() as leaving:
                leaving.start_soon(run, partial(finished.append, "left"))
                await anyio.wait_all_tasks_blocked()
                leaving.cancel_scope.cancel()
            released.set()
        await run(partial(finished.append, "next"))

    run_apart(three)
    assert finished == ["next"]
