"""The lesson's solutions, kept so that zooming and the text need not solve again."""

from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.core import Status
from solvers.kernel_svr import KernelTube, kernel_svr
from teaching.memo import Memo

# With more points than this, the solution waits for the end of a gesture.
AT_ONCE = 500

_tubes: Memo[KernelTube | Status] = Memo()


def tube_of(scene: Scene) -> KernelTube | Status:
    """Raises KernelOverflow."""
    C, epsilon = scene.settings["C"], scene.settings["epsilon"]
    return _tubes.get(_key(scene), lambda: kernel_svr(kernel_of(scene), scene.points, C, epsilon))


def is_slow(scene: Scene) -> bool:
    return len(scene.points) > AT_ONCE and _tubes.peek(_key(scene)) is None


def _key(scene: Scene) -> bytes:
    return scene.key("kernel", "C", "epsilon")
