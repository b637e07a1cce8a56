"""What a server process does once, before its first student."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from starlette.formparsers import MultiPartParser
from streamlit import delta_generator, net_util

from teaching.quiet import quiet_libraries
from ui.server.open_files import raise_open_file_limit
from ui.server.workers import Workers


def keep_address_private() -> None:
    """Streamlit would ask an outside host for this machine's address, and no setting stops it."""
    net_util.get_external_ip = cache(lambda: None)


@asynccontextmanager
async def lifespan(workers: Workers, _app: object) -> AsyncIterator[None]:
    quiet_libraries()
    raise_open_file_limit()
    # Texts are promised to stay off the disk, where Starlette would put any upload above 1 MB.
    MultiPartParser.spool_max_size = 0
    # To choose a warning for programs without a server, Streamlit would inspect every module.
    delta_generator._use_warning_has_been_displayed = True
    # Otherwise each full collection walks all that is imported, and stalls every drag for 0.1 s.
    gc.freeze()
    async with workers.running():
        yield
