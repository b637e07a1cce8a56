"""A scene's components, with its kernel and without."""

from dataclasses import replace
from typing import NamedTuple

from geometry.components import Components
from geometry.kernels import Linear
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from teaching.cache import cached

MOST_COMPONENTS = 50


class Analysis(NamedTuple):
    kernel: Components
    plain: Components

    def first(self, count: int) -> "Analysis":
        found = replace(self.kernel, projection=self.kernel.projection[:, :count])
        return self._replace(kernel=found)


def solve(scene: Scene, previous: Analysis | None) -> Analysis | None:
    """None without points. The signs are the fixed rule's: see `signs`."""
    if len(scene.points) == 0:
        return None
    found = cached(Components.of)(kernel_of(scene), scene.points, MOST_COMPONENTS)
    return Analysis(found, Components.of(Linear(), scene.points, 2))


def kept(scene: Scene) -> int:
    return int(min(scene.settings["components"], len(scene.points)))


def shown(scene: Scene) -> int:
    """The index, from 0, of the component over the plane."""
    return int(min(scene.settings["shown"], kept(scene)) - 1)
