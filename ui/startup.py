"""What a server process does once, so that no student's first drag pays for it."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import numpy as np
from threadpoolctl import threadpool_limits

from solvers.linear_svm import hard_margin


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    hard_margin(np.eye(2), np.array([1, -1]))
    # BLAS threads would spin against the requests of other students.
    threadpool_limits(1)
    # Otherwise each full collection walks all that is imported, and stalls every drag for 0.1 s.
    gc.freeze()
    yield
