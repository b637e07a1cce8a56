"""The order in which a pool serves requests."""

import asyncio
from functools import partial

from tools.harness.event_loop import run_apart
from ui.server.pool import Pool
from ui.server.sessions import StoredSession
from ui.server.workers import Workers

PLACES = 4


class Idle:
    ready = True

    def __init__(self):
        self.started = asyncio.sleep(0, True)


class Starting:
    """It starts when a test says so."""

    def __init__(self, created):
        self.ready, self.started = False, asyncio.get_running_loop().create_future()
        created.append(self)

    def start(self, succeeds=True):
        self.ready = succeeds
        self.started.set_result(succeeds)

    async def run(self, *_):
        await asyncio.Event().wait()

    def drop_last_work(self):
        pass

    async def wind_down(self):
        pass

    async def stop(self):
        pass


def served(waiting, leaving=()):
    """`waiting` says of each whether it is in a gesture. All queue behind one request."""
    order = []

    async def request(pool, number):
        async with pool.acquire(waiting[number]):
            order.append(number)

    async def main():
        pool = Pool(Idle, width=1, most=PLACES, turn_seconds=600)
        async with pool.acquire():
            tasks = [asyncio.create_task(request(pool, number)) for number in range(len(waiting))]
            await asyncio.sleep(0)
            for number in leaving:
                tasks[number].cancel()
        await asyncio.wait(tasks, timeout=60)
        assert not pool.crowded

    run_apart(main())
    return order


def test_a_first_frame_waits_for_one_drag_at_most():
    assert served([True, True, True, False]) == [0, 3, 1, 2]


def test_those_who_leave_the_queue_are_dropped_and_keep_no_place():
    count = 3 * PLACES
    assert served([False] * count, leaving=range(count - 1)) == [count - 1]


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


async def acquired(pool):
    async with pool.acquire() as worker:
        await asyncio.sleep(0)
        return worker


def test_a_crowd_starts_one_worker_at_a_time_and_waits_only_for_the_first():
    async def main():
        created = []
        pool = Pool(partial(Starting, created), width=4, most=16, turn_seconds=0)
        crowd = [asyncio.create_task(acquired(pool)) for _ in range(20)]
        await settle()
        assert (len(created), any(task.done() for task in crowd)) == (1, False)
        created[0].start()
        assert await asyncio.wait_for(asyncio.gather(*crowd), 60) == [created[0]] * 20
        assert len(created) == 2

    run_apart(main())


def test_a_worker_goes_on_starting_when_its_request_is_dropped():
    async def main():
        created = []
        pool = Pool(partial(Starting, created), width=1, most=PLACES, turn_seconds=0)
        for _ in range(2 * PLACES):
            request = asyncio.create_task(acquired(pool))
            await settle()
            request.cancel()
        [worker] = created
        worker.start()
        assert await asyncio.wait_for(acquired(pool), 60) is worker

    run_apart(main())


def test_a_worker_that_cannot_start_costs_one_request_and_is_replaced():
    async def main():
        created = []
        pool = Pool(partial(Starting, created), width=2, most=2, turn_seconds=0)
        first, second = (asyncio.create_task(acquired(pool)) for _ in range(2))
        await settle()
        created[0].start(succeeds=False)
        assert await asyncio.wait_for(first, 60) is created[0]
        created[1].start()
        assert await asyncio.wait_for(second, 60) is created[1]

    run_apart(main())


def test_a_server_that_spawns_opens_once_it_can_answer_and_keeps_few_extra_workers(monkeypatch):
    created = []
    monkeypatch.setenv("KERNEL_GEOMETRY_WORKERS", "4")
    monkeypatch.setattr("ui.server.workers.FORKS", False)
    monkeypatch.setattr("ui.server.workers.preload", lambda: None)
    monkeypatch.setattr("ui.server.workers._QUICK_TURN_SECONDS", 0)
    monkeypatch.setattr("ui.server.workers._FIRST_PAGE_SECONDS", 1000)
    monkeypatch.setattr("ui.server.workers.Worker", lambda *_: Starting(created))

    async def main():
        workers = Workers(dict)
        running = workers.running()
        opening = asyncio.create_task(running.__aenter__())
        await settle()
        assert not opening.done()
        created[0].start()
        await asyncio.wait_for(opening, 60)
        endless = [
            asyncio.ensure_future(anext(workers.replies("", StoredSession()))) for _ in range(30)
        ]
        for _ in endless:
            await settle()
            if not created[-1].ready:
                created[-1].start()
        # Four, and three extra ones. The slow pool's first leaves the cores to the first page.
        assert len(created) == 7

    run_apart(main())
