"""Slow work in slices: jobs that report their progress, and tasks that boards share."""

from collections.abc import Callable, Generator, Iterator
from typing import Protocol, TypeAlias, TypeVar

from tqdm import tqdm

from teaching.cache import cached

MOST_SLICES = 10**6


class Partial(Protocol):
    @property
    def progress(self) -> float:
        """From 0 to exactly 1."""


Task = TypeVar("Task")
State = TypeVar("State", bound=Partial)
Result = TypeVar("Result")
Job: TypeAlias = Generator[float, None, Result]
"""Long work that reports its progress, from 0 to 1, and can be dropped at each report."""


def finished(job: Job[Result], report: Callable[[float], object] = lambda share: None) -> Result:
    for _ in range(MOST_SLICES):
        try:
            report(next(job))
        except StopIteration as ending:
            return ending.value
    raise TimeoutError


def with_progress_bar(job: Job[Result], also_off_a_terminal: bool = False) -> Result:
    """On standard error, once the job has proved long."""
    look = "{percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(
        total=1,
        bar_format=look,
        delay=2,
        leave=False,
        disable=False if also_off_a_terminal else None,
    ) as bar:
        return finished(job, lambda share: bar.update(share - bar.n))


def portion(job: Job[Result], start: float, end: float) -> Job[Result]:
    """As a part of a longer job."""
    for _ in range(MOST_SLICES):
        try:
            share = next(job)
        except StopIteration as ending:
            return ending.value
        yield start + (end - start) * share
    raise TimeoutError


def in_slices(advance: Callable[[Task, State], State], task: Task, state: State) -> Iterator[State]:
    """Ever fuller states, from this one or from wherever another board has come with the task.

    `advance` does one slice. What it ends with must depend on the task alone.
    """
    furthest: cached[Task, State] = cached(advance)  # type: ignore[arg-type]
    for _ in range(MOST_SLICES):
        if state.progress == 1:
            return
        shared = furthest.known(task)
        if shared and shared.progress > state.progress:
            state = shared
        if state.progress < 1:
            state = furthest.keep(advance(task, state), task)
        yield state
