"""What to do about a run that stops short of the optimum. A remedy is tried before it is given."""

from typing import NamedTuple

import numpy as np

from figures.text import number
from pages.algorithms.race import Race, entry_of, most_steps
from pages.algorithms.settings import NAMES, Algorithm, Settings
from scenes.scene import Scene
from scenes.transforms import standardised
from solvers.kernel_svm import kernel_svm
from solvers.results import Unsolved
from teaching.words.lists import and_list

# Points are unscaled if an axis's standard deviation is so many times more or less than 1.
_UNSCALED = 5
_C_LOWERED_BY = 100


class Remedy(NamedTuple):
    algorithm: Algorithm
    C: float
    standardise: bool = False

    def applied(self, scene: Scene[Settings]) -> Scene[Settings]:
        """The scene after this remedy, with as many steps as are allowed."""
        changed = scene.with_settings(algorithm=self.algorithm, C=self.C, limit=most_steps(scene))
        return standardised(changed) if self.standardise else changed


class Advice(NamedTuple):
    """As far as the remedies have been tried."""

    progress: float = 0
    tried: int = 0
    text: str = ""
    """Empty if none has worked."""


def try_a_remedy(scene: Scene[Settings], so_far: Advice) -> Advice:
    remedies = _remedies(scene)
    remedy = remedies[so_far.tried]
    tried = so_far.tried + 1
    steps = _steps_needed(remedy.applied(scene))
    if steps is None:
        return Advice(tried / len(remedies), tried)
    return Advice(1, tried, _sentence(scene, remedy, steps))


def _remedies(scene: Scene[Settings]) -> list[Remedy]:
    """The nearest first. Wrong units slow every algorithm down, so they come before another one."""
    chosen, C = scene.settings.algorithm, scene.settings.C
    deviations = scene.points[:, np.ptp(scene.points, axis=0) > 0].std(axis=0)
    unscaled = bool(np.any(np.abs(np.log(deviations)) > np.log(_UNSCALED)))
    # Rounded as the advice will state it.
    lower = float(f"{C / _C_LOWERED_BY:.1g}")
    remedies = [
        Remedy(chosen, C),
        Remedy(chosen, C, standardise=unscaled),
        Remedy("smo", C),
        Remedy("smo", C, standardise=unscaled),
        Remedy(chosen, lower),
        Remedy("smo", lower),
    ]
    return list(dict.fromkeys(remedies))


def _steps_needed(scene: Scene[Settings]) -> int | None:
    C = scene.settings.C
    best = kernel_svm(scene.settings.kernel, scene.points, scene.labels, C)
    if isinstance(best, Unsolved) or best.flat or not best.certificate.passed:
        return None
    run = Race(scene.labels, C, best).run(entry_of(scene, scene.settings.algorithm))
    return run.steps if run.arrived else None


def _sentence(scene: Scene[Settings], remedy: Remedy, steps: int) -> str:
    actions = []
    if remedy.standardise:
        actions.append("standardise the points (Data menu, Table)")
    if remedy.algorithm != scene.settings.algorithm:
        actions.append(f"choose {NAMES[remedy.algorithm]}")
    if scene.settings.C != remedy.C:
        actions.append(f"lower $C$ to {number(remedy.C)}")
    if steps > scene.settings.limit or not actions:
        actions.append("allow more steps")
    advice = and_list(actions)
    return f"{advice[0].upper()}{advice[1:]}: the optimum is then reached at step {steps:,}."
