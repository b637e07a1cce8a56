"""A scene's components, with its kernel and without."""

from dataclasses import replace
from typing import NamedTuple

from geometry.components import Components
from geometry.kernels import Linear
from pages.kernel_pca.signs import RecentPictures
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from teaching.memo import Memo

MOST_COMPONENTS = 50


class Analysis(NamedTuple):
    kernel: Components
    plain: Components


_analysed: Memo[Analysis] = Memo(16)
_with_kernel, _without = RecentPictures(), RecentPictures()


def analyse(scene: Scene) -> Analysis:
    """For one point or more. Raises KernelOverflow."""
    found, plain = _analysed.get(
        scene.key("kernel"),
        lambda: Analysis(
            Components.of(kernel_of(scene), scene.points, MOST_COMPONENTS),
            Components.of(Linear(), scene.points, 2),
        ),
    )
    return Analysis(replace(found, projection=found.projection[:, : kept(scene)]), plain)


def steadied(analysis: Analysis, in_gesture: bool) -> Analysis:
    found, plain = analysis
    return Analysis(_with_kernel.follow(found, in_gesture), _without.follow(plain, in_gesture))


def kept(scene: Scene) -> int:
    return int(min(scene.settings["components"], len(scene.points)))


def shown(scene: Scene) -> int:
    """The index, from 0, of the component over the plane."""
    return int(min(scene.settings["shown"], kept(scene)) - 1)
