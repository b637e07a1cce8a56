"""The curved tube of a scene, and settings of the right size for its points."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from geometry.gram import Gram
from geometry.likelihood import most_likely_like, searched_count
from pages.kernel_svr.settings import Settings
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from solvers.kernel_svr import KernelTube, kernel_svr, tube_from
from solvers.results import Unsolved
from teaching.lesson import Impossible
from teaching.marks.curves import Waiting, rounded

Solution: TypeAlias = KernelTube | Unsolved | Waiting
# With more points than this, the solution waits for the end of a gesture.
AT_ONCE = 500


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    if len(scene.points) > AT_ONCE:
        return Waiting(0)
    C, epsilon = scene.settings.C, scene.settings.epsilon
    start = previous.start if isinstance(previous, KernelTube) else None
    return kernel_svr(scene.settings.kernel, scene.points, C, epsilon, start)


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if isinstance(solution, Waiting):
        gram = Gram.of(scene.settings.kernel, scene.points[:, :1])
        yield Waiting(0.4)
        yield tube_from(gram, scene.points[:, 1], scene.settings.C, scene.settings.epsilon)


def suited(scene: Scene[Settings]) -> SettingValues:
    """The likeliest Gaussian process tells signal from noise. SVR gets its ε = s and C = a/s."""
    best = most_likely_like(scene.settings.kernel, scene.points, for_svr=True)
    if best is None:
        raise Impossible("With this kernel, no settings suit these points better than others.")
    # A rough kernel explains even noise with s = 0. The likelihood also tells how far off a point
    # typically is when predicted from others, and the tube takes half of that at least.
    count = min(len(scene.points), searched_count(best.kernel))
    error = np.exp(-best.log_likelihood / count) / np.sqrt(2 * np.pi * np.e)
    deviation = float(max(np.sqrt(best.noise), error / 2))
    return {
        "kernel": best.kernel.document(),
        "epsilon": rounded(deviation, 2),
        "C": rounded(best.signal / deviation, 1),
    }
