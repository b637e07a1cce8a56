"""A classifier for any number of classes: one kernel machine for each, against all the others."""

from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from geometry.arrays import Array, Integers
from geometry.kernels import Kernel
from geometry.sides import classes_of, probes, without_rounding
from solvers.core import Certificate, Status
from solvers.kernel_svm import KernelClassifier, kernel_svm
from solvers.warm_start import WarmStart


@dataclass(frozen=True, eq=False)
class OneAgainstRest:
    classes: Integers
    """Rising."""
    machines: list[KernelClassifier]
    """Two classes need only the last one's machine. The Gram matrices are not kept."""
    C: float

    @property
    def certificate(self) -> Certificate:
        """Of the problems taken as one."""
        parts = [machine.certificate for machine in self.machines]
        return Certificate(sum(p.primal for p in parts), sum(p.dual for p in parts))

    @property
    def flat(self) -> bool:
        return all(machine.flat for machine in self.machines)

    def scores(self, new: Array) -> Array:
        """(m, classes): each class's f at (m, d) points. The highest wins."""
        columns = [machine.score(new) for machine in self.machines]
        return np.column_stack([-columns[0], *columns] if len(columns) == 1 else columns)

    def predict(self, new: Array) -> Integers:
        if len(self.machines) > 1:
            return self.classes[self.scores(new).argmax(axis=1)]
        (machine,) = self.machines
        sides = classes_of(without_rounding(machine.score(new), probes(machine.decision)))
        return np.where(sides > 0, self.classes[1], self.classes[0])


def one_against_rest(
    kernel: Kernel, points: Array, labels: Integers, C: float, warm: OneAgainstRest | None = None
) -> OneAgainstRest | Status:
    """A large problem starts from `warm`, if that is an answer to one like it."""
    classes, machines = np.unique(labels), []
    if len(classes) < 2:
        return "incomplete"
    starts: list[WarmStart] = []
    if warm and np.array_equal(warm.classes, classes):
        starts = [WarmStart(machine.points, machine.alpha, warm.C) for machine in warm.machines]
    for label, start in zip_longest(classes[1:] if len(classes) == 2 else classes, starts):
        found = kernel_svm(kernel, points, np.where(labels == label, 1, -1), C, start)
        if isinstance(found, str):
            return found
        machines.append(replace(found, gram=np.empty((0, 0))))
    return OneAgainstRest(classes, machines, C)
