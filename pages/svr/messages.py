"""What is said under the picture of a tube, and in its caption."""

from figures import roles
from pages.epsilon_shift.lines import least_epsilon
from pages.svr.settings import Settings
from scenes.scene import Scene
from solvers.tubes import Tube


def summary(scene: Scene[Settings]) -> str:
    if scene.settings.method == "flattest":
        return "The flattest line whose $ε$-tube holds the points."
    return "A line that is as flat as it can be, with a penalty for points outside its $ε$-tube."


def remark(scene: Scene[Settings], fit: Tube, outside: int) -> str:
    """`outside` is the number of points with slack."""
    if roles.TUBE.name in scene.hidden:
        return "For any $x$, the height of the line is the prediction $f(x)$."
    if not fit.beta.any():
        return (
            "A level tube already holds every point, so the slope is 0 and there is no support "
            "vector. The line lies halfway between the highest and the lowest point."
        )
    if scene.settings.method == "flattest":
        return "The tube turns as flat as it can, until the ringed points stop it."
    if not outside:
        return "Every point is in the tube, and no flatter tube could hold them all."
    count = "One point is" if outside == 1 else f"{outside:,} points are"
    return f"{count} outside the tube. Only the points with rings pull on the line."


def why_overlap(thinnest: Tube) -> str:
    return (
        "No tube this thin holds every point: the hulls of Up and Down overlap. "
        f"Raise $ε$ to $ε_{{min}}$ = {least_epsilon(thinnest)}, "
        "or choose the method “soft tube”, which lets points out."
    )
