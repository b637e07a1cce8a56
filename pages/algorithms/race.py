"""The scene's optimum and its four runs, remembered so that scrubbing solves nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from geometry.arrays import Array
from geometry.gram import centred
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.core import Status, midpoint_bias
from solvers.iterative.decomposition import decomposition
from solvers.iterative.dual import Dual, Iterate
from solvers.iterative.nearest_points import nearest_points
from solvers.iterative.projected_gradient import projected_gradient
from solvers.iterative.runs import Run, follow
from solvers.iterative.smo import smo
from solvers.kernel_svm import KernelClassifier, kernel_svm, relative_gram
from teaching.memo import Memo

NAMES = {
    "gradient": "projected gradient",
    "decomposition": "decomposition",
    "smo": "SMO",
    "nearest": "nearest points",
}
MOST_STEPS = 5_000
# A run keeps every α of every step: at most this many numbers.
_MOST_NUMBERS = 1_000_000
_optima: Memo[KernelClassifier | Status] = Memo(64)
_short_runs: Memo[Run] = Memo(128)
_long_runs: Memo[Run] = Memo(8)


def step_limit(scene: Scene) -> int:
    return int(min(scene.settings["limit"], _MOST_NUMBERS // max(1, len(scene.points))))


def start(scene: Scene) -> "Race | Status":
    def solve() -> KernelClassifier | Status:
        found = kernel_svm(kernel_of(scene), scene.points, scene.labels, scene.settings["C"])
        return found if isinstance(found, str) else replace(found, gram=np.empty((0, 0)))

    best = _optima.get(scene.key("kernel", "C"), solve)
    return best if isinstance(best, str) else Race(scene, best)


@dataclass(frozen=True, eq=False)
class Race:
    """It lives for one answer, and so does its Gram matrix."""

    scene: Scene
    best: KernelClassifier

    @property
    def optimum(self) -> float:
        return self.best.certificate.dual

    @property
    def mu(self) -> float:
        """The cap at which the reduced hulls have the same solution as this C."""
        smaller_class = min(np.sum(self.scene.labels == y) for y in (1, -1))
        cap = 2 * self.scene.settings["C"] / self.best.alpha.sum()
        return float(np.clip(cap, 1 / smaller_class, 1))

    @cached_property
    def dual(self) -> Dual:
        gram = centred(relative_gram(self.best.kernel, self.scene.points))
        return Dual(gram, self.scene.labels, self.scene.settings["C"])

    def run(self, name: str) -> Run:
        return self._memo.get(self._key(name), lambda: self.first_steps(name, MOST_STEPS))

    def known(self, name: str) -> Run | None:
        return self._memo.peek(self._key(name))

    def first_steps(self, name: str, count: int) -> Run:
        return follow(self._iterates(name), self.optimum, min(count, step_limit(self.scene)))

    def classifier(self, g: Array) -> KernelClassifier:
        """The f of an unfinished g, with the b that suits it best. Its certificate is not g's."""
        unbiased = replace(self.best, alpha=np.abs(g), coefficients=g, level=0.0)
        scores = unbiased.score(self.scene.points)
        level = midpoint_bias(self.scene.labels - scores, self.scene.labels)
        norm = max(0.0, float(g @ scores)) ** 0.5 if np.ptp(scores) > 1e-9 * abs(level) else 0.0
        return replace(unbiased, level=level, decision=scores + level, norm=norm)

    def _iterates(self, name: str) -> Iterator[Iterate]:
        if name == "decomposition":
            return decomposition(self.dual, self.scene.settings["working_set"])
        if name == "nearest":
            return nearest_points(self.dual, self.mu)
        return smo(self.dual) if name == "smo" else projected_gradient(self.dual)

    @property
    def _memo(self) -> Memo[Run]:
        return (
            _short_runs if step_limit(self.scene) * len(self.scene.points) < 40_000 else _long_runs
        )

    def _key(self, name: str) -> tuple[str, bytes]:
        own = ["working_set"] if name == "decomposition" else []
        return name, self.scene.key("kernel", "C", "limit", *own)
