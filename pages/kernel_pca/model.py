"""A scene's components, with its kernel and without."""

from dataclasses import replace
from typing import NamedTuple

from geometry.components import Components
from geometry.kernels import Linear
from pages.kernel_pca.settings import MOST_COMPONENTS, Settings
from scenes.scene import Scene
from teaching.cache import cached


class Analysis(NamedTuple):
    kernel: Components
    plain: Components

    def first(self, count: int) -> "Analysis":
        """With only the first few of the kernel's components."""
        fewer = replace(self.kernel, projection=self.kernel.projection[:, :count])
        return self._replace(kernel=fewer)


def solve(scene: Scene[Settings], previous: Analysis | None) -> Analysis | None:
    """None without points. The signs are the fixed rule's: see `signs`."""
    if len(scene.points) == 0:
        return None
    components = cached(Components.of)(scene.settings.kernel, scene.points, MOST_COMPONENTS)
    return Analysis(components, Components.of(Linear(), scene.points, 2))


def kept(scene: Scene[Settings]) -> int:
    """How many components there are: no more than points."""
    return min(scene.settings.components, len(scene.points))


def shown(scene: Scene[Settings]) -> int:
    """The index, from 0, of the component over the plane."""
    return min(scene.settings.shown, kept(scene)) - 1
