"""What a server process does once, before its first student."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from teaching.quiet import quiet_libraries
from ui.server.open_files import raise_open_file_limit
from ui.server.workers import Workers
from ui.site.internals import skip_search_for_a_console


@asynccontextmanager
async def lifespan(workers: Workers, _app: object) -> AsyncIterator[None]:
    quiet_libraries()
    raise_open_file_limit()
    skip_search_for_a_console()
    # Otherwise each full collection walks all that is imported, and stalls every drag for 0.1 s.
    gc.freeze()
    async with workers.running():
        yield
