"""The lesson's solutions, kept so that zooming and the text need not solve again."""

from collections.abc import Iterator

from geometry.gram import Gram
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.core import Status
from solvers.kernel_svr import KernelTube, kernel_svr, tube_from
from teaching.memo import Memo

# With more points than this, the solution waits for the end of a gesture.
AT_ONCE = 500

_tubes: Memo[KernelTube | Status] = Memo()


def tube_of(scene: Scene) -> KernelTube | Status:
    """Raises KernelOverflow."""
    C, epsilon = scene.settings["C"], scene.settings["epsilon"]
    return _tubes.get(_key(scene), lambda: kernel_svr(kernel_of(scene), scene.points, C, epsilon))


def solve_in_steps(scene: Scene) -> Iterator[float]:
    """Leaves the tube for `tube_of`, and yields its progress on the way. Raises KernelOverflow."""
    gram = Gram.of(kernel_of(scene), scene.points[:, :1])
    yield 0.4
    C, epsilon = scene.settings["C"], scene.settings["epsilon"]
    _tubes.put(_key(scene), tube_from(gram, scene.points[:, 1], C, epsilon))


def is_slow(scene: Scene) -> bool:
    return len(scene.points) > AT_ONCE and _tubes.peek(_key(scene)) is None


def _key(scene: Scene) -> bytes:
    return scene.key("kernel", "C", "epsilon")
