"""All the solving that a server does, in processes that a deadline can end."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import Any

from figures.wire import encode
from scenes.errors import InputError
from scenes.validation import read_json
from teaching.slow_work import MOST_SLICES
from ui.server import services, tasks, uploads
from ui.server.pool import Lane
from ui.server.protocol import Reply
from ui.server.sessions import PackedSeat, drop_old_seats
from ui.server.worker import FORKS, Worker, preload
from ui.server.worker_settings import configured_count, configured_deadline

_QUICK_TURN_SECONDS, _SLOW_TURN_SECONDS = 0.1, 1.0
# After this many seconds a request begins a gesture, and goes before the frames of long drags.
_PAUSE = 0.25
# An export that is not asked for in this time has been stopped.
_JOB_SECONDS = 10
# Workers that take over from those that are held up. A forked one is cheap, so each core has so
# many in each lane. A spawned one shares no memory, so there are only so many in each lane.
STAND_INS = 3


class Workers:
    """First answers have one lane. What follows them has another, at a lower priority."""

    def __init__(self, lessons: tasks.Lessons) -> None:
        count, deadline = configured_count(), configured_deadline()
        most = count + STAND_INS * (count if FORKS else 1)

        def lane(background: bool, turn: float) -> Lane:
            prepare = partial(tasks.prepare, lessons, background)
            return Lane(partial(Worker, prepare, deadline), count, most, turn)

        self._quick, self._slow = lane(False, _QUICK_TURN_SECONDS), lane(True, _SLOW_TURN_SECONDS)
        self._jobs: dict[str, tuple[Worker, AsyncExitStack, asyncio.Task[None]]] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        preload()
        self._quick.keep_spare()
        self._slow.keep_spare()
        self._keep_sweeping()
        try:
            if not FORKS:
                # A board gives up on an answer that is long in coming, so none is let in before.
                await self._quick.wait_for_spare()
            yield
        finally:
            self._sweeper.cancel()
            await asyncio.gather(self._quick.close(), self._slow.close())

    def _keep_sweeping(self) -> None:
        drop_old_seats()
        uploads.drop_old_uploads()
        self._sweeper = self._loop.call_later(tasks.SWEEP_SECONDS, self._keep_sweeping)

    async def replies(self, request: str, seat: PackedSeat) -> AsyncGenerator[Reply, None]:
        """As `protocol.replies`. Closing it drops the work."""
        request_id = None
        try:
            async with self._quick.loan(time.monotonic() < seat.answered_at + _PAUSE) as worker:
                answer = await worker.run(tasks.begin, request, seat.session)
            seat.answered_at = time.monotonic()
            if not answer:
                return
            request_id, seat.session = answer.reply.id, answer.session
            yield answer.reply
            # Slow work goes on from its session, so in a crowd it queues again. It stays a slice
            # longer each time, and thus ends even if it has to start over.
            for stay in range(1, MOST_SLICES) if answer.reply.more else ():
                async with self._slow.loan() as worker:
                    await worker.run(tasks.begin, request, answer.session)
                    for slices in range(1, MOST_SLICES):
                        if not (answer := await worker.run(tasks.go_on)):
                            return
                        seat.session = answer.session
                        yield answer.reply
                        if slices >= stay and self._slow.crowded:
                            break
        except InputError as error:
            yield Reply(request_id, {"error": str(error)})

    async def call(self, service: str, body: bytes, seat: PackedSeat) -> bytes:
        """As `services.call`. An export keeps its worker from one call to the next."""
        if service == "upload":
            return encode(uploads.keep(body))
        try:
            files = uploads.named_in(body) if service in services.READING_UPLOADS else []
        except uploads.MissingUploads as missing:
            return encode(missing.reply)
        async with AsyncExitStack() as loan:
            if held := self._jobs.pop(_job_in(body), None) if service == "resume" else None:
                worker, earlier, expiry = held
                expiry.cancel()
                loan.push_async_exit(earlier)
            else:
                lane = self._slow if service in services.SLOW else self._quick
                worker = await loan.enter_async_context(lane.loan())
            try:
                result, job = await worker.run(tasks.call, service, body, seat.session, files)
            except InputError as error:
                return encode({"error": f"{error} If the board is still at work, let it finish."})
            if job:
                self._jobs[job] = worker, loan.pop_all(), asyncio.create_task(self._expire(job))
            return result

    def derivation(self, document: Any, seat: PackedSeat) -> list[str]:
        """For the thread of a Streamlit page."""

        async def explained() -> list[str]:
            async with self._quick.loan() as worker:
                return await worker.run(tasks.explain, document, seat.session)

        return asyncio.run_coroutine_threadsafe(explained(), self._loop).result()

    async def _expire(self, job: str) -> None:
        await asyncio.sleep(_JOB_SECONDS)
        await self._jobs.pop(job)[1].aclose()


def _job_in(body: bytes) -> str:
    with suppress(InputError, TypeError, KeyError):
        return str(read_json(body)["job"])
    return ""
