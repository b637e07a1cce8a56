"""Signs that hold through a gesture.

No rule that sees one scene alone can give them: round some loops of scenes an eigenvector comes
back reversed. So a component takes its sign from the picture before it. A scene that no gesture
led to keeps the signs of `Components.of`, and nothing but signs ever depends on this memory.
"""

import threading
from collections import deque
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.components import Components
from geometry.kernels import Kernel

# The least cosine between two pictures' components at which one can be the next of the other.
_ALIKE = 0.8


class _Picture(NamedTuple):
    kernel: Kernel
    points: Array
    projection: Array
    handled: bool = False
    """Whether a gesture led to it."""

    def leads_to(self, other: "_Picture") -> bool:
        """Whether one gesture can do it: on a point, or on one of the kernel's sliders."""
        if self.points.shape != other.points.shape or self.kernel.name != other.kernel.name:
            return False
        moved = np.count_nonzero((self.points != other.points).any(axis=1))
        return bool(moved + (self.kernel != other.kernel) <= 1)

    def resembles(self, other: "_Picture") -> bool:
        pairs = zip(self.projection.T, other.projection.T, strict=False)
        return all(abs(a @ b) >= _ALIKE * np.sqrt(a @ a) * np.sqrt(b @ b) for a, b in pairs)


class RecentPictures:
    """Shared by all users and threads."""

    def __init__(self, size: int = 64) -> None:
        self._pictures: deque[_Picture] = deque(maxlen=size)
        self._lock = threading.Lock()

    def follow(self, found: Components, in_gesture: bool) -> Components:
        """`found` with the signs of the latest picture that leads to it."""
        now = _Picture(found.gram.kernel, found.gram.points, found.projection)
        with self._lock:
            pictures = list(self._pictures)
        earlier = [p for p in pictures if (in_gesture or p.handled) and p.leads_to(now)]
        if earlier:
            # Another user may be dragging the same point of the same preset somewhere else.
            before = next((p for p in earlier if p.resembles(now)), earlier[0]).projection
            count = found.projection.shape[1]
            reference = np.hstack([before, found.projection[:, before.shape[1] :]])
            found = found.aligned(reference[:, :count])
        now = now._replace(projection=found.projection, handled=in_gesture or bool(earlier))
        with self._lock:
            self._pictures.appendleft(now)
        return found
