"""What is said about the picture: under it, and in its caption."""

from collections.abc import Sequence

import numpy as np

from figures.view import AnyPanel
from geometry.arrays import Array
from geometry.whitening import whiten
from pages.lift import notation
from pages.lift.levels import JUMP
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.words.far_boundary import far_boundary_remark
from teaching.words.lists import and_list
from teaching.words.withholding import why_withheld

_IN_THE_PLANE = {
    "paraboloid": "The lift gives the height $x_1^2 + x_2^2$, which makes a bowl. "
    "Seen from above, a flat cut through it is a circle or a line.",
    "product": "The lift gives the height $x_1 x_2$, which makes a saddle. "
    "Seen from above, a flat cut through it is a hyperbola, or straight.",
    "quadratic": "The features are $x_1^2$, $√2 x_1 x_2$ and $x_2^2$. "
    "They are the same for $x$ and $−x$, so every boundary is centred on (0, 0).",
    "bump": "The height $g(x)$ is 1 at the green grip, and fades with distance from it.",
}
_ON_A_LINE = {
    "paraboloid": "The lift gives the height $x^2$, which makes a parabola. "
    "A straight line cuts it at most twice, and the cuts drop back to the axis as the boundary.",
    "quadratic": "The only feature is $x^2$, which folds the axis at 0. "
    "So $x$ and $−x$ always get the same class.",
    "bump": _IN_THE_PLANE["bump"],
}
_BY_COUNT = {
    1: "With one feature, feature space is a line, and the boundary there is a single point.",
    2: "With two features, feature space is a plane, and the boundary there is a straight line.",
    3: "With three features, feature space has three axes, and the boundary there is a flat plane.",
}
FAILED = (
    "The lifted coordinates differ too much in size for a solution to pass its check. "
    "A soft margin with a small $C$ needs fewer digits."
)
# The solver takes a height below this share of the greatest for 0.
_LOST_HEIGHT = 1e-9


def _count(model: Lifted) -> int:
    return len(notation.features(model.lift))


def separator(count: int) -> str:
    """What a flat boundary is called among so many features."""
    return {1: "threshold", 2: "line", 3: "plane"}.get(count, "hyperplane")


def remark(scene: Scene[Settings], model: Lifted, panels: Sequence[AnyPanel]) -> str:
    if model.lift.name != "formula":
        return (_ON_A_LINE if scene.on_a_line else _IN_THE_PLANE)[model.lift.name]
    count = _count(model)
    sentences = [
        _BY_COUNT.get(count)
        or far_boundary_remark(panels)
        or f"{count} features are too many to draw. Feature space is seen along its hyperplane, "
        "so that a point’s height is its distance from that."
    ]
    if any(mark.role == JUMP for mark in panels[0].marks):
        sentences.append("At the dotted line the class changes by a jump: $f$ skips 0 there.")
    elif not np.isfinite(model.lift(scene.window().grid(12)[:, : scene.dimension])).all():
        sentences.append("Where a feature has no value, there is no $f$ and no class.")
    return " ".join([*sentences, *_about_idle_features(model.lift(scene.points))])


def _about_idle_features(features: Array) -> list[str]:
    """Few points make any features dependent, so that is said only of enough points."""
    constant = np.ptp(features, axis=0) <= 1e-14 * np.abs(features).max(axis=0)
    numbers = [str(index + 1) for index in np.flatnonzero(constant)]
    if len(numbers) == 1:
        return [f"Feature {numbers[0]} is the same at all these points, so its weight is 0."]
    if numbers:
        listed = and_list(numbers)
        return [f"Features {listed} are the same at all these points, so their weights are 0."]
    distinct = len(np.unique(features, axis=0))
    if len(whiten(features).back) < min(features.shape[1], distinct - 1):
        return [
            "At these points one feature is a linear function of the others, so it does not help "
            "to separate them. It does change distances, and with them the margin."
        ]
    return []


def hint(scene: Scene[Settings], model: Lifted) -> str:
    """Empty where the lesson's own holds."""
    if model.lift.name == "formula":
        example = "x, x^2, x^3" if scene.on_a_line else "x1^2, x2^2"
        return f"Type features with commas between them, such as “{example}”. Press ▶ to lift."
    if scene.on_a_line:
        return (
            "Press ▶ to lift the points. Move a ringed point along the axis, and the cuts follow."
        )
    return ""


def flat(model: Lifted) -> str:
    return (
        f"The best $w$ is 0, so there is no {separator(_count(model))}: the reduced hulls of the "
        "lifted points meet, however far they shrink. Try another feature map."
    )


def summary(scene: Scene[Settings], model: Lifted) -> str:
    rise, is_hard = scene.settings.rise, scene.settings.C is None
    if rise == 0:
        return "The points before a feature map lifts them, with the SVM that is found afterwards."
    if rise < 1:
        return "The points on their way into feature space, with the SVM that is found there."
    if model.lift.name == "formula" or _count(model) == 1:
        if is_hard:
            return "A feature map takes the points to where a flat boundary separates the classes."
        return "A feature map takes the points to where a soft margin places a flat boundary."
    if scene.on_a_line and is_hard:
        return (
            "A feature map lifts the points onto a curve, where a line separates the classes. "
            "Its cuts through the curve are the boundary."
        )
    if scene.on_a_line:
        return (
            "A feature map lifts the points onto a curve, where a soft margin places a line. "
            "Its cuts through the curve are the boundary."
        )
    if is_hard:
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
    heights, cut = model.lift(scene.points)[:, -1], separator(_count(model))
    if model.lift.name == "bump" and (heights <= _LOST_HEIGHT * heights.max()).any():
        return (
            f"No {cut} separates the lifted classes, if the tiny heights far from the bump count "
            f"as 0. Move the bump, or lower $γ$, to lift other points. {soft}"
        )
    if scene.settings.rise < 1:
        return f"Even when they are fully lifted, no {cut} separates the classes. {soft}"
    other = "may do better" if scene.on_a_line else "has other curves"
    return (
        f"Even lifted, no {cut} separates the classes: the marked point is in both convex hulls. "
        f"Another feature map {other}. {soft}"
    )


def withheld(scene: Scene[Settings], model: Lifted) -> str:
    return why_withheld(
        "$α$",
        scene,
        scene.settings.C,
        lambda points: float(np.sum(model.lift(points) ** 2, axis=1).max()),
    )
