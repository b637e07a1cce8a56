"""The last answers to large problems, from which a nearby problem can start."""

import threading
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from geometry.kernels import Kernel


class Question(NamedTuple):
    kernel: Kernel
    points: Array
    labels: Integers
    C: float | None


class RecentAnswers:
    """Shared by all users and threads. A guess from it can change only the time taken."""

    def __init__(self, size: int = 64) -> None:
        self._answers: list[tuple[Question, Array]] = []
        self._size = size
        self._lock = threading.Lock()

    def remember(self, question: Question, alpha: Array) -> None:
        """An answer replaces those one change away, so that a drag pushes out nobody else's."""
        with self._lock:
            others = [
                entry
                for entry in self._answers
                if (distance := _distance(question, entry[0])) is None or sum(distance) > 1
            ]
            self._answers = [(question, alpha), *others[: self._size - 1]]

    def __len__(self) -> int:
        return len(self._answers)

    def guess(self, question: Question) -> Array | None:
        """α from the most similar question, if one had nearly the same points."""
        with self._lock:
            answers = list(self._answers)
        near = [
            (distance, earlier, alpha)
            for earlier, alpha in answers
            if (distance := _distance(question, earlier)) is not None
        ]
        if not near:
            return None
        _, earlier, alpha = min(near, key=lambda entry: entry[0])
        if len(alpha) != len(question.points):
            known = dict(zip(map(tuple, earlier.points.tolist()), alpha, strict=True))
            alpha = np.array([known.get(tuple(point), 0.0) for point in question.points.tolist()])
        if question.C is not None and earlier.C is not None:
            # What was at the cap stays at the cap.
            return np.where(alpha == earlier.C, question.C, alpha)
        return alpha


def _distance(now: Question, earlier: Question) -> tuple[bool, bool, int] | None:
    """Smaller for a better start. None if the points are other points."""
    if abs(len(now.points) - len(earlier.points)) > 1 or now.kernel.name != earlier.kernel.name:
        return None
    if now.points.shape[1] != earlier.points.shape[1]:
        return None
    # Adding or removing a point leaves the rows before it and those after it as they were.
    count = min(len(now.points), len(earlier.points))
    kept = sum(
        (now.points[rows] == earlier.points[rows]).all(axis=1)
        & (now.labels[rows] == earlier.labels[rows])
        for rows in (slice(count), slice(-count, None))
    )
    changed = count - int(np.count_nonzero(kept))
    if changed > count // 10:
        return None
    return now.kernel != earlier.kernel, now.C != earlier.C, changed
