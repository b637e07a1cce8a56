"""The guided steps of kernel PCA, and the point sets that they use."""

from collections.abc import Sequence

import numpy as np

from pages.kernel_pca.settings import Settings
from scenes.presets import Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _core_and_ring(size: int, noise: float, random: Random) -> Sample:
    labels = np.where(np.arange(size) % 2 == 0, 1, -1)
    angles = np.linspace(0, 2 * np.pi, size, endpoint=False)
    rings = np.where(labels > 0, 0.35, 1.9)[:, None] * np.column_stack(
        [np.cos(angles), np.sin(angles)]
    )
    return rings * [1.2, 0.95] + 0.5 * noise * random.normal(size=(size, 2)), labels


def _clusters(size: int, noise: float, random: Random) -> Sample:
    centres = np.resize([[-1.5, -0.9], [1.5, -0.7], [0.1, 1.4]], (size, 2))
    return centres + noise * random.normal(size=(size, 2)), np.ones(size, dtype=np.int64)


def _cloud(size: int, noise: float, random: Random) -> Sample:
    points = random.normal(size=(size, 2)) * [1.3, 1.5 * noise] @ [[0.8, 0.6], [-0.6, 0.8]]
    return points, np.ones(size, dtype=np.int64)


CORE_AND_RING = Preset("A core and a ring", _core_and_ring, size=60)
CLUSTERS = Preset("Three clusters", _clusters, size=60)
CLOUD = Preset("A tilted cloud", _cloud)


def _with_kernel(start: Answered[Settings], **kernel: str | float) -> Scene[Settings]:
    return start.scene.with_settings(kernel=kernel)


def _first_component_separates(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if "projection" not in now.view.values:
        return False
    core, ring = (now.view.values["projection"][now.scene.labels == y, 0] for y in (1, -1))
    return bool(core.min() > ring.max() or ring.min() > core.max())


def _positive_eigenvalues(before: Answered[Settings], after: Answered[Settings]) -> int:
    count = int(np.count_nonzero(after.view.values["eigenvalues"]))
    return {2: 0, 5: 1, 6: 2}.get(count, 3)


def _spectrum_is_level(before: Answered[Settings], after: Answered[Settings]) -> int:
    first, *_, last = after.view.values["eigenvalues"]
    return int(last > 0.3 * first)


STEPS: Sequence[Step[Settings]] = (
    Step(
        "In which direction do these points spread most? Along $p_1$. A point’s coordinate along "
        "it is its first component. Finding such directions is principal component analysis, PCA. "
        "Each bar, an eigenvalue, is the spread along one of them.",
        preset=CLOUD,
        settings={"kernel": {"name": "linear"}, "components": 2, "beside": "eigenvalues"},
        hide=("query",),
    ),
    Step(
        "Kernel PCA does the same in feature space. The kernel $(x·z + 1)^2$ has six features. "
        "How many eigenvalues will be positive?",
        settings={"kernel": {"name": "linear"}, "components": 8, "beside": "eigenvalues"},
        task=Predict(
            ("2", "5", "6", "More than 6"),
            lambda start: _with_kernel(start, name="polynomial", degree=2, c=1),
            _positive_eigenvalues,
            "One of the six features is the constant 1, which has no spread.",
            watch=("positive eigenvalues",),
        ),
    ),
    Step(
        "A very wide rbf kernel is almost linear, and mixes the core with the ring. "
        "Change $γ$ until component 1 alone tells them apart.",
        settings={"kernel": {"name": "rbf", "gamma": 0.02}},
        uses=("kernel.gamma",),
        task=Do(
            _first_component_separates,
            lambda start: _with_kernel(start, name="rbf", gamma=0.6),
            "Along component 1, there is now a gap between the core and the ring. No label "
            "was used.",
        ),
    ),
    Step(
        "Two components are enough to tell three clusters apart. The later ones split the "
        "clusters themselves, which plain PCA, with only two components, never could.",
        preset=CLUSTERS,
        settings={"kernel": {"name": "rbf", "gamma": 1}, "components": 6, "beside": "components"},
        hide=("plain",),
        uses=("beside",),
    ),
    Step(
        "Now $γ$ goes up to 300, so that each point is like itself and hardly any other. "
        "What happens to the eigenvalues?",
        settings={"beside": "eigenvalues"},
        task=Predict(
            ("One grows far above the rest", "They become alike"),
            lambda start: _with_kernel(start, name="rbf", gamma=300),
            _spectrum_is_level,
            "Most points now have a direction of their own, so a few directions cannot describe "
            "them.",
            watch=("variance kept",),
        ),
    ),
)
