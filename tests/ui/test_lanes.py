"""The order in which a lane lends its workers."""

import asyncio

from harness.event_loop import run_apart
from ui.lanes import PLACES, Lane


class Idle:
    ready = True


def served(waiting, leaving=()):
    """`waiting` says of each whether it comes again. All queue behind one loan."""
    order = []

    async def borrow(lane, number):
        async with lane.loan(waiting[number]):
            order.append(number)

    async def main():
        lane = Lane(Idle, width=1, turn=600)
        async with lane.loan():
            tasks = [asyncio.create_task(borrow(lane, number)) for number in range(len(waiting))]
            await asyncio.sleep(0)
            for number in leaving:
                tasks[number].cancel()
        await asyncio.wait(tasks, timeout=60)
        assert not lane.crowded

    run_apart(main())
    return order


def test_a_first_frame_waits_for_one_drag_at_most():
    assert served([True, True, True, False]) == [0, 3, 1, 2]


def test_those_who_leave_the_queue_are_dropped_and_keep_no_place():
    count = 3 * PLACES
    assert served([False] * count, leaving=range(count - 1)) == [count - 1]
