"""The function with the least objective. Pulling a grip or adding h leaves it as it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.bumps import Bumps
from geometry.gram import Gram
from geometry.kernels import Kernel, KernelOverflow
from scenes.kernel_setting import kernel_of
from scenes.lesson_settings import SettingValues
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene
from solvers.losses import LOSSES
from solvers.regularised import Fit, Regularised
from teaching.cache import cached
from teaching.lesson import Impossible
from teaching.marks.curves import Waiting

Solution: TypeAlias = Fit | Waiting | None
# With more points than this, the solver waits until the gesture ends.
AT_ONCE = 150


def solve(scene: Scene, previous: Solution) -> Solution:
    """None without points."""
    if len(scene.points) > AT_ONCE:
        return _optimum.known(*_given(scene)) or Waiting(0)
    return _optimum(*_given(scene)) if len(scene.points) else None


def solve_further(scene: Scene, solution: Solution) -> Iterator[Solution]:
    if not isinstance(solution, Waiting):
        return
    if not (fit := _optimum.known(*_given(scene))):
        for rounds, fit in enumerate(_fits(*_given(scene)), 1):  # noqa: B007
            yield Waiting(1 - 0.5**rounds)
    yield fit and _optimum.keep(fit, *_given(scene))


def best_heights(scene: Scene) -> SettingValues:
    with suppress(KernelOverflow):
        if isinstance(fit := solve(scene, None), Fit) and fit.trusted:
            heights = fit.g * bumps_of(kernel_of(scene), scene.points[:, :1]).gram.matrix.diagonal()
            if np.abs(heights).max() <= MAX_COORDINATE:
                return {"heights": heights.tolist()}
    raise Impossible("The solver has no optimum here that the grips can be moved to.")


@cached
def bumps_of(kernel: Kernel, x: Array) -> Bumps:
    """The picture needs them too, and they hold n × n matrices, which a solution may not."""
    return Bumps(Gram.of(kernel, x, centre=False))


def _given(scene: Scene) -> tuple[Kernel, Array, str, float]:
    return kernel_of(scene), scene.points, scene.settings["loss"], scene.settings["lambda"]


def _fits(kernel: Kernel, points: Array, loss: str, weight: float) -> Iterator[Fit]:
    matrix = bumps_of(kernel, points[:, :1]).gram.matrix
    return Regularised(matrix, LOSSES[loss].targets(points[:, 1]), LOSSES[loss], weight).fits()


@cached
def _optimum(kernel: Kernel, points: Array, loss: str, weight: float) -> Fit:
    return [*_fits(kernel, points, loss, weight)][-1]
