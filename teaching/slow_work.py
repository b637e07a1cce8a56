"""Slow work in slices, which boards with the same task share."""

from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

from teaching.cache import cached

_MOST_SLICES = 10**6


class Partial(Protocol):
    @property
    def progress(self) -> float:
        """From 0 to exactly 1."""


Task = TypeVar("Task")
State = TypeVar("State", bound=Partial)


def in_slices(advance: Callable[[Task, State], State], task: Task, state: State) -> Iterator[State]:
    """Ever fuller states, from this one or from wherever another board has come with the task.

    `advance` does one slice. What it ends with must depend on the task alone.
    """
    furthest: cached[Task, State] = cached(advance)  # type: ignore[arg-type]
    for _ in range(_MOST_SLICES):
        if state.progress == 1:
            return
        shared = furthest.known(task)
        if shared and shared.progress > state.progress:
            state = shared
        if state.progress < 1:
            state = furthest.keep(advance(task, state), task)
        yield state
