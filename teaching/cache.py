"""The one cache. It holds results of pure functions, under keys made from all their arguments."""

import hashlib
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

import numpy as np
from cachetools import TTLCache

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

MOST_BYTES = 2**27
MOST_RESULTS = 1_024
# Results hold users' points, so a server keeps none for long.
KEEP_SECONDS = 600


def key_of(thing: Any) -> Hashable:
    """Equal for things with equal contents."""
    if isinstance(thing, np.ndarray):
        return thing.shape, thing.dtype, hashlib.blake2b(thing.tobytes()).digest()
    if is_dataclass(thing):
        return key_of([type(thing).__name__, *(getattr(thing, f.name) for f in fields(thing))])
    if isinstance(thing, Mapping):
        return frozenset((name, key_of(entry)) for name, entry in thing.items())
    return tuple(map(key_of, thing)) if isinstance(thing, list | tuple) else thing


def array_bytes(thing: Any) -> int:
    """The memory that its arrays hold, which is nearly all of it."""
    if isinstance(thing, np.ndarray):
        return max(thing.nbytes, array_bytes(thing.base))
    if is_dataclass(thing):
        return array_bytes(vars(thing))
    if isinstance(thing, Mapping):
        return sum(map(array_bytes, thing.values()))
    return sum(map(array_bytes, thing)) if isinstance(thing, list | tuple) else 0


_results: TTLCache[Hashable, tuple[Any]] = TTLCache(
    MOST_BYTES,
    KEEP_SECONDS,
    getsizeof=lambda result: max(array_bytes(result), MOST_BYTES // MOST_RESULTS),
)
_lock = threading.Lock()


class cached(Generic[*Arguments, Result]):
    """For a pure function. All users share its results, so nobody may change one."""

    def __init__(self, function: Callable[[*Arguments], Result]) -> None:
        self._function = function

    def __call__(self, *arguments: *Arguments) -> Result:
        found = self._find(arguments)
        return found[0] if found else self.keep(self._function(*arguments), *arguments)

    def known(self, *arguments: *Arguments) -> Result | None:
        """The result, if it takes no work."""
        found = self._find(arguments)
        return found[0] if found else None

    def keep(self, result: Result, *arguments: *Arguments) -> Result:
        """For a result that was worked out in steps."""
        key = self._function, key_of(arguments)
        with _lock, suppress(ValueError):  # It is larger than the whole cache.
            _results[key] = (result,)
        return result

    def _find(self, arguments: tuple[*Arguments]) -> tuple[Result] | None:
        key = self._function, key_of(arguments)
        with _lock:
            return _results.get(key)


def drop_old_results(now: float | None = None) -> None:
    """`now` is on the clock of `time.monotonic`. Otherwise they go only as new ones come."""
    with _lock:
        _results.expire(now)


def clear() -> None:
    with _lock:
        _results.clear()
