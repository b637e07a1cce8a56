"""An algorithm's steps, kept and measured against a known optimum."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from geometry.arrays import Array
from solvers.algorithms.dual import Iterate

# A run ends when its dual value is within this share of the optimum.
ARRIVED = 1e-8


@dataclass(frozen=True, eq=False)
class Run:
    iterates: list[Iterate]
    """The start, and the state after each step."""
    distances: Array
    """(optimum − dual value)/optimum, for each iterate."""

    @property
    def steps(self) -> int:
        return len(self.iterates) - 1

    @property
    def arrived(self) -> bool:
        return bool(self.distances[-1] <= ARRIVED)


def follow(iterates: Iterator[Iterate], optimum: float, most_steps: int) -> Run:
    kept = []
    for iterate in islice(iterates, most_steps + 1):
        kept.append(iterate)
        if 1 - iterate.value / optimum <= ARRIVED:
            break
    return Run(kept, np.maximum(0, 1 - np.array([each.value for each in kept]) / optimum))
