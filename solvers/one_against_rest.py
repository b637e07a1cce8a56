"""A classifier for any number of classes: one kernel machine for each, against all the others."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from geometry.arrays import Array, Integers
from geometry.kernels import Kernel
from solvers.classifier import KernelClassifier
from solvers.kernel_svm import kernel_svm
from solvers.numerics.warm_start import WarmStart
from solvers.results import ONE_CLASS, Certificate, Unsolved


@dataclass(frozen=True, eq=False)
class OneAgainstRest:
    classes: Integers
    """Rising."""
    machines: list[KernelClassifier]
    """Two classes need only the last one's machine."""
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
        columns = [machine.f(new) for machine in self.machines]
        return np.column_stack([-columns[0], *columns] if len(columns) == 1 else columns)

    def highest_score(self, new: Array) -> Array:
        return self.scores(new).max(axis=1)

    def predict(self, new: Array) -> Integers:
        if len(self.machines) > 1:
            return self.classes[self.scores(new).argmax(axis=1)]
        (machine,) = self.machines
        return np.where(machine.predict(new) > 0, self.classes[1], self.classes[0])


def one_against_rest(
    kernel: Kernel,
    points: Array,
    labels: Integers,
    C: float,
    previous: OneAgainstRest | None = None,
) -> OneAgainstRest | Unsolved:
    """A large problem starts from `previous`, if that is an answer to one like it."""
    classes, machines = np.unique(labels), []
    if len(classes) < 2:
        return ONE_CLASS
    starts: list[WarmStart] = []
    if previous and np.array_equal(previous.classes, classes):
        starts = [
            WarmStart(machine.f.points, machine.alpha, previous.C) for machine in previous.machines
        ]
    for label, start in zip_longest(classes[1:] if len(classes) == 2 else classes, starts):
        found = kernel_svm(kernel, points, np.where(labels == label, 1, -1), C, start)
        if isinstance(found, Unsolved):
            return found
        machines.append(found)
    return OneAgainstRest(classes, machines, C)
