"""The kernel SVM of more points than cvxpy gets: slow work, with no n × n array."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.kernel_base import KernelOverflow
from geometry.landmarks import project_by_landmarks
from pages.kernel_svm.places import Places, placed
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.solution import Solution, training_points, unsolved, with_machine
from scenes.scene import Scene
from solvers.classifier import KernelClassifier
from solvers.large.descent import OUT_OF_ROUNDS
from solvers.large_svm import INDEFINITE, LARGEST_FOR_CVXPY, fitting
from solvers.numerics.hinge import has_both_classes
from solvers.results import Unsolved
from teaching import penalty
from teaching.slow_work import MOST_SLICES, Job, paced

# Its search for C takes dozens of solves.
_NO_NU = (
    f"ν can be set for up to {LARGEST_FOR_CVXPY:,} training points. "
    "For more, let ν follow from C, and set C."
)
# The last machine stands in while so large a share of the points are the ones that it had.
_SAME_POINTS = 0.9


def is_large(scene: Scene[Settings]) -> bool:
    return bool(training_points(scene).sum() > LARGEST_FOR_CVXPY)


def begun(scene: Scene[Settings], previous: Solution | None) -> Solution:
    """A solution that waits for `further`, unless it is plain at once that there is none."""
    if not has_both_classes(scene.labels):
        return unsolved(scene, "incomplete")
    if not scene.settings.sets_C:
        return replace(unsolved(scene, "failed"), cause=_NO_NU)
    earlier = previous and (previous if previous.machine else previous.earlier)
    if earlier and not _has_nearly_the_points_of(scene, earlier):
        earlier = None
    return replace(unsolved(scene, "incomplete"), progress=0, earlier=earlier)


def further(scene: Scene[Settings], waiting: Solution) -> Iterator[Solution]:
    """The waiting solution with ever more progress, and then the finished one."""
    job = paced(_solving(scene))
    for _ in range(MOST_SLICES):
        try:
            with np.errstate(all="ignore"):
                progress = next(job)
        except StopIteration as ending:
            yield ending.value
            return
        except KernelOverflow as overflow:
            yield replace(unsolved(scene, "failed"), cause=str(overflow))
            return
        yield replace(waiting, progress=min(progress, 0.99))


def _has_nearly_the_points_of(scene: Scene[Settings], earlier: Solution) -> bool:
    assert earlier.machine
    before = set(map(tuple, earlier.machine.f.points.tolist()))
    now = set(map(tuple, scene.points[training_points(scene)].tolist()))
    return len(before & now) >= _SAME_POINTS * len(before | now)


def _solving(scene: Scene[Settings]) -> Job[Solution]:
    kernel, C, training = scene.settings.kernel, scene.settings.C, training_points(scene)
    points, labels = scene.points[training], scene.labels[training]
    penalties = None if C is None else penalty.penalties(scene, labels, C)
    fit = yield from fitting(kernel, points, labels, penalties)
    if not isinstance(fit, Unsolved):
        return with_machine(scene, _places(scene, fit), fit, C, None)
    if fit.status == "failed":
        cause = fit.reason if fit in (INDEFINITE, OUT_OF_ROUNDS) else ""
        return replace(unsolved(scene, "failed"), cause=cause)
    return unsolved(scene, fit.status, _places(scene, None))


def _places(scene: Scene[Settings], fit: KernelClassifier | None) -> Places:
    training = training_points(scene)
    sloped = fit if fit and not fit.flat else None
    projection = project_by_landmarks(
        scene.settings.kernel,
        scene.points[training],
        scene.labels[training],
        sloped.decision / sloped.norm if sloped else None,
    )

    def image(new: Array) -> Array:
        return projection.place(new, sloped.f(new) / sloped.norm if sloped else None)

    kept = projection.kept(2), projection.kept(3)
    return placed(scene.points, training, projection.at, kept, image)
