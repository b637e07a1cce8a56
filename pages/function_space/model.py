"""The function with the least objective. Pulling a grip or adding h leaves it as it is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.bumps import Bumps
from geometry.gram import Gram
from geometry.kernel_base import KernelOverflow
from geometry.kernels import Kernel
from pages.function_space.settings import Settings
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


def solve(scene: Scene[Settings], previous: Solution) -> Solution:
    """None without points."""
    if len(scene.points) == 0:
        return None
    if len(scene.points) > AT_ONCE:
        return _optimum.known(*_problem(scene)) or Waiting(0)
    return _optimum(*_problem(scene))


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if not isinstance(solution, Waiting):
        return
    problem = _problem(scene)
    fit = _optimum.known(*problem)
    if fit is None:
        for rounds, latest in enumerate(_fits(*problem), 1):
            fit = latest
            # The number of rounds is not known, so each one halves what is left of the bar.
            yield Waiting(1 - 0.5**rounds)
    yield None if fit is None else _optimum.keep(fit, *problem)


def best_heights(scene: Scene[Settings]) -> SettingValues:
    with suppress(KernelOverflow):
        fit = solve(scene, None)
        if isinstance(fit, Fit) and fit.trusted:
            gram = bumps_of(scene.settings.kernel, scene.points[:, :1]).gram
            heights = fit.g * gram.matrix.diagonal()
            if np.abs(heights).max() <= MAX_COORDINATE:
                return {"heights": heights.tolist()}
    raise Impossible("The solver has no optimum here that the grips can be moved to.")


@cached
def bumps_of(kernel: Kernel, x: Array) -> Bumps:
    """The picture needs them too, and they hold n × n matrices, which a solution may not."""
    return Bumps(Gram.of(kernel, x, centre=False))


def _problem(scene: Scene[Settings]) -> tuple[Kernel, Array, str, float]:
    """All that the optimum depends on."""
    return scene.settings.kernel, scene.points, scene.settings.loss, scene.settings.lambda_


def _fits(kernel: Kernel, points: Array, loss: str, lambda_: float) -> Iterator[Fit]:
    matrix = bumps_of(kernel, points[:, :1]).gram.matrix
    return Regularised(matrix, LOSSES[loss].targets(points[:, 1]), LOSSES[loss], lambda_).fits()


@cached
def _optimum(kernel: Kernel, points: Array, loss: str, lambda_: float) -> Fit:
    return [*_fits(kernel, points, loss, lambda_)][-1]
