"""A small memory of results, shared between threads."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """Keeps the results last used. Unlike `lru_cache`, it can be asked without working."""

    def __init__(self, size: int = 32) -> None:
        self._results: LRUCache[Hashable, Result] = LRUCache(size)
        self._lock = threading.Lock()

    def peek(self, key: Hashable) -> Result | None:
        with self._lock:
            return self._results.get(key)

    def put(self, key: Hashable, result: Result) -> Result:
        with self._lock:
            self._results[key] = result
        return result

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        known = self.peek(key)
        return self.put(key, compute()) if known is None else known
