"""All the solving that a server does, in processes that a deadline can end."""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import orjson

from scenes.errors import InputError
from teaching.slow_work import MOST_SLICES
from ui.server import protocol, services, tasks, uploads
from ui.server.pool import Pool
from ui.server.protocol import Reply
from ui.server.sessions import StoredSession, drop_old_sessions
from ui.server.worker import FORKS, Worker, preload
from ui.server.worker_settings import configured_count, configured_deadline

_QUICK_TURN_SECONDS = 0.1
_SLOW_TURN_SECONDS = 1.0
# A request that comes within this time of its board's last answer is part of a gesture.
_GESTURE_SECONDS = 0.25
# Workers that take over while others are held up. A forked one is cheap, so each pool has this
# many for each core. A spawned one shares no memory, so each pool has only this many in all.
EXTRA_WORKERS = 3
# Spawning the first worker for slow work would take a core from the browser that is opening.
_FIRST_PAGE_SECONDS = 3

Result = TypeVar("Result")


class Workers:
    """Two pools: a quick one for first answers, and one at a lower priority for slow work."""

    def __init__(self, lessons: tasks.Lessons) -> None:
        count, deadline = configured_count(), configured_deadline()
        most = count + EXTRA_WORKERS * (count if FORKS else 1)

        def pool(turn_seconds: float, background: bool) -> Pool:
            prepare = partial(tasks.prepare, lessons, background)
            return Pool(partial(Worker, prepare, deadline), count, most, turn_seconds)

        self._quick = pool(_QUICK_TURN_SECONDS, background=False)
        self._slow = pool(_SLOW_TURN_SECONDS, background=True)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        preload()
        self._quick.keep_spare()
        self._keep_sweeping()
        try:
            if not FORKS:
                # A spawned worker takes seconds to start, and a board would give up waiting.
                await self._quick.wait_for_spare()
            self._loop.call_later(0 if FORKS else _FIRST_PAGE_SECONDS, self._slow.keep_spare)
            yield
        finally:
            self._sweeper.cancel()
            await asyncio.gather(self._quick.close(), self._slow.close())

    def _keep_sweeping(self) -> None:
        drop_old_sessions()
        uploads.drop_old_uploads()
        self._quick.drop_last_work()
        self._slow.drop_last_work()
        self._sweeper = self._loop.call_later(tasks.SWEEP_SECONDS, self._keep_sweeping)

    async def replies(self, request: str, session: StoredSession) -> AsyncGenerator[Reply, None]:
        """A request's first answer, and then any fuller ones. Closing this drops the work."""
        work = partial(protocol.replies, request)
        in_gesture = time.monotonic() < session.answered_at + _GESTURE_SECONDS
        request_id = None
        try:
            tables = uploads.tables_named_in(request.encode(errors="replace"))
            first = _run(self._quick, work, session.packed, tables, in_gesture)
            async with aclosing(first) as reports:
                report = await anext(reports, None)
            session.answered_at = time.monotonic()
            if report is None:
                return
            request_id = report.reply.id
            session.packed = report.session or session.packed
            yield report.reply
            if report.reply.more:
                async with aclosing(self._fuller_answers(work, report.session, tables)) as reports:
                    async for report in reports:
                        session.packed = report.session
                        yield report.reply
        except uploads.MissingUploads as missing:
            yield Reply(None, missing.reply)
        except InputError as error:
            yield Reply(request_id, {"error": str(error)})

    async def _fuller_answers(
        self, work: tasks.Work, session: bytes, tables: Mapping[str, bytes]
    ) -> AsyncGenerator[tasks.Report, None]:
        """In a crowd this gives up its worker, queues again, and goes on from its session.

        It stays one slice longer each time. Work that has had to start over, as the training of
        one large machine does, stays twice as long, so that most of its time is not lost.
        """
        fewest_slices, reached = 0, 0.0
        for _ in range(MOST_SLICES):
            fewest_slices += 1
            async with aclosing(_run(self._slow, work, session, tables)) as reports:
                await anext(reports, None)  # The board has this answer already.
                slices = 0
                async for report in reports:
                    yield report
                    progress = orjson.loads(report.reply.parts.get("progress", b"0")) or 0
                    if slices == 0 and progress < reached:
                        fewest_slices *= 2
                    session, reached = report.session, progress
                    slices += 1
                    if slices >= fewest_slices and self._slow.crowded:
                        break
                else:
                    return

    async def call(
        self, service: str, body: bytes, session: StoredSession
    ) -> AsyncGenerator[Reply, None]:
        """A service's progress, and then its result. Closing this drops the work.

        It keeps its worker to the end, since half of a file cannot move to another.
        """
        try:
            # Joining and hashing megabytes would hold up everyone's answers.
            body = await asyncio.to_thread(uploads.whole_body, body)
            if service in uploads.SERVICES:
                reply = await asyncio.to_thread(uploads.SERVICES[service], body)
                yield Reply(None, reply)
                return
            tables = uploads.tables_named_in(body)
            files = uploads.named_in(body) if service in services.READING_UPLOADS else []
            work = partial(tasks.call, service, body, files)
            pool = self._slow if service in services.SLOW else self._quick
            async with aclosing(_run(pool, work, session.packed, tables)) as reports:
                async for report in reports:
                    uploads.hold(report.reply.tables or {})
                    yield report.reply
        except uploads.MissingUploads as missing:
            yield Reply(None, missing.reply)
        except InputError as error:
            yield Reply(None, {"error": str(error)})

    def derivation(self, lesson: str, document: Any, session: StoredSession) -> list[str]:
        """The text under the board. It blocks, and is for the thread of a Streamlit page."""

        async def explained() -> list[str]:
            try:
                tables = uploads.tables_named_in(orjson.dumps(document))
            except (uploads.MissingUploads, orjson.JSONEncodeError):
                return []  # The board sends its table again, and then its scene.
            explain = partial(tasks.explain, lesson, document, session.packed)
            async with self._quick.acquire() as worker:
                return await _with_tables(worker, explain, tables)

        return asyncio.run_coroutine_threadsafe(explained(), self._loop).result()


async def _with_tables(
    worker: Worker, task: Callable[[Any], Result | tasks.Lacks], tables: Mapping[str, bytes]
) -> Result:
    """Only the tables' names go through the worker's pipe, unless it lacks one of them."""
    for sent in (dict.fromkeys(tables), tables):
        result = await worker.run(task, sent)
        if not isinstance(result, tasks.Lacks):
            return result
    raise AssertionError("A worker lacks no table that it was just sent.")


async def _run(
    pool: Pool,
    work: tasks.Work,
    session: bytes,
    tables: Mapping[str, bytes],
    in_gesture: bool = False,
) -> AsyncGenerator[tasks.Report, None]:
    """Do some work in one worker, a slice for each report. Each slice has the whole deadline.

    Nothing runs unless the next report is asked for, so closing this ends the work.
    """
    async with pool.acquire(in_gesture) as worker:
        report = await _with_tables(worker, partial(tasks.begin, work, session), tables)
        for _ in range(MOST_SLICES):
            if report is None or not report.reply.more:
                break
            yield report
            report = await worker.run(tasks.advance)
    # The worker is free already, however long a large file takes to send.
    if report is not None:
        yield report
