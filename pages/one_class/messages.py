"""What is said around the picture of the ball."""

import numpy as np

from figures.text import number
from geometry.kernels import Linear
from pages.one_class.feature_panel import hull_name, on_a_sphere
from pages.one_class.model import Region
from pages.one_class.settings import Settings
from scenes.scene import Scene
from teaching.words.narrowness import narrowness_remark


def summary(region: Region) -> str:
    holds_all = region.ball.mu == 1
    if isinstance(region.kernel, Linear):
        if holds_all:
            return "The smallest circle that holds all the points."
        return "The smallest circle around the points, with a penalty for each one outside it."
    if holds_all:
        return "The boundary of the smallest ball in feature space that holds all the points."
    return (
        "The boundary of the smallest ball around the points in feature space, with a penalty for "
        "each one outside it."
    )


def hint(region: Region) -> str:
    """Empty where the lesson's own holds."""
    if not isinstance(region.kernel, Linear):
        return (
            "The region is a ball in feature space. Change $ν$ or the kernel, and drag the “?” to "
            "see whether a new point is inside."
        )
    if region.ball.mu < 1:
        return (
            "At most a share $ν$ of the points is outside the circle. Change $ν$, or choose the "
            "rbf kernel to follow their shape."
        )
    return ""


def message(scene: Scene[Settings], region: Region) -> str:
    ball = region.ball
    if region.repaired:
        return (
            "This is not a true kernel here: its centred Gram matrix has a negative eigenvalue. As "
            "a repair, each of those was set to 0. The picture shows the repaired kernel."
        )
    if ball.radius == 0:
        return (
            "The ball has shrunk to one point: up to rounding, the points that it holds are all in "
            "one place of feature space."
        )
    if narrow := narrowness_remark(scene):
        return narrow
    if scene.settings.feature_space:
        if on_a_sphere(region.kernel, scene.points):
            return (
                "In feature space, all points are equally far from the origin. So the centre is "
                f"the {hull_name(ball)}'s nearest point to the origin, and the boundary is flat."
            )
        return (
            f"The centre is a point of the {hull_name(ball)}. This kernel does not put every place "
            "equally far from the origin, so the centre need not be the nearest one."
        )
    if ball.mu == 1:
        return "No point is outside. The ringed points lie on the boundary, and hold it in place."
    count, outside = len(scene.points), int(np.sum(ball.decision < 0))
    return (
        f"With $ν$ = {number(scene.settings.nu, 6)}, at most {int(1 / ball.mu + 1e-9):,} of the "
        f"{count:,} points can be outside. Here that number is {outside:,}. The ringed points are "
        "the support vectors."
    )
