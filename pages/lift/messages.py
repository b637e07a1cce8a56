"""What is said about the picture: under it, and in its caption."""

import numpy as np

from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.words.withholding import why_withheld

REMARKS = {
    "paraboloid": "The lift gives the height $x_1^2 + x_2^2$, which makes a bowl. "
    "Seen from above, a flat cut through it is a circle or a line.",
    "product": "The lift gives the height $x_1 x_2$, which makes a saddle. "
    "Seen from above, a flat cut through it is a hyperbola, or straight.",
    "quadratic": "The features are $x_1^2$, $√2 x_1 x_2$ and $x_2^2$. "
    "They are the same for $x$ and $−x$, so every boundary is centred on (0, 0).",
    "bump": "The height $g(x)$ is 1 at the green grip, and fades with distance from it.",
}
FLAT = (
    "The best $w$ is 0, so there is no plane: the reduced hulls of the lifted points meet, however "
    "far they shrink. Another feature map has other curves."
)
FAILED = (
    "The lifted coordinates differ too much in size for a solution to pass its check. "
    "A soft margin with a small $C$ needs fewer digits."
)
# The solver takes a height below this share of the greatest for 0.
_LOST_HEIGHT = 1e-9


def summary(scene: Scene[Settings]) -> str:
    rise = scene.settings.rise
    if rise == 0:
        return "The points before a feature map lifts them, with the SVM that is found afterwards."
    if rise < 1:
        return "The points on their way into feature space, with the SVM that is found there."
    if scene.settings.C is None:
        return (
            "A feature map lifts the points onto a surface, where a plane separates the classes. "
            "Its cut through the surface is the boundary."
        )
    return (
        "A feature map lifts the points onto a surface, where a soft margin places a plane. "
        "Its cut through the surface is the boundary."
    )


def why_overlap(scene: Scene[Settings], model: Lifted) -> str:
    soft = "A soft margin, under “More settings”, allows mistakes."
    heights = model.lift(scene.points)[:, 2]
    if model.lift.name == "bump" and (heights <= _LOST_HEIGHT * heights.max()).any():
        return (
            "No plane separates the lifted classes, if the tiny heights far from the bump count "
            f"as 0. Move the bump, or lower $γ$, to lift other points. {soft}"
        )
    if scene.settings.rise < 1:
        return f"Even when they are fully lifted, no plane separates the classes. {soft}"
    return (
        "Even lifted, no plane separates the classes: the marked point is in both convex hulls. "
        f"Another feature map has other curves. {soft}"
    )


def withheld(scene: Scene[Settings], model: Lifted) -> str:
    return why_withheld(
        "$α$",
        scene,
        scene.settings.C,
        lambda points: float(np.sum(model.lift(points) ** 2, axis=1).max()),
    )
